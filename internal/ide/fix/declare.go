package fix

import (
	"cmp"
	"context"
	"fmt"
	"slices"
	"strings"
	"sync"

	"heat-ls/internal/files"
	"heat-ls/internal/ide/edit"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
	"heat-ls/internal/workspace"
)

// emptyDefaults let a new parameter's other callers stay as they are.
var emptyDefaults = map[value.ParameterType]edit.Value{
	value.StringParameter:  edit.String(""),
	value.NumberParameter:  edit.Literal("0"),
	value.BooleanParameter: edit.Literal("false"),
	value.ListParameter:    edit.List(),
	value.JSONParameter:    edit.Map(),
}

func (s subject) declareParameter() []proposal {
	name, path, snapshot := s.Repair.Text, s.Repair.File, s.file.Snapshot
	if snapshot.Kind(path) != files.Template {
		return nil
	}
	unserved := len(lacking(snapshot, path, name)) > 0
	sources := sourcesOf(s.ctx, snapshot, path, name)
	wanted := sync.OnceValue(func() definition {
		def := s.wantedParameter(sources)
		if unserved && path != s.file.Path {
			def.fallback = new(emptyDefaults[def.typ])
		}
		return def
	})
	plain := proposal{title: fmt.Sprintf("Declare the parameter %q%s", name, whereIn(path, s.file)), make: func(c *change) { c.declare(path, name, wanted()) }}
	if slices.ContainsFunc(sources, func(def definition) bool { return def.typ != "" && sources[0].typ != "" && def.typ != sources[0].typ }) {
		plain.caveat = "it is given values of different types"
	}
	if !unserved || path != s.file.Path {
		return []proposal{plain}
	}
	threaded := proposal{title: plain.title + " and thread it up through the callers", caveat: plain.caveat, make: func(c *change) { c.declareAndThread(path, name, wanted()) }}
	plain.caveat = "the callers have yet to pass it"
	return []proposal{threaded, plain}
}

// wantedParameter works out a type from what is given or would be passed, or from the place of the read.
func (s subject) wantedParameter(sources []definition) definition {
	site := s.site()
	def := definition{typ: value.StringParameter}
	switch {
	case s.Place.Part == syntax.OnKey && site.Key().Kind != meaning.Function && site.Node != nil:
		def = definitionFor(site)
	case len(sources) > 0 && sources[0].typ != "":
		def.typ = sources[0].typ
		def.hidden = site.Call != nil && site.Call.Schema != nil && site.Call.Schema.Secret
	case site.Call == nil:
	case len(site.Call.Node.Entries()[0].Value.Items()) > 1: // a path leads into it
		def.typ = value.JSONParameter
	case site.Call.Schema != nil:
		def.typ, def.hidden = parameterType(site.Call.Schema), site.Call.Schema.Secret
	default:
		def.typ = s.typeByTrial()
	}
	def.typ, def.hidden = cmp.Or(def.typ, value.StringParameter), def.hidden || slices.ContainsFunc(sources, definition.isHidden)
	return def
}

// definitionFor returns a parameter that takes the value at a site unchanged. It has no type if any may come.
func definitionFor(site *meaning.Site) definition {
	given, expr := value.FromNode(site.Node), site.Expr()
	if expr != nil && site.File.Use() != nil {
		given, _ = site.File.Use().Eval(expr)
	}
	def := definition{typ: typeOfValue(given), hidden: given.DeepMarks()&value.Hidden != 0}
	if given.Possible()&value.String != 0 && given.Possible()&(value.List|value.Map) != 0 {
		def.typ = ""
	}
	if f := site.Function; f != nil && f.Role.MayReadParameter() {
		if p := site.File.Template.Parameters.Get(site.Node.Entries()[0].Value.Text); p != nil {
			def.typ, def.hidden = p.Type, def.hidden || p.Hidden
		}
	}
	return def
}

