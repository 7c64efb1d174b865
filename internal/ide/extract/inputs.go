package extract

import (
	"cmp"
	"slices"
	"strings"

	"heat-ls/internal/analysis"
	"heat-ls/internal/functions"
	"heat-ls/internal/ide/edit"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
	"heat-ls/internal/wording"
)

// input is a parameter of the new template.
type input struct {
	name string
	// model is the template's own parameter, if the input passes that on. Otherwise call gives its value.
	model *template.Parameter
	call  *functions.Expr
	typ   value.ParameterType
	// wrapped says that the value travels under wrapKey in a map.
	wrapped, hidden bool
	// guard is the condition without which call fails.
	guard *functions.Expr
}

const wrapKey = "value"

func expressionsOf(r *template.Resource) []*functions.Expr {
	return append([]*functions.Expr{r.Condition}, r.Values()...)
}

// subjectOf returns what a call reads first: a name, unless that is computed.
func subjectOf(call *syntax.Node) *syntax.Node {
	argument := call.Entries()[0].Value
	if items := argument.Items(); len(items) > 0 {
		return items[0]
	}
	return argument
}

// readsResource reports whether a call reads a resource, and which.
func (m *move) readsResource(call *functions.Expr) (*template.Resource, bool) {
	subject := subjectOf(call.Node)
	if !call.Function.Role.MayReadResource() {
		return nil, false
	}
	if !subject.Is(syntax.String) {
		m.fail("%s reads a resource whose name is computed", call.Function.Name)
		return nil, false
	}
	r := m.Resources.Get(subject.Text)
	return r, r != nil
}

// readInputs makes parameters of all that some moved expressions read from the rest of the template.
func (m *move) readInputs(expressions ...*functions.Expr) {
	for _, root := range expressions {
		root.Walk(m.readInput)
		for _, r := range functions.References(root) {
			if c := m.Conditions.Get(r.Name); r.Role == functions.Chooses && c != nil && !slices.Contains(m.conditions, c.Name) {
				m.conditions = append(m.conditions, c.Name)
				m.check(m.inner.Expand(c.Place.Path))
				m.readInputs(c.Expr)
			}
		}
	}
}

// readInput reports whether the parts of an expression move too.
func (m *move) readInput(e *functions.Expr) bool {
	if e.Form != functions.Call {
		return true
	}
	role, subject := e.Function.Role, subjectOf(e.Node)
	switch r, ok := m.readsResource(e); {
	case ok && m.moves(r.Name):
		return true
	case ok:
		m.pass(e, r)
	case e.Function.Name == "resource_facade" || e.Function.Name == "Fn::ResourceFacade":
		m.pass(e, nil)
	case !role.MayReadParameter():
		return true
	case !subject.Is(syntax.String):
		m.fail("%s reads a parameter whose name is computed", e.Function.Name)
	case m.Parameters.Get(subject.Text) == nil && subject.Text != "OS::project_id": // a nested stack has an ID and a name of its own
		m.pass(e, nil)
	default:
		m.passParameter(m.Parameters.Get(subject.Text))
		return true
	}
	return false
}

func (m *move) passParameter(p *template.Parameter) {
	if p == nil {
		return
	}
	// A list is handed down as text, so that an item with a comma falls apart.
	in := &input{name: p.Name, model: p, typ: p.Type, hidden: p.Hidden}
	if m.wrapAll && p.Type == value.ListParameter && !m.file.Snapshot.Discovery().IsDefaulted(p.Name) {
		in.typ = value.JSONParameter
	}
	if !slices.ContainsFunc(m.inputs, func(other *input) bool { return other.model == p }) {
		m.inputs = append(m.inputs, in)
	}
}

// pass has the template evaluate a call, and the moved resource read the result. The resource that it reads may be nil.
func (m *move) pass(call *functions.Expr, read *template.Resource) {
	i := slices.IndexFunc(m.inputs, func(in *input) bool { return in.call != nil && in.call.Node.Hash == call.Node.Hash })
	if i < 0 {
		i, m.inputs = len(m.inputs), append(m.inputs, m.newInput(call, read))
	}
	path := edit.String(m.inputs[i].name)
	if m.inputs[i].wrapped {
		path = edit.List(path, edit.String(wrapKey))
	}
	m.check(m.inner.Put(call.Place.Path, edit.Call(m.Dialect.ParameterFunction, path)))
}

