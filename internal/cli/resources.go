package cli

import (
	"context"
	"encoding/json"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"heat-ls/internal/diag"
	"heat-ls/internal/discover"
	"heat-ls/internal/ide/view"
	"heat-ls/internal/lists"
	"heat-ls/internal/report"
	"heat-ls/internal/rules/capacity"
	"heat-ls/internal/stack"
	"heat-ls/internal/value"
)

func (a *app) resourcesCommand() *cobra.Command {
	var flags stackFlags
	cmd := &cobra.Command{
		Use:     "resources [PATH...]",
		Short:   "List every resource that a stack makes, through nested stacks and groups",
		Example: "  heat-ls resources main.yaml -e prod.yaml\n  heat-ls resources --totals",
	}
	flags.addTo(cmd)
	format := addChoice(cmd, "format", "the output's format", "text", "json")
	totals := cmd.Flags().Bool("totals", false, "count the resources by type, and sum their sizes")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s, stacks, err := a.openStacks(cmd.Context(), &flags, args)
		if err != nil {
			return err
		}
		write := s.writeResources
		if *totals {
			write = s.writeTotals
		}
		if err := write(stacks, format.chosen == "json"); err != nil {
			return err
		}
		shown, err := s.showFindings(cmd.Context(), func(f report.Finding) bool { return f.Severity == diag.Error || f.Code == diag.CheckerLimit })
		s.setStatus(shown, diag.Error)
		return err
	}
	return cmd
}

// evaluated is one stack and its model.
type evaluated struct {
	*discover.Stack
	model *stack.Stack
}

// openStacks evaluates each stack that some paths belong to. It leaves out one whose root cannot be read.
func (a *app) openStacks(ctx context.Context, flags *stackFlags, args []string) (*session, []evaluated, error) {
	args = orHere(args)
	s, err := a.open(ctx, flags, args, nil)
	if err != nil {
		return nil, nil, err
	}
	var stacks []evaluated
	roots := s.Discovery().RootsIn(s.paths)
	for _, root := range roots {
		if err := s.settingsError(root.Path); err != nil {
			return nil, nil, err
		}
		for one, model := range s.Models(ctx, root.Stacks) {
			stacks = append(stacks, evaluated{one, model})
		}
	}
	if len(roots) == 0 {
		return nil, nil, fmt.Errorf("there is no stack in %s", visible(strings.Join(args, ", ")))
	}
	slices.SortStableFunc(stacks, func(a, b evaluated) int { return strings.Compare(a.Root, b.Root) })
	return s, stacks, ctx.Err()
}

// stackJSON says which stack an entry belongs to.
type stackJSON struct {
	Stack        string   `json:"stack"`
	Variant      string   `json:"variant,omitempty"`
	Environments []string `json:"environments,omitempty"`
}

func (s *session) stackJSON(root, variant string, environments []string) stackJSON {
	return stackJSON{s.relative(root), variant, lists.Map(environments, s.relative)}
}

// rangeJSON has no max if there is none.
type rangeJSON struct {
	Min int64  `json:"min"`
	Max *int64 `json:"max"`
}

func newRangeJSON(r stack.Range) rangeJSON {
	if r.Max == stack.Unbounded {
		return rangeJSON{Min: r.Min}
	}
	return rangeJSON{r.Min, &r.Max}
}

func (s *session) writeResources(stacks []evaluated, asJSON bool) error {
	type resource struct {
		stackJSON
		Address    string          `json:"address"`
		Type       string          `json:"type"`
		File       string          `json:"file"`
		Line       int             `json:"line"`
		Properties json.RawMessage `json:"properties"`
		DependsOn  []string        `json:"depends_on"`
		Undecided  bool            `json:"undecided,omitempty"`
		External   bool            `json:"external,omitempty"`
		Members    *rangeJSON      `json:"members,omitempty"`
	}
	all, room := []resource{}, value.MaxRendered
	for i, one := range stacks {
		index := stack.NewIndex(one.model)
		if index.Folded {
			return fmt.Errorf("%s has %s resources, and a listing is limited to %d (MaxNodes); --totals counts them",
				visible(s.relative(one.Root)), one.model.Count(), stack.MaxNodes)
		}
		nodes := view.Visible(s.Snapshot, index.All)
		if !asJSON {
			s.heading(i, one)
			s.writeTree(nodes)
			continue
		}
		for _, n := range nodes {
			properties := view.Properties(s.Snapshot, n)
			if room -= value.RenderedSize(properties); room < 0 {
				return fmt.Errorf("the properties pass the limit of %d bytes of output; list one stack, or use the text format", value.MaxRendered)
			}
			at := s.locate(n.Place.File, s.Doc(n.Place.File).Range(n.Place))
			r := resource{
				stackJSON: s.stackJSON(one.Root, one.Variant, one.Environments), Address: n.Address, Type: s.typeOf(n), File: at.File, Line: at.Line,
				Properties: json.RawMessage(value.Render(properties, value.JSON)), DependsOn: view.DependsOn(s.Snapshot, n),
				Undecided: n.Exists == value.Maybe, External: n.External,
			}
			if n.Group != nil {
				r.Members = new(newRangeJSON(n.Group.Size))
			}
			all = append(all, r)
		}
	}
	if asJSON {
		return s.printJSON(all)
	}
	return nil
}

