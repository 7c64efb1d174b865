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
	found := referenceList(list)
	if e != nil && e.condition {
		found.add(Chooses, e, nil)
	}
	e.Walk(func(e *Expr) bool {
		if e.Form == Call {
			found.addCall(e)
		}
		return true
	})
	return found
}

type referenceList []Reference

func (l *referenceList) addCall(e *Expr) {
	arg := e.Parts[0]
	switch role := e.Function.Role; role {
	case ReadsResource, ReadsEither, ReadsFile:
		l.add(role, arg, e)
	case ReadsParameter:
		l.add(role, arg, e)
		l.addPath(role, e)
	case ReadsAttribute, ReadsMapping:
		l.addPath(role, e)
	case Chooses:
		l.add(Chooses, arg.Item(0), e)
	case JoinsConditions:
		l.add(Chooses, arg, e)
		for i := range arg.Node.Items() {
			l.add(Chooses, arg.Item(i), e)
		}
	}
}

// addPath adds the name that a call's list starts with.
func (l *referenceList) addPath(role Role, call *Expr) {
	arg := call.Parts[0]
	if items := arg.Node.Items(); len(items) > 0 && items[0].Is(syntax.String) {
		*l = append(*l, Reference{role, items[0].Text, arg.Place.Item(0), call, items[1:]})
	}
}

func (l *referenceList) add(role Role, name, call *Expr) {
	if name != nil && name.Node.Is(syntax.String) {
		*l = append(*l, Reference{role, name.Node.Text, name.Place, call, nil})
	}
}
