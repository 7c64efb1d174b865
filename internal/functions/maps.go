package functions

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"heat-ls/internal/value"
)

const mapOrNull = value.Map | value.Null

var mapMerge = &Function{
	Name: "map_merge", Signature: "map_merge: [map, ...]", Snippet: "[${1:map}, ${2:map}]",
	Summary:   "Merges maps into one. For a key that several have, the last value wins whole.",
	Arguments: []Argument{{"map", "A map to merge. Null is skipped."}},
	apply:     applyMapMerge, reads: readsContainers,
}

func applyMapMerge(c *call, arg value.Value) value.Value {
	unknown := value.NewUnknown(value.Map)
	kinds := value.List
	if arg.Truth() != value.Yes {
		kinds |= value.String // an empty one is an empty sequence
	}
	if !c.need(arg, kinds, "a list of maps") || arg.IsUnknown() ||
		!c.needEach(arg, requirement{kinds: mapOrNull, what: "maps to merge"}) {
		return unknown
	}
	var merged value.MapBuilder
	for _, m := range arg.Items() {
		if m.IsUnknown() {
			return unknown
		}
		for key, v := range m.Entries() {
			merged.Set(key, v)
		}
	}
	return merged.Map()
}

var mapReplace = &Function{
	Name: "map_replace", Signature: "map_replace: [map, {keys?, values?}]",
	Snippet: "[${1:map}, {keys: {${2:old}: ${3:new}}}]",
	Summary: "Renames keys of a map, and swaps its values, at the top level only.",
	Arguments: []Argument{
		{"map", "The map to change."},
		{"replacements", "Under keys, a map from old keys to new ones; under values, one from old values to new ones."},
	},
	apply: applyMapReplace,
}

func applyMapReplace(c *call, arg value.Value) value.Value {
	unknown := value.NewUnknown(value.Map)
	if !c.needLength(arg, 2, 2) || arg.IsUnknown() {
		return unknown
	}
	input, options := arg.Index(0), arg.Index(1)
	if !c.need(input, mapOrNull, "a map to change") || !c.need(options, mapOrNull, "a map with keys or values") {
		return unknown
	}
	allowed := []string{"keys", "values"}
	for name, option := range options.Entries() {
		if key := keyOf(options, name); !slices.Contains(allowed, name) {
			c.fail(suggesting(c.aboutKey(options, name, "has no option %s", key), key, allowed))
		} else {
			c.need(option, mapOrNull, "a map of replacements")
		}
	}
	keys, values := options.Field("keys"), options.Field("values")
	if c.failed || input.IsUnknown() || options.IsUnknown() || keys.IsUnknown() {
		return unknown
	}
	var result value.MapBuilder
	known := true
	for key, v := range input.Entries() {
		renamed := keys.Field(key)
		switch {
		case !c.need(renamed, value.Any&^(value.List|value.Map), "a string as a new key"):
			return unknown
		case renamed.IsUnknown():
			known = false
			continue
		case renamed.Is(value.String):
			_, inInput := input.Get(renamed.Str())
			if _, inResult := result.Get(renamed.Str()); inResult || inInput && renamed.Str() != key {
				old := keyOf(input, key).Marked(keys.Marks())
				return c.fail(c.about(renamed, "cannot rename %s to %s: the map has that key already",
					old, renamed.Marked(input.Marks())))
			}
			key = renamed.Str()
		case !renamed.Is(value.Null):
			// Here alone a key is not a string, and later lookups would not treat it as one.
			known = false
			continue
		}
		result.Set(key, swapped(v, values))
	}
	if !known {
		return unknown
	}
	return result.Map()
}

// swapped returns the replacement that values has for v, or v. Its keys are
// strings, so no other kind of value is ever replaced.
func swapped(v, values value.Value) value.Value {
	switch {
	case !v.MayBe(value.String) || values.Truth() == value.No:
		return v
	case v.IsUnknown() || values.IsUnknown():
		return value.NewUnknown(value.Any).Marked(v.Marks())
	}
	if replacement, ok := values.Get(v.Str()); ok {
		return replacement
	}
	return v
}

var memberListToMap = &Function{
	Name: "Fn::MemberListToMap", Signature: "Fn::MemberListToMap: [key, value, list]",
	Snippet: "[${1:Name}, ${2:Value}, ${3:list}]",
	Summary: "Makes a map of a list of strings such as .member.0.Name=size and .member.0.Value=large.",
	Arguments: []Argument{
		{"key", "The field of each member that holds its key."},
		{"value", "The field of each member that holds its value."},
		{"list", "The strings, each of the form .member.N.field=text."},
	},
	shape: func(c *call, arg *Expr) {
		if c.writtenList(arg, 3, 3) {
			c.writtenAs(arg.Item(0), value.String, "the name of the key's field")
			c.writtenAs(arg.Item(1), value.String, "the name of the value's field")
		}
	},
	gather: gatherSlots, apply: applyMemberListToMap,
}

var memberField = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\.member\.([0-9]+)\.(.*)`) })

func applyMemberListToMap(c *call, arg value.Value) value.Value {
	const what = "strings of the form .member.N.field=text"
	unknown := value.NewUnknown(value.Map)
	list := elements(arg.Index(2))
	kinds := value.List | value.Map
	if strings.Trim(list.Str(), "=") == "" {
		kinds |= value.String // Heat goes through its characters, and wants = in each
	}
	if !c.need(list, kinds, "a list of "+what) || !c.needEach(list, requirement{kinds: value.String, what: what}) {
		return unknown
	}
	members := map[string]map[string]string{}
	for _, item := range list.Items() {
		name, text, found := strings.Cut(item.Str(), "=")
		if !found && !item.IsUnknown() {
			return c.fail(c.about(item, "needs %s, not %s", what, describe(item)))
		}
		if parts := memberField().FindStringSubmatch(name); parts != nil {
			number := strings.TrimLeft(parts[1], "0")
			if members[number] == nil {
				members[number] = map[string]string{}
			}
			members[number][parts[2]] = text
		}
	}
	if !arg.Known() {
		return unknown
	}
	var result value.MapBuilder
	for _, number := range slices.SortedFunc(maps.Keys(members), compareNumerals) {
		key, hasKey := members[number][arg.Index(0).Str()]
		if text, hasValue := members[number][arg.Index(1).Str()]; hasKey && hasValue {
			result.Set(key, value.NewString(text))
		}
	}
	return result.Map()
}

// compareNumerals orders natural numbers that are written without leading zeros.
func compareNumerals(a, b string) int { return cmp.Or(len(a)-len(b), strings.Compare(a, b)) }
