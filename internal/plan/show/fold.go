// Package show puts plans into words: for a terminal, a pull request and a code lens.
package show

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"heat-ls/internal/lists"
	"heat-ls/internal/plan"
	"heat-ls/internal/wording"
)

// Section is a class of changes. A lesser one is shown first.
type Section uint8

// The sections.
const (
	Failures Section = iota
	Losses
	Disturbances
	Doubts
	Updates
	Additions
	// Counted changes are not listed.
	Counted
)

var titles = [...]string{"Fails", "Loses data", "Replaces, deletes or disturbs", "May be worse than it looks", "Updates in place", "Adds"}

// SectionOf says where a change is shown.
func SectionOf(c *plan.Change) Section {
	switch {
	case c.Nests && len(c.Reasons)+len(c.Effects) == 0:
		return Counted // it only sums up what it holds
	case c.Action == plan.Fail:
		return Failures
	case c.Harm() == plan.LosesData:
		return Losses
	case c.Action >= plan.Replace || c.Harm() == plan.Disturbs:
		return Disturbances
	case c.AtWorst >= plan.Replace:
		return Doubts
	case c.Action == plan.Add:
		return Additions
	case c.Action == plan.Unchanged:
		return Counted
	}
	return Updates
}

// Entry is the first of some equal changes to members of groups.
type Entry struct {
	*plan.Change
	Count int
	// steps hold the folded names, as in web/{0..2}/server.
	steps []string
}

// Addresses names all the changes.
func (e Entry) Addresses() string { return wording.OneLine(strings.Join(e.steps, "/")) }

// Fold gives the entries that are listed, gravest first.
func Fold(changes []*plan.Change) []Entry {
	var entries []Entry
	depth := 0
	for _, c := range changes {
		if SectionOf(c) != Counted && (!c.Carried || c.Harm() > plan.Harmless || c.AtWorst == plan.Fail) {
			entry := Entry{Change: c, Count: 1, steps: lists.Map(c.Steps, func(step plan.Step) string { return step.Name })}
			entries, depth = append(entries, entry), max(depth, len(c.Steps))
		}
	}
	for level := depth - 1; level > 0; level-- {
		entries = foldLevel(entries, level)
	}
	slices.SortStableFunc(entries, func(a, b Entry) int { return cmp.Compare(SectionOf(a.Change), SectionOf(b.Change)) })
	return entries
}

// foldLevel joins the entries that differ only in the member at one step of their address.
func foldLevel(entries []Entry, level int) []Entry {
	var folded []Entry
	first, names := map[string]int{}, map[int][]string{}
	for _, e := range entries {
		if level >= len(e.Steps) || !e.Steps[level].Member {
			folded = append(folded, e)
			continue
		}
		key := fmt.Sprintf("%q %q %s", e.steps[:level], e.steps[level+1:], likeness(e.Change))
		i, seen := first[key]
		if seen {
			folded[i].Count += e.Count
		} else {
			i = len(folded)
			first[key], folded = i, append(folded, e)
		}
		names[i] = append(names[i], e.steps[level])
	}
	for i, members := range names {
		if len(members) > 1 {
			folded[i].steps[level] = "{" + joinRuns(members) + "}"
		}
	}
	return folded
}

// likeness leaves out the messages, which name each member's own resources.
func likeness(c *plan.Change) string {
	text := fmt.Sprint(c.Type, c.Action, c.AtWorst, c.Certain, c.Disposable, c.Effects, c.MovedTo != "")
	for _, reason := range c.Reasons {
		text += fmt.Sprint(reason.Property, reason.At)
	}
	return text
}

// joinRuns writes 0, 1, 2, 5 as 0..2,5.
func joinRuns(names []string) string {
	follows := func(a, b string) bool {
		number, err := strconv.Atoi(strings.TrimPrefix(a, "#"))
		return err == nil && strconv.Itoa(number+1) == strings.TrimPrefix(b, "#")
	}
	var runs []string
	for start, end := 0, 1; start < len(names); start, end = end, end+1 {
		for end < len(names) && follows(names[end-1], names[end]) {
			end++
		}
		if end-start > 2 {
			runs = append(runs, names[start]+".."+names[end-1])
		} else {
			runs = append(runs, names[start:end]...)
		}
	}
	return strings.Join(runs, ",")
}

// Doubt says how sure the action is, or is "".
func (e Entry) Doubt() string {
	switch {
	case e.Certain:
		return ""
	case e.AtWorst > e.Action:
		return "likely; at worst: " + e.AtWorst.String()
	}
	return "likely"
}

// Consequences joins the effects.
func (e Entry) Consequences() string {
	var texts []string
	for _, effect := range e.Effects {
		texts = append(texts, effect.Text(e.Count))
	}
	if e.Disposable && e.Harm() == plan.LosesData {
		texts = append(texts, "declared disposable")
	}
	return strings.Join(texts, "; ")
}

// Cause is an edit, and the listed changes that follow from it.
type Cause struct {
	At      plan.Spot
	Changes []*plan.Change
}

// ByCause sorts changes under the lines that cause them. Additions are left out.
func ByCause(changes []*plan.Change) []*Cause {
	var causes []*Cause
	byLine := map[plan.Spot]*Cause{}
	for _, c := range changes {
		for _, reason := range c.Reasons {
			line := lineOf(reason.At)
			if SectionOf(c) >= Additions || byLine[line] != nil && byLine[line].Changes[len(byLine[line].Changes)-1] == c {
				continue
			}
			if byLine[line] == nil {
				byLine[line] = &Cause{At: reason.At}
				causes = append(causes, byLine[line])
			}
			byLine[line].Changes = append(byLine[line].Changes, c)
		}
	}
	return causes
}

func lineOf(at plan.Spot) plan.Spot {
	return plan.Spot{File: at.File, Line: at.Line, Earlier: at.Earlier}
}

// Sentence tells an entry on one line, with the cause that is on the line of a spot.
func (e Entry) Sentence(at plan.Spot) string {
	text := e.Action.String() + " " + e.Addresses()
	if doubt := e.Doubt(); doubt != "" {
		text += " (" + doubt + ")"
	}
	if consequences := e.Consequences(); consequences != "" {
		text += ": " + consequences
	}
	if i := slices.IndexFunc(e.Reasons, func(r plan.Reason) bool { return lineOf(r.At) == lineOf(at) }); i >= 0 {
		text += "; " + e.Reasons[i].Message
	}
	if e.Advice != "" {
		text += "; " + e.Advice
	}
	return text
}
