package functions

import "heat-ls/internal/syntax"

// Reference is a name that is written in an expression.
type Reference struct {
	// Role says what is named. It is Chooses for a condition, and ReadsAttribute
	// for a resource whose attribute is read.
	Role Role
	Name string
	// Place is the name's own.
	Place syntax.Place
	// Call is nil where the whole expression is a condition's name.
	Call *Expr
	// Path is what follows the name: an attribute and further steps, the steps
	// into a parameter, or the keys of a mapping.
	Path []*syntax.Node
}

// Step returns one step of the path as an expression.
func (r Reference) Step(i int) *Expr { return r.Call.Parts[0].Item(i + 1) }

// References lists the parameters, resources, files, mappings and conditions
// that e names literally, in every branch and in written order.
func References(e *Expr) []Reference { return AppendReferences(nil, e) }

// AppendReferences adds the references of e to a list.
func AppendReferences(list []Reference, e *Expr) []Reference {
	add := func(role Role, name, call *Expr) {
		if name != nil && name.Node.Is(syntax.String) {
			list = append(list, Reference{role, name.Node.Text, name.Place, call, nil})
		}
	}
	if e != nil && e.condition {
		add(Chooses, e, nil)
	}
	e.Walk(func(e *Expr) bool {
		if e.Form != Call {
			return true
		}
		role, arg := e.Function.Role, e.Parts[0]
		switch items := arg.Node.Items(); {
		case role == Chooses:
			add(Chooses, arg.Item(0), e)
		case role == JoinsConditions:
			add(Chooses, arg, e)
			for i := range items {
				add(Chooses, arg.Item(i), e)
			}
		case len(items) > 0 && items[0].Is(syntax.String) && (role == ReadsParameter || role == ReadsAttribute || role == ReadsMapping):
			list = append(list, Reference{role, items[0].Text, arg.Place.Item(0), e, items[1:]})
		case role.MayReadParameter() || role == ReadsResource || role == ReadsFile:
			add(role, arg, e)
		}
		return true
	})
	return list
}
