package boot

import (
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
		if c.CloudConfig && f.MayBe(value.String) && !f.Origin().Is(value.Literal) {
			t.checkLeftovers(c, config.textOf(f))
		}
		if strings.Contains(f.Str(), "$") && !strings.Contains(f.Str(), forcedCommand) && slices.Contains(readByNoShell, strings.Join(names, ".")) {
			t.checkDollarWords(c, config.textOf(f))
		}
	}
	visit(top, nil)
}

// search is the keys that were looked for in a segment.
type search struct {
	keys map[string]bool
	// unused are the keys that were not found.
	unused []string
	// shapes are the marks around the keys, and inUse says whether a key with them was found.
	shapes []marks
	inUse  map[marks]bool
	styles map[style]bool
}

// marks are the signs before and after a placeholder's name.
type marks struct{ open, shut string }

// style tells words between single signs apart by their case: among keys in small
// letters, %APPDATA% or $ARG1$ is another program's macro.
type style struct {
	marks
	capitals bool
}

func styleOf(word string, m marks) style {
	return style{m, len(m.open) == 1 && word == strings.ToUpper(word)}
}

// markedKey has a mark at each end that no language gives a meaning of its own.
var markedKey = regexp.MustCompile(`^([<{]?[_$%@#!~]+[<{]?)([A-Za-z0-9](?:[\w.-]*[A-Za-z0-9])?)([>}]?[_$%@#!~]+[>}]?)$`)

// groupIndex is left to the rule about it.
const groupIndex = "%index%"

// maxLeftovers bounds the distinct words that are looked into in one text.
const maxLeftovers = 100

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
	isNew := func(span syntax.Span) bool {
		word := text.String[span.Start:span.End]
		if seen[word] || len(seen) == maxLeftovers || isInComment(text.String, span.Start) {
			return false
		}
		seen[word] = true
		return true
	}
	for _, s := range text.Segments {
		if !s.Value.Known() || s.Searched == nil {
			continue
		}
		if !slices.EqualFunc(searched, s.Searched, isSameSlice) { // neighbours mostly share their keys
			searched, current = s.Searched, newSearch(slices.Concat(s.Searched...), used)
		}
		for _, m := range current.shapes {
			for _, span := range markedWords(text.String, s.Span, m) {
				if !isOtherSyntax(text.String, span, m) && isNew(span) {
					t.checkMarkedWord(c, text, span, m, current)
				}
			}
		}
		for _, at := range bracedName.FindAllStringSubmatchIndex(text.String[s.Span.Start:s.Span.End], -1) {
			span := syntax.Span{Start: s.Span.Start + at[0], End: s.Span.Start + at[1]}
			if name := text.String[s.Span.Start+at[2] : s.Span.Start+at[3]]; current.keys["$"+name] && isNew(span) && !t.maySet(text, name) {
				t.reportBraces(c, text, span, name)
			}
		}
	}
}

func isSameSlice(a, b []string) bool { return len(a) == len(b) && (len(a) == 0 || &a[0] == &b[0]) }

func newSearch(keys []string, used map[string]bool) search {
	s := search{keys: map[string]bool{}, inUse: map[marks]bool{}, styles: map[style]bool{}}
	for _, key := range keys {
		if s.keys[key] = true; !used[key] {
			s.unused = append(s.unused, key)
		}
		if parts := markedKey.FindStringSubmatch(key); parts != nil && key != groupIndex {
			m := marks{parts[1], parts[3]}
			if _, listed := s.inUse[m]; !listed {
				s.shapes = append(s.shapes, m)
			}
			s.inUse[m] = s.inUse[m] || used[key]
			s.styles[styleOf(key, m)] = true
		}
	}
	return s
}

func (t *taker) checkMarkedWord(c *userdata.Content, text *userdata.Text, span syntax.Span, m marks, s search) {
	word := text.String[span.Start:span.End]
	meant := diag.NearMiss(word, s.unused)
	isAlike := s.inUse[m] && (s.styles[styleOf(word, m)] || s.keys[strings.ToLower(word)] || s.keys[strings.ToUpper(word)])
	if !isAlike && meant == "" || isKeptOnPurpose(text.String, word, m) || t.isHandledAround(word) {
		return
	}
	d := diag.New(codeLeftover, nowhere, "nothing replaces %s, so it reaches the server as it is", quoted(text, span))
	if meant != "" {
		d = d.Advising("did you mean %q?", meant).Repairing(diag.Repair{Action: diag.Replace, Text: meant})
	} else {
		d = d.Advising("add it to the params of str_replace")
	}
	t.reportIn(c, placed(d, text, span))
}

