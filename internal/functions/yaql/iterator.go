package yaql

import (
	"iter"
	"slices"
)

// source yields the next item, or false once it has run out.
type source func() (object, bool)

// iterator is a lazy sequence, which can be read only once.
type iterator struct {
	next source
	sharing
}

// sharing guards state that more than one part of an expression can reach.
// Work that was given up might have changed it, so it is trusted only until then.
type sharing struct {
	shared bool
	since  int // the evaluator's count of givenUp
}

// share is called for whatever goes into a variable or a collection.
func (ev *evaluator) share(o object) {
	var s *sharing
	switch o := o.(type) {
	case *iterator:
		s = &o.sharing
	case *ordering:
		s = &o.sharing
	default:
		return
	}
	if !s.shared {
		*s = sharing{true, ev.givenUp}
	}
}

func (ev *evaluator) touch(s sharing) {
	switch {
	case !s.shared:
	case ev.sorting > 0:
		panic(unsupported{})
	case s.since != ev.givenUp:
		panic(undecided{})
	}
}

// newIterator returns an iterator whose failures are shown on the call that is making it.
func (ev *evaluator) newIterator(next source) *iterator {
	origin, done := ev.at, false
	return &iterator{next: func() (item object, ok bool) {
		if !done {
			reader := ev.at
			ev.at = origin
			item, ok = next()
			ev.at, done = reader, !ok
		}
		return item, ok
	}}
}

// iterate starts reading an iterable. It does no work until an item is asked for.
func (ev *evaluator) iterate(collection object) source {
	switch c := known(collection).(type) {
	case *list:
		return ev.fromSlice(c.items)
	case *valuesView:
		return ev.fromSlice(c.items)
	case *set:
		if !c.view && len(c.items()) > 1 {
			panic(unsupported{}) // the order differs from one run of Python to the next
		}
		return ev.fromSlice(c.items())
	case *ordering:
		return deferred(func() source { return ev.fromSlice(ev.sorted(c)) })
	}
	it := collection.(*iterator)
	return func() (object, bool) {
		ev.spend(1)
		ev.touch(it.sharing)
		return it.next()
	}
}

func (ev *evaluator) fromSlice(items []object) source {
	return func() (object, bool) {
		if ev.spend(1); len(items) == 0 {
			return nil, false
		}
		item := items[0]
		items = items[1:]
		return item, true
	}
}

// deferred calls start when the first item is asked for.
func deferred(start func() source) source {
	var next source
	return func() (object, bool) {
		if next == nil {
			next = start()
		}
		return next()
	}
}

func (ev *evaluator) each(collection object) iter.Seq[object] {
	next := ev.iterate(collection)
	return func(yield func(object) bool) {
		for item, ok := next(); ok && yield(item); item, ok = next() {
			continue
		}
	}
}

func (ev *evaluator) collect(collection object) []object { return slices.Collect(ev.each(collection)) }

// mapped is the lazy sequence of f's results.
func (ev *evaluator) mapped(collection object, f func(object) object) *iterator {
	next := ev.iterate(collection)
	return ev.newIterator(func() (object, bool) {
		item, ok := next()
		if ok {
			item = f(item)
		}
		return item, ok
	})
}

// filtered is the lazy sequence of the items to keep.
func (ev *evaluator) filtered(collection object, keep func(object) bool) *iterator {
	next := ev.iterate(collection)
	return ev.newIterator(func() (object, bool) {
		for {
			if item, ok := next(); !ok || keep(item) {
				return item, ok
			}
		}
	})
}

// spliced is a lazy sequence in which items of the given types are replaced by
// their own items, as many levels down.
func (ev *evaluator) spliced(collection object, nested types, levels int) *iterator {
	stack := []source{ev.iterate(collection)}
	return ev.newIterator(func() (object, bool) {
		for len(stack) > 0 {
			switch item, ok := stack[len(stack)-1](); {
			case !ok:
				stack = stack[:len(stack)-1]
			case len(stack) > levels || !is(item, nested):
				return item, true
			case len(stack) == MaxDepth:
				panic(tooDeep(ev.at))
			default:
				stack = append(stack, ev.iterate(item))
			}
		}
		return nil, false
	})
}

func (ev *evaluator) chained(collections ...object) *iterator {
	return ev.spliced(&list{items: collections}, iterable, 1)
}
