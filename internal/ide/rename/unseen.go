package rename

import (
	"fmt"
	"regexp"
	"slices"
	"strings"

	"heat-ls/internal/files"
	"heat-ls/internal/functions"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/ide/navigate"
	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// checkUnreadText looks for the name as a whole word, in the files that may use it.
func (r *renaming) checkUnreadText() error {
	paths := r.neighbours()
	switch r.kind {
	case meaning.Type:
		paths = r.index.Files()
	case meaning.Parameter, meaning.Resource:
		for _, symbol := range r.Symbols {
			paths = append(paths, r.index.Snapshot.Discovery().EnvironmentsOf(symbol.File)...)
		}
	default:
	}
	return r.checkRead(lists.SortedSet(slices.Clone(paths)), `(?:^|[^\pL\pN_-])`, `(?:$|[^\pL\pN_:-]|:(?:$|[^:]))`)
}

// checkRead refuses a name that also stands, between two patterns, in text which a
// syntax error or Jinja markup keeps out of the tree.
func (a *attempt) checkRead(paths []string, before, after string) error {
	name := regexp.MustCompile(before + "(" + regexp.QuoteMeta(strings.ToValidUTF8(a.from, "\uFFFD")) + ")" + after)
	for _, path := range paths {
		f := a.index.File(path)
		if len(f.Doc.Errors) == 0 || f.Snapshot.File(path).Outside {
			continue
		}
		for _, match := range name.FindAllStringSubmatchIndex(f.Doc.Text, -1) {
			if offset := match[2]; !isRead(f, offset) {
				return fmt.Errorf("%s has %q in text that cannot be read", where(f.Snapshot, path, offset), a.from)
			}
		}
	}
	return nil
}

func isRead(f *meaning.File, offset int) bool {
	if slices.ContainsFunc(f.Doc.Comments(), func(comment syntax.Span) bool { return comment.Touches(offset) }) {
		return true
	}
	_, isWord := f.WordAt(offset)
	return isWord && f.Kind != files.Foreign
}

// checkComputedNames refuses a name that a template may build at run time, or read
// or pass as a key of a computed map.
func (r *renaming) checkComputedNames() error {
	if r.kind == meaning.Type || r.kind == meaning.Condition {
		return nil
	}
	for _, path := range r.neighbours() {
		f := r.index.File(path)
		if f.Template == nil {
			continue
		}
		for site := range f.Sites() {
			if site.Function == nil {
				continue
			}
			if how := r.reachedBy(site); how != "" {
				return fmt.Errorf("%s %s, so a use of %q there cannot be followed", where(r.index.Snapshot, path, site.Node.Span.Start), how, r.from)
			}
		}
	}
	return nil
}

// reachedBy says how a call may reach the symbols without naming them, or gives "".
func (r *renaming) reachedBy(call *meaning.Site) string {
	if r.kind == meaning.Output && call.Function.Role == functions.ReadsAttribute && r.readsAllOutputs(call.Entry(call.Function.Name)) {
		return "reads all outputs at once"
	}
	// The parts of these two stand for their result, and are looked at by themselves.
	if call.Function.Role == functions.Chooses || call.Function.Name == "map_merge" {
		return ""
	}
	if r.kind == meaning.Parameter && call.PropertiesOf != nil && r.isMeantBy(call.Entry(r.from).Key()) {
		mayHave := func(v value.Value) bool { return isOpaque(v) || slices.Contains(v.Keys(), r.from) }
		if slices.ContainsFunc(valuesOf(call), mayHave) {
			return "computes the properties"
		}
	}
	word := call.Value()
	if word.Kind != r.kind && word.Kind != meaning.Attribute {
		return ""
	}
	for _, v := range valuesOf(call) {
		if word.Name = v.Str(); isOpaque(v) {
			word.Name = r.from
		}
		if r.isMeantBy(word) {
			return "computes a name"
		}
	}
	return ""
}

// readsAllOutputs reports whether an attribute's path ends just before an output's name.
func (r *renaming) readsAllOutputs(argument *meaning.Site) bool {
	steps := argument.Node.Items()
	if len(steps) == 0 || !r.isMeantBy(meaning.Word{Kind: meaning.Attribute, Name: r.from, Site: argument.Item(len(steps))}) {
		return false
	}
	// A group, or one of its members, gives no map of outputs.
	isGroup := len(argument.File.Member(steps[0].Text).Members()) > 0
	return len(steps) == 1 && !isGroup || steps[len(steps)-1].Text == "outputs"
}

func (r *renaming) isMeantBy(word meaning.Word) bool {
	return slices.ContainsFunc(r.index.Occurrences(word), func(o navigate.Occurrence) bool { return o.Means(r.Symbols) })
}

// valuesOf evaluates a call in each use of its template.
func valuesOf(call *meaning.Site) []value.Value {
	var values []value.Value
	for _, use := range call.File.Uses() {
		v, _ := use.Eval(call.Expr())
		values = append(values, v)
	}
	if len(values) == 0 {
		return []value.Value{value.NewUnknown(value.Any)}
	}
	return values
}

// isOpaque counts a hidden value as unknown, so that a refusal tells nothing about it.
func isOpaque(v value.Value) bool { return v.IsUnknown() || v.Marks()&value.Hidden != 0 }
