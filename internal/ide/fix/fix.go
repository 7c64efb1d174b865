// Package fix turns findings into edits, and offers refactorings.
//
// A finding says what would mend it, as a [diag.Repair]. Here that becomes a
// proposal: a title and steps that edit documents by path. [At] makes each proposal
// by itself, for the user to choose from, and [All] makes the safe ones together.
package fix

import (
	"context"
	"maps"
	"slices"
	"sync"

	"heat-ls/internal/analysis/lint"
	"heat-ls/internal/diag"
	"heat-ls/internal/ide/edit"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/report"
	"heat-ls/internal/syntax"
	"heat-ls/internal/workspace"
)

// Kind sorts fixes for a menu.
type Kind uint8

// The kinds of fix.
const (
	// Mend removes the cause of a finding, and Silence only its report.
	Mend Kind = iota
	Silence
	// Extract and Rewrite need no finding.
	Extract
	Rewrite
)

// Fix is a change for the user to choose.
type Fix struct {
	Title string
	Kind  Kind
	// Finding is what a Mend or a Silence is about.
	Finding *report.Finding
	// Preferred marks the likeliest fix of its finding.
	Preferred bool
	// Caveat is the end of the title, if that warns of a further effect.
	Caveat string
	Edits  edit.Set
}

// proposal is a fix before its edits are worked out.
type proposal struct {
	title, caveat string
	kind          Kind
	// safe, if set, reports whether no valid template could change its meaning, and the mistake has no other reading.
	safe func() bool
	make func(*change)
}

// maxFindings bounds the findings that one request mends, since a selection may hold thousands.
const maxFindings = 20

// At returns the fixes of some kinds for a range of a file, the likeliest first.
func At(ctx context.Context, snapshot *workspace.Snapshot, path string, span syntax.Span, kinds ...Kind) ([]Fix, error) {
	findings, err := snapshot.Findings(ctx, path)
	if err != nil {
		return nil, err
	}
	file := meaning.Open(ctx, snapshot, path)
	var fixes []Fix
	offer := func(finding *report.Finding, proposals []proposal) {
		first := true
		for _, p := range proposals {
			if ctx.Err() != nil || !slices.Contains(kinds, p.kind) {
				continue
			}
			c := newChange(ctx, snapshot)
			if p.make(c); c.Err != nil || len(c.Docs) == 0 || c.editsProtected(path) {
				continue
			}
			fix := Fix{Title: p.title, Kind: p.kind, Finding: finding, Preferred: first && p.kind == Mend && p.caveat == "", Caveat: p.caveat, Edits: c.Edits()}
			first = false
			if !slices.ContainsFunc(fixes, func(other Fix) bool { return maps.EqualFunc(fix.Edits, other.Edits, slices.Equal) }) {
				fixes = append(fixes, fix)
			}
		}
	}
	count, mistaken := 0, false
	for i, s := range subjectsOf(ctx, file, findings) {
		if s.Span.Start <= span.End && span.Start <= s.Span.End && count < maxFindings {
			count, mistaken = count+1, mistaken || s.Severity != diag.Hint
			offer(&findings[i], append(s.mends(), s.silences()...))
		}
	}
	if fixes, err = withUpgrades(ctx, file, span.Start, findings, fixes, kinds); err != nil {
		return nil, err
	}
	if file.Template != nil && !mistaken { // a refactoring would only move the mistake
		path, onKey := file.Doc.At(span.Start)
		offer(nil, slices.Concat(extractions(file.At(path), onKey), threadings(file.At(path), onKey)))
	}
	for i, fix := range fixes {
		if fix.Caveat != "" {
			fixes[i].Title += " (" + fix.Caveat + ")"
		}
	}
	slices.SortStableFunc(fixes, func(a, b Fix) int { return int(a.Kind) - int(b.Kind) })
	return fixes, ctx.Err()
}

// subject is a finding to mend, in its file.
type subject struct {
	ctx  context.Context
	file *meaning.File
	report.Finding
	// all are the file's findings.
	all       []report.Finding
	spellings func() *spellings
	// versionCaveats keeps what the trial of each newer version has shown.
	versionCaveats map[string]string
	// inBatch says that only a safe fix is wanted, and that its outcome is checked with those of others.
	inBatch bool
}

// subjectsOf gives each of a file's findings what its fixes need.
func subjectsOf(ctx context.Context, file *meaning.File, findings []report.Finding) []subject {
	around := sync.OnceValue(func() *spellings { return spellingsAround(file, findings) })
	subjects, caveats := make([]subject, len(findings)), map[string]string{}
	for i, finding := range findings {
		subjects[i] = subject{ctx: ctx, file: file, Finding: finding, all: findings, spellings: around, versionCaveats: caveats}
	}
	return subjects
}

func (s subject) site() *meaning.Site { return s.file.At(s.Place.Path) }

// fails reports whether Heat refuses the template as it is, so that a fix has no
// valid template to change. The settings can make an error of any finding.
func (s subject) fails() bool {
	return s.Severity == diag.Error && s.Code.Rule().Severity == diag.Error
}

// mends lists what would remove the finding, the likeliest first.
func (s subject) mends() []proposal {
	all := slices.Concat(s.brackets(), s.nearMiss())
	switch s.Code {
	case diag.DeprecatedProperty:
		return s.translate()
	case diag.MissingParameter:
		return s.supplyParameters()
	case diag.MissingKey:
		return append(s.completeDefinition(), s.addMemberType()...)
	case diag.MissingProperty:
		if typed := s.addMemberType(); typed != nil {
			return typed
		}
	case diag.BadDefinition:
		all = append(all, s.completeDefinition()...)
	case diag.BadVersion:
		all = append(all, s.addVersion()...)
	case diag.UnknownKey:
		all = append(s.moveUnderProperties(), all...)
	case diag.WrongType:
		all = append(all, s.putInList()...)
	case diag.BadArguments, lint.MisplacedKey:
		all = append(s.moveIntoText(), all...)
	case diag.UndefinedParameter, diag.UndefinedResource:
		all = append(s.switchFunction(), all...)
	}
	if s.inBatch && (s.Repair.Action == diag.DeclareParameter || s.Repair.Action == diag.DeclareOutput) {
		return all // a new declaration is never safe, and costs a trial
	}
	switch s.Repair.Action {
	case diag.Replace:
		return append(all, s.reword(s.Repair.Text))
	case diag.AddProperties:
		return append(all, s.addRequired()...)
	case diag.DeclareParameter:
		if respelling, likeliest := s.respellDeclaration(); likeliest {
			all = append(respelling, all...)
		} else {
			all = append(all, respelling...)
		}
		return append(all, s.declareParameter()...)
	case diag.DeclareOutput:
		return append(all, s.declareOutput()...)
	case diag.RaiseVersion:
		return append(all, s.raiseVersion()...)
	case diag.Quote:
		return append(all, s.quote()...)
	case diag.Remove:
		return append(all, s.remove()...)
	default:
		return append(all, s.mendText()...)
	}
}
