package boot

import (
	"slices"
	"strings"
	"unicode/utf8"

	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
	"heat-ls/internal/userdata"
	"heat-ls/internal/value"
)

var codeMimePart = diag.Define("mime-part", diag.Warning, "A part of a MultipartMime is lost on its way to the server.")

// checkMessage checks a MultipartMime, which the server's format may make Heat pack again.
func (t *taker) checkMessage(message *userdata.Content, repacked bool) {
	t.taken[message] = true
	leaves := message.Leaves()
	hasHandler := slices.ContainsFunc(leaves, func(leaf userdata.Part) bool {
		return leaf.Content.Kind() == userdata.PartHandler || leaf.Kind() == userdata.PartHandler
	})
	scripts := map[string]userdata.Part{}
	for _, leaf := range leaves {
		if leaf.Through != nil {
			t.taken[leaf.Through.Content] = true
		}
		if t.checkPartType(leaf, hasHandler) {
			t.checkContent(leaf.Content, leaf.Content.Kind())
			continue
		}
		for _, c := range leaf.WithOptions() {
			option := leaf
			option.Content = c
			if c.Text != nil && option.Retyped() && !t.checkHeader(c, cloudInit) {
				continue
			}
			if c.Text != nil && (repacked || leaf.Through != nil) {
				t.checkRepacking(option)
			}
			t.checkContent(c, option.Kind())
		}
		if name, _ := leaf.Setting("filename"); name != "" && leaf.Kind() == userdata.Script {
			if earlier, ok := scripts[name]; ok && earlier.Content != leaf.Content {
				d := diag.New(codeMimePart, nowhere, "an earlier script has this file name too, and is overwritten before it runs")
				t.reportPart(leaf, "filename", d.Relating(earlier.Item.Field("filename").Place(earlier.Place), "the earlier script"))
			}
			scripts[name] = leaf
		}
	}
	t.checkOverwriting(leaves)
}

// reportPart puts a finding on one of a part's keys.
func (t *taker) reportPart(part userdata.Part, key string, d diag.Diagnostic) {
	d.Place = part.Item.Field(key).Place(userdata.KeyOf(part.Message, "parts"))
	if d.Repair.Action == diag.Set {
		if d.Repair.At = around(d.Place).Key(d.Repair.At.Path.Step.Key); d.Place.Path == nil || d.Place.Path.Step.Key != key {
			d.Repair = diag.Repair{}
		}
	}
	if key != "config" {
		d = d.Relating(part.Item.Field("config").Place(part.Place), "the part's text")
	}
	t.report(part.Message, d)
}

// checkPartType reports whether the part is lost because of its type.
func (t *taker) checkPartType(part userdata.Part, hasHandler bool) bool {
	kind, subtype := part.Content.Kind(), part.Subtype()
	given, _ := part.Setting("subtype")
	switch {
	case kind == userdata.Unknown || part.Text != nil && strings.TrimSpace(part.Text.String) == "":
		return false
	case part.Splits() && kind != userdata.MIME:
		d := diag.New(codeMimePart, nowhere, "this part is not a MIME message, so Heat drops it").Advising("remove the type")
		t.reportPart(part, "type", setting(d, nowhere, "type", "text"))
	case part.Splits() || subtype == userdata.Unknown || given != "" || hasHandler:
		return false
	case kind == userdata.MIME:
		d := diag.New(codeMimePart, nowhere, "this message is sent as one part of plain text, which cloud-init ignores").Advising("add type: multipart")
		t.reportPart(part, "config", setting(d, nowhere, "type", "multipart"))
	case !subtype.IsHandled() && !part.Retyped() && (part.Text == nil || !isForWindows(part.Text.String)):
		made := value.NewString("text/" + string(subtype)).Like(part.Item.Field("filename"))
		d := diag.New(codeMimePart, nowhere, "Heat makes the type %s of this file name, and cloud-init ignores such a part", made)
		if kind == userdata.Foreign {
			d = d.Advising("add a subtype")
		} else {
			d = setting(d.Advising("add subtype: %s", kind), nowhere, "subtype", string(kind))
		}
		t.reportPart(part, "filename", d)
	default:
		return false
	}
	return true
}

// checkRepacking finds text that Heat encodes as base64 and then packs again as if it were plain.
func (t *taker) checkRepacking(leaf userdata.Part) {
	at := firstNonASCII(leaf.Text.String)
	if at < 0 {
		return
	}
	_, size := utf8.DecodeRuneInString(leaf.Text.String[at:])
	cause := "the format SOFTWARE_CONFIG"
	if leaf.Through != nil {
		cause = "type: multipart"
	}
	d := diag.New(codeMimePart, nowhere, "this character is not ASCII, so Heat encodes the whole part, and with %s never decodes it", cause).Advising("write the part in ASCII")
	d = placed(d, leaf.Text, syntax.Span{Start: at, End: at + size}).Relating(leaf.Item.Field("config").Place(leaf.Place), "the part")
	if leaf.Through != nil {
		d = d.Relating(leaf.Through.Item.Field("type").Place(leaf.Through.Place), "it is packed again here")
	}
	t.reportIn(leaf.Content, d)
}

func firstNonASCII(text string) int {
	return strings.IndexFunc(text, func(r rune) bool { return r >= utf8.RuneSelf })
}
