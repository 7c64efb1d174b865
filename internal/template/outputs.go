package template

import "cmp"

func (r *reader) readOutputs(top *fields) {
	form := form{
		noun: "an output", keys: func(d *Dialect) Keys { return d.OutputKeys },
		required: RoleValue, unknownWhen: Nested, open: r.Dialect.IgnoresUnknownKeys,
	}
	readSection(r, &r.Outputs, top, RoleOutputs, form, r.readOutput)
}

func (r *reader) readOutput(definition Definition, found *fields) *Output {
	output := &Output{Definition: definition}
	if f := found.byRole[RoleValue]; f.node != nil {
		output.Value = r.parse(f, cmp.Or(r.earlier.Outputs.Get(definition.Name), output).Value)
	} else {
		output.Value = failed(field{place: definition.Place})
	}
	if f := found.byRole[RoleCondition]; f.given() {
		output.Condition = r.condition(f, true)
	}
	return output
}
