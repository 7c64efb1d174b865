package lsp

import (
	protocol "github.com/tliron/glsp/protocol_3_16"

	"heat-ls/internal/ide/view"
	"heat-ls/internal/lists"
)

func init() {
	handle("heat-ls/scripts", scripts)
	handle("heat-ls/servers", servers, (*request).awaitWorkspace)
	handle("heat-ls/userData", userData)
}

// scripts lists the files that an editor is to attach the server to, beside Heat's own.
func scripts(r *request, _ *struct{}) ([]protocol.DocumentUri, error) {
	return lists.Map(r.snapshot.Discovery().Scripts(), r.uri), nil
}

type serversParams struct {
	documentParams
	Position *protocol.Position
}

func servers(r *request, params *serversParams) ([]view.ServerName, error) {
	path := pathOf(params.TextDocument.URI)
	found, err := view.Servers(r.ctx, r.snapshot, path)
	if params.Position != nil {
		found = view.ServersAt(r.snapshot, found, path, r.offset(path, *params.Position))
	}
	return lists.Map(found, func(s view.Server) view.ServerName { return s.ServerName }), err
}

type userDataParams struct {
	documentParams
	Server view.ServerName
}

func userData(r *request, params *userDataParams) (map[string]string, error) {
	text, err := view.UserData(r.ctx, r.snapshot, pathOf(params.TextDocument.URI), params.Server)
	return map[string]string{"text": text}, err
}
