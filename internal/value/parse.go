package value

import (
	"errors"
	"math"
	"math/big"
	"strconv"
	"strings"
	"unicode"

	"heat-ls/internal/syntax"
)

// maxIntDigits is the length from which Python refuses to read an integer.
const maxIntDigits = 4300

// ParseInt is Python's int(text).
func ParseInt(text string) (Value, bool) {
	text, ok := plainNumber(text)
	if !ok {
		return Value{}, false
	}
	i, err := strconv.ParseInt(text, 10, 64)
	if err == nil {
		return NewInt(i), true
	}
	if len(strings.TrimLeft(text, "+-")) > maxIntDigits {
		return Value{}, false
	}
	if large, ok := new(big.Int).SetString(text, 10); ok {
		return NewBigInt(large), true
	}
	return Value{}, false
}

// ParseFloat is Python's float(text).
func ParseFloat(text string) (Value, bool) {
	text, ok := plainNumber(text)
	if !ok || strings.ContainsAny(text, "xX") {
		return Value{}, false
	}
	if strings.EqualFold(text, "+nan") || strings.EqualFold(text, "-nan") {
		return NewFloat(math.NaN()), true
	}
	f, err := strconv.ParseFloat(text, 64)
	if err != nil && !errors.Is(err, strconv.ErrRange) {
		return Value{}, false
	}
	return NewFloat(f), true
}

// ParseNumber reads text as Heat reads a number: with int(), or else with float().
func ParseNumber(text string) (Value, bool) {
	if v, ok := ParseInt(text); ok {
		return v, true
	}
	return ParseFloat(text)
}

// plainNumber takes away what Python allows in a number and Go does not: outer
// white space, the digits of other scripts, and underscores between digits.
func plainNumber(text string) (string, bool) {
	text = strings.Map(asciiDigit, strings.TrimSpace(text))
	for i := range len(text) {
		if text[i] == '_' && (i == 0 || i == len(text)-1 || !syntax.IsDigit(text[i-1]) || !syntax.IsDigit(text[i+1])) {
			return "", false
		}
	}
	return strings.ReplaceAll(text, "_", ""), true
}

// asciiDigit relies on Unicode laying out decimal digits in runs from zero to nine.
func asciiDigit(r rune) rune {
	if r <= unicode.MaxASCII || !unicode.IsDigit(r) {
		return r
	}
	first := r
	for unicode.IsDigit(first - 1) {
		first--
	}
	return '0' + (r-first)%10
}

// ParseJSON is Python's json.loads(text).
func ParseJSON(text string) (Value, error) {
	node, err := syntax.ParseJSON(text)
	if err != nil {
		return Value{}, err
	}
	return FromNode(node), nil
}
