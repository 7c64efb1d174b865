// Package view presents a whole template: with its functions resolved, or as a
// graph. The command line and the editor show the same views.
package view

import (
	"errors"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"heat-ls/internal/analysis"
	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/ide/outcome"
	"heat-ls/internal/lists"
	"heat-ls/internal/stack"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
	"heat-ls/internal/workspace"
)

// Resolved is a template with each expression replaced by its value. A resource
// or output whose condition is false keeps only what says so.
type Resolved struct {
	// Value is to be printed with value.Render, which leaves hidden parts out.
	Value value.Value
	// Problems are what went wrong in evaluating.
	Problems []diag.Diagnostic
	// TooLarge says that the values pass value.MaxRendered, and are not all there.
	TooLarge bool
}

// Resolve evaluates all of a template at one address. It hides what hover does,
// also the values that go to a hidden parameter or come from outside the workspace.
// If a dotted path is given, the definitions that lie off it are left out.
func Resolve(snapshot *workspace.Snapshot, in *stack.Stack, dotted string) Resolved {
	t, use := in.Template, analysis.UseOf(in)
	r := &resolver{in: in, use: use, snapshot: snapshot}
	names := t.Dialect.SectionNames
	r.Value = r.rebuild(template.Part{Node: t.Doc.Root, Place: syntax.Place{File: t.File}}, func(section string, part template.Part) (value.Value, bool) {
		return r.rebuild(part, func(name string, part template.Part) (value.Value, bool) {
			switch own := section + "." + name + "."; {
			case !strings.HasPrefix(own, dotted) && !strings.HasPrefix(dotted+".", own):
				return value.Value{}, true
			case section == names.Parameters && t.Parameters.Get(name) != nil:
				return r.parameter(name, r.written(part)), true
			case section == names.Conditions && t.Conditions.Get(name) != nil:
				return use.Condition(name), true
			case section == names.Resources && t.Resources.Get(name) != nil:
				res := t.Resources.Get(name)
				return r.definition(part, res.Condition, res.Values()...), true
			case section == names.Outputs && t.Outputs.Get(name) != nil:
				return r.output(t.Dialect, t.Outputs.Get(name)), true
			}
			return r.written(part), true
		}), true
	})
	return r.Resolved
}

type resolver struct {
	Resolved
	in       *stack.Stack
	use      *analysis.Use
	snapshot *workspace.Snapshot
	size     int
}

func (r *resolver) written(part template.Part) value.Value {
	return r.snapshot.Secrets().Hide(value.FromNode(part.Node).Written(part.Place))
}

// rebuild converts a map with what f gives for each entry that it keeps, and any
// other node as it is. An entry whose key is secret is left out.
func (r *resolver) rebuild(part template.Part, f func(name string, part template.Part) (v value.Value, keep bool)) value.Value {
	if !part.Node.Is(syntax.Map) {
		return r.written(part)
	}
	var result value.MapBuilder
	for _, entry := range part.Node.Entries() {
		inner := part.Key(entry.Name)
		if v, keep := f(entry.Name, inner); keep && !v.Is(value.Absent) && !r.snapshot.Secrets().At(inner.Place.AsKey()) {
			result.Set(entry.Name, v)
		}
	}
	return result.Map()
}

func (r *resolver) definition(whole template.Part, condition *functions.Expr, parts ...*functions.Expr) value.Value {
	enabled := r.use.Decide(condition)
	return r.rebuild(whole, func(name string, part template.Part) (value.Value, bool) {
		isAt := func(e *functions.Expr) bool { return e != nil && e.Place.Path != nil && e.Place.Path.Step.Key == name }
		i := slices.IndexFunc(parts, isAt)
		switch {
		case isAt(condition):
			return enabled.Value(), true
		case i < 0:
			return r.written(part), true
		case enabled == value.No:
			return value.Value{}, false
		}
		if !r.TooLarge {
			v, problems := r.use.Eval(parts[i])
			r.Problems, r.size = append(r.Problems, problems...), r.size+value.RenderedSize(v)
		}
		if r.TooLarge = r.size > value.MaxRendered; r.TooLarge {
			return value.NewUnknown(value.Any), true
		}
		return outcome.Value(r.snapshot, r.in, parts[i]), true
	})
}

