package shell

import (
	"errors"
	"regexp"
	"strings"
	"sync"
	"unicode/utf8"

	sh "mvdan.cc/sh/v3/syntax"

	"heat-ls/internal/syntax"
	"heat-ls/internal/userdata/standin"
)

// Fault is something that a shell cannot read.
type Fault struct {
	Span syntax.Span
	// Message has the shell's own keywords and signs, and no word of the script.
	Message string
	// Indented is the white space before a line that would otherwise end a here-document.
	Indented syntax.Span
}

// faultKind is an error of the parser that bash has too. Any other is not reported.
type faultKind struct {
	pattern *regexp.Regexp
	// message is a template for the pattern's groups.
	message string
	// open says that something later in the script could mend it.
	open bool
}

func kind(pattern, message string, open bool) faultKind {
	return faultKind{regexp.MustCompile("^" + strings.ReplaceAll(pattern, "'", "`")), message, open}
}

const unclosedQuote = "this quote is never closed"

// In the patterns, ' stands for a backquote.
var faultKinds = sync.OnceValue(func() []faultKind {
	return []faultKind{
		kind(`reached .* without closing quote`, unclosedQuote, true),
		kind(`reached .* without matching '(\$?[({]|\[\[|[<>]\()' with '(.*)'`, `this "$1" is never closed with "$2"`, true),
		kind(`'(\w+)' statement must end with '(\w+)'`, `this "$1" is never closed with "$2"`, true),
		kind(`'(if|elif|while|until|for|select|case) .*' must be followed by '(then|do|in)'`, `this "$1" lacks its "$2", or the ";" or new line before it`, true),
		kind(`'foo\(' must be followed by`, `a "(" after a command's name can only start a function, as in "name()"; quote it if it is text`, false),
		kind(`'(then|else|do|if|elif|while|until|\{|\()' must be followed by a statement list`, `this "$1" has no command after it; write ":" for one that does nothing`, true),
		kind(`'(&&|\|\||\|&?)' must be followed by a statement`, `this "$1" has no command after it`, true),
		kind(`'([<>&|-]+)' must be followed by a word`, `this "$1" has no file or word after it`, false),
		kind(`'(then|elif|else|fi)' can only be used`, `this "$1" belongs to no "if"`, false),
		kind(`'(do|done)' can only be used`, `this "$1" belongs to no loop`, false),
		kind(`'(esac|;;&?|;&)' can only be used`, `this "$1" belongs to no "case"`, false),
		kind(`'(\)|\}|\]\])' can only be used`, `this "$1" closes nothing`, false),
		kind(`'([;&|]+)' can only immediately follow`, `this "$1" has no command before it`, false),
		kind(`a command can only contain words and redirects; encountered '([()])'`, `a bare "$1" cannot stand among a command's words; quote it if it is text`, false),
		kind(`statements must be separated`, `a ";" or a new line is missing before this`, false),
		kind(`case patterns must`, `this is not a pattern of the "case"; a ")" or an "esac" may be missing`, false),
		kind(`word list can only contain words`, `this cannot stand among a loop's words; quote it if it is text`, false),
		kind(`not a valid test operator`, `this is no operator of "[[", which may lack its "]]"`, false),
		kind(`not a valid parameter expansion operator: '[^~]|invalid parameter name`, `the shell cannot expand this "$${...}"; close it after the name, or write "\$$" if it is text`, false),
	}
})

// explain returns nil if bash may accept the script, or if an unknown value could mend it.
func explain(text string, err error) *Fault {
	offset, message := describe(err, text)
	if strings.Contains(message, "`$((` with") && closing(text, offset+1, '(', ')') < 0 {
		return &Fault{Span: tokenAt(text, offset), Message: `this "$((" is never closed with "))"`}
	}
	for _, k := range faultKinds() {
		groups := k.pattern.FindStringSubmatchIndex(message)
		if groups == nil {
			continue
		}
		f := &Fault{Span: tokenAt(text, offset), Message: string(k.pattern.ExpandString(nil, k.message, message, groups))}
		line := standin.Line(text, offset)
		if strings.HasPrefix(text[offset:], standin.Word) || standin.HasLine(text[:line.Start]) && !k.open || standin.HasLine(text[line.Start:]) && k.open {
			return nil
		}
		if k.open { // only the Korn shell's parser names a here-document that took in the closing word
			_, err := statementsOf(text, sh.LangMirBSDKorn)
			if offset, message := describe(err, text); strings.HasPrefix(message, "unclosed here-document") {
				return unclosedDocument(text, offset)
			}
		}
		if quote, ok := strayQuote(text, line); ok {
			return &Fault{Span: tokenAt(text, quote), Message: unclosedQuote}
		}
		return f
	}
	return nil
}

