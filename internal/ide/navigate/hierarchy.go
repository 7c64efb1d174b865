package navigate

import (
	"slices"

	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
)

// Nesting says that one template nests another.
type Nesting struct {
	Caller, Callee string
	// Types are where the caller names it, and Resources those that nest it.
	Types     []syntax.Span
	Resources []string
}

// TemplatesAt lists the templates that the type at a cursor stands for, and
// anywhere else in a template that template itself.
func (x *Index) TemplatesAt(path string, offset int) []string {
	var named []string
	if link, ok := x.LinkAt(path, offset); ok {
		named = []string{link.Target}
	} else if word, ok := x.File(path).WordAt(offset); ok && word.Kind == meaning.Type {
		named = x.templatesNamed(word)
	}
	if named = slices.DeleteFunc(named, x.isNoTemplate); len(named) > 0 {
		return named
	}
	return slices.DeleteFunc([]string{path}, x.isNoTemplate)
}

func (x *Index) isNoTemplate(path string) bool {
	return path == "" || x.File(path).Template == nil || x.Snapshot.File(path).Outside
}

// Callees lists what a template nests, in the order of the text.
func (x *Index) Callees(path string) []Nesting {
	if x.isNoTemplate(path) {
		return nil
	}
	f := x.File(path)
	var nestings []Nesting
	for _, call := range x.Snapshot.Discovery().Calls(path) {
		for _, callee := range slices.DeleteFunc(x.callees(call), x.isNoTemplate) {
			i := slices.IndexFunc(nestings, func(n Nesting) bool { return n.Callee == callee })
			if i < 0 {
				i, nestings = len(nestings), append(nestings, Nesting{Caller: path, Callee: callee})
			}
			n := &nestings[i]
			n.Types = lists.Distinct(append(n.Types, f.Unquoted(f.Doc.Node(call.Type.Place.Path))))
			n.Resources = lists.Distinct(append(n.Resources, call.Resource))
		}
	}
	return nestings
}

// Callers lists what nests a template, by file.
func (x *Index) Callers(path string) []Nesting { return x.callers()[x.Snapshot.RealPath(path)] }

func (x *Index) findCallers() map[string][]Nesting {
	return lists.ByKey(slices.Concat(lists.Map(x.Files(), x.Callees)...), func(n Nesting) string { return x.Snapshot.RealPath(n.Callee) })
}
