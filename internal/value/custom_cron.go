package value

import (
	"slices"
	"strconv"
	"strings"

	"heat-ls/internal/syntax"
)

// cronField is what one position of a cron expression can hold.
type cronField struct {
	least, most int
	// names stand for least and the numbers after it.
	names string
}

const (
	cronDayOfMonth = 2
	cronDayOfWeek  = 4
)

var cronFields = [...]cronField{
	{most: 59},
	{most: 23},
	{least: 1, most: 31},
	{least: 1, most: 12, names: "jan feb mar apr may jun jul aug sep oct nov dec"},
	{most: 7, names: "sun mon tue wed thu fri sat"},
	{most: 59},
}

// isCronExpression accepts what every croniter does, and is sure of a refusal
// only where none would accept: its versions keep adding syntax.
func isCronExpression(text string) Answer {
	text = strings.ToLower(text)
	switch text {
	case "@midnight", "@hourly", "@daily", "@weekly", "@monthly", "@yearly", "@annually":
		return Yes
	}
	fields := strings.FieldsFunc(text, syntax.IsPythonSpace)
	if len(fields) == len(cronFields)+1 {
		return Maybe // with a year
	}
	answer := AnswerOf(len(fields) == len(cronFields) || len(fields) == len(cronFields)-1)
	for position := 0; position < len(fields) && answer != No; position++ {
		for item := range strings.SplitSeq(fields[position], ",") {
			answer = answer.And(isCronItem(item, position))
		}
	}
	return answer
}

func isCronItem(item string, position int) Answer {
	field := cronFields[position]
	switch {
	case item == "*" || item == "r" || item == "l" && position == cronDayOfMonth:
		return Yes
	case position == cronDayOfMonth:
		item = strings.Replace(item, "-l", "-31", 1)
	case position == cronDayOfWeek:
		if day, nth, ok := strings.Cut(item, "#"); ok && day != "*" && day != "r" && onlyOf(nth, "12345", 1, 1) {
			item = day
		} else if day, ok := strings.CutPrefix(item, "l"); ok && onlyOf(day, decimalDigits, 1, 1) {
			item = day
		}
	}
	span, step, hasStep := strings.Cut(item, "/")
	if hasStep && (!onlyOf(step, decimalDigits, 1, len(step)) || strings.Trim(step, "0") == "") {
		return Maybe
	}
	if span == "*" || span == "r" {
		return Yes
	}
	first, last, isRange := strings.Cut(span, "-")
	low, answer := field.read(first)
	if !isRange {
		return answer
	}
	high, highAnswer := field.read(last)
	if answer = answer.And(highAnswer); answer == Yes && low > high && (position != cronDayOfWeek || high != 0) {
		return Maybe
	}
	return answer
}

func (f cronField) read(word string) (int, Answer) {
	if i := slices.Index(strings.Fields(f.names), word); i >= 0 {
		return f.least + i, Yes
	}
	switch n, err := strconv.Atoi(word); {
	case err == nil && n > f.most:
		return n, No
	case err == nil && n >= f.least && syntax.IsDigit(word[0]):
		return n, Yes
	case onlyOf(word, "abcdefghijklmnopqrstuvwxyz", 3, len(word)):
		return 0, No
	default:
		return 0, Maybe
	}
}
