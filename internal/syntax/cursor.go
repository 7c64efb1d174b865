package syntax

import "strings"

// Placeholder is the word that Cursor.Doc has where nothing is typed yet, or
// after a word that could not stand alone.
const Placeholder = "__cursor__"

// Cursor says where a word that is typed at some offset would land.
type Cursor struct {
	// Doc is the document repaired, with the word or Placeholder in place. It
	// is nil where no word can land, as in a comment or at a wrong indentation.
	Doc *Document
	// Path is that of the collection when OnKey, and else of the value.
	Path  *Path
	OnKey bool
	// MayBeKey marks a value's position where a block map could also start,
	// such as a list item or the only line below a key.
	MayBeKey bool
	// Word is what an accepted completion replaces in the original text. It
	// leaves out quotes.
	Word Span
	// Prefix is the part of Word before the cursor.
	Prefix string
	// Flow is true inside [] or {}, and HasColon if a colon follows the key.
	Flow, Quoted, HasColon bool
	// Unclosed is what the text lacks to close the quote and brackets around the word.
	Unclosed string
	// Indent is the column at which the word, or its quote, starts.
	Indent int
}

// sighting describes the token at the mender's probe.
type sighting struct {
	found     bool
	blockText bool
	start     int
	afterKey  bool
	// closers would close the brackets around the token.
	closers    string
	lacksColon bool
	// broken is the text that was left out with the token.
	broken Span
}

func (m *mender) sees(span Span) bool { return span.Start < m.probe && m.probe <= span.End }

// sight notes a scalar that starts at start, if the probe is on its first line.
func (m *mender) sight(start int, s *statement, open []bracket) {
	if start >= m.probe {
		return
	}
	var end int
	if char := m.text[start]; char == '"' || char == '\'' {
		end, _ = quotedEnd(m.text, start)
	} else {
		end = plainEnd(m.text, start, len(open) > 0)
	}
	if end < m.probe || lineEnd(m.text[:end], start) < m.probe {
		return
	}
	closers := make([]byte, len(open))
	for i, b := range open {
		closers[len(open)-1-i] = closerOf(m.text[b.at])
	}
	m.seen = sighting{found: true, start: start, afterKey: s.afterKey, closers: string(closers)}
}

// site is a word at the cursor, and the edits that make it part of the tree.
type site struct {
	Cursor
	// The repaired text has lead before the word, and tail from its end to resume.
	lead, tail string
	resume     int
}

// Cursor works out where a word typed at offset would land, also in text that
// is half-typed.
func (d *Document) Cursor(offset int) Cursor {
	offset = runeStart(d.Text, min(max(offset, 0), len(d.Text)))
	nowhere := Cursor{Word: Span{offset, offset}}
	if len(d.Text) > MaxFileSize || IsUTF16(d.Text) {
		return nowhere
	}
	if offset == 0 && strings.HasPrefix(d.Text, byteOrderMark) {
		offset = len(byteOrderMark)
	}
	find := d.yamlSite
	if d.JSON {
		find = d.jsonSite
	}
	s, ok := find(offset)
	if !ok {
		return nowhere
	}
	word := d.Source(s.Word)
	s.Prefix = d.Text[s.Word.Start:offset]
	if _, s.Indent = d.Lines().Position(s.Word.Start); s.Quoted {
		s.Indent--
	}
	standsAlone := word != "" && (s.Quoted || d.JSON || word == strings.TrimSpace(word) && word != "-" && !strings.HasSuffix(word, ":"))
	// A word that repeats a later key is not in the tree, but a placeholder is.
	if standsAlone && d.land(&s, word) || d.land(&s, word+Placeholder) {
		return s.Cursor
	}
	return nowhere
}

// land reads the repaired text and finds the word in its tree.
func (d *Document) land(s *site, word string) bool {
	s.Doc = d
	if text := d.Text[:s.Word.Start] + s.lead + word + s.tail + d.Text[s.resume:]; text != d.Text {
		s.Doc = d.Edited(text)
	}
	start := s.Word.Start + len(s.lead)
	path, onKey := s.Doc.At(start)
	n := s.Doc.Node(path)
	if onKey {
		n, path = s.Doc.Entry(path).Key, path.Parent
	}
	if n == nil || n.Kind == Map || n.Kind == List || start < n.Span.Start || n.Span.End < start+len(word) {
		return false
	}
	if n.Kind == Broken && n.Span.Start < start-1 {
		return false
	}
	s.Path, s.OnKey = path, onKey
	s.MayBeKey, s.HasColon = s.MayBeKey && !onKey, s.HasColon && onKey
	return true
}

