package yaql

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"heat-ls/internal/syntax"
	"heat-ls/internal/wording"
)

type tokenKind uint8

const (
	endToken tokenKind = iota
	literalToken
	wordToken
	variableToken
	callToken // a name and the parenthesis that touches it
	symbolToken
)

type token struct {
	kind    tokenKind
	text    string
	literal object
	span    syntax.Span
}

// symbols has each symbol before those that are a prefix of it.
var symbols = [...]string{
	"?.", "=~", "!~", ">=", "<=", "!=", "->", "=>",
	".", "+", "-", "*", "/", ">", "<", "=", "(", ")", "[", "]", "{", "}", ",",
}

// foreignSymbols says how yaql writes what other languages write with these characters.
var foreignSymbols = map[rune]string{
	'&': `write "and"`, '|': `write "or"`, '!': `write "not"`, '%': `write "mod"`,
	':': `a key and its value are joined by "=>"`, '#': "yaql has no comments",
	'‘': "use straight quotes", '’': "use straight quotes", '“': "use straight quotes", '”': "use straight quotes",
}

type lexer struct {
	text   string
	offset int
}

func malformed(span syntax.Span, format string, args ...any) *Error {
	return &Error{Kind: Malformed, Span: span, Message: fmt.Sprintf(format, args...)}
}

func isWordRune(r rune) bool { return r == '_' || unicode.IsLetter(r) || unicode.IsNumber(r) }

// skip returns the end of the run of matching runes that starts at offset.
func (l *lexer) skip(offset int, matches func(rune) bool) int {
	return len(l.text) - len(strings.TrimLeftFunc(l.text[offset:], matches))
}

func (l *lexer) take(kind tokenKind, end int, literal object) token {
	t := token{kind, l.text[l.offset:end], literal, syntax.Span{Start: l.offset, End: end}}
	l.offset = end
	return t
}

func (l *lexer) next() token {
	l.offset = l.skip(l.offset, func(r rune) bool { return strings.ContainsRune(" \t\r\n", r) })
	rest := l.text[l.offset:]
	first, width := utf8.DecodeRuneInString(rest)
	switch {
	case rest == "":
		return l.take(endToken, l.offset, nil)
	case first == '$':
		return l.take(variableToken, l.skip(l.offset+1, isWordRune), nil)
	case unicode.IsDigit(first):
		return l.number()
	case isWordRune(first):
		return l.word()
	case first == '\'' || first == '"' || first == '`':
		return l.quoted(rest[0])
	}
	for _, symbol := range symbols {
		if strings.HasPrefix(rest, symbol) {
			return l.take(symbolToken, l.offset+len(symbol), nil)
		}
	}
	err := malformed(syntax.Span{Start: l.offset, End: l.offset + width}, "%q cannot stand outside quotes", rest[:width])
	if advice, ok := foreignSymbols[first]; ok {
		err.Message += "; " + advice
	}
	panic(err)
}

func (l *lexer) number() token {
	end := l.skip(l.offset, unicode.IsDigit)
	if wordEnd := l.skip(end, isWordRune); wordEnd > end {
		t := l.take(wordToken, wordEnd, nil)
		panic(malformed(t.span, "%s is neither a number nor a name; put text in quotes", quote(t.text)))
	}
	if strings.HasPrefix(l.text[end:], ".") {
		if last := l.skip(end+1, unicode.IsDigit); last > end+1 && l.skip(last, isWordRune) == last {
			if f, err := strconv.ParseFloat(l.text[l.offset:last], 64); err == nil {
				return l.take(literalToken, last, f)
			}
			return l.take(literalToken, last, unsupported{})
		}
	}
	if i, err := strconv.ParseInt(l.text[l.offset:end], 10, 64); err == nil {
		return l.take(literalToken, end, i)
	}
	return l.take(literalToken, end, unsupported{})
}

func (l *lexer) word() token {
	end := l.skip(l.offset, isWordRune)
	if strings.HasPrefix(l.text[end:], "(") {
		return l.take(callToken, end+1, nil)
	}
	word := l.text[l.offset:end]
	switch word {
	case "true", "false":
		return l.take(literalToken, end, word == "true")
	case "null":
		return l.take(literalToken, end, nil)
	case "and", "or", "not", "in", "mod":
		return l.take(symbolToken, end, nil)
	}
	t := l.take(wordToken, end, word)
	if strings.HasPrefix(word, "__") {
		panic(malformed(t.span, "the name %s starts with two underscores; put it in quotes", quote(word)))
	}
	return t
}

func (l *lexer) quoted(mark byte) token {
	for i := l.offset + 1; i < len(l.text); i++ {
		switch {
		case strings.HasPrefix(l.text[i:], "\\\n"):
			panic(malformed(syntax.Span{Start: i, End: i + 1}, "a backslash cannot end a line inside a string"))
		case l.text[i] == '\\':
			i++
		case l.text[i] == mark && mark == '`':
			return l.take(literalToken, i+1, strings.ReplaceAll(l.text[l.offset+1:i], "\\`", "`"))
		case l.text[i] == mark:
			return l.take(literalToken, i+1, unescape(l.text[l.offset+1:i], l.offset+1))
		}
	}
	panic(malformed(syntax.Span{Start: l.offset, End: len(l.text)}, "the string has no closing %c", mark))
}

// hexDigits is the length of each escape that spells a character's number.
var hexDigits = map[byte]int{'x': 2, 'u': 4, 'U': 8}

// unescape decodes a string's body, which starts at offset. A backslash that
// starts no escape stays.
func unescape(body string, offset int) object {
	const letters, meanings = `\'"abfnrtv`, "\\'\"\a\b\f\n\r\t\v"
	var out strings.Builder
	spelled := true
	for i := 0; i < len(body); i++ {
		if body[i] != '\\' || i+1 == len(body) {
			out.WriteByte(body[i])
			continue
		}
		letter, rest := body[i+1], body[i+2:]
		digits, _, _ := strings.Cut(wording.Start(rest, hexDigits[letter]), "\n")
		complete := utf8.RuneCountInString(digits) == hexDigits[letter]
		switch simple := strings.IndexByte(letters, letter); {
		case simple >= 0:
			out.WriteByte(meanings[simple])
			i++
		case '0' <= letter && letter <= '7':
			var code rune
			for last := min(i+3, len(body)-1); i < last && '0' <= body[i+1] && body[i+1] <= '7'; i++ {
				code = code*8 + rune(body[i+1]-'0')
			}
			out.WriteRune(code)
		case digits != "" && complete:
			end := i + 2 + len(digits)
			code, err := strconv.ParseUint(digits, 16, 32)
			if err != nil || code > unicode.MaxRune {
				panic(malformed(syntax.Span{Start: offset + i, End: offset + end},
					`\%c must be followed by a character's number in %d hexadecimal digits; write \\ for a backslash`,
					letter, hexDigits[letter]))
			}
			spelled = spelled && utf8.ValidRune(rune(code))
			out.WriteRune(rune(code))
			i = end - 1
		default:
			// \N{...} needs Unicode's table of names.
			spelled = spelled && (letter != 'N' || !strings.HasPrefix(rest, "{"))
			out.WriteByte('\\')
		}
	}
	if !spelled {
		return unsupported{}
	}
	return out.String()
}

// quote shows a piece of the expression in a message.
func quote(text string) string {
	const longest = 40
	return strconv.Quote(wording.Shorten(text, longest, "…"))
}
