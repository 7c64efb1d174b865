// Package shell parses sh and bash scripts, and runs nothing.
package shell

import (
	"path"
	"slices"
	"sort"
	"strings"

	sh "mvdan.cc/sh/v3/syntax"

	"heat-ls/internal/memo"
	"heat-ls/internal/syntax"
)

// Script is what is known of a script. Spans count bytes of its text.
type Script struct {
	// Fault is the first mistake that bash itself would stop at, or nil.
	Fault *Fault
	// Bashism is the first use of grammar that only bash has, in a script with no fault.
	Bashism *Fault
	// Commands are the simple commands, by their start. Those after a fault are missing.
	Commands []Command
	// bare are the stretches of words that no quotes protect, in order.
	bare []syntax.Span
}

// Command is a simple command.
type Command struct {
	Words []Word
	// Once says that it runs at most once: it is in no loop and no function.
	Once bool
}

// Word is a command's name or argument.
type Word struct {
	Span syntax.Span
	// Text is what the command receives, if Literal says that nothing in it is expanded.
	Text    string
	Literal bool
}

var scripts = memo.New(parse)

// Parse reads a script as bash does, as far as its first top-level exit. The result is shared.
func Parse(text string) *Script { return scripts.Get(text) }

// Parses counts the scripts that were really parsed.
func Parses() int64 { return scripts.Misses() }

// IsBare reports whether the byte at an offset is part of a word, outside quotes and here-documents.
func (s *Script) IsBare(offset int) bool {
	i := sort.Search(len(s.bare), func(i int) bool { return s.bare[i].End > offset })
	return i < len(s.bare) && s.bare[i].Start <= offset
}

// CommandAt returns the command whose name starts at an offset.
func (s *Script) CommandAt(offset int) (Command, bool) {
	i, ok := slices.BinarySearchFunc(s.Commands, offset, func(c Command, offset int) int { return c.Words[0].Span.Start - offset })
	if !ok {
		return Command{}, false
	}
	return s.Commands[i], true
}

// Interpreter gives the name of the program on a "#!" line, and the words after it.
func Interpreter(firstLine string) (name string, arguments []string) {
	rest, ok := strings.CutPrefix(firstLine, "#!")
	words := strings.Fields(rest)
	if !ok || len(words) == 0 {
		return "", nil
	}
	if path.Base(words[0]) == "env" {
		program := slices.IndexFunc(words[1:], func(word string) bool { return word[0] != '-' && !strings.Contains(word, "=") })
		words = words[program+1:]
	}
	return path.Base(words[0]), words[1:]
}

// Reads reports whether [Parse] reads the language of an interpreter.
func Reads(interpreter string) bool {
	return interpreter == "bash" || interpreter == "sh" || interpreter == "dash"
}

func parse(text string) *Script {
	statements, masked, err := parseAsBash(text)
	s := &Script{}
	for _, statement := range statements {
		s.collect(masked, statement, true)
	}
	if err != nil {
		s.Fault = explain(masked, err)
	} else if _, err := statementsOf(masked, sh.LangPOSIX); err != nil && s.Fault == nil {
		s.Bashism = bashism(masked, err)
	}
	slices.SortFunc(s.Commands, func(a, b Command) int { return a.Words[0].Span.Start - b.Words[0].Span.Start })
	slices.SortFunc(s.bare, func(a, b syntax.Span) int { return a.Start - b.Start })
	return s
}

// statementsOf stops at a top-level exit, since installers keep a payload after it.
func statementsOf(text string, language sh.LangVariant) (statements []*sh.Stmt, err error) {
	for statement, err := range sh.NewParser(sh.Variant(language)).StmtsSeq(strings.NewReader(text)) {
		if err != nil {
			return statements, err
		}
		if statements = append(statements, statement); ends(statement) {
			break
		}
	}
	return statements, nil
}

// ends reports whether the shell never gets past a statement.
func ends(statement *sh.Stmt) bool {
	last := func(list []*sh.Stmt) bool { return len(list) > 0 && ends(list[len(list)-1]) }
	if statement.Background {
		return false
	}
	switch command := statement.Cmd.(type) {
	case *sh.CallExpr:
		return len(command.Args) > 0 && command.Args[0].Lit() == "exit" || len(command.Args) > 1 && command.Args[0].Lit() == "exec"
	case *sh.Block:
		return last(command.Stmts)
	case *sh.IfClause:
		for ; command != nil && last(command.Then); command = command.Else {
			if len(command.Cond) == 0 {
				return true
			}
		}
	}
	return false
}

func spanOf(node sh.Node) syntax.Span {
	return syntax.Span{Start: int(node.Pos().Offset()), End: int(node.End().Offset())}
}

func (s *Script) collect(text string, root sh.Node, once bool) {
	sh.Walk(root, func(node sh.Node) bool {
		switch node := node.(type) {
		case *sh.ForClause, *sh.WhileClause, *sh.FuncDecl:
			if once {
				s.collect(text, node, false)
				return false
			}
		case *sh.Redirect:
			if (node.Op == sh.Hdoc || node.Op == sh.DashHdoc) && !node.ClosePos.IsValid() && s.Fault == nil {
				s.Fault = unclosedDocument(text, int(node.Pos().Offset()))
			}
		case *sh.WordIter:
			s.noteBare(node.Items...)
		case *sh.Assign:
			s.noteBare(node.Value)
		case *sh.ArrayElem:
			s.noteBare(node.Value)
		case *sh.CallExpr:
			s.noteBare(node.Args...)
			command := Command{Once: once}
			for _, word := range node.Args {
				received, literal := unquote(word.Parts, false)
				command.Words = append(command.Words, Word{spanOf(word), received, literal})
			}
			if len(command.Words) > 0 {
				s.Commands = append(s.Commands, command)
			}
		}
		return true
	})
}

func (s *Script) noteBare(words ...*sh.Word) {
	for _, word := range words {
		for i := 0; word != nil && i < len(word.Parts); i++ {
			if literal, ok := word.Parts[i].(*sh.Lit); ok {
				s.bare = append(s.bare, spanOf(literal))
			}
		}
	}
}

var inDoubleQuotes = strings.NewReplacer(`\"`, `"`, `\\`, `\`, `\$`, `$`, "\\`", "`")

func unquote(parts []sh.WordPart, quoted bool) (text string, literal bool) {
	var out strings.Builder
	for _, part := range parts {
		switch part := part.(type) {
		case *sh.Lit:
			text, literal = inDoubleQuotes.Replace(part.Value), quoted || !strings.ContainsAny(part.Value, `\*?[{~`)
		case *sh.SglQuoted:
			text, literal = part.Value, !part.Dollar
		case *sh.DblQuoted:
			text, literal = unquote(part.Parts, true)
		default:
			literal = false
		}
		if !literal {
			return "", false
		}
		out.WriteString(text)
	}
	return out.String(), true
}
