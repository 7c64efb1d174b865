package syntax

import (
	"fmt"
	"strings"

	"gopkg.in/yaml.v3"
)

// converter turns yaml.v3's nodes into ours. It finds their ends, types them
// by YAML 1.1, and refuses what only Heat's loader refuses.
type converter struct {
	builder
	*draft
	locator locator
	// pos is the offset in the draft after the last token that was converted.
	pos              int
	inFlow           bool
	hasByteOrderMark bool

	anchors map[string]*anchor
	// weight grows with each node, aliases expanded; aliased is their share.
	weight, aliased int
	deepest         int
	copied          int // entries, by merge keys
	overLimit       bool
	// misread says that yaml.v3 took text that Heat reads in another way.
	misread bool
}

type anchor struct {
	node           *Node // nil until its end is reached
	weight, height int
}

// bytesPerNode makes a long string weigh as much as several nodes.
const bytesPerNode = 64

const maxCopiedEntries = 4 * MaxAliasNodes

func convert(root *yaml.Node, d *draft) (doc *Document, misread bool) {
	c := converter{builder: builder{doc: &Document{}}, draft: d, locator: locator{text: d.text}}
	c.hasByteOrderMark = strings.Contains(d.text, byteOrderMark)
	if root != nil {
		if n := c.convert(root, false); !n.isOmitted() {
			c.doc.Root = n
		}
	}
	return c.doc, c.misread
}

func (c *converter) fail(span Span, message string) { c.report(Error{Span: span, Message: message}) }

func (c *converter) failLimit(span Span, message string) *Node {
	if !c.overLimit {
		c.report(Error{Span: span, Message: message, Cause: OverLimit})
	}
	c.overLimit = true
	return brokenNode(span)
}

// head is what is written before a node's content.
type head struct {
	anchor, tag Span // in the file
	end         int  // in the draft
	content     int
}

func (c *converter) head(y *yaml.Node) head {
	start := c.locator.offset(y.Line-1, y.Column-1)
	h := head{end: start, content: start}
	wantAnchor := y.Anchor != ""
	// A bare "!" leaves no trace in the node, and may belong to a map's first key.
	wantTag := y.Style&yaml.TaggedStyle != 0 || y.Kind == yaml.ScalarNode || y.Style&yaml.FlowStyle != 0
	for {
		switch char := byteAt(c.text, h.content); {
		case char == '&' && wantAnchor:
			h.end, wantAnchor = propertyEnd(c.text, h.content), false
			h.anchor = c.span(h.content, h.end)
		case char == '!' && wantTag:
			h.end, wantTag = propertyEnd(c.text, h.content), false
			h.tag = c.span(h.content, h.end)
		default:
			return h
		}
		h.content = skipTrivia(c.text, h.end)
	}
}

func (c *converter) convert(y *yaml.Node, isKey bool) *Node {
	if y.Kind == yaml.ScalarNode && y.Value == "" && y.Style == 0 && y.Anchor == "" && !c.isBareTag(y) {
		return c.omitted()
	}
	h := c.head(y)
	if y.Anchor == "" {
		return c.content(y, h, isKey)
	}
	if c.anchors == nil {
		c.anchors, c.doc.anchored = map[string]*anchor{}, map[*Node]*Node{}
	}
	if c.anchors[y.Anchor] != nil {
		c.fail(h.anchor, fmt.Sprintf("anchor %q is already defined, and Heat allows each name only once", y.Anchor))
	}
	a := &anchor{}
	c.anchors[y.Anchor] = a
	weight, deepest := c.weight, c.deepest
	c.deepest = len(c.trail)
	a.node = c.content(y, h, isKey)
	a.weight, a.height = c.weight-weight, c.deepest-len(c.trail)
	c.deepest = max(c.deepest, deepest)
	return a.node
}

// isBareTag tells "!", which is an empty string, from a value that is left out.
func (c *converter) isBareTag(y *yaml.Node) bool {
	at := skipTrivia(c.text, c.pos)
	return byteAt(c.text, at) == '!' && c.locator.offset(y.Line-1, y.Column-1) == at
}

// omitted returns the null that stands after the indicator that was to bring a value.
func (c *converter) omitted() *Node {
	c.weight++
	return c.scalar(Null, Plain, c.span(c.pos, c.pos), "")
}

// pass moves over an indicator if it comes next.
func (c *converter) pass(indicator byte) {
	if at := skipTrivia(c.text, c.pos); byteAt(c.text, at) == indicator && (c.inFlow || isSeparatorAt(c.text, at+1)) {
		c.pos = at + 1
	}
}

func (c *converter) content(y *yaml.Node, h head, isKey bool) *Node {
	c.weight += 1 + len(y.Value)/bytesPerNode
	switch y.Kind {
	case yaml.AliasNode:
		return c.alias(y, h.content)
	case yaml.ScalarNode:
		return c.typed(y, h, isKey)
	}
	if len(c.trail) >= MaxDepth {
		c.skip(y, h)
		n := c.failLimit(c.span(h.content, runeEnd(c.text, h.content)), depthMessage)
		n.Span = c.span(h.content, max(c.pos, h.content))
		return n
	}
	c.deepest = max(c.deepest, len(c.trail)+1)
	n := c.node(List, Block, Span{})
	outer := c.inFlow
	bracketed := c.open(y, h)
	if c.inFlow = y.Style&yaml.FlowStyle != 0; c.inFlow {
		n.Style = Flow
	}
	if y.Kind == yaml.MappingNode {
		c.mapping(n, y)
	} else {
		c.sequence(n, y)
	}
	if c.inFlow = outer; bracketed {
		c.close()
	}
	n.Span = c.span(h.content, max(c.pos, h.content))
	if y.Style&yaml.TaggedStyle != 0 {
		return c.taggedCollection(n, y.Tag, h.tag)
	}
	return seal(n)
}

