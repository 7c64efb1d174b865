package boot

import (
	"iter"
	"maps"
	"regexp"
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
	"heat-ls/internal/userdata"
	"heat-ls/internal/userdata/standin"
	"heat-ls/internal/value"
)

var codeLeftover = diag.Define("leftover-placeholder", diag.Warning, "A boot script has a placeholder that nothing replaces.")

func (t *taker) checkPlaceholders(c *userdata.Content, kind userdata.Kind) {
	if c.Text != nil && len(c.Text.String) <= userdata.MaxSize {
		t.checkLeftovers(c, c.Text)
	}
	if kind != userdata.Config {
		return
	}
	config, top := t.configOf(c)
	var visit func(f field, names []string)
	visit = func(f field, names []string) {
		for _, key := range f.Keys() {
			visit(f.get(key), append(names, key))
		}
		for _, item := range f.items() {
			visit(item, names)
		}
		if origin := f.Origin(); c.CloudConfig && f.MayBe(value.String) && (origin == nil || origin.Source != value.Literal) {
			t.checkLeftovers(c, config.textOf(f))
		}
		if strings.Contains(f.Str(), "$") && slices.Contains(readByNoShell, strings.Join(names, ".")) {
			t.checkDollarWords(c, config.textOf(f))
		}
	}
	visit(top, nil)
}

// search is the keys that were looked for in a segment.
type search struct {
	keys []string
	// marks are those around the keys, and say whether a key with them was found.
	marks map[marks]bool
}

// marks are the signs before and after a placeholder's name.
type marks struct{ open, shut string }

// markedKey has a mark at each end that no language gives a meaning of its own.
var markedKey = regexp.MustCompile(`^([<{]?[_$%@#!~]+[<{]?)([A-Za-z0-9](?:[\w.-]*[A-Za-z0-9])?)([>}]?[_$%@#!~]+[>}]?)$`)

// groupIndex is left to the rule about it.
const groupIndex = "%index%"

func (t *taker) checkLeftovers(c *userdata.Content, text *userdata.Text) {
	used := map[string]bool{}
	for _, s := range text.Segments {
		for _, insertion := range s.Inserted {
			used[insertion.Placeholder] = true
		}
	}
	var current search
	var searched [][]string
	seen := map[string]bool{}
	for _, s := range text.Segments {
		if !s.Value.Known() || s.Searched == nil {
			continue
		}
		// Neighbours mostly share their searches.
		if len(searched) != len(s.Searched) || &searched[0] != &s.Searched[0] {
			searched, current = s.Searched, newSearch(slices.Concat(s.Searched...), used)
		}
		for span, d := range t.leftovers(text, s.Span, current, used) {
			if word := text.String[span.Start:span.End]; !seen[word] && !isInComment(text.String, span.Start) {
				seen[word] = true
				t.report(c.Node, placed(d, text, span))
			}
		}
	}
}

func newSearch(keys []string, used map[string]bool) search {
	s := search{keys, map[marks]bool{}}
	for _, key := range keys {
		if parts := markedKey.FindStringSubmatch(key); parts != nil && key != groupIndex {
			s.marks[marks{parts[1], parts[3]}] = s.marks[marks{parts[1], parts[3]}] || used[key]
		}
	}
	return s
}

var bracedName = regexp.MustCompile(`\$\{(\w+)(?:\}|[%#/^,][^}\n]*\})`)

