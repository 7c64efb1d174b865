package analysis

import (
	"maps"
	"slices"

	"heat-ls/internal/analysis/properties"
	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

func (e *evaluation) resource(r *template.Resource) {
	e.checkOptionalValues(r)
	s, enabled := e.resourceScope(r)
	if enabled == value.No {
		e.parseOnly(r)
		return
	}
	s.quiet = e.role == asPreview
	def := definition{
		name: r.Name, typeName: value.NewFailed(), owner: r.Place.AsKey(), place: r.Place.AsKey(), resource: r.Place.AsKey(),
		partial: r.Partial, registry: e.registry, sure: enabled == value.Yes,
	}
	if r.Type.Text != "" {
		def.typeName = value.NewString(r.Type.Text).Written(r.Type.Place)
	}
	if r.Properties != nil {
		def.place = r.Properties.Place
	}
	t := e.targetOf(def)
	external := !s.eval(r.ExternalID).Is(value.Null) // Heat may adopt the resource instead of creating it

	s.binds = !external
	neighbours := &properties.Context{Metadata: s.eval(r.Metadata), Resource: e.peer, DependsOn: e.dependsOn}
	if e.role != asPreview && !external {
		e.checkMetadata(r, neighbours.Metadata)
		neighbours.UpdatePolicy = e.checkPolicies(s, r, t)
	}

	inner := *s
	ignored := external || t.acceptsAnything()
	if ignored {
		inner.reach = functions.Parsing
	}
	e.mentionsResource = false
	def.properties, def.context = inner.eval(r.Properties), neighbours
	for _, name := range r.DependsOn {
		e.unit.needs = append(e.unit.needs, need{from: r.Name, to: name.Text, place: name.Place, guard: s.guard(), listed: true})
	}
	switch {
	case external:
		e.reportTarget(t, def)
		e.unit.member = &member{target: t, external: true}
	case e.role == asPreview:
		def.mode = properties.Preview
		e.unit.member = e.realize(def, t)
	default:
		e.checkWholeCall(r, t)
		def.premature = e.mentionsResource && !ignored && !e.blind && t.typ != nil
		e.unit.member = e.realize(def, t)
		if def.premature {
			e.withPlaceholders(inner, r, def, t)
		}
	}
}

func (e *evaluation) resourceScope(r *template.Resource) (*scope, value.Answer) {
	s := e.newScope()
	if e.blind {
		s.quiet = true // the live unit has reported the condition
		s, _ = s.under(r.Condition)
		s.quiet = false
		return s, value.Maybe
	}
	if r.Condition == nil {
		return s, value.Yes
	}
	a := e.ask(query{kind: askSwitch, name: r.Name})
	if a.value.IsUnknown() {
		s = s.assuming(a.guard)
	}
	return s, a.value.Truth()
}

// parseOnly does what Heat does to a resource whose condition is false.
func (e *evaluation) parseOnly(r *template.Resource) {
	e.unit.skips = true
	for _, expr := range r.Values() {
		functions.ParseProblems(expr, e.newScope())
	}
}

// checkWholeCall refuses a call in place of the properties, on which Heat's validation crashes.
func (e *evaluation) checkWholeCall(r *template.Resource, t *target) {
	if p := r.Properties; p != nil && p.Form == functions.Call && t.typ != nil && !t.acceptsAnything() {
		e.report(diag.New(diag.BadDefinition, p.Parts[0].Place.AsKey(),
			"Heat reads this as a call of %s, and a call cannot stand for all the properties; name each property", p.Function.Name))
	}
}

func (e *evaluation) checkMetadata(r *template.Resource, metadata value.Value) {
	if r.Metadata != nil && !metadata.MayBe(value.Map|value.Null) && metadata.Truth() == value.Yes {
		e.report(diag.New(diag.WrongType, r.Metadata.Place, "metadata should be a map, not %s",
			metadata.Possible().Phrase()).BlamingKind(metadata).Doubting(diag.Because("Heat stores it unchecked")))
	}
}

// checkPolicies checks both policies, and returns the update policy.
func (e *evaluation) checkPolicies(outer *scope, r *template.Resource, t *target) value.Value {
	s := *outer
	s.binds = false
	if r.DeletionPolicy != nil {
		for _, policy := range alternatives(s.eval(r.DeletionPolicy)) {
			e.checkDeletionPolicy(r, t, policy)
		}
	}
	policy := s.eval(r.UpdatePolicy)
	if r.UpdatePolicy != nil && t.typ != nil && !t.acceptsAnything() && !t.typ.Vendor {
		_, found := properties.Check(properties.Input{
			Catalog: e.catalog, TypeName: t.label, Type: &catalog.Type{Properties: t.typ.UpdatePolicy},
			Noun: "update policy key", Given: policy, Place: r.UpdatePolicy.Place, Owner: r.UpdatePolicy.Place.AsKey(),
		})
		for _, d := range found {
			e.report(d)
		}
	}
	return policy
}

func (e *evaluation) checkDeletionPolicy(r *template.Resource, t *target, policy value.Value) {
	policies := e.dialect.DeletionPolicies
	place := policy.Place(r.DeletionPolicy.Place)
	switch meaning := policies[policy.Str()]; {
	case policy.Is(value.Unknown | value.Null | value.Absent):
	case meaning == "":
		d := diag.New(diag.BadDeletionPolicy, place, "%s is not a deletion policy", policy).Blaming(policy)
		if policy.Marks()&value.Hidden == 0 {
			d = d.Offering(policy.Str(), slices.Sorted(maps.Keys(policies)))
		}
		e.report(d)
	case meaning == "Snapshot" && t.typ != nil && !t.typ.SnapshotPolicy && !t.acceptsAnything():
		e.report(diag.New(diag.BadDeletionPolicy, place,
			"%s cannot take a snapshot when it is deleted; use Delete or Retain", t.label).Blaming(policy))
	}
}

// alternatives lists the values that the template offers for v.
func alternatives(v value.Value) []value.Value {
	if offered := v.Alternatives(); offered != nil {
		return offered
	}
	return []value.Value{v}
}
