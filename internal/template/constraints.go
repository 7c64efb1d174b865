package template

import (
	"math"
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

var constraintKinds = map[Role]value.ConstraintKind{
	RoleModulo:           value.Modulo,
	RoleRange:            value.Range,
	RoleLength:           value.Length,
	RoleAllowedValues:    value.AllowedValues,
	RoleAllowedPattern:   value.AllowedPattern,
	RoleCustomConstraint: value.Custom,
}

// ConstraintKind returns the kind of constraint that a key with this role declares, or "".
func (role Role) ConstraintKind() value.ConstraintKind { return constraintKinds[role] }

// SuitedTypes lists the parameter types that may have a kind of constraint.
func SuitedTypes(kind value.ConstraintKind) []value.ParameterType {
	switch kind {
	case value.Range, value.Modulo:
		return []value.ParameterType{value.NumberParameter}
	case value.Length:
		return []value.ParameterType{value.StringParameter, value.ListParameter, value.JSONParameter}
	case value.AllowedPattern:
		return []value.ParameterType{value.StringParameter}
	default:
		return []value.ParameterType{value.StringParameter, value.NumberParameter, value.BooleanParameter, value.ListParameter}
	}
}

// ForConstraints returns the dialect in which constraints are written outside a template.
func ForConstraints() *Dialect {
	for _, d := range slices.Backward(Dialects()) {
		if d.ModuloKeys != nil {
			return d
		}
	}
	return nil
}

// ReadConstraints reads a list of constraints, which may be nil, that belongs to no parameter.
func ReadConstraints(node *syntax.Node, place syntax.Place) (constraints []value.Constraint, problems []diag.Diagnostic) {
	r, p := &reader{Template: &Template{Dialect: ForConstraints(), Doc: &syntax.Document{}}}, &Parameter{Type: anyType}
	r.readConstraintList(p, field{name: "constraints", node: node, place: place})
	return p.Constraints, lists.Map(r.Problems, func(problem Problem) diag.Diagnostic { return problem.Diagnostic })
}

// anyType suits every kind of constraint.
const anyType value.ParameterType = "any"

func (r *reader) readConstraintList(p *Parameter, list field) {
	if !list.given() {
		return
	}
	if !list.node.Is(syntax.List) {
		r.wrongForm(Uploaded, diag.BadConstraint, list, list.name, "a list")
		return
	}
	for i := range list.node.Items() {
		if item := list.item(i); item.node.Is(syntax.Map) {
			r.readConstraint(p, item)
		} else {
			r.wrongForm(Uploaded, diag.BadConstraint, item, "a constraint", "a map")
		}
	}
}

func (r *reader) readConstraint(p *Parameter, item field) {
	keys := r.Dialect.ConstraintKeys
	var kinds []string
	for _, key := range keys {
		if key.Role.ConstraintKind() != "" {
			kinds = append(kinds, key.Name)
		}
	}
	// Every version lets the key modulo pass, as long as a constraint that it knows is beside it.
	var tolerated []string
	if newer := r.Dialect.Since(func(d *Dialect) bool { return d.ModuloKeys != nil }); newer != nil && r.Dialect.ModuloKeys == nil &&
		slices.ContainsFunc(kinds, func(name string) bool { return item.node.Entry(name) != nil }) {
		tolerated = []string{newer.ConstraintKeys.Name(RoleModulo)}
	}
	found := r.readFields(item, form{noun: "a constraint", keys: func(d *Dialect) Keys { return d.ConstraintKeys }, unknownWhen: Uploaded}, tolerated...)

	var first field
	for _, key := range keys {
		switch f := found.byRole[key.Role]; {
		case f.node == nil || key.Role.ConstraintKind() == "":
		case first.node != nil:
			r.report(Instantiated, diag.New(diag.IgnoredKey, f.place.AsKey(),
				"Heat ignores %s, because it shares a list item with %s; give it an item of its own", f.name, first.name))
		default:
			first = f
			r.addConstraint(p, key.Role.ConstraintKind(), f, found.byRole[RoleConstraintDescription])
		}
	}
	if first.node == nil && !found.partial && !found.tooNew[RoleModulo] {
		r.report(Uploaded, diag.New(diag.BadConstraint, item.firstKey(), "this item has no constraint; it needs %s", diag.OneOf(kinds)))
	}
}

// addConstraint reads the constraint under one key.
func (r *reader) addConstraint(p *Parameter, kind value.ConstraintKind, f, description field) {
	c := value.Constraint{Kind: kind, Description: description.text(), Place: f.place}
	var ok bool
	switch kind {
	case value.Range, value.Length:
		found := r.readArguments(f, func(d *Dialect) Keys { return d.BoundKeys })
		ok = !found.partial && r.readBounds(&c, f, found.byRole[RoleMin], found.byRole[RoleMax])
	case value.Modulo:
		found := r.readArguments(f, func(d *Dialect) Keys { return d.ModuloKeys })
		ok = !found.partial && r.readModulo(&c, f, found.byRole[RoleStep], found.byRole[RoleOffset])
	case value.AllowedValues:
		ok = r.readAllowed(&c, f)
	case value.AllowedPattern:
		ok = r.readPattern(&c, f)
	case value.Custom:
		if c.Text, ok = f.node.Text, f.node.Is(syntax.String); !ok {
			r.wrongForm(Instantiated, diag.BadConstraint, f, f.name, "a name")
		}
	}
	if ok {
		r.keepIfSuited(p, c, f)
	}
}

// readInlineConstraints reads constraints that are keys of the parameter itself.
func (r *reader) readInlineConstraints(p *Parameter, found *fields) {
	keys := &found.byRole
	description := keys[RoleConstraintDescription]
	bounds := func(kind value.ConstraintKind, low, high field) {
		first := low
		if first.node == nil {
			first = high
		}
		c := value.Constraint{Kind: kind, Description: description.text(), Place: first.place}
		if first.node != nil && r.readBounds(&c, first, low, high) {
			r.keepIfSuited(p, c, first)
		}
	}
	bounds(value.Range, keys[RoleMin], keys[RoleMax])
	bounds(value.Length, keys[RoleMinLength], keys[RoleMaxLength])
	for _, role := range []Role{RoleAllowedValues, RoleAllowedPattern} {
		if keys[role].node != nil {
			r.addConstraint(p, role.ConstraintKind(), keys[role], description)
		}
	}
}

func (r *reader) keepIfSuited(p *Parameter, c value.Constraint, f field) {
	suited := SuitedTypes(c.Kind)
	if p.Type == anyType || slices.Contains(suited, p.Type) {
		p.Constraints = append(p.Constraints, c)
		return
	}
	if p.Type == "" {
		return
	}
	typeName, names := r.Dialect.TypeName(p.Type), lists.Map(suited, r.Dialect.TypeName)
	r.report(Instantiated, diag.New(diag.BadConstraint, f.place.AsKey(), "%s does not apply to a %s parameter, only to %s", f.name, typeName, diag.OneOf(names)).
		Relating(p.TypePlace, "%q is declared as %s", p.Name, typeName))
}

func (r *reader) readArguments(f field, keys func(*Dialect) Keys) fields {
	if !f.node.Is(syntax.Map) {
		r.wrongForm(Uploaded, diag.BadConstraint, f, f.name, "a map with "+diag.AllOf(keys(r.Dialect).Names()))
		return fields{partial: true}
	}
	return r.readFields(f, form{noun: f.name, keys: keys, unknownWhen: Uploaded})
}

// number reads a bound, which may be null, a boolean or text that Python reads as a number.
func (r *reader) number(f field) (value.Value, bool) {
	v := f.value()
	switch {
	case v.Is(value.Null | value.Number):
		return v, true
	case v.Is(value.Bool):
		i, _ := v.Int()
		return value.NewInt(i).Like(v), true
	case v.Is(value.String):
		if number, ok := value.ParseNumber(v.Str()); ok {
			return number.Like(v), true
		}
		r.report(Uploaded, diag.New(diag.BadConstraint, f.place, "%s must be a number, not %s", f.name, v))
	default:
		r.wrongForm(Uploaded, diag.BadConstraint, f, f.name, "a number")
	}
	return v, false
}

func (r *reader) readBounds(c *value.Constraint, f, low, high field) bool {
	bound := func(f field) (value.Value, bool) {
		v, ok := r.number(f)
		if ok && c.Kind == value.Length && v.Is(value.Float) {
			r.report(Uploaded, diag.New(diag.BadConstraint, f.place, "a length must be an integer, not %s", v))
			return v, false
		}
		return v, ok
	}
	var lowOK, highOK bool
	c.Min, lowOK = bound(low)
	c.Max, highOK = bound(high)
	if !low.given() && !high.given() {
		r.report(Uploaded, diag.New(diag.BadConstraint, f.place.AsKey(), "%s needs a number as its minimum or maximum", f.name))
		return false
	}
	return lowOK && highOK
}

func (r *reader) readModulo(c *value.Constraint, f, step, offset field) bool {
	refuse := func(place syntax.Place, format string, args ...any) bool {
		r.report(Uploaded, diag.New(diag.BadConstraint, place, format, args...))
		return false
	}
	if !step.given() || !offset.given() {
		return refuse(f.place.AsKey(), "%s needs both %s", f.name, diag.AllOf(r.Dialect.ModuloKeys.Names()))
	}
	whole := func(f field) (value.Value, bool) {
		v, ok := r.number(f)
		if n := v.Float(); ok && v.Is(value.Float) && (n != math.Trunc(n) || math.IsInf(n, 0)) {
			ok = refuse(f.place, "%s must be a whole number, not %s", f.name, v)
		}
		return v, ok
	}
	var stepOK, offsetOK bool
	c.Step, stepOK = whole(step)
	c.Offset, offsetOK = whole(offset)
	switch s, o := c.Step.Float(), c.Offset.Float(); {
	case !stepOK || !offsetOK:
		return false
	case s == 0:
		return refuse(step.place, "%s cannot be 0", step.name)
	case math.Abs(o) >= math.Abs(s):
		return refuse(offset.place, "%s must be nearer to 0 than %s, which is %s", offset.name, step.name, c.Step)
	case s*o < 0:
		return refuse(offset.place, "%s must have the same sign as %s, which is %s", offset.name, step.name, c.Step)
	}
	return true
}

func (r *reader) readAllowed(c *value.Constraint, f field) bool {
	if !f.node.Is(syntax.List) {
		r.wrongForm(Uploaded, diag.BadConstraint, f, f.name, "a list")
		return false
	}
	list := f.value()
	c.Allowed = list.Values()
	return list.Known()
}

func (r *reader) readPattern(c *value.Constraint, f field) bool {
	if !f.node.Is(syntax.String) {
		r.wrongForm(Uploaded, diag.BadConstraint, f, f.name, "a string")
		return false
	}
	c.Text = f.node.Text
	if err := value.CompilePattern(c.Text); err != nil {
		r.report(Uploaded, diag.New(diag.BadConstraint, f.place, "Python cannot read this pattern: %v", err))
		return false
	}
	return true
}
