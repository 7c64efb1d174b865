package template

import (
	"cmp"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

func (r *reader) readResources(top *fields) {
	form := form{
		noun: "a resource", keys: func(d *Dialect) Keys { return d.ResourceKeys },
		required: RoleType, open: r.Dialect.IgnoresUnknownKeys,
	}
	readSection(r, &r.Resources, top, RoleResources, form, r.readResource)
}

func (r *reader) readResource(definition Definition, found *fields) *Resource {
	keys, like := &found.byRole, cmp.Or(r.earlier.Resources.Get(definition.Name), &Resource{})
	resource := &Resource{
		Definition:     definition,
		Type:           r.resourceType(keys[RoleType], definition),
		Properties:     r.callOr(syntax.Map, "a map", keys[RoleProperties], like.Properties),
		Metadata:       r.callOr(syntax.Map, "a map", keys[RoleMetadata], like.Metadata),
		UpdatePolicy:   r.callOr(syntax.Map, "a map", keys[RoleUpdatePolicy], like.UpdatePolicy),
		DeletionPolicy: r.callOr(syntax.String, "a string", keys[RoleDeletionPolicy], like.DeletionPolicy),
		ExternalID:     r.callOr(syntax.String, "a string", keys[RoleExternalID], like.ExternalID),
		Partial:        found.partial,
	}
	if f := keys[RoleCondition]; found.tooNew[RoleCondition] {
		resource.Condition = failed(f)
	} else if f.node != nil {
		resource.Condition = r.condition(f, true)
	}
	if f := keys[RoleDescription]; f.node != nil && !f.node.Is(syntax.String) {
		r.wrongForm(Instantiated, diag.BadDefinition, f, "a resource's "+f.name, "a string")
	}
	r.readDependsOn(resource, keys[RoleDependsOn])

	if strings.Contains(resource.Name, "/") {
		r.reportIfEnabled(resource, diag.New(diag.BadDefinition, resource.Place.AsKey(), `resource name %q cannot contain "/"`, resource.Name))
	}
	if resource.ExternalID != nil && len(resource.DependsOn) > 0 {
		r.checkExternal(resource, keys[RoleDependsOn], keys[RoleExternalID])
	}
	return resource
}

func (r *reader) reportIfEnabled(resource *Resource, d diag.Diagnostic) {
	r.Problems = append(r.Problems, Problem{Diagnostic: d, Resource: resource.Name})
}

func (r *reader) resourceType(f field, definition Definition) Name {
	switch {
	case f.node == nil:
		return Name{Place: definition.Place.AsKey()}
	case !f.node.Is(syntax.String):
		r.wrongForm(Instantiated, diag.BadDefinition, f, "a resource's type", "a literal string")
		return Name{Place: f.place}
	case f.node.Text == "":
		r.report(Instantiated, diag.New(diag.BadDefinition, f.place, "a resource's type cannot be empty"))
	}
	return Name{f.node.Text, f.place}
}

// callOr reads a value that must be a call or of one kind. Null is neither.
func (r *reader) callOr(kind syntax.Kind, wanted string, f field, like *functions.Expr) *functions.Expr {
	if f.node == nil {
		return nil
	}
	if f.node.Is(kind) || f.node.Is(syntax.Map) {
		if e := r.parse(f, like); e.Form == functions.Call || f.node.Is(kind) {
			return e
		}
	}
	if !f.unread() {
		problem := WrongForm(diag.BadDefinition, f.node, f.place, f.name, wanted)
		if !f.given() {
			problem = problem.Repairing(diag.Repair{Action: diag.Remove})
		}
		r.report(Instantiated, problem)
	}
	return failed(f)
}

func (r *reader) readDependsOn(resource *Resource, f field) {
	add := func(f field, subject, wanted string) {
		if f.node.Is(syntax.String) {
			resource.DependsOn = append(resource.DependsOn, Name{f.node.Text, f.place})
		} else {
			r.wrongForm(Instantiated, diag.BadDefinition, f, subject, wanted)
		}
	}
	if f.node.Is(syntax.List) {
		for i := range f.node.Items() {
			add(f.item(i), "an item of "+f.name, "a resource's plain name")
		}
	} else if f.node != nil {
		add(f, f.name, "a resource's plain name or a list of names")
	}
}

func (r *reader) checkExternal(resource *Resource, dependsOn, externalID field) {
	id := resource.ExternalID
	if id.Form == functions.Constant && id.Value.Truth() != value.Yes {
		return
	}
	problem := diag.New(diag.BadDefinition, dependsOn.place.AsKey(), "a resource with %s exists already, so it cannot have %s", externalID.name, dependsOn.name).
		Relating(externalID.place.AsKey(), "the resource is external")
	if id.Form == functions.Call && id.Function.Role != functions.ReadsParameter {
		problem = problem.Doubting(diag.Because("unless the call gives null"))
	}
	r.reportIfEnabled(resource, problem)
}
