package value

import (
	"fmt"
	"math"
	"math/big"
	"strings"
	"unicode/utf8"

	"heat-ls/internal/wording"
)

// maxListedValues is about how many characters the allowed values take in a refusal.
const maxListedValues = 90

// Check applies c to v, which belongs to a property or parameter of type t. It
// returns nil if v passes or might pass. The author's Description is left for
// the caller to add.
func (c Constraint) Check(v Value, t PropertyType) *Refusal {
	switch c.Kind {
	case Range, Modulo:
		return c.checkNumber(v)
	case Length:
		return c.checkLength(v)
	case AllowedValues:
		return c.checkAllowed(v, t)
	case AllowedPattern:
		return c.checkPattern(v)
	case Custom:
		return c.checkCustom(v)
	default:
		return nil
	}
}

// Describe says what c demands, as the end of a sentence: "must be from 1 to 65535".
func (c Constraint) Describe() string {
	switch c.Kind {
	case Range:
		return "must be " + c.bounds()
	case Length:
		if c.Min.Is(Number) && Equal(c.Min, c.Max) == Yes {
			return "must have a length of " + c.bounds()
		}
		return "must have a length " + strings.Replace(c.bounds(), "at ", "of at ", 1)
	case Modulo:
		if c.Offset.Truth() == No {
			return "must be a multiple of " + Show(c.Step)
		}
		return fmt.Sprintf("must be %s plus a multiple of %s", Show(c.Offset), Show(c.Step))
	case AllowedValues:
		return describeAllowed(c.Allowed, math.MaxInt)
	case AllowedPattern:
		return "must match the pattern " + showPattern(c.Text)
	default:
		return describeCustom(c.Text)
	}
}

func (c Constraint) refuse(v Value) *Refusal { return &Refusal{Reason: c.Describe(), Culprit: v} }

// refuseUnless refuses a v that cannot have any of kinds.
func refuseUnless(v Value, kinds Kind, reason func() string) *Refusal {
	if v.MayBe(kinds) || v.kind == Unknown && v.MayBe(Null|Absent) {
		return nil
	}
	return &Refusal{Reason: reason(), Culprit: v, ByKind: true}
}

func (c Constraint) bounds() string {
	switch {
	case c.Max.Is(Null):
		return "at least " + Show(c.Min)
	case c.Min.Is(Null):
		return "at most " + Show(c.Max)
	case Equal(c.Min, c.Max) == Yes:
		return "exactly " + Show(c.Min)
	default:
		return "from " + Show(c.Min) + " to " + Show(c.Max)
	}
}

func (c Constraint) checkNumber(v Value) *Refusal {
	number, refusal := numberConversion().apply(v)
	switch {
	case refusal != nil || v.kind == Unknown:
		return refusal
	case c.Kind == Range && (less(number, c.Min) || less(c.Max, number)),
		c.Kind == Modulo && !c.fitsModulo(number):
		return c.refuse(v)
	default:
		return nil
	}
}

// less is Python's exact a < b, and false unless both are numbers.
func less(a, b Value) bool {
	x, y := exactNumber(a), exactNumber(b)
	return x != nil && y != nil && x.Cmp(y) < 0
}

func exactNumber(v Value) *big.Float {
	switch {
	case v.Is(Int | Bool):
		return new(big.Float).SetInt(v.BigInt())
	case v.kind == Float && !math.IsNaN(v.Float()):
		return big.NewFloat(v.Float())
	default:
		return nil
	}
}

func (c Constraint) fitsModulo(number Value) bool {
	step, offset := wholeNumber(c.Step), wholeNumber(c.Offset)
	if step == nil || offset == nil || step.Sign() == 0 {
		return true // the definition is at fault
	}
	whole := wholeNumber(number)
	return whole != nil && whole.Sub(whole, offset).Rem(whole, step).Sign() == 0
}

func wholeNumber(v Value) *big.Int {
	exact := exactNumber(v)
	if exact == nil || !exact.IsInt() {
		return nil
	}
	whole, _ := exact.Int(nil)
	return whole
}

func (c Constraint) checkLength(v Value) *Refusal {
	if !v.Is(String | List | Map) {
		return refuseUnless(v, String|List|Map, func() string { return "must be text, a list or a map, since it " + c.Describe() })
	}
	most := v.Len() + utf8.RuneCountInString(v.Str())
	least := most
	if !v.Known() {
		for _, item := range v.parts.items {
			if item.MayBe(Absent) {
				least--
			}
		}
	}
	if !less(NewInt(int64(most)), c.Min) && !less(c.Max, NewInt(int64(least))) {
		return nil
	}
	refusal := c.refuse(v)
	if least == most {
		refusal.Found = fmt.Sprintf(", not %d", most)
	}
	return refusal
}

func (c Constraint) checkAllowed(v Value, t PropertyType) *Refusal {
	if v.kind == List {
		for _, item := range v.Items() {
			if item.kind != Unknown && Among(item, c.Allowed) == No {
				return refuseAsNotAllowed(item, c.Allowed)
			}
		}
		return nil
	}
	if v.kind == Unknown {
		return nil
	}
	allowed := make([]Value, len(c.Allowed))
	for i, written := range c.Allowed {
		var ok bool
		if allowed[i], ok = t.forComparing(written); !ok {
			reason := fmt.Sprintf("cannot be allowed, because the allowed value %s is not %s", Show(written), t.Kinds().Phrase())
			return &Refusal{Reason: reason, Culprit: v}
		}
	}
	if compared, ok := t.forComparing(v); ok && Among(compared, allowed) != No {
		return nil
	}
	return refuseAsNotAllowed(v, allowed)
}

// forComparing converts both sides of allowed_values, by rules that are neither
// quite a property's nor a parameter's.
func (t PropertyType) forComparing(v Value) (Value, bool) {
	switch {
	case v.kind == Unknown:
		return v, true
	case t == StringProperty:
		return toText(v)
	case t == BooleanProperty:
		return toLooseBool(v)
	case t == NumberProperty || t == IntegerProperty:
		number, ok := toNumber(v)
		return number, ok && (t == NumberProperty || number.kind != Float)
	default:
		return v, true
	}
}

func refuseAsNotAllowed(v Value, allowed []Value) *Refusal {
	refusal := &Refusal{Reason: describeAllowed(allowed, maxListedValues), Culprit: v}
	for _, candidate := range allowed {
		if v.kind == String && candidate.kind == String && strings.EqualFold(v.text, candidate.text) {
			refusal.NearMiss = candidate.text
			break
		}
	}
	return refusal
}

func describeAllowed(allowed []Value, room int) string {
	var shown []string
	for i := 0; i < len(allowed) && (room > 0 || i == len(allowed)-1); i++ {
		shown = append(shown, Show(allowed[i]))
		room -= len(shown[i]) + len(", ")
	}
	if rest := len(allowed) - len(shown); rest > 0 {
		shown = append(shown, fmt.Sprintf("%d more", rest))
	}
	switch len(shown) {
	case 0:
		return "must be one of the allowed values, and there are none"
	case 1, 2:
		return "must be " + wording.List(shown, "or")
	default:
		return "must be one of " + wording.List(shown, "or")
	}
}
