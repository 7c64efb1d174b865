package catalog

import (
	_ "embed"
	"strings"
	"sync"
)

// summaryText explains its own format.
//
//go:embed summaries.txt
var summaryText string

const (
	attributeMark = "@"
	showSummary   = "Everything that the service behind the resource reports about it, as a map."
)

type typeSummaries struct {
	summary string
	// lender is the type whose lines fill the gaps.
	lender string
	lines  map[string]string
}

var summaries = sync.OnceValue(func() map[string]typeSummaries {
	byType := map[string]typeSummaries{}
	var lines map[string]string
	for line := range strings.Lines(summaryText) {
		line = strings.TrimSpace(line)
		if heading, isHeading := strings.CutPrefix(line, "["); isHeading {
			names, summary, _ := strings.Cut(heading, "] ")
			name, lender, _ := strings.Cut(names, " < ")
			lines = map[string]string{}
			byType[name] = typeSummaries{summary, lender, lines}
		} else if key, summary, ok := strings.Cut(line, " = "); ok && !strings.HasPrefix(line, "#") {
			lines[key] = summary
		}
	}
	return byType
})

// Summary returns a line of plain text about a much-used type, and "" for any other.
func Summary(typeName string) string { return summaries()[typeName].summary }

// PropertySummary is Summary for a property, by a path that leaves out list indexes.
func PropertySummary(typeName string, path []string) string {
	return summaryLine(typeName, strings.Join(path, "."))
}

// AttributeSummary is Summary for an attribute.
func AttributeSummary(typeName, attribute string) string {
	if attribute == "show" {
		return showSummary
	}
	return summaryLine(typeName, attributeMark+attribute)
}

func summaryLine(typeName, key string) string {
	own := summaries()[typeName]
	if line, ok := own.lines[key]; ok {
		return line
	}
	return summaries()[own.lender].lines[key]
}
