// Package lsptest is an editor for tests. It drives a real server over pipes,
// and waits for the server to finish its work instead of sleeping.
package lsptest

import (
	"context"
	"encoding/json"
	"errors"
	"io"
	"log"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/sourcegraph/jsonrpc2"

	"heat-ls/internal/lsp"
)

// patience only keeps a broken test from hanging.
const patience = 2 * time.Minute

// Object is a JSON object.
type Object = map[string]any

// Editor is a client with one workspace folder. Files are named relative to it.
type Editor struct {
	Root string
	// Capabilities are the server's.
	Capabilities Object

	t       testing.TB
	conn    *jsonrpc2.Conn
	exited  chan int
	buffers map[string]*buffer

	mu       sync.Mutex // guards what the connection's reader shares with the test
	settings any
	received []Message
	arrived  chan struct{} // closed and replaced with each message
}

// Message is a request or notification from the server.
type Message struct {
	Method string
	Params json.RawMessage
}

// An Option changes the parameters of "initialize".
type Option func(e *Editor, params Object)

// WithCapabilities gives the client's capabilities as JSON. By default it has none.
func WithCapabilities(text string) Option {
	return WithParam("capabilities", json.RawMessage(text))
}

// WithParam sets one parameter of "initialize".
func WithParam(name string, value any) Option {
	return func(_ *Editor, params Object) { params[name] = value }
}

// WithSettings gives the answer to "workspace/configuration".
func WithSettings(settings Object) Option {
	return func(e *Editor, _ Object) { e.SetSettings(settings) }
}

// Start writes a txtar archive to a new folder and opens it as the workspace.
func Start(t testing.TB, archive string, options ...Option) *Editor {
	t.Helper()
	e := Connect(t, archive)
	e.Initialize(options...)
	return e
}

// Connect is Start without the handshake.
func Connect(t testing.TB, archive string) *Editor {
	t.Helper()
	e := &Editor{t: t, exited: make(chan int, 1), buffers: map[string]*buffer{}, arrived: make(chan struct{})}
	// Every test thereby covers the characters that URIs escape.
	e.Root = filepath.Join(t.TempDir(), "my 100% stack")
	e.must(os.Mkdir(e.Root, 0o755))
	for _, file := range txtar.Parse([]byte(archive)).Files {
		e.WriteFile(file.Name, string(file.Data))
	}
	serverIn, clientOut, err := os.Pipe()
	e.must(err)
	clientIn, serverOut, err := os.Pipe()
	e.must(err)
	ended := make(chan struct{})
	go func() {
		defer close(ended)
		e.exited <- lsp.Serve(context.Background(), serverIn, serverOut, "test")
		_, _ = serverIn.Close(), serverOut.Close()
	}()
	stream := jsonrpc2.NewBufferedStream(pipes{clientIn, clientOut}, jsonrpc2.VSCodeObjectCodec{})
	handler := jsonrpc2.HandlerWithError(e.receive)
	e.conn = jsonrpc2.NewConn(context.Background(), stream, handler, jsonrpc2.SetLogger(log.New(io.Discard, "", 0)))
	t.Cleanup(func() {
		e.Vanish()
		<-ended
	})
	return e
}

type pipes struct {
	io.ReadCloser
	io.WriteCloser
}

func (p pipes) Close() error { return errors.Join(p.WriteCloser.Close(), p.ReadCloser.Close()) }

// Initialize makes the handshake.
func (e *Editor) Initialize(options ...Option) {
	e.t.Helper()
	params := Object{"capabilities": Object{}, "workspaceFolders": []Object{{"uri": e.URI("."), "name": "stack"}}}
	for _, option := range options {
		option(e, params)
	}
	var result struct{ Capabilities Object }
	e.Call("initialize", params, &result)
	e.Capabilities = result.Capabilities
	e.Notify("initialized", Object{})
}

// Vanish drops the connection without a word.
func (e *Editor) Vanish() { _ = e.conn.Close() }

