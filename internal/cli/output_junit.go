package cli

import (
	"encoding/xml"
	"fmt"
	"strings"

	"heat-ls/internal/lists"
	"heat-ls/internal/report"
)

type junitSuites struct {
	XMLName  xml.Name     `xml:"testsuites"`
	Name     string       `xml:"name,attr"`
	Tests    int          `xml:"tests,attr"`
	Failures int          `xml:"failures,attr"`
	Suites   []junitSuite `xml:"testsuite"`
}

type junitSuite struct {
	Name     string      `xml:"name,attr"`
	Tests    int         `xml:"tests,attr"`
	Failures int         `xml:"failures,attr"`
	Errors   int         `xml:"errors,attr"`
	Skipped  int         `xml:"skipped,attr"`
	Cases    []junitCase `xml:"testcase"`
	Output   string      `xml:"system-out,omitempty"`
}

type junitCase struct {
	Name    string        `xml:"name,attr"`
	Class   string        `xml:"classname,attr"`
	Failure *junitFailure `xml:"failure"`
}

type junitFailure struct {
	Message string `xml:"message,attr"`
	Type    string `xml:"type,attr"`
	Text    string `xml:",chardata"`
}

// writeJUnit writes a suite for each file, with a failed case for each finding that
// fails the check, or else one that passes. Milder findings are the suite's output.
func (o *output) writeJUnit() error {
	byFile := lists.ByKey(o.checked.Findings, func(f report.Finding) string { return f.Place.File })
	all := junitSuites{Name: "heat-ls"}
	for _, path := range o.checked.Files {
		suite := junitSuite{Name: visible(o.relative(path))}
		var output strings.Builder
		named := map[string]int{}
		for _, f := range byFile[path] {
			if f.Severity > o.failing {
				output.WriteString(o.line(f) + "\n")
				continue
			}
			at := o.locate(path, f.Span)
			failure := &junitFailure{visible(f.Message), string(f.Code), fmt.Sprintf("%s: %s", at, o.explained(f))}
			name := fmt.Sprintf("%s at %d:%d", f.Code, at.Line, at.Column)
			if named[name]++; named[name] > 1 { // GitLab keeps one case of each name
				name += fmt.Sprintf(" (%d)", named[name])
			}
			suite.Cases = append(suite.Cases, junitCase{name, suite.Name, failure})
		}
		if suite.Failures = len(suite.Cases); suite.Failures == 0 {
			suite.Cases = []junitCase{{Name: "check", Class: suite.Name}}
		}
		suite.Tests, suite.Output = len(suite.Cases), output.String()
		all.Tests, all.Failures, all.Suites = all.Tests+suite.Tests, all.Failures+suite.Failures, append(all.Suites, suite)
	}
	if all.Tests == 0 { // Jenkins fails on a report without a case
		all.Tests, all.Suites = 1, []junitSuite{{Name: all.Name, Tests: 1, Cases: []junitCase{{Name: "check", Class: all.Name}}}}
	}
	text, err := xml.MarshalIndent(all, "", "  ")
	o.printf("%s%s\n", xml.Header, text)
	return err
}
