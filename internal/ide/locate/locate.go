// Package locate finds what an address, or one of Heat's own error messages, is about.
package locate

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/ide/view"
	"heat-ls/internal/lists"
	"heat-ls/internal/stack"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
	"heat-ls/internal/workspace"
)

// MaxText is how many bytes of messages are taken, and maxFailures how many errors among them.
const MaxText, maxFailures = 1 << 20, 100

// Step is a place with what stands there.
type Step struct {
	Label string
	Place syntax.Place
}

// Match is how far a message leads into one stack.
type Match struct {
	Step
	// Root is the stack's template. Trail lists the calls that lead down from it, and last where a refused value is written.
	Root  string
	Trail []Step
	// Note says where the way ends, if not all of the message fits.
	Note string

	// score counts the names that fit.
	score int
}

// Find gives the best matches for each error in a text. It gives none if no name fits at all.
func Find(snapshot *workspace.Snapshot, roots []*stack.Stack, text string) []Match {
	var all []Match
	failures := failuresIn(text)
	for _, f := range failures[:min(len(failures), maxFailures)] {
		matches := lists.Map(roots, func(root *stack.Stack) Match { return (&search{snapshot: snapshot, top: root}).run(f) })
		// A nested stack's own messages and events start from that stack.
		for _, root := range roots {
			if slices.ContainsFunc(matches, func(m Match) bool { return m.score > 0 && m.Note == "" && m.Root == root.Template.File }) {
				continue
			}
			for _, n := range stack.NewIndex(root).All {
				if n.Nested() != nil && n.Position <= 0 {
					if m := (&search{snapshot: snapshot, top: n.Nested()}).run(f); m.Note == "" {
						matches = append(matches, m)
					}
				}
			}
		}
		all = append(all, best(matches)...)
	}
	return distinct(all)
}

func best(matches []Match) []Match {
	matches = slices.DeleteFunc(matches, func(m Match) bool { return m.score == 0 })
	rank := func(a, b Match) int {
		return cmp.Or(cmp.Compare(min(len(a.Note), 1), min(len(b.Note), 1)), cmp.Compare(b.score, a.score))
	}
	slices.SortStableFunc(matches, rank)
	return lists.Filter(matches, func(m Match) bool { return rank(m, matches[0]) == 0 })
}

// distinct drops what says again, or less exactly, what another match says: each stack above a failed resource reports it too.
func distinct(matches []Match) []Match {
	var kept []Match
	for _, m := range matches {
		if !slices.ContainsFunc(kept, func(k Match) bool {
			return k.Root == m.Root && k.Place.File == m.Place.File && k.Place.Path.Within(m.Place.Path)
		}) {
			kept = append(kept, m)
		}
	}
	return kept
}

// search follows one failure from one stack.
type search struct {
	snapshot *workspace.Snapshot
	top      *stack.Stack
	// node is the deepest that is named so far, and place is set once the message has gone inside a definition.
	node  *stack.Node
	place syntax.Place
	label string
	score int
	note  string
}

// pathStart finds the start of a path, and ownPath one that names a resource without its section.
var (
	pathStart = regexp.MustCompile(`(?:^|[\s|.])([rR]esources|[oO]utputs)[.\[]`)
	ownPath   = regexp.MustCompile(`(?:: |\(in )([^\s:]+)\.[pP]roperties\b`)
	// failedOutput names the resource that nests the output, at any depth.
	failedOutput = regexp.MustCompile(`Error in (\S+) output (\S+): `)
)

func (s *search) run(f failure) Match {
	text := strings.TrimSpace(f.reason)
	if f.name == "" && !strings.Contains(text, ": ") && !pathStart.MatchString(text) && namedIn(text) == "" {
		s.address(text)
		return s.match()
	}
	s.listedName(f.name)
	for again := f.name != ""; s.note == "" && s.place.File == ""; again = false {
		at := pathStart.FindStringSubmatchIndex(text)
		if at == nil {
			break
		}
		text = s.path(text[at[2]:], again)
	}
	if at := ownPath.FindStringSubmatchIndex(text); at != nil && s.note == "" && s.place.File == "" {
		if rest, ok := s.enter(text[at[2]:], true); ok {
			s.keys(s.definition(), rest)
		}
	}
	if names := failedOutput.FindAllStringSubmatch(text, -1); names != nil {
		s.nestedOutput(names[len(names)-1][1], names[len(names)-1][2])
	}
	if word := namedIn(text); word != "" && s.note == "" {
		s.word(word)
	}
	return s.match()
}

// address also takes the dotted name of a listing.
func (s *search) address(text string) {
	n, rest := s.top.Find(strings.Trim(text, "/"))
	if s.node = n; n != nil {
		s.score = len(n.Lineage())
	}
	if n == nil && strings.Contains(text, ".") {
		s.listedName(strings.TrimSuffix(text, ":"))
	} else if rest != "" {
		s.note = view.Missing(s.top, n, rest).String()
	}
}

