package describe

import (
	"strings"
	"testing"

	"heat-ls/internal/catalog"
	"heat-ls/internal/functions"
	"heat-ls/internal/template"
)

func TestUsersTextStaysText(t *testing.T) {
	for text, want := range map[string]string{
		"see [this](x) ![alt](y)":         `see \[this\](x) !\[alt\](y)`,
		"<img src=x> &amp;":               `\<img src=x> \&amp;`,
		"at https://example.org/a_b now":  "at `https://example.org/a_b` now",
		"www.example.org, me@example.org": "`www.example.org,` `me@example.org`",
		"`http://a`":                      "`` `http://a` ``",
		`\http://a`:                       "`\\http://a`",
		"*bold* _thin_ a_long_name":       `\*bold\* \_thin\_ a_long_name`,
		"> quoted":                        `\> quoted`,
		"# title":                         `\# title`,
		"1. first":                        `1\. first`,
		"1.5 times":                       "1.5 times",
		"one\n===\n\n- two":               "one ===\n\n- two",
		"a:\n- # b\n  c\n* d - e":         "a:\n\n- \\# b c\n- d - e",
		"```\ncode":                       "\\`\\`\\` code",
		"    indented \x1b[0m":            "indented \ufffd\\[0m",
	} {
		if got := (Description{}).Prose(text).Markdown(); got != want {
			t.Errorf("%q gives %q, want %q", text, got, want)
		}
	}
}

func TestCodeCannotBreakOut(t *testing.T) {
	d := Description{}.Paragraph(Code("a`` <b>\n# c")).Listing("x: |\n  ````\r# y")
	if got, want := d.Markdown(), "``` a`` <b> # c ```\n\n`````yaml\nx: |\n  ````\n# y\n`````"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestPlainTextHasNoMarkup(t *testing.T) {
	d := Heading("a*b", Code("c")).Items(words("one"), words("two")).Then(Description{}.Listing("x: 1").Paragraph(Link("Docs", "https://example.org")))
	if got, want := d.Plain(), "a*b · c\n\n- one\n- two\n\n  x: 1\n\nDocs: https://example.org"; got != want {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestLongTextIsCut(t *testing.T) {
	long := strings.Repeat("🙂", 10_000)
	d := Description{}.Prose(long).Paragraph(Code(long)).Listing(strings.Repeat(long+"\n", 100))
	if length := len([]rune(d.Plain())); length > maxProse+(maxLines+2)*(maxCode+3) {
		t.Errorf("the text has %d characters", length)
	}
}

func TestEveryFunctionAndKeyHasASummary(t *testing.T) {
	for _, d := range template.Dialects() {
		for _, table := range []functions.Table{d.Language.Values, d.Language.Conditions} {
			for name, f := range table {
				if !strings.HasSuffix(f.Summary, ".") || strings.Contains(f.Summary, "\n") {
					t.Errorf("%s in %s has the summary %q", name, d.Date, f.Summary)
				}
			}
		}
		for _, keys := range []template.Keys{d.TopKeys, d.ParameterKeys, d.GroupKeys, d.ResourceKeys, d.OutputKeys, d.ConstraintKeys, d.BoundKeys, d.ModuloKeys} {
			for _, key := range keys {
				if key.Summary == "" {
					t.Errorf("%s in %s has no summary", key.Name, d.Date)
				}
			}
		}
		for _, name := range d.PseudoParameters {
			if pseudoParameters[name] == "" {
				t.Errorf("%s has no summary", name)
			}
		}
	}
}

func TestEveryPropertySaysWhatAChangeDoes(t *testing.T) {
	cat := catalog.Default()
	for _, name := range cat.TypeNames() {
		typ := cat.Type(name)
		whole := Reference(cat, typ).Plain()
		for _, property := range offered(typ.Properties) {
			if text := Property(cat, typ, []string{property}).Plain(); !strings.Contains(text, "A change") || !strings.Contains(whole, "- "+property+" (") {
				t.Errorf("%s of %s is described as:\n%s", property, name, text)
			}
		}
	}
}
