package main

import (
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"sync/atomic"
	"time"

	"github.com/sourcegraph/jsonrpc2"
)

type object = map[string]any

// client is an editor with one language server, which runs as a process. It decodes no
// result that it does not need, so that its own work stays out of the figures.
type client struct {
	process *exec.Cmd
	stream  jsonrpc2.ObjectStream
	lastID  atomic.Int64
	waiting sync.Map // id to chan message
	// published gets the URI of each list of diagnostics.
	published chan string

	// offers are the server's capabilities.
	offers map[string]json.RawMessage
	isPeer bool
	// startUp is the time from the start of the process to the answer to initialize.
	startUp time.Duration
}

type message struct {
	ID, Params, Result, Error json.RawMessage
	Method                    string
	arrived                   time.Time
}

// capabilities are those of VS Code that change what a server does.
const capabilities = `{
	"workspace": {"didChangeWatchedFiles": {"dynamicRegistration": true}, "workspaceEdit": {"documentChanges": true}},
	"textDocument": {
		"codeAction": {"codeActionLiteralSupport": {"codeActionKind": {"valueSet": []}}},
		"completion": {"completionItem": {"snippetSupport": true, "documentationFormat": ["markdown"], "resolveSupport": {"properties": ["documentation"]}, "insertTextModeSupport": {"valueSet": [1, 2]}}},
		"documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
		"foldingRange": {"lineFoldingOnly": true, "rangeLimit": 5000}
	}
}`

func start(server, folder string) *client {
	c := &client{process: exec.Command(server, "--stdio"), published: make(chan string, 1<<16)}
	c.stream = jsonrpc2.NewBufferedStream(struct {
		io.Reader
		io.WriteCloser
	}{must(c.process.StdoutPipe()), must(c.process.StdinPipe())}, jsonrpc2.VSCodeObjectCodec{})
	began := time.Now()
	check(c.process.Start())
	go c.read()
	answer := c.call("initialize", object{
		"rootUri": uriOf(folder), "workspaceFolders": []object{{"uri": uriOf(folder), "name": "bench"}}, "capabilities": json.RawMessage(capabilities),
	})
	var result struct {
		Capabilities map[string]json.RawMessage
		ServerInfo   struct{ Name string }
	}
	check(json.Unmarshal(answer.Result, &result))
	c.offers, c.isPeer, c.startUp = result.Capabilities, result.ServerInfo.Name != "heat-ls", answer.arrived.Sub(began)
	c.notify("initialized", object{})
	return c
}

// read answers each of the server's requests with null.
func (c *client) read() {
	for m := (message{}); c.stream.ReadObject(&m) == nil; m = (message{}) {
		switch m.arrived = time.Now(); {
		case m.Method == "":
			waiting, _ := c.waiting.LoadAndDelete(string(m.ID))
			waiting.(chan message) <- m
		case m.ID != nil:
			go func(id json.RawMessage) { _ = c.stream.WriteObject(object{"jsonrpc": "2.0", "id": id, "result": nil}) }(m.ID)
		case m.Method == "textDocument/publishDiagnostics":
			var params struct{ URI string }
			check(json.Unmarshal(m.Params, &params))
			c.published <- params.URI
		}
	}
}

func (c *client) stop() {
	check(c.process.Process.Kill())
	_ = c.process.Wait() // it reports the kill
}

func (c *client) notify(method string, params object) {
	check(c.stream.WriteObject(object{"jsonrpc": "2.0", "method": method, "params": params}))
}

// ask sends a request, and returns a function that waits for the answer.
func (c *client) ask(method string, params object) func() message {
	id, answer := c.lastID.Add(1), make(chan message, 1)
	c.waiting.Store(strconv.FormatInt(id, 10), answer)
	check(c.stream.WriteObject(object{"jsonrpc": "2.0", "id": id, "method": method, "params": params}))
	return func() message {
		m := receive(answer, method)
		if m.Error != nil && !c.isPeer {
			log.Panicf("%s: %s", method, m.Error)
		}
		return m
	}
}

func (c *client) call(method string, params object) message { return c.ask(method, params)() }

func receive[T any](from chan T, what string) T {
	select {
	case received := <-from:
		return received
	case <-time.After(2 * time.Minute):
		panic("the server does not answer: " + what)
	}
}

// diagnosed returns the time by which all diagnostics were out. The peer sends one list for each edit.
func (c *client) diagnosed() time.Time {
	if c.isPeer {
		receive(c.published, "diagnostics")
		return time.Now()
	}
	return c.call("heat-ls/settle", object{}).arrived
}

// publishedSince returns the files that got diagnostics since the last call.
func (c *client) publishedSince() map[string]bool {
	uris := map[string]bool{}
	for len(c.published) > 0 {
		uris[<-c.published] = true
	}
	return uris
}

// processorTime adds up what the server's threads have used so far.
func (c *client) processorTime() (total time.Duration) {
	for _, path := range must(filepath.Glob(fmt.Sprintf("/proc/%d/task/*/schedstat", c.process.Process.Pid))) {
		total += time.Duration(must(strconv.ParseInt(strings.Fields(string(must(os.ReadFile(path))))[0], 10, 64)))
	}
	return total
}

// megabytes reads the resident set, or its peak.
func (c *client) megabytes(field string) float64 {
	status := must(os.ReadFile(fmt.Sprintf("/proc/%d/status", c.process.Process.Pid)))
	return must(strconv.ParseFloat(string(regexp.MustCompile(field + `:\s*(\d+)`).FindSubmatch(status)[1]), 64)) * 1024 / 1e6
}

const resident, peak = "VmRSS", "VmHWM"

func uriOf(path string) string { return (&url.URL{Scheme: "file", Path: path}).String() }
