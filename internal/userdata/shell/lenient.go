package shell

import (
	"errors"
	"slices"
	"strings"

	sh "mvdan.cc/sh/v3/syntax"
)

// The parser reads arithmetic and subscripts at once. Bash reads them only when it gets
// there, and may find a subshell or an array's key instead. So they are blanked out.

// maxMasks bounds the parses of one script.
const maxMasks = 32

// parseAsBash also returns the text that it parsed in the end, which has the same offsets.
func parseAsBash(text string) (statements []*sh.Stmt, masked string, err error) {
	for masks := 0; ; masks++ {
		if statements, err = statementsOf(text, sh.LangBash); err == nil {
			return statements, text, nil
		}
		offset, message := describe(err, text)
		if masks == maxMasks || !isAboutArithmetic(message) {
			return statements, text, err
		}
		next := mask(text, offset)
		if next == text {
			return statements, text, err
		}
		text = next
	}
}

// describe gives the offset and the words of one of the parser's errors.
func describe(err error, text string) (offset int, message string) {
	if e, ok := errors.AsType[sh.ParseError](err); ok {
		return min(int(e.Pos.Offset()), len(text)), e.Text
	}
	if e, ok := errors.AsType[sh.LangError](err); ok {
		return min(int(e.Pos.Offset()), len(text)), e.Feature
	}
	return 0, ""
}

func isAboutArithmetic(message string) bool {
	marks := []string{"arithmetic", "an expression", "must follow a name", "ternary", "((`", "`[` with", "`$[`", "subscript"}
	return !strings.HasPrefix(message, "`[[`") && slices.ContainsFunc(marks, func(mark string) bool { return strings.Contains(message, mark) })
}

// mask blanks out the innermost (( )) or [ ] around an offset, if there is one.
func mask(text string, offset int) string {
	const reach = 400
	for start := min(offset+1, len(text)-1); start >= max(offset-reach, 0); start-- {
		open, shut := byte('['), byte(']')
		if strings.HasPrefix(text[start:], "((") {
			open, shut = '(', ')'
		} else if text[start] != open {
			continue
		}
		if end := closing(text, start, open, shut); end >= offset && end > start+1 {
			return text[:start+1] + "0" + strings.Repeat(" ", end-start-2) + text[end:]
		}
	}
	return text
}

// closing finds the bracket that matches the one at start, or returns -1.
func closing(text string, start int, open, shut byte) int {
	depth := 0
	for i := start; i < len(text); i++ {
		switch text[i] {
		case open:
			depth++
		case shut:
			if depth--; depth == 0 {
				return i
			}
		}
	}
	return -1
}