// leftovers yields the findings within one segment, in a fixed order.
func (t *taker) leftovers(text *userdata.Text, in syntax.Span, s search, used map[string]bool) iter.Seq2[syntax.Span, diag.Diagnostic] {
	return func(yield func(syntax.Span, diag.Diagnostic) bool) {
		byText := func(a, b marks) int { return strings.Compare(a.open+" "+a.shut, b.open+" "+b.shut) }
		for _, m := range slices.SortedFunc(maps.Keys(s.marks), byText) {
			for _, span := range markedWords(text.String, in, m) {
				word := text.String[span.Start:span.End]
				meant := diag.NearMiss(word, slices.DeleteFunc(slices.Clone(s.keys), func(key string) bool { return used[key] }))
				if !s.marks[m] && meant == "" || isKeptOnPurpose(text.String, word, m) || t.isHandledAround(word) {
					continue
				}
				d := diag.New(codeLeftover, nowhere, "nothing replaces %s, so it reaches the server as it is", quoted(text, span))
				if meant != "" {
					d = d.Advising("did you mean %q?", meant).Repairing(diag.Repair{Action: diag.Replace, Text: meant})
				} else {
					d = d.Advising("add it to the params of str_replace")
				}
				if !yield(span, d) {
					return
				}
			}
		}
		for _, at := range bracedName.FindAllStringSubmatchIndex(text.String[in.Start:in.End], -1) {
			span, name := syntax.Span{Start: in.Start + at[0], End: in.Start + at[1]}, text.String[in.Start+at[2]:in.Start+at[3]]
			if !slices.Contains(s.keys, "$"+name) || t.maySet(text, name) {
				continue
			}
			d := diag.New(codeLeftover, nowhere, "the key %q does not match %s, and the script never sets that variable", "$"+name, quoted(text, span))
			if at[3]+1 == at[1] {
				d = d.Advising("remove the braces").Repairing(diag.Repair{Action: diag.Replace, Text: "$" + name})
			}
			if !yield(span, d) {
				return
			}
		}
	}
}

// markedWords finds the names with some marks around them that stand as words by themselves.
func markedWords(text string, in syntax.Span, m marks) (found []syntax.Span) {
	for at := in.Start; ; {
		i := strings.Index(text[at:in.End], m.open)
		if i < 0 {
			return found
		}
		start, name := at+i, at+i+len(m.open)
		at = name
		length := strings.Index(text[name:min(in.End, name+maxNameLength)], m.shut)
		if length < 2 {
			continue
		}
		end := name + length + len(m.shut)
		if !markedKey.MatchString(text[start:end]) || standin.In(text[start:end]) || text[start:end] == groupIndex {
			continue
		}
		// One sign alone also stands between the parts of formats, patterns and hashes.
		before, after := "", "_"
		if len(m.open) == 1 {
			before, after = "^+"+m.open, "_({"+m.shut
		}
		if start > 0 && (isAlphanumeric(text[start-1]) && m.open[0] == '_' || strings.IndexByte(before, text[start-1]) >= 0) ||
			end < len(text) && (isAlphanumeric(text[end]) && (len(m.shut) == 1 || m.shut[0] == '_') || strings.IndexByte(after, text[end]) >= 0) {
			continue
		}
		found, at = append(found, syntax.Span{Start: start, End: end}), end
	}
}

const maxNameLength = 100

func isInComment(text string, offset int) bool {
	const reach = 1000
	from := max(offset-reach, 0)
	line := text[from+strings.LastIndexByte(text[from:offset], '\n')+1 : offset]
	return strings.HasPrefix(strings.TrimSpace(line), "#") && !strings.HasPrefix(line, "#!") || strings.Contains(line, " # ")
}

// languageNames are those that Python, Perl, PHP, Ruby and C write between double underscores.
var languageNames = strings.Fields(`all annotations bases builtins call class contains dict doc enter eq exit file future getattr getitem hash
	import init iter len main module name new next package path pycache repr setattr setitem slots str version author
	FILE LINE DIR FUNCTION CLASS METHOD NAMESPACE PACKAGE END DATA attribute`)

// isKeptOnPurpose recognises a name of another language, the end of a here-document, and
// a word that the script tests, by itself or in a variable, to see whether it was replaced.
func isKeptOnPurpose(text, word string, m marks) bool {
	name := word[len(m.open) : len(word)-len(m.shut)]
	if m == (marks{"__", "__"}) && slices.Contains(languageNames, name) || m.open == "$" && strings.Contains(text, name+"=") {
		return true
	}
	literal := regexp.QuoteMeta(word)
	tested := literal
	if holder := regexp.MustCompile(`(\w+)=["']?` + literal).FindStringSubmatch(text); holder != nil {
		tested += `|\$\{?` + holder[1] + `\b`
	}
	const comparison = ` (?:!=|==?|=~) ["'^]?`
	return regexp.MustCompile(`<<-? ?["']?` + literal + `|(?:` + tested + `)\S*` + comparison + regexp.QuoteMeta(m.open[:1]) + `(?:\W|_)`).MatchString(text)
}

