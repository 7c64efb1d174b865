package analysis

import (
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

// This file follows a value's origin across a tree of stacks. Instances know no addresses,
// which is why equal calls can share one; a value gets its identity only here.

const (
	// maxValueSteps and maxTreeSteps bound the following of one value, and of all in a
	// tree. Past them unknowns get no terms, and texts are one piece.
	maxValueSteps, maxTreeSteps = 50_000, 4_000_000
)

// site is where a value was evaluated: a stack, and the groups of that stack around it.
type site struct {
	in *placedStack
	// indexes are the groups' variables, outermost first.
	indexes []replacement
}

// replacement puts a value, which was evaluated at a site if it has one, in place of a placeholder.
type replacement struct {
	placeholder string
	with        value.Value
	at          site
}

// start begins the work on one value.
func (s site) start() { s.in.tree.steps = maxValueSteps }

func (s site) spend(steps int) bool {
	t := s.in.tree
	t.fuel, t.steps = t.fuel-steps, t.steps-steps
	return t.fuel > 0 && t.steps > 0
}

// Trace takes a finding through all the callers.
func (s site) Trace(d diag.Diagnostic) diag.Diagnostic {
	use := s.in.use
	f := use.instance.trace(finding{Diagnostic: d})
	for ; use.Caller != nil; use = use.Caller {
		f = use.Caller.instance.lift(use.call, f)
	}
	traced := use.instance.liftToEnvironment(use.call, f).diagnostic()
	traced.Scope = d.Scope
	return traced
}

// lead says that a value is the same as some part of another.
type lead struct {
	// in is where the other was evaluated. It is nil if that has its term already.
	in    *placedStack
	value value.Value
	steps []value.Value
	// replaced is what was done to it on the way, in order.
	replaced []replacement
	marks    value.Mark
}

// follow goes back as far as v was only handed on.
func (s site) follow(v value.Value) lead {
	return s.pursue(lead{in: s.in, value: v, replaced: s.indexes})
}

func (s site) pursue(l lead) lead {
	for hops := 0; l.in != nil && hops < maxHops && s.spend(1+len(l.steps)); hops++ {
		for len(l.steps) > 0 {
			part, ok := functions.PartOf(l.value, l.steps[0])
			if !ok {
				break
			}
			l.value, l.steps = part, l.steps[1:]
		}
		if origin := l.value.Origin(); origin != nil && origin.Secret {
			l.marks |= value.Hidden
		}
		next, ok := l.in.behind(l.value, l.steps)
		if !ok {
			break
		}
		next.replaced, next.marks = slices.Concat(next.replaced, l.replaced), next.marks|l.marks
		l = next
	}
	return l
}

// behind takes one hop from a value of this stack, of which the part at some steps is wanted.
func (s *placedStack) behind(v value.Value, steps []value.Value) (lead, bool) {
	origin := v.Origin()
	if origin == nil || origin.Place.File != s.use.File || v.Marks()&value.Failed != 0 {
		return lead{}, false
	}
	detail, steps := origin.Detail, slices.Concat(origin.Below(), steps)
	switch {
	case detail != nil && detail.Of != nil:
		l := lead{in: s, value: *detail.Of, steps: steps}
		for i, placeholder := range detail.Placeholders {
			l.replaced = append(l.replaced, replacement{placeholder, detail.Items[i], s.site})
		}
		if detail.Placeholders == nil { // a list that Heat joins with commas and splits again
			if list := s.identify(*detail.Of); !survivesJoining(list) {
				l.in, l.value = nil, s.call("split", list)
			}
		}
		return l, true
	case origin.Source == value.Parameter:
		return s.leadToParameter(origin.Name, steps)
	case detail == nil || s.node(detail.Resource) == nil:
		return lead{}, false
	case origin.Source == value.Attribute:
		return s.node(detail.Resource).leadToAttribute(lists.Map(detail.Path, s.identify), steps), true
	default:
		return s.node(detail.Resource).read(nil, steps), true
	}
}

func survivesJoining(list value.Value) bool {
	for _, item := range list.Items() {
		if _, isID := item.Reference(); !isID && (item.Str() == "" || strings.Contains(item.Str(), ",")) {
			return false
		}
	}
	return true
}

func (s *placedStack) leadToParameter(name string, steps []value.Value) (lead, bool) {
	in := s.use.instance
	p := in.template.Parameters.Get(name)
	term := value.Term{Kind: value.ParameterTerm, Address: s.Address, Name: name, Arguments: value.NewList(steps...)}
	if p == nil {
		switch {
		case in.inputs.Field(name).Is(value.String) || name == "AWS::Region":
			return lead{}, false
		case name == "OS::project_id":
			term.Address = ""
		}
		return lead{value: s.tree.unknown(term, name)}, true
	}
	term.Constraints = p.Constraints
	given := s.use.call.inputs.Field(name)
	l := lead{in: s, value: firstGiven(given, in.defaultOf(p)), steps: steps, marks: secrecy(p)}
	switch {
	case l.value.Is(value.Null) || in.input(name).IsUnknown() && (s.parent == nil || given.Is(value.Null)):
		l.in, l.value, l.steps = nil, s.tree.unknown(term, "parameter "+name), nil
	case !given.Is(value.Null) && s.parent != nil:
		l.in, l.replaced, l.marks = s.parent.in, s.parent.indexes, l.marks|s.parent.in.use.instance.lineage.secrecy
	case l.value.Origin() == nil: // from the command line
		l.in, l.value = nil, l.value.From(&value.Origin{Source: value.Parameter, Place: p.Place.AsKey(), Name: name})
	case l.value.Origin().Place.File != s.use.File:
		l.marks |= l.value.Marks() // an environment may lie outside the workspace
	}
	return l, true
}

// unknown gives a term that is not made of others a symbol, as seen from the viewpoint.
func (t *tree) unknown(term value.Term, name string) value.Value {
	address := term.Address
	if inner, ok := strings.CutPrefix(address+"/", t.viewpoint+"/"); ok && t.viewpoint != "" {
		address = strings.TrimSuffix(inner, "/")
	} else if t.viewpoint != "" && address != "" {
		address = "/" + address
	}
	var path *syntax.Path
	for _, step := range term.Arguments.Items() {
		text, _ := value.Text(step)
		path = path.Key(text)
	}
	v := value.NewUnknown(value.Any).StandingFor(term)
	switch steps := path.String(); {
	case !term.Arguments.Known() || term.Arguments.DeepMarks() != 0:
		return v.Marked(term.Arguments.DeepMarks() & value.Hidden)
	case term.Kind == value.ReferenceTerm:
		return v.Named(idSymbol + address)
	case term.Kind == value.AttributeTerm:
		return v.Named(strings.TrimSuffix(address+"."+steps, "."))
	case address == "":
		return v.Named(strings.TrimSuffix(name+"."+steps, "."))
	default:
		return v.Named(strings.TrimSuffix(name+"."+steps, ".") + " of " + address)
	}
}

// leadToReference leads to what get_resource gives for n.
func (n *placedNode) leadToReference() lead {
	if nested := n.stack(); nested != nil && n.File != "" && nested.Template.Outputs.Get(template.ReferenceOutput) != nil {
		return nested.leadToOutput(template.ReferenceOutput, nil)
	}
	return lead{value: n.in.tree.unknown(value.Term{Kind: value.ReferenceTerm, Address: n.Address}, "")}
}

func (s *placedStack) leadToOutput(name string, steps []value.Value) lead {
	return lead{in: s, value: s.use.instance.outputValue(name), steps: steps, marks: s.use.instance.lineage.secrecy}
}

// leadToAttribute leads to the part at some steps of what get_attr gives for a path.
func (n *placedNode) leadToAttribute(path, below []value.Value) lead {
	whole := slices.Concat(path, below)
	if len(whole) == 0 {
		return n.ownAttribute(nil)
	}
	name, nested := whole[0].Str(), n.stack()
	switch {
	case n.Type == valueType && name == "value" && !n.External:
		return lead{in: n.in, value: n.member.view.Get("value"), steps: whole[1:], replaced: n.indexes}
	case n.Type == template.RemoteStack && nested != nil && name == "outputs" && len(whole) > 1 && nested.Template.Outputs.Get(whole[1].Str()) != nil:
		return nested.leadToOutput(whole[1].Str(), whole[2:])
	case n.File != "" && nested != nil && nested.Template.Outputs.Get(name) != nil:
		return nested.leadToOutput(name, whole[1:])
	case n.File != "" && nested != nil && strings.HasPrefix(name, template.MemberPrefix):
		if inner, path, _ := splitMemberPath(whole); nested.node(inner) != nil {
			return nested.node(inner).read(path, nil).opaque()
		}
	case n.Group != nil && len(path) > 0 && gathers(n.member.target, name):
		if member, path, below := n.selectMember(path, below); member != nil {
			return member.read(path, below)
		}
	}
	return n.ownAttribute(whole)
}

func (n *placedNode) ownAttribute(path []value.Value) lead {
	return lead{value: n.in.tree.unknown(value.Term{Kind: value.AttributeTerm, Address: n.Address, Arguments: value.NewList(path...)}, "")}
}

// opaque is for a value that analysis does not read, and so has not marked if it is made of a secret.
func (l lead) opaque() lead {
	if l.in != nil {
		if l = l.in.pursue(l); l.in != nil {
			l.marks |= value.Hidden
		}
	}
	return l
}

// read leads to an attribute, or with an empty path to the reference.
func (n *placedNode) read(path, below []value.Value) lead {
	if len(path) > 0 {
		return n.leadToAttribute(path, below)
	}
	l := n.leadToReference()
	l.steps = below
	return l
}

// selectMember finds the one member that a part of a group's attribute comes from, and what is read from it.
func (n *placedNode) selectMember(path, below []value.Value) (member *placedNode, inner, rest []value.Value) {
	if n.Type == template.AutoScalingGroup { // its members come and go
		return nil, nil, nil
	}
	if strings.HasPrefix(path[0].Str(), template.MemberPrefix) {
		name, inner, _ := splitMemberPath(path)
		return n.memberNamed(name), inner, below
	}
	g, ok := gatheringOf(n.member.target.typ, path)
	if below = slices.Concat(g.after, below); !ok || len(below) == 0 {
		return nil, nil, nil
	}
	if position, isIndex := below[0].Int(); isIndex && g.shape == value.List {
		if position < 0 && n.Group.Size.IsExact() {
			position += n.Group.Size.Min
		}
		return n.memberAt(int(position)), g.path, below[1:]
	} else if g.shape == value.Map {
		return n.memberNamed(below[0].Str()), g.path, below[1:]
	}
	return nil, nil, nil
}
