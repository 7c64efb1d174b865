package complete

import (
	"regexp"
	"slices"
	"strings"

	"heat-ls/internal/diag"
)

// closeness is how well typed text matches a label. The best is the least.
type closeness uint8

const (
	// identical is the whole label.
	identical closeness = iota
	// named is the last part of a type's name, as "network" is of OS::Neutron::Net.
	named
	// abbreviated is made of the starts of the label's words, as "secgroup" is.
	abbreviated
	contained
	scattered
	distant
)

func closenessOf(label, typed string) closeness {
	lower, lowerTyped := strings.ToLower(label), strings.ToLower(typed)
	switch {
	case lower == lowerTyped:
		return identical
	case nounOf(shortName(label)) == nounOf(typed):
		return named
	case !diag.HasInOrder(lower, lowerTyped):
		return distant
	case abbreviates(strings.Join(wordsOf(lowerTyped), ""), wordsOf(label)):
		return abbreviated
	case strings.Contains(lower, lowerTyped):
		return contained
	}
	return scattered
}

// matching keeps the suggestions that match the typed text, with the closest first.
// One that people seldom use comes after any usual one that is named or abbreviated.
func matching(all []suggestion, typed string) []suggestion {
	if typed == "" {
		return all
	}
	var usual, rare [distant][]suggestion
	for _, g := range all {
		switch c := closenessOf(g.label, typed); {
		case c == distant:
		case g.rare && c != identical:
			rare[c] = append(rare[c], g)
		default:
			usual[c] = append(usual[c], g)
		}
	}
	return slices.Concat(usual[identical], usual[named], usual[abbreviated], rare[named], rare[abbreviated],
		usual[contained], rare[contained], usual[scattered], rare[scattered])
}

var wordPattern = regexp.MustCompile(`\p{Lu}*[^\p{Lu}_:./ -]+|\p{Lu}+`)

// wordsOf splits a name at punctuation and capitals, and gives the words in lower case.
func wordsOf(name string) []string { return diag.Words(wordPattern, name) }

// abbreviates reports whether typed is made of the starts of some of the words, in their order.
func abbreviates(typed string, words []string) bool {
	// matched[n] says that the words so far account for n bytes of typed.
	matched := make([]bool, len(typed)+1)
	matched[0] = true
	for _, word := range words {
		for start := len(typed) - 1; start >= 0; start-- {
			for n := 0; matched[start] && n < len(word) && start+n < len(typed) && word[n] == typed[start+n]; n++ {
				matched[start+n+1] = true
			}
		}
	}
	return matched[len(typed)]
}

func startsWith(label, typed string) bool {
	return strings.HasPrefix(strings.ToLower(label), strings.ToLower(typed))
}
