package yaql

import (
	"maps"
	"slices"
	"strings"
	"sync"
)

// parameter has yaql's own name, by which an argument can be given. Operands have none.
type parameter struct {
	name                     string
	accepts                  types
	lazy, optional, repeated bool
}

// receiverName marks the value before the dot.
const receiverName = "."

func on(accepts types) parameter      { return parameter{name: receiverName, accepts: accepts} }
func operand(accepts types) parameter { return parameter{accepts: accepts} }

func param(name string, accepts types) parameter { return parameter{name: name, accepts: accepts} }

func lazy(name string) parameter { return parameter{name: name, accepts: anything, lazy: true} }

func optional(p parameter) parameter {
	p.optional = true
	return p
}

func repeated(p parameter) parameter {
	p.optional, p.repeated = true, true
	return p
}

// pairUse says what an overload makes of "key => value" arguments.
type pairUse uint8

const (
	namedParameters pairUse = iota // each names a parameter
	freeNames                      // each has any bare word as its key
	entries                        // each has any expression as its key
	lazyPairs                      // as entries, but evaluated by the body
	noPairs                        // the function's other overloads take entries
)

type overload struct {
	parameters []parameter
	pairs      pairUse
	// returns bounds the result's type, for when the body cannot decide.
	returns types
	// body is nil if only an unknown can match.
	body func(*call) object
}

// place finds each argument's parameter, if the overload has one for each and lacks none.
func (o *overload) place(args []argument) ([]int, bool) {
	places := make([]int, len(args))
	variadic := len(o.parameters) > 0 && o.parameters[len(o.parameters)-1].repeated
	var names map[string]bool
	for i, a := range args {
		switch {
		case a.keyNode == nil && (variadic || i < len(o.parameters)):
			places[i] = i
		case a.keyNode != nil && o.pairs == noPairs && i == 2 && args[1].keyNode == nil:
			panic(unsupported{}) // map.set(key, a => b) stores the pair itself
		case a.keyNode == nil || o.pairs == noPairs:
			return nil, false
		case o.pairs == entries || o.pairs == lazyPairs:
			places[i] = -1
		case a.keyNode.kind != wordNode:
			return nil, false
		case names[a.keyNode.name] || a.keyNode.name[0] == '_':
			panic(unsupported{})
		default:
			if names == nil {
				names = map[string]bool{}
			}
			names[a.keyNode.name] = true
			place := slices.IndexFunc(o.parameters, func(p parameter) bool { return p.name == a.keyNode.name && !p.repeated })
			if place < 0 && o.pairs != freeNames || place >= 0 && slices.Contains(places[:i], place) {
				return nil, false
			}
			places[i] = place
		}
	}
	for i, p := range o.parameters {
		if !p.optional && !slices.Contains(places, i) {
			return nil, false
		}
	}
	return places, true
}

// usage writes the overload as it is called: "split([separator], [maxSplits])".
func (o *overload) usage(name string) string {
	var parts []string
	for _, p := range o.parameters {
		switch {
		case p.name == receiverName:
		case p.repeated:
			parts = append(parts, p.name+"…")
		case p.optional:
			parts = append(parts, "["+p.name+"]")
		default:
			parts = append(parts, p.name)
		}
	}
	if o.pairs != namedParameters && o.pairs != noPairs {
		parts = append(parts, "key => value…")
	}
	return name + "(" + strings.Join(parts, ", ") + ")"
}

// table gives all the overloads of a name, the most specific first, or none if it is not implemented.
type table map[string][]*overload

func (t table) names() []string { return slices.Collect(maps.Keys(t)) }

// add registers an overload under each of the names.
func (t table) add(names string, returns types, body func(*call) object, parameters ...parameter) *overload {
	o := &overload{parameters: parameters, returns: returns, body: body}
	for name := range strings.FieldsSeq(names) {
		t[name] = append(t[name], o)
	}
	return o
}

type tables struct{ operators, functions, methods table }

// both registers an overload that can be called as a function and as a method.
func (t *tables) both(name string, returns types, body func(*call) object, parameters ...parameter) {
	t.functions.add(name, returns, body, parameters...)
	t.methods.add(name, returns, body, append([]parameter{on(parameters[0].accepts)}, parameters[1:]...)...)
}

// The names that yaql has and that give an unknown here.
const (
	otherFunctions = `call characters datetime def examine generate generateMany hex isDatetime isTimespan localtz now
		pow random round selectAllCases shiftBitsLeft shiftBitsRight timespan utctz`
	otherMethods = `cycle insertMany memorize replaceBy replaceMany sliceWhere splitWhere zipLongest`
)

// library is a function, not a variable, because the bodies that it lists refer back to it.
func library() *tables {
	libraryOnce.Do(func() {
		t := &tables{table{}, table{}, table{}}
		t.addOperators()
		t.addControl()
		t.addNumbers()
		t.addStrings()
		t.addPatterns()
		t.addMaps()
		t.addSets()
		t.addSequences()
		t.addReductions()
		t.addOrdering()
		for name := range strings.FieldsSeq(otherFunctions) {
			t.functions[name] = nil
		}
		for name := range strings.FieldsSeq(otherMethods) {
			t.methods[name] = nil
		}
		libraryTables = t
	})
	return libraryTables
}

var (
	libraryOnce   sync.Once
	libraryTables *tables
)
