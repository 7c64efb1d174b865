package syntax

import "strings"

// UnclosedJSON returns the brackets that a JSON document lacks, of those that are
// opened on the line which ends at offset.
func (d *Document) UnclosedJSON(offset int) string {
	if !d.JSON || len(d.Errors) == 0 || strings.TrimSpace(d.Text[offset:lineEnd(d.Text, offset)]) != "" {
		return ""
	}
	line, lacking, closers := lineStart(d.Text, offset), 0, ""
	for at, change := range jsonBrackets(d.Text, 0) {
		switch lacking += change; {
		case at < line || at >= offset:
		case change > 0:
			closers = string(closerOf(d.Text[at])) + closers
		case closers != "":
			closers = closers[1:]
		}
	}
	return closers[:max(0, min(lacking, len(closers)))]
}
