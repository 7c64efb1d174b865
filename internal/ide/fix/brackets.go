package fix

import (
	"regexp"
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/ide/edit"
	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
)

func (s subject) brackets() []proposal {
	const title = "Put the arguments in brackets"
	site := s.site()
	switch {
	case s.Code == diag.Syntax:
		return s.mendLine()
	case s.Place.Path == nil:
	case s.Repair.Action == diag.AddBrackets:
		return []proposal{{title: title, caveat: s.caveatIfShared(), safe: s.fails, make: func(c *change) {
			c.splice(s.file.Path, aroundKeys(c.Doc(s.file.Path), s.Place.Path)...)
		}}}
	case s.Severity != diag.Hint && site.Parent.Function != nil && isBareList(site.Node):
		return []proposal{{title: title, caveat: s.caveatIfShared(), safe: s.fails, make: func(c *change) {
			if argument := c.Doc(s.file.Path).Node(s.Place.Path); isBareList(argument) {
				c.splice(s.file.Path, edit.Insertion(argument.Span.Start, "["), edit.Insertion(argument.Span.End, "]"))
			}
		}}}
	}
	return nil
}

// isBareList reports whether a node is "a, b" without brackets or quotes.
func isBareList(n *syntax.Node) bool {
	return n.Is(syntax.String) && n.Style == syntax.Plain && strings.Contains(n.Text, ", ")
}

// aroundKeys makes {f: [a, b]} of {f: a, b} and of {f: [a], b}.
func aroundKeys(doc *syntax.Document, path *syntax.Path) []edit.Edit {
	call, argument := doc.Node(path.Parent), doc.Node(path)
	if argument == nil || len(call.Entries()) < 2 {
		return nil
	}
	closer := edit.Insertion(len(strings.TrimRight(doc.Text[:call.Span.End-1], " \t\r\n")), "]")
	if argument.Is(syntax.List) && argument.Style == syntax.Flow {
		return []edit.Edit{{Span: syntax.Span{Start: argument.Span.End - 1, End: argument.Span.End}}, closer}
	}
	return []edit.Edit{edit.Insertion(argument.Span.Start, "["), closer}
}

// bareCall matches a line such as "name: get_param: x", from the second key on.
var bareCall = regexp.MustCompile(`^[\s-]*[^\s:]+:\s+((\S+):\s.*)`)

// mendLine offers the brackets that the line of a syntax error lacks.
func (s subject) mendLine() []proposal {
	doc := s.file.Doc
	line := doc.Lines().Around(s.Span.Start)
	closers, end := unclosed(doc.Source(line))
	edits := lists.Map(closers, func(closer edit.Edit) edit.Edit { return closer.Shifted(line.Start) })
	title := "Close the brackets"
	match := bareCall.FindStringSubmatchIndex(doc.Source(line)[:end])
	if match != nil && s.file.Template != nil {
		name, language := doc.Source(line)[match[4]:match[5]], s.file.Template.Dialect.Language
		if language.Lookup(name) != nil {
			title, edits = "Put the call in braces", append(edits, edit.Insertion(line.Start+match[2], "{"), edit.Insertion(line.Start+end, "}"))
		}
	}
	return []proposal{{title: title, make: func(c *change) {
		if c.splice(s.file.Path, edits...); len(c.Doc(s.file.Path).Errors) >= len(doc.Errors) {
			c.Err = errUnfit
		}
	}}}
}

// lineToken matches a quoted string, a comment, a bracket or a comma, or a word.
var lineToken = regexp.MustCompile(`"(?:[^"\\]|\\.)*"|'[^']*'|#.*|[\[\]{},]|[^\s\[\]{},]+`)

// unclosed returns the closing brackets that a line lacks, and where its last token ends.
func unclosed(line string) (closers []edit.Edit, end int) {
	var open []string
	closeDownTo := func(depth int) {
		for ; len(open) > depth; open = open[:len(open)-1] {
			closers = append(closers, edit.Insertion(end, open[len(open)-1]))
		}
	}
	for _, at := range lineToken.FindAllStringIndex(line, -1) {
		switch token := line[at[0]:at[1]]; {
		case token[0] == '#', token == "," && strings.TrimSpace(line[at[1]:]) == "":
			continue
		case token == "[":
			open = append(open, "]")
		case token == "{":
			open = append(open, "}")
		case slices.Contains(open, token):
			depth := strings.LastIndex(strings.Join(open, ""), token)
			closeDownTo(depth + 1)
			open = open[:depth]
		}
		end = at[1]
	}
	closeDownTo(0)
	return closers, end
}
