package view

import (
	"math"
	"strconv"

	"heat-ls/internal/analysis"
	"heat-ls/internal/stack"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// maxTreeResources ends a tree, which can grow exponentially with its depth.
const maxTreeResources = 5000

// Graph shows who waits for whom and who nests what. The root is first, and a
// template follows its first caller.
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

// NewGraph draws a template and all below it. Each template is in it once, as its
// first caller uses it. One outside the workspace is shown without its resources.
func NewGraph(files analysis.Files, root *analysis.Use) *Graph {
	return build(files, root.Stack(), math.MaxInt, func(_, _, file string) nesting { return nesting{file: file} })
}

// NewTree is NewGraph with a copy of a template for each resource that nests it.
// Very large trees lack their last templates.
func NewTree(files analysis.Files, root *analysis.Use) *Graph {
	return build(files, root.Stack(), maxTreeResources, func(caller, resource, file string) nesting { return nesting{caller, resource, file} })
}

// nesting identifies the uses of a template that are drawn as one.
type nesting struct{ caller, resource, file string }

func build(files analysis.Files, root *stack.Stack, maxResources int, identify func(caller, resource, file string) nesting) *Graph {
	g := &Graph{}
	queue, resources := []*stack.Stack{root}, 0
	ids := map[nesting]string{identify("", "", root.Template.File): templateID(0)}
	for i := 0; i < len(queue); i++ {
		t := Template{ID: templateID(i), File: queue[i].Template.File}
		if !queue[i].Outside {
			g.addResources(&t, files, queue[i], func(resource string, nested *stack.Stack) string {
				key := identify(t.ID, resource, nested.Template.File)
				if ids[key] == "" && resources < maxResources {
					ids[key], queue = templateID(len(queue)), append(queue, nested)
					resources += 1 + len(nested.Template.Resources.All)
				}
				return ids[key]
			})
		}
		g.Templates = append(g.Templates, t)
	}
	return g
}

func templateID(index int) string { return "t" + strconv.Itoa(index) }

func (g *Graph) addResources(t *Template, files analysis.Files, in *stack.Stack, nestedID func(resource string, nested *stack.Stack) string) {
	ids := map[*stack.Node]string{}
	for i, n := range in.Nodes() {
		ids[n] = t.ID + "r" + strconv.Itoa(i)
	}
	for _, n := range in.Nodes() {
		drawn := Resource{ID: ids[n], Name: n.Name, Type: n.Definition.Type.Text, Members: MemberTypes(files, n), Enabled: n.Enabled, Span: files.File(t.File).Doc().Range(n.Place)}
		linked := map[string]bool{"": true}
		link := func(to string, kind EdgeKind, reason string) {
			if !linked[to] {
				linked[to] = true
				g.Edges = append(g.Edges, Edge{drawn.ID, to, kind, reason})
			}
		}
		needs := n.Needs()
		for _, need := range needs {
			if need.Reason == "" {
				link(ids[need.Node], Depends, "")
			}
		}
		for _, need := range needs {
			link(ids[need.Node], Implied, need.Reason)
		}
		for _, inner := range n.WithSamples() {
			if nested := inner.Nested(); nested != nil {
				link(nestedID(n.Name, nested), Nests, "")
			}
		}
		t.Resources = append(t.Resources, drawn)
	}
}
