package locate

import (
	"regexp"
	"strings"
	"sync"
)

// failure is one error, with the dotted name of the resource that a listing gives it under.
type failure struct{ name, reason string }

var (
	// listed is an entry of "stack failures list", and event a line of "stack event list".
	listed = regexp.MustCompile(`(?m)^(\S[^\n]*):\n((?:[ \t]+[^\n]*\n?)+)`)
	event  = regexp.MustCompile(`(?m)\[([^\]\n]+)\]: +[A-Z]+_([A-Z_]+) *([^\n]*)`)
	// cellBreak is where a table of the client has wrapped a long value.
	cellBreak = regexp.MustCompile(` *\|\n\| +\| `)
	// fileNote follows a nested stack's name, as in web<nested_stack> or 0<file:///srv/node.yaml>.
	fileNote = regexp.MustCompile(`<[^<>\s]+>`)
)

// failuresIn takes apart what Heat's client prints.
func failuresIn(text string) []failure {
	text = fileNote.ReplaceAllString(strings.ReplaceAll(text, "\r\n", "\n"), "")
	var found []failure
	for _, entry := range listed.FindAllStringSubmatch(text, -1) {
		if _, reason, ok := strings.Cut(entry[2], "status_reason:"); ok {
			reason, _, _ = strings.Cut(reason, "deploy_stdout:")
			found = append(found, failure{entry[1], reason})
		}
	}
	events := event.FindAllStringSubmatch(text, -1)
	for _, line := range events {
		if line[2] == "FAILED" || len(events) == 1 {
			found = append(found, failure{line[1], line[3]})
		}
	}
	if found == nil {
		return []failure{{reason: cellBreak.ReplaceAllString(text, "")}}
	}
	return found
}

// namers find, in a reason, the word of the template that it is about.
var namers = sync.OnceValue(func() []*regexp.Regexp {
	return []*regexp.Regexp{
		regexp.MustCompile(`Unknown Property (\S+)`),
		regexp.MustCompile(`Parameter '([^']+)' is invalid`),
		regexp.MustCompile(`The Parameter \(([^)]+)\) was not`),
		regexp.MustCompile(`Invalid key '([^']+)'`),
		regexp.MustCompile(`The Resource Type \(([^)]+)\)`),
		regexp.MustCompile(`The Referenced Attribute \(\S+ ([^)]+)\)`),
		regexp.MustCompile(`The specified reference "([^"]+)"`),
		regexp.MustCompile(`Invalid condition "([^"]+)"`),
		regexp.MustCompile(`Could not fetch contents for (\S+)`),
		regexp.MustCompile(`Invalid type \(([^)]+)\)`),
		regexp.MustCompile(`The template section is invalid: (\S+)`),
		regexp.MustCompile(`"([^"]+)" is not a valid keyword`),
		regexp.MustCompile(`Circular Dependency Found: \{\w+ "([^"]+)"`),
		regexp.MustCompile(`(?:network of server|for instance) "?([^"\s]+)`),
	}
})

func namedIn(reason string) string {
	for _, namer := range namers() {
		if match := namer.FindStringSubmatch(reason); match != nil {
			return match[1]
		}
	}
	return ""
}
