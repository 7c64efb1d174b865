package syntax

import (
	"sort"
	"strings"
)

// edit replaces a span of a text.
type edit struct {
	Span
	with string
	// broken says that the new text stands in for a value that cannot be read.
	broken bool
}

// draft is the text that yaml.v3 is given: part of a file, perhaps with edits.
type draft struct {
	text  string
	base  int    // where the part starts in the file
	edits []edit // in order and disjoint, counted from base
	// starts holds where the new text of each edit is in the draft.
	starts []int
}

func newDraft(text string, base int, edits []edit) *draft {
	d := &draft{text: text, base: base, edits: edits}
	if len(edits) == 0 {
		return d
	}
	var edited strings.Builder
	edited.Grow(len(text) + len(edits))
	copied := 0
	for _, e := range edits {
		edited.WriteString(text[copied:e.Start])
		d.starts = append(d.starts, edited.Len())
		edited.WriteString(e.with)
		copied = e.End
	}
	edited.WriteString(text[copied:])
	d.text = edited.String()
	return d
}

// start returns the offset in the file of the draft's byte at offset.
func (d *draft) start(offset int) int {
	i := sort.SearchInts(d.starts, offset+1) - 1
	if i < 0 {
		return d.base + offset
	}
	if past := offset - d.starts[i] - len(d.edits[i].with); past >= 0 {
		return d.base + d.edits[i].End + past
	}
	return d.base + d.edits[i].Start
}

// end returns the offset in the file after the draft's byte before offset.
func (d *draft) end(offset int) int {
	i := sort.SearchInts(d.starts, offset) - 1
	if i < 0 {
		return d.base + offset
	}
	return d.base + d.edits[i].End + max(offset-d.starts[i]-len(d.edits[i].with), 0)
}

// span returns where some of the draft is in the file.
func (d *draft) span(start, end int) Span {
	switch {
	case len(d.edits) == 0:
		return Span{d.base + start, d.base + end}
	case start == end:
		return Span{d.end(end), d.end(end)}
	}
	return Span{d.start(start), d.end(end)}
}

// isStandIn reports whether the scalar at offset stands for a broken value.
func (d *draft) isStandIn(offset int) bool {
	i := sort.SearchInts(d.starts, offset+1) - 1
	return i >= 0 && d.edits[i].broken && offset < d.starts[i]+len(d.edits[i].with)
}
