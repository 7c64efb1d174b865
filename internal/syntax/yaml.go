package syntax

import (
	"slices"
	"strings"

	"gopkg.in/yaml.v3"
)

// maxBlindRepairs bounds the parses spent on faults that the mender does not
// know, each of which shows only when yaml.v3 refuses the mended text.
const maxBlindRepairs = 3

// readYAML parses a part of a file. Text that yaml.v3 refuses, or reads unlike
// Heat, is mended in one pass and parsed once more.
func readYAML(text string, body Span) *Document {
	part := text[body.Start:body.End]
	root, refused := decode(part)
	var m *mender
	if refused == accepted {
		doc, misread := convert(root, newDraft(part, body.Start, nil))
		if !misread && !mayIndentWithTabs(part) {
			return doc
		}
		if m = mend(part, hints{}); len(m.edits) == 0 || !misread && !m.sawTab {
			return doc
		}
	} else {
		m = mend(part, hints{})
	}
	for repairs := 0; ; repairs++ {
		mended := newDraft(m.text, body.Start, m.edits)
		if root, refused = decode(mended.text); refused == accepted {
			return finish(root, mended, m, text)
		}
		offset := mended.start(refused) - body.Start
		if repairs > maxBlindRepairs {
			return &Document{Root: brokenNode(body), Errors: []Error{shift(m.unexplained(offset).Error, body.Start)}}
		}
		m = mend(part, hints{refused: append(m.refused, offset), giveUp: repairs == maxBlindRepairs || slices.Contains(m.refused, offset)})
	}
}

// mayIndentWithTabs is true of all text with a tab before a comment, which
// yaml.v3 sometimes lets pass.
func mayIndentWithTabs(text string) bool {
	return strings.IndexByte(text, '\t') >= 0 && strings.IndexByte(text, '#') >= 0
}

func finish(root *yaml.Node, mended *draft, m *mender, text string) *Document {
	doc, _ := convert(root, mended)
	if doc.needsSecondLoader = len(m.second.needed) > 0; doc.needsSecondLoader && len(m.errors)+len(doc.Errors) == 0 {
		errors, oldClient := m.secondLoaderErrors(doc)
		for _, e := range errors {
			if oldClient {
				doc.OldClientErrors = append(doc.OldClientErrors, shift(e, mended.base))
			} else {
				m.errors = append(m.errors, e)
			}
		}
	}
	m.noteFaults(doc, text, mended.base)
	return doc
}

// noteFaults gives a document the errors and the losses of its mended text, which starts at base.
func (m *mender) noteFaults(doc *Document, text string, base int) {
	for _, e := range m.errors {
		doc.Errors = append(doc.Errors, shift(e, base))
	}
	for i := range m.losses {
		m.losses[i].offset += base
	}
	if doc.Root == nil && len(m.losses) > 0 {
		doc.Root = brokenNode(Span{base, base + len(m.text)})
	}
	markLosses(doc, text, m.losses)
}

func shift(e Error, by int) Error {
	e.Span = Span{e.Span.Start + by, e.Span.End + by}
	return e
}

func findComments(d *Document) []Span {
	if d.IsPlainText() {
		return plainComments(d.Text)
	}
	if IsUTF16(d.Text) {
		return nil
	}
	body := bodyOf(d.Text[:min(len(d.Text), MaxFileSize)], d.rules)
	comments := mend(d.Text[body.Start:body.End], hints{}).comments
	for i, comment := range comments {
		comments[i] = trimmed(d.Text, comment.Start+body.Start, comment.End+body.Start)
	}
	return comments
}
