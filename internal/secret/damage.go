package secret

import (
	"iter"
	"regexp"
	"slices"
	"strings"
	"unicode"

	"heat-ls/internal/diag"
	"heat-ls/internal/files"
	"heat-ls/internal/functions"
	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
)

// This file finds secrets by the look of the text, where a mistake keeps them out of
// the tree or puts them in a wrong place of it. When in doubt it hides more.

func isDamagedEnvironment(file *files.File) bool {
	env := file.Environment()
	return env.IsDamaged() || len(env.Doc.Duplicates) > 0
}

var (
	word   = regexp.MustCompile(`\w[\w.-]*`)
	denial = regexp.MustCompile(`^["']?(?i:false|no|off)\b`)
)

// isPlainKey rules out a key that may be a value, or hold one, as in {default:secret}.
func isPlainKey(entry syntax.Entry) bool {
	return word.FindString(entry.Name) == entry.Name && entry.Value.Span.Start < entry.Value.Span.End
}

// runsOn reports whether a scalar without a block's indicator goes on over several lines.
func runsOn(doc *syntax.Document, node *syntax.Node) bool {
	return node.Is(syntax.String) && node.Style != syntax.Literal && node.Style != syntax.Folded && strings.ContainsAny(doc.Source(node.Span), "\r\n")
}

func indentation(doc *syntax.Document, line int) (width int, blank bool) {
	text := doc.Source(doc.Lines().Line(line))
	rest := strings.TrimLeft(text, " \t")
	return len(text) - len(rest), rest == ""
}

// restOfEntry gives the text from an offset to the end of its line, and the lines that are indented below it.
func restOfEntry(doc *syntax.Document, offset int) syntax.Span {
	line := doc.Lines().Number(offset)
	span := syntax.Span{Start: offset, End: max(offset, doc.Lines().Line(line).End)}
	own, _ := indentation(doc, line)
	for line++; line < doc.Lines().Count(); line++ {
		if width, blank := indentation(doc, line); !blank && width <= own {
			break
		} else if !blank {
			span.End = doc.Lines().Line(line).End
		}
	}
	return span
}

// looseKey is a word that has a colon after it, or stands where a key may.
type looseKey struct {
	name         string
	start, value int
}

func looseKeys(doc *syntax.Document, region syntax.Span) (keys []looseKey) {
	text := doc.Text[:min(region.End, len(doc.Text))]
	for at := range wordsIn(doc.Source(region)) {
		start, end := region.Start+at.Start, region.Start+at.End
		rest := text[end:]
		if strings.HasPrefix(rest, `"`) || strings.HasPrefix(rest, "'") {
			rest = rest[1:]
		}
		rest, hasColon := strings.CutPrefix(strings.TrimLeft(rest, " \t"), ":")
		inTypeName := len(rest) > 1 && rest[0] == ':' && unicode.IsLetter(rune(rest[1]))
		if hasColon && !inTypeName || mayStartEntry(text[:start]) {
			keys = append(keys, looseKey{text[start:end], start, len(text) - len(strings.TrimLeft(strings.TrimPrefix(rest, "="), " \t"))})
		}
	}
	return keys
}

func mayStartEntry(before string) bool {
	before = strings.TrimRight(before, " \t#?\"'\uFEFF-")
	return before == "" || strings.ContainsAny(before[len(before)-1:], "\r\n{[,")
}

// wordsIn yields what word matches, many times faster.
func wordsIn(text string) iter.Seq[syntax.Span] {
	starts := func(c byte) bool { return syntax.IsAlphanumeric(c) || c == '_' }
	return func(yield func(syntax.Span) bool) {
		for i := 0; i < len(text); i++ {
			if start := i; starts(text[i]) {
				for i < len(text) && (starts(text[i]) || text[i] == '.' || text[i] == '-') {
					i++
				}
				if !yield(syntax.Span{Start: start, End: i}) {
					return
				}
			}
		}
	}
}

// afterKeys lists what follows each secret key in a region, unless the tree has that key in a place that is seen to.
func afterKeys(doc *syntax.Document, region syntax.Span, isSecret func(key string) bool, isSeenTo func(*syntax.Path) bool) []syntax.Span {
	var spans []syntax.Span
	for _, key := range looseKeys(doc, region) {
		path, onKey := doc.At(key.start)
		isInPlace := onKey && path.Step.Key == key.name && isSeenTo(path)
		isBroken := slices.ContainsFunc(doc.Errors, func(e syntax.Error) bool {
			return isInPlace && doc.Lines().Number(key.start) <= doc.Lines().Number(e.Span.Start) && e.Span.Start <= restOfEntry(doc, key.value).End
		})
		if (isBroken || !isInPlace) && isSecret(key.name) { // last, since it may search the workspace
			spans = append(spans, restOfEntry(doc, key.value))
		}
	}
	return spans
}

