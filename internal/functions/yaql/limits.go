package yaql

import (
	"fmt"
	"unicode/utf8"
)

// bytesPerStep is how much text can be handled in about the time of one call.
const bytesPerStep = 32

// stepsPerPanic is the cost of giving up on a call.
const stepsPerPanic = 8

func (ev *evaluator) spend(steps int) {
	if ev.steps += steps; ev.steps > MaxSteps {
		panic(overLimit(ev.at, "evaluation takes more than the limit of %d steps", MaxSteps))
	}
}

func (ev *evaluator) enter() {
	ev.spend(1)
	if ev.depth++; ev.depth > MaxDepth {
		panic(tooDeep(ev.at))
	}
}

func (ev *evaluator) leave() { ev.depth-- }

// reserve is called before making something of count parts of the given size.
func (ev *evaluator) reserve(count int64, size int) {
	if size > 0 && count > int64(MaxSize/size) {
		panic(overLimit(ev.at, "a value grows beyond the limit of %d bytes or items", MaxSize))
	}
}

// exceed notes the first quota that Heat would stop at. Evaluation goes on.
func (ev *evaluator) exceed(format string, quota int) {
	if ev.overQuota == nil {
		ev.overQuota = &Error{Kind: OverQuota, Span: ev.at, Message: fmt.Sprintf(format, quota)}
	}
}

func (ev *evaluator) checkCount(items int) {
	if items > LimitIterators {
		ev.exceed("a collection has more than the %d items that Heat's limit_iterators allows by default", LimitIterators)
	}
}

func (ev *evaluator) checkBytes(bytes int) {
	if bytes > MemoryQuota {
		ev.exceed("a value takes more than the %d bytes that Heat's memory_quota allows by default", MemoryQuota)
	}
}

// checkMemory is applied, as in yaql, to every argument and every result.
func (ev *evaluator) checkMemory(o object) {
	if s, ok := o.(string); ok {
		ev.reserve(1, len(s))
		ev.spend(len(s) / bytesPerStep)
	}
	ev.checkBytes(leastSize(o))
}

// limited applies limit_iterators: at once to what has a length, and otherwise as items are read.
func (ev *evaluator) limited(collection object) object {
	switch c := collection.(type) {
	case *list:
		ev.checkCount(len(c.items))
		return c
	case *set:
		ev.checkCount(len(c.items()))
		return c
	}
	count := 0
	return ev.mapped(collection, func(item object) object {
		count++
		ev.checkCount(count)
		return item
	})
}

// Sizes of objects in 64-bit CPython.
const (
	pointerBytes     = 8
	smallestObject   = 16
	numberBytes      = 24
	emptyTupleBytes  = 40
	emptyASCIIBytes  = 49
	emptyUTFBytes    = 72
	largestSmallSet  = 306 // the next table is beyond the quota
	largestSmallDict = 341
)

// leastSize is a lower bound for Python's sys.getsizeof.
func leastSize(o object) int {
	switch o := o.(type) {
	case bool, int64, float64:
		return numberBytes
	case string:
		return stringSize(o)
	case *list:
		return emptyTupleBytes + pointerBytes*len(o.items)
	case *dict:
		if o.mutable && len(o.keys) > largestSmallDict {
			return MemoryQuota + 1
		}
	case *set:
		if !o.view && len(o.items()) > largestSmallSet {
			return MemoryQuota + 1
		}
	}
	return smallestObject
}

// stringSize follows CPython, which stores all characters as wide as the widest.
func stringSize(s string) int {
	var widest rune
	for _, r := range s {
		widest = max(widest, r)
	}
	width := 1
	switch {
	case widest < utf8.RuneSelf:
		return emptyASCIIBytes + len(s)
	case widest > 0xffff:
		width = 4
	case widest > 0xff:
		width = 2
	}
	return emptyUTFBytes + width*(utf8.RuneCountInString(s)+1)
}
