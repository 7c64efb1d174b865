package analysis

import (
	"encoding/base64"
	"path/filepath"
	"strings"
	"unicode/utf8"

	"heat-ls/internal/diag"
	"heat-ls/internal/files"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template/environment"
	"heat-ls/internal/value"
)

// sentSize measures what the client sends. It leaves out the URLs that stand for
// the files' names, which depend on the machine.
type sentSize struct {
	// characters is the length of a text, and json its length in JSON, which has only ASCII.
	characters, json int
	// escapes counts the quotes and backslashes in that JSON.
	escapes int
}

func (s *sentSize) add(other sentSize) {
	s.characters, s.json, s.escapes = s.characters+other.characters, s.json+other.json, s.escapes+other.escapes
}

// encoded is the size of the JSON, taken as a text: the client encodes templates
// and environments anew, and puts the result among the files.
func (s sentSize) encoded() sentSize { return sentSize{characters: s.json, json: s.json + s.escapes} }

func plainSize(length int) sentSize { return sentSize{characters: length, json: length} }

func textSize(text string) (s sentSize) {
	const unicodeEscape = len(`\u0000`)
	for _, char := range text {
		switch s.characters++; {
		case char == '"' || char == '\\':
			s.json, s.escapes = s.json+2, s.escapes+2
		case char >= ' ' && char <= '~':
			s.json++
		case strings.ContainsRune("\b\f\n\r\t", char):
			s.json, s.escapes = s.json+2, s.escapes+1
		case char <= 0xFFFF:
			s.json, s.escapes = s.json+unicodeEscape, s.escapes+1
		default:
			s.json, s.escapes = s.json+2*unicodeEscape, s.escapes+2
		}
	}
	return s
}

func treeSize(n *syntax.Node) (s sentSize) {
	const separator = len(", ")
	switch {
	case n == nil:
	case n.Kind == syntax.String:
		s = textSize(n.Text)
		s.add(sentSize{2, 2, 2})
	case n.Kind == syntax.Null:
		s = plainSize(len("null"))
	case n.Kind != syntax.List && n.Kind != syntax.Map:
		s = plainSize(len(n.Text))
	default:
		s = plainSize(separator * max(1, len(n.Items())+2*len(n.Entries())))
		for _, item := range n.Items() {
			s.add(treeSize(item))
		}
		for _, entry := range n.Entries() {
			s.add(treeSize(entry.Key))
			s.add(treeSize(entry.Value))
		}
	}
	return s
}

var (
	templateSize    = files.Derive(func(f *files.File) sentSize { return treeSize(f.Doc().Root) })
	environmentSize = files.Derive(func(f *files.File) sentSize { return treeSize(f.Environment().Doc.Root) })
	// contentSize is for any other file. One that is not UTF-8 is sent as lines of base64.
	contentSize = files.Derive(func(f *files.File) sentSize {
		if utf8.ValidString(f.Text) {
			return textSize(f.Text)
		}
		const lineLength = 76
		letters := base64.StdEncoding.EncodedLen(len(f.Text))
		lines := (letters + lineLength - 1) / lineLength
		return sentSize{characters: letters + lines, json: letters + len(`\n`)*lines}
	})
)

// count adds a file to the request. The engine tries to parse every file as a
// template, so the limit for templates holds for scripts too.
func (b *requestBody) count(file *files.File, size sentSize, namedAt syntax.Place) {
	if b.size += size.json; size.characters > heatMaxFileSize {
		b.report(diag.New(diag.HeatLimit, namedAt, "%s is sent as %d characters, and Heat's max_template_size is %d for any file unless the operator raised it",
			filepath.Base(file.Path), size.characters, heatMaxFileSize))
	}
}

func (b *requestBody) checkSize(root *files.File, arguments []environment.Setting) {
	for _, argument := range arguments {
		text, _ := value.JSONText(argument.Value)
		b.size += len(text)
	}
	if b.size > heatMaxRequest {
		b.report(diag.New(diag.HeatLimit, root.Doc().Top(root.Path), "this stack's files make a request of over %d bytes, "+
			"which is Heat's max_json_body_size unless the operator raised it", heatMaxRequest))
	}
}
