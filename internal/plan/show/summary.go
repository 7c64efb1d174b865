package show

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/lists"
	"heat-ls/internal/plan"
	"heat-ls/internal/value"
	"heat-ls/internal/wording"
)

// maxPhrases is how many kinds of change a summary names.
const maxPhrases = 3

var verbs = map[plan.Action]string{
	plan.Unchanged: "may change", plan.Add: "adds", plan.Update: "updates", plan.Replace: "replaces", plan.Delete: "deletes", plan.Fail: "fails at",
}

// Summary tells some changes in a line, gravest first, as in "replaces 3 servers; their
// disks are lost". It is "" if there is nothing to tell.
func Summary(changes []*plan.Change) string {
	type kind struct {
		section                  Section
		verb, noun, consequences string
	}
	kindOf := func(c *plan.Change) kind {
		return kind{SectionOf(c), verbOf(c), plan.Noun(c.Type, c.Nests), Entry{Change: c}.Consequences()}
	}
	told := lists.Filter(changes, func(c *plan.Change) bool {
		return SectionOf(c) != Counted && (!c.Nests || c.Action == plan.Fail || len(changes) == 1)
	})
	slices.SortStableFunc(told, func(a, b *plan.Change) int { return cmp.Compare(SectionOf(a), SectionOf(b)) })
	var phrases []string
	more := 0
	for i, alike := range lists.Groups(told, kindOf) {
		k, e := kindOf(alike[0]), Entry{Change: alike[0], Count: len(alike)}
		if i >= maxPhrases {
			more += e.Count
			continue
		}
		phrase := k.verb + " " + wording.Count(e.Count, k.noun)
		if k.consequences != "" && (i == 0 || k.section == Losses) {
			phrase += "; " + e.Consequences()
		}
		phrases = append(phrases, phrase)
	}
	if more > 0 {
		phrases = append(phrases, fmt.Sprintf("%d more", more))
	}
	return strings.Join(phrases, " · ")
}

func verbOf(c *plan.Change) string {
	switch {
	case SectionOf(c) == Doubts && c.AtWorst == plan.Fail:
		return "may fail at"
	case SectionOf(c) == Doubts:
		return "may " + c.AtWorst.String()
	case !c.Certain:
		return "likely " + verbs[c.Action]
	}
	return verbs[c.Action]
}

// outcome completes the sentence that starts with a stack's name.
func outcome(p *plan.Plan) string {
	likely, losses := "", 0
	if !p.Certain {
		likely = "likely "
	}
	for _, c := range p.Resources {
		if c.Harm() == plan.LosesData {
			losses++
		}
	}
	switch {
	case p.Verdict == plan.Refused:
		return "Heat " + likely + "refuses the update, and touches nothing"
	case p.Verdict == plan.Failing && p.RefusedBy != "":
		return "the update " + likely + "fails part-way, refused by " + strings.ToUpper(p.RefusedBy[:1]) + p.RefusedBy[1:]
	case p.Verdict == plan.Failing:
		return "the update " + likely + "fails part-way"
	case p.Presence == plan.New:
		return "the stack is new"
	case p.Presence == plan.Gone:
		return "the stack is gone from the files; this is what deleting it does"
	case losses > 0:
		return "the update loses data in " + wording.Count(losses, "resource")
	case p.IsEmpty() && !slices.ContainsFunc(p.Resources, func(c *plan.Change) bool { return !c.Certain }):
		return "no change"
	case p.IsEmpty():
		return "likely no change"
	case slices.ContainsFunc(p.Resources, func(c *plan.Change) bool { return c.AtWorst > c.Action && c.AtWorst >= plan.Replace }):
		return "the update likely loses no data"
	}
	return "the update loses no data"
}

// tally counts the resources by action. A nested stack counts as what it holds.
func tally(p *plan.Plan) string {
	counts := map[plan.Action]int{}
	for _, c := range p.Resources {
		if !c.Nests || len(c.Reasons) > 0 && (c.Action == plan.Fail || c.Action == plan.Update) {
			counts[c.Action]++
		}
	}
	var parts []string
	for _, action := range []plan.Action{plan.Fail, plan.Delete, plan.Replace, plan.Update, plan.Add} {
		if counts[action] > 0 {
			parts = append(parts, fmt.Sprintf("%d to %s", counts[action], action))
		}
	}
	if counts[plan.Unchanged] > 0 {
		parts = append(parts, fmt.Sprintf("%d unchanged", counts[plan.Unchanged]))
	}
	return strings.Join(parts, ", ")
}

// departures tells of the parameters and outputs that go.
func departures(p *plan.Plan) []string {
	var sentences []string
	tell := func(what string, names []string) {
		if len(names) > 0 {
			sentences = append(sentences, what+" that go: "+diag.AllOf(wording.Quoted(names)))
		}
	}
	tell("Parameters", p.GoneParameters)
	tell("Outputs", p.GoneOutputs)
	return sentences
}

// isQuiet reports whether a plan has nothing to list.
func isQuiet(p *plan.Plan) bool {
	return p.IsEmpty() && p.Errors == nil && p.Presence == plan.Kept && len(departures(p)) == 0 && len(Fold(p.Resources)) == 0
}

// unseen gathers what cannot be shown of the stacks that have something to list, or of all if none has.
func unseen(plans []*plan.Plan) []string {
	if listed := slices.DeleteFunc(slices.Clone(plans), isQuiet); len(listed) > 0 || len(plans) > 1 {
		plans = listed
	}
	var sentences []string
	for _, p := range plans {
		sentences = append(sentences, p.Unseen...)
	}
	return lists.Distinct(sentences)
}

const unseenTitle = "What the files cannot show"

// Namer gives a path as it is shown.
type Namer func(path string) string

// Stack names a plan's stack.
func (name Namer) Stack(p *plan.Plan) string {
	text := name(p.Root)
	if p.Variant != "" {
		return wording.OneLine(text + " (" + p.Variant + ")")
	}
	for _, path := range p.Environments {
		text += " -e " + name(path)
	}
	return wording.OneLine(text)
}

// Spot is "" for one that has no file.
func (name Namer) Spot(at plan.Spot) string {
	switch {
	case at.File == "":
		return ""
	case at.Earlier:
		return fmt.Sprintf("%s:%d (before)", wording.OneLine(name(at.File)), at.Line)
	}
	return fmt.Sprintf("%s:%d", wording.OneLine(name(at.File)), at.Line)
}

// Reason puts a reason's place before it.
func (name Namer) Reason(r plan.Reason) string {
	if spot := name.Spot(r.At); spot != "" {
		return spot + ": " + r.Message
	}
	return r.Message
}

// listing is a plan, and the names of all the stacks that have just that plan.
type listing struct {
	*plan.Plan
	stacks []string
}

// listings joins the equal plans of one root, and puts those first that fail the run.
// Of several stacks, those with nothing to list are only counted.
func listings(plans []*plan.Plan, name Namer) (listed []*listing, quiet int) {
	shown := lists.Filter(plans, func(p *plan.Plan) bool { return len(plans) == 1 || !isQuiet(p) })
	for _, equal := range lists.Groups(shown, func(p *plan.Plan) string {
		alone := &page{name: name}
		alone.plan(&listing{Plan: p})
		return fmt.Sprint(p.Root, alone.lines)
	}) {
		listed = append(listed, &listing{equal[0], lists.Map(equal, name.Stack)})
	}
	slices.SortStableFunc(listed, func(a, b *listing) int { return cmp.Compare(value.Bit(b.Fails()), value.Bit(a.Fails())) })
	return listed, len(plans) - len(shown)
}
