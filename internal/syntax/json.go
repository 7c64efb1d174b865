package syntax

import (
	"encoding/json"
	"strings"
	"unicode/utf8"
)

// ParseJSON reads what Python's json.loads reads, NaN and Infinity included,
// to a depth of MaxDepth. Its error is an Error.
func ParseJSON(text string) (*Node, error) {
	r := jsonReader{builder: builder{doc: &Document{}}, text: text, stopAtError: true}
	r.document()
	if len(r.doc.Errors) > 0 {
		return nil, r.doc.Errors[0]
	}
	return r.doc.Root, nil
}

// readJSON reads on after errors.
func readJSON(text string, body Span) *Document {
	r := jsonReader{builder: builder{doc: &Document{JSON: true}}, text: text[:body.End], pos: body.Start, stopAtError: true}
	retry := r
	if r.document(); len(r.doc.Errors) == 0 {
		return r.doc
	}
	retry.doc, retry.stopAtError = &Document{JSON: true}, false
	retry.unclosed = countUnclosed(retry.text)
	retry.document()
	if len(retry.doc.Errors) == 0 {
		retry.doc.Errors = r.doc.Errors
	}
	return retry.doc
}

// opensLikeJSON reports whether the first key of a map is in double quotes.
func opensLikeJSON(text string) bool {
	first := byteAt(text, skipSpace(text, skipSpace(text, 0)+1))
	return first == '"' || first == '}' || first == 0
}

type jsonReader struct {
	builder
	text        string
	pos         int
	stopAtError bool
	// The members of all open collections, innermost last.
	openItems   []*Node
	openEntries []Entry

	// indent is that of the line at pos, whose first token is at lineFirst.
	indent, lineFirst int
	// unclosed is by how many the opening brackets outnumber the closing ones.
	// Only while it is not 0 does indentation overrule brackets.
	unclosed int
	// reported is the line of the last error. Others on it would be its echoes.
	reported Span
}

func (r *jsonReader) fail(span Span, message string) { r.failWith(Error{Span: span, Message: message}) }

func (r *jsonReader) failWith(e Error) {
	if len(r.doc.Errors) == 0 || !r.stopAtError && len(r.doc.Errors) < MaxErrors && !r.reported.Touches(e.Span.Start) {
		r.report(e)
		r.reported = Span{lineStart(r.text, e.Span.Start), lineEnd(r.text, e.Span.Start)}
	}
	if r.stopAtError {
		r.pos = len(r.text)
	}
}

func (r *jsonReader) document() {
	if r.skipSpace(); r.pos == len(r.text) {
		r.fail(Span{0, r.pos}, "expected a JSON value, but the text is empty")
		return
	}
	r.doc.Root = r.value()
	if r.skipSpace(); r.pos < len(r.text) {
		r.fail(trimmed(r.text, r.pos, max(lineEnd(r.text, r.pos), runeEnd(r.text, r.pos))), "the JSON value has ended, but more text follows; check the brackets above")
		r.doc.Root.Partial = r.doc.Root.Kind == Map || r.doc.Root.Kind == List
		seal(r.doc.Root)
	}
}

func (r *jsonReader) skipSpace() {
	for r.pos < len(r.text) {
		switch r.text[r.pos] {
		case ' ', '\t':
			r.pos++
		case '\n', '\r':
			r.lineFirst = skipBlanks(r.text, r.pos+1)
			r.indent, r.pos = r.lineFirst-r.pos-1, r.lineFirst
		default:
			start, end := r.pos, jsonCommentEnd(r.text, r.pos)
			if end == start {
				return
			}
			r.pos = end
			r.fail(Span{start, end}, "JSON does not allow comments")
		}
	}
}

// jsonCommentEnd returns start if nothing like a comment is there.
func jsonCommentEnd(text string, start int) int {
	switch c, next := text[start], byteAt(text, start+1); {
	case c == '#', c == '/' && next == '/':
		return lineEnd(text, start)
	case c == '/' && next == '*':
		if length := strings.Index(text[start:], "*/"); length >= 0 {
			return start + length + 2
		}
		return len(text)
	}
	return start
}

