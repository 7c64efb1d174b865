package view

import (
	"math"
	"slices"
	"strconv"

	"heat-ls/internal/analysis"
	"heat-ls/internal/ide/outcome"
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
	return build(files, root, math.MaxInt, func(_, _, file string) nesting { return nesting{file: file} })
}

// NewTree is NewGraph with a copy of a template for each resource that nests it.
// Very large trees lack their last templates.
func NewTree(files analysis.Files, root *analysis.Use) *Graph {
	return build(files, root, maxTreeResources, func(caller, resource, file string) nesting { return nesting{caller, resource, file} })
}

// nesting identifies the uses of a template that are drawn as one.
type nesting struct{ caller, resource, file string }

func build(files analysis.Files, root *analysis.Use, maxResources int, identify func(caller, resource, file string) nesting) *Graph {
	g := &Graph{}
	queue, resources := []*analysis.Use{root}, 0
	ids := map[nesting]string{identify("", "", root.File): templateID(0)}
	for i := 0; i < len(queue); i++ {
		use := queue[i]
		t := Template{ID: templateID(i), File: use.File}
		if file := files.File(use.File); !file.Outside {
			for _, child := range use.Children() {
				if key := identify(t.ID, child.Resource, child.File); ids[key] == "" && resources < maxResources {
					ids[key] = templateID(len(queue))
					queue = append(queue, child)
					resources += 1 + len(files.File(child.File).Template().Resources.All)
				}
			}
			g.addResources(&t, files, use, func(resource, file string) string { return ids[identify(t.ID, resource, file)] })
		}
		g.Templates = append(g.Templates, t)
	}
	return g
}

func templateID(index int) string { return "t" + strconv.Itoa(index) }

func (g *Graph) addResources(t *Template, files analysis.Files, use *analysis.Use, nestedID func(resource, file string) string) {
	file, resources := files.File(t.File), use.Resources()
	// An OS::Heat::Stack has a child that is neither its type nor a member.
	childFiles := map[string][]string{}
	for _, child := range use.Children() {
		childFiles[child.Resource] = append(childFiles[child.Resource], child.File)
	}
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
		link(nestedID(resource.Name, resource.Target.File), Nests, "")
		for _, member := range resource.Members {
			link(nestedID(resource.Name, member.File), Nests, "")
			if member.Written != "" && !slices.Contains(node.Members, member.Written) && outcome.MayName(files, t.File, member) {
				node.Members = append(node.Members, member.Written)
			}
		}
		for _, child := range childFiles[resource.Name] {
			link(nestedID(resource.Name, child), Nests, "")
		}
		t.Resources = append(t.Resources, node)
	}
}
