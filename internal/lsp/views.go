package lsp

import (
	"slices"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"heat-ls/internal/ide/view"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

func init() {
	handle("heat-ls/resolved", resolvedText)
	handle("heat-ls/resolvedSource", resolvedSource)
	handle("heat-ls/graph", resourceGraph)
}

func (r *request) preview(path string) (view.Preview, error) {
	use, err := view.UseOf(r.ctx, r.snapshot, path)
	if err != nil {
		return view.Preview{}, err
	}
	return view.NewPreview(r.snapshot, use), nil
}

func resolvedText(r *request, params *documentParams) (map[string]string, error) {
	preview, err := r.preview(pathOf(params.TextDocument.URI))
	return map[string]string{"text": preview.Text}, err
}

// resolvedSource takes the template's URI, and a position in its resolved text.
func resolvedSource(r *request, params *protocol.TextDocumentPositionParams) (*protocol.Location, error) {
	path := pathOf(params.TextDocument.URI)
	preview, err := r.preview(path)
	if err != nil {
		return nil, err
	}
	offset := syntax.NewLines(preview.Text).OffsetUTF16(int(params.Position.Line), int(params.Position.Character))
	if span, ok := preview.Source(offset); ok {
		return new(r.location(path, span)), nil
	}
	return nil, nil
}

type graphResult struct {
	Nodes []graphNode `json:"nodes"`
	Edges []graphEdge `json:"edges"`
}

type graphNode struct {
	ID       string            `json:"id"`
	Label    string            `json:"label"`
	Type     string            `json:"type"`
	Parent   string            `json:"parent,omitempty"`
	Template string            `json:"template,omitempty"`
	Disabled bool              `json:"disabled,omitempty"`
	Action   string            `json:"action,omitempty"`
	Plan     string            `json:"plan,omitempty"`
	Location protocol.Location `json:"location"`
}

type graphEdge struct {
	From     string `json:"from"`
	To       string `json:"to"`
	Implicit bool   `json:"implicit,omitempty"`
}

// resourceGraph puts a nested template's resources inside the resource that nests it.
func resourceGraph(r *request, params *documentParams) (*graphResult, error) {
	use, err := view.UseOf(r.ctx, r.snapshot, pathOf(params.TextDocument.URI))
	if err != nil {
		return nil, err
	}
	tree := view.NewTree(r.snapshot, use)
	result := &graphResult{Nodes: []graphNode{}, Edges: []graphEdge{}}
	parents := map[string]string{}
	for _, edge := range tree.Edges {
		if edge.Kind == view.Nests {
			parents[edge.To] = edge.From
		} else {
			result.Edges = append(result.Edges, graphEdge{edge.From, edge.To, edge.Kind == view.Implied})
		}
	}
	nested := map[string]string{}
	for _, template := range slices.Backward(tree.Templates[1:]) {
		nested[parents[template.ID]] = r.uri(template.File)
	}
	for _, template := range tree.Templates {
		for _, resource := range template.Resources {
			result.Nodes = append(result.Nodes, graphNode{
				ID: resource.ID, Label: resource.Name, Type: resource.Caption(), Parent: parents[template.ID], Template: nested[resource.ID],
				Disabled: resource.Enabled == value.No, Location: r.location(template.File, resource.Span),
			})
		}
	}
	r.markGraph(use.File, result.Nodes)
	return result, nil
}
