package lsp

import (
	"slices"

	"heat-ls/internal/workspace"
)

// refreshOverlays has the client ask again for inlay hints and semantic tokens if
// some of the open files were affected from outside since an earlier snapshot, which
// may be nil. After an edit to the file itself, it asks anyway.
func (s *server) refreshOverlays(since, now *workspace.Snapshot, affected []string) {
	if !slices.ContainsFunc(affected, func(path string) bool { return since == nil || since.File(path).Text == now.File(path).Text }) {
		return
	}
	for _, overlay := range []string{"inlayHint", "semanticTokens"} {
		if s.client.supports("workspace." + overlay + ".refreshSupport") {
			s.background("refresh", func() { s.call("workspace/"+overlay+"/refresh", nil, nil) })
		}
	}
}
