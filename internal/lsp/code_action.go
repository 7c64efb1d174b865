package lsp

import (
	"slices"
	"strings"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"heat-ls/internal/analysis/lint"
	"heat-ls/internal/ide/edit"
	"heat-ls/internal/ide/fix"
	"heat-ls/internal/report"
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
	handle("textDocument/codeAction", func(r *request, params *codeActionParams) (any, error) {
		actions, err := r.codeActions(params)
		if !r.client.supports(actionLiterals) {
			return r.asCommands(params, actions), err
		}
		return actions, err
	})
}

// codeActionParams leaves out the client's diagnostics, which may be stale. Our own findings count.
type codeActionParams struct {
	rangeParams
	Context struct {
		Only        []string
		TriggerKind int
	}
}

// allows reports whether the client asks for a kind, or for any.
func (p *codeActionParams) allows(kind string) bool { return len(p.Context.Only) == 0 || p.names(kind) }

// names reports whether the client asks for a kind, or for one that includes it.
func (p *codeActionParams) names(kind string) bool {
	return slices.ContainsFunc(p.Context.Only, func(only string) bool { return strings.HasPrefix(kind+".", only+".") })
}

func (r *request) codeActions(params *codeActionParams) ([]protocol.CodeAction, error) {
	path := pathOf(params.TextDocument.URI)
	var kinds []fix.Kind
	for kind, name := range actionKinds {
		if params.allows(name) {
			kinds = append(kinds, kind)
		}
	}
	fixes, err := r.fixesAt(path, params.Range, kinds)
	if err != nil {
		return nil, err
	}
	actions := []protocol.CodeAction{}
	for _, f := range fixes {
		action := protocol.CodeAction{Title: f.Title, Kind: new(actionKinds[f.Kind])}
		if r.client.supports("textDocument.codeAction.isPreferredSupport") {
			action.IsPreferred = &f.Preferred
		}
		if f.Finding != nil {
			action.Diagnostics = []protocol.Diagnostic{r.server.diagnostic(r.state, *f.Finding)}
		}
		if action.Edit, err = r.workspaceEdit(f.Edits); err != nil {
			return nil, err
		}
		actions = append(actions, action)
	}
	extraction, err := r.extraction(path, params)
	if actions = append(actions, extraction...); err != nil {
		return nil, err
	}
	if !params.names(fixAllKind) { // it costs too much for each move of the cursor
		return actions, nil
	}
	all, err := fixAll(r, path)
	return append(actions, all...), err
}

// fixesAt looks at the disk only before it offers to edit a closed file, since it runs for each move of the cursor.
func (r *request) fixesAt(path string, at protocol.Range, kinds []fix.Kind) ([]fix.Fix, error) {
	editsClosedFile := func(f fix.Fix) bool {
		return slices.ContainsFunc(f.Edits.Files(), func(file string) bool { return r.documents[file] == nil })
	}
	seen := r.snapshot
	fixes, err := fix.At(r.ctx, seen, path, r.span(path, at), kinds...)
	switch {
	case err != nil || !slices.ContainsFunc(fixes, editsClosedFile):
		return fixes, err
	case r.awaitDisk() != nil: // the user has typed on, and the client asks again
		return slices.DeleteFunc(fixes, editsClosedFile), nil
	case r.snapshot == seen:
		return fixes, nil
	}
	return fix.At(r.ctx, r.snapshot, path, r.span(path, at), kinds...)
}

// fixAll runs on saving, so it spares a condition that is written but not used yet.
func fixAll(r *request, path string) ([]protocol.CodeAction, error) {
	// Whether a fix is safe depends on the files around it.
	if r.awaitDisk() != nil || r.snapshot.Protected(path) != "" {
		return nil, nil
	}
	outcome, err := fix.All(r.ctx, r.snapshot, []string{path}, func(f report.Finding) bool { return f.Code != lint.UnusedCondition })
	if err != nil || len(outcome.Files) == 0 {
		return nil, err
	}
	edits, err := r.workspaceEdit(edit.Set{path: edit.Between(r.snapshot.File(path).Text, outcome.Snapshot.File(path).Text)})
	return []protocol.CodeAction{{Title: "Make all safe fixes", Kind: new(fixAllKind), Edit: edits}}, err
}
