package template

import (
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
)

func (r *reader) readGroups(section field) {
	if section.empty() {
		return
	}
	if !section.node.Is(syntax.List) {
		r.wrongForm(Instantiated, diag.BadDefinition, section, section.name, "a list of groups")
		return
	}
	form := form{noun: "a parameter group", keys: func(d *Dialect) Keys { return d.GroupKeys }, required: RoleParameters, open: true}
	listed := map[string]syntax.Place{}
	for i := range section.node.Items() {
		group := section.item(i)
		if !group.node.Is(syntax.Map) {
			r.wrongForm(Instantiated, diag.BadDefinition, group, form.noun, "a map with a list of "+r.Dialect.GroupKeys.Name(RoleParameters))
			continue
		}
		switch names := r.readFields(group, form).byRole[RoleParameters]; {
		case names.node.Is(syntax.List):
			for j := range names.node.Items() {
				r.readGrouped(names.item(j), listed)
			}
		case names.node != nil:
			r.wrongForm(Instantiated, diag.BadDefinition, names, "a group's "+names.name, "a list of names")
		}
	}
}

func (r *reader) readGrouped(item field, listed map[string]syntax.Place) {
	if !item.node.Is(syntax.String) {
		r.wrongForm(Instantiated, diag.BadDefinition, item, "an item of a group's "+item.name, "a name")
		return
	}
	name := item.node.Text
	r.Grouped = append(r.Grouped, Name{name, item.place})
	if first, again := listed[name]; again {
		r.report(Instantiated, diag.New(diag.BadDefinition, item.place, "parameter %q is already in a group, and may be listed only once", name).
			Relating(first, "first listed here").Repairing(diag.Repair{Action: diag.Remove}))
		return
	}
	listed[name] = item.place
	if r.Parameters.Get(name) == nil && !r.Parameters.Partial && !slices.Contains(r.Dialect.GroupablePseudoParameters, name) {
		problem := diag.New(diag.UndefinedParameter, item.place, "the group lists %q, which is not a parameter of this template", name)
		if len(r.Problems) < maxSuggestions {
			problem = problem.Suggesting(name, r.Parameters.Names)
		}
		r.report(Instantiated, problem.Repairing(diag.Repair{Action: diag.DeclareParameter, Text: name, File: r.File}))
	}
}

// maxSuggestions bounds the searches for near misses, each of which reads every name.
const maxSuggestions = 200
