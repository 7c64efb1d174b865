// Package lint finds mistakes that Heat lets through. Each rule has its own
// file, and looks at one template or environment.
package lint

import (
	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
	"heat-ls/internal/value"
)

// Input is a template and what is known of its surroundings. The functions may be nil.
type Input struct {
	Template *template.Template
	Catalog  *catalog.Catalog
	// TypeOf gives a resource's built-in type, or nil if it has none or it is not known.
	TypeOf func(resource string) *catalog.Type
	// InInterface reports whether a caller passes the parameter, or the targets of
	// one registry name share it.
	InInterface func(parameter string) bool
	// Eval evaluates an expression in one use of the template.
	Eval func(*functions.Expr) (value.Value, []diag.Diagnostic)
}

// Run applies every rule to a template.
func Run(in Input) []diag.Diagnostic {
	t := in.Template
	if t.Doc.Jinja {
		return nil
	}
	p := &pass{Input: in, file: file{name: t.File, doc: t.Doc}, mentioned: map[string]bool{}, starts: map[uint64]value.Value{}}
	for e := range t.Expressions() {
		p.references = functions.AppendReferences(p.references, e)
		e.Walk(func(e *functions.Expr) bool {
			if len(e.Problems) > 0 {
				p.mention(e.Node)
			} else if e.Form == functions.Call {
				p.calls = append(p.calls, e)
			}
			return true
		})
	}
	p.substitutions = p.findSubstitutions()
	p.duplicateKeys()
	p.badIgnores()
	for _, rule := range []func(*pass){
		unknownFunctions, strayKeys, callsInDefaults, callsInText, ignoredArguments, misplacedKeys,
		neverEqual, booleanText, placeholders, floatingIPRaces, unreplacedIndexes, deadPaths,
		changedScalars, listSpaces,
		unused, // last, because it reads what the others mention
	} {
		rule(p)
	}
	return p.found
}

// RunEnvironment applies the rules that need no template to an environment.
func RunEnvironment(env *environment.File) []diag.Diagnostic {
	if env.Doc.Jinja {
		return nil
	}
	f := &file{name: env.Name, doc: env.Doc}
	f.duplicateKeys()
	f.badIgnores()
	f.changedSettings()
	f.callsInSettings(env)
	return f.found
}

// file collects the findings in one document.
type file struct {
	name  string
	doc   *syntax.Document
	found []diag.Diagnostic
	seen  map[sighting]bool
}

type sighting struct {
	code diag.Code
	span syntax.Span
}

func (f *file) top() syntax.Place { return syntax.Place{File: f.name} }

// report adds a finding about a node, once however many aliases lead to it.
func (f *file) report(about *syntax.Node, d diag.Diagnostic) {
	key := sighting{d.Code, f.doc.Anchored(about).Span}
	if f.seen == nil {
		f.seen = map[sighting]bool{}
	}
	if !f.seen[key] {
		f.seen[key] = true
		f.found = append(f.found, d)
	}
}

// pass is the rules' view of one template.
type pass struct {
	Input
	file
	// calls are the well-formed ones, in every branch.
	calls         []*functions.Expr
	references    []functions.Reference
	substitutions []substitution
	// mentioned are the strings inside calls that are reported as gone wrong.
	mentioned map[string]bool
	// starts holds the values that many references lead into, by a hash of their names.
	starts map[uint64]value.Value
}

func (p *pass) typeOf(resource string) *catalog.Type {
	if p.TypeOf == nil {
		return nil
	}
	return p.TypeOf(resource)
}

// valueOf gives an expression's value, or an unknown if that must not be shown.
func (p *pass) valueOf(e *functions.Expr) value.Value {
	if p.Eval != nil {
		if v, _ := p.Eval(e); v.Marks()&value.Hidden == 0 {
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
	if role := e.Function.Role; role == functions.ReadsParameter || role == functions.ReadsEither {
		return p.Template.Parameters.Get(name)
	}
	return nil
}

func (p *pass) mention(node *syntax.Node) {
	walk(node, p.top(), func(c *cursor) bool {
		if c.node.Is(syntax.String) {
			p.mentioned[c.node.Text] = true
		}
		return true
	})
}

func (f *file) isReported(code diag.Code, about *syntax.Node) bool {
	return f.seen[sighting{code, f.doc.Anchored(about).Span}]
}
