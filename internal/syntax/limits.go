package syntax

import (
	"fmt"
	"strings"
)

// The limits of the reader. Past one, the document has an OverLimit error and
// the part that is too large is Broken.
const (
	// MaxFileSize counts bytes. It is eight times Heat's default limit.
	MaxFileSize = 4 << 20
	// MaxPunctuation counts the characters that can start a value, and so bounds
	// the memory that yaml.v3 takes. No file within Heat's default limit has so many.
	MaxPunctuation = 600_000
	// MaxDepth counts maps and lists inside each other, with aliases expanded.
	MaxDepth = 500
	// MaxAliasNodes counts the nodes that aliases and merge keys add to a document.
	MaxAliasNodes = 250_000
	// MaxErrors is the most errors that one document lists.
	MaxErrors = 100
)

var (
	depthMessage = fmt.Sprintf("maps and lists are nested deeper than the limit of %d levels", MaxDepth)
	aliasMessage = fmt.Sprintf("aliases and merge keys expand to more than the limit of %d values", MaxAliasNodes)
)

// excessPunctuation returns the offset at which MaxPunctuation is passed, or -1.
func excessPunctuation(text string) int {
	if len(text) <= MaxPunctuation {
		return -1
	}
	count := 0
	for i := range len(text) {
		if strings.IndexByte(",:-?[{", text[i]) >= 0 {
			if count++; count > MaxPunctuation {
				return i
			}
		}
	}
	return -1
}

// readUpTo reads the whole lines before the offset at which a limit is passed.
func readUpTo(text string, offset int, reason string, rules rules) *Document {
	cut := lineStart(text, offset)
	if cut == 0 {
		cut = runeStart(text, offset)
	}
	d := readFile(text[:cut], rules)
	if d.Root == nil {
		d.Root = brokenNode(Span{0, len(text)})
	}
	markLosses(d, text, []loss{{offset: cut, column: anyColumn, cutsValue: cut == offset || isSeparatorAt(text, cut)}})
	if len(d.Errors) != 1 || d.Errors[0].Cause != OverLimit {
		d.Errors = []Error{{
			Span:    Span{cut, runeEnd(text, cut)},
			Message: "the file " + reason + ", so it is not read from here on",
			Cause:   OverLimit,
		}}
	}
	return d
}
