package cli

import (
	"fmt"
	"io"
	"os"
	"strconv"
	"strings"
	"time"
	"unicode"

	"golang.org/x/term"

	"heat-ls/internal/workspace"
)

func isTerminal(stream any) bool {
	file, ok := stream.(*os.File)
	return ok && term.IsTerminal(int(file.Fd()))
}

func allowsColor() bool { return os.Getenv("NO_COLOR") == "" && os.Getenv("TERM") != "dumb" }

// visible spells out the characters with which a file's text could move the
// cursor, start a line of its own or reverse what follows.
func visible(text string) string {
	var b strings.Builder
	for _, r := range text {
		if (r < ' ' || r > '~') && unicode.In(r, unicode.Cc, unicode.Zl, unicode.Zp, unicode.Bidi_Control) {
			b.WriteString(strings.Trim(strconv.QuoteRuneToASCII(r), "'"))
		} else {
			b.WriteRune(r)
		}
	}
	return b.String()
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

func (m *meter) show(activity string) workspace.Progress {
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
