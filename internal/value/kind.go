package value

import "strings"

// String names the kinds in k: "string", "list or map", "any".
func (k Kind) String() string {
	if k&Any == Any {
		return "any"
	}
	return orList(k.names())
}

// Phrase names the kinds in k with their articles: "a string", "a list or a map".
func (k Kind) Phrase() string {
	if k&Any == Any {
		return "any value"
	}
	names := k.names()
	for i, name := range names {
		switch name {
		case "null", "nothing":
		case "integer":
			names[i] = "an integer"
		case "unknown":
			names[i] = "an unknown value"
		default:
			names[i] = "a " + name
		}
	}
	return orList(names)
}

func (k Kind) names() []string {
	var names []string
	for _, known := range [...]struct {
		kinds Kind
		name  string
	}{
		{String, "string"}, {Number, "number"}, {Int, "integer"}, {Float, "decimal number"}, {Bool, "boolean"},
		{List, "list"}, {Map, "map"}, {Null, "null"}, {Absent, "nothing"}, {Unknown, "unknown"},
	} {
		if k&known.kinds == known.kinds {
			names = append(names, known.name)
			k &^= known.kinds
		}
	}
	return names
}

// orList joins words as "a, b or c".
func orList(words []string) string {
	if len(words) < 2 {
		return strings.Join(words, "")
	}
	last := len(words) - 1
	return strings.Join(words[:last], ", ") + " or " + words[last]
}
