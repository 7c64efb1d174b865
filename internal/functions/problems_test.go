package functions_test

import (
	"slices"
	"testing"

	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/report"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

func TestFindings(t *testing.T) {
	const parsing, checking, evaluating = functions.Parsing, functions.Checking, functions.Evaluating
	tests := []struct {
		version, expression string
		stage               functions.Stage
		want                string
	}{
		{latest, `{filter: [a]}`, parsing, `filter (key): filter takes [unwanted, list], not 1 item [bad-arguments]`},
		{latest, `{get_attr: server}`, parsing, `get_attr: get_attr needs a list of the form [resource, attribute?, step, ...], not the string "server" [bad-arguments]`},
		{latest, `{contains: {get_param: list}}`, parsing, `contains: contains needs a list of the form [value, list] written out, not a call of get_param [bad-arguments]`},
		{latest, `{str_replace: {template: a, parms: {}}}`, parsing, `str_replace.parms (key): str_replace has no key "parms"; did you mean "params"? [bad-arguments]`},
		{latest, `{str_replace: {template: a}}`, parsing, `str_replace (key): str_replace lacks params; it takes {template, params} [bad-arguments]`},
		{latest, `{yaql: {query: a}}`, parsing, `yaql.query (key): yaql has no key "query"; expected expression or data [bad-arguments]`},
		{latest, `{resource_facade: metdata}`, parsing, `resource_facade: resource_facade cannot read "metdata"; did you mean "metadata"? [bad-arguments]`},
		{latest, `{if: [5, a, b]}`, parsing, `if.0: a condition must be true, false, a condition's name or a call of a condition function, not the number 5 [bad-condition]`},
		{latest, `{if: [{equal: [a, b]}, a, b]}`, parsing, `if.0.equal (key): "equal" is not a condition function; did you mean "equals"? [bad-condition]`},
		{latest, `{if: [{not: [never]}, a, b]}`, parsing, `if.0.not: not needs one condition without brackets, not a list [bad-arguments]`},
		{latest, `{if: [{get_resource: r}, a, b]}`, parsing, `if.0.get_resource (key): a condition cannot call get_resource; its functions are: and, contains, equals, get_param, not, or, yaql [bad-condition]`},
		{latest, `{Ref: r}`, checking, `Ref (key): Ref was removed in an earlier template version; use get_param or get_resource [removed-function]`},
		{latest, `{make_url: {hots: a}}`, checking, `make_url.hots (key): make_url has no key "hots"; did you mean "host"? [bad-arguments]`},
		{latest, `{make_url: {port: 0}}`, checking, `make_url.port: make_url needs a port from 1 to 65535, not the number 0 [bad-arguments]`},
		{latest, `{list_join: ["", [a, {get_param: num}]]}`, evaluating, `list_join.1.1: list_join needs strings, lists or maps to join, not a number [bad-arguments]`},
		{latest, `{list_concat: [{if: [maybe, [a], b]}, {if: [perhaps, [a], []]}]}`, evaluating, `list_concat.0.if.2: list_concat needs lists to concatenate, not the string "b" [bad-arguments]`},
		{latest, `{digest: [{if: [maybe, md5, sha257]}, a]}`, evaluating, `digest.0.if.2: digest has no algorithm "sha257"; did you mean "sha256"? [bad-arguments]`},
		{latest, `{digest: [SHA3_256, a]}`, evaluating, `digest.0: digest has no algorithm "SHA3_256"; did you mean "sha256"? [bad-arguments]`},
		{latest, `{digest: [md5, 5 €]}`, evaluating, `digest.1: digest hashes only Latin-1 text, which has no "€" [bad-arguments]`},
		{latest, `{str_split: [",", "a,b", 2]}`, evaluating, `str_split.2: str_split has no piece at index 2: "a,b" splits into 2 pieces [bad-arguments]`},
		{latest, `{str_replace_strict: {template: ab, params: {ab: {get_param: any}, b: c}}}`, evaluating, `str_replace_strict.params.b (key): str_replace_strict does not find "b" in its template [bad-arguments]`},
		{latest, `{str_replace_vstrict: {template: a, params: {a: ""}}}`, evaluating, `str_replace_vstrict.params.a: str_replace_vstrict cannot put an empty value in place of "a" [bad-arguments]`},
		{latest, `{map_replace: [{a: 1, b: 2}, {keys: {a: b}}]}`, evaluating, `map_replace.1.keys.a: map_replace cannot rename "a" to "b": the map has that key already [bad-arguments]`},
		{latest, `{repeat: {for_each: {A: [22]}, template: A}}`, evaluating, `repeat.for_each.A.0: repeat needs strings to put in its template, not the number 22 [bad-arguments]`},
		{latest, `{list_join: ["", {str_split: [",", {get_param: nope}]}]}`, evaluating, `list_join.1.str_split.1.get_param: no "nope" [undefined-parameter]`},
		{"2010-09-09", `{"Fn::FindInMap": [Sizes, smal, cpu]}`, evaluating, `Fn::FindInMap.1: Fn::FindInMap finds no key "smal"; did you mean "small"? [bad-arguments]`},
		{"2010-09-09", `{"Fn::Join": ["", [[a]]]}`, evaluating, `Fn::Join.1.0: Fn::Join needs strings to join, not a list [bad-arguments]`},
		{"2010-09-09", `{"Fn::If": [{Condition: always}, a, b]}`, parsing, `Fn::If.0.Condition (key): "Condition" is not a condition function; Heat takes the name of another condition by itself [bad-condition]`},
	}
	for _, test := range tests {
		t.Run(test.expression, func(t *testing.T) {
			w := newWorld(test.version)
			v := w.eval(test.expression)
			if got := w.findings(); got != test.want {
				t.Fatalf("got  %s\nwant %s", got, test.want)
			}
			if w.problems[0].Stage != test.stage || v.Marks()&value.Failed == 0 {
				t.Errorf("got %s at stage %d, want a failure at stage %d", sketch(v), w.problems[0].Stage, test.stage)
			}
		})
	}
}

func codes(w *world) []diag.Code {
	var list []diag.Code
	for _, problem := range w.problems {
		list = append(list, problem.Code)
	}
	return list
}

func TestArgumentsOfABrokenCallAreStillEvaluated(t *testing.T) {
	for _, expression := range []string{`{filter: [{get_param: nope}]}`, `{if: [always, {get_param: nope}, a, b]}`} {
		w := latestWorld()
		w.eval(expression)
		if !slices.Equal(codes(w), []diag.Code{diag.BadArguments, diag.UndefinedParameter}) {
			t.Errorf("%s: got\n%s", expression, w.findings())
		}
	}
}

func TestLaterVersionIsOffered(t *testing.T) {
	tests := []struct{ version, expression, want string }{
		{"2015-04-30", `{get_attr: [r]}`, "2015-10-15"},
		{"2015-04-30", `{list_join: ["", [a], [b]]}`, "2015-10-15"},
		{"2015-04-30", `{list_join: ["", [[a]]]}`, "2015-10-15"},
		{"2015-04-30", `{list_join: ["", [1]]}`, ""},
		{"2015-04-30", `{str_replace: {template: a, params: {a: {get_param: list}}}}`, "2015-10-15"},
		{"2016-04-08", `{repeat: {for_each: {A: {a: b}}, template: A}}`, "2016-10-14"},
		{"2016-10-14", `{if: [{contains: [a, [a]]}, a, b]}`, "2017-09-01"},
		{"2016-10-14", `{if: [{yaql: {expression: "true"}}, a, b]}`, "2017-09-01"},
		{"2018-08-31", `{if: [always, a]}`, latest},
		{"2010-09-09", `{"Fn::If": [true, a]}`, ""},
	}
	for _, test := range tests {
		w := newWorld(test.version)
		w.eval(test.expression)
		if len(w.problems) != 1 {
			t.Fatalf("%s: got\n%s", test.expression, w.findings())
		}
		if repair := w.problems[0].Repair; repair.Text != test.want || (repair.Action == diag.RaiseVersion) != (test.want != "") {
			t.Errorf("%s: got %+v, want version %q", test.expression, repair, test.want)
		}
	}
}

func TestRepeatBlamesTheListThatDiffers(t *testing.T) {
	for forEach, want := range map[string][]string{
		`{A: [a], B: {get_param: two}, C: {get_param: any}}`: {"A", "B"},
		`{A: {get_param: two}, B: [a]}`:                      {"B", "A"},
		`{A: [a], B: [a, b], C: [a, b]}`:                     {"A", "B", "C"},
		`{A: [a], B: {get_param: two}, C: [b]}`:              {"B", "A", "C"},
	} {
		w := latestWorld().with("two", data(`[a, b]`))
		w.eval(`{repeat: {permutations: false, template: x, for_each: ` + forEach + `}}`)
		var got []string
		for _, problem := range w.problems {
			got = append(got, problem.Blame.Origin.Place.Path.Step.Key)
			for _, related := range problem.Related {
				got = append(got, related.Place.Path.Step.Key)
			}
		}
		if !slices.Equal(got, want) {
			t.Errorf("%s: got %v, want %v", forEach, got, want)
		}
	}
}

func TestYaqlFindingsAreInsideTheExpression(t *testing.T) {
	tests := []struct {
		expression, at string
		code           diag.Code
		stage          functions.Stage
	}{
		{`1 + ) 2`, ")", diag.YaqlSyntax, functions.Checking},
		{`$.data.absent`, "absent", diag.YaqlFailure, functions.Evaluating},
	}
	for _, test := range tests {
		w := latestWorld()
		w.eval(`{yaql: {expression: "` + test.expression + `"}}`)
		if len(w.problems) != 1 {
			t.Fatalf("%s: got\n%s", test.expression, w.findings())
		}
		p := w.problems[0]
		if at := test.expression[p.Place.Span.Start:p.Place.Span.End]; at != test.at || p.Code != test.code || p.Stage != test.stage {
			t.Errorf("%s: got %s at stage %d", test.expression, w.findings(), p.Stage)
		}
	}
}

func TestWhatHeatMayAcceptIsAWarning(t *testing.T) {
	for _, expression := range []string{
		`{list_concat: [{get_param: documented}]}`,
		`{if: [{equals: [{Ref: str}, a]}, a, b]}`,
	} {
		w := latestWorld().with("documented", value.NewDeclared(value.String))
		if w.eval(expression); len(w.problems) != 1 || report.Severity(w.problems[0].Diagnostic) != diag.Warning {
			t.Errorf("%s: want one warning, got\n%s", expression, w.findings())
		}
	}
}

func TestParseProblems(t *testing.T) {
	w := latestWorld()
	functions.ParseProblems(w.parse(`{
  quiet: [{Ref: a}, {get_param: nope}, {digest: 5}, {if: [never, {filter: 5}, a]}],
  taken: {if: [always, {filter: 5}, {filter: 5}]},
  both: {if: [maybe, {filter: 5}, {filter: 5}]},
  name: {if: [nope, a, b]}}`), w)
	var got []string
	for _, problem := range w.problems {
		got = append(got, where(problem.Place))
	}
	if want := []string{"taken.if.1.filter", "both.if.1.filter", "both.if.2.filter", "name.if.0"}; !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestUnreadableTextGivesNoFinding(t *testing.T) {
	damages := map[string]func(*syntax.Node){
		"partial": func(n *syntax.Node) { n.Partial = true },
		"broken":  func(n *syntax.Node) { *n = syntax.Node{Kind: syntax.Broken} },
	}
	for name, damage := range damages {
		for _, expression := range []string{`{filter: [a]}`, `{str_replace: {template: {get_param: str}}}`, `{if: [always]}`, `{digest: [a]}`} {
			for _, part := range []func(*syntax.Node) *syntax.Node{
				func(n *syntax.Node) *syntax.Node { return n },
				func(n *syntax.Node) *syntax.Node { return n.Entries()[0].Value },
			} {
				w, node := latestWorld(), read(expression)
				damage(part(node))
				if got := sketch(w.language.Parse(node, syntax.Place{}).Eval(w)); got != "<failed>" {
					t.Errorf("%s %s: got %s", name, expression, got)
				}
				w.wantQuiet(t)
			}
		}
	}
}
