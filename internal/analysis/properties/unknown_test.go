package properties

import (
	"math/rand/v2"
	"slices"
	"testing"

	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/value"
)

// randomValue returns a value that mostly fits the schema.
func randomValue(random *rand.Rand, schema *catalog.Schema) value.Value {
	for _, constraint := range schema.Constraints {
		if constraint.Allowed != nil && schema.Type != value.ListProperty {
			return constraint.Allowed[random.IntN(len(constraint.Allowed))]
		}
	}
	switch {
	case random.IntN(12) == 0:
		return []value.Value{{}, schema.Type.Empty()}[random.IntN(2)]
	case schema.Item != nil:
		return value.NewList(randomValue(random, schema.Item), randomValue(random, schema.Item))
	case schema.Keys == nil:
		return sample(schema)
	}
	var entries value.MapBuilder
	for _, name := range schema.Keys.Names() {
		if key := schema.Keys[name]; key.Required || random.IntN(5) == 0 {
			entries.Set(name, randomValue(random, key))
		}
	}
	return entries.Map()
}

// blurred returns v with some parts replaced by unknowns that could be those parts.
func blurred(random *rand.Rand, v value.Value) value.Value {
	switch roll := random.IntN(12); {
	case roll == 0:
		return value.NewUnknown(value.Any)
	case roll == 1:
		return value.NewUnknown(v.Kind())
	case roll == 2:
		return value.NewEither(v, value.NewUnknown(value.Any))
	case v.Len() > 0:
		return v.MapItems(func(item value.Value) value.Value { return blurred(random, item) })
	default:
		return v
	}
}

func TestKnowingLessNeverAddsAnError(t *testing.T) {
	random, c := rand.New(rand.NewPCG(1, 2)), release(t, "zed")
	isError := func(d diag.Diagnostic) bool { return d.IsError() }
	accepted := 0
	for _, name := range c.TypeNames() {
		typ := c.Type(name)
		for range 20 + 40*len(catalog.OwnRules(name)) {
			known := randomValue(random, &catalog.Schema{Type: value.MapProperty, Keys: typ.Properties})
			in := Input{Catalog: c, TypeName: name, Type: typ, Given: known}
			if _, found := Check(in); slices.ContainsFunc(found, isError) {
				continue
			}
			accepted++
			in.Given, in.Mode = blurred(random, known), Mode(random.IntN(3))
			if _, found := Check(in); slices.ContainsFunc(found, isError) {
				t.Fatalf("%s accepts %s, but not %s: %v", name, value.Show(known), value.Show(in.Given), found)
			}
		}
	}
	if accepted < 1000 {
		t.Errorf("only %d inputs were accepted", accepted)
	}
}
