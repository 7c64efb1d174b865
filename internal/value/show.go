package value

import (
	"strings"
	"unicode"
	"unicode/utf8"

	"heat-ls/internal/wording"
)

// shownLength is about how many characters of a value a message has room for.
const shownLength = 60

// Show prints v for a message: on one line, much as JSON, cut short, and with
// nothing of its hidden parts.
func Show(v Value) string {
	v = spelledOut(v)
	shown := jsonNotation
	shown.quote, shown.standIn, shown.room = appendShortString, shownStandIn, utf8.UTFMax*2*shownLength
	text := string(shown.append(nil, v, ""))
	if utf8.RuneCountInString(text) <= shownLength+len(`..."`) {
		return text
	}
	closer := map[Kind]string{String: `"`, List: "]", Map: "}", Unknown: ">"}[v.Kind()]
	return strings.TrimRight(wording.Start(text, shownLength), `\`) + "..." + closer
}

func appendShortString(out []byte, s string) []byte {
	return appendReadableString(out, wording.Start(s, 2*shownLength))
}

func shownStandIn(v Value) (string, bool) {
	if text, ok := Spelled(v); ok && v.kind == Unknown {
		return string(appendShortString(nil, text)), true
	}
	return standIn(v)
}

// standIn returns what is printed in place of v, if v is hidden or unknown.
// Every way of printing asks here first.
func standIn(v Value) (string, bool) {
	switch {
	case v.marks&Hidden != 0:
		return "<hidden>", true
	case v.kind != Unknown:
		return "", false
	case v.text != "":
		escaped := appendReadableString(nil, v.text)
		return "<" + strings.ReplaceAll(string(escaped[1:len(escaped)-1]), `\"`, `"`) + ">", true
	case expectedKinds(v)&Any == Any:
		return "<unknown>", true
	default:
		return "<unknown " + expectedKinds(v).String() + ">", true
	}
}

// expectedKinds prefers an attribute's documented kinds to its possible ones.
func expectedKinds(v Value) Kind {
	if declared := v.Declared(); declared != 0 {
		return declared
	}
	return v.Possible()
}

func appendReadableString(out []byte, s string) []byte {
	return appendJSONString(out, s, unicode.IsPrint)
}

// String is Show, so that no format verb prints a hidden value.
func (v Value) String() string { return Show(v) }
