package main

import (
	"context"
	"encoding/json"
	"fmt"
	"io"
	"log"
	"net/url"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/sourcegraph/jsonrpc2"
)

type object = map[string]any

// client is an editor with one language server, which runs as a process.
type client struct {
	process   *exec.Cmd
	conn      *jsonrpc2.Conn
	published chan publication
	// startUp is the time from the start of the process to the answer to initialize.
	startUp time.Duration
}

type publication struct {
	URI         string
	Diagnostics []json.RawMessage
	at          time.Time
}

func start(command []string, folder string) *client {
	c := &client{process: exec.Command(command[0], command[1:]...), published: make(chan publication, 1<<16)}
	pipes := struct {
		io.Reader
		io.WriteCloser
	}{must(c.process.StdoutPipe()), must(c.process.StdinPipe())}
	began := time.Now()
	check(c.process.Start())
	c.conn = jsonrpc2.NewConn(context.Background(), jsonrpc2.NewBufferedStream(pipes, jsonrpc2.VSCodeObjectCodec{}), c,
		jsonrpc2.SetLogger(log.New(io.Discard, "", 0)))
	c.call("initialize", object{
		"rootUri":          uriOf(folder),
		"workspaceFolders": []object{{"uri": uriOf(folder), "name": "bench"}},
		"capabilities":     object{"workspace": object{"didChangeWatchedFiles": object{"dynamicRegistration": true}}},
	})
	c.startUp = time.Since(began)
	c.notify("initialized", object{})
	return c
}

// Handle keeps diagnostics, and answers every request with null.
func (c *client) Handle(ctx context.Context, conn *jsonrpc2.Conn, message *jsonrpc2.Request) {
	if message.Method == "textDocument/publishDiagnostics" {
		p := publication{at: time.Now()}
		check(json.Unmarshal(*message.Params, &p))
		c.published <- p
	} else if !message.Notif {
		go func() { _ = conn.Reply(ctx, message.ID, nil) }()
	}
}

func (c *client) stop() {
	check(c.process.Process.Kill())
	_ = c.process.Wait() // it reports the kill
}

func (c *client) call(method string, params object) time.Duration {
	began := time.Now()
	check(c.conn.Call(context.Background(), method, params, new(json.RawMessage)))
	return time.Since(began)
}

func (c *client) notify(method string, params object) {
	check(c.conn.Notify(context.Background(), method, params))
}

// untilQuiet returns what is published before a pause of the given length.
func (c *client) untilQuiet(pause time.Duration) (all []publication) {
	for {
		select {
		case p := <-c.published:
			all = append(all, p)
		case <-time.After(pause):
			return all
		}
	}
}

var residentLine = regexp.MustCompile(`VmRSS:\s*(\d+)`)

func (c *client) megabytes() float64 {
	status := must(os.ReadFile(fmt.Sprintf("/proc/%d/status", c.process.Process.Pid)))
	return must(strconv.ParseFloat(string(residentLine.FindSubmatch(status)[1]), 64)) * 1024 / 1e6
}

func uriOf(path string) string { return (&url.URL{Scheme: "file", Path: path}).String() }

// document is an open file in which one name is misspelt and mended in turn.
type document struct {
	*client
	uri, text string
	version   int
	// slip is the offset at which letters are typed.
	slip  int
	typed string
}

// open opens a file, to be edited at the end of the pattern's last match.
func (c *client) open(path, pattern string) *document {
	d := &document{client: c, uri: uriOf(path), text: string(must(os.ReadFile(path)))}
	matches := regexp.MustCompile(pattern).FindAllStringIndex(d.text, -1)
	d.slip = matches[len(matches)-1][1]
	c.notify("textDocument/didOpen", object{"textDocument": object{"uri": d.uri, "languageId": "yaml", "version": 0, "text": d.text}})
	return d
}

func (d *document) position(offset int) object {
	before := d.text[:offset]
	return object{"line": strings.Count(before, "\n"), "character": offset - strings.LastIndex(before, "\n") - 1}
}

// change makes a slip that is new each time, so that no cache knows it, or takes it back.
func (d *document) change() (sent time.Time) {
	from, to := d.position(d.slip), d.position(d.slip)
	to["character"] = to["character"].(int) + len(d.typed)
	if d.version++; d.typed == "" {
		d.typed = "x" + strconv.Itoa(d.version)
	} else {
		d.typed = ""
	}
	sent = time.Now()
	d.notify("textDocument/didChange", object{
		"textDocument":   object{"uri": d.uri, "version": d.version},
		"contentChanges": []object{{"range": object{"start": from, "end": to}, "text": d.typed}},
	})
	return sent
}

// edit makes a change, and returns how long the file's diagnostics took.
func (d *document) edit() time.Duration {
	began := d.change()
	for {
		select {
		case p := <-d.published:
			if p.URI == d.uri && p.at.After(began) {
				return p.at.Sub(began)
			}
		case <-time.After(time.Minute):
			log.Panicf("no diagnostics for %s", d.uri)
		}
	}
}
