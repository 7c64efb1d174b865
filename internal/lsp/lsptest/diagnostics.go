package lsptest

import (
	"fmt"
	"slices"
)

// Diagnostic is the protocol's. glsp's own type loses the code when it is decoded.
type Diagnostic struct {
	Range              Range
	Severity           int
	Code               string
	CodeDescription    *struct{ Href string }
	Source             string
	Message            string
	Tags               []int
	RelatedInformation []struct {
		Location Location
		Message  string
	}
}

// Publication is one list of diagnostics that the server sent.
type Publication struct {
	URI         string
	Version     *int
	Diagnostics []Diagnostic
}

// Publications returns all that the server has published so far, oldest first.
func (e *Editor) Publications() []Publication {
	e.t.Helper()
	return Received[Publication](e, "textDocument/publishDiagnostics")
}

// Shown returns the diagnostics that the editor shows for a file right now.
func (e *Editor) Shown(name string) []Diagnostic {
	e.t.Helper()
	for _, publication := range slices.Backward(e.Publications()) {
		if publication.URI == e.URI(name) {
			return publication.Diagnostics
		}
	}
	return nil
}

// Diagnostics returns a file's diagnostics once the server has settled.
func (e *Editor) Diagnostics(name string) []Diagnostic {
	e.t.Helper()
	e.Settle()
	return e.Shown(name)
}

// Expect checks a file's errors and warnings, each given as "code: underlined text".
func (e *Editor) Expect(name string, want ...string) {
	e.t.Helper()
	const hint = 4
	var got, messages []string
	for _, d := range e.Diagnostics(name) {
		if d.Severity != hint {
			got = append(got, fmt.Sprintf("%s: %s", d.Code, e.TextIn(name, d.Range)))
			messages = append(messages, d.Message)
		}
	}
	if !slices.Equal(got, want) {
		e.t.Errorf("%s has %q, want %q\nmessages: %q", name, got, want, messages)
	}
}
