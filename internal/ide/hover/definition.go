package hover

import (
	"heat-ls/internal/functions"
	"heat-ls/internal/ide/describe"
	"heat-ls/internal/ide/outcome"
	"heat-ls/internal/ide/view"
	"heat-ls/internal/lists"
	"heat-ls/internal/stack"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

// maxNeeds is how many of the resources that one waits for are named.
const maxNeeds = 8

func (h *hoverer) resource(r *template.Resource) describe.Description {
	d := h.guarded("Created", r.Condition)
	use := h.file.Use()
	if use == nil {
		return d
	}
	n := use.Stack().Node(r.Name)
	needs := lists.Distinct(lists.Map(n.Needs(), func(need stack.Need) string { return need.Name }))

	nests := view.MemberTypes(h.file.Snapshot, n)
	if n.Type == template.RemoteStack && n.Nested() != nil {
		nests = []string{h.file.NameOf(n.Nested().Template.File)}
	}
	return d.Paragraph(describe.Labelled("Nests", describe.Names(nests, maxNeeds))).
		Paragraph(describe.Labelled("Waits for", describe.Names(needs, maxNeeds)))
}

func (h *hoverer) output(o *template.Output) describe.Description {
	return append(h.guarded("Set", o.Condition), h.values(outcome.Expr(h.file, o.Value))...)
}

// guarded says whether the condition of a resource or an output holds.
func (h *hoverer) guarded(verb string, condition *functions.Expr) describe.Description {
	if condition == nil {
		return nil
	}
	name := describe.Text("its condition")
	if condition.Form == functions.Constant && condition.Value.Is(value.String) {
		name = describe.Code(condition.Value.Str())
	}
	state := describe.Join(" ", name, describe.Text("holds"))
	return describe.Description{}.Paragraph(describe.Sentence(describe.Text("%s only if", verb),
		describe.Join(", ", state, verdict(outcome.Decision(h.file, condition)))))
}

func verdict(outcomes []outcome.Outcome) describe.Line {
	switch {
	case len(outcomes) > 1:
		return describe.Text("which differs from one use of this template to another")
	case len(outcomes) == 0 || !outcomes[0].Known:
		return nil
	case outcomes[0].Value.Bool():
		return describe.Text("which it does")
	}
	return describe.Join(" ", describe.Text("which it"), describe.Strong("does not"))
}
