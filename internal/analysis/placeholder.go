package analysis

import (
	"slices"
	"strings"

	"heat-ls/internal/analysis/properties"
	"heat-ls/internal/diag"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

const placeholderNote = "Heat checks this before the resources exist, when an attribute is still null"

// withPlaceholders checks a resource again, as Heat does before it creates anything.
func (e *evaluation) withPlaceholders(s scope, r *template.Resource, def definition, t *target) {
	u := e.unit
	real := slices.Clip(u.findings)
	u.findings = nil
	s.placeholders = true
	def.mode, def.properties = properties.Placeholders, s.eval(r.Properties)
	e.realize(def, t)
	early := u.findings

	failing := false
	for i, f := range real {
		if f.premature && !slices.ContainsFunc(early, f.sameAs) {
			real[i] = f.doubting(diag.Because("Heat checks this rule only before the values are known"))
		}
		failing = failing || real[i].IsError()
	}
	u.findings = real
	if failing {
		return // what else goes wrong may follow from that mistake
	}
	for _, f := range newFindings(early, real) {
		if f.IsError() {
			f.Note = placeholderNote
			e.add(f)
		}
	}
}

// placeholder returns a resource's reference before the resource exists.
func (b *builder) placeholder(name string) value.Value {
	t := b.ownTarget(b.template.Resources.Get(name))
	if t.typ == nil || t.file == "" && (strings.HasPrefix(t.typ.Name, "OS::Neutron::") || slices.Contains(lateReferences, t.typ.Name)) {
		return value.NewID(idSymbol + name)
	}
	return value.NewString(name)
}

// lateReferences are the types, beside Neutron's, whose reference is not their name at first.
var lateReferences = []string{"OS::Nova::KeyPair", "OS::Heat::Stack", "OS::Heat::SwiftSignalHandle", "OS::Swift::Container", "AWS::S3::Bucket", "OS::Mistral::Workflow"}