// output gives a switched-off output the null value that Heat shows for it.
func (r *resolver) output(d *template.Dialect, o *template.Output) value.Value {
	resolved := r.definition(template.Part{Node: o.Node, Place: o.Place}, o.Condition, o.Value)
	key := d.OutputKeys.Name(template.RoleValue)
	if _, ok := resolved.Get(key); ok || o.Node.Get(key) == nil {
		return resolved
	}
	return with(resolved, key, value.Value{})
}

// with returns a map with one more entry.
func with(m value.Value, key string, v value.Value) value.Value {
	var result value.MapBuilder
	for name, item := range m.Entries() {
		result.Set(name, item)
	}
	result.Set(key, v)
	return result.Map()
}

// parameter adds to a declaration the value in force, and where that comes from.
func (r *resolver) parameter(name string, declared value.Value) value.Value {
	trail := r.use.Trail(name)
	if !declared.Is(value.Map) || declared.Marks() != 0 || len(trail) == 0 {
		return declared
	}
	hop := trail[len(trail)-1]
	source := filepath.Base(hop.Place.File)
	switch hop.Kind {
	case analysis.FromDefault:
		source = "the default in " + source
	case analysis.FromArgument:
		source = "the command line"
	case analysis.Unset:
		source = "none yet"
	default:
	}
	// A value that was refused is no fault of an expression.
	v := r.in.Parameter(name)
	if v.Marks()&value.Failed != 0 {
		v = value.NewUnknown(value.Any).Like(v)
	}
	return with(with(declared, "value", r.snapshot.Secrets().Redact(v, r.in)), "source", value.NewString(source))
}

// ResolveNode is Resolve for a resource or a member that nests no template.
func ResolveNode(snapshot *workspace.Snapshot, n *stack.Node) Resolved {
	resolved := value.NewMap([]string{"type"}, []value.Value{value.NewString(TypeOf(snapshot, n))})
	for i, part := range []value.Value{n.AsWritten(), n.Metadata()} {
		if !part.Is(value.Null) {
			resolved = with(resolved, []string{"properties", "metadata"}[i], snapshot.Secrets().Redact(part, n))
		}
	}
	return Resolved{Value: resolved, TooLarge: value.RenderedSize(resolved) > value.MaxRendered}
}

// At returns the part at a dotted path, in which a name may itself hold dots. All
// that lies below an unknown is unknown.
func (r Resolved) At(dotted string) (Resolved, error) {
	v, path := r.Value, (*syntax.Path)(nil)
	for rest := dotted; rest != ""; {
		if v.IsUnknown() || v.Marks()&value.Hidden != 0 {
			v = value.NewUnknown(value.Any).Marked(v.Marks())
			break
		}
		step, ok := firstStep(v, rest)
		if !ok {
			name, _, _ := strings.Cut(rest, ".")
			problem := diag.Diagnostic{Message: diag.Textf("there is no %q in %s", name, strings.TrimSpace("the resolved template's "+path.String()))}
			if path == nil {
				problem.Message = diag.Textf("there is no section %q", name)
			}
			if v.Is(value.Map) {
				problem = problem.Offering(name, v.Keys())
			}
			return Resolved{}, errors.New(problem.Text().String())
		}
		v, _ = v.At(step)
		path, rest = path.Child(step), strings.TrimPrefix(rest[len(step.String()):], ".")
	}
	problems := lists.Filter(r.Problems, func(d diag.Diagnostic) bool { return d.Place.Path.Within(path) })
	return Resolved{v, problems, r.TooLarge}, nil
}

// firstStep finds the index or the longest key that a dotted path starts with.
func firstStep(v value.Value, dotted string) (step syntax.Step, ok bool) {
	if v.Is(value.List) {
		text, _, _ := strings.Cut(dotted, ".")
		index, err := strconv.Atoi(text)
		return syntax.Step{Index: index}, err == nil && index >= 0 && index < v.Len() && strconv.Itoa(index) == text
	}
	if !v.Is(value.Map) {
		return step, false
	}
	for _, key := range v.Keys() {
		if (dotted == key || strings.HasPrefix(dotted, key+".")) && len(key) >= len(step.Key) {
			step, ok = syntax.Step{Key: key, Index: -1}, true
		}
	}
	return step, ok
}

// Failed reports whether some part could not be evaluated, as opposed to not being known yet.
func (r Resolved) Failed() bool {
	return r.Value.DeepMarks()&value.Failed != 0 || slices.ContainsFunc(r.Problems, diag.Diagnostic.IsError)
}
