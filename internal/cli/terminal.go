package cli

import (
	"fmt"
	"io"
	"os"
	"regexp"
	"strconv"
	"strings"
	"text/tabwriter"
	"time"
	"unicode"

	"golang.org/x/term"

	"heat-ls/internal/parallel"
)

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

// palette colours text, if it is on.
type palette struct{ on bool }

const (
	bold  = "1"
	faint = "2"
	cyan  = "36"
)

// palette goes by the word that --color has.
func (a *app) palette(color string) palette {
	return palette{color == "always" || color == "auto" && isTerminal(a.stdout) && os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb"}
}

func (p palette) paint(style, text string) string {
	if !p.on || style == "" {
		return text
	}
	return "\x1b[" + style + "m" + text + "\x1b[0m"
}

// visibleLines is visible for a text of whole lines.
func visibleLines(text string) string {
	var b strings.Builder
	for line := range strings.Lines(text) {
		b.WriteString(visible(strings.TrimSuffix(line, "\n")) + "\n")
	}
	return b.String()
}

// visible spells out the characters with which a file's text could move the
// cursor, start a line of its own, reverse what follows or command a CI runner.
func visible(text string) string {
	var b strings.Builder
	for _, r := range text {
		if (r < ' ' || r > '~') && unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control) {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	if text = b.String(); strings.HasPrefix(strings.TrimSpace(text), "::") {
		text = strings.Replace(text, ":", `\u003a`, 1)
	}
	return defuse(text)
}

// runnerCommand starts what GitHub's, Azure's and TeamCity's runners obey anywhere in a line.
var runnerCommand = regexp.MustCompile(`#(#\w*\[)`)

// defuse writes the first character of each such command as its escape.
func defuse(text string) string {
	if !strings.Contains(text, "##") {
		return text
	}
	return runnerCommand.ReplaceAllString(text, `\u0023$1`)
}

// A meter stays out of sight for a quick command, and does not flicker in a slow one.
const (
	meterDelay    = 300 * time.Millisecond
	meterInterval = 100 * time.Millisecond
)

// meter shows progress on one line of a terminal, and does nothing elsewhere.
type meter struct {
	out   io.Writer
	next  time.Time
	width int
}

func newMeter(out io.Writer) *meter { return &meter{out: out, next: time.Now().Add(meterDelay)} }

func (m *meter) show(activity string) parallel.Progress {
	if !isTerminal(m.out) {
		return nil
	}
	return func(share float64) {
		if now := time.Now(); now.After(m.next) {
			line := fmt.Sprintf("%s: %.0f%%", activity, 100*share)
			m.next, m.width = now.Add(meterInterval), max(m.width, len(line))
			_, _ = fmt.Fprintf(m.out, "\r%-*s", m.width, line)
		}
	}
}

func (m *meter) clear() {
	if m.width > 0 {
		_, _ = fmt.Fprintf(m.out, "\r%*s\r", m.width, "")
		m.width = 0
	}
}

// columns aligns rows whose cells have tabs between them.
func columns(rows []string) string {
	var aligned, trimmed strings.Builder
	table := tabwriter.NewWriter(&aligned, 0, 0, 2, ' ', 0)
	_, _ = io.WriteString(table, strings.Join(rows, "\n"))
	_ = table.Flush()
	for line := range strings.Lines(aligned.String()) {
		trimmed.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return trimmed.String()
}
