package lint

import (
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

var codePlaceholderOverlap = diag.Define("placeholder-overlap", diag.Warning, "A str_replace key also matches a part of a longer word.")

var codeUnusedPlaceholder = diag.Rule{
	Code: "unused-placeholder", Severity: diag.Hint, Unneeded: true,
	Summary: "A str_replace key does not occur in the template text.",
}.Define()

func init() { register(rule{template: placeholders}) }

// maxSubstitutionWork bounds keys times text, past which a call is not looked at.
const maxSubstitutionWork = 1 << 26

// substitution is a call of the str_replace family whose keys are literal, and whose
// text is literal or comes from get_file.
type substitution struct {
	call, source, params *functions.Expr
	text                 string
	// matches holds the offsets at which each entry of params is replaced.
	matches [][]int
	// claimed marks the bytes of the text that some key replaces.
	claimed []bool
}

// findSubstitutions works out where each key matches: longest first, in the text that is left.
func (p *pass) findSubstitutions() (all []substitution) {
	for _, call := range p.calls {
		if call.Function.Role != functions.Substitutes {
			continue
		}
		s := substitution{call: call}
		s.source, s.params = call.Replacement()
		if s.source == nil || s.params == nil || s.params.Form == functions.Call || s.params.Node.Partial {
			continue
		}
		text := s.source.Value
		if s.fromFile() {
			text = p.valueOf(s.source)
		}
		if s.text = text.Str(); text.Is(value.String) && text.Known() && len(s.text)*len(s.params.Node.Entries()) <= maxSubstitutionWork {
			s.match()
			all = append(all, s)
		}
	}
	return all
}

func (s *substitution) fromFile() bool {
	return s.source.Form == functions.Call && s.source.Function.Role == functions.ReadsFile
}

// relate points a finding at a part of the text.
func (s *substitution) relate(d diag.Diagnostic, start, end int, message string) diag.Diagnostic {
	if s.fromFile() {
		return d.Relating(s.source.Place, "%s line %d of this file", message, 1+strings.Count(s.text[:start], "\n"))
	}
	return d.Relating(s.source.Place.Inside(start, end), "%s this line", message)
}

func (s *substitution) match() {
	entries := s.params.Node.Entries()
	s.matches, s.claimed = make([][]int, len(entries)), make([]bool, len(s.text))
	keys := lists.Map(entries, func(entry syntax.Entry) string { return entry.Name })
	found, _ := functions.FindPlaceholders(s.text, keys)
	for _, m := range found {
		s.matches[m.Key] = append(s.matches[m.Key], m.Start)
		for i := range len(keys[m.Key]) {
			s.claimed[m.Start+i] = true
		}
	}
}

// placeholders finds keys that match too much, or nothing.
func placeholders(p *pass) {
	for _, s := range p.substitutions {
		for i, entry := range s.params.Node.Entries() {
			word, start := s.overlap(entry.Name, s.matches[i])
			if word == "" && len(s.matches[i]) > 0 {
				continue
			}
			place := s.params.Place.Key(entry.Name).AsKey()
			if word != "" {
				finding := diag.New(codePlaceholderOverlap, place, "%q is also replaced inside %q; give that its own key, or rename this one", entry.Name, word)
				p.report(entry.Key, s.relate(finding, start, start+len(word), "the longer word is on"))
			}
			// A file may be one of several that share a map of keys.
			if len(s.matches[i]) > 0 || s.fromFile() || s.call.Function.RefusesUnused(s.params.Key(entry.Name)) {
				continue
			}
			if cause := functions.SlippedOut(s.source, s.params, entry.Name); cause != "" {
				p.report(entry.Key, diag.New(MisplacedKey, place, "%s", cause))
			} else {
				p.report(entry.Key, diag.New(codeUnusedPlaceholder, place, "%q replaces nothing in the text", entry.Name).Repairing(diag.Repair{Action: diag.Remove}))
			}
		}
	}
}

// overlap returns a longer word that the key matches a part of. A key that never
// stands alone is taken to be glued on purpose, as is one joined by "_".
func (s *substitution) overlap(key string, matches []int) (word string, start int) {
	text, alone := s.text, false
	free := func(i int) bool { return i >= 0 && i < len(text) && !s.claimed[i] && syntax.IsAlphanumeric(text[i]) }
	for _, from := range matches {
		to := from + len(key)
		// A change of case, as in SIZEm, marks the end of a key as well as a space does.
		before := free(from-1) && continues(text[from-1], text[from]) && (from < 2 || text[from-2] != '\\')
		after := free(to) && continues(text[to-1], text[to])
		if !before && !after {
			alone = true
			continue
		}
		if word == "" {
			for before && free(from-1) {
				from--
			}
			for free(to) {
				to++
			}
			word, start = text[from:to], from
		}
	}
	if !alone {
		return "", 0
	}
	return word, start
}

func isLower(c byte) bool { return 'a' <= c && c <= 'z' }
func isUpper(c byte) bool { return 'A' <= c && c <= 'Z' }

// continues reports whether two neighbouring characters are of one run.
func continues(a, b byte) bool {
	return syntax.IsDigit(a) && syntax.IsDigit(b) || isLower(a) && isLower(b) || isUpper(a) && isUpper(b)
}
