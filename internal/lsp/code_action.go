package lsp

import (
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"heat-ls/internal/diag"
	"heat-ls/internal/ide/edit"
	"heat-ls/internal/ide/fix"
	"heat-ls/internal/workspace"
)

const fixAllKind = "source.fixAll.heat-ls"

var actionKinds = map[fix.Kind]protocol.CodeActionKind{
	fix.Mend:    protocol.CodeActionKindQuickFix,
	fix.Silence: protocol.CodeActionKindQuickFix,
	fix.Extract: protocol.CodeActionKindRefactorExtract,
	fix.Rewrite: protocol.CodeActionKindRefactorRewrite,
}

func init() {
	advertise("codeActionProvider", protocol.CodeActionOptions{CodeActionKinds: []protocol.CodeActionKind{
		protocol.CodeActionKindQuickFix, protocol.CodeActionKindRefactorExtract, protocol.CodeActionKindRefactorRewrite, fixAllKind,
	}})
	handle("textDocument/codeAction", codeActions)
}

// codeActionParams leaves out the client's diagnostics, which may be stale. Our own findings count.
type codeActionParams struct {
	TextDocument protocol.TextDocumentIdentifier
	Range        protocol.Range
	Context      struct{ Only []string }
}

// names reports whether the client asks for a kind, or for one that includes it.
func (p *codeActionParams) names(kind string) bool {
	return slices.ContainsFunc(p.Context.Only, func(only string) bool { return strings.HasPrefix(kind+".", only+".") })
}

func codeActions(r *request, params *codeActionParams) ([]protocol.CodeAction, error) {
	path := pathOf(params.TextDocument.URI)
	var kinds []fix.Kind
	for kind, name := range actionKinds {
		if len(params.Context.Only) == 0 || params.names(name) {
			kinds = append(kinds, kind)
		}
	}
	fixes, err := fix.At(r.ctx, r.snapshot, path, r.span(path, params.Range), kinds...)
	if err != nil {
		return nil, err
	}
	actions := []protocol.CodeAction{}
	for _, f := range fixes {
		action := protocol.CodeAction{Title: f.Title, Kind: new(actionKinds[f.Kind]), IsPreferred: &f.Preferred}
		if f.Finding != nil {
			action.Diagnostics = []protocol.Diagnostic{r.diagnostic(*f.Finding)}
		}
		if action.Edit, err = r.workspaceEdit(f.Edits); err != nil {
			return nil, err
		}
		actions = append(actions, action)
	}
	if !params.names(fixAllKind) { // it costs too much for each move of the cursor
		return actions, nil
	}
	all, err := fixAll(r, path)
	return append(actions, all...), err
}

// fixAll runs on saving, so it spares a condition that is written but not used yet.
func fixAll(r *request, path string) ([]protocol.CodeAction, error) {
	if r.snapshot.Protected(path) != "" {
		return nil, nil
	}
	outcome, err := fix.All(r.ctx, r.snapshot, []string{path}, func(f workspace.Finding) bool { return f.Code != diag.UnusedCondition })
	if err != nil || outcome.Files == nil {
		return nil, err
	}
	edits, err := r.workspaceEdit(edit.Set{path: edit.Between(r.snapshot.File(path).Text, outcome.Snapshot.File(path).Text)})
	return []protocol.CodeAction{{Title: "Make all safe fixes", Kind: new(fixAllKind), Edit: edits}}, err
}
