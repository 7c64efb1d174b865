package cli

import (
	"net/url"
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/report"
	"heat-ls/internal/wording"
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

// maxSARIFResults is the most that GitHub takes in one run, and maxSARIFLocations in one result.
const maxSARIFResults, maxSARIFLocations = 25_000, 1_000

type object = map[string]any

// writeSARIF writes SARIF 2.1.0, with paths relative to the working directory.
func (o *output) writeSARIF() error {
	if left := len(o.checked.Findings) - maxSARIFResults; left > 0 {
		o.checked.Findings = o.gravestFirst()[:maxSARIFResults]
		o.note("left out the %s that matter least, since GitHub takes %d", wording.Count(left, "finding"), maxSARIFResults)
	}
	levels := map[diag.Severity]string{diag.Error: "error", diag.Warning: "warning", diag.Hint: "note"}
	var codes []diag.Code
	rules, results := []object{}, []object{}
	fingerprints := o.fingerprints()
	for i, f := range o.checked.Findings {
		f.Notes = f.Notes[:min(len(f.Notes), maxSARIFLocations-1)]
		if !slices.Contains(codes, f.Code) {
			codes = append(codes, f.Code)
			rules = append(rules, object{
				"id":                   f.Code,
				"shortDescription":     sarifMessage(f.Code.Rule().Summary),
				"fullDescription":      sarifMessage(f.Code.Rule().Summary),
				"help":                 sarifMessage("For an example, run: heat-ls explain " + string(f.Code)),
				"defaultConfiguration": object{"level": levels[f.Code.Rule().Severity]},
			})
		}
		place := sarifLocation(o.locate(f.Place.File, f.Span))
		if f.Path != "" {
			place["logicalLocations"] = []object{{"fullyQualifiedName": f.Path}}
		}
		related := []object{}
		for i, note := range f.Notes {
			other := sarifLocation(o.locate(note.File, note.Span))
			other["id"], other["message"] = i+1, sarifMessage(note.Message)
			related = append(related, other)
		}
		result := object{
			"partialFingerprints": object{"heatLs/v1": fingerprints[i]},
			"ruleId":              f.Code,
			"ruleIndex":           slices.Index(codes, f.Code),
			"level":               levels[f.Severity],
			"message":             sarifMessage(f.Message),
			"locations":           []object{place},
			"relatedLocations":    related,
		}
		if trail := o.sarifTrail(f); trail != nil {
			result["codeFlows"] = []object{{"threadFlows": []object{{"locations": trail}}}}
		}
		results = append(results, result)
	}
	return o.printJSON(object{
		"$schema": sarifSchema,
		"version": "2.1.0",
		"runs": []object{{
			"tool":       object{"driver": object{"name": "heat-ls", "version": o.version, "rules": rules}},
			"columnKind": "unicodeCodePoints",
			"results":    results,
		}},
	})
}

// sarifTrail leads from where a value is written to what refuses it, or into another file of the stack.
func (o *output) sarifTrail(f report.Finding) (steps []object) {
	if !slices.ContainsFunc(f.Notes, func(note report.Note) bool { return f.Code.RefusesValue() || note.File != f.Place.File }) {
		return nil
	}
	for _, note := range slices.Concat([]report.Note{{File: f.Place.File, Span: f.Span, Message: f.Message}}, f.Notes) {
		place := sarifLocation(o.locate(note.File, note.Span))
		place["message"] = sarifMessage(note.Message)
		steps = append(steps, object{"location": place})
	}
	return steps
}

func sarifLocation(at location) object {
	return object{"physicalLocation": object{
		"artifactLocation": object{"uri": (&url.URL{Path: at.File}).String(), "uriBaseId": "%SRCROOT%"},
		"region":           object{"startLine": at.Line, "startColumn": at.Column, "endLine": at.EndLine, "endColumn": at.EndColumn},
	}}
}

// sarifMessage escapes what SARIF would take for a placeholder or a link.
func sarifMessage(text string) object {
	text = strings.NewReplacer("{", "{{", "}", "}}").Replace(visible(text))
	if strings.Contains(text, "](") {
		text = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(text)
	}
	return object{"text": text}
}
