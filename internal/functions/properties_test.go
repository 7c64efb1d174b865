package functions_test

import (
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// eachInput calls check with every recorded expression, once for each part that
// holds no call. That part is taken out, and read from the parameter x instead.
func eachInput(t *testing.T, check func(c recorded, expression *syntax.Node, input value.Value)) {
	t.Helper()
	for _, c := range recordedCases(t) {
		w := c.world()
		reader := read(`{get_param: x}`)
		if w.language.Values.Lookup("get_param") == nil {
			reader = read(`{Ref: x}`)
		}
		root := c.Get("expr")
		var visit func(slot **syntax.Node) bool
		visit = func(slot **syntax.Node) (plain bool) {
			node := *slot
			plain = true
			for i := range node.Items() {
				plain = visit(&node.Items()[i]) && plain
			}
			for i, entry := range node.Entries() {
				isCall := w.language.Values.Lookup(entry.Name) != nil || w.language.Conditions.Lookup(entry.Name) != nil
				plain = visit(&node.Entries()[i].Value) && plain && !isCall
			}
			if plain {
				*slot = reader
				check(c, root, value.FromNode(node))
				*slot = node
			}
			return plain
		}
		visit(&root)
	}
}

// admits reports whether a value with unknowns may turn out to be the exact one.
func admits(v, exact value.Value) bool {
	switch {
	case exact.IsUnknown():
		return v.MayBe(exact.Possible())
	case v.Alternatives() != nil:
		return slices.ContainsFunc(v.Alternatives(), func(v value.Value) bool { return admits(v, exact) })
	case v.IsUnknown():
		return v.MayBe(exact.Kind()) && (v.Truth() != value.Yes || exact.Truth() == value.Yes)
	case v.Kind() != exact.Kind() || v.Len() != exact.Len() || !slices.Equal(v.Keys(), exact.Keys()):
		return false
	}
	for i, item := range v.Items() {
		if !admits(item, exact.Index(i)) {
			return false
		}
	}
	return v.Len() > 0 || value.Equal(v, exact) == value.Yes
}

// blur makes some parts of v unknown.
func blur(v value.Value, random *rand.Rand) value.Value {
	if v.Len() > 0 && random.IntN(3) > 0 {
		return v.MapItems(func(item value.Value) value.Value {
			if random.IntN(2) == 0 {
				return item
			}
			return blur(item, random)
		})
	}
	switch random.IntN(4) {
	case 0:
		return value.NewUnknown(v.Kind())
	case 1:
		return value.NewEither(v, data(`[other]`))
	default:
		return value.NewUnknown(v.Kind() | value.Kind(random.UintN(uint(value.Any)+1)))
	}
}

func variants(input value.Value, random *rand.Rand) []value.Value {
	others := items(`[null, true, 0, 2.5, "", a, "1", [], [a, b], [1, null], [[a]], {}, {a: b}, {keys: {a: b}}]`)
	return []value.Value{input, others[random.IntN(len(others))], others[random.IntN(len(others))]}
}

// enteredUndecided reports whether w went past a condition that it could not
// decide. A mistake there counts, although some values avoid it.
func enteredUndecided(w *world) bool {
	return slices.Contains(codes(w), diag.UndefinedCondition) ||
		slices.ContainsFunc(w.events, func(event string) bool { return strings.HasPrefix(event, "assume") })
}

func TestUnknownsNeitherFailNorContradict(t *testing.T) {
	random, compared := rand.New(rand.NewPCG(1, 2)), 0
	eachInput(t, func(c recorded, expression *syntax.Node, input value.Value) {
		base := c.world()
		for _, input := range variants(input, random) {
			w := base.with("x", input)
			exact := c.evaluate(expression, w)
			for i := 0; i < 4 && !w.failed(); i++ {
				compared++
				blurred := blur(input, random)
				w = base.with("x", blurred)
				got := c.evaluate(expression, w)
				if w.failed() && enteredUndecided(w) {
					break
				}
				if w.failed() || !admits(got, exact) {
					t.Errorf("%s\nx = %s gives %s, but x = %s gives %s\n%s", sketch(value.FromNode(expression)),
						sketch(input), sketch(exact), sketch(blurred), sketch(got), w.findings())
				}
			}
		}
	})
	if compared < 5000 {
		t.Errorf("only %d results were compared", compared)
	}
}

func TestHiddenTextNeverShows(t *testing.T) {
	const secret = "s3cret"
	secrets := items(`[s3cret, "s3cret:€", [s3cret], [[s3cret], s3cret], {s3cret: a}, {a: s3cret}, {s3cret: [a], b: [a, b]}, {keys: s3cret}]`)
	eachInput(t, func(c recorded, expression *syntax.Node, _ value.Value) {
		base := c.world()
		for _, input := range secrets {
			w := base.with("x", input.Marked(value.Hidden))
			shown := sketch(c.evaluate(expression, w)) + w.findings()
			for _, problem := range w.problems {
				for _, related := range problem.Related {
					shown += related.Message.String()
				}
			}
			if strings.Contains(shown, secret) {
				t.Errorf("%s with x = %s shows %s", sketch(value.FromNode(expression)), sketch(input), shown)
			}
		}
	})
}

// replaceBySplitting is the rule of str_replace at its plainest. Keys are in their order.
func replaceBySplitting(text string, keys []string) string {
	if len(keys) == 0 {
		return text
	}
	pieces := strings.Split(text, keys[0])
	for i, piece := range pieces {
		pieces[i] = replaceBySplitting(piece, keys[1:])
	}
	return strings.Join(pieces, "<"+keys[0]+">")
}

func TestOverlappingPlaceholders(t *testing.T) {
	random, letters := rand.New(rand.NewPCG(3, 4)), []rune("aab€")
	word := func(length int) string {
		runes := make([]rune, length)
		for i := range runes {
			runes[i] = letters[random.IntN(len(letters))]
		}
		return string(runes)
	}
	w := latestWorld()
	e := w.parse(`{str_replace: {template: {get_param: text}, params: {get_param: params}}}`)
	for range 5000 {
		var params value.MapBuilder
		for range random.IntN(8) {
			key := word(1 + random.IntN(4))
			params.Set(key, value.NewString("<"+key+">"))
		}
		text := word(random.IntN(30))
		w.parameters["text"], w.parameters["params"] = value.NewString(text), params.Map()
		keys := slices.Sorted(slices.Values(w.parameters["params"].Keys()))
		slices.SortStableFunc(keys, func(a, b string) int { return len([]rune(b)) - len([]rune(a)) })
		if got, want := e.Eval(w).Str(), replaceBySplitting(text, keys); got != want {
			t.Fatalf("%q with %q: got %q, want %q", text, keys, got, want)
		}
	}
}
