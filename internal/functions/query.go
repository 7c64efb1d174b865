package functions

import (
	"heat-ls/internal/diag"
	"heat-ls/internal/functions/yaql"
	"heat-ls/internal/value"
)

const expressionWanted = "a string as its expression"

var yaqlQuery = &Function{
	Name: "yaql", Signature: "yaql: {expression, data?}", Snippet: `{expression: "${1:\$.data}", data: ${2:value}}`,
	Summary: "Evaluates an expression of the YAQL query language on some data.",
	Arguments: []Argument{
		{"expression", "The YAQL expression."},
		{"data", "What the expression reads as $.data. The default is an empty map."},
	},
	Keys: []string{"expression", "data"},
	shape: func(c *call, arg *Expr) {
		if c.writtenMap(arg, true, "expression") {
			c.stage = Checking
			c.query = c.parseQuery(sketch(arg.Key("expression")))
		}
	},
	gather: gatherSlots, apply: applyYaql,
}

// parseQuery returns nil for an expression that is unknown or cannot be parsed.
func (c *call) parseQuery(text value.Value) *yaql.Expression {
	if !c.need(text, value.String, expressionWanted) || text.IsUnknown() {
		return nil
	}
	query, err := yaql.Parse(text.Str())
	if err != nil {
		c.reportQuery(err, text, value.Value{})
		return nil
	}
	return query
}

func applyYaql(c *call, arg value.Value) value.Value {
	text, query := arg.Field("expression"), c.query
	if query == nil {
		if query = c.parseQuery(text); query == nil {
			return value.NewUnknown(value.Any)
		}
	}
	data, given := arg.Get("data")
	if !given {
		data = value.NewMap(nil, nil)
	}
	if c.gaveUp = !c.scope.Spend(0, c.namePlace()); c.gaveUp {
		return value.NewUnknown(value.Any)
	}
	result, err := query.Eval(data)
	if err != nil && err.Kind == yaql.OverLimit {
		c.scope.Spend(TimeoutWork, c.namePlace())
	}
	if err != nil && data.DeepMarks()&value.Failed == 0 {
		c.reportQuery(err, text, data)
	}
	return result
}

func (c *call) reportQuery(err *yaql.Error, text, data value.Value) {
	code := [...]diag.Code{
		yaql.Malformed: diag.YaqlSyntax, yaql.Failed: diag.YaqlFailure,
		yaql.OverQuota: diag.HeatLimit, yaql.OverLimit: diag.CheckerLimit,
	}[err.Kind]
	d := diag.New(code, text.Place(c.Place), "%s", diag.Detail{Of: text, Shown: err.Message, Instead: c.Function.Name + " cannot evaluate its hidden expression"})
	if err.Discreet != "" {
		d.Message = diag.Textf("%s", diag.Detail{Of: value.NewList(text, data), Shown: err.Message, Instead: err.Discreet})
	}
	if text.Origin().IsWritten() {
		d.Place = d.Place.Inside(err.Span.Start, err.Span.End)
	} else if err.Kind == yaql.Malformed {
		d = d.Blaming(text)
	}
	if d.IsError() {
		c.fail(d)
		return
	}
	c.gaveUp = true
	c.report(d)
}
