package userdata

import (
	"cmp"
	"fmt"
	"strings"

	"heat-ls/internal/stack"
	"heat-ls/internal/value"
)

// Secrets marks what must not be shown: all of a string, or with Redact only its secret pieces.
type Secrets interface {
	Hide(v value.Value) value.Value
	Redact(v value.Value, from stack.Values) value.Value
}

// Show gives the text that the server is sent, without the parts that Heat adds to it.
// Secrets and unknowns are shown in angle brackets.
func (u *UserData) Show(secrets Secrets) string {
	hide := secrets.Hide
	if u.OnlyID {
		return value.Show(hide(u.Server.Property("user_data")))
	}
	return u.compose(0, func(c *Content) string {
		switch {
		case c.CloudConfig:
			return "#cloud-config\n" + value.Render(secrets.Redact(c.Value, c.Node), value.YAML) + "\n"
		case c.Text == nil:
			return value.Show(hide(c.Value))
		}
		pieces := make([]value.Piece, len(c.Text.Segments))
		for i, s := range c.Text.Segments {
			pieces[i].Value = hide(s.Value)
		}
		public := value.NewPublicText(pieces)
		if text, ok := value.Spelled(public); ok {
			return text
		}
		return value.Show(public)
	}, hide)
}

// compose writes a message as Heat does, but leaves each part readable.
func (c *Content) compose(depth int, spell func(*Content) string, hide func(value.Value) value.Value) string {
	if c.Parts == nil || depth > 1 {
		return spell(c)
	}
	boundary := fmt.Sprintf("===============%d==", depth)
	var out strings.Builder
	fmt.Fprintf(&out, "Content-Type: multipart/mixed; boundary=%q\nMIME-Version: 1.0\n\n", boundary)
	for _, leaf := range c.Leaves() {
		if leaf.Splits() && leaf.Content.Kind() != MIME && leaf.Content.Kind() != Unknown {
			continue // Heat drops it
		}
		subtype := cmp.Or(string(leaf.Subtype()), "<unknown>")
		name := hide(leaf.Item.Field("filename"))
		if (name.Marks()|hide(leaf.Item.Field("subtype")).Marks())&value.Hidden != 0 {
			subtype = "<hidden>"
		}
		fmt.Fprintf(&out, "--%s\nContent-Type: text/%s\n", boundary, subtype)
		if name.Truth() != value.No {
			fmt.Fprintf(&out, "Content-Disposition: attachment; filename=%s\n", value.Show(name))
		}
		fmt.Fprintf(&out, "\n%s\n", leaf.compose(depth+1, spell, hide))
	}
	return out.String() + "--" + boundary + "--\n"
}
