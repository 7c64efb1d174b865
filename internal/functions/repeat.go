package functions

import (
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/value"
)

const forEachWanted = "a map from placeholders to lists as for_each"

func repeat(date string) *Function {
	f := &Function{
		Name: "repeat", Signature: "repeat: {for_each, template}",
		Snippet: `{for_each: {"${1:<%item%>}": ${2:list}}, template: "$1"}`,
		Summary: "Gives a list with one copy of a template for each combination of items.",
		Arguments: []Argument{
			{"for_each", "A map from each placeholder to the list of strings that take its place."},
			{"template", "The value to copy. It is evaluated first; then placeholders are replaced in its strings and keys."},
		},
		Keys:  []string{"for_each", "template"},
		reads: func(arg value.Value) value.Mark { return arg.Field("for_each").DeepMarks() },
	}
	lists := requirement{kinds: value.List | value.Map | value.Null, what: "a list or a map for each placeholder"}
	if date < newton {
		f.widened = newton
		lists = requirement{kinds: value.List | value.Null, what: "a list for each placeholder", later: value.Map}
	}
	permutations := date >= pike
	if permutations {
		f.Signature, f.Keys = "repeat: {for_each, template, permutations?}", append(f.Keys, "permutations")
		f.Arguments = append(f.Arguments, Argument{"permutations", "False makes the lists, which must be equally long, advance together."})
	}
	f.gather = gatherKeys(f.Keys...)
	f.shape = func(c *call, arg *Expr) {
		if !c.writtenMap(arg, false, "for_each", "template") {
			return
		}
		if flag := arg.Key("permutations"); permutations && flag != nil {
			c.writtenAs(flag, value.Bool, "true or false as permutations")
		}
		c.stage = Checking
		c.need(sketch(arg.Key("for_each")), value.Map, forEachWanted)
	}
	f.apply = func(c *call, arg value.Value) value.Value {
		r := repetition{call: c, forEach: arg.Field("for_each"), template: arg.Field("template")}
		flag := arg.Field("permutations")
		if r.inStep = permutations && flag.Is(value.Bool) && !flag.Bool(); r.inStep {
			return r.run(requirement{kinds: value.List | value.Null, what: "a list for each placeholder when permutations is false"})
		}
		if permutations && flag.IsUnknown() {
			return flag
		}
		return r.run(lists)
	}
	return f
}

// repetition is one application of repeat.
type repetition struct {
	*call
	forEach, template value.Value
	// inStep advances the lists together, instead of combining their items.
	inStep bool
	lists  []value.Value
}

func (r *repetition) run(lists requirement) value.Value {
	unknown := value.NewUnknown(value.List)
	switch {
	case !r.need(r.forEach, value.Map, forEachWanted) || r.forEach.IsUnknown() || !r.needEach(r.forEach, lists):
		return unknown
	case r.forEach.Len() == 0:
		return r.fail(r.about(r.forEach, "needs at least one placeholder in for_each"))
	}
	for _, list := range r.forEach.Items() {
		r.lists = append(r.lists, elements(list))
	}
	if r.inStep {
		r.compareLengths()
	}
	switch {
	case r.failed:
		return unknown
	case slices.ContainsFunc(r.lists, value.Value.IsUnknown):
		return r.sampled()
	}
	rounds := r.rounds()
	if rounds == 0 {
		return value.NewList()
	}
	template := newStencil(r.template, r.forEach.Keys())
	for _, list := range r.lists {
		if template.hasText && !r.needEach(list, requirement{kinds: value.String, what: "strings to put in its template"}) {
			return unknown
		}
	}
	if !r.within(combinationLimit, rounds) || !r.within(itemLimit, rounds*(len(r.lists)+template.rebuilt)) ||
		!r.within(sizeLimit, rounds*r.template.Size()) {
		return unknown
	}
	return r.copies(template, rounds)
}

// sampled returns an unknown list with one copy as its sample, so that a mistake
// in the template shows although the items are not known.
func (r *repetition) sampled() value.Value {
	fill := filling{call: r.call, placeholders: r.forEach.Keys()}
	for _, list := range r.lists {
		if !list.IsUnknown() && list.Len() == 0 {
			return value.NewUnknown(value.List)
		}
		fill.items = append(fill.items, value.NewUnknown(value.String))
	}
	return value.NewListOf(fill.copyOf(newStencil(r.template, fill.placeholders)))
}

// rounds counts the copies to make, up to one more than the limit.
func (r *repetition) rounds() int {
	rounds := r.lists[0].Len()
	for _, list := range r.lists[1:] {
		if r.inStep {
			rounds = min(rounds, list.Len())
		} else {
			rounds = min(rounds*list.Len(), MaxCombinations+1)
		}
	}
	return rounds
}

func (r *repetition) copies(template *stencil, rounds int) value.Value {
	fill := filling{call: r.call, placeholders: r.forEach.Keys()}
	copies := make([]value.Value, rounds)
	for round := range copies {
		items := make([]value.Value, len(r.lists))
		for i, rest := len(r.lists)-1, round; i >= 0; i-- {
			items[i] = r.lists[i].Index(rest % r.lists[i].Len())
			if !r.inStep {
				rest /= r.lists[i].Len()
			}
		}
		fill.items, fill.arguments = items, new(value.NewList(items...))
		if copies[round] = fill.copyOf(template); r.gaveUp {
			return value.NewUnknown(value.List)
		}
	}
	return value.NewList(copies...)
}

// compareLengths fails if the known lists differ in length. The length that most
// lists have counts as right; in a tie, that of a list which is not written in
// the call, since the others are the easier to mend.
func (r *repetition) compareLengths() {
	votes := map[int]int{}
	var known []int
	for i, list := range r.lists {
		if list.Is(value.List) {
			known = append(known, i)
			votes[list.Len()] += len(r.lists) + 1
			if !list.Origin().IsWritten() {
				votes[list.Len()]++
			}
		}
	}
	if len(votes) < 2 {
		return
	}
	usual := slices.MaxFunc(known, func(a, b int) int { return votes[r.lists[a].Len()] - votes[r.lists[b].Len()] })
	culprit := -1
	for _, i := range known {
		if r.lists[i].Len() != r.lists[usual].Len() && (culprit < 0 || r.lists[i].Origin().IsWritten() && !r.lists[culprit].Origin().IsWritten()) {
			culprit = i
		}
	}
	length := func(i int) diag.Text {
		return diag.Textf("%s has %s", keyOf(r.forEach, r.forEach.Keys()[i]), sizeOf(r.lists[i], "item"))
	}
	d := r.about(r.lists[culprit], "needs lists of one length when permutations is false, but %s and %s", length(culprit), length(usual))
	for _, i := range known {
		if i != culprit {
			d = d.Relating(r.lists[i].Place(r.Place), "%s", length(i))
		}
	}
	r.fail(d)
}
