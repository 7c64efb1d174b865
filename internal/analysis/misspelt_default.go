package analysis

import (
	"regexp"
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/template/environment"
)

// MisspeltDefault stands on the name, under parameter_defaults.
var MisspeltDefault = diag.Define("misspelt-default", diag.Warning,
	"A name in parameter_defaults is no parameter's, and is a slip for one. Heat ignores it.")

// checkDefaults keeps quiet about other names, since an environment may serve other stacks too.
func (b *requestBody) checkDefaults(environments []*environment.File) {
	var unset map[string][]string
	for _, env := range environments {
		for _, setting := range env.Defaults {
			if b.parameterType(setting.Name) != "" {
				continue
			}
			if unset == nil {
				unset = b.wordsOfUnset(environments)
			}
			words, meant := diag.Words(word, setting.Name), ""
			for name, other := range unset {
				if name != setting.Name && (meant == "" || name < meant) && isSlipFor(words, other) {
					meant = name
				}
			}
			if meant != "" {
				b.report(diag.New(MisspeltDefault, setting.Place.AsKey(), "no template has the parameter %q, so Heat ignores it", setting.Name).Meaning(meant))
			}
		}
	}
}

// wordsOfUnset gives the declared parameters that no environment sets.
func (b *requestBody) wordsOfUnset(environments []*environment.File) map[string][]string {
	unset := map[string][]string{}
	for name := range b.types {
		unset[name] = diag.Words(word, name)
	}
	for _, env := range environments {
		for _, setting := range slices.Concat(env.Defaults, env.Parameters) {
			delete(unset, setting.Name)
		}
	}
	return unset
}

var word = regexp.MustCompile(`\p{Lu}?\p{Ll}+|\p{Lu}+|\p{L}+|\d+`)

// isSlipFor allows for another style, or for a slip in one word. Short words and numbers tell names apart.
func isSlipFor(words, meant []string) bool {
	const shortest, long = 4, 8
	if len(words) != len(meant) {
		return strings.Join(words, "") == strings.Join(meant, "")
	}
	slips := 0
	for i, a := range words {
		b := meant[i]
		switch length := max(len(a), len(b)); {
		case a == b:
		case length < shortest || a[0] <= '9' || a[0] != b[0] || diag.Edits(a, b) > 1+min(length/long, 1):
			return false
		default:
			slips++
		}
	}
	return slips <= 1 && len(words) > 0
}
