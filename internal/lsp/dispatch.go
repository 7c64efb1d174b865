package lsp

import (
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"strconv"
	"strings"

	"github.com/sourcegraph/jsonrpc2"
	protocol "github.com/tliron/glsp/protocol_3_16"
)

// The error codes that LSP adds to JSON-RPC's.
const (
	codeNotInitialized = -32002
	codeCancelled      = -32800
	codeRequestFailed  = -32803
)

// These tables are filled by init functions, and only read afterwards.
var (
	requestHandlers      = map[string]func(*request, *json.RawMessage) (any, error){}
	notificationHandlers = map[string]func(*server, *json.RawMessage) error{}
	capabilities         = map[string]any{}
)

// handle registers the handler of a request, which runs once the waits have passed. The text of an error that it
// returns is for the user to read. A nil slice in a result is sent as null.
func handle[Params, Result any](method string, handler func(*request, *Params) (Result, error), waits ...func(*request) error) {
	requestHandlers[method] = func(r *request, raw *json.RawMessage) (any, error) {
		params, err := decode[Params](raw)
		for i := 0; i < len(waits) && err == nil; i++ {
			err = waits[i](r)
		}
		if err != nil {
			return nil, err
		}
		return handler(r, params)
	}
}

// listen registers the handler of a notification. It runs on the read loop, so it
// must not read files, analyse, or wait for the client.
func listen[Params any](method string, handler func(*server, *Params)) {
	notificationHandlers[method] = func(s *server, raw *json.RawMessage) error {
		params, err := decode[Params](raw)
		if err == nil {
			handler(s, params)
		}
		return err
	}
}

// advertise sets a server capability, such as "hoverProvider" or "workspace.fileOperations".
func advertise(path string, value any) {
	object, keys := capabilities, strings.Split(path, ".")
	for _, key := range keys[:len(keys)-1] {
		if object[key] == nil {
			object[key] = map[string]any{}
		}
		object = object[key].(map[string]any)
	}
	object[keys[len(keys)-1]] = value
}

func decode[Params any](raw *json.RawMessage) (*Params, error) {
	params := new(Params)
	if raw != nil {
		if err := json.Unmarshal(*raw, params); err != nil {
			return nil, rpcError(jsonrpc2.CodeInvalidParams, "the parameters have the wrong form: %v", err)
		}
	}
	return params, nil
}

func init() { listen("$/cancelRequest", (*server).cancelRequest) }

// Handle runs on the read loop.
func (s *server) Handle(ctx context.Context, _ *jsonrpc2.Conn, message *jsonrpc2.Request) {
	if ctx.Err() != nil {
		return
	}
	message.Params = cmp.Or(s.stream.largeParams, message.Params)
	err := s.guard(message.Method, func() {
		if message.Notif {
			s.dispatchNotification(message)
		} else {
			s.dispatchRequest(message)
		}
	})
	if err != nil && !message.Notif {
		s.reply(message.ID, nil, rpcError(jsonrpc2.CodeInternalError, "%v", err))
	}
}

func (s *server) dispatchNotification(message *jsonrpc2.Request) {
	if message.Method == "exit" {
		_ = s.conn.Close()
	} else if handler := notificationHandlers[message.Method]; handler != nil && s.phase.Load() == running {
		if err := handler(s, message.Params); err != nil {
			s.log(protocol.MessageTypeWarning, "ignoring %s: %v", message.Method, err)
		}
	}
}

func (s *server) dispatchRequest(message *jsonrpc2.Request) {
	var result any
	var err error
	switch phase, handler := s.phase.Load(), requestHandlers[message.Method]; {
	case phase == starting && message.Method == "initialize":
		result, err = s.initialize(message.Params)
	case phase == starting:
		err = rpcError(codeNotInitialized, "%s came before initialize", message.Method)
	case phase == shutDown:
		err = rpcError(jsonrpc2.CodeInvalidRequest, "%s came after shutdown", message.Method)
	case message.Method == "initialize":
		err = rpcError(jsonrpc2.CodeInvalidRequest, "initialize came twice")
	case message.Method == "shutdown":
		s.shutdown()
	case handler == nil:
		err = rpcError(jsonrpc2.CodeMethodNotFound, "there is no method %q", message.Method)
	default:
		s.answer(message, handler)
		return
	}
	s.reply(message.ID, result, err)
}

// answer runs a handler off the read loop, on the state as it is now.
func (s *server) answer(message *jsonrpc2.Request, handler func(*request, *json.RawMessage) (any, error)) {
	ctx, cancel := context.WithCancel(s.ctx)
	s.mu.Lock()
	r := &request{ctx: ctx, server: s, client: s.client, state: s.state()}
	s.cancels[message.ID] = cancel
	s.mu.Unlock()

	// A cancelled request is answered at once, however long its handler takes to notice.
	claimReply := context.AfterFunc(ctx, func() { s.reply(message.ID, nil, rpcError(codeCancelled, "the request was cancelled")) })
	answers := &s.answers
	if strings.HasPrefix(message.Method, "textDocument/") && message.Method != codeLensMethod && message.Method != inlayHintMethod {
		answers = &s.urgent
		defer s.noticeActivity()
	}
	answers.start(func() {
		defer cancel()
		var result any
		var err error
		if panicked := s.guard(message.Method, func() { result, err = handler(r, message.Params) }); panicked != nil {
			err = rpcError(jsonrpc2.CodeInternalError, "%v", panicked)
		}
		s.mu.Lock()
		delete(s.cancels, message.ID)
		s.mu.Unlock()
		if ctx.Err() == nil && claimReply() {
			s.reply(message.ID, result, err)
		}
	})
}

// giveWay holds background work up, briefly, while the user waits for an answer.
func (s *server) giveWay(ctx context.Context) {
	ctx, cancel := context.WithTimeout(ctx, longestWay)
	defer cancel()
	_ = s.urgent.wait(ctx)
}

func (s *server) reply(id jsonrpc2.ID, result any, err error) {
	response := &jsonrpc2.Response{ID: id}
	if err == nil {
		err = response.SetResult(result)
	}
	if err != nil && !errors.As(err, &response.Error) {
		response.Error = rpcError(codeRequestFailed, "%v", err)
	}
	if signed := int64(id.Num); signed < 0 { // which jsonrpc2 reads, but would write without its sign
		answer := map[string]any{"jsonrpc": "2.0", "id": signed, "result": response.Result}
		if response.Error != nil {
			delete(answer, "result")
			answer["error"] = response.Error
		}
		_ = s.stream.WriteObject(answer)
		return
	}
	_ = s.conn.SendResponse(s.ctx, response)
}

// cancelParams stands in for glsp's type, which loses the id.
type cancelParams struct{ ID requestID }

// requestID reads a negative number as jsonrpc2 does in a request.
type requestID struct{ jsonrpc2.ID }

func (id *requestID) UnmarshalJSON(data []byte) error {
	if number, err := strconv.ParseInt(string(data), 10, 64); err == nil {
		id.Num = uint64(number)
		return nil
	}
	return id.ID.UnmarshalJSON(data)
}

func (s *server) cancelRequest(params *cancelParams) {
	s.mu.Lock()
	defer s.mu.Unlock()
	if cancel := s.cancels[params.ID.ID]; cancel != nil {
		cancel()
	}
}