// ExitStatus waits for the server to end.
func (e *Editor) ExitStatus() int {
	e.t.Helper()
	select {
	case status := <-e.exited:
		return status
	case <-time.After(patience):
		e.t.Fatal("the server did not exit")
		return -1
	}
}

// SetSettings changes the answer to "workspace/configuration".
func (e *Editor) SetSettings(settings Object) {
	e.mu.Lock()
	defer e.mu.Unlock()
	e.settings = settings
}

func (e *Editor) receive(_ context.Context, _ *jsonrpc2.Conn, request *jsonrpc2.Request) (any, error) {
	e.mu.Lock()
	defer e.mu.Unlock()
	message := Message{Method: request.Method}
	if request.Params != nil {
		message.Params = *request.Params
	}
	e.received = append(e.received, message)
	close(e.arrived)
	e.arrived = make(chan struct{})
	if request.Method == "workspace/configuration" {
		return []any{e.settings}, nil
	}
	return nil, nil
}

// Received returns the parameters of the server's messages of one method so far.
func Received[P any](e *Editor, method string) []P {
	e.t.Helper()
	e.mu.Lock()
	defer e.mu.Unlock()
	var all []P
	for _, message := range e.received {
		if message.Method == method {
			var params P
			if message.Params != nil {
				e.must(json.Unmarshal(message.Params, &params))
			}
			all = append(all, params)
		}
	}
	return all
}

// Await waits, without asking the server anything, until its messages make done true.
func (e *Editor) Await(what string, done func() bool) {
	e.t.Helper()
	deadline := time.After(patience)
	for {
		e.mu.Lock()
		arrived := e.arrived
		e.mu.Unlock()
		if done() {
			return
		}
		select {
		case <-arrived:
		case <-deadline:
			e.t.Fatalf("gave up waiting for %s", what)
		}
	}
}

// Settle waits until the server has read the workspace and published all that follows from the edits so far.
func (e *Editor) Settle() {
	e.t.Helper()
	e.Call("heat-ls/settle", nil, nil)
}

// Call makes a request that must succeed. Result may be nil.
func (e *Editor) Call(method string, params, result any) {
	e.t.Helper()
	if err := e.Send(method, params)(result); err != nil {
		e.t.Fatalf("%s: %v", method, err)
	}
}

// Send makes a request, and returns a function that waits for its result or error.
func (e *Editor) Send(method string, params any, options ...jsonrpc2.CallOption) func(result any) *jsonrpc2.Error {
	e.t.Helper()
	call, err := e.conn.DispatchCall(context.Background(), method, params, options...)
	e.must(err)
	return func(result any) (refusal *jsonrpc2.Error) {
		e.t.Helper()
		ctx, cancel := context.WithTimeout(context.Background(), patience)
		defer cancel()
		if err := call.Wait(ctx, result); err != nil && !errors.As(err, &refusal) {
			e.t.Fatalf("%s: %v", method, err)
		}
		return refusal
	}
}

// Notify sends a notification.
func (e *Editor) Notify(method string, params any) {
	e.t.Helper()
	e.must(e.conn.Notify(context.Background(), method, params))
}

// URI returns a file's URI. A name that starts with "untitled:" is its own.
func (e *Editor) URI(name string) string {
	if strings.HasPrefix(name, "untitled:") {
		return name
	}
	path := "/" + strings.TrimPrefix(filepath.ToSlash(filepath.Join(e.Root, name)), "/")
	return (&url.URL{Scheme: "file", Path: path}).String()
}

// Name is the inverse of URI.
func (e *Editor) Name(uri string) string {
	e.t.Helper()
	name, err := url.PathUnescape(strings.TrimPrefix(uri, e.URI(".")+"/"))
	e.must(err)
	return name
}

func (e *Editor) must(err error) {
	e.t.Helper()
	if err != nil {
		e.t.Fatal(err)
	}
}
