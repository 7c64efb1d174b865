package boot

import (
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
	"heat-ls/internal/userdata"
	"heat-ls/internal/userdata/shell"
	"heat-ls/internal/userdata/standin"
	"heat-ls/internal/value"
)

var (
	codeShellSyntax = diag.Define("shell-syntax", diag.Warning, "The shell cannot read a boot script once its placeholders are filled.")
	codeBashInSh    = diag.Define("bash-in-sh", diag.Hint, "A script for sh uses grammar that only bash has.")
	codeListText    = diag.Define("list-text", diag.Warning, "A list or a map is inserted into a shell script as bare words.")
)

// interpreterOf gives the shell that a script names, or "" for any other program.
func interpreterOf(text string) string {
	line := firstLine(text)
	if name, _ := shell.Interpreter(text[line.Start:line.End]); shell.Reads(name) {
		return name
	}
	return ""
}

// checkScript checks a text that is started as a program.
func (k *checker) checkScript(t *userdata.Text) {
	if interpreter := interpreterOf(t.String); interpreter != "" {
		k.checkShell(t, interpreter, `start the script with "#!/bin/bash"`)
	}
}

// checkShell takes the remedy for grammar that the interpreter lacks.
func (k *checker) checkShell(t *userdata.Text, interpreter, remedy string) {
	script := shell.Parse(t.String)
	if f := script.Fault; f != nil {
		d := diag.New(codeShellSyntax, nowhere, "%s", f.Message)
		if f.Indented.End > 0 {
			end := syntax.Span{Start: f.Indented.End, End: standin.Line(t.String, f.Indented.End).End}
			d = d.Advising("its last line must not be indented").Relating(placed(d, t, end).Place, "this would end it")
			if margin, exact := t.Written(f.Indented); exact {
				d = d.Repairing(diag.Repair{Action: diag.Rewrite, Title: "Unindent the here-document's last line", At: margin})
			}
		}
		sound := func(text string) bool { return shell.Parse(text).Fault == nil }
		k.add(placedFault(d, t, f.Span, sound, func(int) bool { return true }))
	}
	if f := script.Bashism; f != nil && interpreter != "bash" {
		d := diag.New(codeBashInSh, nowhere, "where sh is not bash, as on Debian and Ubuntu, it does not know %s", f.Message)
		k.add(placed(d.Advising("%s", remedy), t, f.Span))
	}
	for _, s := range t.Segments {
		if s.Signals != nil {
			k.checkSignal(t, script, s)
		} else if len(s.Inserted) > 0 && isCollection(s) && script.IsBare(s.Span.Start) && !survivesAsWords(t, script, s) {
			d := diag.New(codeListText, nowhere, "%q is replaced by JSON, so the shell gets words with brackets and commas", s.Inserted[0].Placeholder)
			k.add(onPlaceholder(d.Advising("join a list with list_join, or put the JSON in single quotes"), s.Inserted[0], s.Place))
		}
	}
}

func isCollection(s userdata.Segment) bool {
	kinds := s.Kind
	if kinds == value.Unknown {
		kinds = s.Value.Possible()
	}
	return kinds != 0 && kinds&^(value.List|value.Map) == 0
}

// survivesAsWords reports whether bare JSON may do what was meant: it is one word
// outside a loop's list, or it is echoed for a person or another program to read.
func survivesAsWords(t *userdata.Text, script *shell.Script, s userdata.Segment) bool {
	json, line := t.String[s.Span.Start:s.Span.End], standin.Line(t.String, s.Span.Start)
	for _, command := range script.Commands {
		if first := command.Words[0]; first.Text == "echo" && first.Span.End < s.Span.Start && s.Span.Start < command.Words[len(command.Words)-1].Span.End {
			return !strings.Contains(json, `"`) || !strings.ContainsAny(t.String[s.Span.End:max(line.End, s.Span.End)], "|>")
		}
	}
	return s.Value.Known() && !strings.ContainsAny(json, `" `) && !strings.HasSuffix(t.String[:s.Span.Start], " in ")
}