// strayQuote finds a quote on an earlier line that paired with the wrong one, so that the
// parser failed only here: the script is sound once that line closes its quote.
func strayQuote(text string, failed syntax.Span) (offset int, ok bool) {
	const maxTries = 8
	for line, tries := failed, 0; tries < maxTries; line = standin.Line(text, line.Start-1) {
		if open := openQuote(text[line.Start:line.End]); open >= 0 {
			tries++
			if _, err := statementsOf(text[:line.End]+text[line.Start+open:][:1]+text[line.End:], sh.LangBash); err == nil {
				return line.Start + open, true
			}
		}
		if line.Start == 0 {
			break
		}
	}
	return 0, false
}

// openQuote returns where a line, read by itself, opens a quote that it does not close, or -1.
func openQuote(line string) int {
	open := -1
	for i := 0; i < len(line); i++ {
		switch c := line[i]; {
		case c == '\\' && (open < 0 || line[open] == '"'):
			i++
		case open >= 0 && c == line[open]:
			open = -1
		case open < 0 && (c == '"' || c == '\''):
			open = i
		case open < 0 && c == '#' && (i == 0 || line[i-1] == ' '):
			return -1
		}
	}
	return open
}

var documentStart = regexp.MustCompile(`^\d*<<-?\s*([^\s;&|<>()]+)`)

// unclosedDocument explains the here-document at an offset, whose last line the parser did not find.
func unclosedDocument(text string, offset int) *Fault {
	start := documentStart.FindStringSubmatch(text[offset:])
	if start == nil || standin.In(start[1]) || standin.HasLine(text[offset:]) {
		return nil
	}
	word := strings.NewReplacer(`"`, "", "'", "", `\`, "").Replace(start[1])
	f := &Fault{Span: syntax.Span{Start: offset, End: offset + len(start[0])}, Message: "this here-document never ends, so it takes in the rest of the script"}
	for line := range strings.Lines(text[offset:]) {
		bare := strings.TrimLeft(line, " \t")
		if strings.HasPrefix(bare, word+")") || strings.HasPrefix(bare, word+"`") {
			return nil // bash lets a substitution end on that line
		}
		if bare != line && strings.TrimRight(bare, "\r\n") == word && f.Indented == (syntax.Span{}) {
			f.Indented = syntax.Span{Start: offset, End: offset + len(line) - len(bare)}
		}
		offset += len(line)
	}
	return f
}

var token = regexp.MustCompile(`^(?:\w+|["'` + "`" + `]\w*|\$[({]+|[;&|<>]+|\[\[|\]\])`)

// tokenAt is the word or sign at an offset, or the last character if the text ends there.
func tokenAt(text string, offset int) syntax.Span {
	if strings.TrimSpace(text[offset:standin.Line(text, offset).End]) == "" {
		before := strings.TrimRight(text[:offset], " \t\r\n")
		_, size := utf8.DecodeLastRuneInString(before)
		return syntax.Span{Start: len(before) - size, End: len(before)}
	}
	_, size := utf8.DecodeRuneInString(text[offset:])
	return syntax.Span{Start: offset, End: offset + max(size, len(token.FindString(text[offset:])))}
}

func bashism(text string, err error) *Fault {
	offset, feature := describe(err, text)
	if _, ok := errors.AsType[sh.LangError](err); !ok {
		feature = "this form"
	}
	return &Fault{Span: tokenAt(text, offset), Message: strings.ReplaceAll(feature, "`", `"`)}
}
