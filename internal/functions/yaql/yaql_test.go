package yaql

import (
	"strings"
	"sync"
	"testing"

	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

func run(text string, data value.Value) (value.Value, *Error) {
	expression, err := Parse(text)
	if err != nil {
		return value.NewUnknown(value.Any), err
	}
	return expression.Eval(data)
}

func fromJSON(t testing.TB, text string) value.Value {
	t.Helper()
	v := value.FromNode(syntax.Parse(text).Root)
	if !v.Known() {
		t.Fatalf("cannot read %s", text)
	}
	return v
}

// checkError wants an error on the part of marked that is between « and ».
func checkError(t *testing.T, marked string, data value.Value, kind ErrorKind, message string) {
	t.Helper()
	before, rest, _ := strings.Cut(marked, "«")
	culprit, after, _ := strings.Cut(rest, "»")
	want := Error{Message: message, Span: syntax.Span{Start: len(before), End: len(before) + len(culprit)}, Kind: kind}
	if _, err := run(before+culprit+after, data); err == nil {
		t.Errorf("%s: no error", marked)
	} else if want.Discreet = err.Discreet; *err != want {
		t.Errorf("%s:\n got %+v\nwant %+v", marked, *err, want)
	}
}

func TestSyntaxErrors(t *testing.T) {
	for marked, message := range map[string]string{
		"« »":              "the expression is empty",
		"$.data «+»":       `expected a value after "+"`,
		"$.data =«=» 1":    `expected a value, found "="; equality is written "="`,
		"'é' «&»& b":       `"&" cannot stand outside quotes; write "and"`,
		"{a«:» 1}":         `":" cannot stand outside quotes; a key and its value are joined by "=>"`,
		"«“»a”":            `"“" cannot stand outside quotes; use straight quotes`,
		"$.«where(»$ > 1":  `"where(" has no closing ")"`,
		"[1, 2«)»":         `expected an operator, "," or "]", found ")"`,
		"[1,\n«]»":         `expected a value, found "]"`,
		"len «(»a)":        `expected an operator or the end of the expression, found "("; remove the space between the function's name and its parenthesis`,
		"a «and(»b)":       `expected an operator or the end of the expression, found "and("; put a space before the parenthesis`,
		"a + «'b»":         "the string has no closing '",
		"«10G»":            `"10G" is neither a number nor a name; put text in quotes`,
		"$.«__a»":          `the name "__a" starts with two underscores; put it in quotes`,
		`'C:«\users»'`:     `\u must be followed by a character's number in 4 hexadecimal digits; write \\ for a backslash`,
		"'a«\\»\nb'":       "a backslash cannot end a line inside a string",
		"f(a => 1, «2+3»)": `a plain argument cannot follow one with "=>"`,
		"f(«,» a => 1)":    `too many commas before an argument with "=>"`,
	} {
		checkError(t, marked, value.Value{}, Malformed, message)
	}
}

func TestFailures(t *testing.T) {
	data := fromJSON(t, `{"ports": [80, 443], "name": "web", "none": null}`)
	for marked, message := range map[string]string{
		"$.data.ports.«selct»($)":      `yaql has no function "selct"; did you mean "select"?`,
		"«not»(true)":                  `yaql has no function "not"; put a space before the parenthesis`,
		"«toUpper»(a)":                 `"toUpper" is a method: write value.toUpper(…)`,
		"1.«str»()":                    `"str" is not a method: write str(value)`,
		"$.data.«port»":                `the map has no key "port"; did you mean "ports"?`,
		"$.«ports»":                    `the map has no key "ports"; the function's data is under $.data`,
		"$.data«[region]»":             `the map has no key "region"; use get to allow for that`,
		"$.data.«'name'»":              `a name or a call must follow "."; to read any other key, write it in square brackets`,
		"$.data.ports.«id».toList()":   `"id" cannot be read from an integer; it needs a map or a list of maps`,
		"$.data.ports«[2]»":            "a list of length 2 has no item at index 2",
		"$.data.ports.select($)«[0]»":  "indexing does not work on a lazy sequence and an integer",
		"$.data.none.«where»($)":       `"where" cannot be called on null; it needs a list`,
		"$.data.ports.«take»(a)":       `"take" needs an integer for its argument "count", not a string`,
		"$.data.ports.«first»(1, 2)":   "the arguments do not fit first([default])",
		"$.data.ports.select($ «+» a)": `"+" does not work on an integer and a string`,
		"«int»($.data.name)":           `"web" cannot be read as an integer`,
		"$.data.«items»()":             "the result cannot be a set of lists or maps, such as items() gives; add toList()",
	} {
		checkError(t, marked, data, Failed, message)
	}
}

func TestHiddenDataGivesDiscreetMessages(t *testing.T) {
	data := value.NewMap([]string{"secret", "open"}, []value.Value{value.NewString("hunter2").Marked(value.Hidden), value.NewList()})
	for marked, message := range map[string]string{
		"«int»($.data.secret)":                   "the argument cannot be read as an integer",
		"{$.data.secret => 1}.«hunter»":          "the map does not have this key",
		"$.data.secret.toCharArray()«[9]»":       "the list has no item at this index",
		"$.data.secret «+» 1":                    `"+" does not work on values of these types`,
		"1.«assert»(false, $.data.secret)":       "the assertion fails",
		"('{' + $.data.secret + '}').«format»()": "a field of the format string has no argument",
	} {
		checkError(t, marked, data, Failed, message)
	}
}

func TestUnknownData(t *testing.T) {
	data := value.NewMap([]string{"any", "text", "id", "some", "optional"}, []value.Value{
		value.NewUnknown(value.Any), value.NewUnknown(value.String), value.NewID("resource a"),
		value.NewList(value.NewInt(1), value.NewUnknown(value.Any)),
		value.NewList(value.NewUnknown(value.Int | value.Absent)),
	})
	const failure = "failure"
	for text, want := range map[string]string{
		"$.data.any.a.b[0]":                          "any",
		"$.data.any.len()":                           "integer",
		"$.data.any.where(nosuch())":                 "list",
		"$.data.any + 'a'":                           "string",
		"$.data.any and 1 / 0":                       "any",
		"$.data.any?.nosuch()":                       "any",
		"switch($.data.any => 1 / 0, true => 1 / 0)": "any",
		"coalesce($.data.any, 1 / 0)":                "any",
		"coalesce($.data.text, 1 / 0)":               "string",
		"$.data.text = null":                         "False",
		"$.data.id = ''":                             "False",
		"$.data.id = $.data.id":                      "True",
		"$.data.id and 1":                            "1",
		"$.data.some.len()":                          "2",
		"$.data.some.select($ + 1).first()":          "2",
		"$.data.some.where($).skip(1).select(1 / 0)": "list",
		"$.data.optional.len()":                      "integer",
		"$.data.any.nosuch()":                        failure,
		"$.data.text + 1":                            failure,
		"$.data.text.split(',').toUpper()":           failure,
		"[$.data.any.a, 1 / 0]":                      failure,
		// The first item may have used up the sequence that the second reads.
		"let(s => range(1)) -> [$.data.any and $s.toList(), $s.select(1 / 0).toList()][1]": "list",
	} {
		result, err := run(text, data)
		got, known := value.Repr(result)
		switch {
		case err != nil:
			got = failure
		case !known:
			got = result.Possible().String()
		}
		if got != want {
			t.Errorf("%s = %s (%v), want %s", text, got, err, want)
		}
	}
}

func TestWhatIsNotCertainIsUnknown(t *testing.T) {
	for _, text := range []string{
		"now().year", "random()", "def(f, 1) -> f()", "[1].cycle().first()", "'{0:>3}'.format(1)", "'ß'.toUpper()",
		"set(a, b)", "set(a, b).toList()", "{a => 1}.keys()", "{1 => 2}", "regex(a)", "let(a => 1)", "str(range(1))",
		"9223372036854775807 + 1", "99999999999999999999", "float('inf')", `'\N{BULLET}'`, `'\ud800'`,
		"'a b'.split(, 1)", "{a => 1}[key => a]", "[1, 2].groupBy($, $, $[1].sum())", "regex('x*').split(axb)",
	} {
		if result, err := run(text, value.Value{}); err != nil || !result.IsUnknown() {
			t.Errorf("%s = %s, %v; want an unknown", text, value.Show(result), err)
		}
	}
}

func TestOverQuotaKeepsTheValue(t *testing.T) {
	checkError(t, "range(201).«toList»()", value.Value{}, OverQuota,
		"a collection has more than the 200 items that Heat's limit_iterators allows by default")
	checkError(t, "len(a «*» 9952)", value.Value{}, OverQuota,
		"a value takes more than the 10000 bytes that Heat's memory_quota allows by default")
	if result, _ := run("range(500).toList()", value.Value{}); result.Len() != 500 {
		t.Errorf("got %s, want 500 items", value.Show(result))
	}
}

// runaways are expressions without end, each with the limit that stops it.
var runaways = []struct{ name, text, limit string }{
	{"endless", "sequence().len()", "500000 steps"},
	{"filter", "range(9999999999).where(false)", "500000 steps"},
	{"shared", "range(60).aggregate([$1, $1], 1)", "500000 steps"},
	{"key", "set(range(60).aggregate([$1, $1], 1))", "500000 steps"},
	{"chain", "range(99999).aggregate($1.append(1), []).len()", "500000 steps"},
	{"parentheses", strings.Repeat("(", 100_000), "100 levels"},
	{"operators", "1" + strings.Repeat("+1", 100_000), "100 levels"},
	{"value", "range(999).aggregate([$1], 1)", "100 levels"},
	{"doubling", "range(99).aggregate($1 + $1, a)", "500000 steps"},
	{"join", "range(200).join(a * 9999)", "1048576 bytes"},
	{"product", "[1] * 99999999999", "1048576 bytes"},
	{"replacement", "(a * 9999).replace(a, a * 9999)", "1048576 bytes"},
	{"text", strings.Repeat(" ", MaxSize+1), "1048576 bytes"},
	{"backtracking", "(a * 60 + '!').matches('^(a+)+$')", "250ms"},
}

func TestLimits(t *testing.T) {
	for _, r := range runaways {
		if _, err := run(r.text, value.Value{}); err == nil || err.Kind != OverLimit || !strings.Contains(err.Message, r.limit) {
			t.Errorf("%s: got %v, want the limit of %s", r.name, err, r.limit)
		}
	}
}

func BenchmarkRunaway(b *testing.B) {
	for _, r := range runaways {
		b.Run(r.name, func(b *testing.B) {
			for b.Loop() {
				_, _ = run(r.text, value.Value{})
			}
		})
	}
}

func TestConcurrentUse(t *testing.T) {
	expression, err := Parse("range($.data).where(str($) =~ '.').orderBy(-$).toList().len()")
	if err != nil {
		t.Fatal(err)
	}
	var group sync.WaitGroup
	for i := range int64(8) {
		group.Go(func() {
			if result, err := expression.Eval(value.NewInt(i)); value.Equal(result, value.NewInt(i)) != value.Yes {
				t.Errorf("got %s, %v; want %d", value.Show(result), err, i)
			}
		})
	}
	group.Wait()
}
