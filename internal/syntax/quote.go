package syntax

import (
	"fmt"
	"strconv"
	"strings"
	"unicode/utf16"
	"unicode/utf8"
)

// NeedsQuotes reports whether s, written bare as a key or value, would be read
// as anything but the string s. Flow says that it stands inside [] or {}.
func NeedsQuotes(s string, flow bool) bool {
	if kind, _, _ := resolvePlain(s); kind != String {
		return true
	}
	if strings.ContainsFunc(s, needsEscape) || !utf8.ValidString(s) || s != strings.TrimSpace(s) {
		return true
	}
	if flow && strings.ContainsAny(s, ",[]{}?") {
		return true
	}
	return !startsPlain(s, 0, flow) || isDocumentMarker(s, 0) ||
		strings.Contains(s, ": ") || strings.Contains(s, " #") || strings.HasSuffix(s, ":")
}

// Quote returns s in double quotes, in a form that both YAML and JSON read.
func Quote(s string) string {
	var quoted strings.Builder
	quoted.WriteByte('"')
	for _, r := range s {
		switch i := strings.IndexRune("\"\\\n\r\t", r); {
		case i >= 0:
			quoted.WriteByte('\\')
			quoted.WriteByte(`"\nrt`[i])
		case needsEscape(r):
			fmt.Fprintf(&quoted, `\u%04x`, r)
		default:
			quoted.WriteRune(r)
		}
	}
	quoted.WriteByte('"')
	return quoted.String()
}

func needsEscape(r rune) bool {
	return r < ' ' || isForbidden(r) || r == 0x85 || r == 0x2028 || r == 0x2029 || r == 0xFEFF
}

// isForbidden reports whether YAML text cannot hold a character.
func isForbidden(r rune) bool {
	return r < ' ' && r != '\t' && r != '\n' && r != '\r' || 0x7F <= r && r < 0xA0 && r != 0x85 || r == 0xFFFE || r == 0xFFFF
}

// startsPlain reports whether an unquoted scalar can start at i.
func startsPlain(text string, i int, flow bool) bool {
	switch byteAt(text, i) {
	case '-':
		return !isSeparatorAt(text, i+1)
	case '?', ':':
		return !flow && !isSeparatorAt(text, i+1)
	case ',', '[', ']', '{', '}', '#', '&', '*', '!', '|', '>', '\'', '"', '%', '@', '`':
		return false
	}
	return !isSeparatorAt(text, i)
}

// isDocumentMarker reports whether the line that starts at i is "---" or "...".
func isDocumentMarker(text string, i int) bool {
	return (strings.HasPrefix(text[i:], "---") || strings.HasPrefix(text[i:], "...")) && isSeparatorAt(text, i+3)
}

// The escapes of one letter in YAML, and what they stand for.
const escapeLetters = "\"\\/bfnrt0ave \tN_LP"

var escapeValues = [len(escapeLetters)]rune{
	'"', '\\', '/', '\b', '\f', '\n', '\r', '\t', 0, '\a', '\v', 0x1B, ' ', '\t', 0x85, 0xA0, 0x2028, 0x2029,
}

// unescape reads the YAML escape whose backslash is at i. JSON's escapes are a
// subset. A surrogate pair counts as one escape; half of one gives U+FFFD.
func unescape(text string, i int) (r rune, end int, ok bool) {
	letter := byteAt(text, i+1)
	if n := strings.IndexByte(escapeLetters, letter); n >= 0 {
		return escapeValues[n], i + 2, true
	}
	n := strings.IndexByte("xuU", letter)
	if n < 0 {
		return 0, runeEnd(text, i+1), false
	}
	end = i + 2 + 2<<n
	if r, ok = hexAt(text, i+2, end); !ok {
		return 0, i + 2, false
	}
	if !utf16.IsSurrogate(r) {
		return r, end, true
	}
	if low, ok := hexAt(text, end+2, end+6); ok && text[end:end+2] == `\u` {
		if pair := utf16.DecodeRune(r, low); pair != utf8.RuneError {
			return pair, end + 6, true
		}
	}
	return utf8.RuneError, end, true
}

func hexAt(text string, start, end int) (r rune, ok bool) {
	if end > len(text) {
		return 0, false
	}
	code, err := strconv.ParseUint(text[start:end], 16, 32)
	return rune(code), err == nil && code <= utf8.MaxRune
}
