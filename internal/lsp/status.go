package lsp

import (
	"slices"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"heat-ls/internal/catalog"
	"heat-ls/internal/workspace"
)

func init() { handle("heat-ls/status", status) }

type documentParams struct {
	TextDocument protocol.TextDocumentIdentifier
}

type statusResult struct {
	Version  string   `json:"version"`
	Kind     string   `json:"kind"`
	Release  string   `json:"release"`
	Releases []string `json:"releases"`
	Variant  string   `json:"variant"`
	Variants []string `json:"variants"`
}

// status describes a file, or with no file the workspace.
func status(r *request, params *documentParams) (statusResult, error) {
	path := pathOf(params.TextDocument.URI)
	result := statusResult{
		Version:  r.server.version,
		Kind:     workspace.Foreign.String(),
		Release:  r.snapshot.Catalog(path).Release(),
		Releases: slices.Clone(catalog.Releases()),
		Variant:  r.snapshot.Variant(),
		Variants: append([]string{}, r.snapshot.Variants()...),
	}
	slices.Reverse(result.Releases)
	if path != "" {
		result.Kind = r.snapshot.Kind(path).String()
	}
	return result, nil
}
