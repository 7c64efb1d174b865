package value_test

import (
	"strings"
	"testing"

	"heat-ls/internal/value"
)

// The wanted results in this package's tables are those of Python 3.11 and Heat 19.

// refused stands in a table for a value that Heat does not take.
const refused = "refused"

func parse(text string) value.Value {
	v, err := value.ParseJSON(text)
	if err != nil {
		panic(err)
	}
	return v
}

func outcome(v value.Value, refusal *value.Refusal) string {
	if refusal != nil {
		return refused
	}
	text, _ := value.Repr(v)
	return text
}

func TestParseNumber(t *testing.T) {
	for _, c := range []struct{ text, want string }{
		{"0", "0"},
		{"-0", "0"},
		{"+7", "7"},
		{"010", "10"},
		{" 12\n", "12"},
		{"1_000", "1000"},
		{"1__0", refused},
		{"_1", refused},
		{"1_", refused},
		{"٣٤", "34"},
		{"²", refused},
		{"99999999999999999999", "99999999999999999999"},
		{"1.", "1.0"},
		{".5", "0.5"},
		{"1e3", "1000.0"},
		{"1_0.5", "10.5"},
		{"1e", refused},
		{"1e400", "inf"},
		{"-Infinity", "-inf"},
		{"inf", "inf"},
		{"+nan", "nan"},
		{"0x10", refused},
		{"0x1p3", refused},
		{"0b1", refused},
		{"", refused},
		{"- 1", refused},
		{"1,5", refused},
	} {
		got := refused
		if number, ok := value.ParseNumber(c.text); ok {
			got = outcome(number, nil)
		}
		if got != c.want {
			t.Errorf("ParseNumber(%q) is %s, want %s", c.text, got, c.want)
		}
	}
	if _, ok := value.ParseInt(strings.Repeat("9", 4301)); ok {
		t.Error("ParseInt read more digits than Python does")
	}
}

func TestPropertyConversion(t *testing.T) {
	for _, c := range []struct {
		typ             value.PropertyType
		allowConversion bool
		given, want     string
	}{
		{value.StringProperty, false, "null", "''"},
		{value.StringProperty, false, `"x"`, "'x'"},
		{value.StringProperty, false, "7", "'7'"},
		{value.StringProperty, false, "true", "'True'"},
		{value.StringProperty, false, "1.5", refused},
		{value.StringProperty, false, "[]", refused},
		{value.StringProperty, false, "{}", refused},
		{value.IntegerProperty, false, "null", "0"},
		{value.IntegerProperty, false, `" 7 "`, "7"},
		{value.IntegerProperty, false, `"7.0"`, refused},
		{value.IntegerProperty, false, "7.9", "7"},
		{value.IntegerProperty, false, "-7.9", "-7"},
		{value.IntegerProperty, false, "true", "1"},
		{value.IntegerProperty, false, `""`, refused},
		{value.IntegerProperty, false, "1e400", refused},
		{value.IntegerProperty, false, "[1]", refused},
		{value.NumberProperty, false, `"7"`, "7"},
		{value.NumberProperty, false, `"7.5"`, "7.5"},
		{value.NumberProperty, false, `"1e2"`, "100.0"},
		{value.NumberProperty, false, "true", "True"},
		{value.NumberProperty, false, `"x"`, refused},
		{value.NumberProperty, false, "{}", refused},
		{value.BooleanProperty, false, "null", "False"},
		{value.BooleanProperty, false, `"TRUE"`, "True"},
		{value.BooleanProperty, false, `"false"`, "False"},
		{value.BooleanProperty, false, `"yes"`, refused},
		{value.BooleanProperty, false, `" true"`, refused},
		{value.BooleanProperty, false, "1", refused},
		{value.ListProperty, false, "null", "[]"},
		{value.ListProperty, false, "[1]", "[1]"},
		{value.ListProperty, false, `"a,b"`, refused},
		{value.ListProperty, false, "{}", refused},
		{value.MapProperty, false, "null", "{}"},
		{value.MapProperty, false, `{"a": 1}`, "{'a': 1}"},
		{value.MapProperty, false, `"{}"`, refused},
		{value.MapProperty, false, "[]", refused},
		{value.AnyProperty, false, "null", "None"},
		{value.AnyProperty, false, "[1]", "[1]"},
		{value.ListProperty, true, `"a, b,"`, "['a', ' b', '']"},
		{value.ListProperty, true, `""`, "[]"},
		{value.ListProperty, true, "1", refused},
		{value.MapProperty, true, `"not JSON"`, "'not JSON'"},
		{value.MapProperty, true, `[{"b": 1, "a": true}]`, `'[{"b": 1, "a": true}]'`},
		{value.MapProperty, true, "1", refused},
	} {
		if got := outcome(c.typ.Convert(parse(c.given), c.allowConversion)); got != c.want {
			t.Errorf("%s of %s is %s, want %s", c.typ, c.given, got, c.want)
		}
	}
}

