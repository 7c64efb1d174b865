// Package boot checks what servers run when they start: user data, the configs of
// deployments, and the signals that wait conditions wait for.
package boot

import (
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"heat-ls/internal/diag"
	"heat-ls/internal/memo"
	"heat-ls/internal/rules"
	"heat-ls/internal/stack"
	"heat-ls/internal/syntax"
	"heat-ls/internal/userdata"
	"heat-ls/internal/value"
)

func init() { rules.Register(run) }

// pass is one run of these rules over a stack.
type pass struct {
	*rules.Pass
	userdata.Assembler
	// found holds the findings in each content, which many servers may share.
	found map[reading][]diag.Diagnostic
	// taken holds the contents that some server or deployment is given.
	taken map[*userdata.Content]bool
	// readers lists, by address, the nodes whose values are made from that node. It is filled on demand.
	readers map[string][]*stack.Node
	reads   memo.Map[*stack.Stack, map[string][]attributeRead]
	// work is the size of the texts that are checked so far.
	work int
}

// maxWork bounds the bytes of distinct texts under one root. Each piece of a text counts as pieceWork more.
const maxWork, pieceWork = 16 << 20, 128

// stopped reports whether nothing more is to be checked.
func (p *pass) stopped() bool { return p.work > maxWork || p.Cancelled() }

// reading is a content taken for one kind of thing.
type reading struct {
	*userdata.Content
	kind userdata.Kind
}

// taker is a server, a deployment or a config by itself, while its content is checked.
type taker struct {
	*pass
	node *stack.Node
	// place is the key of the property that takes the content.
	place syntax.Place
	// around is all the content that it takes, and inputs the variables that it sets for a script.
	around *userdata.Content
	inputs []string
	// texts is filled by textsAround.
	texts []string
}

func run(base *rules.Pass) {
	p := &pass{Pass: base, found: map[reading][]diag.Diagnostic{}, taken: map[*userdata.Content]bool{}}
	for _, server := range p.distinct(userdata.ServerTypes...) {
		if p.stopped() {
			break
		}
		if u := p.Of(server); u != nil {
			t := &taker{pass: p, node: server, place: u.Place, around: u.Content}
			t.checkFormat(u)
			t.checkUserData(u, u.Content)
			t.checkExposure(u.Content)
		}
	}
	p.checkDeployments()
	p.checkLooseConfigs()
	p.checkWaitConditions()
	p.checkExposedValues()
}

// distinct lists the nodes of some types, with one member for all of a group whose members are equal.
func (p *pass) distinct(types ...string) []*stack.Node {
	return slices.DeleteFunc(p.OfType(types...), isCopy)
}

func isCopy(n *stack.Node) bool {
	return n != nil && (n.Position > 0 && n.Parent.Group.Uniform || isCopy(n.Parent))
}

func (t *taker) checkUserData(u *userdata.UserData, c *userdata.Content) {
	for _, option := range c.Options {
		t.checkUserData(u, option)
	}
	if c.Parts != nil {
		t.checkMessage(c, u.Format == userdata.Software)
		return
	}
	if c.Text == nil || u.Format == "" || u.OnlyID || t.checkHeader(c, starterOf(u.Format)) {
		t.checkContent(c, c.Kind())
	}
}

// checkLooseConfigs checks the configs that nothing here takes, such as those that a template hands to its caller.
func (p *pass) checkLooseConfigs() {
	for _, n := range p.distinct(userdata.MultipartMime, userdata.CloudConfig, userdata.SoftwareConfig) {
		if p.stopped() {
			break
		}
		c := p.Config(n)
		if c == nil || p.taken[c] {
			continue
		}
		switch t := (&taker{pass: p, node: n, place: c.Place}); {
		case c.Parts != nil:
			t.checkMessage(c, false)
		case c.CloudConfig || !p.isReadAsText(n) && !isForAnotherHook(n.Property("group")):
			t.checkContent(c, c.Kind())
		}
	}
}

// isReadAsText reports whether a config's text is used in a way that was not followed, and so may yet be changed.
func (p *pass) isReadAsText(config *stack.Node) bool {
	return slices.ContainsFunc(p.readersOf(config), func(reader *stack.Node) bool { return reader.Nested() == nil && reader.Group == nil })
}

