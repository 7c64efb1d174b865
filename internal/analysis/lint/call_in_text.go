package lint

import (
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
)

// callsInText finds calls that YAML has read as text: one inside a string, and
// one that lacks the space after its colon.
func callsInText(p *pass) {
	d := p.Template.Dialect
	readers := []string{d.ParameterFunction, d.ResourceFunction, d.AttributeFunction}
	p.walkValues(func(c *cursor) bool {
		text, place := c.node.Text, c.place
		if len(c.node.Entries()) > 0 && c.node.Entries()[0].Value.Is(syntax.Null) { // {get_param:name}
			text = c.node.Entries()[0].Name
			place = func() syntax.Place { return c.place().Key(text).AsKey() }
		}
		if !strings.Contains(text, ":") {
			return true
		}
		for _, function := range readers {
			before, after, found := strings.Cut(text, function+":")
			if !found {
				continue
			}
			name := strings.TrimLeft(after, " [")
			name = name[:strings.IndexAny(name+" ", " ,]}\n")]
			if p.Template.Parameters.Get(name) == nil && p.Template.Resources.Get(name) == nil {
				continue
			}
			switch {
			case before == "" && !strings.HasPrefix(after, " "):
				p.report(c.node, diag.New(diag.UnevaluatedCall, place(), "%s is not called, because its colon has no space after it", function))
			case c.node.Is(syntax.String) && strings.HasSuffix(strings.TrimRight(before, " "), "{"):
				p.report(c.node, diag.New(diag.UnevaluatedCall, place().Inside(len(before), len(before)+len(function)),
					"%s is not called inside a string; unquote it, or put its value in through a placeholder", function))
			default:
				continue
			}
			p.mentioned[name] = true
		}
		return true
	})
}