func TestParameterConversion(t *testing.T) {
	for _, c := range []struct {
		typ         value.ParameterType
		given, want string
	}{
		{value.StringParameter, "7", "'7'"},
		{value.StringParameter, "1.0", "'1.0'"},
		{value.StringParameter, "true", "'True'"},
		{value.StringParameter, `[1, "a"]`, `"[1, 'a']"`},
		{value.StringParameter, `{"a": null}`, `"{'a': None}"`},
		{value.NumberParameter, `"7"`, "7"},
		{value.NumberParameter, `"7.0"`, "7.0"},
		{value.NumberParameter, "false", "False"},
		{value.NumberParameter, `""`, refused},
		{value.NumberParameter, "[]", refused},
		{value.BooleanParameter, `"Yes"`, "True"},
		{value.BooleanParameter, `" off "`, "False"},
		{value.BooleanParameter, `"t"`, "True"},
		{value.BooleanParameter, "1", "True"},
		{value.BooleanParameter, "0", "False"},
		{value.BooleanParameter, "2", refused},
		{value.BooleanParameter, "1.0", refused},
		{value.BooleanParameter, `""`, refused},
		{value.ListParameter, `"a, b"`, "['a', ' b']"},
		{value.ListParameter, `""`, "[]"},
		{value.ListParameter, `","`, "['', '']"},
		{value.ListParameter, "[1, true, null, [2]]", "['1', 'True', 'None', '[2]']"},
		{value.ListParameter, "7", refused},
		{value.ListParameter, "{}", refused},
		{value.JSONParameter, `"{\"a\": 1}"`, "{'a': 1}"},
		{value.JSONParameter, `"[1,]"`, refused},
		{value.JSONParameter, `"{a: 1}"`, refused},
		{value.JSONParameter, `"7"`, "7"},
		{value.JSONParameter, `""`, "''"},
		{value.JSONParameter, `" "`, refused},
		{value.JSONParameter, "[1]", "[1]"},
		{value.JSONParameter, "7", "7"},
	} {
		if got := outcome(c.typ.Convert(parse(c.given))); got != c.want {
			t.Errorf("%s of %s is %s, want %s", c.typ, c.given, got, c.want)
		}
	}
}

func TestAnUnknownIsRefusedOnlyIfNoValueWouldPass(t *testing.T) {
	for name, c := range map[string]struct {
		given value.Value
		typ   value.PropertyType
		want  string
	}{
		"text may be a number":         {value.NewUnknown(value.String), value.IntegerProperty, "passes"},
		"a number may be whole":        {value.NewUnknown(value.Number), value.StringProperty, "passes"},
		"null gives the default":       {value.NewUnknown(value.List | value.Null), value.StringProperty, "passes"},
		"json may be a list":           {value.JSONParameter.Unknown(), value.ListProperty, "passes"},
		"json is not text":             {value.JSONParameter.Unknown(), value.StringProperty, "fails"},
		"an ID is not a list":          {value.NewID("id"), value.ListProperty, "fails"},
		"a declared type may be wrong": {value.NewDeclared(value.Map), value.StringProperty, "unsure"},
	} {
		converted, refusal := c.typ.Convert(c.given, false)
		if got := verdict(refusal); got != c.want {
			t.Errorf("%s: %s, want %s", name, got, c.want)
		}
		if c.want != "fails" && converted.Possible() != c.typ.Kinds() {
			t.Errorf("%s: the result may be %v, want %v", name, converted.Possible(), c.typ.Kinds())
		}
	}
}

func TestConversionsKeepAValueHidden(t *testing.T) {
	secret := func(text string) value.Value { return parse(text).Marked(value.Hidden) }
	for typ, given := range map[value.ParameterType]value.Value{
		value.StringParameter: value.NewList(secret("4711")),
		value.NumberParameter: secret(`"4711"`),
		value.ListParameter:   secret(`"4711,4711"`),
		value.JSONParameter:   secret(`"{\"4711\": [4711]}"`),
	} {
		converted, refusal := typ.Convert(given)
		if refusal != nil {
			t.Fatalf("%s: %s", typ, refusal.Reason)
		}
		shown := value.Show(converted) + value.Render(converted, value.YAML) + value.Render(converted, value.JSON)
		for _, item := range converted.Items() {
			shown += value.Show(item)
		}
		if strings.Contains(shown, "4711") {
			t.Errorf("%s shows %s", typ, shown)
		}
	}
}
