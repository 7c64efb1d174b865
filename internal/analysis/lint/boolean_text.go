package lint

import (
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

var codeBooleanText = diag.Define("boolean-text", diag.Warning,
	"A boolean reaches a script as True or False, where true or false is expected.")

func init() { register(rule{template: booleanText}) }

// maxBooleanMatches is how many of a key's matches are looked at.
const maxBooleanMatches = 20

// booleanText finds booleans put into a script that tests for true or false,
// which Heat writes as True and False.
func booleanText(p *pass) {
	for _, s := range p.substitutions {
		for i, entry := range s.params.Node.Entries() {
			matches := s.matches[i]
			if len(matches) == 0 || !p.becomesCapitalised(s.params.Key(entry.Name)) {
				continue
			}
			for _, start := range matches[:min(len(matches), maxBooleanMatches)] {
				if end := start + len(entry.Name); expectsLowerCase(s.text, start, end) {
					finding := diag.New(codeBooleanText, s.params.Place.Key(entry.Name),
						`%q becomes True or False, but the text expects true or false; give it the quoted string "true" or "false"`, entry.Name)
					p.report(entry.Key, s.relate(finding, start, end, "it is put in on"))
					break
				}
			}
		}
	}
}

// becomesCapitalised reports whether e is a boolean, or a string parameter whose default is one.
func (p *pass) becomesCapitalised(e *functions.Expr) bool {
	if parameter := p.parameterRead(e); parameter != nil && parameter.Type == value.StringParameter {
		node, _ := p.defaultOf(parameter)
		return node.Is(syntax.Bool)
	}
	return p.isBoolean(e)
}

func (p *pass) isBoolean(e *functions.Expr) bool {
	parameter := p.parameterRead(e)
	return e.Node.Is(syntax.Bool) || parameter != nil && parameter.Type == value.BooleanParameter
}

// expectsLowerCase reports whether the placeholder from start to end is a bare JSON
// value, or is tested against a lower-case boolean, directly or through a shell variable.
func expectsLowerCase(text string, start, end int) bool {
	before := text[strings.LastIndexByte(text[:start], '\n')+1 : start]
	after, _, _ := strings.Cut(text[end:], "\n")
	if comparesLowerCase(before, after) {
		return true
	}
	if whole := strings.TrimSpace(text); strings.HasPrefix(whole, `{`) && strings.HasSuffix(whole, "}") && strings.HasSuffix(strings.TrimRight(before, " "), `":`) {
		return true
	}
	assignment, assigned := strings.CutSuffix(strings.TrimRight(before, `"'`), "=")
	if !assigned {
		return false
	}
	variable := assignment[strings.LastIndexAny(assignment, " \t")+1:]
	for line := range strings.Lines(text[end:]) {
		for _, use := range []string{"$" + variable, "${" + variable + "}"} {
			if before, after, ok := strings.Cut(line, use); ok && variable != "" && comparesLowerCase(before, after) && !acceptsCapital(line) {
				return true
			}
		}
	}
	return false
}

func acceptsCapital(line string) bool {
	return strings.Contains(line, "True") || strings.Contains(line, "False")
}

// comparesLowerCase reports whether what stands between before and after is one side of a test with true or false.
func comparesLowerCase(before, after string) bool {
	if acceptsCapital(before) || acceptsCapital(after) {
		return false
	}
	words := func(s string) []string {
		return strings.FieldsFunc(s, func(r rune) bool { return strings.ContainsRune(" \t\n\"';[]()", r) })
	}
	isTest := func(operator, literal string) bool {
		literal = strings.TrimPrefix(literal, "x") // the old idiom "x$a" = "xtrue"
		return (operator == "=" || operator == "==" || operator == "!=") && (literal == "true" || literal == "false")
	}
	left, right := words(before), words(after)
	return len(right) >= 2 && isTest(right[0], right[1]) || len(left) >= 2 && isTest(left[len(left)-1], left[len(left)-2])
}
