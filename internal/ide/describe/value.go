package describe

import (
	"strings"

	"heat-ls/internal/value"
)

// maxInline is how many characters a value may have to stand inside a line.
const maxInline = 60

// Brief prints a value on one line, cut short, with quotes only where YAML needs them.
func Brief(v value.Value) string {
	if v.Is(value.String) && len(v.Str()) <= maxInline {
		if text := value.Render(v, value.YAML); !strings.Contains(text, "\n") {
			return text
		}
	}
	return value.Show(v)
}

// IsBrief reports whether Brief shows all that may be shown of v.
func IsBrief(v value.Value) bool {
	shown := value.Show(v)
	return v.IsUnknown() || v.Marks()&value.Hidden != 0 || !strings.Contains(shown, `\n`) && !strings.HasSuffix(shown[:len(shown)-1], "...")
}

// Value returns d with a labelled value and a note on it: on one line if the value
// is short, and else with a listing.
func (d Description) Value(label Line, v value.Value, note Line) Description {
	if IsBrief(v) {
		return d.Paragraph(Join(": ", label, Code(Brief(v))), note)
	}
	if v.Is(value.String) { // it is not hidden, or it would be brief
		return d.Paragraph(label, note).listing(strings.TrimRight(v.Str(), "\r\n"), "")
	}
	return d.Paragraph(label, note).Listing(value.Render(v, value.YAML))
}
