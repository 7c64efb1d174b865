package functions_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"heat-ls/internal/functions"
	"heat-ls/internal/syntax"
)

func TestVersions(t *testing.T) {
	want := []string{"Fn::Select", "get_attr", "get_file", "get_param", "get_resource", "list_join", "resource_facade", "str_replace"}
	if got := functions.HOT("2014-10-16").Values.Names(); !slices.Equal(got, want) {
		t.Errorf("got %v, want %v", got, want)
	}
	tests := []struct{ name, inValue, inCondition string }{
		{"get_param", "2013-05-23", "2016-10-14"}, {"yaql", "2016-10-14", "2017-09-01"}, {"equals", "", "2016-10-14"},
		{"Ref", "2013-05-23", ""}, {"Fn::GetAtt", "", ""},
	}
	for _, test := range tests {
		if v, c := functions.FirstHOT(test.name, false), functions.FirstHOT(test.name, true); v != test.inValue || c != test.inCondition {
			t.Errorf("%s: got %q and %q, want %+v", test.name, v, c, test)
		}
	}
}

func TestEveryFunctionIsDescribed(t *testing.T) {
	for _, version := range []string{"2010-09-09", "2013-05-23", "2016-10-14", latest} {
		language := newWorld(version).language
		for _, table := range []functions.Table{language.Values, language.Conditions} {
			for _, name := range table.Names() {
				f := table.Lookup(name)
				if f.Summary == "" || f.Snippet == "" || len(f.Arguments) == 0 || !strings.HasPrefix(f.Signature, name+": ") {
					t.Errorf("%s in %s: %+v", name, version, f)
				}
			}
		}
	}
}

func TestAnotherDialect(t *testing.T) {
	hot := functions.HOT(latest)
	w := latestWorld()
	w.language = &functions.Language{
		Values:     functions.NewTable(hot.Values.Lookup("if").Renamed("when"), hot.Values.Lookup("list_join").Renamed("glue")),
		Conditions: functions.NewTable(hot.Conditions.Lookup("equals").Renamed("same")),
	}
	if got, want := sketch(w.eval(`{when: [{same: [1, 1]}, {glue: ["-", [a, {get_param: b}]]}]}`)), `"a-{\"get_param\": \"b\"}"`; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
	w.eval(`{glue: [a]}`)
	if got, want := w.findings(), "glue (key): glue takes [separator, list, ...], not 1 item [bad-arguments]"; got != want {
		t.Errorf("got %s, want %s", got, want)
	}
}

func TestFind(t *testing.T) {
	var root *syntax.Path
	top := root.Key("outputs")
	e := functions.HOT(latest).Parse(read(`{a: [x, {b: y}], c: {get_param: [p, 0]}}`), syntax.Place{Path: top})
	for path, want := range map[*syntax.Path]string{
		top.Key("a").Item(1).Key("b"): `"y"`, top.Key("c").Key("get_param").Item(0): `"p"`,
	} {
		if got := e.Find(path); sketch(got.Value) != want || !got.Place.Path.Equal(path) || !got.Value.Origin().Place.Path.Equal(path) {
			t.Errorf("%s: got %s at %s, want %s", path, sketch(got.Value), got.Place.Path, want)
		}
	}
	for _, path := range []*syntax.Path{root, root.Key("a"), top.Item(0), top.Key("a").Item(2), top.Key("z").Key("z").Item(0)} {
		if got := e.Find(path); got != nil {
			t.Errorf("%s: got %s, want nil", path, got.Place.Path)
		}
	}
}

func TestReferences(t *testing.T) {
	roles := map[functions.Role]string{
		functions.ReadsParameter: "parameter", functions.ReadsResource: "resource", functions.ReadsEither: "either",
		functions.ReadsAttribute: "attribute", functions.ReadsFile: "file", functions.ReadsMapping: "mapping", functions.Chooses: "condition",
	}
	tests := []struct {
		expression *functions.Expr
		want       []string
	}{
		{latestWorld().parse(`[{get_param: [p, a, 0]}, {get_attr: [r, value]}, {get_resource: {get_param: q}}, {get_file: f}]`), []string{
			"parameter p at 0.get_param.0 +2", "attribute r at 1.get_attr.0 +1", "parameter q at 2.get_resource.get_param +0", "file f at 3.get_file +0",
		}},
		{latestWorld().parse(`{if: [{and: [a, {not: b}, {equals: [x, y]}]}, {if: [c, x, y]}, {get_resource: r}]}`), []string{
			"condition a at if.0.and.0 +0", "condition b at if.0.and.1.not +0", "condition c at if.1.if.0 +0", "resource r at if.2.get_resource +0",
		}},
		{newWorld("2010-09-09").parse(`{"Fn::FindInMap": [M, {Ref: p}, k]}`), []string{
			"mapping M at Fn::FindInMap.0 +2", "either p at Fn::FindInMap.1.Ref +0",
		}},
		{functions.HOT(latest).ParseCondition(read(`a`), syntax.Place{}), []string{"condition a at  +0"}},
		{latestWorld().parse(`a`), nil},
		{nil, nil},
	}
	for _, test := range tests {
		var got []string
		for _, r := range functions.References(test.expression) {
			got = append(got, fmt.Sprintf("%s %s at %s +%d", roles[r.Role], r.Name, where(r.Place), len(r.Path)))
		}
		if !slices.Equal(got, test.want) {
			t.Errorf("got %q, want %q", got, test.want)
		}
	}
}

func TestPlainDataGetsNoPlaces(t *testing.T) {
	language := functions.HOT(latest)
	allocations := func(scalars int) float64 {
		node := read(`{data: {list: [` + strings.Repeat("x, ", scalars) + `]}, call: {get_param: p}}`)
		return testing.AllocsPerRun(10, func() { language.Parse(node, syntax.Place{}) })
	}
	if few, many := allocations(1), allocations(1000); many != few {
		t.Errorf("1000 scalars take %v allocations, and one takes %v", many, few)
	}
}