var rewrites = regexp.MustCompile(`\b(sed|perl|awk|grep|replace|envsubst)\b|\$\{\w+/|["' ]s[/|#,@:]`)

// isHandledAround reports whether some line of the user data looks for a word, to replace it on the server.
func (t *taker) isHandledAround(word string) bool {
	for _, text := range t.textsAround() {
		for line := range strings.Lines(text) {
			at := strings.LastIndex(line, word)
			if at < 0 {
				continue
			}
			// In "s/a/WORD/" the word is what sed writes, and so was meant to be replaced before.
			if found := rewrites.FindAllStringIndex(line[:at], -1); found != nil && !strings.ContainsAny(line[found[len(found)-1][1]:at], "/|") {
				return true
			}
		}
	}
	return false
}

// textsAround gives all the text that the taker is sent.
func (t *taker) textsAround() (texts []string) {
	contents := append([]*userdata.Content{t.around}, t.around.Options...)
	for _, leaf := range t.around.Leaves() {
		contents = append(append(contents, leaf.Content), leaf.Options...)
	}
	var collect func(c *userdata.Content, v value.Value)
	collect = func(c *userdata.Content, v value.Value) {
		for _, item := range v.Items() {
			collect(c, item)
		}
		if v.MayBe(value.String) {
			texts = append(texts, t.TextOf(c.Node, v).String)
		}
	}
	for _, c := range contents {
		if c.Text != nil {
			texts = append(texts, c.Text.String)
		} else if c.CloudConfig {
			collect(c, c.Value)
		}
	}
	return texts
}

// usualVariables are set before any script runs.
var usualVariables = []string{"HOME", "HOSTNAME", "INSTANCE_ID", "LANG", "PATH", "PWD", "RANDOM", "SHELL", "UID", "USER"}

// maySet reports whether a variable may have a value: its bare name stands somewhere, or the script reads another file.
func (t *taker) maySet(text *userdata.Text, name string) bool {
	sets := regexp.MustCompile(`(?m)(^|[^\w${-])` + name + `(\+?=|\[)|\b(for|read|export|declare|local|select|getopts|mapfile)\b[^\n;]* ` + name + `\b|\$\{` + name + `:?=`)
	return slices.Contains(t.inputs, name) || slices.Contains(usualVariables, name) || sourcesFile.MatchString(text.String) ||
		slices.ContainsFunc(t.textsAround(), sets.MatchString)
}

var sourcesFile = regexp.MustCompile(`(?m)(^|[;&]|then)[ \t-]*(\.|source|eval) `)

// readByNoShell are the keys of a cloud-config in whose values "$" means nothing.
var readByNoShell = []string{
	"fqdn", "hostname", "ntp.pools", "ntp.servers", "packages", "ssh_authorized_keys", "timezone",
	"users.groups", "users.name", "users.ssh_authorized_keys", "write_files.owner", "write_files.path", "write_files.permissions",
}

var dollarWord = regexp.MustCompile(`\$[A-Za-z_]\w*\$?`)

// checkDollarWords finds words like $name, where the keys of str_replace look so too.
func (t *taker) checkDollarWords(c *userdata.Content, text *userdata.Text) {
	for _, at := range dollarWord.FindAllStringIndex(text.String, -1) {
		span := syntax.Span{Start: at[0], End: at[1]}
		keys := slices.Concat(text.Segments[text.At(span.Start)].Searched...)
		isAlike := func(key string) bool { return dollarWord.FindString(key) == key && !strings.HasSuffix(key, "$") }
		// CoreOS fills in $private_ipv4 and its like by itself.
		if word := text.String[span.Start:span.End]; isAlike(word) && !standin.In(word) && !strings.Contains(word, "_ipv") && slices.ContainsFunc(keys, isAlike) {
			d := diag.New(codeLeftover, nowhere, "nothing replaces %s, and no shell reads this value", quoted(text, span))
			t.report(c.Node, placed(d.Advising("add it to the params of str_replace"), text, span))
		}
	}
}
