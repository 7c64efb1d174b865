package syntax

import (
	"strings"
	"unicode"
	"unicode/utf8"
)

const whiteSpace = " \t\r\n"

func isBlank(c byte) bool { return c == ' ' || c == '\t' }

// byteAt returns 0 outside the text.
func byteAt(text string, i int) byte {
	if i < 0 || i >= len(text) {
		return 0
	}
	return text[i]
}

// breakWidth returns the length of the line break at i, or 0. YAML 1.1 also
// breaks lines at U+0085, U+2028 and U+2029.
func breakWidth(text string, i int) int {
	switch byteAt(text, i) {
	case '\n':
		return 1
	case '\r':
		if byteAt(text, i+1) == '\n' {
			return 2
		}
		return 1
	case 0xC2:
		if byteAt(text, i+1) == 0x85 {
			return 2
		}
	case 0xE2:
		if byteAt(text, i+1) == 0x80 && byteAt(text, i+2)|1 == 0xA9 {
			return 3
		}
	}
	return 0
}

// spaceWidth returns the length of the blank or line break at i, or 0.
func spaceWidth(text string, i int) int {
	if isBlank(byteAt(text, i)) {
		return 1
	}
	return breakWidth(text, i)
}

func isLineEnd(text string, i int) bool { return i >= len(text) || breakWidth(text, i) > 0 }

// isSeparatorAt reports whether white space or the end of the text is at i.
func isSeparatorAt(text string, i int) bool { return i >= len(text) || spaceWidth(text, i) > 0 }

func lineStart(text string, i int) int { return strings.LastIndexAny(text[:i], "\r\n") + 1 }

func lineEnd(text string, i int) int {
	for ; i < len(text); i++ {
		if c := text[i]; (c <= '\r' || c >= 0xC2) && breakWidth(text, i) > 0 {
			break
		}
	}
	return i
}

func nextLine(text string, i int) int {
	i = lineEnd(text, i)
	return i + breakWidth(text, i)
}

func skipBlanks(text string, i int) int {
	for i < len(text) && isBlank(text[i]) {
		i++
	}
	return i
}

func skipSpace(text string, i int) int {
	for {
		i = skipBlanks(text, i)
		width := breakWidth(text, i)
		if width == 0 {
			return i
		}
		i += width
	}
}

// skipTrivia skips white space and comments.
func skipTrivia(text string, i int) int {
	for i = skipSpace(text, i); byteAt(text, i) == '#'; {
		i = skipSpace(text, lineEnd(text, i))
	}
	return i
}

// Skip returns the start of the first token from an offset on, which is not inside one.
func (d *Document) Skip(offset int) int { return skipTrivia(d.Text, offset) }

// trimmed returns a span without the white space at its end.
func trimmed(text string, start, end int) Span {
	return Span{start, start + len(strings.TrimRight(text[start:end], whiteSpace))}
}

func runeStart(text string, i int) int {
	for i > 0 && i < len(text) && !utf8.RuneStart(text[i]) {
		i--
	}
	return i
}

func runeEnd(text string, i int) int {
	_, size := utf8.DecodeRuneInString(text[i:])
	return i + size
}

// quotedEnd returns the offset after the quoted scalar that opens at start, or
// the end of the text.
func quotedEnd(text string, start int) (end int, closed bool) {
	quote := text[start]
	for i := start + 1; i < len(text); i++ {
		switch c := text[i]; {
		case c == '\\' && quote == '"', c == '\'' && quote == '\'' && byteAt(text, i+1) == '\'':
			i++
		case c == quote:
			return i + 1, true
		}
	}
	return len(text), false
}

// propertyEnd returns the offset after the anchor, alias or tag at start.
func propertyEnd(text string, start int) int {
	i := start + 1
	if text[start] == '!' {
		for !isSeparatorAt(text, i) && text[i] != '}' && text[i] != '{' {
			i++
		}
		return i
	}
	return nameEnd(text, i)
}

func nameEnd(text string, i int) int {
	for isNameByte(byteAt(text, i)) {
		i++
	}
	return i
}

// IsDigit knows only ASCII.
func IsDigit(c byte) bool { return '0' <= c && c <= '9' }

// IsAlphanumeric knows only ASCII.
func IsAlphanumeric(c byte) bool { return IsDigit(c) || 'a' <= c|0x20 && c|0x20 <= 'z' }

func isNameByte(c byte) bool { return IsAlphanumeric(c) || c == '_' || c == '-' }

func isFlowIndicator(c byte) bool { return c == ',' || c == '[' || c == ']' || c == '{' || c == '}' }

// closerOf returns the bracket that closes "[" or "{".
func closerOf(opener byte) byte { return opener + 2 }

// IsPythonSpace is str.isspace, which also counts the four ASCII separators.
func IsPythonSpace(r rune) bool { return unicode.IsSpace(r) || 0x1c <= r && r <= 0x1f }
