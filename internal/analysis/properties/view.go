package properties

import (
	"slices"

	"heat-ls/internal/catalog"
	"heat-ls/internal/value"
)

// View is the properties as the resource reads them. The zero View knows nothing.
type View struct {
	typ           *catalog.Type
	given, values value.Value
}

// Get returns a property translated, defaulted and converted. It is null when
// omitted, and unknown when refused or when the cloud turns it into an ID.
func (v View) Get(name string) value.Value {
	result := v.Unresolved(name)
	if v.typ != nil {
		for _, rule := range v.typ.Translations {
			if rule.Rule == "Resolve" && rule.Target[0] == name {
				result = resolve(result, rule.Target[1:])
			}
		}
	}
	return result
}

// Unresolved is Get without the step that turns names into IDs, which makes it
// the one to compare with.
func (v View) Unresolved(name string) value.Value {
	if v.typ == nil {
		return value.NewUnknown(value.Any)
	}
	return field(v.values, name)
}

// Given reports whether the property is, or may be, written under this or another name.
func (v View) Given(name string) bool {
	written := func(name string) bool {
		entry, ok := v.given.Get(name)
		return ok && !entry.Is(value.Absent)
	}
	if v.typ == nil || v.given.IsUnknown() || written(name) {
		return true
	}
	return slices.ContainsFunc(v.typ.Translations, func(rule catalog.Translation) bool {
		sources := append([]string{rule.ValueName, rule.WhenTruthy}, rule.ValuePath...)
		return slices.Equal(rule.Target, []string{name}) && slices.ContainsFunc(sources, written)
	})
}

// field returns a map's value for a key, or null.
func field(whole value.Value, name string) value.Value {
	if whole.HasAlternatives() {
		return value.NewEither(whole.MapAlternatives(func(v value.Value) value.Value { return field(v, name) })...)
	}
	return whole.Part(name)
}

// resolve replaces the names at a path below v by the IDs that only a cloud knows.
func resolve(v value.Value, path []string) value.Value {
	each := func(v value.Value) value.Value { return resolve(v, path) }
	switch {
	case v.HasAlternatives():
		return value.NewEither(v.MapAlternatives(each)...).Like(v)
	case v.Is(value.List):
		return v.MapItems(each)
	case v.Is(value.Map) && len(path) > 0:
		return v.MapIndexed(func(i int, item value.Value) value.Value {
			if v.Keys()[i] == path[0] {
				return resolve(item, path[1:])
			}
			return item
		})
	case v.Is(value.String) && len(path) == 0 && v.Truth() == value.Yes:
		return value.NewID("").Like(v)
	default:
		return v
	}
}