// open moves into a collection. The map in [key: value] has no brackets.
func (c *converter) open(y *yaml.Node, h head) (bracketed bool) {
	c.pos = h.content
	char := byteAt(c.text, c.pos)
	if y.Style&yaml.FlowStyle == 0 || char != '{' && char != '[' {
		return false
	}
	if len(y.Content) > 0 && y.Content[0].Line == y.Line && y.Content[0].Column == y.Column {
		return false
	}
	c.pos++
	return true
}

func (c *converter) close() {
	for c.pos = skipTrivia(c.text, c.pos); c.pos < len(c.text); c.pos = skipTrivia(c.text, c.pos) {
		if c.pos++; c.text[c.pos-1] == ']' || c.text[c.pos-1] == '}' {
			return
		}
	}
}

// skip moves over a node without converting it.
func (c *converter) skip(y *yaml.Node, h head) {
	switch y.Kind {
	case yaml.AliasNode:
		c.pos = propertyEnd(c.text, h.content)
	case yaml.ScalarNode:
		if y.Value != "" || y.Style != 0 {
			c.scalarSource(y, h)
		}
	default:
		bracketed := c.open(y, h)
		if len(y.Content) > 0 {
			last := y.Content[len(y.Content)-1]
			c.skip(last, c.head(last))
		}
		if bracketed {
			c.close()
		}
	}
}

func (c *converter) alias(y *yaml.Node, start int) *Node {
	c.pos = min(start+1+len(y.Value), len(c.text))
	span := c.span(start, c.pos)
	switch a := c.anchors[y.Value]; {
	case a == nil: // it lies in a part that is nested too deeply
		return brokenNode(span)
	case a.node == nil:
		c.fail(span, fmt.Sprintf("alias %q is inside the value that it stands for, so the value never ends", y.Value))
		return brokenNode(span)
	case c.aliased+a.weight > MaxAliasNodes:
		return c.failLimit(span, aliasMessage)
	case len(c.trail)+a.height > MaxDepth:
		return c.failLimit(span, depthMessage)
	default:
		c.aliased += a.weight
		c.weight += a.weight
		c.deepest = max(c.deepest, len(c.trail)+a.height)
		n := c.node(Null, Alias, span)
		*n = *a.node
		n.Style, n.Span = Alias, span
		c.doc.anchored[n] = a.node
		return n
	}
}

func (c *converter) sequence(n *Node, y *yaml.Node) {
	c.reserveItems(n, len(y.Content))
	for i, item := range y.Content {
		if c.inFlow {
			c.pass(',')
		} else {
			c.pass('-')
		}
		c.enter(Step{Index: i})
		n.Items()[i] = c.convert(item, false)
		c.leave()
	}
}

// scalarSource moves over a scalar, and returns its start, style and text.
func (c *converter) scalarSource(y *yaml.Node, h head) (start int, style Style, text string) {
	start, text = h.content, y.Value
	if c.hasByteOrderMark {
		text = strings.ReplaceAll(text, maskedByteOrderMark, byteOrderMark)
	}
	inner := start
	switch {
	case start >= len(c.text), y.Style&^yaml.TaggedStyle == 0 && text == "":
		start, c.pos = h.end, h.end
		return start, Plain, ""
	case y.Style&(yaml.SingleQuotedStyle|yaml.DoubleQuotedStyle) != 0:
		c.pos, _ = quotedEnd(c.text, start)
		inner, style = start+1, SingleQuoted
		if y.Style&yaml.DoubleQuotedStyle != 0 {
			style = DoubleQuoted
			c.misread = c.misread || strings.Contains(c.text[start:c.pos], `\'`)
		}
	case y.Style&(yaml.LiteralStyle|yaml.FoldedStyle) != 0:
		c.pos, style = blockHeaderEnd(c.text, start), Literal
		if y.Style&yaml.FoldedStyle != 0 {
			style = Folded
		}
		if body := nextLine(c.text, start); skipSpace(text, 0) < len(text) {
			c.pos = foldedEnd(c.text, body, text)
		}
		return start, style, text
	case strings.HasPrefix(c.text[start:], text):
		c.pos = start + len(text)
	default:
		c.pos = foldedEnd(c.text, start, text)
	}
	if style == Plain && c.inFlow {
		c.misread = c.misread || strings.HasSuffix(text, ":") && isFlowIndicator(byteAt(c.text, c.pos))
		if len(c.edits) > 0 {
			text = strings.ReplaceAll(text, maskedQuestionMark, "?")
		}
	}
	if len(c.edits) == 0 && strings.HasPrefix(c.text[inner:], text) {
		text = c.text[inner : inner+len(text)] // lets yaml.v3's copy go
	}
	return start, style, text
}

func blockHeaderEnd(text string, start int) int {
	end := start + 1
	for char := byteAt(text, end); IsDigit(char) || char == '+' || char == '-'; char = byteAt(text, end) {
		end++
	}
	return end
}

// foldedEnd returns the end of a scalar whose source, from start, differs from
// its value only in white space.
func foldedEnd(source string, start int, value string) int {
	end := start
	for i := 0; i < len(value) && end < len(source); {
		if char := value[i]; char > ' ' && char < 0xC2 && char == source[end] {
			i, end = i+1, end+1
		} else if i = skipSpace(value, i); i < len(value) {
			i, end = i+1, min(skipSpace(source, end)+1, len(source))
		}
	}
	return end
}
