package functions

import "heat-ls/internal/value"

// readsContainers is for a function that moves the parts of its operands without looking at them.
func readsContainers(arg value.Value) value.Mark {
	marks := arg.Marks()
	for _, operand := range arg.Items() {
		marks |= operand.Marks()
	}
	return marks
}

var listConcat = &Function{
	Name: "list_concat", Signature: "list_concat: [list, ...]", Snippet: "[${1:list}, ${2:list}]",
	Summary:   "Puts the items of several lists into one list.",
	Arguments: []Argument{{"list", "A list to add. Null is skipped."}},
	apply:     applyListConcat, reads: readsContainers,
}

func applyListConcat(c *call, arg value.Value) value.Value {
	unknown := value.NewUnknown(value.List)
	if !c.need(arg, value.List, "a list of lists") || arg.IsUnknown() ||
		!c.needEach(arg, requirement{kinds: value.List | value.Null, what: "lists to concatenate"}) {
		return unknown
	}
	total := 0
	for _, list := range arg.Items() {
		if list.IsUnknown() {
			return unknown
		}
		total += list.Len()
	}
	if !c.within(itemLimit, total) {
		return unknown
	}
	items := make([]value.Value, 0, total)
	for _, list := range arg.Items() {
		for _, item := range list.Items() {
			items = append(items, item)
		}
	}
	return value.NewList(items...)
}

func listConcatUnique() *Function {
	f := listConcat.Renamed("list_concat_unique")
	f.Summary, f.reads = "Puts the items of several lists into one list, and keeps only the first of equal items.", nil
	f.apply = func(c *call, arg value.Value) value.Value {
		var seen valueSet
		return without(applyListConcat(c, arg), func(item value.Value) value.Answer {
			repeated := seen.has(item)
			if repeated == value.No {
				seen.add(item)
			}
			return repeated
		})
	}
	return f
}

// without returns a list less its unwanted items, or an unknown list if one is in doubt.
func without(list value.Value, unwanted func(value.Value) value.Answer) value.Value {
	if list.IsUnknown() {
		return list
	}
	var kept []value.Value
	for _, item := range list.Items() {
		switch unwanted(item) {
		case value.Maybe:
			return value.NewUnknown(value.List)
		case value.No:
			kept = append(kept, item)
		}
	}
	return value.NewList(kept...)
}

var filter = &Function{
	Name: "filter", Signature: "filter: [unwanted, list]", Snippet: "[[${1:unwanted}], ${2:list}]",
	Summary:   "Gives a list without certain values.",
	Arguments: []Argument{{"unwanted", "A list of the values to leave out."}, {"list", "The list to take them from."}},
	shape:     listOf(2, 2),
	gather: func(arg *Expr, s Scope) value.Value {
		list := orNull(arg.Parts[1].Eval(s))
		if list.Truth() == value.No {
			return arg.collect([]value.Value{ignore(arg.Parts[0], s), list})
		}
		return arg.collect([]value.Value{orNull(arg.Parts[0].Eval(s)), list})
	},
	apply: applyFilter,
}

func applyFilter(c *call, arg value.Value) value.Value {
	unwanted, list := arg.Index(0), arg.Index(1)
	switch {
	case !c.demand(list, requirement{kinds: value.List, what: "a list to filter", orFalsy: true}),
		list.Truth() == value.Yes && !c.demand(unwanted, requirement{kinds: value.List, what: "a list of unwanted values", orFalsy: true}),
		list.Truth() == value.No, unwanted.Truth() == value.No:
		return list
	case list.IsUnknown() || unwanted.IsUnknown():
		return value.NewUnknown(list.Possible())
	}
	var set valueSet
	for _, item := range unwanted.Items() {
		set.add(item)
	}
	return without(list, set.has)
}

var selectItem = &Function{
	Name: "Fn::Select", Signature: "Fn::Select: [index, collection]", Snippet: "[${1:index}, ${2:collection}]",
	Summary: "Gives one item of a list or a map, or an empty string if there is none.",
	Arguments: []Argument{
		{"index", "A position in a list, counted from 0, or a key of a map."},
		{"collection", "A list, a map, or the JSON text of one."},
	},
	shape: listOf(2, 2), gather: gatherSlots, apply: applySelect, reads: readsContainers,
}

func applySelect(c *call, arg value.Value) value.Value {
	const what = "a list, a map or the JSON text of one"
	index, collection := arg.Index(0), arg.Index(1)
	miss := value.NewString("")
	if !c.need(collection, value.List|value.Map|value.String|value.Null, what) {
		return miss
	}
	if collection.Is(value.String) {
		if collection.Str() == "" {
			return miss
		}
		parsed, err := value.ParseJSON(collection.Str())
		if err != nil || !parsed.Is(value.List|value.Map|value.Null) {
			return c.fail(c.about(collection, "needs %s, not %s", what, describe(collection)))
		}
		collection = parsed.Marked(collection.Marks())
	}
	switch collection.Possible() {
	case value.Null:
		return miss
	case value.Map:
		c.need(index, value.String, "a string as the key of a map")
	case value.List:
		index = c.index(index)
	default:
		return value.NewUnknown(value.Any)
	}
	return pathRules{miss: miss}.follow(collection, []value.Value{index})
}