// listedName follows names with dots between them, after the stack's own name, which may have dots too.
func (s *search) listedName(name string) {
	for found := name != ""; found; _, name, found = strings.Cut(name, ".") {
		attempt, rest, ok := *s, "."+name, true
		for ok && rest != "" {
			if child, after := childAt(attempt.top, attempt.node, rest[1:]); child != nil {
				attempt.node, attempt.score, rest = child, attempt.score+1, after
			} else {
				ok = false
			}
		}
		if ok {
			*s = attempt
			return
		}
	}
}

// path follows resources.NAME and outputs.NAME as far as they go, and returns what is left of the text.
func (s *search) path(text string, again bool) string {
	for {
		section, rest := strings.ToLower(text[:min(len(text), len("resources"))]), ""
		if strings.HasPrefix(section, "outputs") {
			return s.output(text[len("outputs"):])
		}
		rest, ok := s.enter(strings.TrimPrefix(text[len(section):], "."), again)
		switch lower := strings.ToLower(rest); {
		case !ok:
			name := strings.FieldsFunc(rest+" ?", func(r rune) bool { return strings.ContainsRune(".:[] \n", r) })[0]
			s.note = view.Missing(s.top, s.node, name).String()
			return rest
		case strings.HasPrefix(lower, ".resources.") || strings.HasPrefix(lower, ".resources[") || strings.HasPrefix(lower, ".outputs."):
			text, again = rest[1:], false
		case strings.HasPrefix(rest, "."):
			return s.keys(s.definition(), rest)
		default:
			return rest
		}
	}
}

// enter takes the name at the start of a text for a child of the node. A message may also name the
// node itself once more, which is likelier if again is set, or start anew further up.
func (s *search) enter(text string, again bool) (rest string, ok bool) {
	parents := []*stack.Node{s.node}
	if s.node != nil {
		for n := s.node; n != s.top.Parent; n = n.Parent {
			parents = append(parents, n.Parent)
		}
		if again {
			parents[0], parents[1] = parents[1], parents[0]
		}
	}
	for _, parent := range parents {
		child, rest := childAt(s.top, parent, text)
		switch {
		case child == nil:
		case parent == s.node:
			s.node, s.score = child, s.score+1
			return rest, true
		case slices.Contains(s.node.Lineage(), child):
			s.node = child
			return rest, true
		}
	}
	return text, false
}

// childAt finds the child whose name starts a text: as NAME, or as [N].
func childAt(top *stack.Stack, parent *stack.Node, text string) (child *stack.Node, rest string) {
	inner, bracketed := strings.CutPrefix(text, "[")
	for end := 1; end <= min(len(inner), maxName); end++ {
		if end < len(inner) && !strings.ContainsRune(".:[] \n)", rune(inner[end])) {
			continue
		}
		var n *stack.Node
		switch name := inner[:end]; {
		case parent == nil:
			n = top.Node(name)
		case parent.Group != nil && template.NestingOf(parent.Type).Scaling != nil && child == nil && randomName.MatchString(name):
			n = cmp.Or(append(parent.Samples(), nil)...)
		default:
			n = parent.Child(name)
		}
		if n != nil {
			child, rest = n, inner[end:]
		}
	}
	if bracketed {
		rest = strings.TrimPrefix(rest, "]")
	}
	return child, rest
}

const maxName = 255

// randomName is how Heat names the members of a scaling group.
var randomName = regexp.MustCompile(`^[a-z0-9]{12}$`)

// inside returns the stack that the node nests, or the top one.
func (s *search) inside() *stack.Stack {
	if s.node == nil {
		return s.top
	}
	return s.node.Nested()
}

func (s *search) output(text string) string {
	if in := s.inside(); in != nil {
		outputs := syntax.Place{File: in.Template.File}.Key(in.Template.Dialect.Outputs)
		if rest := s.keys(outputs, text); s.place.Path.Len() > 1 {
			s.label, s.score = "output "+s.place.Path.Steps()[1].Key, s.score+1
			return rest
		}
	}
	s.place, s.note = syntax.Place{}, "there is no such output"
	return text
}

func (s *search) nestedOutput(resource, output string) {
	for _, n := range stack.NewIndex(s.top).All {
		if nested := n.Nested(); n.Name == resource && nested != nil && nested.Template.Outputs.Get(output) != nil {
			s.node, s.note = n, ""
			s.output("." + output)
			return
		}
	}
}

// definition gives where the node's type and properties are written.
func (s *search) definition() syntax.Place {
	place := s.node.Definition.Place
	for _, n := range s.node.Lineage() {
		if n.Definition == s.node.Definition && n.Position >= 0 {
			if key := template.NestingOf(n.Parent.Type).Definition; key != "" {
				place = place.Key(n.Stack.Template.Dialect.ResourceKeys.Name(template.RoleProperties)).Key(key)
			}
		}
	}
	return place
}

