package value

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf16"

	"heat-ls/internal/syntax"
)

// Text is Python's str(v). It fails if any part of v is unknown. The result
// may hold hidden parts, so it is for computing with and never for messages.
func Text(v Value) (string, bool) {
	if v.kind == String {
		return v.text, true
	}
	return Repr(v)
}

// Repr is Python's repr(v), under the same terms as Text.
func Repr(v Value) (string, bool) {
	if !v.Known() {
		return "", false
	}
	return string(pythonNotation.append(nil, v, "")), true
}

// JSONText is Python's json.dumps(v, sort_keys=True), under the same terms as Text.
func JSONText(v Value) (string, bool) {
	if !v.Known() {
		return "", false
	}
	sorted := jsonNotation
	sorted.sortKeys = true
	return string(sorted.append(nil, v, "")), true
}

// notation is one of the ways to write data in brackets, as Python and JSON do.
type notation struct {
	null, yes, no string
	nan, infinity string
	quote         func([]byte, string) []byte
	sortKeys      bool
	// standIn is set for printing. It gives the text for a value that is not written as it is.
	standIn func(Value) (string, bool)
	// room, if set, is the number of bytes after which items are left out.
	room int
}

var (
	pythonNotation = notation{null: "None", yes: "True", no: "False", nan: "nan", infinity: "inf", quote: appendPythonString}
	jsonNotation   = notation{null: "null", yes: "true", no: "false", nan: "NaN", infinity: "Infinity", quote: appendASCIIString}
)

// append writes v on one line, or if lineStart is a line break and an indentation, each item on its own.
func (n *notation) append(out []byte, v Value, lineStart string) []byte {
	if n.standIn != nil {
		if text, replaced := n.standIn(v); replaced {
			return append(out, text...)
		}
	}
	if v.kind == String {
		return n.quote(out, v.text)
	}
	if !v.Is(List | Map) {
		return append(out, n.word(v)...)
	}
	keys, brackets := v.Keys(), "[]"
	if v.kind == Map {
		brackets = "{}"
	}
	separator, inner := ", ", ""
	if lineStart != "" {
		separator, inner = ",", lineStart+indentStep
	}
	if n.sortKeys && keys != nil {
		keys = slices.Sorted(slices.Values(keys))
	}
	out = append(out, brackets[0])
	for i, item := range v.parts.items {
		if n.room > 0 && len(out) > n.room {
			break
		}
		if i > 0 {
			out = append(out, separator...)
		}
		if out = append(out, inner...); v.kind == Map {
			out, item = append(n.quote(out, keys[i]), ": "...), v.parts.items[v.parts.find(keys[i])]
		}
		out = n.append(out, item, inner)
	}
	if v.Len() > 0 {
		out = append(out, lineStart...)
	}
	return append(out, brackets[1])
}

// word writes null, a boolean or a number.
func (n *notation) word(v Value) string {
	switch f := v.Float(); {
	case v.Bool():
		return n.yes
	case v.kind == Bool:
		return n.no
	case v.kind == Int && v.text != "":
		return v.text
	case v.kind == Int:
		return strconv.FormatInt(int64(v.bits), 10)
	case v.kind != Float:
		return n.null
	case math.IsNaN(f):
		return n.nan
	default:
		return strings.Replace(syntax.FormatFloat(f), "inf", n.infinity, 1)
	}
}

func appendPythonString(out []byte, s string) []byte {
	quote := '\''
	if strings.Contains(s, "'") && !strings.Contains(s, `"`) {
		quote = '"'
	}
	out = append(out, byte(quote))
	for _, r := range s {
		switch short := strings.IndexRune("\t\n\r", r); {
		case r == quote || r == '\\':
			out = append(out, '\\', byte(r))
		case short >= 0:
			out = append(out, '\\', "tnr"[short])
		case unicode.IsPrint(r):
			out = append(out, string(r)...)
		case r <= 0xff:
			out = fmt.Appendf(out, `\x%02x`, r)
		case r <= 0xffff:
			out = fmt.Appendf(out, `\u%04x`, r)
		default:
			out = fmt.Appendf(out, `\U%08x`, r)
		}
	}
	return append(out, byte(quote))
}

func appendASCIIString(out []byte, s string) []byte {
	return appendJSONString(out, s, func(r rune) bool { return ' ' <= r && r <= '~' })
}

// appendJSONString quotes s, and escapes each character that is not to be kept.
func appendJSONString(out []byte, s string, keep func(rune) bool) []byte {
	out = append(out, '"')
	for _, r := range s {
		switch short := strings.IndexRune("\"\\\b\f\n\r\t", r); {
		case short >= 0:
			out = append(out, '\\', `"\bfnrt`[short])
		case keep(r):
			out = append(out, string(r)...)
		default:
			for _, unit := range utf16.AppendRune(nil, r) {
				out = fmt.Appendf(out, `\u%04x`, unit)
			}
		}
	}
	return append(out, '"')
}
