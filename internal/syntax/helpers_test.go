package syntax

import (
	"strconv"
	"strings"
	"testing"
)

// show prints a tree on one line. Strings are quoted, "!" is Broken, and "…"
// ends a Partial collection.
func show(n *Node) string {
	if n == nil {
		return "nothing"
	}
	var members []string
	for _, item := range n.Items() {
		members = append(members, show(item))
	}
	for _, entry := range n.Entries() {
		members = append(members, entry.Name+": "+show(entry.Value))
	}
	if n.Partial {
		members = append(members, "…")
	}
	switch n.Kind {
	case Null:
		return "null"
	case String:
		return strings.ReplaceAll(strconv.Quote(n.Text), `"`, "'")
	case List:
		return "[" + strings.Join(members, ", ") + "]"
	case Map:
		return "{" + strings.Join(members, ", ") + "}"
	case Broken:
		return "!"
	}
	return n.Text
}

// unmark removes each «span» mark from a fixture and returns the spans.
func unmark(marked string) (text string, spans []Span) {
	for {
		before, rest, found := strings.Cut(marked, "«")
		if text += before; !found {
			return text, spans
		}
		var inside string
		inside, marked, _ = strings.Cut(rest, "»")
		spans = append(spans, Span{len(text), len(text) + len(inside)})
		text += inside
	}
}

func mark(text string, s Span) string {
	return text[:s.Start] + "«" + text[s.Start:s.End] + "»" + text[s.End:]
}

func parseClean(t testing.TB, text string) *Document {
	t.Helper()
	d := Parse(text)
	if len(d.Errors) > 0 {
		t.Fatalf("%q: %s", mark(text, d.Errors[0].Span), d.Errors[0].Message)
	}
	return d
}

func mustLookup(t testing.TB, d *Document, dotted string) *Path {
	t.Helper()
	path, ok := d.Lookup(dotted)
	if !ok {
		t.Fatalf("%q has no path %s", d.Text, dotted)
	}
	return path
}

// brokenCase is a text with each error marked, words of the first message, and the tree.
type brokenCase struct{ marked, message, tree string }

func (c brokenCase) check(t *testing.T) {
	t.Helper()
	text, spans := unmark(c.marked)
	d := Parse(text)
	if got := show(d.Root); got != c.tree {
		t.Errorf("%q:\n got %s\nwant %s", c.marked, got, c.tree)
	}
	if len(d.Errors) != len(spans) {
		t.Errorf("%q: got errors %v", c.marked, d.Errors)
		return
	}
	for i, e := range d.Errors {
		if e.Span != spans[i] || i == 0 && !strings.Contains(e.Message, c.message) {
			t.Errorf("%q: got %q: %s", c.marked, mark(text, e.Span), e.Message)
		}
	}
}

// eachPath visits every value of a tree, through aliases.
func eachPath(n *Node, path *Path, visit func(*Path, *Node)) {
	if n == nil {
		return
	}
	visit(path, n)
	for i, item := range n.Items() {
		eachPath(item, path.Item(i), visit)
	}
	for _, entry := range n.Entries() {
		eachPath(entry.Value, path.Key(entry.Name), visit)
	}
}

const sampleYAML = `heat_template_version: wallaby
description: >
  A web server 🚀
  on its own network.

parameters:
  size: &size {type: number, default: 0x10} # in GB
  spare: *size
  "quoted name":
    <<: *size
    label: 'it''s "new"'
resources:
  web.1:
    type: OS::Nova::Server
    properties:
      name: "caf\u00e9 \
        bar"
      networks:
      - network: {get_attr: [lan, 0]}
        port:
      - - é
        - http://example.com/?q=1
      user_data: |
        #!/bin/sh
          echo "$x: y"
      tags: [a?b, two
        lines]
outputs: {}
`

const sampleJSON = `{
  "AWSTemplateFormatVersion": "2010-09-09",
  "Resources": {
    "Web 🚀": {
      "Type": "AWS::EC2::Instance",
      "Properties": {
        "UserData": {"Fn::Join": ["", ["a\/b\n", {"Ref": "Key"}, 1e3, null]]}
      }
    }
  }
}
`
