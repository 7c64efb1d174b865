package show

import (
	"fmt"
	"regexp"
	"strings"

	"heat-ls/internal/ide/describe"
	"heat-ls/internal/plan"
	"heat-ls/internal/wording"
)

// maxComment leaves room for a closing line in the 65,536 characters that GitHub allows a comment.
const maxComment = 55_000

// maxErrors bounds the lists that have no entries.
const maxErrors = 15

var quoted = regexp.MustCompile(`"(?:[^"\\]|\\.)*"`)

// prose sets what a message quotes as code, in which a name mentions nobody and links nowhere.
func prose(message string) describe.Line {
	var line describe.Line
	end := 0
	for _, match := range quoted.FindAllStringIndex(message, -1) {
		code := message[match[0]:match[1]]
		if len(code) > len(`""`) {
			code = code[1 : len(code)-1]
		}
		line, end = describe.Join("", line, describe.Text("%s", message[end:match[0]]), describe.Code(code)), match[1]
	}
	return describe.Join("", line, describe.Text("%s", message[end:]))
}

func (name Namer) reasonLine(r plan.Reason) describe.Line {
	return describe.Join(": ", describe.Code(name.Spot(r.At)), prose(r.Message))
}

// Describe gives an entry a heading, and lists its causes under it.
func Describe(e Entry, name Namer) (heading describe.Line, details []describe.Line) {
	heading = describe.Join(" ", describe.Strong(e.Action.String()), describe.Code(e.Addresses()))
	if e.Count > 1 {
		heading = describe.Join(" ", heading, describe.Text("× %d", e.Count))
	}
	heading = describe.Join(" · ", heading, describe.Code(e.Type), describe.Text("%s", e.Doubt()), prose(e.Consequences()))
	if e.AtWorst != plan.Add {
		for _, reason := range e.Reasons {
			details = append(details, name.reasonLine(reason))
		}
	}
	if e.Advice != "" {
		details = append(details, prose(e.Advice))
	}
	return heading, details
}

func markdown(line describe.Line) string { return describe.Description{}.Paragraph(line).Markdown() }

// Markdown writes plans as a comment for a pull request. What is too long for one loses its mildest entries.
func Markdown(plans []*plan.Plan, name Namer) string {
	var out strings.Builder
	printf := func(format string, args ...any) { _, _ = fmt.Fprintf(&out, format, args...) }
	listed, quiet := listings(plans, name)
	for i, stack := range listed {
		p := stack.Plan
		if out.Len() > maxComment {
			printf("And %s more, which `heat-ls plan` lists.\n\n", wording.Count(len(listed)-i, "stack"))
			break
		}
		room := out.Len() + (maxComment-out.Len())/(len(listed)-i)
		printf("### %s\n\n", markdown(describe.Join(": ", describe.Names(stack.stacks, maxPhrases), describe.Text("%s", outcome(p)))))
		for _, reason := range p.Errors[:min(len(p.Errors), maxErrors)] {
			printf("- %s\n", markdown(name.reasonLine(reason)))
		}
		if counts := tally(p); counts != "" && p.Errors != nil {
			printf("\n%s.\n", counts)
		} else if counts != "" {
			printf("%s.\n", counts)
		}
		last, entries := Counted, Fold(p.Resources)
		for j, e := range entries {
			if out.Len() > room {
				printf("- and %d more, which `heat-ls plan` lists\n", len(entries)-j)
				break
			}
			if section := SectionOf(e.Change); section != last {
				printf("\n#### %s\n\n", titles[section])
				last = section
			}
			heading, details := Describe(e, name)
			printf("- %s\n", markdown(heading))
			for _, detail := range details {
				printf("  - %s\n", markdown(detail))
			}
		}
		for _, sentence := range departures(p) {
			printf("\n%s.\n", markdown(prose(sentence)))
		}
		printf("\n")
	}
	if quiet > 0 {
		printf("No change in %s.\n\n", wording.Count(quiet, "stack"))
	}
	if sentences := unseen(plans); len(sentences) > 0 {
		printf("<details><summary>%s</summary>\n\n", unseenTitle)
		for _, sentence := range sentences[:min(len(sentences), maxErrors)] {
			printf("- %s\n", markdown(prose(sentence)))
		}
		printf("\n</details>\n")
	}
	return strings.TrimRight(out.String(), "\n") + "\n"
}
