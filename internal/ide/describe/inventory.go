package describe

import "heat-ls/internal/inventory"

// maxNamesakes is how many of the things that share a name are listed.
const maxNamesakes = 5

// CloudName says what each inventory has under a name or an ID.
func CloudName(kind *inventory.Kind, name string, inventories []*inventory.Inventory) Description {
	var d Description
	for _, pulled := range inventories {
		entries, outcome := kind.Find(pulled, name)
		var lines []Line
		for _, entry := range entries {
			var names []Line
			for _, other := range []string{entry.Name, entry.ID} {
				if other != name && other != "" {
					names = append(names, Code(other))
				}
			}
			lines = append(lines, Join(" · ", append(names, Text("%s", entry.Facts))...))
		}
		switch outcome {
		case inventory.Found, inventory.Ambiguous:
			d = d.Paragraph(Text("In the inventory %s", pulled.Source())).Items(First(lines, maxNamesakes)...)
		case inventory.Absent:
			d = d.Paragraph(Text("Not in the inventory %s", pulled.Source()))
		}
	}
	if len(d) == 0 {
		return nil
	}
	return append(Heading(name, Text("%s", kind.Noun)), d...)
}
