// Package yaql parses and evaluates the query language of Heat's yaql function.
//
// The whole grammar is parsed. Evaluation follows yaql 2.0 on Python 3.11, down to
// its one-shot iterators and its two kinds of list, and gives an unknown wherever
// it cannot be sure of yaql's answer.
package yaql

import (
	"time"

	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// Heat's default quotas, from the [yaql] section of its configuration.
const (
	// LimitIterators is how many items a collection may have.
	LimitIterators = 200
	// MemoryQuota is how many bytes one value may take, not counting its items.
	MemoryQuota = 10000
)

// Our own limits, which bound the time and memory of one expression.
const (
	// MaxSteps bounds the calls made, the items visited and the text handled.
	MaxSteps = 500_000
	// MaxDepth bounds the nesting of an expression and of a value.
	MaxDepth = 100
	// MaxSize bounds the bytes of an expression or a string, and the items of a list.
	MaxSize = 1 << 20
	// MaxRegexTime bounds the time spent matching regexes.
	MaxRegexTime = 250 * time.Millisecond
)

// ErrorKind says what an Error means for Heat.
type ErrorKind uint8

// The kinds of error.
const (
	// Malformed expressions are refused when Heat parses them.
	Malformed ErrorKind = iota
	// Failed evaluations fail in Heat too, whatever the unknowns turn out to be.
	Failed
	// OverQuota evaluations fail in Heat unless its operator has raised a quota.
	OverQuota
	// OverLimit says that one of our own limits was reached, and nothing was decided.
	OverLimit
)

// Error is a problem at a place in an expression.
type Error struct {
	Message string
	// Discreet is set if Message draws on the data, and says the same without it.
	Discreet string
	// Span counts bytes of the expression.
	Span syntax.Span
	Kind ErrorKind
}

func (e *Error) Error() string { return e.Message }

// Expression is a parsed expression. It is immutable and safe for concurrent use.
type Expression struct {
	root *node
}

// Parse reads an expression. An error is Malformed or OverLimit.
func Parse(text string) (expression *Expression, err *Error) {
	defer func() {
		switch stop := recover().(type) {
		case nil:
		case *Error:
			err = stop
		default:
			panic(stop)
		}
	}()
	return &Expression{root: parse(text)}, nil
}

// Eval returns the expression's value when $.data is data. With an error the
// value is unknown, except that OverQuota comes with the value that a larger
// quota would give.
func (e *Expression) Eval(data value.Value) (value.Value, *Error) {
	return e.EvalOn(value.NewMap([]string{"data"}, []value.Value{data}))
}

// EvalOn is Eval where $ itself is the subject.
func (e *Expression) EvalOn(subject value.Value) (result value.Value, err *Error) {
	ev := &evaluator{marks: subject.DeepMarks(), at: e.root.span}
	defer func() {
		switch stop := recover().(type) {
		case nil:
		case unsupported:
			result, err = ev.exportUnknown(anything), ev.overQuota
		case *Error:
			result, err = ev.exportUnknown(anything), stop
		default:
			panic(stop)
		}
		result = result.Marked(ev.marks & value.Hidden)
	}()
	last := ev.eval(e.root, ev.newScope(nil, ev.importValue(subject)))
	ev.at = e.root.last().span
	ev.checkMemory(last)
	result = ev.export(last)
	return result, ev.overQuota
}
