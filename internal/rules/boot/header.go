package boot

import (
	"encoding/base64"
	"regexp"
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
	"heat-ls/internal/userdata"
	"heat-ls/internal/userdata/cloudconfig"
	"heat-ls/internal/userdata/shell"
	"heat-ls/internal/userdata/standin"
)

var codeHeader = diag.Define("user-data-header", diag.Warning, "The first line of a boot script keeps it from running.")

// starter is the program that decides what to do with a text.
type starter uint8

const (
	cloudInit starter = iota
	// wrapper is Heat's own, under the default format.
	wrapper
	// scriptHook runs a deployment's config of the group script.
	scriptHook
)

func starterOf(format userdata.Format) starter {
	if format == userdata.Default {
		return wrapper
	}
	return cloudInit
}

const byteOrderMark = "\uFEFF"

// headerChecks each give a finding, and the bytes that it stands on. The first that finds something counts.
var headerChecks = []func(text string, by starter) (diag.Diagnostic, syntax.Span){
	displacedHeader, foldedHeader, carriageReturn, misspeltHeader, encodedText, missingHeader,
}

// checkHeader reports whether the lines below the header are worth checking, which folded ones are not.
func (t *taker) checkHeader(c *userdata.Content, by starter) (readable bool) {
	text := c.Text.String
	if c.Kind() == userdata.Unknown || strings.TrimSpace(text) == "" || isForWindows(text) || !t.whyUnchecked(c).IsEmpty() {
		return true
	}
	for _, check := range headerChecks {
		if d, span := check(text, by); d.Code != "" {
			t.reportIn(c, placed(d, c.Text, span))
			t.taken[c] = true
			return d.Repair.Action != diag.KeepLines
		}
	}
	return true
}

var windowsStart = regexp.MustCompile(`(?i)^[\s\x{FEFF}]*(#ps1|rem cmd)`)

// isForWindows recognises what cloudbase-init runs.
func isForWindows(text string) bool {
	return windowsStart.MatchString(text) || userdata.KindOf(text) == userdata.Foreign && (strings.Contains(text, "<powershell>") || strings.Contains(text, "<script>"))
}

// firstLine is the first line that is not blank, without white space.
func firstLine(text string) syntax.Span {
	start := len(text) - len(strings.TrimLeft(text, " \t\r\n"))
	return syntax.Span{Start: start, End: start + len(strings.TrimRight(text[start:standin.Line(text, start).End], " \t\r"))}
}

// displacedHeader finds a header with something before it.
func displacedHeader(text string, by starter) (d diag.Diagnostic, span syntax.Span) {
	if kind := userdata.KindOf(text); kind != userdata.Foreign && kind != userdata.Script || brokenJinja.MatchString(text) {
		return d, span
	}
	start, obstacle, isFirst := 0, "white space", true
	if strings.HasPrefix(text, byteOrderMark) {
		start, obstacle = len(byteOrderMark), "a byte order mark"
	}
	for start < len(text) {
		span = firstLine(text[start:])
		span = syntax.Span{Start: start + span.Start, End: start + span.End}
		line := text[span.Start:span.End]
		if header, ok := userdata.HeaderOf(line); ok && (header.Kind == userdata.Script || line == header.Line || strings.HasPrefix(line, "#cloud-")) {
			if span.Start == 0 {
				break
			}
			d = diag.New(codeHeader, nowhere, "%s stands before %q, so the text is never run", obstacle, header.Line)
			if by == wrapper && header.Kind != userdata.Script {
				return d.Advising("make it the very first line, and set user_data_format to RAW"), span
			}
			d = d.Advising("make it the very first line")
			return d.Repairing(diag.Repair{Action: diag.MakeFirst, Title: "Make " + header.Line + " the first line"}), span
		}
		if line != "---" && !strings.HasPrefix(line, "#") {
			break
		}
		if line == "---" {
			obstacle = `"---"`
		} else if isFirst {
			obstacle = "a comment"
		}
		start, isFirst = span.End, false
	}
	return diag.Diagnostic{}, span
}

var keyOnLine = regexp.MustCompile(`(?:\s|\\n)([a-z_]+):(?:\s|\\n|$)`)

// foldedHeader finds a text whose lines YAML has joined to its header.
func foldedHeader(text string, _ starter) (d diag.Diagnostic, span syntax.Span) {
	span = firstLine(text)
	line, alone := text[span.Start:span.End], strings.TrimSpace(text[span.End:]) == ""
	header, _ := userdata.HeaderOf(line)
	folded := false
	switch header.Kind {
	case userdata.Config:
		key := keyOnLine.FindStringSubmatch(line)
		folded = key != nil && (alone || isTopLevelKey(key[1]))
	case userdata.Script:
		interpreter, arguments := shell.Interpreter(line)
		arguments = slices.DeleteFunc(arguments, func(word string) bool {
			return word[0] == '-' || word[0] == '+' || word == "pipefail" || word == standin.Word
		})
		onlyPath := len(arguments) == 1 && arguments[0][0] == '/'
		folded = strings.Contains(line, `\n`) || len(arguments) > 0 && !onlyPath && (alone || shell.Reads(interpreter) && arguments[0][0] != '#')
	}
	if !folded {
		return d, span
	}
	span.End = span.Start + len(strings.Fields(line)[0])
	d = diag.New(codeHeader, nowhere, "the lines after this header are joined to it, so they never run").Advising(`write the text as a block that starts with "|"`)
	return d.Repairing(diag.Repair{Action: diag.KeepLines}), span
}

