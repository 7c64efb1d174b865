package functions

import (
	"strings"

	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

const separatorSummary = "The text between the items."

func listJoin(date string) *Function {
	f := &Function{
		Name: "list_join", Signature: "list_join: [separator, list]", Snippet: `["${1:,}", [$2]]`,
		Summary:   "Joins the items of a list into one string.",
		Arguments: []Argument{{"separator", separatorSummary}, {"list", "The strings to join. Null counts as an empty string."}},
		shape:     widenedList(2, 2, 3, unlimited), widened: liberty, gather: gatherSlots, pieces: joinedPieces,
		apply: joining(
			requirement{kinds: value.List | value.Null, what: "a list to join"},
			requirement{kinds: value.String | value.Null, what: "strings to join", later: value.List | value.Map}),
	}
	if date >= liberty {
		f.Signature, f.shape, f.widened = "list_join: [separator, list, ...]", listOf(2, unlimited), ""
		f.Summary = "Joins the items of one or more lists into one string."
		f.Arguments[1].Summary = "The items to join. Lists and maps become JSON; numbers and booleans are refused."
		f.apply = joining(
			requirement{kinds: value.List, what: "a list to join", orFalsy: true},
			requirement{kinds: value.Any &^ (value.Number | value.Bool), what: "strings, lists or maps to join"})
	}
	return f
}

var cfnJoin = listJoin(icehouse).Renamed("Fn::Join")

func joining(lists, items requirement) func(*call, value.Value) value.Value {
	return func(c *call, arg value.Value) value.Value {
		unknown := value.NewUnknown(value.String)
		all := arg.Values()
		separator, operands := all[0], all[1:]
		known, total, size := true, 0, 0
		for _, list := range operands {
			if !c.demand(list, lists) || !c.needEach(list, items) {
				return unknown
			}
			known, total, size = known && list.Known(), total+list.Len(), size+list.Size()
		}
		if !c.need(separator, value.String, "a string as its separator") || !known || separator.IsUnknown() ||
			!c.within(sizeLimit, size+total*len(separator.Str())) {
			return unknown
		}
		texts := make([]string, 0, total)
		for _, list := range operands {
			for _, item := range list.Items() {
				texts = append(texts, InsertedText(item))
			}
		}
		return value.NewString(strings.Join(texts, separator.Str()))
	}
}

// InsertedText is how a known value appears in a string that it is joined or substituted into.
func InsertedText(v value.Value) string {
	var text string
	switch {
	case v.Is(value.String):
		text = v.Str()
	case v.Is(value.List | value.Map):
		text, _ = value.JSONText(v)
	case !v.Is(value.Null):
		text, _ = value.Text(v)
	}
	return text
}

var strSplit = &Function{
	Name: "str_split", Signature: "str_split: [separator, text, index?]", Snippet: `["${1:,}", ${2:text}]`,
	Summary: "Splits a string into a list, or picks one of the pieces.",
	Arguments: []Argument{
		{"separator", separatorSummary + " Null splits at white space."},
		{"text", "The string to split. Null gives null."},
		{"index", "The piece to give, counted from 0, or from the end if negative."},
	},
	shape: func(c *call, arg *Expr) {
		c.need(sketch(arg), value.Any&^(value.String|value.Map), "a list of the form "+c.form())
	},
	apply: applyStrSplit,
}

func applyStrSplit(c *call, arg value.Value) value.Value {
	if !c.needLength(arg, 2, unlimited) || arg.IsUnknown() {
		return value.NewUnknown(value.List | value.String | value.Null)
	}
	separator, text := arg.Index(0), arg.Index(1)
	kinds := value.List
	if arg.Len() > 2 {
		kinds = value.String
	}
	switch {
	case text.Is(value.Null):
		return text
	case !c.need(text, value.String|value.Null, "a string to split") || text.MayBe(value.Null):
		// Null comes back before anything else is looked at.
		return value.NewUnknown(kinds | value.Null)
	}
	pieces := c.split(text, separator)
	if c.failed || arg.Len() == 2 {
		return pieces
	}
	index := c.index(arg.Index(2))
	if pieces.IsUnknown() || index.IsUnknown() {
		return value.NewUnknown(value.String)
	}
	if i, ok := position(index, pieces.Len()); ok {
		return pieces.Index(i)
	}
	pieces = pieces.Marked(separator.Marks() | text.Marks())
	d := c.about(arg.Index(2), "has no piece at index %s: %s splits into %s", arg.Index(2), text, sizeOf(pieces, "piece"))
	return c.fail(d.Relating(text.Place(c.Place), "the text that is split"))
}

// split is Python's text.split(separator).
func (c *call) split(text, separator value.Value) value.Value {
	unknown := value.NewUnknown(value.List)
	switch {
	case !c.need(separator, value.String|value.Null, "a string as its separator"):
		return unknown
	case separator.Is(value.String) && separator.Str() == "":
		return c.fail(c.about(separator, "needs a separator that is not empty"))
	case text.IsUnknown() || separator.IsUnknown():
		return unknown
	}
	pieces := strings.FieldsFuncSeq(text.Str(), syntax.IsPythonSpace)
	if separator.Is(value.String) {
		pieces = strings.SplitSeq(text.Str(), separator.Str())
	}
	var items []value.Value
	for piece := range pieces {
		if !c.within(itemLimit, len(items)+1) {
			return unknown
		}
		items = append(items, value.NewString(piece))
	}
	return value.NewList(items...)
}

const integerLike = value.Number | value.Bool | value.String

// index converts an operand to an integer, which may be unknown, or fails the call.
func (c *call) index(v value.Value) value.Value {
	const what = "an integer as its index"
	if !c.need(v, integerLike, what) || v.IsUnknown() {
		return value.NewUnknown(value.Int)
	}
	if index, ok := value.ToInteger(v); ok {
		return index
	}
	return c.fail(c.about(v, "needs %s, not %s", what, describe(v)))
}

var cfnSplit = &Function{
	Name: "Fn::Split", Signature: "Fn::Split: [separator, text]", Snippet: `["${1:,}", ${2:text}]`,
	Summary:   "Splits a string into a list.",
	Arguments: []Argument{{"separator", separatorSummary + " It cannot be a call."}, {"text", "The string to split."}},
	shape: func(c *call, arg *Expr) {
		if c.writtenList(arg, 2, 2) {
			c.stage = Evaluating
			c.writtenAs(arg.Item(0), value.String, "a string as its separator")
		}
	},
	gather: gatherSlots,
	apply: func(c *call, arg value.Value) value.Value {
		if !c.need(arg.Index(1), value.String, "a string to split") {
			return arg
		}
		return c.split(arg.Index(1), arg.Index(0))
	},
}

var base64 = &Function{
	Name: "Fn::Base64", Signature: "Fn::Base64: text", Snippet: "${1:text}",
	Summary:   "Gives a string as it is: Heat does not encode it.",
	Arguments: []Argument{{"text", "The string."}},
	apply: func(c *call, text value.Value) value.Value {
		if c.need(text, value.String, "a string") && text.Possible() == value.String {
			return text
		}
		return value.NewUnknown(value.String)
	},
}
