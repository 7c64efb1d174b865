package complete

// fragment is a part of a document that is still to be written in some style.
type fragment struct {
	form  form
	role  role
	text  string
	parts []fragment
	// key is set in the parts of a map.
	key *fragment
	// inline keeps a collection in flow style.
	inline bool
}

type form uint8

const (
	scalarForm form = iota
	listForm
	mapForm
)

// role says what a scalar's text is.
type role uint8

const (
	// word is a string, which is quoted if it has to be.
	word role = iota
	// stem is a word that the user goes on typing, such as a folder.
	stem
	// literal is a number, a boolean, or an empty map that is to stay so.
	literal
	// blank is a string for the user to fill in, and blankLiteral a number or a
	// boolean. The text is a first value.
	blank
	blankLiteral
	// pattern and quotedPattern are snippets that number their own stops.
	pattern
	quotedPattern
)

func scalar(r role, text string) fragment { return fragment{role: r, text: text} }
func listOf(items ...fragment) fragment   { return fragment{form: listForm, parts: items} }
func mapOf(entries ...fragment) fragment  { return fragment{form: mapForm, parts: entries} }

// under makes f an entry of a map.
func (f fragment) under(key string) fragment {
	f.key = new(scalar(word, key))
	return f
}

func (f fragment) inlined() fragment {
	f.inline = true
	return f
}
