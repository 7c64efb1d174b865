package lsp

import (
	"fmt"
	"slices"

	protocol "github.com/tliron/glsp/protocol_3_16"

	"heat-ls/internal/ide/locate"
	"heat-ls/internal/lists"
	"heat-ls/internal/stack"
)

func init() { handle("heat-ls/locate", locateMessage) }

type locateParams struct {
	Text string `json:"text"`
}

type locateStep struct {
	Label    string            `json:"label"`
	Location protocol.Location `json:"location"`
}

type locateMatch struct {
	locateStep
	Complete bool         `json:"complete"`
	Note     string       `json:"note,omitempty"`
	Trail    []locateStep `json:"trail"`
}

// locateMessage looks in every stack of the workspace.
func locateMessage(r *request, params *locateParams) (map[string][]locateMatch, error) {
	if len(params.Text) > locate.MaxText {
		return nil, fmt.Errorf("the message passes the limit of %d bytes", locate.MaxText)
	}
	var roots []*stack.Stack
	for _, root := range r.snapshot.Discovery().RootsIn(slices.Concat(r.snapshot.Folders, r.snapshot.Buffers())) {
		for _, model := range r.snapshot.Models(r.ctx, root.Stacks) {
			roots = append(roots, model)
		}
	}
	convert := func(s locate.Step) locateStep {
		return locateStep{s.Label, r.location(s.Place.File, r.snapshot.Doc(s.Place.File).Range(s.Place))}
	}
	matches := lists.Map(locate.Find(r.snapshot, roots, params.Text), func(m locate.Match) locateMatch {
		return locateMatch{convert(m.Step), m.Note == "", m.Note, lists.Map(m.Trail, convert)}
	})
	return map[string][]locateMatch{"matches": matches}, r.ctx.Err()
}
