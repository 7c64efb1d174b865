package analysis

import (
	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

func (e *evaluation) output(o *template.Output) {
	s, enabled := e.newScope().under(o.Condition)
	if enabled == value.No {
		e.unit.skips = true
		return
	}
	first := len(e.unit.findings)
	e.unit.value = s.eval(o.Value)
	if enabled == value.Maybe {
		e.unit.value = value.NewEither(e.unit.value, value.Value{}.Written(o.Condition.Place))
	}
	if e.role == asRoot {
		e.unit.value = value.Value{} // no caller reads it, and it may be most of a result's memory
	}
	for i := first; i < len(e.unit.findings); i++ {
		switch f := &e.unit.findings[i]; {
		case f.stage != functions.Evaluating || f.Code == diag.UndefinedParameter:
		case e.role != asRoot:
			// A nested stack's output that fails on its values harms only those who read it.
			f.output = o.Name
		case isMissingPart(o.Value, f.Blame.Origin):
			*f = f.doubting(diag.Because("the parameter's value has nothing at this path; a caller or an environment may supply it"))
		}
	}
}

// isMissingPart reports whether a value is what a parameter gives for a path that
// leads nowhere. An output that fails on that does not stop the stack, and is the
// mark of a template that is meant to be nested.
func isMissingPart(output *functions.Expr, origin *value.Origin) bool {
	if !origin.Is(value.Computed) {
		return false
	}
	call := output.Find(origin.Place.Path)
	return call != nil && call.Form == functions.Call && call.Function.Role == functions.ReadsParameter
}

// outputValue returns an output as the instance's own template sees it.
func (in *instance) outputValue(name string) value.Value {
	if u := in.units[unitID{outputUnit, name}]; u != nil {
		return u.value
	}
	return value.NewUnknown(value.Any)
}
