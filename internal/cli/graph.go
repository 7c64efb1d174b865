package cli

import (
	"github.com/spf13/cobra"

	"heat-ls/internal/ide/view"
	"heat-ls/internal/value"
)

func (a *app) graphCommand() *cobra.Command {
	var flags stackFlags
	cmd := &cobra.Command{
		Use:     "graph FILE",
		Short:   "Print the dependencies and nesting of a template's resources",
		Example: "  heat-ls graph main.yaml | dot -Tsvg > main.svg",
		Args:    needsFile(1),
	}
	flags.addTo(cmd)
	format := addChoice(cmd, "format", "the output's format", "dot", "mermaid", "json")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s, use, err := a.openTemplate(cmd.Context(), &flags, args[0])
		if err != nil {
			return err
		}
		if use == nil || len(s.Doc(use.File).Errors) > 0 {
			return s.explainFailure(cmd.Context())
		}
		switch graph := view.NewGraph(s, use); format.chosen {
		case "json":
			return a.printJSON(s.graphJSON(graph))
		case "mermaid":
			a.printf("%s", graph.Mermaid())
		default:
			a.printf("%s", graph.DOT())
		}
		return nil
	}
	return cmd
}

func (s *session) graphJSON(graph *view.Graph) any {
	type resource struct {
		ID      string   `json:"id"`
		Name    string   `json:"name"`
		Type    string   `json:"type"`
		Members []string `json:"members,omitempty"`
		Enabled string   `json:"enabled"`
		Line    int      `json:"line"`
		Column  int      `json:"column"`
	}
	type template struct {
		ID        string     `json:"id"`
		File      string     `json:"file"`
		Resources []resource `json:"resources"`
	}
	type edge struct {
		From   string        `json:"from"`
		To     string        `json:"to"`
		Kind   view.EdgeKind `json:"kind"`
		Reason string        `json:"reason,omitempty"`
	}
	whole := struct {
		Templates []template `json:"templates"`
		Edges     []edge     `json:"edges"`
	}{Edges: []edge{}}

	answers := map[value.Answer]string{value.Yes: "yes", value.No: "no", value.Maybe: "maybe"}
	for _, t := range graph.Templates {
		resources := []resource{}
		for _, r := range t.Resources {
			at := s.locate(t.File, r.Span)
			resources = append(resources, resource{r.ID, r.Name, r.Type, r.Members, answers[r.Enabled], at.Line, at.Column})
		}
		whole.Templates = append(whole.Templates, template{t.ID, s.relative(t.File), resources})
	}
	for _, e := range graph.Edges {
		whole.Edges = append(whole.Edges, edge(e))
	}
	return whole
}
