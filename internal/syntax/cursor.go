package syntax

// Cursor says where a word that is typed at some offset would land.
type Cursor struct {
	// Doc is the document repaired, with the word or a placeholder in place.
	// It is nil where no word can land, as in a comment.
	Doc *Document
	// Path is that of the collection when OnKey, and else of the value.
	Path  *Path
	OnKey bool
	// MayBeKey marks a value's position where a map could also start, such as
	// a list item or the only line below a key.
	MayBeKey bool
	// Word is what an accepted completion replaces in the original text. It
	// leaves out quotes.
	Word Span
	// Prefix is the part of Word before the cursor.
	Prefix string
	// Flow is true inside [] or {}, and HasColon if a colon follows the key.
	Flow, Quoted, HasColon bool
	// Indent is the column at which the word, or its quote, starts.
	Indent int
}

// Cursor works out where a word typed at offset would land.
func (d *Document) Cursor(offset int) Cursor {
	doc := parse(d.Text[:offset]+"x"+d.Text[offset:], d.rules)
	path, onKey := doc.At(offset)
	if onKey {
		path = path.Parent
	}
	return Cursor{Doc: doc, Path: path, OnKey: onKey, Word: Span{offset, offset}}
}
