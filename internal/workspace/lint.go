package workspace

import (
	"slices"
	"sync"

	"heat-ls/internal/analysis"
	"heat-ls/internal/analysis/lint"
	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
)

// lintTemplate runs the lints, with the types that the resources have in one use.
func (s *Snapshot) lintTemplate(path string, use *analysis.Use) []diag.Diagnostic {
	callers := sync.OnceValue(func() []Call { return s.Callers(path) })
	// A registry's target that no known template calls has a caller that cannot be read.
	unseen := func() bool { return len(s.NamesOf(path)) > 0 && len(callers()) == 0 }
	in := lint.Input{
		Template: s.File(path).Template(),
		Catalog:  s.Catalog(path),
		TypeOf: func(name string) *catalog.Type {
			if use != nil {
				if resource, ok := use.Lookup(name); ok && resource.Target.File == "" {
					return resource.Target.Type
				}
			}
			return nil
		},
		InInterface: func(parameter string) bool {
			return unseen() || s.isShared(path, parameter) || slices.ContainsFunc(callers(), func(call Call) bool { return s.mayPass(call, parameter) })
		},
	}
	if use != nil {
		in.Eval = use.Eval
	}
	return lint.Run(in)
}

func (s *Snapshot) mayPass(call Call, parameter string) bool {
	caller := s.File(call.File)
	passed := caller.Doc().Node(call.Properties.Path)
	if !passed.Is(syntax.Map) {
		return false
	}
	// A lone key that the callee lacks is a function, which may give any keys.
	computed := len(passed.Entries()) == 1 && slices.ContainsFunc(s.Callees(call), func(callee string) bool {
		return s.File(callee).Template().Parameters.Get(passed.Entries()[0].Name) == nil
	})
	return computed || passed.Get(parameter) != nil
}

// isShared reports whether another target of one of a template's registry names
// declares the parameter too.
func (s *Snapshot) isShared(path, parameter string) bool {
	p := s.plan()
	for _, name := range p.targets[path] {
		for _, other := range p.providers[name] {
			if other.path != path && p.basis.kinds[other.path] == Template && s.File(other.path).Template().Parameters.Get(parameter) != nil {
				return true
			}
		}
	}
	return false
}
