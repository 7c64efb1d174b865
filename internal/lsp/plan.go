package lsp

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"regexp"
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"heat-ls/internal/ide/describe"
	"heat-ls/internal/ide/impact"
	"heat-ls/internal/plan"
	"heat-ls/internal/plan/show"
)

const (
	codeLensMethod = "textDocument/codeLens"
	// showPlanCommand is the editor's own, and takes a file's URI.
	showPlanCommand = "heat-ls.showPlan"
)

func init() {
	advertise("codeLensProvider", protocol.CodeLensOptions{})
	handle(codeLensMethod, (*request).codeLenses)
	handle("heat-ls/plan", (*request).wholePlan)
}

// afterDiagnostics runs work on the present state once its diagnostics are out.
// An edit ends the work, which then starts again.
func (r *request) afterDiagnostics(work func(ctx context.Context)) error {
	for {
		if err := r.server.work.wait(r.ctx); err != nil {
			return err
		}
		r.server.mu.Lock()
		round := r.server.round
		r.state = r.server.state()
		r.server.mu.Unlock()

		ctx, cancel := context.WithCancel(r.ctx)
		forget := context.AfterFunc(round, cancel)
		work(ctx)
		undisturbed := forget()
		if cancel(); undisturbed {
			return r.ctx.Err()
		}
	}
}

var gitReference = regexp.MustCompile(`/\.git/(HEAD|logs/HEAD|packed-refs|refs/.*)$`)

// noticeCommits starts a round, after which the editor asks for plans again, if a revision
// may have come to mean another commit. With no changes the editor cannot tell.
func (s *server) noticeCommits(changes []protocol.FileEvent) {
	moved := len(changes) == 0 || slices.ContainsFunc(changes, func(change protocol.FileEvent) bool { return gitReference.MatchString(change.URI) })
	if moved && s.planner.Active() {
		s.diagnose()
	}
}

// codeLens has the tooltip of LSP 3.18, which glsp lacks.
type codeLens struct {
	Range   protocol.Range `json:"range"`
	Command struct {
		protocol.Command
		Tooltip string `json:"tooltip"`
	} `json:"command"`
}

func (r *request) codeLenses(params *documentParams) ([]codeLens, error) {
	path, result := pathOf(params.TextDocument.URI), []codeLens{}
	var lenses []impact.Lens
	err := r.afterDiagnostics(func(ctx context.Context) {
		lenses = r.server.planner.Lenses(ctx, r.snapshot, path, r.server.settings.revision())
	})
	for _, lens := range lenses {
		one := codeLens{Range: r.rangeOf(path, lens.Span)}
		// In VS Code, "$(" would start an icon.
		title := strings.ReplaceAll(describe.Text("%s", lens.Title).Plain(), "$(", "$\u200b(")
		one.Command.Command = protocol.Command{Title: title, Command: showPlanCommand, Arguments: []any{r.uri(path)}}
		one.Command.Tooltip = lens.Causes.Plain()
		result = append(result, one)
	}
	return result, err
}

// causesAt gives the lens at an offset with the causes of all lenses there.
func (r *request) causesAt(path string, offset int) (found impact.Lens) {
	if !r.snapshot.Loaded() || !impact.MayHaveLens(r.snapshot, path, offset) {
		return found
	}
	for _, lens := range r.server.planner.Lenses(r.ctx, r.snapshot, path, r.server.settings.revision()) {
		if lens.Span.Touches(offset) {
			found.Span, found.Causes = lens.Span, found.Causes.Then(lens.Causes)
		}
	}
	return found
}

type planResult struct {
	Text  string     `json:"text"`
	Links []planLink `json:"links"`
}

// planLink says where a line of the text leads.
type planLink struct {
	Line     int               `json:"line"`
	Location protocol.Location `json:"location"`
}

func (r *request) wholePlan(params *documentParams) (*planResult, error) {
	path, revision := pathOf(params.TextDocument.URI), r.server.settings.revision()
	var plans []*plan.Plan
	var failure error
	err := r.afterDiagnostics(func(ctx context.Context) { plans, failure = r.server.planner.Plans(ctx, r.snapshot, path, revision) })
	if unreadable, ok := errors.AsType[*plan.Unreadable](failure); ok {
		return nil, fmt.Errorf("the version at %s cannot be read: %s", revision, impact.NamerFor(path).Reason(unreadable.Reason))
	} else if err = cmp.Or(err, failure); err != nil {
		return nil, err
	}
	result := &planResult{Links: []planLink{}}
	var text strings.Builder
	for i, line := range append([]show.Line{{Text: "An update from " + revision}, {}}, show.Text(plans, impact.NamerFor(path))...) {
		text.WriteString(describe.Text("%s", line.Text).Plain() + "\n")
		if line.At.File != "" && !line.At.Earlier {
			result.Links = append(result.Links, planLink{i, r.location(line.At.File, line.At.Span)})
		}
	}
	result.Text = text.String()
	return result, nil
}

// markGraph gives each node what the update does to it. A parent comes before its children.
func (r *request) markGraph(path string, nodes []graphNode) {
	markOf, names := r.server.planner.Marks(r.ctx, r.snapshot, path, r.server.settings.revision()), map[string][]string{}
	for i, node := range nodes {
		names[node.ID] = append(slices.Clip(names[node.Parent]), node.Label)
		if mark := markOf(names[node.ID]); mark.Action != plan.Unchanged {
			nodes[i].Action, nodes[i].Plan = mark.Action.String(), mark.Summary
		}
	}
}
