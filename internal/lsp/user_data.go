package lsp

import (
	protocol "github.com/tliron/glsp/protocol_3_16"

	"heat-ls/internal/ide/view"
)

func init() {
	handle("heat-ls/scripts", scripts)
	handle("heat-ls/servers", servers)
	handle("heat-ls/userData", userData)
}

// scripts lists the files that an editor is to attach the server to, beside Heat's own.
func scripts(r *request, _ *struct{}) ([]protocol.DocumentUri, error) {
	uris := []protocol.DocumentUri{}
	for _, path := range r.snapshot.Discovery().Scripts() {
		uris = append(uris, r.uri(path))
	}
	return uris, nil
}

type serverEntry struct {
	Stack   string `json:"stack"`
	Address string `json:"address"`
}

type serversParams struct {
	documentParams
	Position *protocol.Position
}

func servers(r *request, params *serversParams) ([]serverEntry, error) {
	if err := r.awaitWorkspace(); err != nil {
		return nil, err
	}
	path := pathOf(params.TextDocument.URI)
	found, err := view.Servers(r.ctx, r.snapshot, path)
	if params.Position != nil {
		found = view.ServersAt(r.snapshot, found, path, r.offset(path, *params.Position))
	}
	entries := []serverEntry{}
	for _, s := range found {
		entries = append(entries, serverEntry(s.ServerName))
	}
	return entries, err
}

type userDataParams struct {
	documentParams
	Server serverEntry
}

func userData(r *request, params *userDataParams) (map[string]string, error) {
	text, err := view.UserData(r.ctx, r.snapshot, pathOf(params.TextDocument.URI), view.ServerName(params.Server))
	return map[string]string{"text": text}, err
}
