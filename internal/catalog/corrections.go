package catalog

import (
	"maps"
	"sync"

	"heat-ls/internal/value"
)

// textAttributes are declared as another type, but Heat turns their value into text:
// before that release, or always if it is "".
var textAttributes = []struct{ typeName, attribute, before string }{
	{"OS::Manila::Share", "export_locations", "2025.1"},
	{"OS::Cinder::Volume", "multiattach", ""},
}

// correct makes the types say what the release's Heat does, where it declares something else.
func (c *Catalog) correct() {
	for _, row := range textAttributes {
		load := c.types[row.typeName]
		if load == nil || c.AtLeast(row.before) {
			continue
		}
		c.types[row.typeName] = sync.OnceValue(func() *Type {
			t := *load()
			if declared := t.Attributes[row.attribute]; declared != nil {
				attribute := *declared
				attribute.Type, t.Attributes = value.StringProperty, maps.Clone(t.Attributes)
				t.Attributes[row.attribute] = &attribute
			}
			return &t
		})
	}
}
