package value

import (
	"net/netip"
	"strconv"
	"strings"
	"unicode"

	"heat-ls/internal/syntax"
	"heat-ls/internal/wording"
)

// Format is a language that Render writes.
type Format string

// The formats.
const (
	YAML Format = "yaml"
	JSON Format = "json"
)

const indentStep = "  "

// MaxRendered is the most bytes of values that one command or view prints.
const MaxRendered = 64 << 20

// RenderedSize estimates what Render makes of v, and stops counting past MaxRendered.
func RenderedSize(v Value) int { return addRenderedSize(0, v, 1) }

func addRenderedSize(size int, v Value, depth int) int {
	text, _ := Spelled(v)
	size += len(text) + (1+strings.Count(text, "\n"))*depth*len(indentStep)
	for _, key := range v.Keys() {
		size += len(key)
	}
	for i := 0; i < v.Len() && size <= MaxRendered && v.marks&Hidden == 0; i++ {
		size = addRenderedSize(size, v.parts.items[i], depth+1)
	}
	return size
}

// Render prints the whole of v, indented and with no final newline. A hidden or
// unknown part is written as by Show in YAML, and as {"$unknown": "TYPE"} in JSON.
func Render(v Value, format Format) string {
	if format == JSON {
		readable := jsonNotation
		readable.quote, readable.standIn = appendReadableString, jsonStandIn
		return string(readable.append(nil, v, "\n"))
	}
	return string(appendYAML(nil, v, ""))
}

func jsonStandIn(v Value) (string, bool) {
	if _, replaced := standIn(v); !replaced {
		return "", false
	}
	if text, ok := Spelled(v); ok {
		return `{"$unknown": "string", "text": ` + string(appendReadableString(nil, text)) + "}", true
	}
	return `{"$unknown": "` + expectedKinds(v).String() + `"}`, true
}

// appendYAML writes v from the current column; its further lines start with indent.
func appendYAML(out []byte, v Value, indent string) []byte {
	v = spelledOut(v)
	if text, replaced := standIn(v); replaced {
		return append(out, text...)
	}
	switch {
	case v.kind == String && fitsLiteralBlock(v.text):
		return appendLiteralBlock(out, v.text, max(indent, indentStep))
	case v.kind == String:
		return appendYAMLString(out, v.text)
	case v.kind == Float:
		return append(out, yamlFloat(v.Float())...)
	case v.Len() == 0:
		return jsonNotation.append(out, v, "")
	}
	inner := indent + indentStep
	for i, item := range v.parts.items {
		if i > 0 {
			out = append(append(out, '\n'), indent...)
		}
		switch _, replaced := standIn(item); {
		case v.kind == List:
			out = append(out, "- "...)
		case item.Len() == 0 || replaced:
			out = append(appendYAMLString(out, v.parts.keys[i]), ": "...)
		default:
			out = append(append(appendYAMLString(out, v.parts.keys[i]), ":\n"...), inner...)
		}
		out = appendYAML(out, item, inner)
	}
	return out
}

func appendYAMLString(out []byte, s string) []byte {
	if staysPlain(s) {
		return append(out, s...)
	}
	return strconv.AppendQuote(out, s)
}

// staysPlain reports whether s surely reads back as the same string without quotes.
func staysPlain(s string) bool {
	switch strings.ToLower(s) {
	case "", "null", "true", "false", "yes", "no", "on", "off", "y", "n":
		return false
	}
	address, _, _ := strings.Cut(s, "/")
	ip, _ := netip.ParseAddr(address)
	first := []rune(wording.Start(s, 1))[0]
	return (unicode.IsLetter(first) || first == '/' || ip.Is4()) &&
		!strings.ContainsFunc(s, func(r rune) bool { return !unicode.IsPrint(r) }) &&
		!strings.Contains(s, ": ") && !strings.Contains(s, " #") &&
		!strings.HasSuffix(s, ":") && !strings.HasSuffix(s, " ")
}

func fitsLiteralBlock(s string) bool {
	return strings.Contains(strings.TrimSuffix(s, "\n"), "\n") &&
		!strings.ContainsAny(s[:1], " \t\n") && !strings.HasSuffix(s, "\n\n") &&
		!strings.ContainsFunc(s, func(r rune) bool { return !unicode.IsPrint(r) && r != '\n' && r != '\t' })
}

func appendLiteralBlock(out []byte, s, indent string) []byte {
	s, endsLine := strings.CutSuffix(s, "\n")
	out = append(out, '|')
	if !endsLine {
		out = append(out, '-')
	}
	for line := range strings.SplitSeq(s, "\n") {
		out = append(out, '\n')
		if line != "" {
			out = append(append(out, indent...), line...)
		}
	}
	return out
}

// yamlFloat writes f for YAML 1.1, where a float needs its dot.
func yamlFloat(f float64) string {
	text := syntax.FormatFloat(f)
	if strings.Contains(text, ".") {
		return text
	}
	return strings.NewReplacer("nan", ".nan", "inf", ".inf", "e", ".0e").Replace(text)
}
