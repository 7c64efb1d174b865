package yaql

import (
	"cmp"
	"math/big"
	"slices"
	"strconv"
	"strings"

	"heat-ls/internal/value"
)

// equal is Python's ==.
func (ev *evaluator) equal(a, b object) bool {
	const numeric = number | boolType
	ev.enter()
	defer ev.leave()
	ta, tb := typeOf(a), typeOf(b)
	if ta&tb == 0 && (ta&numeric == 0 || tb&numeric == 0) {
		return false
	}
	if answer := equalUnknown(a, b); answer != value.Maybe {
		return answer == value.Yes
	}
	known(b)
	switch a := known(a).(type) {
	case nil:
		return true
	case string:
		ev.spend(len(a) / bytesPerStep)
		return a == b
	case bool, int64, float64:
		return compareNumbers(a, b) == 0
	case *list:
		b := b.(*list)
		return a.mutable == b.mutable && slices.EqualFunc(a.items, b.items, ev.equal)
	case *dict:
		b := b.(*dict)
		for i, key := range a.keys {
			if item, ok := ev.get(b, key); !ok || !ev.equal(a.items[i], item) {
				return false
			}
		}
		return len(a.keys) == len(b.keys)
	case *set:
		b := b.(*set)
		return len(a.items()) == len(b.items()) && ev.subset(a, b)
	}
	panic(unsupported{})
}

// equalUnknown uses what the data says of its unknowns: their symbols, and that an ID is not empty.
func equalUnknown(a, b object) value.Answer {
	u, ok := a.(unknown)
	if !ok {
		u, _ = b.(unknown)
		b = a
	}
	if !u.source.IsUnknown() {
		return value.Maybe
	}
	switch b := b.(type) {
	case unknown:
		if b.source.IsUnknown() {
			return value.Equal(u.source, b.source)
		}
	case string:
		return value.Equal(u.source, value.NewString(b))
	}
	return value.Maybe
}

// compareNumbers is exact also for integers that no float can hold.
func compareNumbers(a, b object) int {
	if typeOf(a) != floatType && typeOf(b) != floatType {
		return cmp.Compare(asInt(a), asInt(b))
	}
	return exactNumber(a).Cmp(exactNumber(b))
}

func exactNumber(o object) *big.Float {
	if f, ok := o.(float64); ok {
		return big.NewFloat(f)
	}
	return new(big.Float).SetInt64(asInt(o))
}

// identity returns text that equal keys share. It fails for what Python cannot hash.
func (ev *evaluator) identity(key object) string {
	ev.enter()
	defer ev.leave()
	var identity string
	switch key := known(key).(type) {
	case nil:
		identity = "n"
	case bool, int64:
		identity = strconv.FormatInt(asInt(key), 10)
	case float64:
		if i, accuracy := big.NewFloat(key).Int64(); accuracy == big.Exact && float64(i) == key {
			return strconv.FormatInt(i, 10)
		}
		identity = strconv.FormatFloat(key, 'x', -1, 64)
	case string:
		identity = "s" + strconv.Itoa(len(key)) + ":" + key
	case *list:
		ev.mustBeFrozen(key.mutable)
		identity = "(" + strings.Join(ev.identities(key.items), ",") + ")"
	case *dict:
		ev.mustBeFrozen(key.mutable)
		entries := ev.identities(key.items)
		for name, i := range key.index {
			entries[i] = name + "=" + entries[i]
		}
		slices.Sort(entries)
		identity = "{" + strings.Join(entries, ",") + "}"
	case *set:
		ev.mustBeFrozen(key.view)
		identity = "<" + strings.Join(slices.Sorted(slices.Values(ev.identities(key.items()))), ",") + ">"
	default:
		panic(unsupported{})
	}
	ev.spend(len(identity) / bytesPerStep)
	return identity
}

func (ev *evaluator) identities(keys []object) []string {
	identities := make([]string, len(keys))
	for i, key := range keys {
		identities[i] = ev.identity(key)
	}
	return identities
}

func (ev *evaluator) mustBeFrozen(mutable bool) {
	if mutable {
		panic(ev.failure("a list or map made by a function such as split, toDict or mergeWith cannot be " +
			"a key, be in a set or go through distinct; copy it with toList() or dict(….items())"))
	}
}
