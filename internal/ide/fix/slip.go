package fix

import (
	"regexp"
	"slices"
	"strings"
	"sync"
	"unicode"

	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/files"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/workspace"
)

// This file decides whether a near miss has only one reading. The others are that
// the name is meant as it is, that its declaration is what is misspelt, and that
// another name is as near.

// isOnlyReading reports whether written can only be a slip for meant.
func (s subject) isOnlyReading(written, meant string) bool {
	isWord := vocabularyOf(s.file.Catalog()).has
	if s.isAuthorsName(meant) {
		if s.spellings().elsewhere[written] || len(oddCapital.FindAllString(meant, -1)) > len(oddCapital.FindAllString(written, -1)) {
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
	count := s.spellings().here[written]
	for _, other := range s.all {
		if other.Repair.NearMiss != "" && strings.Trim(s.file.Doc.Source(other.Span), `"'`) == written {
			count--
		}
	}
	return count > 0
}

// usesWord reports whether another name in the file has a word of the written one.
func (s subject) usesWord(word, written string) bool {
	for name := range s.spellings().here {
		if word != "" && name != written && strings.Contains(strings.ToLower(name), word) && slices.Contains(wordsIn(name), word) {
			return true
		}
	}
	return false
}

// hasRival reports whether another name that is as near would also remove the finding.
func (s subject) hasRival(written, meant string) bool {
	lower := strings.ToLower(written)
	distance := diag.Edits(lower, strings.ToLower(meant))
	for _, names := range []map[string]bool{s.spellings().declared, vocabularyOf(s.file.Catalog()).names} {
		for name := range names {
			if name == written || name == meant || max(len(name)-len(written), len(written)-len(name)) > distance || diag.Edits(lower, strings.ToLower(name)) > distance {
				continue
			}
			c := newChange(s.ctx, s.file.Snapshot)
			if c.reword(s.Place, name); c.err == nil && !s.persistsInPlace(c) {
				return true
			}
		}
	}
	return false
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
	i := 0
	for i < len(short) && short[i] == long[i] {
		i++
	}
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
func wordsIn(name string) []string {
	words := wordPattern.FindAllString(name, -1)
	for i, word := range words {
		words[i] = strings.ToLower(word)
	}
	return words
}

// vocabulary holds the names of a catalog's types, properties, attributes and allowed values, and the words in them.
type vocabulary struct{ names, words map[string]bool }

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
		last.of, last.vocabulary = types, &vocabulary{map[string]bool{}, map[string]bool{}}
		for _, name := range types.TypeNames() {
			last.add(name)
			last.addSchema(&catalog.Schema{Keys: types.Type(name).Properties})
			for attribute := range types.Type(name).Attributes {
				last.add(attribute)
			}
		}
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

// spellings are the names that are written in a file and in those around it.
type spellings struct {
	// here counts the file's own.
	here map[string]int
	// given are those in its callers, the environments, the settings and the -P options.
	given map[string]bool
	// declared are those in the file and in the templates that it may refer to.
	declared map[string]bool
	// elsewhere are those in all the other files named above.
	elsewhere map[string]bool
}

func spellingsAround(file *meaning.File) *spellings {
	snapshot := file.Snapshot
	s := &spellings{map[string]int{}, map[string]bool{}, map[string]bool{}, map[string]bool{}}
	eachName(file.Doc.Text, func(name string) { s.here[name]++; s.declared[name] = true })
	collect := func(paths []string, names map[string]bool) {
		slices.Sort(paths)
		for _, path := range slices.Compact(paths) {
			if path != file.Path {
				eachName(snapshot.File(path).Text, func(name string) { names[name], s.elsewhere[name] = true, true })
			}
		}
	}
	collect(giversOf(snapshot, file.Path), s.given)
	for _, argument := range snapshot.Options().Arguments {
		s.given[argument.Name], s.elsewhere[argument.Name] = true, true
	}

	var templates []string
	if file.Template != nil {
		for _, call := range snapshot.Discovery().Calls(file.Path) {
			templates = append(templates, snapshot.Discovery().Callees(call)...)
		}
	} else {
		for _, stack := range snapshot.Discovery().Stacks(file.Path) {
			templates = append(templates, stack.Root)
		}
	}
	collect(templates, s.declared)
	return s
}

// giversOf lists the files that may give a template's parameters their values.
func giversOf(snapshot *workspace.Snapshot, path string) []string {
	paths := slices.DeleteFunc(snapshot.Discovery().HeatFiles(), func(other string) bool {
		return snapshot.Kind(other) != files.Environment && snapshot.Kind(other) != files.Settings
	})
	for _, call := range snapshot.Discovery().Callers(path) {
		paths = append(paths, call.File)
	}
	return append(paths, snapshot.Discovery().EnvironmentsOf(path)...)
}

// eachName visits the runs of letters, digits and the marks that join them, comments included.
func eachName(text string, visit func(string)) {
	const joins = "-.:"
	parts := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(joins+"_", r)
	}
	for name := range strings.FieldsFuncSeq(text, parts) {
		if name = strings.Trim(name, joins); name != "" {
			visit(name)
		}
	}
}
