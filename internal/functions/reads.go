package functions

import (
	"slices"
	"strings"
	"unicode/utf8"

	"heat-ls/internal/diag"
	"heat-ls/internal/value"
)

// byName returns what read gives for a name, or an unknown of kinds if the name is not known.
func (c *call) byName(name value.Value, what string, kinds value.Kind, read func() value.Value) value.Value {
	if !c.need(name, value.String, what) || name.IsUnknown() {
		return value.NewUnknown(kinds)
	}
	return read()
}

func (c *call) parameter(name value.Value) value.Value {
	return c.byName(name, "a parameter's name", value.Any, func() value.Value { return c.scope.Parameter(name, c.Place) })
}

const stepSummary = "A key or an index that leads further into the value."

var getParam = &Function{
	Name: "get_param", Role: ReadsParameter, Signature: "get_param: name or [name, step, ...]", Snippet: "${1:name}",
	Summary:   "Gives a parameter's value, or a part of it. A path that leads nowhere gives an empty string.",
	Arguments: []Argument{{"name", "The parameter's name."}, {"step", stepSummary}},
	apply: func(c *call, arg value.Value) value.Value {
		switch {
		case !c.need(arg, value.String|value.List, "a parameter's name, or a list that starts with one"):
			return arg
		case arg.IsUnknown():
			return value.NewUnknown(value.Any)
		case arg.Is(value.String):
			return c.parameter(arg)
		case arg.Len() == 0:
			return c.fail(c.about(arg, "needs a parameter's name, not an empty list"))
		}
		path := arg.Values()
		return pathRules{numerals: true, miss: value.NewString("")}.follow(c.parameter(path[0]), path[1:])
	},
}

var getResource = &Function{
	Name: "get_resource", Role: ReadsResource, Signature: "get_resource: name", Snippet: "${1:name}",
	Summary:   "Gives a resource's ID, and makes the caller wait for that resource.",
	Arguments: []Argument{{"name", "The resource's name in this template."}},
	apply: func(c *call, name value.Value) value.Value {
		return c.byName(name, "a resource's name", value.Any, func() value.Value { return c.scope.Resource(name, c.Place) })
	},
}

func ref() *Function {
	const what = "the name of a resource or a parameter"
	return &Function{
		Name: "Ref", Role: ReadsEither, Signature: "Ref: name", Snippet: "${1:name}",
		Summary:   "Gives the ID of the resource with this name, or else the value of the parameter.",
		Arguments: []Argument{{"name", "The name of a resource or a parameter."}},
		shape:     func(c *call, arg *Expr) { c.writtenAs(arg, value.Any&^(value.List|value.Map), what) },
		apply: func(c *call, name value.Value) value.Value {
			return c.byName(name, what, value.Any, func() value.Value { return c.scope.Either(name, c.Place) })
		},
	}
}

var parameterRef = &Function{
	Name: "Ref", Role: ReadsParameter, Signature: "Ref: name", Snippet: "${1:name}",
	Summary:   "Gives a parameter's value. A condition cannot refer to a resource.",
	Arguments: []Argument{{"name", "The parameter's name."}},
	apply:     (*call).parameter,
}

func getAttr(date string) *Function {
	f := &Function{
		Name: "get_attr", Role: ReadsAttribute,
		Signature: "get_attr: [resource, attribute, step, ...]", Snippet: "[${1:resource}, ${2:attribute}]",
		Summary: "Gives an attribute of a resource, or a part of it, and makes the caller wait for that resource.",
		Arguments: []Argument{
			{"resource", "The resource's name in this template."},
			{"attribute", "The attribute's name, or an output of a nested template."},
			{"step", stepSummary},
		},
		shape: widenedList(2, unlimited, 1, 1), widened: liberty, gather: gatherAttribute, apply: applyGetAttr,
	}
	if date > icehouse {
		f.apply = applyGetAttrPath
	}
	if date >= liberty {
		f.Signature, f.widened = "get_attr: [resource, attribute?, step, ...]", ""
		f.Arguments[1].Summary += " Without it, the result is a map of all attributes."
		f.shape = func(c *call, arg *Expr) {
			// Heat takes any sequence, and a one-letter name is a sequence of itself.
			if utf8.RuneCountInString(arg.Value.Str()) != 1 {
				c.writtenList(arg, 1, unlimited)
			}
		}
		f.apply = func(c *call, arg value.Value) value.Value {
			if arg.Is(value.String) {
				return c.attribute(arg, nil)
			}
			if arg.Len() == 1 || arg.Index(1).Is(value.Null) && c.Parts[0].Item(1).Form == Constant {
				return c.attribute(arg.Index(0), nil)
			}
			return applyGetAttrPath(c, arg)
		}
	}
	return f
}

func cfnGetAtt() *Function {
	f := getAttr(icehouse).Renamed("Fn::GetAtt")
	f.Signature, f.Arguments, f.shape = "Fn::GetAtt: [resource, attribute]", f.Arguments[:2], unpacked(2)
	f.Summary = "Gives an attribute of a resource, and makes the caller wait for that resource."
	return f
}

