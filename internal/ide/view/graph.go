package view

import (
	"slices"
	"strconv"

	"heat-ls/internal/analysis"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// Graph shows who waits for whom and who nests what. Each template is in it once,
// as its first caller uses it, and the root is first.
type Graph struct {
	Templates []Template
	Edges     []Edge
}

// Template is a file and its resources. IDs are made of letters and digits.
type Template struct {
	ID, File  string
	Resources []Resource
}

// Resource is a node of the graph.
type Resource struct {
	ID, Name string
	// Type is as written, and Members are the types of a group's members.
	Type    string
	Members []string
	Enabled value.Answer
	// Span is that of its name in its template's file.
	Span syntax.Span
}

// EdgeKind says what an edge means.
type EdgeKind string

// The kinds of edge.
const (
	// Depends leads to a resource that the template makes another wait for.
	Depends EdgeKind = "depends"
	// Implied is as Depends, but added by the resource's type.
	Implied EdgeKind = "implied"
	// Nests leads from a resource to a template.
	Nests EdgeKind = "nests"
)

// Edge joins two IDs.
type Edge struct {
	From, To string
	Kind     EdgeKind
	// Reason explains an implied edge.
	Reason string
}

// NewGraph draws a template and all below it. A template outside the workspace is
// shown without its resources.
func NewGraph(files analysis.Files, root *analysis.Use) *Graph {
	g := &Graph{}
	queue := []*analysis.Use{root}
	ids := map[string]string{root.File: "t0"}
	for i := 0; i < len(queue); i++ {
		use := queue[i]
		t := Template{ID: ids[use.File], File: use.File}
		if !files.File(use.File).Private {
			for _, child := range use.Children() {
				if ids[child.File] == "" {
					ids[child.File] = "t" + strconv.Itoa(len(queue))
					queue = append(queue, child)
				}
			}
			g.addResources(&t, files.File(use.File), use.Resources(), ids)
		}
		g.Templates = append(g.Templates, t)
	}
	return g
}

func (g *Graph) addResources(t *Template, file *analysis.File, resources []analysis.Resource, templateIDs map[string]string) {
	ids := map[string]string{}
	for i, resource := range resources {
		ids[resource.Name] = t.ID + "r" + strconv.Itoa(i)
	}
	for _, resource := range resources {
		definition := file.Template().Resources.Get(resource.Name)
		node := Resource{
			ID: ids[resource.Name], Name: resource.Name, Type: definition.Type.Text,
			Enabled: resource.Enabled, Span: file.Doc().Range(definition.Place.AsKey()),
		}
		linked := map[string]bool{"": true}
		link := func(to string, kind EdgeKind, reason string) {
			if !linked[to] {
				linked[to] = true
				g.Edges = append(g.Edges, Edge{node.ID, to, kind, reason})
			}
		}
		for _, need := range resource.Needs {
			if need.Reason == "" {
				link(ids[need.Name], Depends, "")
			}
		}
		for _, need := range resource.Needs {
			link(ids[need.Name], Implied, need.Reason)
		}
		link(templateIDs[resource.Target.File], Nests, "")
		for _, member := range resource.Members {
			link(templateIDs[member.File], Nests, "")
			if member.Written != "" && !slices.Contains(node.Members, member.Written) {
				node.Members = append(node.Members, member.Written)
			}
		}
		t.Resources = append(t.Resources, node)
	}
}
