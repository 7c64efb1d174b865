package yaql

import (
	"fmt"
	"slices"
	"strings"

	"heat-ls/internal/diag"
)

// call is what an overload's body works with.
type call struct {
	*evaluator
	name  string
	scope *scope
	// args has one entry for each parameter, and then the remaining plain arguments.
	args []object
	// pairs are the "key => value" arguments that name no parameter.
	pairs []*argument
}

// omitted stands for an optional argument that was not given.
type omitted struct{}

func (c *call) has(i int) bool      { return c.args[i] != omitted{} }
func (c *call) string(i int) string { return c.args[i].(string) }
func (c *call) dict(i int) *dict    { return c.args[i].(*dict) }
func (c *call) int(i int) int64     { return asInt(c.args[i]) }

// or returns an optional argument, or its default.
func (c *call) or(i int, fallback object) object {
	if c.has(i) {
		return c.args[i]
	}
	return fallback
}

func (c *call) intOr(i int, fallback int64) int64 { return asInt(c.or(i, fallback)) }

// run evaluates a lazy argument with these values for $1, $2 and so on. One that
// was omitted gives the first value back.
func (c *call) run(i int, values ...object) object {
	if !c.has(i) {
		return values[0]
	}
	if len(values) == 0 {
		return c.eval(c.args[i].(*node), c.scope)
	}
	return c.eval(c.args[i].(*node), c.newScope(c.scope, values...))
}

// lambda is run as a function of one item.
func (c *call) lambda(i int) func(object) object {
	return func(item object) object { return c.run(i, item) }
}

// predicate is the truth of the lambda that follows a method's receiver.
func (c *call) predicate() func(object) bool {
	return func(item object) bool { return truth(c.run(1, item)) }
}

// argument is written as "keyNode => node" or as "node", or else given as a value.
type argument struct {
	keyNode, node *node
	key, value    object
}

// candidate is an overload that has a place for each argument.
type candidate struct {
	*overload
	// places gives each argument's index among the parameters, or -1 for a free pair.
	places []int
}

func (c candidate) parameter(argument int) parameter {
	if c.places[argument] < 0 {
		return parameter{accepts: anything, lazy: c.pairs == lazyPairs}
	}
	return c.parameters[min(c.places[argument], len(c.parameters)-1)]
}

func (ev *evaluator) callFunction(n *node, s *scope) object {
	overloads, ok := library().functions[n.name]
	if !ok {
		panic(ev.noSuchFunction(n.name, library().functions, library().methods, "is a method: write value.%s(…)"))
	}
	return ev.call(n.name, overloads, n.args, s)
}

func (ev *evaluator) callMethod(receiver object, n *node, s *scope) object {
	overloads, ok := library().methods[n.name]
	if !ok {
		panic(ev.noSuchFunction(n.name, library().methods, library().functions, "is not a method: write %s(value)"))
	}
	return ev.call(n.name, overloads, n.args, s, receiver)
}

func (ev *evaluator) noSuchFunction(name string, same, other table, otherForm string) *Error {
	if _, ok := other[name]; ok {
		return ev.failure("%q "+otherForm, name, name)
	}
	err := ev.failure("yaql has no function %s", quote(name))
	if name == "not" {
		err.Message += "; put a space before the parenthesis"
	} else if near := diag.NearMiss(name, same.names()); near != "" {
		err.Message += fmt.Sprintf("; did you mean %q?", near)
	}
	return err
}

// apply calls an operator on values.
func (ev *evaluator) apply(operator string, operands ...object) object {
	return ev.call(operator, library().operators[operator], nil, nil, operands...)
}

// call picks an overload for the given values, which the written arguments follow, and runs it.
func (ev *evaluator) call(name string, overloads []*overload, written []*node, s *scope, given ...object) object {
	if len(overloads) == 0 {
		panic(unsupported{})
	}
	ev.spend(len(overloads)/2 + len(written))
	args := arguments(given, written)
	candidates := ev.fitting(name, overloads, args)
	for i := range args {
		ev.evalArgument(&args[i], candidates[0], i, s)
	}
	candidates = ev.accepting(name, candidates, args)
	chosen := candidates[0]
	var result object
	if !chosen.canRun(args) {
		ev.givenUp++
	} else if ev.decide(func() { result = chosen.body(ev.newCall(name, chosen, args, s)) }) {
		return result
	}
	var possible types
	for _, c := range candidates {
		possible |= c.returns
	}
	return unknown{types: possible}
}

