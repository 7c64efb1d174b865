package yaql

import (
	"encoding/json"
	"math/rand/v2"
	"os"
	"slices"
	"strings"
	"testing"

	"heat-ls/internal/value"
)

// recorded is real yaql's answer, as testdata/record.py writes it.
type recorded struct{ Expression, Value, Error string }

var recordedErrors = map[ErrorKind]string{Malformed: "malformed", Failed: "failed", OverQuota: "quota", OverLimit: "limit"}

func readRecorded(t testing.TB) (cases []recorded, data value.Value) {
	t.Helper()
	read := func(name string) string {
		content, err := os.ReadFile("testdata/" + name)
		if err != nil {
			t.Fatal(err)
		}
		return string(content)
	}
	for line := range strings.Lines(read("cases.jsonl")) {
		var c recorded
		if err := json.Unmarshal([]byte(line), &c); err != nil {
			t.Fatal(err)
		}
		cases = append(cases, c)
	}
	return cases, fromJSON(t, read("data.json"))
}

func TestAgreesWithYaql(t *testing.T) {
	cases, data := readRecorded(t)
	for _, want := range cases {
		got := recorded{Expression: want.Expression}
		if result, err := run(want.Expression, data); err != nil {
			got.Error = recordedErrors[err.Kind]
		} else {
			got.Value, _ = value.Repr(result)
		}
		if got != want {
			t.Errorf("got %+v, want %+v", got, want)
		}
	}
}

// Whatever succeeds on known data must not fail, or say anything else, when less is known.
func TestUnknownsNeverContradict(t *testing.T) {
	cases, data := readRecorded(t)
	random := rand.New(rand.NewPCG(1, 2))
	for _, c := range cases {
		if c.Error != "" || !strings.Contains(c.Expression, "$.data") {
			continue
		}
		want, _ := run(c.Expression, data)
		for range 10 {
			blurred := blur(data, random)
			if got, err := run(c.Expression, blurred); err != nil || !allows(got, want) {
				t.Errorf("%s on %s = %s, %v; want what allows %s", c.Expression, value.Show(blurred), value.Show(got), err, c.Value)
			}
		}
	}
}

// blur replaces some parts of v with unknowns.
func blur(v value.Value, random *rand.Rand) value.Value {
	switch n := random.IntN(12); {
	case n == 0:
		return value.NewUnknown(value.Any)
	case n == 1:
		return value.NewUnknown(v.Kind())
	case v.Is(value.List | value.Map):
		return v.MapItems(func(item value.Value) value.Value { return blur(item, random) })
	}
	return v
}

// allows reports whether partial may turn out to be actual.
func allows(partial, actual value.Value) bool {
	if !partial.MayBe(actual.Kind()) {
		return false
	}
	if partial.IsUnknown() || !actual.Is(value.List|value.Map) {
		return value.Equal(partial, actual) != value.No
	}
	if partial.Len() != actual.Len() || !slices.Equal(partial.Keys(), actual.Keys()) {
		return false
	}
	for i, item := range partial.Items() {
		if !allows(item, actual.Index(i)) {
			return false
		}
	}
	return true
}

func TestMessagesHoldNothingHidden(t *testing.T) {
	cases, data := readRecorded(t)
	var disguise func(value.Value) value.Value
	disguise = func(v value.Value) value.Value {
		if v.Is(value.List | value.Map) {
			return v.MapItems(disguise)
		}
		if v.Is(value.String) {
			return value.NewString("hunter2").Marked(value.Hidden)
		}
		return v
	}
	data = disguise(data)
	for _, c := range cases {
		result, err := run(c.Expression, data)
		if err != nil && strings.Contains(strings.ToLower(err.Message), "hunter") {
			t.Errorf("%s: %v", c.Expression, err)
		}
		if err == nil && result.Marks()&value.Hidden == 0 {
			t.Errorf("%s: the result is not hidden", c.Expression)
		}
	}
}

func FuzzEval(f *testing.F) {
	cases, data := readRecorded(f)
	for i := 0; i < len(cases); i += 4 {
		f.Add(cases[i].Expression, uint64(i))
	}
	f.Fuzz(func(t *testing.T, text string, seed uint64) {
		result, err := run(text, data)
		if err != nil {
			if span := err.Span; err.Message == "" || span.Start < 0 || span.Start > span.End || span.End > len(text) {
				t.Fatalf("error %+v does not fit the expression", *err)
			}
		}
		partial, partialErr := run(text, blur(data, rand.New(rand.NewPCG(seed, 0))))
		if err != nil || !result.Known() || partialErr != nil && partialErr.Kind == OverLimit {
			return
		}
		if partialErr != nil || !allows(partial, result) {
			t.Fatalf("got %s with known data, but %s, %v with unknowns", value.Show(result), value.Show(partial), partialErr)
		}
	})
}