func (m *move) newInput(call *functions.Expr, read *template.Resource) *input {
	words := wordsOf(call)
	in := &input{call: call, typ: m.typeOf(call, read, words)}
	if in.wrapped = in.typ == ""; in.wrapped {
		in.typ = value.JSONParameter
	}
	if read != nil {
		in.guard, in.hidden = read.Condition, m.isSecret(call, read, words)
	}
	in.name = wording.Numbered(cmp.Or(strings.TrimPrefix(asName(words...), "OS_"), "input"), func(name string) bool {
		return m.Parameters.Get(name) != nil || m.moves(name) || m.file.Snapshot.Discovery().IsDefaulted(name) ||
			slices.ContainsFunc(m.inputs, func(other *input) bool { return other.name == name })
	})
	return in
}

// wordsOf lists a call's arguments up to the first that is computed.
func wordsOf(call *functions.Expr) []string {
	arguments := call.Parts[0].Node.Items()
	if arguments == nil {
		arguments = []*syntax.Node{call.Parts[0].Node}
	}
	var words []string
	for _, n := range arguments {
		if n.Kind >= syntax.List {
			break
		}
		words = append(words, n.Text)
	}
	return words
}

// typeOf returns the type of parameter that keeps a call's result as it is, or "".
func (m *move) typeOf(call *functions.Expr, read *template.Resource, words []string) value.ParameterType {
	isPseudo := read == nil && call.Function.Role != functions.Computes
	switch {
	case isPseudo:
		return value.StringParameter
	case m.wrapAll || read == nil:
		return ""
	case call.Function.Role != functions.ReadsAttribute:
		return value.StringParameter
	}
	var kinds value.Kind
	if t := m.file.Member(read.Name).Type(); t != nil && len(words) > 1 && len(words) == call.Parts[0].Node.Len() {
		if shape := t.AttributeAt(words[1:]); shape != nil && shape.Type != "" {
			kinds = shape.Type.Kinds()
		}
	}
	if use := m.file.Use(); use != nil && kinds == 0 {
		v, _ := use.Eval(call)
		kinds = cmp.Or(v.Declared(), v.Possible())
	}
	if wanted := m.file.At(call.Place.Path).Schema; wanted != nil && wanted.Type == value.StringProperty && kinds == value.Any {
		kinds = value.String
	}
	switch {
	case kinds == value.String:
		return value.StringParameter
	case kinds != 0 && kinds&^(value.List|value.Map) == 0:
		return value.JSONParameter
	}
	return ""
}

// isSecret keeps what Heat generates, or a hidden parameter gives, out of the nested stack's parameters as they are shown.
func (m *move) isSecret(call *functions.Expr, read *template.Resource, words []string) bool {
	if t := m.file.Member(read.Name).Type(); t != nil && t.Name == "OS::Heat::RandomString" {
		return true
	}
	if len(words) > 1 && slices.Contains([]string{"private_key", "decrypted_payload", "passphrase"}, words[1]) {
		return true
	}
	return slices.ContainsFunc(m.file.Uses(), func(use *analysis.Use) bool {
		v, _ := use.Eval(call)
		return v.DeepMarks()&value.Hidden != 0
	})
}

// definition declares the input. The caller always passes it, so it has no default.
func (m *move) definition(in *input) edit.Value {
	keys := m.Dialect.ParameterKeys
	fields := []edit.Field{{Name: keys.Name(template.RoleType), Value: edit.String(m.Dialect.TypeName(in.typ))}}
	for _, role := range []template.Role{template.RoleLabel, template.RoleDescription, template.RoleConstraints} {
		if in.model != nil && in.model.Node.Get(keys.Name(role)) != nil && (role != template.RoleConstraints || in.typ == in.model.Type) {
			fields = append(fields, edit.Field{Name: keys.Name(role), Value: edit.Copy(m.Doc, in.model.Node.Get(keys.Name(role)))})
		}
	}
	if in.hidden {
		fields = append(fields, edit.Field{Name: keys.Name(template.RoleHidden), Value: edit.Literal("true")})
	}
	return edit.Map(fields...)
}

// argument is what the new resource passes for the input.
func (m *move) argument(in *input) edit.Value {
	if in.model != nil {
		return edit.Call(m.Dialect.ParameterFunction, edit.String(in.name))
	}
	v := edit.Copy(m.Doc, in.call.Node)
	if entry := in.call.Node.Entries()[0]; in.call.Node.Style == syntax.Block && entry.Value.Style != syntax.Block {
		v = edit.Call(entry.Name, edit.Copy(m.Doc, entry.Value))
	}
	if in.guard != nil {
		v = edit.Call("if", edit.List(edit.Copy(m.Doc, in.guard.Node), v, edit.Literal("null")))
	}
	if in.wrapped {
		return edit.Map(edit.Field{Name: wrapKey, Value: v})
	}
	return v
}
