package property

import (
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/rules"
	"heat-ls/internal/value"
)

// Findings collects what a family of rules finds, so that each finding can be added to before it is reported.
type Findings struct {
	*rules.Pass
	found []*Finding
}

// Finding is a diagnostic about one field.
type Finding struct {
	diag.Diagnostic
	about Field
	// service is set for a refusal. Subject and reason then make the message.
	service         string
	subject, reason diag.Text
}

// Add starts a finding with a message of its own.
func (all *Findings) Add(code diag.Code, about Field, format string, args ...any) *Finding {
	f := &Finding{Diagnostic: about.locate(diag.New(code, about.Node.Place, format, args...)), about: about}
	all.found = append(all.found, f)
	return f
}

// Refuse starts the finding "SERVICE refuses FIELD: REASON", for the service that the node's type names.
func (all *Findings) Refuse(code diag.Code, about Field, reason string, args ...any) *Finding {
	f := all.Add(code, about, "")
	f.subject, f.reason = about.Subject(), diag.Textf(reason, args...)
	f.service, _, _ = strings.Cut(strings.TrimPrefix(about.Node.Type, "OS::"), "::")
	return f
}

// Flush reports all findings.
func (all *Findings) Flush() {
	for _, f := range all.found {
		if f.service != "" {
			f.Message, f.RefusedBy = diag.Textf("%s refuses %s: %s", f.service, f.subject, f.reason), strings.ToLower(f.service)
		}
		all.Report(f.about.Node, f.Diagnostic)
	}
}

// By names the service that refuses, where it is not the type's own.
func (f *Finding) By(service string) *Finding {
	f.service = service
	return f
}

// Of puts other words in the place of the refused field and its value.
func (f *Finding) Of(format string, args ...any) *Finding {
	f.subject = diag.Textf(format, args...)
	return f
}

// OnKey puts the finding on the key of a value that is at fault as a whole, with no one source.
func (f *Finding) OnKey() *Finding {
	if origin := f.about.Origin(); origin != nil && origin.Source != value.Parameter {
		f.Place, f.Blame = f.Place.AsKey(), diag.Blame{}
	}
	return f
}

// Advise says what to do.
func (f *Finding) Advise(format string, args ...any) *Finding {
	f.Diagnostic = f.Advising(format, args...)
	return f
}

// With relates another value that takes part, both where it is read and where it is written.
func (f *Finding) With(other Field, what string) *Finding {
	read := other.locate(diag.Diagnostic{})
	f.Diagnostic = f.RelatingAll(
		diag.Related{Place: read.Place, Message: diag.Textf("%s", what)},
		diag.Related{Place: other.Node.Trace(read).Place, Message: diag.Textf("%s", what)})
	return f
}

// Against is With for the other side of a clash, of which a service refuses whichever comes second.
func (f *Finding) Against(other Field, what string) *Finding {
	f.Rival = other.Node.Address
	return f.With(other, what)
}
