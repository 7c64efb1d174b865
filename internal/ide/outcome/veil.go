package outcome

import (
	"slices"
	"strings"

	"heat-ls/internal/analysis"
	"heat-ls/internal/functions"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
	"heat-ls/internal/value"
)

// isVeiled reports whether a parameter's value is hidden although analysis does not
// mark it: it goes on to a hidden parameter, a hidden one shares its entry in an
// environment, or it is written outside the workspace.
func (e *Evaluator) isVeiled(use *analysis.Use, parameter string) bool {
	key := input{use, parameter}
	veiled, ok := e.veiled[key]
	if p := e.template(use).Parameters.Get(parameter); !ok && p != nil && !p.Hidden {
		veiled = e.Secrets.Parameter(use.File, parameter) || e.comesVeiled(use, parameter)
		e.veiled[key] = veiled
	}
	return veiled
}

func (e *Evaluator) comesVeiled(use *analysis.Use, parameter string) bool {
	source, ok := sourceOf(use, parameter)
	switch file := source.Place.File; {
	case !ok:
		return false
	case e.snapshot.File(file).Private:
		return true
	case source.Kind == analysis.FromEnvironment:
		return e.Secrets.Written(file, e.snapshot.Doc(file).Range(source.Place))
	}
	passed := e.passed(use, source)
	return passed != nil && e.readsVeiled(use.Caller, passed)
}

func (e *Evaluator) readsVeiled(use *analysis.Use, expr *functions.Expr) bool {
	return e.aliasesSecret(e.template(use), expr.Node) || slices.ContainsFunc(functions.References(expr), func(r functions.Reference) bool {
		return slices.Contains(reads, r.Role) && e.isVeiled(use, r.Name) || r.Role == functions.ReadsAttribute && e.takesVeiled(use, r.Name)
	})
}

// takesVeiled reports whether a resource's attributes may be made of a veiled value.
// What a hidden parameter takes is left to analysis, which follows it exactly.
func (e *Evaluator) takesVeiled(use *analysis.Use, resource string) bool {
	key := input{use, resource}
	takes, ok := e.takers[key]
	r := e.template(use).Resources.Get(resource)
	if ok || r == nil {
		return takes
	}
	e.takers[key] = false // resources may refer to each other
	var visit func(*functions.Expr)
	visit = func(expr *functions.Expr) {
		if expr == nil || expr.Form != functions.MapOf {
			takes = takes || expr != nil && e.readsVeiled(use, expr)
			return
		}
		for i, part := range expr.Parts {
			if !e.Secrets.Property(use.File, resource, expr.Node.Entries()[i].Name) {
				visit(part)
			}
		}
	}
	visit(r.Properties)
	if names := e.privateDefaults(use); len(names) > 0 && !takes {
		takes = slices.ContainsFunc(use.Children(), func(child *analysis.Use) bool {
			return child.Resource == resource && e.declaresAny(child, names, map[string]bool{})
		})
	}
	e.takers[key] = takes
	return takes
}

// privateDefaults lists the parameters that environments outside the workspace set
// at every depth of a use's stack.
func (e *Evaluator) privateDefaults(use *analysis.Use) []string {
	for use.Caller != nil {
		use = use.Caller
	}
	var names []string
	for _, path := range e.snapshot.EnvironmentsOf(use.File) {
		if file := e.snapshot.File(path); file.Private {
			for _, setting := range file.Environment().Defaults {
				names = append(names, setting.Name)
			}
		}
	}
	return names
}

// declaresAny reports whether a use, or one that it nests, has one of some parameters.
func (e *Evaluator) declaresAny(use *analysis.Use, names []string, seen map[string]bool) bool {
	if seen[use.File] {
		return false
	}
	seen[use.File] = true
	return slices.ContainsFunc(names, func(name string) bool { return e.template(use).Parameters.Get(name) != nil }) ||
		slices.ContainsFunc(use.Children(), func(child *analysis.Use) bool { return e.declaresAny(child, names, seen) })
}

// nestsPrivate reports whether a resource nests a template outside the workspace, at any depth.
func (e *Evaluator) nestsPrivate(use *analysis.Use, resource string) bool {
	seen := map[string]bool{}
	var reaches func(*analysis.Use) bool
	reaches = func(use *analysis.Use) bool {
		if seen[use.File] {
			return false
		}
		seen[use.File] = true
		return e.snapshot.File(use.File).Private || slices.ContainsFunc(use.Children(), reaches)
	}
	return slices.ContainsFunc(use.Children(), func(child *analysis.Use) bool { return child.Resource == resource && reaches(child) })
}

// MayName reports whether the type of a group's member can be shown. A computed one
// may be any text from outside the workspace, unless it names something inside.
func MayName(files analysis.Files, file string, member analysis.Target) bool {
	if strings.Contains(files.File(file).Text, member.Written) {
		return true
	}
	return member.Type != nil && (member.File == "" || !files.File(member.File).Private) &&
		!slices.ContainsFunc(member.Entries, func(entry *environment.Entry) bool {
			return entry.Place.File != "" && files.File(entry.Place.File).Private
		})
}

// guard hides what an expression passes to the secret parameters of a nested template.
func (e *Evaluator) guard(t *template.Template, expr *functions.Expr, v value.Value) value.Value {
	if e.aliasesSecret(t, expr.Node) {
		return v.Marked(value.Hidden)
	}
	steps := expr.Place.Path.Steps()
	if len(steps) < 3 || steps[0].Key != t.Dialect.Resources || steps[2].Key != t.Dialect.ResourceKeys.Name(template.RoleProperties) {
		return v
	}
	isSecret := func(key string) bool { return e.Secrets.Property(t.File, steps[1].Key, key) }
	if slices.ContainsFunc(steps[3:], func(step syntax.Step) bool { return !step.IsIndex() && isSecret(step.Key) }) {
		return v.Marked(value.Hidden)
	}
	return hideEntries(v, isSecret)
}

func hideEntries(v value.Value, isSecret func(key string) bool) value.Value {
	if alternatives := v.Alternatives(); alternatives != nil {
		for i, alternative := range alternatives {
			alternatives[i] = hideEntries(alternative, isSecret)
		}
		return value.NewEither(alternatives...).Marked(v.Marks())
	}
	if v.Len() == 0 {
		return v
	}
	keys, next := v.Keys(), 0
	return v.MapItems(func(item value.Value) value.Value {
		if next++; keys != nil && isSecret(keys[next-1]) {
			return item.Marked(value.Hidden)
		}
		return hideEntries(item, isSecret)
	})
}

// aliasesSecret reports whether a YAML alias brings a secret into a node.
func (e *Evaluator) aliasesSecret(t *template.Template, n *syntax.Node) bool {
	if n == nil {
		return false
	}
	if n.Style == syntax.Alias {
		return e.Secrets.Written(t.File, t.Doc.Anchored(n).Span)
	}
	return slices.ContainsFunc(n.Items(), func(item *syntax.Node) bool { return e.aliasesSecret(t, item) }) ||
		slices.ContainsFunc(n.Entries(), func(entry syntax.Entry) bool {
			merged := entry.Value.Span.Start < n.Span.Start
			return merged && e.Secrets.Written(t.File, entry.Value.Span) || e.aliasesSecret(t, entry.Value)
		})
}
