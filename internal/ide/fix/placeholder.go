package fix

import (
	"cmp"
	"slices"
	"strings"

	"heat-ls/internal/catalog"
	"heat-ls/internal/ide/edit"
	"heat-ls/internal/value"
)

// todo marks what the author still has to fill in.
const todo = "TODO"

// formatExamples pass the custom constraints that are checked offline. The
// addresses are those set aside for documentation.
var formatExamples = map[string]string{
	"ip_addr":         "192.0.2.1",
	"ip_or_cidr":      "192.0.2.1",
	"net_cidr":        "192.0.2.0/24",
	"mac_addr":        "00:00:5e:00:53:01",
	"dns_name":        "todo",
	"rel_dns_name":    "todo",
	"dns_domain":      "example.org.",
	"iso_8601":        "2000-01-01T00:00:00Z",
	"cron_expression": "0 0 * * *",
	"timezone":        "UTC",
	"json_string":     "{}",
}

// placeholder returns a value that a schema accepts, for the author to replace. A secret gets none of its allowed values.
func placeholder(schema *catalog.Schema, isSecret bool) edit.Value {
	if schema == nil {
		return edit.String(todo)
	}
	text, number, least := todo, "1", 0
	for _, c := range schema.Constraints {
		switch c.Kind {
		case value.AllowedValues:
			if len(c.Allowed) > 0 && schema.Type != value.ListProperty && !isSecret {
				return edit.Known(c.Allowed[0], edit.Value{})
			}
		case value.Custom:
			text = cmp.Or(formatExamples[c.Text], text)
		case value.Length:
			n, _ := c.Min.Int()
			least = int(min(max(n, 0), maxPlaceholderLength))
			if most, ok := c.Max.Int(); ok && most >= 0 && most < int64(len(text)) {
				text = text[:most]
			}
		case value.Range:
			for _, bound := range []value.Value{c.Max, c.Min} {
				if bound.Is(value.Number) {
					number, _ = value.JSONText(bound)
				}
			}
		default:
		}
	}
	switch schema.Type {
	case value.IntegerProperty, value.NumberProperty:
		return edit.Literal(number)
	case value.BooleanProperty:
		return edit.Literal("false")
	case value.ListProperty:
		return edit.List(slices.Repeat([]edit.Value{placeholder(schema.Item, isSecret)}, max(least, 1))...)
	case value.MapProperty:
		var fields []edit.Field
		for _, name := range schema.Keys.Names() {
			if key := schema.Keys[name]; key.Required {
				fields = append(fields, edit.Field{Name: name, Value: placeholder(key, isSecret)})
			}
		}
		return edit.Map(fields...)
	default:
		return edit.String(text + strings.Repeat("_", max(least-len(text), 0)))
	}
}

// maxPlaceholderLength keeps a placeholder readable, whatever length is demanded.
const maxPlaceholderLength = 64