func arguments(given []object, written []*node) []argument {
	args := make([]argument, 0, len(given)+len(written))
	for _, o := range given {
		args = append(args, argument{value: o})
	}
	for _, n := range written {
		switch n.kind {
		case skippedNode:
			panic(unsupported{})
		case pairNode:
			args = append(args, argument{keyNode: n.args[0], node: n.args[1]})
		default:
			args = append(args, argument{node: n})
		}
	}
	return args
}

// fitting keeps the overloads that take this many arguments, with these names.
func (ev *evaluator) fitting(name string, overloads []*overload, args []argument) []candidate {
	candidates := make([]candidate, 0, len(overloads))
	for _, o := range overloads {
		if places, ok := o.place(args); ok {
			candidates = append(candidates, candidate{o, places})
		}
	}
	if len(candidates) > 0 {
		return candidates
	}
	switch name {
	case mapOperator:
		panic(ev.failure(`each entry of a map is written "key => value"`))
	case listOperator:
		panic(ev.failure(`"=>" cannot stand in a list; a map is written in braces`))
	case indexOperator:
		panic(ev.failure("square brackets take an index, or a key and perhaps a default"))
	}
	var usages []string
	for _, o := range overloads {
		if usage := o.usage(name); !slices.Contains(usages, usage) {
			usages = append(usages, usage)
		}
	}
	panic(ev.failure("the arguments do not fit %s", diag.OneOf(usages)))
}

func (ev *evaluator) evalArgument(a *argument, c candidate, i int, s *scope) {
	switch {
	case a.node == nil:
	case c.parameter(i).lazy:
		a.value = a.node
	default:
		if c.places[i] < 0 {
			a.key = ev.eval(a.keyNode, s)
		}
		a.value = ev.eval(a.node, s)
	}
}

// accepting keeps the candidates that may accept the types of the arguments.
func (ev *evaluator) accepting(name string, candidates []candidate, args []argument) []candidate {
	for i, a := range args {
		var wanted types
		refused, actual := candidates[0].parameter(i), typeOf(a.value)
		candidates = slices.DeleteFunc(candidates, func(c candidate) bool {
			wanted |= c.parameter(i).accepts
			return c.parameter(i).accepts&actual == 0
		})
		if len(candidates) == 0 {
			panic(ev.mismatch(name, args, refused, wanted, actual))
		}
	}
	return candidates
}

func (ev *evaluator) mismatch(name string, args []argument, refused parameter, wanted, actual types) *Error {
	found := actual.phrase()
	switch {
	case name == ".":
		discreet := "there is no map to read " + quote(args[1].value.(string)) + " from"
		return ev.telling(discreet, "%s cannot be read from %s; it needs a map or a list of maps", quote(args[1].value.(string)), found)
	case refused.name == "":
		var operands []string
		for _, a := range args {
			operands = append(operands, typeOf(a.value).phrase())
		}
		subject := fmt.Sprintf("%q", name)
		if name == indexOperator {
			subject = "indexing"
		}
		return ev.telling(subject+" does not work on values of these types",
			"%s does not work on %s", subject, strings.Join(operands, " and "))
	}
	discreet := fmt.Sprintf("%q does not work on values of these types", name)
	if refused.name == receiverName {
		return ev.telling(discreet, "%q cannot be called on %s; it needs %s", name, found, wanted.phrase())
	}
	return ev.telling(discreet, "%q needs %s for its argument %q, not %s", name, wanted.phrase(), refused.name, found)
}

// canRun reports whether the body can work with args: it sees unknowns only where it takes anything.
func (c candidate) canRun(args []argument) bool {
	for i, a := range args {
		if _, ok := a.value.(unknown); ok && c.parameter(i).accepts != anything {
			return false
		}
	}
	return true
}

func (ev *evaluator) newCall(name string, chosen candidate, args []argument, s *scope) *call {
	c := &call{evaluator: ev, name: name, scope: s}
	for _, p := range chosen.parameters {
		if !p.repeated {
			c.args = append(c.args, omitted{})
		}
	}
	for i, a := range args {
		if chosen.places[i] >= 0 || chosen.pairs == freeNames {
			ev.checkMemory(a.value)
		}
		if chosen.parameter(i).accepts == iterable {
			a.value = ev.limited(a.value)
		}
		switch place := chosen.places[i]; {
		case place < 0:
			c.pairs = append(c.pairs, &args[i])
		case place < len(c.args):
			c.args[place] = a.value
		default:
			c.args = append(c.args, a.value)
		}
	}
	return c
}