// checkContent checks what is below the first line.
func (t *taker) checkContent(c *userdata.Content, kind userdata.Kind) {
	t.taken[c] = true
	found, done := t.found[reading{c, kind}]
	if !done && c.Text != nil && t.work <= maxWork {
		if t.work += min(len(c.Text.String), userdata.MaxSize) + pieceWork*len(c.Text.Segments); t.work > maxWork {
			t.Report(t.node, diag.New(diag.CheckerLimit, t.place, "the stack's boot scripts pass the limit of %d MiB of distinct text, so the rest are not checked", maxWork>>20))
		}
	}
	if t.stopped() {
		return
	}
	if !done {
		k := &checker{pass: t.pass, content: c}
		k.check(kind)
		found, t.found[reading{c, kind}] = k.found, k.found
	}
	for _, d := range found {
		t.reportIn(c, d)
	}
	if t.around != nil && (kind.IsScript() || kind == userdata.Config || kind == userdata.Boothook) {
		t.checkPlaceholders(c, kind)
	}
}

// reportIn adds a finding in a content, with the config that holds it as a related place.
func (t *taker) reportIn(c *userdata.Content, d diag.Diagnostic) {
	if c.Node != t.node && !c.Place.Equal(d.Place) {
		d = d.Relating(c.Place, "it is part of %s", c.Node.Definition.Name)
	}
	t.report(c.Node, d)
}

// report adds a finding that may blame a value of n, with the taker as a related place.
func (t *taker) report(n *stack.Node, d diag.Diagnostic) {
	if d.Place.File == "" {
		d.Place, d.Repair = t.place, diag.Repair{}
	}
	if !d.Place.Equal(t.place) {
		d = d.Relating(t.place, "%s takes it here", t.node.Definition.Name)
	}
	t.Report(n, d)
}

// checker collects the findings in one content, whoever takes it.
type checker struct {
	*pass
	content *userdata.Content
	found   []diag.Diagnostic
}

func (k *checker) add(d diag.Diagnostic) { k.found = append(k.found, d) }

func (k *checker) check(kind userdata.Kind) {
	c := k.content
	if reason := k.whyUnchecked(c); !reason.IsEmpty() {
		k.add(diag.New(diag.NotChecked, c.Place, "%s, so it is not checked", reason))
		return
	}
	switch {
	case kind == userdata.Config:
		k.checkCloudConfig()
	case c.Text == nil:
	case kind.IsScript():
		k.checkScript(c.Text)
	case kind == userdata.Boothook:
		script := c.Text
		if first, _, ok := strings.Cut(script.String, "\n"); ok && c.Kind() == userdata.Boothook {
			var b userdata.Builder
			b.AddPart(script, syntax.Span{Start: len(first) + 1, End: len(script.String)})
			script = b.Text()
		}
		k.checkScript(script)
	}
}

// whyUnchecked gives the reason why a content is passed over, if there is one.
func (p *pass) whyUnchecked(c *userdata.Content) diag.Text {
	switch {
	case c.Text == nil:
	case len(c.Text.String) > userdata.MaxSize:
		return diag.Textf("this text is larger than the limit of %d MiB for a boot script", userdata.MaxSize>>20)
	case strings.Contains(c.Text.String, "\x00"):
		return diag.Textf("this has NUL bytes and is not text")
	default:
		for term := range c.Value.Terms() {
			if term.File != "" && !utf8.ValidString(p.File(term.File).Text) {
				return diag.Textf("%s is not UTF-8 text, and Heat's client sends it as base64", filepath.Base(term.File))
			}
		}
	}
	return diag.Text{}
}

// readersOf lists the nodes whose properties or metadata are made from a node's reference or attributes.
func (p *pass) readersOf(n *stack.Node) []*stack.Node {
	if p.readers == nil {
		p.readers = map[string][]*stack.Node{}
		for _, reader := range p.All {
			for term := range valuesOf(reader).Terms() {
				if list := p.readers[term.Address]; term.ReadsResource() && (len(list) == 0 || list[len(list)-1] != reader) {
					p.readers[term.Address] = append(list, reader)
				}
			}
		}
	}
	return p.readers[n.Address]
}

func valuesOf(n *stack.Node) value.Value { return value.NewList(n.AsWritten(), n.Metadata()) }
