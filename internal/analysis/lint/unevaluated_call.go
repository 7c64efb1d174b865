package lint

import (
	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
)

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
		if settings := env.Doc.Root.Get(section); settings != nil {
			for _, entry := range settings.Entries() {
				f.findCalls(entry.Value, f.top().Key(section).Key(entry.Name), functions.HOT(newestHOT).Values, "an environment")
			}
		}
	}
}

func (f *file) findCalls(node *syntax.Node, place syntax.Place, table functions.Table, where string) (found bool) {
	if node == nil || node.Len() == 0 {
		return false
	}
	walk(node, place, func(c *cursor) bool {
		function := called(c.node, table)
		if function == nil || !distinctive(function.Name) && function.Role != functions.ReadsEither || function.Removed {
			return true
		}
		found = true
		f.report(c.node, diag.New(diag.UnevaluatedCall, c.place().Key(function.Name).AsKey(),
			"%s is not called in %s, so this map is passed on as data", function.Name, where))
		return false
	})
	return found
}
