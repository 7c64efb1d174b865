// Package lint finds mistakes that Heat lets through. A rule looks at one template or
// environment. It is one file, which defines its code and registers it, and an
// example in the explain package.
package lint

import (
	"slices"

	"heat-ls/internal/analysis"
	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/memo"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
	"heat-ls/internal/value"
)

// rule has a function for each kind of file that it looks at.
type rule struct {
	template    func(*pass)
	environment func(*file, *environment.File)
	// document is for both kinds.
	document func(*file)
	// late rules read what the others have reported or mentioned.
	late bool
}

var earlyRules, lateRules []rule

func register(r rule) {
	if r.late {
		lateRules = append(lateRules, r)
	} else {
		earlyRules = append(earlyRules, r)
	}
}

// Run applies every rule to a template, with the types and values of one of its uses, which may be nil.
func Run(t *template.Template, cat *catalog.Catalog, use *analysis.Use) []diag.Diagnostic {
	p := &pass{Template: t, catalog: cat, use: use, file: newFile(t.File, t.Doc), mentioned: map[string]bool{}}
	for e := range t.Expressions() {
		e.Walk(func(e *functions.Expr) bool {
			if len(e.Problems) > 0 {
				p.mention(e.Node)
			} else if e.Form == functions.Call {
				p.calls = append(p.calls, e)
			}
			return true
		})
	}
	p.references = make([]functions.Reference, 0, len(p.calls))
	for e := range t.Expressions() {
		p.references = functions.AppendReferences(p.references, e)
	}
	p.substitutions = p.findSubstitutions()
	for _, r := range slices.Concat(earlyRules, lateRules) {
		if r.document != nil {
			r.document(p.file)
		} else if r.template != nil {
			r.template(p)
		}
	}
	return p.found
}

// RunEnvironment applies the rules that need no template to an environment.
func RunEnvironment(env *environment.File) []diag.Diagnostic {
	f := newFile(env.Name, env.Doc)
	for _, r := range slices.Concat(earlyRules, lateRules) {
		if r.document != nil {
			r.document(f)
		} else if r.environment != nil {
			r.environment(f, env)
		}
	}
	return f.found
}

// file collects the findings in one document.
type file struct {
	name  string
	doc   *syntax.Document
	found []diag.Diagnostic
	// reported holds the nodes that the findings are about, for the late rules.
	reported map[subject]bool
}

func newFile(name string, doc *syntax.Document) *file {
	return &file{name: name, doc: doc, reported: map[subject]bool{}}
}

type subject struct {
	code diag.Code
	node *syntax.Node
}

func (f *file) top() syntax.Place { return syntax.Place{File: f.name} }

// report adds a finding about a node.
func (f *file) report(about *syntax.Node, d diag.Diagnostic) {
	f.reported[subject{d.Code, about}], f.found = true, append(f.found, d)
}

// pass is the rules' view of one template.
type pass struct {
	*file
	Template *template.Template
	catalog  *catalog.Catalog
	use      *analysis.Use
	// calls are the well-formed ones, in every branch.
	calls         []*functions.Expr
	references    []functions.Reference
	substitutions []substitution
	// mentioned are the strings inside calls that are reported as gone wrong.
	mentioned map[string]bool
	// starts holds the values that many references lead into, by a hash of their names.
	starts memo.Map[uint64, value.Value]
}

// typeOf gives a resource's built-in type, or nil if it has none or it is not known.
func (p *pass) typeOf(resource string) *catalog.Type {
	if p.use == nil {
		return nil
	}
	return p.use.BuiltIn(resource)
}

// valueOf gives an expression's value, or an unknown if that must not be shown.
func (p *pass) valueOf(e *functions.Expr) value.Value {
	if p.use != nil {
		if v, _ := p.use.Eval(e); v.Marks()&value.Hidden == 0 {
			return v
		}
	}
	return value.NewUnknown(value.Any)
}

// typeName is a resource's built-in type, or "".
func (p *pass) typeName(resource string) string {
	if t := p.typeOf(resource); t != nil {
		return t.Name
	}
	return ""
}

// parameterRead returns the parameter whose whole value e gives, or nil.
func (p *pass) parameterRead(e *functions.Expr) *template.Parameter {
	if e == nil || e.Form != functions.Call || !e.Parts[0].Node.Is(syntax.String) {
		return nil
	}
	name := e.Parts[0].Node.Text
	if e.Function.Role.MayReadParameter() {
		return p.Template.Parameters.Get(name)
	}
	return nil
}

func (p *pass) mention(node *syntax.Node) {
	syntax.Walk(node, p.top(), func(c *syntax.Visit) bool {
		if c.Node.Is(syntax.String) {
			p.mentioned[c.Node.Text] = true
		}
		return true
	})
}

func (f *file) isReported(code diag.Code, about *syntax.Node) bool {
	return f.reported[subject{code, about}]
}

// walkValues visits the nodes of resources and outputs that Heat reads as values,
// which leaves out conditions.
func (p *pass) walkValues(visit func(*syntax.Visit) bool) {
	values := p.Template.Dialect.Language.Values
	from := func(e *functions.Expr) {
		if e == nil || e.Form == functions.Constant && !e.Value.Known() {
			return
		}
		syntax.Walk(e.Node, e.Place, func(c *syntax.Visit) bool {
			if depth := len(c.Steps); depth >= 2 && c.Steps[depth-1].Index == 0 {
				if f := values.Called(c.Above[depth-2]); f != nil && f.Role == functions.Chooses {
					return false
				}
			}
			return visit(c)
		})
	}
	for _, r := range p.Template.Resources.All {
		from(r.Properties)
		from(r.Metadata)
		from(r.UpdatePolicy)
	}
	for _, o := range p.Template.Outputs.All {
		from(o.Value)
	}
}
