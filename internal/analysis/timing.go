package analysis

import (
	"slices"
	"strings"

	"heat-ls/internal/analysis/properties"
	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/value"
)

// valueCodes are the mistakes that only a strict pass finds in a property or a parameter.
var valueCodes = []diag.Code{
	diag.WrongType, diag.MissingProperty, diag.MissingParameter, diag.OutOfRange, diag.BadLength, diag.NotAllowed, diag.PatternMismatch, diag.BadFormat,
}

// timed says when Heat meets a unit's finding. Before it touches anything it checks the
// root's values, with placeholders for attributes, and only the structure of what the root nests.
func (b *builder) timed(f finding, id unitID) finding {
	origin := f.Blame.Origin
	late := f.Timing.Phase == diag.Creating
	onValues := slices.Contains(valueCodes, f.Code) || f.stage == functions.Evaluating
	switch nested := b.role == asNested; {
	case b.role == asPreview || f.early || f.Code == diag.NotAllowed && b.misleadsDeployment(id):
		late = false
	case id.kind == outputUnit && (late || f.stage == functions.Evaluating && !nested):
		f.Timing.Phase = diag.ReadingOutput
		return f
	case id.kind == outputUnit:
		late = f.stage == functions.Evaluating
	case id.kind == parameterUnit:
		late = nested && origin.Is(value.Parameter) // a default is checked at once
	case id.kind == resourceUnit:
		late = late || onValues && (nested || f.inMember || origin.Is(value.Attribute))
	}
	if f.Timing = (diag.Timing{}); late {
		f.Timing = diag.Timing{Phase: diag.Creating, Instance: b.version}
	}
	if late && id.kind == resourceUnit {
		f.Timing.Resource = id.name
	}
	return f
}

// failsOwnValidation reports whether the errors of a strict look at some properties also
// trip the type's own rules, which Heat applies at once in any stack.
func failsOwnValidation(in properties.Input, found []diag.Diagnostic) bool {
	if in.Mode != properties.Strict || in.Nested || !slices.ContainsFunc(found, diag.Diagnostic.IsError) {
		return false
	}
	in.Mode = properties.Preview
	_, broken := properties.Check(in)
	return slices.ContainsFunc(broken, diag.Diagnostic.IsError) || slices.ContainsFunc(found, func(d diag.Diagnostic) bool {
		return d.Code == diag.MissingProperty && slices.ContainsFunc(d.Repair.Names, func(name string) bool { return catalog.ReadsEarly(in.Type.Name, name) })
	})
}

// misleadsDeployment reports whether a server has a refused user_data_format, and a deployment whose own validation reads that.
func (b *builder) misleadsDeployment(id unitID) bool {
	server := b.units[id].member
	if server == nil || server.target.builtIn() != "OS::Nova::Server" || server.view.Get("user_data_format").Marks()&value.Failed == 0 {
		return false
	}
	for other, u := range b.units {
		if other.kind == resourceUnit && u.member != nil && strings.HasSuffix(u.member.target.builtIn(), "Deployment") &&
			slices.ContainsFunc(u.needs, func(n need) bool { return n.to == id.name && !n.listed }) {
			return true
		}
	}
	return false
}