// keys follows the steps at the start of a text, which may go on after a colon, as far as the file has them.
func (s *search) keys(place syntax.Place, text string) (rest string) {
	node := s.snapshot.Doc(place.File).Node(place.Path)
	for node != nil {
		rest = strings.TrimPrefix(strings.TrimPrefix(text, ": "), ".")
		step, length := syntax.Step{}, 0
		for _, entry := range node.Entries() {
			if end := len(entry.Name); end > length && end <= len(rest) && strings.EqualFold(entry.Name, rest[:end]) && strings.ContainsAny((rest + ":")[end:end+1], ".:[)") {
				step, length = syntax.Step{Key: entry.Name, Index: -1}, end
			}
		}
		if number, _, ok := strings.Cut(strings.TrimPrefix(rest, "["), "]"); ok && strings.HasPrefix(rest, "[") {
			if index, err := strconv.Atoi(number); err == nil && index >= 0 && index < len(node.Items()) {
				step, length = syntax.Step{Index: index}, len(number)+len("[]")
			}
		}
		if length == 0 {
			break
		}
		place.Path, text = place.Path.Child(step), rest[length:]
		node = s.snapshot.Doc(place.File).Node(place.Path)
	}
	s.place = place.AsKey()
	return text
}

// word finds a key or a scalar inside what has been found, or else in the template that the node nests.
func (s *search) word(word string) {
	var scopes []syntax.Place
	if s.place.File != "" {
		scopes = append(scopes, syntax.Place{File: s.place.File, Path: s.place.Path})
	} else if in := s.inside(); in != nil {
		top, d := syntax.Place{File: in.Template.File}, in.Template.Dialect
		if in.Template.Parameters.Get(word) != nil {
			scopes = append(scopes, top.Key(d.Parameters).Key(word))
		} else if in.Node(word) != nil {
			scopes = append(scopes, top.Key(d.Resources).Key(word))
		}
		scopes = append(scopes, top)
	}
	if s.node != nil && s.place.File == "" {
		scopes = append(scopes, s.definition())
	}
	for _, scope := range scopes {
		var found syntax.Place
		if scope.Path != nil && scope.Path.Step.Key == word {
			found = scope.AsKey()
		}
		syntax.Walk(s.snapshot.Doc(scope.File).Node(scope.Path), scope, func(v *syntax.Visit) bool {
			switch {
			case found.File != "":
			case v.Key() == word:
				found = v.Place().AsKey()
			case v.Node.Is(syntax.String) && (v.Node.Text == word || strings.Contains(word, "/") && path.Base(v.Node.Text) == path.Base(word)):
				found = v.Place()
			}
			return found.File == ""
		})
		if found.File != "" && !s.snapshot.Secrets().At(found) {
			s.place, s.score = found, s.score+1
			return
		}
	}
}

func (s *search) match() Match {
	m := Match{Root: s.top.Root().Template.File, Note: s.note, score: s.score}
	n := cmp.Or(s.node, s.top.Parent)
	if !view.IsVisible(s.snapshot, n) || s.place.File != "" && s.snapshot.File(s.place.File).Outside || n != nil && n.Nested() != nil && n.Nested().Outside && s.note != "" {
		return Match{}
	}
	for _, above := range n.Lineage() {
		m.Trail = append(m.Trail, Step{above.Address, above.Place})
	}
	switch {
	case n == nil:
		m.Step = Step{s.label, s.place}
	case s.place.File == "" || s.place.File == n.Place.File && s.label == "":
		m.Step, m.Trail = Step{n.Address, cmp.Or(s.place, n.Place)}, m.Trail[:len(m.Trail)-1]
	default:
		m.Step = Step{strings.TrimPrefix(s.label+" of "+n.Address, " of "), s.place}
	}
	if m.Label == "" {
		m.Label = s.snapshot.Secrets().PublicPath(m.Place).String()
	}
	if source := s.source(); source.File != "" && (source.File != m.Place.File || !source.Path.Within(m.Place.Path)) && !s.snapshot.File(source.File).Outside {
		m.Trail = append(m.Trail, Step{"the value is written here", source})
	}
	return m
}

// source traces the property or parameter that has been found to where its value is written.
func (s *search) source() syntax.Place {
	steps := s.place.Path.Steps()
	if in := s.inside(); in != nil && len(steps) == 2 && s.place.File == in.Template.File && steps[0].Key == in.Template.Dialect.Parameters {
		return in.Trace(diag.Diagnostic{Place: s.place}.Blaming(in.Parameter(steps[1].Key))).Place
	}
	if s.node == nil || s.place.File != s.node.Place.File || !s.place.Path.Within(s.definition().Path) {
		return syntax.Place{}
	}
	steps, v := steps[s.definition().Path.Len():], s.node.AsWritten()
	if len(steps) < 2 || !strings.EqualFold(steps[0].Key, "properties") {
		return syntax.Place{}
	}
	for _, step := range steps[1:] {
		inner, ok := v.At(step)
		if !ok {
			break
		}
		v = inner
	}
	if v.Is(value.Null) {
		return syntax.Place{}
	}
	return s.node.Trace(diag.Diagnostic{Place: s.place}.Blaming(v)).Place
}
