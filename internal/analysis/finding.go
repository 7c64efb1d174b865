package analysis

import (
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/files"
	"heat-ls/internal/functions"
	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
)

// finding is a diagnostic on its way out of analysis.
type finding struct {
	diag.Diagnostic
	stage functions.Stage
	// output is set if the mistake matters only to those who read that output.
	output string
	// premature marks a broken rule that Heat applies to placeholders only.
	premature bool
	// inMember marks a finding about a member of a group, and early one about a resource that fails its type's own validation.
	inMember, early bool

	// traced says that Place is where a value is written, and moved that it is not also where it is refused.
	traced, moved bool
	hops          uint16
	// input is the part of a caller's value that is to blame, and sources are the
	// parts that a computed culprit is made from.
	input   *inputPart
	sources []inputPart
}

var (
	switchedOff  = diag.Because("the known values switch this part off")
	fromDefaults = diag.Because("unless parameter_defaults supplies it").SettledBy("choose the environments with -e or in %s", files.SettingsName)
)

func (f finding) doubting(doubt diag.Doubt) finding {
	f.Diagnostic = f.Doubting(doubt)
	return f
}

func (f finding) switchedOff(off bool) finding {
	if !off {
		return f
	}
	return f.doubting(switchedOff)
}

func (f finding) sameAs(other finding) bool {
	return f.Code == other.Code && f.Place.Equal(other.Place)
}

// findingKey is equal for findings of one kind at one place.
type findingKey struct {
	code       diag.Code
	file, path string
	part       syntax.Part
	span       syntax.Span
}

func (f finding) placeKey() findingKey {
	return findingKey{code: f.Code, file: f.Place.File, path: f.Place.Path.String(), part: f.Place.Part, span: f.Place.Span}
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

// collect gathers the findings of a tree of instances, and lists the uses of each template.
func (r *run) collect(root *Use) map[string][]*Use {
	if root == nil {
		return nil
	}
	for _, f := range root.instance.open {
		r.findings = append(r.findings, root.instance.liftToEnvironment(root.call, f))
	}
	uses := map[string][]*Use{}
	root.walk(func(u *Use) {
		// A file's first use is a live one, if it has any.
		if !slices.ContainsFunc(uses[u.File], func(earlier *Use) bool { return earlier.instance.role == u.instance.role }) {
			file := r.files.File(u.File)
			r.report(syntaxErrors(file, file.Doc())...)
			r.reportStructure(file, template.Uploaded, !u.Dormant)
			r.reportStructure(file, template.Instantiated, !u.Dormant)
			r.reportStructure(file, template.Nested, u.instance.role == asNested && !u.Dormant)
		}
		uses[u.File] = append(uses[u.File], u)
		for _, f := range u.instance.findings {
			r.findings = append(r.findings, f.switchedOff(u.Dormant))
		}
	})
	return uses
}

// diagnostic says how widely the finding counts as one mistake.
func (f finding) diagnostic() diag.Diagnostic {
	d := f.Diagnostic
	switch d.Blame = (diag.Blame{}); {
	case d.Code == diag.NotChecked:
		d.Scope = diag.PerFile
	case f.traced && d.Code != diag.TemplateMismatch:
		d.Scope = max(d.Scope, diag.PerPlace)
	}
	return d
}

func diagnosticsOf(findings []finding) []diag.Diagnostic {
	return lists.Map(findings, finding.diagnostic)
}
