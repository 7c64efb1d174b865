package analysis

import (
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
)

// finding is a diagnostic on its way to being published.
type finding struct {
	diag.Diagnostic
	stage functions.Stage
	// note explains the severity. It joins the message last, so that one mistake
	// seen in several lights stays one finding.
	note string
	// output is set if the mistake matters only to those who read that output.
	output string
	// premature marks a broken rule that Heat applies to placeholders only.
	premature bool
	// oncePerFile marks a finding that would otherwise repeat for each resource.
	oncePerFile bool

	// traced says that Place is where a value is written, and moved that it is not also where it is refused.
	traced, moved bool
	// input is the part of a caller's value that is to blame, and sources are the
	// parts that a computed culprit is made from.
	input   *inputPart
	sources []inputPart
}

// excused makes a warning of an error, and says why.
func (f finding) excused(why string) finding {
	if f.Severity == diag.Error {
		f.Severity, f.note = diag.Warning, why
	}
	return f
}

func (f finding) switchedOff(off bool) finding {
	if !off {
		return f
	}
	return f.excused("the known values switch this part off")
}

func (f finding) sameAs(other finding) bool {
	return f.Code == other.Code && f.Place.Equal(other.Place)
}

// findingKey is equal for findings that are one mistake.
type findingKey struct {
	code       diag.Code
	file, path string
	part       syntax.Part
	span       syntax.Span
	detail     string
	severity   diag.Severity
}

func (f finding) placeKey() findingKey {
	return findingKey{code: f.Code, file: f.Place.File, path: f.Place.Path.String(), part: f.Place.Part, span: f.Place.Span}
}

func (f finding) key() findingKey {
	key := f.placeKey()
	switch {
	case f.Code == diag.NotChecked:
		return findingKey{code: f.Code, file: f.Place.File}
	case f.oncePerFile:
		return findingKey{code: f.Code, file: f.Place.File, detail: f.Message}
	case !f.traced || f.Code == diag.TemplateMismatch:
		key.detail = f.Message
	}
	return key
}

// strictKey also tells apart findings that may yet be moved or weighed differently.
func (f finding) strictKey() findingKey {
	key := f.key()
	key.severity = f.Severity
	if f.input != nil {
		key.detail += f.input.name + f.input.steps.String()
	}
	return key
}

// newFindings returns those candidates that are not among the known ones.
func newFindings(candidates, known []finding) []finding {
	if len(candidates) == 0 || len(known) == 0 {
		return candidates
	}
	seen := make(map[findingKey]bool, len(known))
	for _, f := range known {
		seen[f.placeKey()] = true
	}
	return slices.DeleteFunc(candidates, func(f finding) bool { return seen[f.placeKey()] })
}

// collect gathers the findings of a tree of instances, visiting each once.
func (r *run) collect(top *call, root *instance) {
	for _, f := range root.open {
		r.findings = append(r.findings, root.liftToEnvironment(top, f))
	}
	type visit struct {
		*instance
		dormant bool
	}
	type structureVisit struct {
		file    string
		role    role
		dormant bool
	}
	seen, seenStructures := map[visit]bool{}, map[structureVisit]bool{}
	var walk func(visit)
	walk = func(v visit) {
		if seen[v] || v.role == asPreview {
			return
		}
		seen[v] = true
		if key := (structureVisit{v.file, v.role, v.dormant}); !seenStructures[key] {
			seenStructures[key] = true
			file := r.files.File(v.file)
			r.report(SyntaxProblems(file.Path, file.Doc())...)
			r.reportStructure(file, template.Uploaded, v.dormant)
			r.reportStructure(file, template.Instantiated, v.dormant)
			r.reportNesting(file, v.role == asNested && !v.dormant)
		}
		for _, f := range v.findings {
			r.findings = append(r.findings, f.switchedOff(v.dormant))
		}
		for _, c := range v.children {
			walk(visit{c.instance, v.dormant || c.dormant})
		}
	}
	walk(visit{instance: root})
}

// maxRelated bounds the related places that one finding gathers from its duplicates.
const maxRelated = 24

// valueCodes refuse a value. However many places refuse it, and why, it is one mistake.
var valueCodes = []diag.Code{
	diag.WrongType, diag.OutOfRange, diag.BadLength, diag.NotAllowed, diag.PatternMismatch, diag.BadFormat, diag.BadArguments,
}

// publish gives each mistake one diagnostic, the most severe of its findings.
func publish(findings []finding) []diag.Diagnostic {
	var kept []finding
	positions := map[findingKey]int{}
	for _, f := range findings {
		key := f.key()
		if f.moved && slices.Contains(valueCodes, f.Code) {
			key.code = valueCodes[0]
		}
		at, seen := positions[key]
		switch {
		case !seen:
			positions[key], kept = len(kept), append(kept, f)
		case f.Severity < kept[at].Severity || f.Severity == kept[at].Severity && f.note == "" && kept[at].note != "":
			kept[at] = f
		case f.traced && f.note == kept[at].note && f.Code != diag.NotChecked:
			kept[at].Related = mergeRelated(kept[at].Related, f.Related)
		}
	}
	diagnostics := make([]diag.Diagnostic, len(kept))
	for i, f := range kept {
		diagnostics[i] = f.Diagnostic
		diagnostics[i].Blame = diag.Blame{}
		if f.note != "" {
			diagnostics[i].Message += " (" + f.note + ")"
		}
	}
	return diagnostics
}

func mergeRelated(related, more []diag.Related) []diag.Related {
	related = slices.Clip(related)
	for _, next := range more {
		if len(related) < maxRelated && !slices.ContainsFunc(related, func(r diag.Related) bool { return r.Place.Equal(next.Place) }) {
			related = append(related, next)
		}
	}
	return related
}