var bracedName = regexp.MustCompile(`\$\{(\w+)(?:\}|[%#/^,][^}\n]*\})`)

func (t *taker) reportBraces(c *userdata.Content, text *userdata.Text, span syntax.Span, name string) {
	d := diag.New(codeLeftover, nowhere, "the key %q does not match %s, and the script never sets that variable", "$"+name, quoted(text, span))
	if text.String[span.Start:span.End] == "${"+name+"}" {
		d = d.Advising("remove the braces").Repairing(diag.Repair{Action: diag.Replace, Text: "$" + name})
	}
	t.reportIn(c, placed(d, text, span))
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
		if start > 0 && (syntax.IsAlphanumeric(text[start-1]) && m.open[0] == '_' || strings.IndexByte(before, text[start-1]) >= 0) ||
			end < len(text) && (syntax.IsAlphanumeric(text[end]) && (len(m.shut) == 1 || m.shut[0] == '_') || strings.IndexByte(after, text[end]) >= 0) {
			continue
		}
		found, at = append(found, syntax.Span{Start: start, End: end}), end
	}
}

const maxNameLength = 100

// lineBefore gives what stands before an offset on its line, or the end of that if it is long.
func lineBefore(text string, offset int) string {
	const reach = 1000
	from := max(offset-reach, 0)
	return text[from+strings.LastIndexByte(text[from:offset], '\n')+1 : offset]
}

func isInComment(text string, offset int) bool {
	line := lineBefore(text, offset)
	return strings.HasPrefix(strings.TrimSpace(line), "#") && !strings.HasPrefix(line, "#!") || strings.Contains(line, " # ")
}

// readByNoShell are the keys of a cloud-config in whose values "$" means nothing.
var readByNoShell = []string{
	"fqdn", "hostname", "ntp.pools", "ntp.servers", "packages", "ssh_authorized_keys", "timezone",
	"users.groups", "users.name", "users.ssh_authorized_keys", "write_files.owner", "write_files.path", "write_files.permissions",
}

// forcedCommand is the option of an SSH key whose value a shell does read.
const forcedCommand = `command="`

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
			t.reportIn(c, placed(d.Advising("add it to the params of str_replace"), text, span))
		}
	}
}

// The rest recognises the words that look like left-over placeholders and are not.

// languageNames are those that Python, Perl, PHP, Ruby, C, Prometheus and Jest write between double underscores.
var languageNames = strings.Fields(`all annotations bases builtins call class contains dict doc enter eq exit file future getattr getitem hash
	import init iter len main module name new next package path pycache repr setattr setitem slots str version author
	FILE LINE DIR FUNCTION CLASS METHOD NAMESPACE PACKAGE END DATA attribute
	tablename table_args abstract metaclass metrics_path scrape_interval scrape_timeout tests mocks snapshots`)

// otherSyntax matches what stands before a word whose marks mean something else there.
var otherSyntax = map[marks]*regexp.Regexp{
	// Python's methods, and Prometheus's labels.
	{"__", "__"}: regexp.MustCompile(`\bdef $|\b(source_labels|target_label)"?:[^:]*$`),
	// The shell's ${x%suffix}, SQL's patterns, and rsyslog's templates.
	{"%", "%"}: regexp.MustCompile(`\$\{\w+$|\b(?i:i?like) +\\?["']$|\$template |\btemplate\(name=`),
}

func isOtherSyntax(text string, word syntax.Span, m marks) bool {
	if m.open == "__" && strings.HasSuffix(text[:word.Start], ".") && strings.HasPrefix(text[word.End:], "(") {
		return true // a call of a method
	}
	return otherSyntax[m] != nil && otherSyntax[m].MatchString(lineBefore(text, word.Start))
}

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
func (t *taker) textsAround() []string {
	if t.texts != nil {
		return t.texts
	}
	contents := t.around.WithOptions()
	for _, leaf := range t.around.Leaves() {
		contents = append(contents, leaf.WithOptions()...)
	}
	var collect func(c *userdata.Content, v value.Value)
	collect = func(c *userdata.Content, v value.Value) {
		for _, item := range v.Items() {
			collect(c, item)
		}
		if v.MayBe(value.String) {
			t.texts = append(t.texts, t.TextOf(c.Node, v).String)
		}
	}
	for _, c := range contents {
		if c.Text != nil {
			t.texts = append(t.texts, c.Text.String)
		} else if c.CloudConfig {
			collect(c, c.Value)
		}
	}
	return t.texts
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
