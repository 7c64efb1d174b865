package yaql

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"
	"time"

	"heat-ls/internal/memo"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// Evaluation stops by panicking, as yaql's does by raising: with an *Error, or with one of these.
type (
	// undecided ends the innermost call, which needs what is unknown. Its result is an unknown.
	undecided struct{}
	// unsupported ends the evaluation, which has met something that is not implemented.
	unsupported struct{}
)

// evaluator is the state of one evaluation.
type evaluator struct {
	marks value.Mark // of all the data
	// at is the name or symbol of the call in progress.
	at           syntax.Span
	steps, depth int
	// givenUp counts the calls that were undecided.
	givenUp int
	// sorting is above zero while a selector of orderBy runs.
	sorting   int
	patterns  memo.Map[string, *pattern] // by source
	regexTime time.Duration
	overQuota *Error
}

// scope holds variables, by their names without the $.
type scope struct {
	parent    *scope
	variables map[string]object
}

// variableName gives the one name of a variable: $ is $1.
func variableName(name string) string { return cmp.Or(strings.TrimPrefix(name, "$"), "1") }

func (ev *evaluator) bind(s *scope, name string, o object) {
	ev.share(o)
	s.variables[variableName(name)] = o
}

// newScope returns a scope with $1, $2 and so on.
func (ev *evaluator) newScope(parent *scope, numbered ...object) *scope {
	s := &scope{parent, map[string]object{}}
	for i, o := range numbered {
		ev.bind(s, strconv.Itoa(i+1), o)
	}
	return s
}

// lookUp gives null for a variable that is not set.
func (ev *evaluator) lookUp(s *scope, name string) object {
	for name = variableName(name); s != nil; s = s.parent {
		if o, ok := s.variables[name]; ok {
			return o
		}
		ev.spend(1 + len(name)/bytesPerStep)
	}
	return nil
}

// failure makes an error whose message holds nothing from the data.
func (ev *evaluator) failure(format string, args ...any) *Error {
	return &Error{Kind: Failed, Span: ev.at, Message: fmt.Sprintf(format, args...)}
}

// telling makes an error whose message depends on the data, or is discreet if any of that is hidden.
func (ev *evaluator) telling(discreet, format string, args ...any) *Error {
	if ev.marks&value.Hidden != 0 {
		return ev.failure("%s", discreet)
	}
	err := ev.failure(format, args...)
	err.Discreet = discreet
	return err
}

// show prints a scalar for telling, and names the type of anything else.
func show(o object) string {
	if v, ok := scalar(o); ok {
		return value.Show(v)
	}
	return typeOf(o).phrase()
}

// decide runs work, and reports whether it came to its end without needing an unknown.
func (ev *evaluator) decide(work func()) (decided bool) {
	at := ev.at
	defer func() {
		if decided {
			return
		}
		if stop := recover(); stop != (undecided{}) {
			panic(stop)
		}
		ev.at = at
		ev.givenUp++
		ev.spend(stepsPerPanic)
	}()
	work()
	return true
}

func (ev *evaluator) eval(n *node, s *scope) (result object) {
	ev.enter()
	defer ev.leave()
	caller := ev.at
	ev.at = n.span
	switch n.kind {
	case literalNode, wordNode:
		ev.spend((n.span.End - n.span.Start) / bytesPerStep)
		result = n.literal
	case variableNode:
		ev.spend(len(n.name) / bytesPerStep)
		result = ev.lookUp(s, n.name)
	case groupNode:
		result = ev.eval(n.args[0], s)
	case callNode:
		result = ev.callFunction(n, s)
	case operatorNode:
		result = ev.operate(n, s)
	default:
		result = unsupported{}
	}
	if result == (unsupported{}) {
		panic(result)
	}
	if n.kind == variableNode || n.kind == callNode || n.kind == operatorNode {
		ev.checkMemory(result)
	}
	ev.at = caller
	return result
}

func (ev *evaluator) operate(n *node, s *scope) object {
	if n.name == indexOperator && n.args[len(n.args)-1].kind == pairNode {
		panic(unsupported{}) // brackets can name their arguments too
	}
	if n.name != "." && n.name != "?." {
		return ev.call(n.name, library().operators[n.name], n.args, s)
	}
	receiver, member := ev.eval(n.args[0], s), n.args[1]
	if n.name == "?." && typeOf(receiver)&nullType != 0 {
		if receiver == nil {
			return nil
		}
		ev.givenUp++
		return unknown{types: anything}
	}
	ev.at = member.span
	switch member.kind {
	case callNode:
		return ev.callMethod(receiver, member, s)
	case wordNode:
		return ev.apply(".", receiver, member.name)
	}
	panic(ev.failure("a name or a call must follow %q; to read any other key, write it in square brackets", n.name))
}
