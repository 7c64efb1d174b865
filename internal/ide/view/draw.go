package view

import (
	"fmt"
	"path/filepath"
	"strings"
	"unicode"

	"heat-ls/internal/value"
	"heat-ls/internal/wording"
)

// title names a template by its path from the root's folder.
func (g *Graph) title(t Template) string {
	return wording.PathFrom(filepath.Dir(g.Templates[0].File), t.File)
}

// Caption gives the type, with a group's members and what a condition does.
func (r Resource) Caption() string {
	caption := r.Type
	if len(r.Members) > 0 {
		caption += " of " + strings.Join(r.Members, ", ")
	}
	return caption + map[value.Answer]string{value.No: " (off)", value.Maybe: " (conditional)"}[r.Enabled]
}

// DOT writes the graph for Graphviz.
func (g *Graph) DOT() string {
	var b strings.Builder
	b.WriteString("digraph stack {\n  compound=true\n  rankdir=LR\n  node [shape=box]\n")
	anchors := map[string]string{}
	for _, t := range g.Templates {
		fmt.Fprintf(&b, "  subgraph cluster_%s {\n    label=\"%s\"\n", t.ID, dotText(g.title(t)))
		for _, r := range t.Resources {
			style := ""
			if r.Enabled != value.Yes {
				style = ", style=dashed"
			}
			fmt.Fprintf(&b, "    %s [label=\"%s\\n%s\"%s]\n", r.ID, dotText(r.Name), dotText(r.Caption()), style)
		}
		// An edge can only end at a node, so a cluster needs one.
		if anchors[t.ID] = t.ID; len(t.Resources) > 0 {
			anchors[t.ID] = t.Resources[0].ID
		} else {
			fmt.Fprintf(&b, "    %s [shape=point, style=invis]\n", t.ID)
		}
		b.WriteString("  }\n")
	}
	for _, e := range g.Edges {
		switch e.Kind {
		case Depends:
			fmt.Fprintf(&b, "  %s -> %s\n", e.From, e.To)
		case Implied:
			fmt.Fprintf(&b, "  %s -> %s [style=dotted]\n", e.From, e.To)
		case Nests:
			fmt.Fprintf(&b, "  %s -> %s [style=bold, lhead=cluster_%s]\n", e.From, anchors[e.To], e.To)
		}
	}
	return b.String() + "}\n"
}

// Mermaid writes the graph as a Mermaid flowchart.
func (g *Graph) Mermaid() string {
	var b strings.Builder
	b.WriteString("flowchart LR\n")
	for _, t := range g.Templates {
		fmt.Fprintf(&b, "  subgraph %s [\"%s\"]\n", t.ID, mermaidText(g.title(t)))
		for _, r := range t.Resources {
			fmt.Fprintf(&b, "    %s[\"%s<br>%s\"]\n", r.ID, mermaidText(r.Name), mermaidText(r.Caption()))
		}
		b.WriteString("  end\n")
	}
	arrows := map[EdgeKind]string{Depends: "-->", Implied: "-.->", Nests: "==>"}
	for _, e := range g.Edges {
		fmt.Fprintf(&b, "  %s %s %s\n", e.From, arrows[e.Kind], e.To)
	}
	return b.String()
}

func dotText(text string) string {
	return strings.NewReplacer(`\`, `\\`, `"`, `\"`, "&", "&amp;").Replace(wording.Printable(text))
}

// mermaidText writes as an entity whatever Mermaid, Markdown or HTML might act on.
func mermaidText(text string) string {
	var b strings.Builder
	for _, r := range wording.Printable(text) {
		if unicode.IsLetter(r) || unicode.IsDigit(r) || strings.ContainsRune(" :./-,", r) {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, "#%d;", r)
		}
	}
	return b.String()
}
