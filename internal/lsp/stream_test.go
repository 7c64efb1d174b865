package lsp

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"slices"
	"strings"
	"testing"
)

func frame(body string) string { return fmt.Sprintf("Content-Length: %d\r\n\r\n%s", len(body), body) }

// answers decodes a server's output, which must be whole frames, and lists each
// response as "id:code", with code 0 for a result.
func answers(t *testing.T, output []byte) []string {
	t.Helper()
	var all []string
	for len(output) > 0 {
		header, rest, _ := bytes.Cut(output, []byte("\r\n\r\n"))
		var size int
		if _, err := fmt.Sscanf(string(header), "Content-Length: %d", &size); err != nil || size > len(rest) {
			t.Fatalf("not a frame: %q", output)
		}
		var message struct {
			ID     json.RawMessage
			Method string
			Error  struct{ Code int }
		}
		if err := json.Unmarshal(rest[:size], &message); err != nil {
			t.Fatalf("not a message: %q", rest[:size])
		}
		if message.Method == "" {
			all = append(all, fmt.Sprintf("%s:%d", message.ID, message.Error.Code))
		}
		output = rest[size:]
	}
	return all
}

const (
	initializeBody = `{"jsonrpc":"2.0","id":1,"method":"initialize","params":{"capabilities":{}}}`
	shutdownBody   = `{"jsonrpc":"2.0","id":2,"method":"shutdown"}`
	exitBody       = `{"jsonrpc":"2.0","method":"exit"}`
)

var framingTests = []struct {
	name   string
	input  string // between "initialize" and "shutdown"
	want   []string
	status int
}{
	{"nothing", "", []string{"2:0"}, 0},
	{"bad JSON", frame(`{"id":`), []string{"null:-32700", "2:0"}, 0},
	{"empty body", frame(``), []string{"null:-32700", "2:0"}, 0},
	{"empty object", frame(`{}`), []string{"null:-32600", "2:0"}, 0},
	{"null", frame(`null`), []string{"null:-32600", "2:0"}, 0},
	{"batch", frame(`[` + exitBody + `]`), []string{"null:-32600", "2:0"}, 0},
	{"id of the wrong type", frame(`{"id":[],"method":"exit"}`), []string{"null:-32600", "2:0"}, 0},
	{"response without a result", frame(`{"id":7}`), []string{"null:-32600", "2:0"}, 0},
	{"response to nothing", frame(`{"id":7,"result":null}`), []string{"2:0"}, 0},
	{"unknown notification", frame(`{"method":"$/what"}`), []string{"2:0"}, 0},
	{"unknown request", frame(`{"id":"x","method":"what"}`), []string{`"x":-32601`, "2:0"}, 0},
	{"negative id", frame(`{"id":-5,"method":"what"}`), []string{"-5:-32601", "2:0"}, 0},
	{"negative id with a result", frame(`{"id":-1,"method":"heat-ls/status"}`), []string{"-1:0", "2:0"}, 0},
	{"negative id cancelled", frame(`{"id":-1,"method":"test/hang"}`) + frame(`{"method":"$/cancelRequest","params":{"id":-1}}`), []string{"-1:-32800", "2:0"}, 0},
	{"notification without parameters", frame(`{"method":"textDocument/didChange"}`), []string{"2:0"}, 0},
	{"notification with bad parameters", frame(`{"method":"textDocument/didOpen","params":7}`), []string{"2:0"}, 0},
	{"request with bad parameters", frame(`{"id":3,"method":"heat-ls/status","params":7}`), []string{"3:-32602", "2:0"}, 0},
	{"large parameters", frame(`{"id":3,"method":"heat-ls/status","params":"` + strings.Repeat("x", largeMessage) + `"}`), []string{"3:-32602", "2:0"}, 0},
	{"second initialize", frame(initializeBody), []string{"1:-32600", "2:0"}, 0},
	{"padded body", frame(`{"method":"x"}` + strings.Repeat(" ", 9000) + "\n"), []string{"2:0"}, 0},
	{"line end after the body", frame(`{"method":"x"}`) + "\r\n", []string{"2:0"}, 0},
	{"other spelling of the header", "content-type: x\ncontent-length:2\n\n{}", []string{"null:-32600", "2:0"}, 0},
	{"no header", "hello\r\n", nil, 1},
	{"negative length", "Content-Length: -1\r\n\r\n", nil, 1},
	{"endless header line", strings.Repeat("x", 2*maxHeaderLine), nil, 1},
	{"endless header", strings.Repeat("a: b\r\n", 2*maxHeaderLines), nil, 1},
	{"body cut short", "Content-Length: 9999\r\n\r\n", nil, 1},
	{"exit without shutdown", frame(exitBody), nil, 1},
}

func session(input string) string {
	return frame(initializeBody) + input + frame(shutdownBody) + frame(exitBody)
}

func TestFraming(t *testing.T) {
	for _, test := range framingTests {
		t.Run(test.name, func(t *testing.T) {
			var output bytes.Buffer
			status := Serve(t.Context(), strings.NewReader(session(test.input)), &output, "test")
			got, want := answers(t, output.Bytes()), append([]string{"1:0"}, test.want...)
			if status != test.status || !slices.Equal(got, want) {
				t.Errorf("got %v and status %d, want %v and %d", got, status, want, test.status)
			}
		})
	}
}

func TestOversizedMessageIsSkipped(t *testing.T) {
	var output bytes.Buffer
	input := session(frame(strings.Repeat(" ", maxMessageSize) + exitBody))
	status := Serve(t.Context(), strings.NewReader(input), &output, "test")
	if got, want := answers(t, output.Bytes()), []string{"1:0", "null:-32600", "2:0"}; status != 0 || !slices.Equal(got, want) {
		t.Errorf("got %v and status %d, want %v and 0", got, status, want)
	}
}

func TestClientThatStopsListening(t *testing.T) {
	stdin, silence := io.Pipe()
	defer func() { _ = silence.Close() }()
	listener, stdout := io.Pipe()
	listener.CloseWithError(errors.New("gone"))
	if status := Serve(t.Context(), io.MultiReader(strings.NewReader(frame(initializeBody)), stdin), stdout, "test"); status != 1 {
		t.Errorf("status = %d, want 1", status)
	}
}

// FuzzFraming sends its input as raw bytes, which must end the server cleanly,
// and as the body of a frame, which must leave it answering.
func FuzzFraming(f *testing.F) {
	for _, test := range framingTests {
		f.Add(test.input)
	}
	f.Add(`{"id":4,"method":"heat-ls/status","params":{"textDocument":{"uri":"untitled:a"}}}`)
	f.Add(`{"method":"$/cancelRequest","params":{"id":4}}`)
	f.Add(`{"id":0,"error":{"code":1,"message":"no","data":[1e999]}}`)
	f.Fuzz(func(t *testing.T, input string) {
		if strings.Contains(strings.ToLower(input), "file") {
			t.Skip("a URI would make the server read this machine's files")
		}
		var output bytes.Buffer
		Serve(t.Context(), strings.NewReader(session(input)), &output, "test")
		answers(t, output.Bytes())

		var message map[string]any
		_ = json.Unmarshal([]byte(input), &message)
		if message["method"] == "exit" || message["method"] == "shutdown" {
			return
		}
		output.Reset()
		status := Serve(t.Context(), strings.NewReader(session(frame(input))), &output, "test")
		if got := answers(t, output.Bytes()); status != 0 || !slices.Contains(got, "2:0") {
			t.Errorf("got %v and status %d, want an answer to shutdown and 0", got, status)
		}
	})
}
