// Package diag defines diagnostics and the table of rule codes.
package diag

import (
	"slices"
	"time"

	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// Severity says how sure and how serious a finding is. Lower is worse.
type Severity uint8

const (
	// Error means that Heat fails, with the values that are known.
	Error Severity = iota + 1
	// Warning means almost surely a mistake, or an error that cannot be proved.
	Warning
	// Hint means unused, old-fashioned or not checked.
	Hint
)

func (s Severity) String() string {
	return [...]string{Error: "error", Warning: "warning", Hint: "hint"}[s]
}

// Diagnostic is one finding, as a rule makes it. The report package settles its
// severity and its final words.
type Diagnostic struct {
	Code Code
	// Severity is what it would be without the doubt.
	Severity Severity
	Doubt    *Doubt
	// Message says what is wrong, Advice what to do, and Note under which circumstances.
	Message, Advice Text
	Note            string
	Place           syntax.Place
	Related         []Related
	// Blame, when set, asks analysis to move the finding to where a value was
	// written. Place is then what refuses the value, and becomes a related place.
	Blame Blame
	// About is the blamed value's origin, which stays when the finding has been moved.
	// AtSource says that it was moved to where all of that value is written out.
	About    *value.Origin
	AtSource bool
	Repair   Repair
	Scope    Scope
	// Address is that of the node in the evaluated stack which a rule found at fault,
	// and RefusedBy the service, such as "neutron", that refuses it.
	Address, RefusedBy string
	// Rival is the address of a node that clashes with that one. A service refuses whichever comes second.
	Rival string
	// Timing says when Heat meets an error of analysis.
	Timing Timing
	// NotBefore, when set, is the time from which the finding holds.
	NotBefore time.Time
}

// Timing is when Heat meets an error, and where.
type Timing struct {
	Phase Phase
	// Instance is the Version of the stack that fails while it is made, and Resource the one in it that does, if any.
	Instance uint64
	Resource string
}

// Phase is a part of Heat's work on a stack.
type Phase uint8

// The phases. Nothing is touched before validation ends, and a stack is made even if an output cannot be read.
const (
	Validating Phase = iota
	Creating
	ReadingOutput
)

// Later returns d as an error that validation lets through.
func (d Diagnostic) Later() Diagnostic {
	d.Timing.Phase = Creating
	return d
}

// Scope says which findings of one code are the same mistake.
type Scope uint8

// The scopes, from the narrowest.
const (
	// PerMessage findings are the same if they say the same at one place.
	PerMessage Scope = iota
	// PerPlace findings stand on the value at fault, so their words do not matter.
	PerPlace
	// PerFile findings would otherwise repeat all over a file.
	PerFile
)

// Related is another place that explains a finding.
type Related struct {
	Place   syntax.Place
	Message Text
	// Refuses marks the place that refuses the value on which the finding stands.
	Refuses bool
}

// Blame names the value that is at fault.
type Blame struct {
	Origin *value.Origin
	// Key blames the key that the value stands under.
	Key bool
	// Kind says that no value of this kind would do, so a parameter's declared
	// type is at fault rather than its value.
	Kind bool
}

// Action is a kind of repair.
type Action uint8

// The repairs that a finding can ask for. Each acts at the finding's place.
const (
	NoRepair Action = iota
	// Replace puts Text in place of the name or scalar.
	Replace
	// AddProperties adds the required keys Names to the map or resource.
	AddProperties
	// DeclareParameter declares the parameter Text in File.
	DeclareParameter
	// DeclareOutput declares the output Text in File.
	DeclareOutput
	// SupplyParameters passes the required parameters Names to the child File.
	SupplyParameters
	// Translate moves a deprecated property to the dotted path Text.
	Translate
	// RaiseVersion sets the template's version to Text.
	RaiseVersion
	// Quote puts quotes around the scalar as it is written.
	Quote
	// AddBrackets makes a list of a call's argument and the keys beside it.
	AddBrackets
	// Remove deletes the entry.
	Remove
	// Rewrite puts Text, as it is to be written, in place of the value or the part of a text, or of that At.
	Rewrite
	// Set gives the key at At the string Text.
	Set
	// PutInList makes the value the only item of a list.
	PutInList
	// MakeFirst moves the line to the start of its text.
	MakeFirst
	// KeepLines makes a literal block of a folded one.
	KeepLines
)

// Repair says what would mend a finding. The edits are worked out from it on demand.
type Repair struct {
	Action Action
	Text   string
	Names  []string
	File   string
	At     syntax.Place
	// Title names the repair in a menu, where the action does not say enough.
	Title string
	// NearMiss is a likely name. It is offered beside any action.
	NearMiss string
}

// New returns a finding with its rule's usual severity.
func New(code Code, place syntax.Place, format string, args ...any) Diagnostic {
	return Diagnostic{Code: code, Severity: code.Rule().Severity, Message: Textf(format, args...), Place: place}
}

// AtMost returns d no worse than severity, for a mistake that is milder by its
// nature. One that only cannot be proved takes a doubt.
func (d Diagnostic) AtMost(severity Severity) Diagnostic {
	d.Severity = max(d.Severity, severity)
	return d
}

// Adding returns d with more words straight after its message.
func (d Diagnostic) Adding(format string, args ...any) Diagnostic {
	d.Message = d.Message.Then("", Textf(format, args...))
	return d
}

// Advising returns d with more advice.
func (d Diagnostic) Advising(format string, args ...any) Diagnostic {
	d.Advice = d.Advice.Then("; ", Textf(format, args...))
	return d
}

// Text is the message with its advice.
func (d Diagnostic) Text() Text { return d.Message.Then("; ", d.Advice) }

// Blaming returns d with v as the value at fault.
func (d Diagnostic) Blaming(v value.Value) Diagnostic {
	d.Blame, d.About = Blame{Origin: v.Origin()}, v.Origin()
	return d
}

// BlamingKind returns d with the kind of v at fault.
func (d Diagnostic) BlamingKind(v value.Value) Diagnostic {
	d.Blame, d.About = Blame{Origin: v.Origin(), Kind: true}, v.Origin()
	return d
}

// BlamingKey returns d with the key above v at fault.
func (d Diagnostic) BlamingKey(v value.Value) Diagnostic {
	d.Blame, d.About = Blame{Origin: v.Origin(), Key: true}, v.Origin()
	return d
}

// Relating returns d with one more related place.
func (d Diagnostic) Relating(place syntax.Place, format string, args ...any) Diagnostic {
	d.Related = append(d.Related[:len(d.Related):len(d.Related)], Related{Place: place, Message: Textf(format, args...)})
	return d
}

// maxRelated bounds the related places that one finding gathers.
const maxRelated = 24

// RelatingAll returns d with those of some related places that it lacks.
func (d Diagnostic) RelatingAll(more ...Related) Diagnostic {
	d.Related = slices.Clip(d.Related)
	for _, next := range more {
		if len(d.Related) < maxRelated && !slices.ContainsFunc(d.Related, func(r Related) bool { return r.Place.Equal(next.Place) }) {
			d.Related = append(d.Related, next)
		}
	}
	return d
}

// Repairing returns d with a repair, keeping its near miss.
func (d Diagnostic) Repairing(repair Repair) Diagnostic {
	repair.NearMiss = d.Repair.NearMiss
	d.Repair = repair
	return d
}
