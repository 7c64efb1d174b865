package complete

import (
	"strings"

	"heat-ls/internal/ide/edit"
	"heat-ls/internal/syntax"
)

// item writes a suggestion into the slot. It fails if the editor could not apply the edit.
func (s *slot) item(g suggestion, keepsRest bool) (Item, bool) {
	w := s.writer()
	text, whole := s.write(w, g)
	if whole {
		text += s.closing
	}
	change := edit.Edit{Span: s.span, Text: w.finish(text)}
	if closed := s.span.End > s.Word.End; closed && keepsRest {
		if !strings.HasSuffix(text, s.quote) {
			// The closing quote stays, so only a name fits.
			name := g.text
			if s.OnKey && g.kind != Skeleton {
				name = *name.parts[0].key
			}
			if name.form != scalarForm || name.role != word {
				return Item{}, false
			}
			w = s.writer()
			text = w.scalar(name, s.Flow)
		}
		inside, fits := strings.CutSuffix(text, s.quote)
		if !fits {
			return Item{}, false
		}
		change = edit.Edit{Span: syntax.Span{Start: s.span.Start, End: s.Word.End}, Text: inside}
	}
	return Item{
		Label: g.label, Detail: g.detail, Kind: g.kind, Deprecated: g.deprecated, Filter: s.quote + g.label,
		Edit: change, IsSnippet: s.snippets, Also: s.comma, Continues: g.continues && (w.stops > 0 || g.kind == Folder),
	}, true
}

func (s *slot) writer() *writer {
	w := &writer{Layout: s.layout, snippet: s.snippets, flushLists: s.flushLists}
	if s.Quoted {
		w.quote = s.node.Style
	}
	if s.snippets {
		w.LineEnd = "\n"
	}
	return w
}

// write renders a suggestion, and says whether it is whole or ends where a value is due.
func (s *slot) write(w *writer, g suggestion) (text string, whole bool) {
	f, startsEntry := g.text, s.OnKey || s.MayBeKey
	switch {
	case g.kind == Skeleton && s.Path == nil && !s.OnKey:
		return writeDocument(w, f), true
	case f.form == mapForm && s.hasValue && s.HasColon:
		return w.scalar(*f.parts[0].key, s.Flow), true
	case f.form == mapForm && s.hasValue:
		return w.scalar(*f.parts[0].key, s.Flow) + ":", true
	case f.form == mapForm && startsEntry && !s.snippets:
		return s.writeKey(w, f.parts[0]), false
	case !s.snippets && f.form == listForm && f.parts[0].form == mapForm:
		return "- " + s.writeKey(w, f.parts[0].parts[0]), false
	case f.form == mapForm && s.OnKey && s.Flow:
		indent, separator := s.flowLines(w, s.span.Start)
		return w.flowParts(f.parts, indent, separator), true
	case f.form != scalarForm && startsEntry:
		f.inline = false
		return w.block(f, s.blockIndent(s.span.Start)), true
	case f.form != scalarForm:
		return w.flow(f, nil), true
	}
	return w.scalar(f, s.Flow) + s.writeSiblings(w, g.siblings), true
}

// writeKey is for an editor that cannot put the cursor inside the text.
func (s *slot) writeKey(w *writer, entry fragment) string {
	key := w.scalar(*entry.key, s.Flow) + ":"
	if s.Flow || entry.form == scalarForm || entry.inline {
		return key + " "
	}
	return key
}

func (s *slot) writeSiblings(w *writer, siblings []fragment) string {
	if len(siblings) == 0 || !s.snippets || s.MayBeKey {
		return ""
	}
	if s.Path.IsIndex() {
		return ", " + w.flowParts(siblings, nil, ", ")
	}
	key := s.Doc.Entry(s.Path).Key.Span.Start
	if s.Flow {
		indent, separator := s.flowLines(w, key)
		return separator + w.flowParts(siblings, indent, separator)
	}
	indent := s.blockIndent(key)
	return w.LineEnd + indent + w.block(mapOf(siblings...), indent)
}

// flowLines gives each entry a line if the one at an offset starts its own.
func (s *slot) flowLines(w *writer, offset int) (indent *string, separator string) {
	if s.layout.StartsLine(offset) {
		return new(""), "," + w.LineEnd
	}
	return nil, ", "
}

// blockIndent is how far an offset lies past its line's indentation: behind a dash, say.
func (s *slot) blockIndent(offset int) string {
	_, column := s.Doc.Lines().Position(offset)
	return strings.Repeat(" ", column-len(s.layout.Margin(offset)))
}
