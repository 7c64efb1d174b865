// Package lsp speaks the Language Server Protocol, and decides when to analyse.
//
// Notifications are applied in order on the connection's read loop, and cheaply.
// A request takes its snapshot there and is answered on a goroutine of its own.
// Each feature's file registers its methods with [handle] and its capabilities
// with [advertise].
package lsp

import (
	"context"
	"fmt"
	"io"
	"log"
	"runtime/debug"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sourcegraph/jsonrpc2"
	protocol "github.com/tliron/glsp/protocol_3_16"

	"heat-ls/internal/diag"
	"heat-ls/internal/ide/impact"
	"heat-ls/internal/memo"
	"heat-ls/internal/workspace"
)

const (
	serverName = "heat-ls"
	// callTimeout bounds the wait for a client's answer.
	callTimeout = 30 * time.Second
	// endTimeout bounds the wait for work in progress when the server ends.
	endTimeout = 2 * time.Second
	// longestWay bounds each pause of background work for a request.
	longestWay = 20 * time.Millisecond
)

type server struct {
	version   string
	conn      *jsonrpc2.Conn
	stream    *stream
	workspace *workspace.Workspace
	// client is set by "initialize", and never changes afterwards.
	client client
	phase  atomic.Int32

	// ctx ends at shutdown, and with it all background work.
	ctx      context.Context
	stopWork context.CancelFunc
	// work counts what may still change the diagnostics. Of the requests in progress,
	// urgent counts those about a document, and answers the others.
	work, urgent, answers tasks

	diagnoser diagnoser
	disk      diskWatch
	folders   folders
	settings  editorSettings
	planner   impact.Tracker
	rulePages memo.Shared[diag.Code, *rulePage]

	mu        sync.Mutex           // guards the rest, and keeps documents in step with the workspace
	documents map[string]*document // by path; replaced, never written to
	cancels   map[jsonrpc2.ID]context.CancelFunc
	// round is that of the latest diagnostics.
	round    context.Context
	endRound context.CancelFunc
}

// Serve runs a server until the client ends it or goes away, or ctx ends. It
// returns the process's exit status: 0 after "shutdown", and otherwise 1.
func Serve(ctx context.Context, stdin io.Reader, stdout io.Writer, version string) (exitStatus int) {
	ctx, hangUp := context.WithCancel(ctx)
	defer hangUp()
	s := &server{
		version:   version,
		stream:    newStream(stdin, stdout, hangUp),
		workspace: workspace.New(nil, workspace.Options{}),
		diagnoser: newDiagnoser(),
		cancels:   map[jsonrpc2.ID]context.CancelFunc{},
		round:     ctx,
		endRound:  func() {},
	}
	s.ctx, s.stopWork = context.WithCancel(ctx)
	// As an option, so that it is set before the first message is read.
	keepConn := func(conn *jsonrpc2.Conn) { s.conn = conn }
	logger := log.New(log.Writer(), serverName+": ", 0)
	<-jsonrpc2.NewConn(ctx, s.stream, s, keepConn, jsonrpc2.SetLogger(logger)).DisconnectNotify()

	hangUp()
	finish(&s.work, &s.urgent, &s.answers)
	if s.phase.Load() == shutDown {
		return 0
	}
	return 1
}

// background runs work that may change the diagnostics.
func (s *server) background(what string, work func()) {
	s.work.start(func() { _ = s.guard(what, work) })
}

// guard turns a panic into a logged error.
func (s *server) guard(what string, work func()) (err error) {
	defer func() {
		if cause := recover(); cause != nil {
			err = fmt.Errorf("internal error in %s: %v", what, cause)
			s.log(protocol.MessageTypeError, "%v\n%s", err, debug.Stack())
		}
	}()
	work()
	return nil
}

// notify ignores errors: a failed write ends the connection.
func (s *server) notify(method string, params any) {
	_ = s.conn.Notify(s.ctx, method, params)
}

// call must not be used on the read loop, which would have to read the answer.
func (s *server) call(method string, params, result any) bool {
	ctx, cancel := context.WithTimeout(s.ctx, callTimeout)
	defer cancel()
	err := s.conn.Call(ctx, method, params, result)
	if err != nil && s.ctx.Err() == nil {
		s.log(protocol.MessageTypeWarning, "the editor did not answer %s: %v", method, err)
	}
	return err == nil
}

func (s *server) log(level protocol.MessageType, format string, args ...any) {
	s.notify("window/logMessage", protocol.LogMessageParams{Type: level, Message: fmt.Sprintf(format, args...)})
}

// warn shows a message to the user.
func (s *server) warn(message string) {
	s.notify("window/showMessage", protocol.ShowMessageParams{Type: protocol.MessageTypeWarning, Message: serverName + ": " + message})
}
