package value

import (
	_ "embed"
	"regexp"
	"strconv"
	"strings"
	"sync"
	"time"

	"heat-ls/internal/syntax"
)

var timestampForm = sync.OnceValue(func() *regexp.Regexp {
	const (
		datePart = `(-\d\d?|\d\d)`
		clock    = `(\d\d)(?::?(\d\d))?(?::?(\d\d?)(?:[.,]\d+)?)?`
		zone     = `(?:Z|([-+])(\d\d):?(\d\d)?)?`
	)
	return regexp.MustCompile(`^(\d{4})(?:` + datePart + `(?:` + datePart + `(?:[ T]` + clock + zone + `)?)?)?$`)
})

// parseTimestamp reads the part of ISO 8601 that Python's iso8601 package knows.
func parseTimestamp(text string) (moment time.Time, offset time.Duration, ok bool) {
	text = strings.TrimSuffix(text, "\n") // Python's $ allows it
	groups := timestampForm().FindStringSubmatch(text)
	if groups == nil || onlyOf(text, decimalDigits, len("YYYYMM"), len("YYYYMM")) {
		return time.Time{}, 0, false
	}
	field := func(group, omitted int) int {
		if n, err := strconv.Atoi(strings.TrimPrefix(groups[group], "-")); err == nil {
			return n
		}
		return omitted
	}
	written := [...]int{field(1, 0), field(2, 1), field(3, 1), field(4, 0), field(5, 0), field(6, 0)}
	moment = time.Date(written[0], time.Month(written[1]), written[2], written[3], written[4], written[5], 0, time.UTC)
	carried := [...]int{moment.Year(), int(moment.Month()), moment.Day(), moment.Hour(), moment.Minute(), moment.Second()}
	offset = time.Duration(field(8, 0))*time.Hour + time.Duration(field(9, 0))*time.Minute
	if groups[7] == "-" {
		offset = -offset
	}
	return moment, offset, written == carried && moment.Year() > 0 && offset.Abs() < 24*time.Hour
}

func isTimestamp(text string) Answer {
	_, _, ok := parseTimestamp(text)
	return AnswerOf(ok)
}

// expiry gives the moment from which Heat refuses a time that has to lie ahead.
func expiry(text string) (time.Time, bool) {
	moment, offset, ok := parseTimestamp(strings.TrimFunc(text, syntax.IsPythonSpace))
	return moment.Add(-offset), ok
}

// isFutureTimestamp reads no clock, so it is unsure of every time.
func isFutureTimestamp(text string) Answer {
	if _, ok := expiry(text); ok {
		return Maybe
	}
	return No
}

// timeZoneNames lists the zones and links of the IANA time zone database.
//
//go:embed timezones.txt
var timeZoneNames string

// timeZones maps each name in lower case to its proper spelling.
var timeZones = sync.OnceValue(func() map[string]string {
	zones := map[string]string{}
	for name := range strings.FieldsSeq(timeZoneNames) {
		zones[strings.ToLower(name)] = name
	}
	return zones
})

func isTimeZone(text string) Answer {
	proper, known := timeZones()[strings.ToLower(text)]
	if known && proper == text {
		return Yes
	}
	// Older releases ignore case. Newer ones read the server's zone files, which
	// may hold a new city or one of these extras.
	switch area, _, _ := strings.Cut(text, "/"); area {
	case "Africa", "America", "Antarctica", "Asia", "Atlantic", "Australia", "Europe", "Indian", "Pacific":
		known = known || area != text
	case "posix", "right", "posixrules", "localtime", "Factory":
		known = true
	}
	if known {
		return Maybe
	}
	return No
}
