package syntax

import (
	"errors"
	"io"
	"reflect"
	"strings"

	"gopkg.in/yaml.v3"
)

// accepted is decode's offset for text that yaml.v3 does not refuse.
const accepted = -1

// maskedByteOrderMark has the width of the real one, which, inside a text, can
// make yaml.v3 skip the first character of other lines.
const maskedByteOrderMark = "\uFDD0"

// decode runs yaml.v3 over one document. It returns the root, which is nil if
// there is none, and the offset at which yaml.v3 gave up.
func decode(text string) (root *yaml.Node, refused int) {
	decoder := yaml.NewDecoder(strings.NewReader(strings.ReplaceAll(text, byteOrderMark, maskedByteOrderMark)))
	defer func() {
		if recover() != nil {
			root, refused = nil, locateRefusal(decoder, text)
		}
	}()
	var first, second yaml.Node
	switch err := decoder.Decode(&first); {
	case errors.Is(err, io.EOF):
		return nil, accepted
	case err != nil:
		return nil, locateRefusal(decoder, text)
	}
	switch err := decoder.Decode(&second); {
	case errors.Is(err, io.EOF):
		return first.Content[0], accepted
	case err != nil:
		return nil, locateRefusal(decoder, text)
	}
	return nil, (&locator{text: text}).offset(second.Line-1, second.Column-1)
}

// The values of yaml.v3's private yaml_error_type_t.
const (
	noLibraryError = 0
	readerError    = 2
	scannerError   = 3
)

// locateRefusal reads the decoder's private marks, since its messages have no
// column and often the wrong line. A test pins the names.
func locateRefusal(decoder *yaml.Decoder, text string) int {
	number := func(names ...string) int {
		field := reflect.ValueOf(decoder)
		for _, name := range names {
			if field = reflect.Indirect(field); field.Kind() != reflect.Struct {
				return 0
			}
			field = field.FieldByName(name)
		}
		if !field.CanInt() {
			return 0
		}
		return int(field.Int())
	}
	mark := func(holder, name string) int {
		return (&locator{text: text}).offset(number("parser", holder, name, "line"), number("parser", holder, name, "column"))
	}
	switch number("parser", "parser", "error") {
	case noLibraryError: // an alias without an anchor
		return mark("event", "start_mark")
	case readerError:
		return runeStart(text, min(number("parser", "parser", "problem_offset"), len(text)))
	case scannerError: // the start of the token
		return mark("parser", "context_mark")
	}
	return mark("parser", "problem_mark")
}

// locator turns yaml.v3's lines and columns into offsets. It is fast for
// positions in ascending order.
type locator struct {
	text                    string
	line, column, start, at int
}

func (l *locator) offset(line, column int) int {
	if line < l.line {
		*l = locator{text: l.text}
	}
	for ; l.line < line; l.line++ {
		l.start = nextLine(l.text, l.at)
		l.at, l.column = l.start, 0
	}
	if column < l.column {
		l.at, l.column = l.start, 0
	}
	for ; l.column < column && l.at < len(l.text); l.column++ {
		if l.text[l.at] < 0x80 {
			l.at++
		} else {
			l.at = runeEnd(l.text, l.at)
		}
	}
	return l.at
}
