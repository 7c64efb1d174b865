package properties

import (
	"slices"

	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// read converts a written value and checks it against its schema.
func (c *checker) read(schema *catalog.Schema, v value.Value, at site) *node {
	at = at.holding(v)
	if v.HasAlternatives() {
		return c.readEither(schema, v, at, func() *node { return &node{site: at, value: value.NewAbsent()} })
	}
	n := &node{site: at, value: v, written: true}
	switch {
	case n.refused():
		return n.refuse()
	case schema.Type == undecidedType:
		n.value = value.NewUnknown(value.Any).Like(v)
		return n
	}
	if v.Is(value.Null) && schema.Type != value.AnyProperty {
		n.value = inPlaceOfNull(schema).Like(v)
	}
	if !c.convert(schema, n) {
		return n
	}
	switch {
	case n.value.Is(value.Map) && (schema.Keys != nil || at.name == nil):
		c.readKeys(schema.Keys, n)
	case n.value.Is(value.List) && schema.Item != nil:
		c.readItems(schema.Item, n)
	case schema.Item != nil:
		if sample, ok := n.value.Sample(); ok && !sample.Is(value.Absent|value.Null) {
			c.read(schema.Item, sample, n.below(syntax.Step{}, sample))
		}
	}
	if !at.unchecked {
		c.constrain(schema, n, v)
	}
	return n
}

// readEither reads each alternative of v. Omitted supplies those that are absent.
func (c *checker) readEither(schema *catalog.Schema, v value.Value, at site, omitted func() *node) *node {
	n := &node{site: at, written: true}
	var values []value.Value
	var covered value.Kind
	for _, alternative := range v.Alternatives() {
		var option *node
		if alternative.Is(value.Absent) {
			option = omitted()
		} else {
			option = c.read(schema, alternative, at)
		}
		n.options, values = append(n.options, option), append(values, option.value)
		covered |= alternative.Possible()
	}
	if len(values) >= value.MaxAlternatives || covered != v.Possible() { // the list may have been cut short
		values = append([]value.Value{value.NewUnknown(value.Any)}, values...)
	}
	n.value = value.NewEither(values...).Like(v)
	return n
}

// inPlaceOfNull returns what Heat reads for a written null.
func inPlaceOfNull(schema *catalog.Schema) value.Value {
	if schema.Default.Truth() == value.Yes {
		return schema.Default
	}
	return schema.Type.Empty()
}

// convert gives n's value the schema's type, and reports whether that surely or possibly works.
func (c *checker) convert(schema *catalog.Schema, n *node) bool {
	given := n.value
	converted, refusal := schema.Type.Convert(given, schema.AllowConversion)
	if refusal == nil {
		n.value = converted.Like(given)
		return true
	}
	c.reportEarly(c.describe(refusal, nil, schema, n))
	if refusal.Unsure || refusal.GaveUp {
		n.value = value.NewUnknown(schema.Type.Kinds()).Like(given)
	} else {
		n.refuse()
	}
	return false
}

func (c *checker) readItems(schema *catalog.Schema, list *node) {
	if schema.NotImplemented && sureLen(list.value) > 0 {
		c.reportStrict(list.atKey(list.value, diag.UnknownProperty, "Heat does not implement %s of %s, and refuses any item", c.subject(list.site), c.TypeName))
		list.refuse()
		return
	}
	values := make([]value.Value, 0, list.value.Len())
	for i, item := range list.value.Items() {
		if !item.Is(value.Absent) {
			n := c.read(schema, item, list.below(syntax.Step{Index: i}, item))
			n.written = list.written
			list.items, values = append(list.items, n), append(values, n.value)
		}
	}
	list.value = value.NewList(values...).Like(list.value)
}

// readKeys reads a map. As in Heat, the result has every key of the schema.
func (c *checker) readKeys(schemas catalog.Schemas, n *node) {
	entries := c.entriesOf(schemas, n)
	c.translate(schemas, n, entries)

	names := schemas.Names()
	values := make([]value.Value, len(names))
	n.keys = make(map[string]*node, len(entries))
	var missing []string
	for i, name := range names {
		schema, given := c.schemaOf(schemas, name, n), entries[name]
		if given == nil && !schema.Required && schema.Default.Is(value.Null) && !c.mayHaveLostKeys(n) {
			continue
		}
		omitted := func() *node {
			inner := c.readOmitted(schema, name, n)
			if schema.Required && schema.Default.Is(value.Null) && !inner.refused() {
				missing = append(missing, name)
				inner.refuse()
			}
			return inner
		}
		if given != nil {
			given.route = joinRoute(n.route, name)
		}
		switch {
		case given == nil:
			n.keys[name] = omitted()
		case given.value.HasAlternatives():
			n.keys[name] = c.readEither(schema, given.value, given.site, omitted)
		default:
			n.keys[name] = c.read(schema, given.value, given.site)
			if given.value.MayBe(value.Absent) {
				n.keys[name].mayBeOmitted()
			}
		}
		values[i] = n.keys[name].value
	}
	c.reportMissing(schemas, n, slices.Compact(missing))
	// Only what is hidden as a whole hides the other keys.
	n.value = value.NewMap(names, values).From(n.value.Origin()).Marked(n.value.Marks())
}

func (c *checker) mayHaveLostKeys(n *node) bool { return c.Partial && n.name == nil }

// readOmitted returns the default for a key that the map lacks, or null.
func (c *checker) readOmitted(schema *catalog.Schema, name string, parent *node) *node {
	at := parent.below(keyStep(name), value.Value{})
	at.place, at.key, at.here, at.unchecked = parent.key, parent.key, false, true
	n := &node{site: at}
	switch {
	case c.mayHaveLostKeys(parent):
		n.refuse()
	case !schema.Default.Is(value.Null):
		// What is wrong with a default is not the author's mistake.
		n = (&checker{Input: c.Input}).read(schema, inPlaceOfNull(schema), at)
		n.written = false
	}
	return n
}

// schemaOf returns a key's schema. That of OS::Heat::Value's value follows from its type.
func (c *checker) schemaOf(schemas catalog.Schemas, name string, parent *node) *catalog.Schema {
	if name != "value" || c.Type.Name != "OS::Heat::Value" || !c.ownProperties() {
		return schemas[name]
	}
	// Keys are read in sorted order, so the type has been read.
	typed := *schemas[name]
	if declared := parent.keys["type"]; declared != nil {
		if typed.Type = value.ParameterType(declared.value.Str()).Property(); typed.Type == value.AnyProperty {
			typed.Type = undecidedType
		}
	}
	return &typed
}

// undecidedType is that of a value whose type is unknown or refused.
const undecidedType value.PropertyType = ""
