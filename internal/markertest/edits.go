package markertest

import (
	"strings"

	"github.com/aymanbagabas/go-udiff"

	"heat-ls/internal/workspace"
)

// Diff shows one line of context, and leaves out the line numbers.
func Diff(name, before, after string) string {
	text, _ := udiff.ToUnified("", "", before, udiff.Lines(before, after), 1)
	var out strings.Builder
	for line := range strings.Lines(strings.TrimPrefix(text, "--- \n+++ \n")) {
		if strings.HasPrefix(line, "@@") {
			line = "@@ " + name
		}
		out.WriteString(strings.TrimRight(line, " \n") + "\n")
	}
	return out.String()
}

// AsOnWindows gives a text CRLF and a byte order mark.
func AsOnWindows(text string) string { return "\ufeff" + strings.ReplaceAll(text, "\n", "\r\n") }

// OnWindows does that to all files but those in JSON, which Heat's client would no longer take for JSON.
func OnWindows(snapshot *workspace.Snapshot) *workspace.Snapshot {
	texts := map[string]string{}
	for _, path := range snapshot.Discovery().HeatFiles() {
		if !snapshot.Doc(path).JSON {
			texts[path] = AsOnWindows(snapshot.File(path).Text)
		}
	}
	return snapshot.WithTexts(texts)
}
