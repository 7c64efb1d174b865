package yaql

import (
	"math"

	"heat-ls/internal/value"
)

// importValue converts Heat's data, as yaql does, to tuples and frozen maps.
func (ev *evaluator) importValue(v value.Value) object {
	ev.enter()
	defer ev.leave()
	for _, item := range v.Items() {
		if item.MayBe(value.Absent) {
			return unknown{types: types(v.Kind())}
		}
	}
	switch v.Kind() {
	case value.Null:
		return nil
	case value.Bool:
		return v.Bool()
	case value.Int:
		if i, ok := v.Int(); ok {
			return i
		}
		return unknown{types: intType}
	case value.Float:
		if f := v.Float(); finite(f) {
			return f
		}
		return unknown{types: floatType}
	case value.String:
		return v.Str()
	case value.List:
		items := make([]object, v.Len())
		for i, item := range v.Items() {
			items[i] = ev.importValue(item)
		}
		return &list{items: items}
	case value.Map:
		d := &dict{}
		for key, item := range v.Entries() {
			ev.put(d, key, ev.importValue(item))
		}
		return d
	}
	switch {
	case v.MayBe(value.Absent):
		return unknown{types: anything}
	case v.Possible() == value.Any: // perhaps another expression's result
		return unknown{plainTypes | setType | patternType | scopeType | timeType, v}
	default:
		return unknown{types(v.Possible()), v}
	}
}

func finite(f float64) bool { return !math.IsInf(f, 0) && !math.IsNaN(f) }

// export converts the final result, which runs the lazy sequences in it.
func (ev *evaluator) export(o object) (result value.Value) {
	if !ev.decide(func() { result = ev.exportKnown(o) }) {
		return ev.exportUnknown(typeOf(o))
	}
	return result
}

func (ev *evaluator) exportKnown(o object) value.Value {
	ev.enter()
	defer ev.leave()
	switch o := o.(type) {
	case unknown:
		if o.source.IsUnknown() {
			return o.source
		}
	case string:
		ev.spend(len(o) / bytesPerStep)
	case *dict:
		return ev.exportMap(o)
	case *set:
		ev.exportSet(o)
	case *list, *iterator, *ordering, *valuesView:
		var items []value.Value
		for item := range ev.each(ev.limited(o)) {
			items = append(items, ev.export(item))
		}
		return value.NewList(items...)
	}
	if v, ok := scalar(o); ok {
		return v
	}
	panic(undecided{})
}

func (ev *evaluator) exportMap(d *dict) value.Value {
	ev.checkCount(len(d.keys))
	keys, items := make([]string, len(d.keys)), make([]value.Value, len(d.keys))
	allStrings := true
	for i, key := range d.keys {
		if is(key, listType|mapType|setType) {
			panic(ev.failure("the result cannot have a list, map or set as a key"))
		}
		name := ev.export(key)
		keys[i], items[i] = name.Str(), ev.export(d.items[i])
		allStrings = allStrings && name.Is(value.String)
	}
	if !allStrings {
		panic(undecided{})
	}
	return value.NewMap(keys, items)
}

// exportSet only looks for failure: Heat gets a Python set, which no value can stand for.
func (ev *evaluator) exportSet(s *set) {
	ev.checkCount(len(s.items()))
	for _, item := range s.items() {
		if is(item, listType|mapType|setType) {
			panic(ev.failure("the result cannot be a set of lists or maps, such as items() gives; add toList()"))
		}
	}
}

func (ev *evaluator) exportUnknown(t types) value.Value {
	kinds := value.Kind(t & plainTypes)
	switch {
	case t&(setType|patternType|scopeType|timeType) != 0:
		kinds = value.Any
	case t&iterable != 0:
		kinds |= value.List
	}
	return value.NewUnknown(kinds).Marked(ev.marks)
}

// scalar converts null, a boolean, a number or a string.
func scalar(o object) (value.Value, bool) {
	switch o := o.(type) {
	case bool:
		return value.NewBool(o), true
	case int64:
		return value.NewInt(o), true
	case float64:
		return value.NewFloat(o), true
	case string:
		return value.NewString(o), true
	}
	return value.Value{}, o == nil
}
