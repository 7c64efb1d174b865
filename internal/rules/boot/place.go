package boot

import (
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
	"heat-ls/internal/userdata"
	"heat-ls/internal/userdata/standin"
	"heat-ls/internal/value"
)

// nowhere is the place of a finding that [placed] is still to place.
var nowhere syntax.Place

// placed puts a finding on some bytes of a text: where they are written, or if they are a
// value of one line, on its placeholder. It keeps the repair only if that can act on just those bytes.
func placed(d diag.Diagnostic, t *userdata.Text, span syntax.Span) diag.Diagnostic {
	if len(t.Segments) == 0 {
		return d
	}
	i := t.At(span.Start)
	s := t.Segments[i]
	written, exact := t.Written(span)
	if len(s.Inserted) > 0 && (!s.Exact || !hasLines(t, t.Extent(i, s.Inserted[0]))) {
		return onPlaceholder(d, s.Inserted[0], written)
	}
	if d.Place = written; !exact && d.Repair.Action != diag.KeepLines {
		d.Repair = diag.Repair{}
	}
	if origin := s.Value.Origin(); origin != nil && written.Part == syntax.AtOffsets {
		d = d.Relating(origin.Place, "the file is read here")
	}
	for _, insertion := range s.Inserted {
		d = d.Relating(insertion.At, "it is inserted here")
	}
	return d
}

func hasLines(t *userdata.Text, span syntax.Span) bool {
	return strings.Contains(strings.TrimSpace(t.String[span.Start:span.End]), "\n")
}

// onPlaceholder puts a finding on a placeholder, whose value is written at another place.
func onPlaceholder(d diag.Diagnostic, insertion value.Insertion, written syntax.Place) diag.Diagnostic {
	d.Place, d.Repair = insertion.At, diag.Repair{}
	if insertion.From.File != "" && (written.File != insertion.From.File || !written.Path.Equal(insertion.From.Path)) {
		d = d.Relating(insertion.From, "%q gets its value here", insertion.Placeholder)
	}
	if written.File != "" && !written.Equal(insertion.At) {
		d = d.Relating(written, "the value is written here")
	}
	return d
}

// quoted gives some bytes of a text for a message, which leaves them out if they are secret.
func quoted(t *userdata.Text, span syntax.Span) value.Value {
	text := value.NewString(t.String[span.Start:span.End])
	s := t.Segments[t.At(span.Start)]
	if span.End > s.Span.End { // of several origins, one may be secret
		return text.Marked(value.Hidden)
	}
	return text.Like(s.Value)
}

// These bound the values that are looked at for the one which broke a text, and the parses that try them.
const maxInsertions, maxSuspects = 200, 8

// placedFault is [placed] for a fault of syntax. If the text is sound with a plain word in place
// of some inserted value, the finding is about that value. A block of lines that ownsFault
// accepts, and that has the fault within it, is a script of its own and keeps the finding.
func placedFault(d diag.Diagnostic, t *userdata.Text, fault syntax.Span, sound func(string) bool, ownsFault func(start int) bool) diag.Diagnostic {
	last, suspects := t.At(standin.Line(t.String, fault.Start).End), 0
	var tried []syntax.Place
	for i := last; i >= 0 && suspects < maxSuspects && len(tried) < maxInsertions; i-- {
		s := t.Segments[i]
		if len(s.Inserted) == 0 || slices.ContainsFunc(tried, s.Inserted[0].At.Equal) {
			continue
		}
		extent := t.Extent(i, s.Inserted[0])
		if tried = append(tried, s.Inserted[0].At); isPlainWord(t.String[extent.Start:extent.End]) {
			continue
		}
		// The word must not run into the next one, which would hide a keyword.
		before, word, after := t.String[:extent.Start], "x", t.String[extent.End:]
		if strings.HasSuffix(t.String[extent.Start:extent.End], "\n") {
			word = "x\n"
		} else if extent.Start == extent.End && after != "" && !strings.ContainsAny(after[:1], " ;&|)}\r\n") {
			continue
		}
		if suspects++; !sound(before + word + after) {
			continue
		}
		written := s.Place
		if extent.Start <= fault.Start && fault.Start < extent.End {
			if hasLines(t, extent) && s.Exact && ownsFault(extent.Start) {
				break
			}
			written, _ = t.Written(fault)
		}
		d.Message = diag.Textf("with its value in place of %q, %s", s.Inserted[0].Placeholder, d.Message)
		if advice := adviceOn(s, t.String[extent.Start:extent.End], d.Code); !advice.IsEmpty() {
			d.Advice = advice
		}
		return onPlaceholder(d, s.Inserted[0], written)
	}
	return placed(d, t, fault)
}

func isPlainWord(text string) bool {
	return text != "" && strings.TrimFunc(text, func(r rune) bool {
		return r < 128 && (syntax.IsAlphanumeric(byte(r)) || r == '_' || r == '.' || r == '/')
	}) == ""
}

// adviceOn says what is special about an inserted value that broke a text.
func adviceOn(s userdata.Segment, inserted string, code diag.Code) diag.Text {
	switch {
	case s.Signals != nil && code == codeCloudConfigSyntax:
		return diag.Textf(`curl_cli holds ": " and single quotes, so put it in a block that starts with "|"`)
	case strings.Contains(strings.TrimSpace(inserted), "\n") && code == codeCloudConfigSyntax:
		return diag.Textf("Heat indents only the first of the value's lines; an OS::Heat::CloudConfig takes any value")
	case inserted == "":
		return diag.Textf("the value is empty")
	}
	return diag.Text{}
}

// replacing returns d with the repair that puts a text in place of what it stands on.
func replacing(d diag.Diagnostic, title, text string) diag.Diagnostic {
	return d.Repairing(diag.Repair{Action: diag.Rewrite, Title: title, Text: text})
}

// setting returns d with the repair that sets a key in the map at a place.
func setting(d diag.Diagnostic, in syntax.Place, key, text string) diag.Diagnostic {
	return d.Repairing(diag.Repair{Action: diag.Set, At: in.Key(key), Text: text})
}

// around returns the place of the map or list that holds a place.
func around(place syntax.Place) syntax.Place {
	if place.Path == nil {
		return place
	}
	return syntax.Place{File: place.File, Path: place.Path.Parent}
}
