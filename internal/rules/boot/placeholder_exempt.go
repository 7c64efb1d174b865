package boot

import (
	"regexp"
	"slices"
	"strings"

	"heat-ls/internal/syntax"
	"heat-ls/internal/userdata"
	"heat-ls/internal/value"
)

// This file recognises the words that look like left-over placeholders and are not.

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
	var texts []string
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
	t.texts = texts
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
