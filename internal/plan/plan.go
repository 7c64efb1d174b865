// Package plan says what Heat does when a stack is updated from one version of its
// files to another, and why.
//
// [Compare] is the way in. It pairs the stacks of two snapshots, and in each the
// resources. A pair is decided as Heat decides it, after those that its properties read.
package plan

import (
	"path/filepath"
	"regexp"
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
	"heat-ls/internal/wording"
)

// Plan is the update of one stack. All its text is safe to show.
type Plan struct {
	Root, Variant string
	Environments  []string
	Presence      Presence

	Verdict Verdict
	Certain bool
	// RefusedBy names the service that makes the update fail, if one does.
	RefusedBy string
	// Errors are the reasons for a refusal, and otherwise the outputs that the update breaks.
	Errors []Reason

	// Resources are those of both versions, each before what it nests. A refused update has none.
	Resources []*Change
	// GoneParameters and GoneOutputs are those that only the earlier root has.
	GoneParameters, GoneOutputs []string
	// Unseen are sentences on what the two versions cannot show.
	Unseen []string
	// Incomplete says what could not be compared, and is "" if all was.
	Incomplete string

	// read are the files of the earlier version.
	read []string
}

// Presence says which versions have a stack.
type Presence string

// The kinds of presence.
const (
	Kept Presence = "kept"
	New  Presence = "new"
	Gone Presence = "gone"
)

// Verdict is how an update ends.
type Verdict string

// The verdicts. A refused update touches nothing, and a failing one stops part-way.
const (
	Accepted Verdict = "accept"
	Refused  Verdict = "refuse"
	Failing  Verdict = "fail"
)

// Action is what an update does to a resource. A greater one is worse.
type Action uint8

// The actions.
const (
	Unchanged Action = iota
	Add
	Update
	Replace
	Delete
	Fail
)

func (a Action) String() string {
	return [...]string{"unchanged", "add", "update", "replace", "delete", "fail"}[a]
}

// Change is what happens to one resource.
type Change struct {
	Address, Type string
	// Steps are the parts of the address.
	Steps []Step
	// Nests marks a nested stack or a group, whose content has changes of its own.
	Nests bool

	// Carried says that it is only added or deleted along with what nests it.
	Carried bool

	// Action is the likelier one, and AtWorst is no milder.
	Action, AtWorst Action
	Certain         bool
	RefusedBy       string
	Reasons         []Reason
	Effects         []Effect
	// MovedTo is the address of the added resource that a deleted one seems to have become.
	MovedTo string
	// Advice says how to avoid the harm.
	Advice string
	// Disposable says that the data may be lost.
	Disposable bool
	// Sites are the names, in the new files, of the resources that nest this one and then its own.
	// One that has no definition there ends with the nearest place to where it was.
	Sites []syntax.Place
}

// Step is a name in an address.
type Step struct {
	Name string
	// Member marks that of a group's member.
	Member bool
}

// Reason is a cause, told from the edit onwards.
type Reason struct {
	// Property is the resource's own that changes, or "".
	Property string
	Message  string
	// At is the edit. It has no file if the cause is on the command line.
	At Spot
	// Through are the addresses of the resources that pass the edit on, in order.
	Through []string
}

// Spot is a stretch of a file.
type Spot struct {
	File string
	Span syntax.Span
	// Line counts from 1.
	Line int
	// Earlier says that it is in the earlier version of the file.
	Earlier bool
}

// Harm is how grave an effect is.
type Harm uint8

// The degrees of harm.
const (
	Harmless Harm = iota
	Disturbs
	LosesData
)

// Effect is something that a change does in the cloud.
type Effect struct {
	Harm Harm
	// Wording has the forms for one resource and for several, as in "{its|their} disks are lost".
	Wording string
}

var forms = regexp.MustCompile(`\{([a-zA-Z ]*)\|([a-zA-Z ]*)\}`)

// Text words the effect for a number of resources.
func (e Effect) Text(count int) string {
	if count == 1 {
		return forms.ReplaceAllString(e.Wording, "$1")
	}
	return forms.ReplaceAllString(e.Wording, "$2")
}

// Harm is that of the gravest effect.
func (c *Change) Harm() Harm {
	harm := Harmless
	for _, effect := range c.Effects {
		harm = max(harm, effect.Harm)
	}
	return harm
}

// Fails reports whether the update does not succeed, or loses data that is not disposable.
func (p *Plan) Fails() bool {
	return p.Verdict != Accepted || slices.ContainsFunc(p.Resources, func(c *Change) bool { return c.Harm() == LosesData && !c.Disposable })
}

// IsEmpty reports whether the update most likely succeeds and touches no resource.
func (p *Plan) IsEmpty() bool {
	return p.Verdict == Accepted && !slices.ContainsFunc(p.Resources, func(c *Change) bool { return c.Action != Unchanged })
}

// NoteUnversioned tells of the files that the earlier version had to take as they are now.
func (p *Plan) NoteUnversioned(isUnversioned func(path string) bool) {
	if names := lists.Map(lists.Filter(p.read, isUnversioned), filepath.Base); len(names) > 0 {
		p.Unseen = slices.Insert(p.Unseen, 0, "Taken as in the work tree, since Git ignores or filters the file: "+diag.AllOf(wording.Quoted(names))+".")
	}
}
