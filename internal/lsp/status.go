package lsp

import (
	"slices"
	"strings"

	"heat-ls/internal/catalog"
	"heat-ls/internal/files"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template/environment"
	"heat-ls/internal/workspace"
)

func init() { handle("heat-ls/status", status) }

type statusResult struct {
	Version string `json:"version"`
	Kind    string `json:"kind"`
	// Ambiguous says that the file may as well be another tool's.
	Ambiguous bool              `json:"ambiguous"`
	Release   string            `json:"release"`
	Releases  []string          `json:"releases"`
	CodeNames map[string]string `json:"codeNames"`
	Variant   string            `json:"variant"`
	Variants  []string          `json:"variants"`
}

// status describes a file, or with no file the workspace.
func status(r *request, params *documentParams) (statusResult, error) {
	path := pathOf(params.TextDocument.URI)
	result := statusResult{
		Version:   r.server.version,
		Kind:      files.Foreign.String(),
		Release:   r.snapshot.Catalog(path).Release(),
		Releases:  slices.Clone(catalog.Releases()),
		CodeNames: map[string]string{},
		Variant:   r.snapshot.Discovery().ChosenVariant(),
		Variants:  append([]string{}, r.snapshot.Discovery().Variants()...),
	}
	slices.Reverse(result.Releases)
	for _, release := range result.Releases {
		if name := catalog.CodeName(release); name != "" {
			result.CodeNames[release] = name
		}
	}
	if path != "" {
		result.Kind, result.Ambiguous = r.snapshot.Kind(path).String(), isAmbiguous(r.snapshot, path)
	}
	return result, nil
}

// isAmbiguous recognises a template that Amazon could take too, and a file with nothing
// but "parameters", none of which is one of its stacks'.
func isAmbiguous(snapshot *workspace.Snapshot, path string) bool {
	switch snapshot.Kind(path) {
	case files.Template:
		doc := snapshot.Doc(path)
		return doc.Root.Get("AWSTemplateFormatVersion") != nil && !strings.Contains(doc.Text, "OS::")
	case files.Environment:
		root := snapshot.Doc(path).Root
		given := root.Get(environment.ParametersKey)
		return given != nil && len(root.Entries()) == 1 && !declaresAny(snapshot, path, given.Entries())
	default:
		return false
	}
}

func declaresAny(snapshot *workspace.Snapshot, path string, given []syntax.Entry) bool {
	for _, stack := range snapshot.Discovery().Stacks(path) {
		parameters := &snapshot.File(stack.Root).Template().Parameters
		if slices.ContainsFunc(given, func(entry syntax.Entry) bool { return parameters.Get(entry.Name) != nil }) {
			return true
		}
	}
	return false
}
