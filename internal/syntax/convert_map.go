package syntax

import (
	"slices"

	"gopkg.in/yaml.v3"
)

func (c *converter) mapping(n *Node, y *yaml.Node) {
	n.Kind = Map
	c.reserve(n, len(y.Content)/2)
	var merged []*Node
	var numbers map[string]string // the first name of each key that is a number
	for pair := range slices.Chunk(y.Content, 2) {
		if c.inFlow {
			c.pass(',')
		}
		before := c.pos
		c.pass('?')
		c.doc.outOfOrder = c.doc.outOfOrder || c.pos != before || pair[0].Tag == "!!merge"
		c.enter(Step{Index: -1})
		key := c.convert(pair[0], true)
		name := keyName(key)
		if number, ok := numericKey(key); ok {
			if numbers == nil {
				numbers = map[string]string{}
			}
			if first, seen := numbers[number]; seen {
				name = first
			}
			numbers[number] = name
		}
		c.trail[len(c.trail)-1] = trailStep{Step: Step{Key: name, Index: -1}}
		c.pass(':')
		value := c.convert(pair[1], false)
		c.leave()
		switch {
		case pair[0].Tag == "!!merge":
			merged = append(merged, c.mergeSources(n, key, value)...)
		case key.Kind == Map && c.inFlow && value.isOmitted():
			c.fail(key.Span, "the braces are doubled, which makes a map the key of another; use one pair, or quotes if this is text")
			n.Kind = Broken
		case key.Kind == Map || key.Kind == List:
			c.fail(key.Span, "a key cannot be a map or a list; put it in quotes if it is text")
			n.Partial = true
		case key.Kind == Broken:
			n.Partial = true
		default:
			c.putOwn(n, Entry{Name: name, Key: key, Value: value})
		}
	}
	if n.Kind == Broken {
		*n = Node{Kind: Broken}
	} else if len(merged) > 0 {
		c.merge(n, merged)
	}
}

// mergeSources returns the maps that a merge key brings into n, weakest first.
func (c *converter) mergeSources(n, key, value *Node) []*Node {
	sources := []*Node{value}
	if value.Kind == List {
		sources = slices.Clone(value.Items())
		slices.Reverse(sources)
	}
	return slices.DeleteFunc(sources, func(source *Node) bool {
		if source.Kind != Map && source.Kind != Broken {
			span := source.Span
			if source.isOmitted() || value.Style == Alias {
				span = Span{key.Span.Start, value.Span.End}
			}
			c.fail(span, `"<<" merges only a map or a list of maps`)
		}
		n.Partial = n.Partial || source.Partial || source.Kind != Map
		return source.Kind != Map
	})
}

// merge puts the entries of the sources before n's own, which override them.
func (c *converter) merge(n *Node, sources []*Node) {
	sources = append(sources, NewMap(n.Entries()...))
	count := 0
	for _, source := range sources {
		count += len(source.Entries())
	}
	// Merging copies entries, and maps written inside each other copy them again.
	if c.copied += count; c.copied > maxCopiedEntries {
		c.failLimit(c.span(max(c.pos-1, 0), c.pos), aliasMessage)
		n.Partial = true
		return
	}
	c.reserve(n, count)
	for _, source := range sources {
		for _, entry := range source.Entries() {
			n.put(entry)
		}
	}
}