// sourcesOf describes what would reach a template's parameter, nearest first: the values that
// its callers pass, or else the parameters of that name above, which threading passes on,
// and then the environments' values.
func sourcesOf(ctx context.Context, snapshot *workspace.Snapshot, path, name string) (sources []definition) {
	for paths, i := []string{path}, 0; i < len(paths); i++ {
		for _, call := range snapshot.Discovery().Callers(paths[i]) {
			caller := meaning.Open(ctx, snapshot, call.File)
			if caller.Template == nil {
				continue
			}
			if site := caller.At(call.Properties.Path.Key(name)); site.Node != nil {
				sources = append(sources, definitionFor(site))
			} else if p := caller.Template.Parameters.Get(name); p != nil {
				sources = append(sources, definition{typ: p.Type, hidden: p.Hidden})
			} else if !slices.Contains(paths, call.File) {
				paths = append(paths, call.File)
			}
		}
	}
	for _, file := range snapshot.Discovery().EnvironmentsOf(path) {
		env := snapshot.File(file).Environment()
		for _, setting := range slices.Concat(env.Parameters, env.Defaults) {
			if setting.Name == name && setting.Value.Is(value.List|value.Map) { // a scalar suits most types
				sources = append(sources, definition{typ: typeOfValue(setting.Value)})
			}
		}
	}
	return sources
}

// respellDeclaration takes the name that is used for the right one, and the declared one for the slip.
// That is the likeliest reading if a value is given under the name that is used.
func (s subject) respellDeclaration() (proposals []proposal, likeliest bool) {
	used, declared, path := s.Repair.Text, s.Repair.NearMiss, s.Repair.File
	if declared == "" || s.file.Snapshot.Kind(path) != files.Template {
		return nil, false
	}
	owner, around := s.file, s.spellings()
	if path != s.file.Path {
		owner = meaning.Open(s.ctx, s.file.Snapshot, path)
		around = spellingsAround(owner, nil)
	}
	var places []syntax.Place
	isRead := false
	for word := range owner.Words() {
		if word.Kind == meaning.Parameter && word.Name == declared {
			places, isRead = append(places, word.Place()), isRead || word.Site.Call != nil
		}
	}
	// One that is read or given as it is declared may be another parameter.
	if around.isGiven(declared) || isRead && !strings.EqualFold(used, declared) {
		return nil, false
	}
	return []proposal{{title: fmt.Sprintf("Change the declaration to %q%s", used, whereIn(path, s.file)), make: func(c *change) {
		for _, place := range slices.Backward(places) {
			c.Reword(place, used)
		}
	}}}, path == s.file.Path && around.isGiven(used)
}

// typeByTrial returns the first type with which the functions around a read do not fail.
func (s subject) typeByTrial() value.ParameterType {
	word := edit.String(todo)
	samples := []definition{ // not empty, which most functions let pass
		{typ: value.StringParameter, fallback: &word},
		{typ: value.ListParameter, fallback: new(edit.List(word))},
		{typ: value.BooleanParameter, fallback: new(edit.Literal("true"))},
		{typ: value.NumberParameter, fallback: new(edit.Literal("1"))},
		{typ: value.JSONParameter, fallback: new(edit.Map(edit.Field{Name: todo, Value: word}))},
	}
	return firstToFit(s, samples, func(c *change, sample definition) { c.declare(s.Repair.File, s.Repair.Text, sample) }).typ
}

func (s subject) declareOutput() []proposal {
	name, path := s.Repair.Text, s.Repair.File
	if s.file.Snapshot.Kind(path) != files.Template {
		return nil
	}
	declare := func(c *change, v edit.Value) {
		t := c.Base.File(path).Template()
		c.define(t, t.Dialect.Outputs, name, edit.Map(edit.Field{Name: t.Dialect.OutputKeys.Name(template.RoleValue), Value: v}))
	}
	return []proposal{{title: fmt.Sprintf("Declare the output %q%s", name, whereIn(path, s.file)), make: func(c *change) {
		declare(c, firstToFit(s, s.outputValues(c.open(path), name), declare))
	}}}
}

// outputValues lists reads of what has the output's name in the child, and then placeholders.
func (s subject) outputValues(child *meaning.File, name string) (values []edit.Value) {
	t := child.Template
	if t.Resources.Get(name) != nil {
		values = append(values, edit.Call(t.Dialect.ResourceFunction, edit.String(name)))
	}
	owners := lists.Filter(t.Resources.Names, func(resource string) bool { return child.Member(resource).HasAttribute(name) })
	if len(owners) == 1 {
		values = append(values, edit.Call(t.Dialect.AttributeFunction, edit.List(edit.String(owners[0]), edit.String(name))))
	}
	if p := t.Parameters.Get(name); p != nil && !p.Hidden {
		values = append(values, edit.Call(t.Dialect.ParameterFunction, edit.String(name)))
	}
	if call := s.site().Call; call != nil && call.Schema != nil {
		values = append(values, placeholder(call.Schema, call.SetsSecret()))
	}
	return append(values, edit.String(todo), edit.List(), edit.Map(), edit.Literal("null"))
}
