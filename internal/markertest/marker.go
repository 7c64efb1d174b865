package markertest

import (
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"text/scanner"

	"heat-ls/internal/syntax"
)

// Marker is one call in a "#@" comment.
type Marker struct {
	Test *Test
	Name string
	// Args holds values of the types string, int, Name and *regexp.Regexp.
	Args []any
	// File is an absolute path, and Line the marker's line in it, without its end.
	File string
	Line syntax.Span

	number int
	text   string
}

// Name is an argument that is written without quotes.
type Name string

// Location is a range of a file.
type Location struct {
	File string
	Span syntax.Span
}

// Errorf fails the test, naming the marker's line.
func (m *Marker) Errorf(format string, args ...any) {
	m.Test.Helper()
	m.Test.Errorf("%s:%d: %s: %s", m.Test.Relative(m.File), m.number, m.Name, fmt.Sprintf(format, args...))
}

// Fatalf is Errorf, and ends the test.
func (m *Marker) Fatalf(format string, args ...any) {
	m.Test.Helper()
	m.Errorf(format, args...)
	m.Test.FailNow()
}

// Text returns an argument that is a string or a name.
func (m *Marker) Text(i int) string {
	switch arg := m.arg(i).(type) {
	case string:
		return arg
	case Name:
		return string(arg)
	}
	m.Fatalf("argument %d is no string or name", i+1)
	return ""
}

// Texts returns the arguments from one on, which are strings or names.
func (m *Marker) Texts(from int) (texts []string) {
	for i := from; i < len(m.Args); i++ {
		texts = append(texts, m.Text(i))
	}
	return texts
}

// Matches reports whether text holds an argument, which may be a regular expression.
func (m *Marker) Matches(i int, text string) bool {
	if pattern, ok := m.arg(i).(*regexp.Regexp); ok {
		return pattern.MatchString(text)
	}
	return strings.Contains(text, m.Text(i))
}

// Location returns the range that an argument names.
func (m *Marker) Location(i int) Location {
	var pattern *regexp.Regexp
	switch arg := m.arg(i).(type) {
	case Name:
		location, ok := m.Test.locations[string(arg)]
		if !ok {
			m.Fatalf("no loc marker gives the name %s", arg)
		}
		return location
	case *regexp.Regexp:
		pattern = arg
	default:
		pattern = regexp.MustCompile(regexp.QuoteMeta(m.Text(i)))
	}
	match := pattern.FindStringSubmatchIndex(m.text)
	if match == nil {
		m.Fatalf("the line does not match %s", pattern)
	}
	if len(match) > 2 {
		match = match[2:]
	}
	return Location{m.File, syntax.Span{Start: m.Line.Start + match[0], End: m.Line.Start + match[1]}}
}

func (m *Marker) arg(i int) any {
	if i >= len(m.Args) {
		m.Fatalf("argument %d is missing", i+1)
	}
	return m.Args[i]
}

// Show writes a location as file:line:column, followed by its text.
func (t *Test) Show(l Location) string {
	text := t.Snapshot.File(l.File).Text
	line, column := syntax.NewLines(text).Position(l.Span.Start)
	return fmt.Sprintf("%s:%d:%d %q", t.Relative(l.File), line+1, column+1, text[l.Span.Start:l.Span.End])
}

func (t *Test) cutMarkers(path, source string) (text string, markers []*Marker) {
	var kept strings.Builder
	number := 0
	for line := range strings.Lines(source) {
		number++
		before, calls, marked := strings.Cut(line, " #@")
		if marked {
			span := syntax.Span{Start: kept.Len(), End: kept.Len() + len(before)}
			markers = append(markers, parseCalls(Marker{Test: t, File: path, Line: span, number: number, text: before}, calls)...)
			line = before + line[len(strings.TrimRight(line, "\r\n")):]
		}
		kept.WriteString(line)
	}
	return kept.String(), markers
}

func parseCalls(at Marker, calls string) (markers []*Marker) {
	var s scanner.Scanner
	s.Init(strings.NewReader(calls))
	s.Error = func(_ *scanner.Scanner, message string) { at.Fatalf("%s", message) }
	for token := s.Scan(); token != scanner.EOF; token = s.Scan() {
		if token == ',' {
			continue
		}
		m := at
		if m.Name = s.TokenText(); s.Scan() != '(' {
			m.Fatalf("a marker is written name(arguments)")
		}
		for token = s.Scan(); token != ')'; token = s.Scan() {
			if token != ',' {
				m.Args = append(m.Args, m.parseArgument(&s, token))
			}
		}
		markers = append(markers, &m)
	}
	return markers
}

func (m *Marker) parseArgument(s *scanner.Scanner, token rune) (arg any) {
	var err error
	switch text := s.TokenText(); {
	case text == "re" && s.Peek() == '`':
		s.Scan()
		arg, err = regexp.Compile(strings.Trim(s.TokenText(), "`"))
	case token == scanner.Ident:
		arg = Name(text)
	case token == scanner.Int:
		arg, err = strconv.Atoi(text)
	default:
		arg, err = strconv.Unquote(text)
	}
	if err != nil {
		m.Fatalf("bad argument %s: %v", s.TokenText(), err)
	}
	return arg
}
