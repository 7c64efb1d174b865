package environment_test

import (
	"testing"

	"heat-ls/internal/template/environment"
	"heat-ls/internal/value"
)

func typeOf(name string) value.ParameterType {
	return map[string]value.ParameterType{"s": "string", "n": "number", "b": "boolean", "l": "comma_delimited_list", "j": "json"}[name]
}

var merging = environment.Merging{TypeOf: typeOf}

func sets(strategies, values string) string {
	return "parameter_merge_strategies: {" + strategies + "}\nparameters: {" + values + "}"
}

func TestMerge(t *testing.T) {
	const merge, deep, fails = "default: merge", "default: deep_merge", "fails"
	for _, c := range []struct{ firstStrategies, first, laterStrategies, later, name, want string }{
		{"", "s: a", "", "s: b", "s", `"b"`},
		{"", "s: a", "", "s: null", "s", `"a"`},
		{"", "s: a", "", "x: 1", "x", `null`},
		{"", "", "", "x: 1", "x", `1`},
		{merge, "s: a", "", "s: b", "s", `"ab"`},
		{"", "s: a", merge, "s: b", "s", `"b"`},
		{"", "s: a", "s: merge", "s: b", "s", fails},
		{"s: merge", "s: a", "s: typo", "s: b", "s", fails},
		{"s: typo, default: merge", "s: a", "", "s: b", "s", `"ab"`},
		{merge, "s: 1", "", "s: b", "s", fails},
		{merge, "n: 1", "", "n: 2", "n", fails},
		{merge, `n: "1"`, "", `n: "2"`, "n", `"12"`},
		{"", "s: a", merge, "b: true", "b", fails},
		{merge, "l: [a]", "", "l: [b]", "l", `["a", "b"]`},
		{merge, "l: a", "", "l: b", "l", `"a,b"`},
		{merge, "l: a", "", "l: [b]", "l", fails},
		{merge, "j: {a: {x: 1}, b: 1}", "", "j: {a: {z: 2}, b: null}", "j", `{"a": {"z": 2}, "b": 1}`},
		{deep, "j: {a: {x: p}, b: [1]}", "", "j: {a: {x: q}, b: [2]}", "j", `{"a": {"x": "pq"}, "b": [1, 2]}`},
		{deep, "j: {a: 1}", "", "j: {a: x}", "j", fails},
		{merge, "j: {a: 1}", "", `j: '{"b": 2}'`, "j", `{"a": 1, "b": 2}`},
		{merge, `j: '{"a": 1}'`, "", "j: {b: 2}", "j", fails},
		{merge, "j: [1]", "", "j: [2]", "j", fails},
	} {
		merged := merging.Merge(read(sets(c.firstStrategies, c.first), sets(c.laterStrategies, c.later)))
		got := value.Show(merged.Parameters[c.name].Value)
		if len(merged.Problems) == 1 {
			got = fails
		}
		if got != c.want {
			t.Errorf("%+v: got %s, %v", c, got, merged.Problems)
		}
	}
}

func TestMergedPartsKeepTheirPlaces(t *testing.T) {
	list := merging.Merge(read(sets("l: merge", "l: [a]"), sets("", "l: [b]"))).Parameters["l"].Value
	for i, want := range []string{"0.yaml", "1.yaml"} {
		if got := list.Index(i).Origin().Place; got.File != want || got.Path.String() != "parameters.l.0" {
			t.Errorf("item %d is at %s %s", i, got.File, got.Path)
		}
	}
}

func TestListSectionsDoNotMerge(t *testing.T) {
	if got := merging.Merge(read("encrypted_param_names: [a]", "encrypted_param_names: []", "encrypted_param_names: [b]")).Problems; len(got) != 1 {
		t.Errorf("got %v, want one problem", got)
	}
}

func TestMergedHash(t *testing.T) {
	hash := func(texts ...string) uint64 { return merging.Merge(read(texts...)).Hash }
	base := hash("parameters: {s: a}")
	if hash("# note\nparameters:\n  s: 'a'") != base {
		t.Error("layout changes the hash")
	}
	for _, other := range [][]string{{"parameters: {s: b}"}, {"parameter_defaults: {s: a}"}, {"", "parameters: {s: a}"}} {
		if hash(other...) == base {
			t.Errorf("%q has the same hash", other)
		}
	}
}
