package lint

import (
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
)

var codeUnevaluatedCall = diag.Rule{
	Code: "unevaluated-call", Severity: diag.Warning, Explains: true,
	Summary: "A call stands in a default, an environment or a string, where Heat evaluates nothing.",
}.Define()

func init() {
	register(rule{template: func(p *pass) { callsInDefaults(p); callsInText(p) }, environment: (*file).callsInSettings})
}

// callsInDefaults finds calls in parameters' defaults, which are plain data.
func callsInDefaults(p *pass) {
	for _, parameter := range p.Template.Parameters.All {
		if node, place := p.defaultOf(parameter); p.findCalls(node, place, p.Template.Dialect.Language.Values, "a default") {
			p.mention(node)
		}
	}
}

// defaultOf returns a parameter's default as it is written, or nil.
func (p *pass) defaultOf(parameter *template.Parameter) (*syntax.Node, syntax.Place) {
	key := p.Template.Dialect.ParameterKeys.Name(template.RoleDefault)
	return parameter.Node.Get(key), parameter.Place.Key(key)
}

// newestHOT is a date later than every version.
const newestHOT = "9999"

func (f *file) callsInSettings(env *environment.File) {
	for _, section := range []string{environment.ParametersKey, environment.DefaultsKey} {
		for _, entry := range env.Doc.Root.Get(section).Entries() {
			f.findCalls(entry.Value, f.top().Key(section).Key(entry.Name), functions.HOT(newestHOT).Values, "an environment")
		}
	}
}

func (f *file) findCalls(node *syntax.Node, place syntax.Place, table functions.Table, where string) (found bool) {
	if node.Len() == 0 {
		return false
	}
	syntax.Walk(node, place, func(c *syntax.Visit) bool {
		function := table.Called(c.Node)
		if function == nil || !distinctive(function.Name) && function.Role != functions.ReadsEither || function.Removed {
			return true
		}
		found = true
		f.report(c.Node, diag.New(codeUnevaluatedCall, c.Place().Key(function.Name).AsKey(),
			"%s is not called in %s, so this map is passed on as data", function.Name, where))
		return false
	})
	return found
}

// callsInText finds calls that YAML has read as text: one inside a string, and
// one that lacks the space after its colon.
func callsInText(p *pass) {
	d := p.Template.Dialect
	readers := []string{d.ParameterFunction, d.ResourceFunction, d.AttributeFunction}
	p.walkValues(func(c *syntax.Visit) bool {
		text, place := c.Node.Text, c.Place
		if len(c.Node.Entries()) > 0 && c.Node.Entries()[0].Value.Is(syntax.Null) { // {get_param:name}
			text = c.Node.Entries()[0].Name
			place = func() syntax.Place { return c.Place().Key(text).AsKey() }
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
				p.report(c.Node, diag.New(codeUnevaluatedCall, place(), "%s is not called, because its colon has no space after it", function))
			case c.Node.Is(syntax.String) && strings.HasSuffix(strings.TrimRight(before, " "), "{"):
				p.report(c.Node, diag.New(codeUnevaluatedCall, place().Inside(len(before), len(before)+len(function)),
					"%s is not called inside a string; unquote it, or put its value in through a placeholder", function))
			default:
				continue
			}
			p.mentioned[name] = true
		}
		return true
	})
}
