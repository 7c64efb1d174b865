package properties

import (
	"strings"

	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/value"
	"heat-ls/internal/wording"
)

// entry is a value as it is written under a key, before it is converted.
type entry struct {
	site
	value value.Value
}

// entriesOf checks the names in the map n, and returns its entries by name. A
// misspelt name stands as a failed value under the name that was meant.
func (c *checker) entriesOf(schemas catalog.Schemas, n *node) map[string]*entry {
	entries := make(map[string]*entry, n.value.Len())
	var offered *offeredNames
	for i, name := range n.value.Keys() {
		v := n.value.Index(i)
		if v.Is(value.Absent) {
			continue
		}
		e := &entry{n.below(keyStep(name), v), v}
		e.order = i
		switch schema := schemas[name]; {
		case schema == nil:
			if offered == nil {
				offered = offeredIn(schemas, n)
			}
			if meant := c.reportUnknown(offered, n, name, e); meant != "" && entries[meant] == nil {
				entries[meant] = e
			}
			e.value = value.NewFailed()
		case schema.NotImplemented:
			c.reportStrict(e.atKey(v, diag.UnknownProperty, "Heat does not implement %s of %s, and refuses it", c.subject(e.site), c.TypeName))
			e.value, entries[name] = value.NewFailed(), e
		default:
			entries[name] = e
		}
	}
	return entries
}

// offeredNames are what an unknown key may stand for: free ones are not given yet, and current ones are worth naming.
type offeredNames struct{ free, current []string }

func offeredIn(schemas catalog.Schemas, parent *node) *offeredNames {
	o := &offeredNames{}
	for _, candidate := range schemas.Names() {
		if _, taken := parent.value.Get(candidate); !taken {
			o.free = append(o.free, candidate)
		}
		if schema := schemas[candidate]; schema.Support.Status != catalog.Hidden && !schema.NotImplemented {
			o.current = append(o.current, candidate)
		}
	}
	return o
}

// reportUnknown reports a key that has no schema, and returns the free name that was probably meant.
func (c *checker) reportUnknown(offered *offeredNames, parent *node, name string, e *entry) string {
	free, current := offered.free, offered.current
	meant := diag.NearMiss(name, free)
	if c.Mode != Strict {
		return meant
	}

	noun := c.Noun
	if c.Nested {
		noun = "parameter"
	}
	if parent.value.Marks()&value.Hidden != 0 {
		c.report(e.atKey(e.value, diag.UnknownProperty, "the hidden value of %s has a key that %s does not know", c.subject(parent.site), c.TypeName))
		return meant
	}
	d := e.atKey(e.value, diag.UnknownProperty, "%s has no %s %q", c.TypeName, noun, e.name.String())
	switch releases := c.releasesWith(e.route); {
	case releases != "":
		d = d.Adding(" in this release; it exists in %s", releases)
	case meant != "":
		d = d.Meaning(meant)
	case len(current) > 0:
		d = d.Advising("expected %s", diag.OneOf(current))
	}
	if c.Type.Vendor && meant == "" && parent.route == "" {
		d = d.Doubting(diag.Because("a pulled schema leaves out hidden properties"))
	}
	if c.Nested {
		d = d.Repairing(diag.Repair{Action: diag.DeclareParameter, Text: name, File: c.Type.Name})
	}
	c.report(d)
	return meant
}

// releasesWith names the other releases in which the type has this property.
func (c *checker) releasesWith(route string) string {
	if !c.ownProperties() {
		return ""
	}
	path := strings.Split(route, ".")
	return c.Catalog.Elsewhere(func(other *catalog.Catalog) bool {
		typ := other.Type(c.Type.Name)
		return typ != nil && typ.Properties.At(path...) != nil
	})
}

// reportMissing reports the required names that the map n lacks.
func (c *checker) reportMissing(schemas catalog.Schemas, n *node, names []string) {
	if len(names) == 0 || n.name == nil && c.Mode != Strict {
		return
	}
	if c.Nested {
		for _, name := range names {
			d := diag.New(diag.MissingParameter, c.Owner, "%s needs a value for its parameter %q", c.TypeName, name)
			if declared := schemas[name].Declared; declared.File != "" {
				d = d.Relating(declared, "the parameter has no default")
			}
			c.report(d.Repairing(diag.Repair{Action: diag.SupplyParameters, Names: []string{name}, File: c.Type.Name}))
		}
		return
	}
	subject, noun := c.TypeName, c.Noun
	if n.name != nil {
		subject, noun = c.subject(n.site), "key"
	}
	if len(names) > 1 {
		noun = wording.Plural(noun)
	}
	d := n.atMap(diag.MissingProperty, "%s needs the %s %s", subject, noun, diag.AllOf(wording.Quoted(names)))
	if n.name == nil || n.here {
		d = d.Repairing(diag.Repair{Action: diag.AddProperties, Names: names})
	}
	c.reportEarly(d)
}

// reportAge gives the hint for an entry whose name is deprecated or hidden.
func (c *checker) reportAge(schema *catalog.Schema, e *entry, parent string) {
	old := schema.Support.IsOld()
	if !old || c.Mode != Strict || e.value.Marks()&value.Failed != 0 {
		return
	}
	d := e.atKey(e.value, diag.DeprecatedProperty, "%s is deprecated", c.subject(e.site))
	if successor := strings.Join(schema.ReplacedBy, "."); successor != "" {
		d = d.Advising("use %q", strings.TrimPrefix(successor, parent+"."))
		d = d.Repairing(diag.Repair{Action: diag.Translate, Text: successor})
	}
	c.report(d)
}
