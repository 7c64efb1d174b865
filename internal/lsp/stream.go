package lsp

import (
	"bufio"
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"reflect"
	"strconv"
	"sync"

	"github.com/sourcegraph/jsonrpc2"
)

const (
	maxHeaderLine  = 4 << 10
	maxHeaderLines = 32
	maxMessageSize = 32 << 20
	largeMessage   = 8 << 10
)

// stream frames JSON-RPC messages. Unlike jsonrpc2's own codec it bounds what
// it reads, and it answers a message that makes no sense and reads on. Only a
// broken header is fatal, since nothing then says where the next frame starts.
type stream struct {
	in *bufio.Reader
	// largeParams are those of the message that was read last, if jsonrpc2 got it without them.
	largeParams *json.RawMessage

	writing sync.Mutex
	out     io.Writer
	// onWriteError is called when the client no longer listens.
	onWriteError func()
}

func newStream(in io.Reader, out io.Writer, onWriteError func()) *stream {
	return &stream{in: bufio.NewReaderSize(in, maxHeaderLine), out: out, onWriteError: onWriteError}
}

// ReadObject reads frames until one holds a message.
func (s *stream) ReadObject(message any) error {
	for {
		size, err := s.readHeader()
		if err != nil {
			return err
		}
		refusal, err := s.readBody(size, message)
		if err != nil || refusal == nil {
			return err
		}
		if err := s.WriteObject(map[string]any{"jsonrpc": "2.0", "id": nil, "error": refusal}); err != nil {
			return err
		}
	}
}

func (s *stream) readHeader() (size int64, err error) {
	size = -1
	for range maxHeaderLines {
		line, err := s.in.ReadSlice('\n')
		if errors.Is(err, bufio.ErrBufferFull) {
			return 0, fmt.Errorf("a header line is longer than %d bytes", maxHeaderLine)
		} else if err != nil {
			return 0, err
		}
		line = bytes.TrimSpace(line)
		name, value, isHeader := bytes.Cut(line, []byte(":"))
		switch {
		case len(line) == 0 && size >= 0:
			return size, nil
		case len(line) == 0: // a line end after the previous body
		case !isHeader:
			return 0, fmt.Errorf("expected a Content-Length header, got %.40q", line)
		case bytes.EqualFold(name, []byte("Content-Length")):
			size, err = strconv.ParseInt(string(bytes.TrimSpace(value)), 10, 64)
			if err != nil || size < 0 {
				return 0, fmt.Errorf("the header %.40q gives no length", line)
			}
		}
	}
	return 0, fmt.Errorf("no message starts within %d header lines", maxHeaderLines)
}

// readBody consumes exactly size bytes, and says why they are no message.
func (s *stream) readBody(size int64, message any) (*jsonrpc2.Error, error) {
	if size > maxMessageSize {
		_, err := io.CopyN(io.Discard, s.in, size)
		return rpcError(jsonrpc2.CodeInvalidRequest, "the message is larger than the limit of %d MiB", maxMessageSize>>20), err
	}
	body := make([]byte, size)
	if _, err := io.ReadFull(s.in, body); err != nil {
		return nil, err
	}
	var syntaxError *json.SyntaxError
	switch err := decodeMessage(s.withoutLargeParams(body), message); {
	case errors.As(err, &syntaxError):
		return rpcError(jsonrpc2.CodeParseError, "the message is not JSON: %v", err), nil
	case err != nil:
		return rpcError(jsonrpc2.CodeInvalidRequest, "the message is neither a request nor a response: %v", err), nil
	}
	return nil, nil
}

// withoutLargeParams keeps a file's whole text from jsonrpc2, which would decode it twice and encode it again.
func (s *stream) withoutLargeParams(body []byte) []byte {
	s.largeParams = nil
	var members map[string]*json.RawMessage
	if len(body) < largeMessage || json.Unmarshal(body, &members) != nil || members["method"] == nil {
		return body
	}
	s.largeParams = members["params"]
	delete(members, "params")
	rest, _ := json.Marshal(members) // they were JSON a moment ago
	return rest
}

// decodeMessage leaves message as it was if it fails. jsonrpc2 would keep half
// of a bad message, and mistake the next one for it.
func decodeMessage(body []byte, message any) error {
	target := reflect.ValueOf(message).Elem()
	err := json.Unmarshal(body, message)
	if err != nil {
		target.SetZero()
	}
	return err
}

// WriteObject sends one frame.
func (s *stream) WriteObject(message any) error {
	body, err := json.Marshal(message)
	if err != nil {
		return err
	}
	frame := append(fmt.Appendf(make([]byte, 0, len(body)+32), "Content-Length: %d\r\n\r\n", len(body)), body...)
	s.writing.Lock()
	defer s.writing.Unlock()
	if _, err = s.out.Write(frame); err != nil {
		s.onWriteError()
	}
	return err
}

// Close leaves both ends open: they belong to the caller of Serve.
func (s *stream) Close() error { return nil }

func rpcError(code int64, format string, args ...any) *jsonrpc2.Error {
	return &jsonrpc2.Error{Code: code, Message: fmt.Sprintf(format, args...)}
}