func (d *Document) yamlSite(offset int) (s site, ok bool) {
	// probe mends a text in which a letter is typed at the cursor.
	base := min(bodyOf(d.Text[:offset]+"x", d.rules).Start, offset)
	unneeded := len(d.Text) - d.endOfSection(offset)
	probe := func(rest string) sighting {
		rest = rest[:max(len(rest)-unneeded, 0)]
		seen := mend(d.Text[base:offset]+"x"+rest, hints{probe: offset - base + 1}).seen
		seen.start += base
		return seen
	}
	seen := probe(d.Text[offset:])
	if !seen.found {
		return s, false
	}
	if seen.blockText {
		s.Word = nameAround(d.Text, offset)
		s.resume = s.Word.End
		return s, true
	}
	s.Flow, s.MayBeKey = seen.closers != "", seen.closers == "" && !seen.afterKey
	quote := ""
	if char := byteAt(d.Text, seen.start); seen.start < offset && (char == '"' || char == '\'') {
		quote = string(char)
		s.quotedWord(d.Text, seen.start, offset)
	} else {
		s.Word = Span{seen.start, offset + plainEnd("x"+d.Text[offset:lineEnd(d.Text, offset)], 0, s.Flow) - 1}
		s.resume = s.Word.End
		word := d.Text[seen.start:offset]
		if !seen.afterKey && word != "" && missingSpace(word) == len(word) && isSeparatorAt(d.Text, offset) {
			return s, false // just after a key's colon
		}
	}
	after := skipBlanks(d.Text, s.resume)
	s.HasColon = byteAt(d.Text, after) == ':'
	s.tail = quote
	with := func(tail string) sighting { return probe(d.Text[offset:s.Word.End] + tail + d.Text[s.resume:]) }
	if s.Unclosed != "" {
		seen = with(s.tail)
	}
	switch {
	case seen.broken != Span{} && s.Flow && with(s.tail+",").broken == Span{}:
		s.tail += ","
	case seen.broken != Span{} && s.Flow:
		s.closeBrackets(d.Text, seen.closers)
		// The mended text was longer by the letter, and by a quote that it closed.
		s.resume = min(max(base+seen.broken.End-1-(s.Word.End+len(quote)-s.resume), s.resume), len(d.Text))
	case seen.lacksColon && !s.HasColon:
		s.tail += ":"
	}
	return s, true
}

// endOfSection returns the end of the first line of the next top-level entry. What follows has no say at the offset.
func (d *Document) endOfSection(offset int) int {
	if d.Root.Is(Map) && d.Root.Style == Block && !d.outOfOrder {
		for _, entry := range d.Root.Entries() {
			if start := entry.Key.Span.Start; start > lineEnd(d.Text, offset) && d.Text[start-1] == '\n' {
				return nextLine(d.Text, start)
			}
		}
	}
	return len(d.Text)
}

// quotedWord takes the word from inside the quote at start.
func (s *site) quotedWord(text string, start, offset int) {
	s.Quoted = true
	line := text[:lineEnd(text, offset)]
	end, closed := quotedEnd(line, start)
	if after := skipBlanks(line, end); closed && end > offset && (after == len(line) || strings.IndexByte(",:]}#", line[after]) >= 0) {
		s.Word, s.resume = Span{start + 1, end - 1}, end
		return
	}
	end = offset
	for end < len(line) && strings.IndexByte(" \t,[]{}\"'\\", line[end]) < 0 && (line[end] != ':' || !isSeparatorAt(line, end+1)) {
		end++
	}
	s.Word, s.resume, s.Unclosed = Span{start + 1, end}, end, text[start:start+1]
}

// closeBrackets ends a broken flow collection right after the word.
func (s *site) closeBrackets(text, closers string) {
	s.tail += closers
	next := skipTrivia(text, s.resume)
	if next == len(text) || next > lineEnd(text, s.resume) && strings.IndexByte(",]}", text[next]) < 0 {
		s.Unclosed += closers
	}
}

func nameAround(text string, offset int) Span {
	word := Span{offset, nameEnd(text, offset)}
	for isNameByte(byteAt(text, word.Start-1)) {
		word.Start--
	}
	return word
}

// jsonSite leaves missing commas and brackets to the JSON reader's recovery.
func (d *Document) jsonSite(offset int) (s site, ok bool) {
	line := lineStart(d.Text, offset)
	typed := d.Text[line:offset] + "x" + d.Text[offset:lineEnd(d.Text, offset)]
	start, end := 0, 0
	for end <= offset-line {
		switch start = end; {
		case typed[start] == '"':
			end, _ = jsonStringEnd(typed, start)
		case strings.IndexByte(",:[]{} \t", typed[start]) >= 0:
			end++
		default:
			end = jsonWordEnd(typed, start)
		}
	}
	if typed[start] == '"' {
		s.quotedWord(d.Text, line+start, offset)
	} else {
		s.Word, s.lead = Span{line + start, line + end - 1}, `"`
		s.resume = s.Word.End
	}
	closers := jsonClosers(d.Text[:line+start], 0)
	if closers == "" {
		return s, false
	}
	s.Flow, s.tail = true, `"`
	s.HasColon = byteAt(d.Text, skipSpace(d.Text, s.resume)) == ':'
	if closers[0] == '}' && !s.HasColon && !strings.HasSuffix(strings.TrimRight(d.Text[:line+start], whiteSpace), ":") {
		s.tail += ":null"
	}
	return s, true
}
