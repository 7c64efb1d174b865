package fix

import (
	"fmt"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/report"
	"heat-ls/internal/syntax"
)

// This file decides whether a near miss has only one reading. The others are that
// the name is meant as it is, that its declaration is what is misspelt, and that
// another name is as near.

// isOnlyReading reports whether written can only be a slip for meant.
func (s subject) isOnlyReading(written, meant string) bool {
	isWord := vocabularyOf(s.file.Catalog()).has
	if s.isAuthorsName(meant) {
		if s.spellings().isElsewhere(written) || len(oddCapital.FindAllString(meant, -1)) > len(oddCapital.FindAllString(written, -1)) {
			return false
		}
		if word, _ := differingWords(written, meant); s.usesWord(word, written) || !strings.EqualFold(written, meant) && s.usesName(written) {
			return false
		}
	}
	return isSlip(written, meant, isWord) && !s.hasRival(written, meant)
}

// oddCapital matches the shift key held too long, as in "VolumeSIze".
var oddCapital = regexp.MustCompile(`\p{Lu}{2}\p{Ll}`)

// isAuthorsName is false of Heat's own keys, properties, attributes and types, to which nobody can add.
func (s subject) isAuthorsName(meant string) bool {
	switch s.Code {
	case diag.UnknownKey:
		return false
	case diag.UnknownProperty, diag.UnknownAttribute:
		return s.Repair.Action != diag.NoRepair
	case diag.UnknownType:
		return !s.file.Catalog().Has(meant)
	default:
		return true
	}
}

// usesName reports whether the file has a name in more places than are reported.
func (s subject) usesName(written string) bool {
	return s.spellings().here[written] > s.spellings().reported[written]
}

// usesWord reports whether another name in the file has a word of the written one.
func (s subject) usesWord(word, written string) bool {
	return slices.ContainsFunc(s.spellings().byWord()[word], func(name string) bool { return name != written })
}

// hasRival reports whether another name that is as near would also remove the finding.
func (s subject) hasRival(written, meant string) bool {
	distance := diag.Edits(strings.ToLower(written), strings.ToLower(meant))
	for _, names := range []*diag.NameIndex{s.spellings().declared(), vocabularyOf(s.file.Catalog()).index} {
		for _, name := range names.Within(written, distance) {
			if name != written && name != meant && s.isMendedBy(name) {
				return true
			}
		}
	}
	return false
}

// rivalTrial stands for all trials of one name on the same mistake, in whichever definition.
type rivalTrial struct{ message, below, name string }

func (s subject) isMendedBy(name string) bool {
	steps := s.Place.Path.Steps()
	trial := rivalTrial{s.Message, fmt.Sprint(steps[min(2, len(steps)):]), name}
	mends, tried := s.spellings().trials[trial]
	if !tried {
		c := newChange(s.ctx, s.file.Snapshot)
		if c.Reword(s.Place, name); c.Err != nil {
			return false
		}
		// The word may be a key of the finding's path, so only its offset tells it again.
		mends = !slices.ContainsFunc(s.findingsAfter(c), func(f report.Finding) bool { return f.Code == s.Code && f.Span.Start == s.Span.Start })
		s.spellings().trials[trial] = mends
	}
	return mends
}

// The lengths below which a word's letters, swapped or with one more or less, may well make another word.
const (
	shortestSwap = 4
	shortestSlip = 5
)

// isSlip tells a slip of the fingers from a name that may be meant as it is. Its case is
// wrong, or inside a word a letter is lost, added or swapped with the next, and that makes
// no known word. So port1 is no slip for port2, nor subnets for subnet, nor vxlan for vlan.
func isSlip(written, meant string, isWord func(string) bool) bool {
	if strings.EqualFold(written, meant) {
		return true
	}
	word, meantWord := differingWords(written, meant)
	short, long := word, meantWord
	if len(short) > len(long) {
		short, long = long, short
	}
	i := syntax.CommonPrefix(short, long)
	switch {
	case len(long) < shortestSwap || isWord(word) || diag.Edits(strings.ToLower(written), strings.ToLower(meant)) > 1:
		return false
	case len(short) == len(long):
		return i+1 < len(long) && short[i] == long[i+1] && short[i+1] == long[i] && short[i+2:] == long[i+2:]
	case i == 0 || short[i:] != long[i+1:]:
		return false
	case long[i-1] == long[i]: // a doubled letter
		return len(short) >= shortestSwap || isWord(meantWord)
	}
	return i+1 < len(long) && (len(short) >= shortestSlip || isWord(meantWord))
}

// differingWords returns the first word in which two names differ, or "" if that is not where they do.
func differingWords(a, b string) (inA, inB string) {
	wordsA, wordsB := wordsIn(a), wordsIn(b)
	if len(wordsA) == len(wordsB) {
		for i, word := range wordsA {
			if word != wordsB[i] {
				return word, wordsB[i]
			}
		}
	}
	return "", ""
}

var wordPattern = regexp.MustCompile(`\p{Lu}*\p{Ll}+|\p{Lu}+`)

// wordsIn splits a name at capitals and at all that is no letter, and gives the words in lower case.
func wordsIn(name string) []string { return diag.Words(wordPattern, name) }

// vocabulary holds the names of a catalog's types, properties, attributes and allowed values, and the words in them.
type vocabulary struct {
	names, words map[string]bool
	index        *diag.NameIndex
}

func (v *vocabulary) has(word string) bool { return v.words[word] }

// lastVocabulary is kept, since making one decodes every type.
var lastVocabulary struct {
	sync.Mutex
	of *catalog.Catalog
	*vocabulary
}

func vocabularyOf(types *catalog.Catalog) *vocabulary {
	last := &lastVocabulary
	last.Lock()
	defer last.Unlock()
	if last.of != types {
		last.of, last.vocabulary = types, &vocabulary{names: map[string]bool{}, words: map[string]bool{}}
		for _, name := range types.TypeNames() {
			last.add(name)
			last.addSchema(&catalog.Schema{Keys: types.Type(name).Properties})
			for attribute := range types.Type(name).Attributes {
				last.add(attribute)
			}
		}
		last.index = diag.NewNameIndex(slices.Collect(maps.Keys(last.names)))
	}
	return last.vocabulary
}

func (v *vocabulary) add(name string) {
	if !v.names[name] {
		v.names[name] = true
		for _, word := range wordsIn(name) {
			v.words[word] = true
		}
	}
}

func (v *vocabulary) addSchema(schema *catalog.Schema) {
	for _, constraint := range schema.Constraints {
		for _, allowed := range constraint.Allowed {
			v.add(allowed.Str())
		}
	}
	for name, key := range schema.Keys {
		v.add(name)
		v.addSchema(key)
	}
	if schema.Item != nil {
		v.addSchema(schema.Item)
	}
}
