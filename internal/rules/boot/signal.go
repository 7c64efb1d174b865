package boot

import (
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/lists"
	"heat-ls/internal/stack"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/userdata"
	"heat-ls/internal/userdata/shell"
	"heat-ls/internal/userdata/standin"
	"heat-ls/internal/value"
)

var (
	bodyOptions = []string{"-d", "--data", "--data-binary", "--data-raw"}
	bodyKeys    = []string{"status", "reason", "data", "id"}
	statuses    = []string{"SUCCESS", "FAILURE"}
)

// bodyOf gives the body that a curl command sends. Known says that it is written out, or that there is none.
func bodyOf(command shell.Command) (body shell.Word, known bool) {
	known = true
	for i, word := range command.Words[:len(command.Words)-1] {
		if slices.Contains(bodyOptions, word.Text) {
			known, body = body.Span.End == 0, command.Words[i+1]
			known = known && body.Literal && !strings.HasPrefix(body.Text, "@") && !strings.Contains(body.Text, "$")
		}
	}
	return body, known
}

// checkSignal checks the body that is sent with a handle's curl_cli.
func (k *checker) checkSignal(t *userdata.Text, script *shell.Script, s userdata.Segment) {
	command, ok := script.CommandAt(s.Span.Start)
	if !ok {
		return
	}
	body, known := bodyOf(command)
	if !known || body.Text == "" {
		return
	}
	// within gives the span of a word of the body, or else of all of it.
	within := func(word string) (syntax.Span, bool) {
		if i := strings.Index(t.String[body.Span.Start:body.Span.End], word); i >= 0 && word != "" {
			return syntax.Span{Start: body.Span.Start + i, End: body.Span.Start + i + len(word)}, true
		}
		return body.Span, false
	}
	refuse := func(word, meant, format string, args ...any) {
		d := diag.New(codeNeverSignalled, nowhere, "Heat refuses this signal: %s", diag.Textf(format, args...)).Relating(s.Signals.Place, "the handle")
		span, found := within(word)
		if meant != "" && found {
			d = d.Repairing(diag.Repair{Action: diag.Replace, Text: meant})
		}
		k.add(placed(d, t, span))
	}
	json, err := value.ParseJSON(body.Text)
	if err != nil && !standin.In(body.Text) {
		refuse("", "", "once the shell has taken its own quotes off, the body is not JSON")
	}
	for key, v := range json.Entries() {
		switch {
		case standin.In(key) || standin.In(v.Str()) && key == "status":
		case !slices.Contains(bodyKeys, key):
			refuse(key, diag.NearMiss(key, bodyKeys), "its only keys are %s", diag.AllOf(bodyKeys))
			return
		case key == "status" && !slices.Contains(statuses, v.Str()):
			refuse(v.Str(), diag.NearMiss(v.Str(), statuses), "its status must be %s", diag.OneOf(statuses))
			return
		}
	}
}

// tally counts the signals that some scripts can send.
type tally struct {
	ids       map[uint64]bool
	anonymous int64
}

// countSignals gives the most signals with different ids that a handle can get, if all who can send one are known.
func (p *pass) countSignals(s *spread) (most int64, known bool) {
	isVague := func(n *stack.Node) bool { return valuesOf(n).Identity() == 0 }
	if p.Folded || slices.ContainsFunc(s.signallers, isVague) {
		return 0, false
	}
	count, seen := &tally{ids: map[uint64]bool{}}, map[*stack.Node]bool{}
	for queue := slices.Clone(s.carriers); len(queue) > 0; queue = queue[1:] {
		for _, n := range p.readersOf(queue[0]) {
			switch {
			case seen[n] || slices.Contains(waitTypes, n.Type):
			case !isCounted(n):
				return 0, false
			case slices.Contains(carrierTypes, n.Type):
				s.carriers, queue = append(s.carriers, n), append(queue, n)
			case n.Nested() != nil || n.Type == template.ResourceGroup:
				if n.Nested() != nil && slices.ContainsFunc(n.Nested().Nodes(), isVague) {
					return 0, false
				}
			case !p.countServer(n, s, count):
				return 0, false
			}
			seen[n] = true
		}
	}
	return int64(len(count.ids)) + count.anonymous, len(s.lines) > 0
}

// isCounted reports whether the number of a node's copies is known.
func isCounted(n *stack.Node) bool {
	return !slices.ContainsFunc(n.Lineage(), func(n *stack.Node) bool {
		g := n.Group
		return g != nil && (n.Type != template.ResourceGroup || g.Size.Min != g.Size.Max || !g.Uniform && int64(g.Checked) < g.Size.Min)
	})
}

// countServer adds a server's signals, and reports whether each use of the handle is a command that it can count.
func (p *pass) countServer(n *stack.Node, s *spread, count *tally) bool {
	u := p.Of(n)
	if u == nil || u.Format == "" || n.Type != "OS::Nova::Server" || s.isIn(n.Metadata()) {
		return false
	}
	for key, v := range n.AsWritten().Entries() {
		if key != "user_data" && s.isIn(v) {
			return false
		}
	}
	readings := []reading{{u.Content, u.Kind()}}
	if u.Parts != nil {
		readings = lists.Map(u.Leaves(), func(leaf userdata.Part) reading { return reading{leaf.Content, leaf.Kind()} })
	}
	for _, r := range readings {
		script := r.Text
		if r.kind == userdata.Config {
			c, top := p.configOf(r.Content)
			script = c.commands(top.get("runcmd"))
			if r.CloudConfig && slices.ContainsFunc(top.Keys(), func(key string) bool { return key != "runcmd" && s.isIn(top.get(key).Value) }) ||
				r.CloudConfig && slices.ContainsFunc(top.get("runcmd").items(), func(item field) bool { return item.Is(value.List) && s.isIn(item.Value) }) {
				return false
			}
		} else if r.kind != userdata.Script || script == nil || interpreterOf(script.String) == "" {
			script = nil
		}
		if script == nil {
			if s.isIn(r.Value) {
				return false
			}
			continue
		}
		if r.Text != nil && s.usesIn(r.Text) > s.usesIn(script) || !count.add(script, s) {
			return false
		}
	}
	return true
}

func (s *spread) usesIn(t *userdata.Text) (uses int) {
	for _, segment := range t.Segments {
		if s.isIn(segment.Value) {
			uses++
		}
	}
	return uses
}

func (c *tally) add(t *userdata.Text, s *spread) bool {
	for _, segment := range t.Segments {
		if !s.isIn(segment.Value) {
			continue
		}
		command, ok := shell.Parse(t.String).CommandAt(segment.Span.Start)
		if !ok || segment.Signals != s.handle {
			return false
		}
		body, known := bodyOf(command)
		json, _ := value.ParseJSON(body.Text)
		id, hasID := json.Get("id")
		switch {
		case known && hasID && id.Is(value.String|value.Int) && !standin.In(id.Str()):
			c.ids[id.Identity()] = true
		case command.Once:
			c.anonymous++
		default:
			return false
		}
		s.lines = append(s.lines, diag.Related{Place: placed(diag.Diagnostic{}, t, segment.Span).Place, Message: diag.Textf("a signal is sent here")})
	}
	return true
}