// gatherAttribute keeps the resource and the attribute in their positions, and
// lets the steps after them vanish.
func gatherAttribute(arg *Expr, s Scope) value.Value {
	items := make([]value.Value, len(arg.Parts))
	for i, part := range arg.Parts {
		if items[i] = part.Eval(s); i < 2 || mayVanish(items[i]) {
			items[i] = orNull(items[i])
		}
	}
	return arg.collect(items)
}

func applyGetAttr(c *call, arg value.Value) value.Value {
	path := elements(arg).Values()
	return c.attribute(path[0], path[1:])
}

// applyGetAttrPath is for the versions in which Heat uses the whole path as a key.
func applyGetAttrPath(c *call, arg value.Value) value.Value {
	c.stage = Checking
	for i, step := range elements(arg).Items() {
		if i > 1 && !c.need(step, value.Any&^(value.List|value.Map), "a key or an index as each step") {
			return step
		}
	}
	return applyGetAttr(c, arg)
}

func (c *call) attribute(resource value.Value, path []value.Value) value.Value {
	c.stage = Checking
	if len(path) > 0 {
		name := path[0]
		if !c.need(name, value.Any&^(value.List|value.Map), "an attribute's name") {
			return name
		}
		// Some types have every attribute, so the scope judges a name that is not a string.
		if text, ok := value.Text(name); ok {
			path[0] = value.NewString(text).Like(name)
		}
	}
	return c.byName(resource, "a resource's name", value.Any, func() value.Value {
		return c.scope.Attribute(resource, path, c.Place)
	})
}

var getFile = &Function{
	Name: "get_file", Role: ReadsFile, Signature: "get_file: path", Snippet: "${1:path}",
	Summary:   "Gives the text of a file, which the client uploads with the template.",
	Arguments: []Argument{{"path", "A path from this template's folder, or a URL."}},
	apply: func(c *call, name value.Value) value.Value {
		return c.byName(name, "a file's path or URL", value.String, func() value.Value {
			return c.scope.File(name, c.Parts[0].Form == Constant, c.Place)
		})
	},
}

var resourceFacade = facade("resource_facade", "metadata", "deletion_policy", "update_policy")

var cfnFacade = facade("Fn::ResourceFacade", "Metadata", "DeletionPolicy", "UpdatePolicy")

// FacadePart returns resource_facade's name for a part that Fn::ResourceFacade reads, or "".
func FacadePart(name string) string {
	if i := slices.Index(cfnFacade.Choices, name); i >= 0 {
		return resourceFacade.Choices[i]
	}
	return ""
}

// facade returns the function that reads the parent resource, whose parts it knows by names.
func facade(name string, names ...string) *Function {
	parts := [...]string{"metadata", "deletion_policy", "update_policy"}
	find := func(c *call, part value.Value) int {
		if !c.need(part, value.String, diag.OneOf(names)) || part.IsUnknown() {
			return -1
		}
		i := slices.Index(names, part.Str())
		if i < 0 {
			c.fail(suggesting(c.about(part, "cannot read %s", part), part, names))
		}
		return i
	}
	return &Function{
		Name: name, Signature: name + ": part", Snippet: "${1|" + strings.Join(names, ",") + "|}",
		Summary:   "Gives a part of the definition of the resource that this nested template implements.",
		Arguments: []Argument{{"part", "One of " + diag.OneOf(names) + "."}},
		Choices:   names,
		shape:     func(c *call, arg *Expr) { find(c, sketch(arg)) },
		apply: func(c *call, part value.Value) value.Value {
			if i := find(c, part); i >= 0 {
				return c.scope.Facade(parts[i], c.Place)
			}
			return value.NewUnknown(value.Any)
		},
	}
}

var getAZs = &Function{
	Name: "Fn::GetAZs", Signature: "Fn::GetAZs: region", Snippet: `""`,
	Summary:   "Gives the names of the cloud's availability zones.",
	Arguments: []Argument{{"region", "Ignored by Heat."}},
	gather:    ignore,
	apply:     func(c *call, _ value.Value) value.Value { return c.scope.Zones() },
}

var findInMap = &Function{
	Name: "Fn::FindInMap", Role: ReadsMapping,
	Signature: "Fn::FindInMap: [mapping, key, subkey]", Snippet: "[${1:mapping}, ${2:key}, ${3:subkey}]",
	Summary: "Gives an entry of the Mappings section.",
	Arguments: []Argument{
		{"mapping", "The mapping's name."}, {"key", "A key of the mapping."}, {"subkey", "A key below that one."},
	},
	shape: unpacked(3), gather: gatherSlots, apply: applyFindInMap,
}

func applyFindInMap(c *call, arg value.Value) value.Value {
	v := c.scope.Mappings()
	for level, key := range elements(arg).Items() {
		next, found := pathRules{}.step(v, key)
		switch found {
		case value.Maybe:
			return value.NewUnknown(value.Any).Marked(v.Marks())
		case value.No:
			d := c.about(key, "finds no %s %s", c.Function.Arguments[level].Name, key)
			return c.fail(suggesting(d, key, v.Keys()))
		}
		v = next
	}
	return v
}
