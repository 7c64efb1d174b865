package cli

import (
	"net/url"
	"slices"
	"strings"

	"heat-ls/internal/diag"
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

type object = map[string]any

// writeSARIF writes SARIF 2.1.0, with paths relative to the working directory.
func (o *output) writeSARIF() error {
	levels := map[diag.Severity]string{diag.Error: "error", diag.Warning: "warning", diag.Hint: "note"}
	var codes []diag.Code
	rules, results := []object{}, []object{}
	for _, f := range o.checked.Findings {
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
		results = append(results, object{
			"ruleId":           f.Code,
			"ruleIndex":        slices.Index(codes, f.Code),
			"level":            levels[f.Severity],
			"message":          sarifMessage(f.Message),
			"locations":        []object{place},
			"relatedLocations": related,
		})
	}
	return writeJSON(o, object{
		"$schema": sarifSchema,
		"version": "2.1.0",
		"runs": []object{{
			"tool":       object{"driver": object{"name": "heat-ls", "version": o.version, "rules": rules}},
			"columnKind": "unicodeCodePoints",
			"results":    results,
		}},
	})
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
