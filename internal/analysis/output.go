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
		return
	}
	// A nested stack's output that fails on its values harms only those who read it.
	for i, f := range e.unit.findings[first:] {
		if f.stage == functions.Evaluating && f.Code != diag.UndefinedParameter {
			e.unit.findings[first+i].output = o.Name
		}
	}
}

// outputValue returns an output as the instance's own template sees it.
func (in *instance) outputValue(name string) value.Value {
	if u := in.units[unitID{outputUnit, name}]; u != nil {
		return u.value
	}
	return value.NewUnknown(value.Any)
}