func (r *jsonReader) value() *Node {
	start := r.pos
	switch r.text[start] {
	case '{', '[':
		if len(r.trail) < MaxDepth {
			return r.collection()
		}
		r.skipCollection()
		span := Span{start, r.pos}
		r.failWith(Error{Span: Span{start, start + 1}, Message: depthMessage, Cause: OverLimit})
		return brokenNode(span)
	case '"':
		return r.string()
	}
	r.pos = jsonWordEnd(r.text, start)
	span := trimmed(r.text, start, r.pos)
	switch word := r.text[span.Start:span.End]; word {
	case "true", "false":
		return r.scalar(Bool, Plain, span, word)
	case "null":
		return r.scalar(Null, Plain, span, "")
	case "NaN", "Infinity", "-Infinity":
		return r.scalar(Float, Plain, span, strings.ToLower(strings.TrimSuffix(word, "inity")))
	default:
		return r.number(span, word)
	}
}

// jsonWordEnd returns the end of a token that is not in double quotes.
func jsonWordEnd(text string, start int) int {
	if text[start] == '\'' {
		if length := strings.IndexAny(text[start+1:], "'\r\n"); length >= 0 && text[start+1+length] == '\'' {
			return start + length + 2
		}
	}
	end := runeEnd(text, start)
	for end < len(text) && strings.IndexByte(",[]{}\" \t\r\n", text[end]) < 0 {
		if text[end] == ':' && text[end-1] != ':' && byteAt(text, end+1) != ':' {
			break
		}
		end++
	}
	return end
}

func (r *jsonReader) number(span Span, word string) *Node {
	kind, parse := Int, parseInt
	switch first := byteAt(word, 0); {
	case IsDigit(first) && isSmallDecimal(word):
		return r.scalar(Int, Plain, span, word)
	case !IsDigit(first) && first != '-', !json.Valid([]byte(word)):
		r.fail(span, "expected a JSON value: text in double quotes, a number, true, false, null, a list or a map")
		return brokenNode(span)
	case strings.ContainsAny(word, ".eE"):
		kind, parse = Float, parseFloat
	}
	text, err := parse(word)
	if err != nil {
		r.fail(span, err.Error())
		return brokenNode(span)
	}
	return r.scalar(kind, Plain, span, text)
}

// jsonStringEnd returns the offset after a string, or the end of its line.
func jsonStringEnd(text string, start int) (end int, closed bool) {
	for i := start + 1; i < len(text); i++ {
		switch text[i] {
		case '"':
			return i + 1, true
		case '\n', '\r':
			return i, false
		case '\\':
			if next := byteAt(text, i+1); next == '"' || next == '\\' {
				i++
			}
		}
	}
	return len(text), false
}

func (r *jsonReader) string() *Node {
	end, closed := jsonStringEnd(r.text, r.pos)
	span := trimmed(r.text, r.pos, end)
	r.pos = end
	if !closed {
		r.fail(span, `the string has no closing quote on its line; write a line break in JSON as \n`)
		return brokenNode(span)
	}
	var decoded []byte
	copied := span.Start + 1
	for i := copied; i < end-1; i++ {
		switch c := r.text[i]; {
		case c < ' ':
			r.fail(Span{i, i + 1}, `a JSON string cannot hold a raw tab or control character; write it as an escape such as \t`)
			return brokenNode(span)
		case c == '\\':
			char, after, ok := unescape(r.text, i)
			if !ok || strings.IndexByte(`"\/bfnrtu`, r.text[i+1]) < 0 {
				r.fail(Span{i, after}, `JSON has no such escape; write a backslash as \\`)
				return brokenNode(span)
			}
			decoded = utf8.AppendRune(append(decoded, r.text[copied:i]...), char)
			i, copied = after-1, after
		}
	}
	text := r.text[copied : end-1]
	if decoded != nil {
		text = string(decoded) + text
	}
	return r.scalar(String, DoubleQuoted, span, text)
}