func isTopLevelKey(name string) bool {
	_, ok := cloudconfig.Lookup((*syntax.Path)(nil).Key(name))
	return ok
}

// carriageReturn finds CRLF where nothing mends it. Heat's packing mends ASCII, and cloud-init any script.
func carriageReturn(text string, by starter) (d diag.Diagnostic, span syntax.Span) {
	first, _, _ := strings.Cut(text, "\n")
	if strings.HasPrefix(first, "#!") && strings.HasSuffix(first, "\r") && (by == scriptHook || by == wrapper && firstNonASCII(text) >= 0) {
		d = diag.New(codeHeader, nowhere, "this line ends in CRLF, so the server looks for an interpreter with a carriage return in its name").Advising("save the script with LF")
	}
	return d, firstLine(text)
}

var (
	// brokenShebang has the path of an interpreter as its group.
	brokenShebang = regexp.MustCompile(`^(?:#\s+!|!#|!|#|##!)\s?(/(?:usr/)?(?:local/)?bin/(?:env|bash|sh|python|perl))`)
	brokenJinja   = regexp.MustCompile(`(?i)^#+\s*template\s*:\s*jinja2?`)
	headerLike    = regexp.MustCompile(`^#*[ \t!]*([A-Za-z]+[-_ ]?[A-Za-z]*)`)
)

func misspeltHeader(text string, by starter) (d diag.Diagnostic, span syntax.Span) {
	if userdata.KindOf(text) != userdata.Foreign {
		return d, span
	}
	span = firstLine(text)
	line, meant, length := text[span.Start:span.End], "", 0
	if found := brokenShebang.FindStringSubmatch(line); found != nil {
		meant, length = "#!"+found[1], len(found[0])
	} else if found := brokenJinja.FindString(line); found != "" {
		meant, length = "## template: jinja", len(found)
	} else if found := headerLike.FindStringSubmatch(line); found != nil && (line[0] == '#' || line == found[0]) {
		for _, header := range []string{"cloud-config", "cloud-boothook", "part-handler"} {
			if diag.Edits(strings.ToLower(found[1]), header) <= 2 {
				meant, length = "#"+header, len(found[0])
			}
		}
	}
	if meant == "" || by == scriptHook && !strings.HasPrefix(meant, "#!") {
		return d, span
	}
	span.End = span.Start + length
	d = diag.New(codeHeader, nowhere, "the server does not know this first line, and ignores the whole text").Advising("did you mean %q?", meant)
	return replacing(d, "Change to "+meant, meant), span
}

func encodedText(text string, _ starter) (d diag.Diagnostic, span syntax.Span) {
	if userdata.KindOf(text) != userdata.Foreign {
		return d, span
	}
	decoded, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(text), ""))
	if kind := userdata.KindOf(string(decoded)); err == nil && kind != userdata.Foreign {
		d = diag.New(codeHeader, nowhere, "this is base64, which reaches the server as it is and is ignored there").Advising("give the text itself")
	}
	return d, firstLine(text)
}

// ownKeys are those that only a cloud-config is likely to have.
var ownKeys = []string{"bootcmd", "chpasswd", "package_update", "package_upgrade", "packages", "runcmd", "ssh_authorized_keys", "ssh_pwauth", "write_files"}

func missingHeader(text string, by starter) (d diag.Diagnostic, span syntax.Span) {
	span = firstLine(text)
	if by == scriptHook && !strings.HasPrefix(text, "#!") {
		return diag.New(codeHeader, nowhere, `the script hook starts this text as a program, which fails without a "#!" line`), span
	}
	if userdata.KindOf(text) != userdata.Foreign || !slices.ContainsFunc(ownKeys, func(key string) bool { return strings.Contains(text, key+":") }) {
		return d, span
	}
	doc := cloudconfig.Parse(text).Doc
	if doc == nil || doc.Root == nil || !slices.ContainsFunc(ownKeys, func(key string) bool { return doc.Root.Get(key) != nil }) ||
		slices.ContainsFunc(doc.Root.Entries(), func(e syntax.Entry) bool { return !isTopLevelKey(e.Name) }) {
		return d, span
	}
	d = diag.New(codeHeader, nowhere, `this has the keys of a cloud-config, but cloud-init ignores it without the first line "#cloud-config"`)
	word, _, _ := strings.Cut(text[span.Start:span.End], " ")
	span.End = span.Start + len(word)
	return replacing(d, "Add #cloud-config", "#cloud-config\n"+word), span
}
