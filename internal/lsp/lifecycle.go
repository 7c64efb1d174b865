package lsp

import (
	"cmp"
	"encoding/json"
	"maps"

	protocol "github.com/tliron/glsp/protocol_3_16"
)

// The phases of a server.
const (
	starting = iota
	running
	shutDown
)

func init() { listen("initialized", (*server).initialized) }

type initializeParams struct {
	Capabilities          client
	InitializationOptions any
	WorkspaceFolders      []protocol.WorkspaceFolder
	RootURI, RootPath     string
	ProcessID             int
}

// initialize does no I/O, so that it is answered at once.
func (s *server) initialize(raw *json.RawMessage) (any, error) {
	params, err := decode[initializeParams](raw)
	if err != nil {
		return nil, err
	}
	s.client = params.Capabilities
	s.endWith(params.ProcessID)
	if root := cmp.Or(params.RootURI, uriOf(params.RootPath)); len(params.WorkspaceFolders) == 0 && root != "" {
		params.WorkspaceFolders = []protocol.WorkspaceFolder{{URI: root}}
	}
	s.setFolders(params.WorkspaceFolders, nil)
	s.startSettings(params.InitializationOptions)
	s.phase.Store(running)
	return map[string]any{
		"capabilities": capabilitiesFor(s.client),
		"serverInfo":   protocol.InitializeResultServerInfo{Name: serverName, Version: &s.version},
	}, nil
}

// capabilitiesFor states in the older form what a client does not know in the newer.
func capabilitiesFor(c client) map[string]any {
	offered := maps.Clone(capabilities)
	if !c.supports(actionLiterals) {
		offered["codeActionProvider"] = true
		offered["executeCommandProvider"] = protocol.ExecuteCommandOptions{Commands: []string{fixCommand}}
	}
	if !c.supports("textDocument.rename.prepareSupport") {
		offered["renameProvider"] = true
	}
	return offered
}

func (s *server) initialized(*struct{}) {
	s.load()
	s.pullSettings()
	s.background("registration", func() {
		s.register("workspace.didChangeConfiguration", "workspace/didChangeConfiguration", nil)
		s.watchFiles()
	})
}

// register asks for a notification, if the client has a capability that allows it.
func (s *server) register(capability, method string, options any) bool {
	registration := protocol.Registration{ID: method, Method: method, RegisterOptions: options}
	return s.client.supports(capability+".dynamicRegistration") &&
		s.call("client/registerCapability", protocol.RegistrationParams{Registrations: []protocol.Registration{registration}}, nil)
}

// shutdown lets the requests before it finish, since the client may exit as soon as it is answered.
func (s *server) shutdown() {
	s.phase.Store(shutDown)
	finish(&s.urgent, &s.answers)
	s.stopWork()
}
