package template

func (r *reader) readOutputs(top *fields) {
	form := form{
		noun: "an output", keys: func(d *Dialect) Keys { return d.OutputKeys },
		required: RoleValue, unknownWhen: Nested, open: r.Dialect.IgnoresUnknownKeys,
	}
	readSection(r, &r.Outputs, top, RoleOutputs, form, r.readOutput)
}

func (r *reader) readOutput(definition Definition, found *fields) *Output {
	output := &Output{Definition: definition}
	if same := r.sameOutput(definition); same != nil {
		output.Value = same.Value
	} else if f := found.byRole[RoleValue]; f.node != nil {
		output.Value = r.Dialect.Language.Parse(f.node, f.place)
	} else {
		output.Value = failed(field{place: definition.Place})
	}
	if f := found.byRole[RoleCondition]; f.given() {
		output.Condition = r.condition(f, true)
	}
	return output
}

func (r *reader) sameOutput(definition Definition) *Output {
	if r.like == nil {
		return nil
	}
	if o := r.like.Outputs.Get(definition.Name); o != nil && o.Node.Hash == definition.Node.Hash && o.Place.Equal(definition.Place) {
		return o
	}
	return nil
}
