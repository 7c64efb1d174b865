package value_test

import (
	"slices"
	"strconv"
	"testing"

	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

func TestEqual(t *testing.T) {
	id := value.NewID("id of net")
	for _, c := range []struct {
		a, b value.Value
		want value.Answer
	}{
		{parse("1"), parse("1.0"), value.Yes},
		{parse("1"), parse("true"), value.Yes},
		{parse("1"), parse(`"1"`), value.No},
		{parse("0"), parse("null"), value.No},
		{parse("NaN"), parse("1.0"), value.No},
		{parse("9007199254740993"), parse("9007199254740992.0"), value.No},
		{parse("100000000000000000000"), parse("1e20"), value.Yes},
		{parse(`{"a": 1, "b": [2]}`), parse(`{"b": [2.0], "a": 1}`), value.Yes},
		{parse("[1, 2]"), parse("[2, 1]"), value.No},
		{parse("[]"), parse("{}"), value.No},
		{id, id, value.Yes},
		{id, id.Anonymous(), value.Maybe},
		{id, parse(`"x"`), value.Maybe},
		{id, parse(`""`), value.No},
		{id, parse("1"), value.No},
		{value.NewUnknown(value.Bool), parse("1"), value.Maybe},
		{value.NewList(id, parse("1")), parse(`["x", 2]`), value.No},
	} {
		if value.Equal(c.a, c.b) != c.want || value.Equal(c.b, c.a) != c.want {
			t.Errorf("%s == %s is not %s", value.Show(c.a), value.Show(c.b), value.Show(c.want.Value()))
		}
	}
}

func TestTruth(t *testing.T) {
	for list, want := range map[string]value.Answer{
		`[null, false, 0, -0.0, "", [], {}]`:                  value.No,
		`[true, -1, NaN, 100000000000000000000, "0", [null]]`: value.Yes,
	} {
		for _, v := range parse(list).Items() {
			if v.Truth() != want {
				t.Errorf("the truth of %s is wrong", value.Show(v))
			}
		}
	}
	if value.NewEither(parse("1"), parse("0")).Truth() != value.Maybe || value.NewEither(parse("1"), parse("2")).Truth() != value.Yes {
		t.Error("alternatives are true only if all of them are")
	}
}

func TestHashTellsValuesApartButNotOrigins(t *testing.T) {
	values := []value.Value{
		parse("1").Marked(value.Hidden), value.NewID("a"), value.NewID("b"), value.NewUnknown(value.String), value.NewUnknown(value.Any),
		value.NewDeclared(value.String), value.NewEither(parse("1"), parse("2")), value.NewEither(parse("1"), parse("3")),
	}
	for _, v := range parse(`[null, 1, 1.0, true, "1", [], {}, [1], [[1]], {"a": 1, "b": 1}, {"b": 1, "a": 1}]`).Items() {
		values = append(values, v)
	}
	seen := map[uint64]value.Value{}
	for _, v := range values {
		if other, taken := seen[v.Hash()]; taken {
			t.Errorf("%s and %s have one hash", value.Show(v), value.Show(other))
		}
		seen[v.Hash()] = v
		if v.Written(syntax.Place{File: "a.yaml"}).Hash() != v.Hash() {
			t.Errorf("the hash of %s depends on its origin", value.Show(v))
		}
	}
}

func TestAKeySetAgainKeepsItsPosition(t *testing.T) {
	for _, size := range []int{3, 40} {
		var builder value.MapBuilder
		var keys []string
		for i := range size {
			keys = append(keys, strconv.Itoa(size-i))
			builder.Set(keys[i], value.Value{})
		}
		builder.Set("2", value.NewInt(7))
		built := builder.Map()
		if got, _ := built.Get("2"); value.Show(got) != "7" || !slices.Equal(built.Keys(), keys) {
			t.Errorf("got %s with the keys %v", value.Show(got), built.Keys())
		}
	}
}

func TestAPartOfALiteralKnowsItsPlace(t *testing.T) {
	list, _ := parse(`{"ports": [80, 443]}`).Written(syntax.Place{File: "a.yaml"}.Key("default")).Get("ports")
	if got := list.Index(1).Place(syntax.Place{}).Path.String(); got != "default.ports.1" {
		t.Errorf("got %s", got)
	}
}