func (s *session) heading(index int, one evaluated) {
	if index > 0 {
		s.printf("\n")
	}
	s.printf("%s\n", visible(s.describeStack(one.Stack)))
}

// typeOf gives a node's type after the registry: a built-in type, or the path of a template.
func (s *session) typeOf(n *stack.Node) string {
	name := view.TypeOf(s.Snapshot, n)
	if name == n.File {
		return s.relative(name)
	}
	return name
}

func (s *session) writeTree(nodes []*stack.Node) {
	var rows []string
	last := map[*stack.Node]*stack.Node{}
	for _, n := range nodes {
		last[n.Parent] = n
	}
	for _, n := range nodes {
		var line strings.Builder
		for _, above := range n.Lineage() {
			branches := map[bool]string{true: "│  ", false: "   "}
			if above == n {
				branches = map[bool]string{true: "├─ ", false: "└─ "}
			}
			line.WriteString(branches[last[above.Parent] != above])
		}
		var notes []string
		if n.Group != nil {
			notes = append(notes, "size "+n.Group.Size.String())
		}
		if n.External {
			notes = append(notes, "external")
		}
		if n.IsOpaque() {
			notes = append(notes, "contents not known")
		}
		if n.Guard != 0 {
			notes = append(notes, "undecided")
		}
		caption := s.typeOf(n)
		if notes != nil {
			caption += " (" + strings.Join(notes, ", ") + ")"
		}
		rows = append(rows, line.String()+visible(n.Name)+"\t"+visible(caption))
	}
	s.printf("%s", columns(rows))
}

// amount is summed beside the types, under its name in JSON and in text.
type amount struct {
	key, label string
	of         func(*stack.Node) (stack.Range, bool)
}

// amountsOf has cores and memory only for a stack with an inventory, which knows the flavors.
func (s *session) amountsOf(one *discover.Stack) []amount {
	amounts := []amount{{"volume_gigabytes", "volume gigabytes", stack.VolumeSize}}
	if pulled := s.Inventory(one.Inventory); pulled != nil && !pulled.Flavors.IsZero() {
		amounts = append(amounts, amount{"cores", "cores", capacity.Cores(pulled)}, amount{"memory_megabytes", "memory megabytes", capacity.Memory(pulled)})
	}
	return amounts
}

func (s *session) writeTotals(stacks []evaluated, asJSON bool) error {
	type total struct {
		stackJSON
		Resources rangeJSON            `json:"resources"`
		Types     map[string]rangeJSON `json:"types"`
		Amounts   map[string]rangeJSON `json:"amounts"`
	}
	all := []total{}
	for i, one := range stacks {
		types := one.model.Total(func(n *stack.Node, t stack.Totals) { t.Add(s.typeOf(n), stack.Exactly(1)) })
		amounts := s.amountsOf(one.Stack)
		sums := one.model.Total(func(n *stack.Node, t stack.Totals) {
			for _, amount := range amounts {
				if size, ok := amount.of(n); ok && !n.External {
					t.Add(amount.key, size)
				}
			}
		})
		t := total{s.stackJSON(one.Root, one.Variant, one.Environments), newRangeJSON(one.model.Count()), map[string]rangeJSON{}, map[string]rangeJSON{}}
		var rows []string
		for _, name := range slices.Sorted(maps.Keys(types)) {
			t.Types[name] = newRangeJSON(types[name])
			rows = append(rows, fmt.Sprintf("  %s\t%s", visible(name), types[name]))
		}
		rows = append(rows, fmt.Sprintf("  all resources\t%s", one.model.Count()))
		for _, amount := range amounts {
			if sum, ok := sums[amount.key]; ok {
				t.Amounts[amount.key] = newRangeJSON(sum)
				rows = append(rows, fmt.Sprintf("  %s\t%s", amount.label, sum))
			}
		}
		if all = append(all, t); !asJSON {
			s.heading(i, one)
			s.printf("%s", columns(rows))
		}
	}
	if asJSON {
		return s.printJSON(all)
	}
	return nil
}
