package syntax

import (
	"encoding/base64"
	"errors"
	"fmt"
	"strings"

	"gopkg.in/yaml.v3"
)

// typed converts a scalar.
func (c *converter) typed(y *yaml.Node, h head, isKey bool) *Node {
	start, style, text := c.scalarSource(y, h)
	span := c.span(start, c.pos)
	if text == standIn && c.isStandIn(start) {
		return brokenNode(span)
	}
	kind, culprit := String, span
	var err error
	switch {
	case isKey && (y.Tag == "!!merge" || text == "=" && y.Style == 0):
	case y.Style&yaml.TaggedStyle != 0:
		kind, text, err = resolveTagged(y.Tag, text)
		culprit = h.tag
	case h.tag != Span{} && text == "" && style == Plain:
	case style == Plain || h.tag != Span{}:
		kind, text, err = resolvePlain(text)
	}
	if err != nil {
		c.fail(culprit, err.Error())
		return brokenNode(span)
	}
	return c.scalar(kind, style, span, text)
}

func resolveTagged(tag, text string) (Kind, string, error) {
	kind, err := String, error(nil)
	switch tag {
	case "!!str", "!!timestamp":
	case "!!null":
		kind, text = Null, ""
	case "!!bool":
		if kind, text, _ = resolvePlain(strings.ToLower(text)); kind != Bool {
			return Broken, "", tagError(tag)
		}
	case "!!int":
		kind = Int
		text, err = parseInt(text)
	case "!!float":
		kind = Float
		text, err = parseFloat(text)
	case "!!binary":
		text, err = decodeBinary(text)
	default:
		return Broken, "", tagError(tag)
	}
	if err != nil {
		return Broken, "", tagError(tag)
	}
	return kind, text, nil
}

// decodeBinary ignores what is not base64, as Python does.
func decodeBinary(text string) (string, error) {
	data, err := base64.RawStdEncoding.DecodeString(strings.Map(func(r rune) rune {
		if r < 0x80 && r != '_' && r != '-' && isNameByte(byte(r)) || r == '+' || r == '/' {
			return r
		}
		return -1
	}, text))
	return strings.ToValidUTF8(string(data), "\uFFFD"), err
}

func tagError(tag string) error {
	switch tag {
	case "!!str", "!!timestamp", "!!null", "!!bool", "!!int", "!!float", "!!binary", "!!map", "!!seq", "!!set", "!!omap", "!!pairs":
		return fmt.Errorf("the value is not of the type that the tag %q names", tag)
	case "!Ref", "!Condition":
		return fmt.Errorf("CloudFormation's short form %q does not work in Heat; write {%s: ...}", tag, tag[1:])
	case "!And", "!Base64", "!Equals", "!FindInMap", "!GetAZs", "!GetAtt", "!If", "!Join", "!Not", "!Or", "!Select", "!Split":
		return fmt.Errorf(`CloudFormation's short form %q does not work in Heat; write {"Fn::%s": ...}`, tag, tag[1:])
	}
	// The tag is not quoted, since it may be a password that starts with "!".
	return errors.New(`"!" starts a YAML tag, and Heat knows only the standard ones; put the value in quotes if it is text`)
}

// taggedCollection gives sets and pairs the shape that they have in JSON.
func (c *converter) taggedCollection(n *Node, tag string, tagSpan Span) *Node {
	switch {
	case n.Kind == Broken, tag == "!!map" && n.Kind == Map, tag == "!!seq" && n.Kind == List:
		return seal(n)
	case tag == "!!set" && n.Kind == Map:
		set := c.node(List, n.Style, n.Span)
		keys := c.reserveItems(set, len(n.Entries()))
		for i, entry := range n.Entries() {
			keys[i] = entry.Key
		}
		return seal(set)
	case (tag == "!!omap" || tag == "!!pairs") && n.Kind == List && c.makePairs(n):
		return seal(n)
	}
	c.fail(tagSpan, tagError(tag).Error())
	return brokenNode(n.Span)
}

func (c *converter) makePairs(list *Node) bool {
	for i, item := range list.Items() {
		if len(item.Entries()) != 1 {
			return false
		}
		pair := c.node(List, item.Style, item.Span)
		copy(c.reserveItems(pair, 2), []*Node{item.Entries()[0].Key, item.Entries()[0].Value})
		list.Items()[i] = seal(pair)
	}
	return true
}