// unreadLines lists the lines of a region that have a syntax error, with those below them, or a value that a
// duplicate key has replaced. A key at the start of a line stays.
func unreadLines(doc *syntax.Document, region syntax.Span) []syntax.Span {
	var spans []syntax.Span
	for _, e := range doc.Errors {
		if line := doc.Lines().Around(e.Span.Start); overlaps([]syntax.Span{region}, line) {
			text := doc.Source(line)
			rest := strings.TrimLeft(text, " \t-")
			if key := word.FindString(rest); strings.HasPrefix(rest+" ", key+": ") {
				rest = strings.TrimLeft(rest[len(key)+1:], " ")
			}
			spans = append(spans, restOfEntry(doc, line.End-len(rest)))
		}
	}
	for _, d := range doc.Duplicates {
		if region.Touches(d.Shadowed.Start) {
			spans = append(spans, restOfEntry(doc, min(d.Shadowed.End+len(": "), len(doc.Text))))
		}
	}
	return spans
}

// boundaries lists, in order, where each section and each well-formed definition starts.
var boundaries = files.Derive(func(file *files.File) []int {
	t := file.Template()
	starts := []int{0}
	definition{}.each(t.Doc, func(section string, entry syntax.Entry, _ syntax.Place) {
		isKey := t.Dialect.ParameterKeys.Find(entry.Name) != nil || t.Dialect.ResourceKeys.Find(entry.Name) != nil
		if !file.IsDamaged() || entry.Value.Is(syntax.Map) && !isKey && keyNamed(t.Dialect.TopKeys, section) != "" {
			starts = append(starts, entry.Key.Span.Start)
		}
	})
	for _, key := range t.Dialect.TopKeys {
		if entry := t.Doc.Root.Entry(key.Name); entry != nil {
			starts = append(starts, entry.Key.Span.Start)
		}
	}
	return append(lists.SortedSet(starts), len(t.Doc.Text))
})

// regionAt gives the text of the definition around an offset, with what has slipped out of it.
func regionAt(file *files.File, offset int) syntax.Span {
	starts := boundaries(file)
	next, _ := slices.BinarySearch(starts[:len(starts)-1], offset+1)
	return syntax.Span{Start: starts[next-1], End: starts[next]}
}

// inParameter lists all text in the region of a secret parameter that is not surely harmless.
func inParameter(file *files.File, region syntax.Span) []syntax.Span {
	return inDefinition(file, region, file.Template().Dialect.ParameterKeys, template.RoleDefault)
}

// inDefinition leaves a definition's name, its keys, and the values of those that do not hold the secret.
func inDefinition(file *files.File, region syntax.Span, keys template.Keys, holder template.Role) []syntax.Span {
	doc, defaultKey := file.Template().Doc, keys.Name(holder)
	var public []syntax.Span
	if path, _ := doc.At(region.Start); doc.Entry(path) != nil {
		own := doc.Entry(path)
		public = append(public, own.Key.Span)
		for _, entry := range own.Value.Entries() {
			if isPlainKey(entry) || keys.Find(entry.Name) != nil {
				public = append(public, entry.Key.Span)
			}
			key := keys.Find(keyNamed(keys, entry.Name))
			if key != nil && key.Name != defaultKey && path.Len() == 2 && (!runsOn(doc, entry.Value) || key.Role == template.RoleDescription && !file.IsDamaged()) {
				public = append(public, entry.Value.Span)
			}
		}
	}
	if !file.IsDamaged() {
		public = append(public, doc.Comments()...)
	}
	slices.SortFunc(public, func(a, b syntax.Span) int { return a.Start - b.Start })

	var spans []syntax.Span
	from := region.Start
	for _, span := range append(public, syntax.Span{Start: region.End, End: region.End}) {
		const punctuation = " \t\r\n:,{}"
		if to := min(span.Start, region.End); from < to {
			text := strings.TrimLeft(doc.Text[from:to], punctuation)
			if start := to - len(text); text != "" {
				spans = append(spans, syntax.Span{Start: start, End: start + len(strings.TrimRight(text, punctuation))})
			}
		}
		from = max(from, span.End)
	}
	isDefault := func(key string) bool {
		return isOrMisspells(key, defaultKey) && strings.Contains(doc.Source(region), key+":")
	}
	return slices.Concat(spans, unreadLines(doc, region), afterKeys(doc, region, isDefault, func(path *syntax.Path) bool { return path.Len() == 3 }))
}

// keyNamed returns the key that a name is, or is a slip for.
func keyNamed(keys template.Keys, name string) string {
	if keys.Find(name) != nil {
		return name
	}
	return diag.NearMiss(name, keys.Names())
}

