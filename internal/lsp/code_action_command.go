package lsp

import (
	"errors"
	"fmt"
	"slices"

	protocol "github.com/tliron/glsp/protocol_3_16"
)

// A client that takes no code action literals gets commands, and the server then asks it to make the edits.

const (
	actionLiterals = "textDocument.codeAction.codeActionLiteralSupport"
	fixCommand     = serverName + ".applyFix"
)

func init() { handle("workspace/executeCommand", (*request).executeCommand) }

// fixArgument names a fix, which is worked out again when it is chosen.
type fixArgument struct {
	Request codeActionParams `json:"request"`
	Title   string           `json:"title"`
}

func (r *request) asCommands(params *codeActionParams, actions []protocol.CodeAction) []protocol.Command {
	commands := []protocol.Command{}
	if r.client.supports("workspace.applyEdit") {
		for _, action := range actions {
			commands = append(commands, protocol.Command{Title: action.Title, Command: fixCommand, Arguments: []any{fixArgument{*params, action.Title}}})
		}
	}
	return commands
}

type executeCommandParams struct {
	Command   string
	Arguments []fixArgument
}

func (r *request) executeCommand(params *executeCommandParams) (any, error) {
	if params.Command != fixCommand || len(params.Arguments) != 1 {
		return nil, fmt.Errorf("the only command is %s, with one argument", fixCommand)
	}
	chosen := params.Arguments[0]
	actions, err := r.codeActions(&chosen.Request)
	if err != nil {
		return nil, err
	}
	i := slices.IndexFunc(actions, func(action protocol.CodeAction) bool { return action.Title == chosen.Title })
	if i < 0 {
		return nil, errors.New("the files have changed, and this fix no longer applies")
	}
	r.server.call("workspace/applyEdit", protocol.ApplyWorkspaceEditParams{Label: &chosen.Title, Edit: *actions[i].Edit}, nil)
	return nil, nil
}
