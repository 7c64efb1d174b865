package yaql

import (
	"cmp"

	"heat-ls/internal/value"
	"heat-ls/internal/wording"
)

// object is a value inside an evaluation: nil, bool, int64, float64, string,
// unknown, or a pointer to a list, dict, set, iterator, ordering, valuesView,
// pattern or scope.
type object any

// list is a Python tuple, or a Python list if it is mutable. The two are never
// equal, and only tuples can be keys.
type list struct {
	items   []object
	mutable bool
}

// dict is yaql's frozen map, or a Python dict if it is mutable. Only frozen maps can be keys.
type dict struct {
	keys, items []object
	index       map[string]int // by identity
	mutable     bool
}

// set is a frozenset, or a map's keys or items.
type set struct {
	members *dict // the keys
	// view sets have their map's order, and lack the methods of a set.
	view bool
	// pairs are the members of an items view, which need not be fit to be keys.
	pairs []object
}

func (s *set) items() []object {
	if s.members == nil {
		return s.pairs
	}
	return s.members.keys
}

// valuesView is a map's values: it can be iterated again and again, but has no length.
type valuesView struct{ items []object }

// unknown is an object of which only the possible types are known.
type unknown struct {
	types types
	// source is the unknown in the data that this is, or null.
	source value.Value
}

// types is a set of the types that yaql tells apart when it picks an overload.
type types uint16

const (
	nullType   = types(value.Null)
	boolType   = types(value.Bool)
	intType    = types(value.Int)
	floatType  = types(value.Float)
	stringType = types(value.String)
	listType   = types(value.List)
	mapType    = types(value.Map)
	plainTypes = types(value.Any)
)

const (
	setType = (plainTypes + 1) << iota
	iteratorType
	orderingType
	valuesType
	patternType
	scopeType
	timeType // a date or a time span, which only an unknown can be

	anything = timeType<<1 - 1
	number   = intType | floatType
	integer  = intType | boolType // Python's booleans are integers
	iterable = listType | setType | iteratorType | orderingType | valuesType
)

func typeOf(o object) types {
	switch o := o.(type) {
	case nil:
		return nullType
	case bool:
		return boolType
	case int64:
		return intType
	case float64:
		return floatType
	case string:
		return stringType
	case *list:
		return listType
	case *dict:
		return mapType
	case *set:
		return setType
	case *iterator:
		return iteratorType
	case *ordering:
		return orderingType
	case *valuesView:
		return valuesType
	case *pattern:
		return patternType
	case *scope:
		return scopeType
	case unknown:
		return o.types
	}
	return anything
}

var typeNames = [...]struct {
	types types
	name  string
}{
	{iterable, "a list"}, {listType, "a list"}, {mapType, "a map"}, {stringType, "a string"},
	{number, "a number"}, {integer, "an integer"}, {intType, "an integer"}, {floatType, "a decimal number"},
	{boolType, "a boolean"}, {setType, "a set"}, {iteratorType, "a lazy sequence"},
	{orderingType, "the result of orderBy"}, {valuesType, "a map's values"}, {patternType, "a regex"},
	{scopeType, "the result of let"}, {nullType, "null"},
}

// phrase names the types: "a list or a string".
func (t types) phrase() string {
	var names []string
	for _, entry := range typeNames {
		if t&entry.types == entry.types {
			names, t = append(names, entry.name), t&^entry.types
		}
	}
	return cmp.Or(wording.List(names, "or"), "a date")
}

// is reports whether o has one of the types, and gives up if that depends on an unknown.
func is(o object, wanted types) bool {
	actual := typeOf(o)
	if actual&wanted != 0 && actual&^wanted != 0 {
		panic(undecided{})
	}
	return actual&wanted != 0
}

// known returns o, and gives up if it is an unknown.
func known(o object) object {
	if _, ok := o.(unknown); ok {
		panic(undecided{})
	}
	return o
}

// truth is Python's bool(o).
func truth(o object) bool {
	if u, ok := o.(unknown); ok && u.source.Truth() == value.Yes {
		return true
	}
	switch o := known(o).(type) {
	case nil:
		return false
	case bool, int64, float64:
		return asFloat(o) != 0
	case string:
		return o != ""
	case *list:
		return len(o.items) > 0
	case *dict:
		return len(o.items) > 0
	case *set:
		return len(o.items()) > 0
	case *valuesView:
		return len(o.items) > 0
	}
	return true
}

func asInt(o object) int64 {
	if o == true {
		return 1
	}
	i, _ := o.(int64)
	return i
}

func asFloat(o object) float64 {
	if f, ok := o.(float64); ok {
		return f
	}
	return float64(asInt(o))
}

func (ev *evaluator) newTuple(items ...object) *list {
	ev.spend(len(items) / 2)
	for _, item := range items {
		ev.share(item)
	}
	return &list{items: items}
}

func (ev *evaluator) newMutableList(items ...object) *list {
	l := ev.newTuple(items...)
	l.mutable = true
	return l
}

func (ev *evaluator) get(d *dict, key object) (object, bool) {
	if i, ok := d.index[ev.identity(key)]; ok {
		return d.items[i], true
	}
	return nil, false
}

// put sets an entry of a dict that is still being built.
func (ev *evaluator) put(d *dict, key, item object) {
	ev.share(item)
	identity := ev.identity(key)
	if i, ok := d.index[identity]; ok {
		d.items[i] = item
		return
	}
	if d.index == nil {
		d.index = map[string]int{}
	}
	d.index[identity] = len(d.keys)
	d.keys, d.items = append(d.keys, key), append(d.items, item)
}

// merged returns a new frozen map with the entries of all of dicts.
func (ev *evaluator) merged(dicts ...*dict) *dict {
	result := &dict{}
	for _, d := range dicts {
		for i, key := range d.keys {
			ev.put(result, key, d.items[i])
		}
	}
	return result
}
