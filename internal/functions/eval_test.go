package functions_test

import (
	"slices"
	"testing"

	"heat-ls/internal/functions"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

type example struct{ expression, want string }

// checkValues wants each expression to give its value, as sketch prints it, with no finding.
func checkValues(t *testing.T, setUp func() *world, examples []example) {
	t.Helper()
	for _, e := range examples {
		t.Run(e.expression, func(t *testing.T) {
			w := setUp()
			if got := sketch(w.eval(e.expression)); got != e.want {
				t.Errorf("got %s, want %s", got, e.want)
			}
			w.wantQuiet(t)
		})
	}
}

func latestWorld() *world { return newWorld(latest) }

func TestUnknowns(t *testing.T) {
	checkValues(t, latestWorld, []example{
		{`{get_param: [map, a, 0]}`, `<unknown>`},
		{`{get_param: [str, 0]}`, `<unknown string>`},
		{`{get_param: [num, 0]}`, `""`},
		{`{get_resource: {get_param: str}}`, `<unknown>`},
		{`{list_join: [",", [a, {get_param: str}]]}`, `<unknown string>`},
		{`{list_join: [",", {get_param: str}, {get_param: num}]}`, `<unknown string>`},
		{`{str_replace: {template: a, params: {a: b, unused: {get_param: any}}}}`, `"b"`},
		{`{str_replace_strict: {template: {get_param: str}, params: {a: b}}}`, `<unknown string>`},
		{`{str_split: [",", {get_param: str}]}`, `<unknown list>`},
		{`{str_split: [",", {get_param: str}, 7]}`, `<unknown string>`},
		{`{str_split: [5, {get_param: any}]}`, `<unknown list or null>`},
		{`{list_concat: [[a], [{get_param: num}], null]}`, `["a", <unknown number>]`},
		{`{list_concat: [[a], {get_param: any}]}`, `<unknown list>`},
		{`{list_concat_unique: [[a, {get_param: num}, a]]}`, `["a", <unknown number>]`},
		{`{list_concat_unique: [[a, {get_param: str}]]}`, `<unknown list>`},
		{`{list_concat_unique: [[{get_resource: r}, {get_resource: r}]]}`, `[<resource r>]`},
		{`{list_concat_unique: [[1, 1.0, true, 0, -0.0, {a: 1, b: 2}, {b: 2, a: 1}]]}`, `[1, 0, {a: 1, b: 2}]`},
		{`{filter: [[""], [a, "", {get_resource: r}]]}`, `["a", <resource r>]`},
		{`{filter: [[""], [a, {get_param: str}]]}`, `<unknown list>`},
		{`{filter: [5, {get_param: list}]}`, `<unknown list>`},
		{`{map_merge: [{a: 1, b: {get_param: str}}, {a: 2}]}`, `{a: 2, b: <unknown string>}`},
		{`{map_merge: [{a: 1}, {get_param: map}]}`, `<unknown map>`},
		{`{map_replace: [{a: {get_param: num}, b: {get_param: str}}, {keys: {a: c}, values: {x: y}}]}`, `{c: <unknown number>, b: <unknown>}`},
		{`{map_replace: [{a: 1}, {keys: {a: {get_param: str}}}]}`, `<unknown map>`},
		{`{contains: [a, [{get_param: str}, a]]}`, `true`},
		{`{contains: [a, [{get_param: num}]]}`, `false`},
		{`{contains: [a, [{get_param: str}]]}`, `<unknown boolean>`},
		{`{digest: [md5, {get_param: any}]}`, `<unknown string>`},
		{`{digest: [blake2b, a]}`, `<unknown string>`},
		{`{make_url: {host: {get_param: str}, port: {get_param: num}}}`, `<unknown string>`},
		{`{repeat: {for_each: {A: [x, {get_param: str}]}, template: {k: A-, fixed: 1}}}`, `[{k: "x-", fixed: 1}, {k: <unknown string>, fixed: 1}]`},
		{`{repeat: {for_each: {A: [x, {get_param: str}]}, template: {A: 1}}}`, `[{x: 1}, <unknown map>]`},
		{`{repeat: {for_each: {A: [1]}, template: {get_param: any}}}`, `[<unknown>]`},
		{`{repeat: {for_each: {A: [{get_resource: r}]}, template: {port: A}}}`, `[{port: <resource r>}]`},
		{`{repeat: {permutations: false, for_each: {A: [a], B: {get_param: list}}, template: AB}}`, `<unknown list>`},
	})
}

func TestUndecidedConditions(t *testing.T) {
	checkValues(t, latestWorld, []example{
		{`{if: [maybe, a, b]}`, `("a" | "b")`},
		{`{if: [maybe, a]}`, `("a" | absent)`},
		{`{if: [{or: [maybe, always]}, a, b]}`, `"a"`},
		{`{if: [{and: [maybe, never, undefined]}, a, b]}`, `"b"`},
		{`[a, {if: [maybe, b]}]`, `(["a", "b"] | ["a"])`},
		{`{a: {if: [maybe, 1]}, b: {if: [maybe, 2]}}`, `({a: 1, b: 2} | {})`},
		{`{a: {if: [maybe, 1]}, b: {if: [{not: maybe}, 2]}, c: 3}`, `({a: <unknown>, b: <unknown>, c: 3} | <unknown map>)`},
		{`[{if: [maybe, 1]}, {if: [perhaps, 2]}]`, `<unknown list>`},
		{`{list_concat: [[a], {if: [maybe, [b]]}]}`, `(["a", "b"] | ["a"])`},
		{`{list_join: ["-", [a, {if: [maybe, b, c]}]]}`, `("a-b" | "a-c")`},
		{`{str_split: [{if: [maybe, ",", ";"]}, {if: [maybe, "a,b", "a;b"]}, 1]}`, `<unknown string>`},
		{`{map_merge: [{a: {if: [maybe, 1, 2]}}]}`, `{a: (1 | 2)}`},
		{`{repeat: {for_each: {A: [x]}, template: {k: {if: [maybe, A, B]}}}}`, `[{k: ("x" | "B")}]`},
		{`{get_attr: [{if: [maybe, r, other]}, value]}`, `<unknown>`},
	})
}

// A nested template may test what it is passed before it uses it.
func TestAlternativesOfAParameterAreNotRefused(t *testing.T) {
	checkValues(t, func() *world {
		return latestWorld().with("p", value.NewEither(data(`""`), data(`{a: [1]}`)))
	}, []example{
		{`{map_merge: [{get_param: p}]}`, `<unknown map>`},
		{`{get_param: [p, a, 0]}`, `("" | 1)`},
	})
}

func TestPartsThatHeatNeverEvaluates(t *testing.T) {
	checkValues(t, latestWorld, []example{
		{`{str_replace: {template: a, params: {}, note: {get_param: undefined}}}`, `"a"`},
		{`{filter: [{digest: [a]}, []]}`, `[]`},
		{`{if: [always, a, {digest: {make_url: 5}}]}`, `"a"`},
	})
	checkValues(t, func() *world { return newWorld("2017-02-24") }, []example{
		{`{repeat: {for_each: {A: [a]}, template: A, permutations: {get_param: undefined}}}`, `["a"]`},
	})
}

func TestWhatTheScopeIsTold(t *testing.T) {
	for expression, want := range map[string][]string{
		`{if: [always, a, {get_attr: [r, value]}]}`:     {"skip if.2"},
		`{if: [never, a]}`:                              {"skip if.1"},
		`{if: [maybe, a, b]}`:                           {"assume if.0 is true", "assume if.0 is false"},
		`{get_attr: [r]}`:                               {"attribute []"},
		`{get_attr: [r, null]}`:                         {"attribute []"},
		`{get_attr: [r, value, {if: [never, a]}, 0]}`:   {"skip get_attr.2.if.1", `attribute ["value", 0]`},
		`{get_file: setup.sh}`:                          {`file "setup.sh", literal true`},
		`{get_file: {list_join: [".", [setup, sh]]}}`:   {`file "setup.sh", literal false`},
		`{filter: [[{get_attr: [r, show, a, 1]}], []]}`: {`attribute ["show", "a", 1]`},
	} {
		w := latestWorld()
		if w.eval(expression); !slices.Equal(w.events, want) {
			t.Errorf("%s: got %q, want %q", expression, w.events, want)
		}
		w.wantQuiet(t)
	}
}

func TestHidden(t *testing.T) {
	checkValues(t, func() *world {
		return latestWorld().with("secret", data(`s3cret`).Marked(value.Hidden)).with("vault", data(`{s3cret: 1}`).Marked(value.Hidden))
	}, []example{
		{`[a, {get_param: secret}]`, `["a", <hidden>]`},
		{`{get_param: [secret, 0]}`, `<hidden>`},
		{`{get_param: [vault, absent]}`, `<hidden>`},
		{`{digest: [md5, {get_param: secret}]}`, `<hidden>`},
		{`{contains: [a, {get_param: secret}]}`, `<hidden>`},
		{`{filter: [[{get_param: secret}], [a, s3cret]]}`, `<hidden>`},
		{`{map_merge: [{a: 1}, {b: {get_param: secret}}]}`, `{a: 1, b: <hidden>}`},
		{`{map_merge: [{a: 1}, {get_param: vault}]}`, `<hidden>`},
		{`{list_concat: [[a], [{get_param: secret}]]}`, `["a", <hidden>]`},
		{`{repeat: {for_each: {A: {get_param: vault}}, template: A}}`, `<hidden>`},
		{`{repeat: {for_each: {s3: [x]}, template: [s3, {get_param: secret}]}}`, `[["x", <hidden>]]`},
		{`{yaql: {expression: $.data.keys(), data: {get_param: vault}}}`, `<hidden>`},
		{`{if: [{not: {equals: [{get_param: secret}, a]}}, a, b]}`, `<hidden>`},
	})
}

func TestOrigins(t *testing.T) {
	tests := []struct {
		expression, steps string
		source            value.Source
		place             string
	}{
		{`{a: [x, y]}`, `[a, 1]`, value.Literal, "a.1"},
		{`{a: [{get_param: p}]}`, `[a]`, value.Assembled, "a"},
		{`{if: [never, a, b]}`, `[]`, value.Literal, "if.2"},
		{`{list_join: ["", [a]]}`, `[]`, value.Computed, ""},
		{`{str_split: [",", "a,b"]}`, `[1]`, value.Computed, ""},
		{`{map_merge: [{a: 1}, {a: 2}]}`, `[a]`, value.Literal, "map_merge.1.a"},
		{`{list_concat: [[a], {get_param: [p, a]}]}`, `[2]`, value.Parameter, "list_concat.1 reads p.a.1"},
		{`{get_param: [map, a, 0]}`, `[]`, value.Parameter, " reads map.a.0"},
		{`{repeat: {for_each: {A: [x, y]}, template: {k: A}}}`, `[1]`, value.Assembled, "repeat.template"},
		{`{repeat: {for_each: {A: [x, y]}, template: {k: A}}}`, `[1, k]`, value.Literal, "repeat.for_each.A.1"},
		{`{repeat: {for_each: {A: [x, y]}, template: {k: A-}}}`, `[1, k]`, value.Computed, "repeat.template.k"},
	}
	for _, test := range tests {
		origin := functions.Follow(latestWorld().with("p", data(`{a: [x, y]}`)).eval(test.expression), items(test.steps)).Origin()
		place := where(origin.Place)
		if origin.Source == value.Parameter {
			place += " reads " + origin.Name + "." + origin.Steps.String()
		}
		if origin.Source != test.source || place != test.place || (origin.Arguments != nil) != (test.source == value.Computed) {
			t.Errorf("%s at %s: got source %d at %q, want %d at %q", test.expression, test.steps, origin.Source, place, test.source, test.place)
		}
	}
}

func items(text string) []value.Value {
	var list []value.Value
	for _, item := range data(text).Items() {
		list = append(list, item)
	}
	return list
}

func TestFollow(t *testing.T) {
	attribute := latestWorld().eval(`{ips: [a, bc], "0": zero, later: {get_param: any}, port: {get_param: num}}`)
	for path, want := range map[string]string{
		`[ips, -1]`: `"bc"`, `[ips, 1, 1]`: `"c"`, `[ips, true]`: `"bc"`, `[ips, "0"]`: `null`, `[ips, 2]`: `null`, `[ips, 0.0]`: `null`,
		`[0]`: `null`, `["0"]`: `"zero"`, `[absent, a]`: `null`, `[later, a, 0]`: `<unknown>`, `[port, a]`: `null`,
	} {
		if got := sketch(functions.Follow(attribute, items(path))); got != want {
			t.Errorf("%s: got %s, want %s", path, got, want)
		}
	}
}

func TestDecideAndDefine(t *testing.T) {
	tests := []struct {
		condition string
		decided   value.Answer
		defined   string
	}{
		{`true`, value.Yes, `true`},
		{`null`, value.Yes, `<failed>`},
		{`never`, value.No, `<failed>`},
		{`{not: never}`, value.Yes, `true`},
		{`{get_param: name}`, value.No, `<failed>`},
		{`{get_param: str}`, value.Maybe, `<failed>`},
		{`{get_param: any}`, value.Maybe, `<unknown boolean>`},
		{`{and: [always, undefined]}`, value.Maybe, `<failed>`},
		{`{equals: [{get_param: num}, "1"]}`, value.No, `false`},
	}
	for _, test := range tests {
		w := latestWorld().with("name", data(`never`))
		condition := w.language.ParseCondition(read(test.condition), syntax.Place{})
		if got := functions.Decide(condition, w); got != test.decided {
			t.Errorf("Decide(%s) = %d, want %d", test.condition, got, test.decided)
		}
		w.problems = nil
		if got := sketch(functions.Define(condition, w)); got != test.defined || w.failed() != (got == `<failed>`) {
			t.Errorf("Define(%s) = %s, want %s\n%s", test.condition, got, test.defined, w.findings())
		}
	}
	if got := functions.Decide(nil, latestWorld()); got != value.Yes {
		t.Errorf("Decide(nil) = %d, want yes", got)
	}
}