// hiddenByIntent is the parameters whose "hidden" is broken or misspelt.
type hiddenByIntent struct {
	names   []string
	regions []syntax.Span
}

var meantHidden = files.Derive(func(file *files.File) (found hiddenByIntent) {
	t := file.Template()
	mayBeMeant := func(p *template.Parameter) bool { // Heat takes "NoEcho: ture" for false
		flag := p.Node.Get(t.Dialect.ParameterKeys.Name(template.RoleNoEcho))
		return strings.Contains(p.Description+p.Label, "hidden") || p.Node.Get("default").Get("hidden") != nil || !p.Hidden && flag != nil && isOrMisspells(flag.Text, "true")
	}
	if !file.IsDamaged() && !slices.ContainsFunc(t.Parameters.All, mayBeMeant) {
		return found
	}
	starts := boundaries(file)
	for i := range len(starts) - 1 {
		region := syntax.Span{Start: starts[i], End: starts[i+1]}
		path, _ := t.Doc.At(region.Start)
		if steps := path.Steps(); len(steps) > 0 && (steps[0].Key == t.Dialect.Resources || steps[0].Key == t.Dialect.Outputs) {
			continue
		}
		keys := looseKeys(t.Doc, region)
		for at, loose := range keys {
			if !meansHidden(strings.ToLower(loose.name)) || denial.MatchString(t.Doc.Text[loose.value:]) {
				continue
			}
			found.regions = append(found.regions, region)
			// The parameter's own name may have slipped into the region of another.
			for i, before := range keys[:at] {
				if i == 0 || len(t.Doc.Errors) > 0 && t.Dialect.ParameterKeys.Find(before.name) == nil {
					found.names = append(found.names, before.name)
				}
			}
		}
	}
	return found
})

func meansHidden(key string) bool {
	return len(key) >= len("hide") && len(key) <= len("hiddentrue") &&
		(strings.HasPrefix(key, "hidden") || diag.Edits(key, "hidden") <= 2 || diag.Edits(key, "noecho") <= 2)
}

// strayMentions finds the names of definitions in resources where they are neither a key
// nor read by a function, as in a misspelt call. It lists the keys before and above each.
var strayMentions = files.Derive(func(file *files.File) map[string][]string {
	t := file.Template()
	doc, mentions := t.Doc, map[string][]string{}
	resources := doc.Root.Entry(t.Dialect.Resources)
	if resources == nil {
		return nil
	}
	read := map[int]bool{}
	for at, references := range referencesOf(file) {
		for _, r := range references {
			if at.role == functions.ReadsParameter || at.role == functions.ReadsAttribute || at.role == functions.ReadsResource || at.role == functions.ReadsMapping {
				read[doc.Range(r.Place).End] = true
			}
		}
	}
	type level struct {
		indentation int
		key         string
	}
	var above []level
	last := doc.Lines().Number(regionAt(file, resources.Value.Span.End).End)
	for line := doc.Lines().Number(resources.Key.Span.Start); line <= last; line++ {
		span := doc.Lines().Line(line)
		text := doc.Source(span)
		words := slices.Collect(wordsIn(text))
		width, _ := indentation(doc, line)
		// A line that does not start with a key belongs to the one before it, however it is indented.
		isEntry := len(words) > 0 && !strings.ContainsAny(text[:words[0].Start], "{[")
		for isEntry && len(above) > 0 && above[len(above)-1].indentation >= width {
			above = above[:len(above)-1]
		}
		for i, at := range words {
			name, end := text[at.Start:at.End], span.Start+at.End
			if i == 0 {
				above = append(above, level{width, name})
			}
			isDefined := t.Parameters.Get(name) != nil || t.Resources.Get(name) != nil || doc.Root.Get(t.Dialect.Mappings).Entry(name) != nil
			inProse := strings.HasPrefix(text[width:], "#") && i+1 < len(words) && text[at.End:words[i+1].Start] == " "
			if !isDefined || inProse || read[end] || read[end+1] || startsWithColon(text[at.End:]) {
				continue
			}
			for _, outer := range above {
				mentions[name] = append(mentions[name], outer.key)
			}
			for _, before := range words[max(0, i-maxWordsBefore):i] {
				if len(doc.Errors) > 0 || startsWithColon(text[before.End:]) {
					mentions[name] = append(mentions[name], text[before.Start:before.End])
				}
			}
		}
	}
	return mentions
})

func startsWithColon(text string) bool { return strings.HasPrefix(strings.TrimLeft(text, `"'`), ":") }

// maxWordsBefore is how far before a name its key is looked for on the same line.
const maxWordsBefore = 8
