package functions_test

import (
	"fmt"
	"strconv"
	"strings"
	"testing"

	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/value"
)

func numerals(n int) value.Value {
	list := make([]value.Value, n)
	for i := range list {
		list[i] = value.NewString(strconv.Itoa(i))
	}
	return value.NewList(list...)
}

// Each expression is applied to its own result until that is unknown.
func TestLimits(t *testing.T) {
	const p = "{get_param: p}"
	thousand, text := numerals(1000), value.NewString(strings.Repeat("a", 1<<20))
	tests := []struct {
		expression string
		start      value.Value
		limit      int
	}{
		{`{repeat: {for_each: {A: @, B: @, C: @, D: @}, template: ABCD}}`, thousand, functions.MaxCombinations},
		{`{repeat: {for_each: {A: @}, template: [` + strings.Repeat("A, ", 300) + `]}}`, thousand, functions.MaxItems},
		{`{repeat: {for_each: {a: [@]}, template: @}}`, text, functions.MaxValueSize},
		{`{str_replace: {template: aa, params: {a: @}}}`, data(`a`), functions.MaxValueSize},
		{`{str_replace: {template: @, params: {a: @}}}`, text, functions.MaxValueSize},
		{`{list_join: [@, [` + strings.Repeat("a, ", 10_000) + `]]}`, text, functions.MaxValueSize},
		{`{list_concat: [@, @]}`, data(`[a]`), functions.MaxItems},
		{`{str_split: [a, @]}`, text, functions.MaxItems},
		{`[@, @]`, data(`a`), functions.MaxValueSize},
		{`[@]`, data(`a`), functions.MaxValueDepth},
	}
	for _, test := range tests {
		t.Run(test.expression[:min(len(test.expression), 50)], func(t *testing.T) {
			w, v := latestWorld(), test.start
			e := w.parse(strings.ReplaceAll(test.expression, "@", p))
			for range functions.MaxValueDepth + 1 {
				w.parameters["p"] = v
				if v = e.Eval(w); v.IsUnknown() {
					break
				}
			}
			if !v.IsUnknown() || len(w.problems) != 1 || w.problems[0].Code != diag.CheckerLimit ||
				!strings.Contains(w.findings(), fmt.Sprintf(" %d ", test.limit)) {
				t.Errorf("got %s, want an unknown and the limit %d\n%s", value.Show(v), test.limit, w.findings())
			}
		})
	}
}

func BenchmarkEval(b *testing.B) {
	var script strings.Builder
	var params value.MapBuilder
	for i := 0; script.Len() < 500_000; i++ {
		key := fmt.Sprintf("$SETTING_%d", i%500)
		params.Set(key, value.NewString("value"))
		fmt.Fprintf(&script, "echo \"$HOME/%s\" >> /var/log/set-up.log 2>&1 || exit $?\n", key)
	}
	w := latestWorld().with("script", value.NewString(script.String())).with("params", params.Map()).
		with("long", numerals(100_000)).with("short", numerals(100))
	for name, expression := range map[string]string{
		"str_replace":        `{str_replace: {template: {get_param: script}, params: {get_param: params}}}`,
		"list_concat_unique": `{list_concat_unique: [{get_param: long}, {get_param: long}]}`,
		"filter":             `{filter: [{get_param: long}, {get_param: long}]}`,
		"repeat":             `{repeat: {for_each: {A: {get_param: short}, B: {get_param: short}}, template: {port: A, name: A-B, fixed: [1]}}}`,
	} {
		e := w.parse(expression)
		b.Run(name, func(b *testing.B) {
			for b.Loop() {
				if !e.Eval(w).Known() {
					b.Fatal(w.findings())
				}
			}
		})
	}
}
