package value

import "heat-ls/internal/wording"

// String names the kinds in k: "string", "list or map", "any".
func (k Kind) String() string {
	if k&Any == Any {
		return "any"
	}
	return wording.List(k.names(), "or")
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
	return wording.List(names, "or")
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
