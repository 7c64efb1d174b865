package syntax

import (
	"errors"
	"math"
	"math/big"
	"regexp"
	"strconv"
	"strings"
	"sync"
)

// maxIntDigits is the length past which Python refuses to convert an integer.
const maxIntDigits = 4300

var (
	errNoDigits    = errors.New("YAML 1.1 takes this for a number, but its digits do not make one; put it in quotes if it is text")
	errLongInteger = errors.New("an integer can have at most 4300 digits; put it in quotes if it is text")
	errReserved    = errors.New(`"=" and "<<" have a special meaning in YAML 1.1; put the value in quotes`)
)

var (
	intPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^[-+]?(0b[01_]+|0x[[:xdigit:]_]+|0[0-7_]*|[1-9][\d_]*(:[0-5]?\d)*)$`)
	})
	floatPattern = sync.OnceValue(func() *regexp.Regexp {
		return regexp.MustCompile(`^(([-+]?\d[\d_]*\.|\.\d)[\d_]*([eE][-+]\d+)?|[-+]?\d[\d_]*(:[0-5]?\d)+\.[\d_]*|[-+]?\.(inf|Inf|INF)|\.(nan|NaN|NAN))$`)
	})
)

// resolvePlain types an unquoted scalar by the rules of YAML 1.1. Timestamps
// stay strings, as in Heat.
func resolvePlain(text string) (Kind, string, error) {
	switch text {
	case "", "~", "null", "Null", "NULL":
		return Null, "", nil
	case "yes", "Yes", "YES", "true", "True", "TRUE", "on", "On", "ON":
		return Bool, "true", nil
	case "no", "No", "NO", "false", "False", "FALSE", "off", "Off", "OFF":
		return Bool, "false", nil
	case "=", "<<":
		return Broken, "", errReserved
	}
	switch first := text[0]; {
	case !IsDigit(first) && first != '-' && first != '+' && first != '.':
	case isSmallDecimal(text):
		return Int, text, nil
	case strings.Count(text, ".") > 1: // addresses and versions are common
	case intPattern().MatchString(text):
		digits, err := parseInt(text)
		return Int, digits, err
	case floatPattern().MatchString(text):
		digits, err := parseFloat(text)
		return Float, digits, err
	}
	return String, text, nil
}

func isSmallDecimal(text string) bool {
	return len(text) < 20 && (text[0] != '0' || len(text) == 1) && strings.Trim(text, "0123456789") == ""
}

// cutSign also drops the underscores that may group digits.
func cutSign(text string) (digits string, negative bool) {
	text = strings.ReplaceAll(text, "_", "")
	if digits, negative = strings.CutPrefix(text, "-"); negative {
		return digits, true
	}
	return strings.TrimPrefix(text, "+"), false
}

// parseInt returns a YAML 1.1 integer in decimal.
func parseInt(text string) (string, error) {
	digits, negative := cutSign(text)
	if len(digits) > 4*maxIntDigits {
		return "", errLongInteger
	}
	base := 10
	if strings.HasPrefix(digits, "0") {
		base = 0 // the prefix decides
	}
	total, sixty := new(big.Int), big.NewInt(60)
	for part := range strings.SplitSeq(digits, ":") {
		n, ok := new(big.Int).SetString(strings.TrimSpace(part), base)
		if !ok {
			return "", errNoDigits
		}
		total.Add(total.Mul(total, sixty), n)
	}
	if digits = total.String(); len(digits) > maxIntDigits {
		return "", errLongInteger
	}
	if negative {
		return total.Neg(total).String(), nil
	}
	return digits, nil
}

// parseFloat returns a YAML 1.1 float as Python prints it.
func parseFloat(text string) (string, error) {
	digits, negative := cutSign(strings.ToLower(text))
	if digits == ".inf" || digits == ".nan" {
		digits = digits[1:]
	}
	total, weight := 0.0, 1.0
	parts := strings.Split(digits, ":")
	for i := len(parts) - 1; i >= 0; i, weight = i-1, weight*60 {
		f, err := strconv.ParseFloat(strings.TrimSpace(parts[i]), 64)
		if errors.Is(err, strconv.ErrSyntax) {
			return "", errNoDigits
		}
		total += float64(f * weight)
	}
	if negative {
		total = -total
	}
	return FormatFloat(total), nil
}

// FormatFloat is Python's repr of a float.
func FormatFloat(f float64) string {
	switch size := math.Abs(f); {
	case math.IsNaN(f):
		return "nan"
	case math.IsInf(f, 1):
		return "inf"
	case math.IsInf(f, -1):
		return "-inf"
	case size >= 1e16 || size != 0 && size < 1e-4:
		return strconv.FormatFloat(f, 'e', -1, 64)
	case f == math.Trunc(f):
		return strconv.FormatFloat(f, 'f', 1, 64)
	}
	return strconv.FormatFloat(f, 'f', -1, 64)
}

// keyName returns a key as JSON spells it.
func keyName(key *Node) string {
	switch {
	case key.Kind == Null:
		return "null"
	case key.Kind != Float:
		return key.Text
	case key.Text == "nan":
		return "NaN"
	}
	return strings.Replace(key.Text, "inf", "Infinity", 1)
}

// numericKey returns one spelling for keys that Python holds equal, such as 1,
// 1.0 and true.
func numericKey(key *Node) (string, bool) {
	switch {
	case key.Kind == Bool && key.Text == "true":
		return "1", true
	case key.Kind == Bool, key.Kind == Float && key.Text == "-0.0":
		return "0", true
	}
	return strings.TrimSuffix(key.Text, ".0"), key.Kind == Int || key.Kind == Float
}
