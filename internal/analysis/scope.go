package analysis

import (
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// scope is what the expressions at one position of a definition can read.
type scope struct {
	*evaluation
	// reach is the last stage that Heat takes these expressions to. What would go
	// wrong later is only a warning.
	reach functions.Stage
	// binds says that a reference makes the resource wait for its target.
	binds bool
	// placeholders gives what Heat has before resources exist.
	placeholders bool
	quiet        bool
	assumed      *assumption
}

// assumption is a chain of undecided conditions that are taken to hold.
type assumption struct {
	identity uint64
	outer    *assumption
}

func (e *evaluation) newScope() *scope {
	return &scope{evaluation: e, reach: functions.Evaluating, placeholders: e.role == asPreview}
}

// eval evaluates an optional expression.
func (s *scope) eval(expr *functions.Expr) value.Value {
	if expr == nil {
		return value.Value{}
	}
	v := expr.Eval(s)
	if v.Is(value.Absent) {
		return value.Value{}.Like(v)
	}
	return v
}

func (s *scope) Report(p functions.Problem) {
	if s.quiet {
		return
	}
	f := finding{Diagnostic: p.Diagnostic, stage: p.Stage}
	if p.Stage > s.reach {
		f = f.doubting(diag.Because("Heat does not evaluate this resource's properties"))
	}
	s.add(f)
}

// lookUp asks about a name, and reports the answer's problem where the name is written.
func (s *scope) lookUp(q query, name value.Value, at syntax.Place, stage functions.Stage) answer {
	q.name = name.Str()
	a := s.ask(q)
	a.value = a.value.Marked(name.Marks() & value.Hidden)
	if a.problem == nil {
		return a
	}
	culprit := name
	if a.problem.step >= 0 {
		culprit = q.path[a.problem.step]
	}
	d := a.problem.Blaming(culprit)
	d.Place = culprit.Place(at)
	if q.kind == askCondition && name.Origin().Is(value.Parameter) {
		d = d.Adding(" (a condition that gives a string names another condition; a boolean parameter gives true or false)")
	}
	if (name.Marks()|culprit.Marks())&value.Hidden != 0 {
		d.Message, d.Advice, d.Repair = diag.Textf("the name that a hidden parameter gives here is not defined"), diag.Text{}, diag.Repair{}
	}
	if a.problem.step >= 0 {
		stage = functions.Checking
	} else if q.kind == askReference && !s.binds {
		d = d.Later()
	}
	s.Report(functions.Problem{Stage: stage, Diagnostic: d})
	return a
}

func (s *scope) Parameter(name value.Value, at syntax.Place) value.Value {
	a := s.lookUp(query{kind: askParameter}, name, at, functions.Evaluating)
	return a.value.From(&value.Origin{Source: value.Parameter, Secret: name.Marks()&value.Hidden != 0, Place: at, Name: name.Str()})
}

func (s *scope) Either(name value.Value, at syntax.Place) value.Value {
	if s.ask(query{kind: askIsResource, name: name.Str()}).value.Bool() {
		return s.Resource(name, at)
	}
	return s.Parameter(name, at)
}

func (s *scope) Resource(name value.Value, at syntax.Place) value.Value {
	v := s.refer(query{kind: askReference}, name, at)
	if s.placeholders && v.Marks()&value.Failed == 0 {
		v = s.ask(query{kind: askPlaceholder, name: name.Str()}).value.Marked(name.Marks() & value.Hidden)
	}
	return v.From(&value.Origin{Source: value.Computed, Place: at, Detail: &value.Detail{Resource: name.Str()}})
}

func (s *scope) Attribute(resource value.Value, path []value.Value, at syntax.Place) value.Value {
	v := s.refer(query{kind: askAttribute, detail: &detail{path: path}}, resource, at)
	if s.placeholders && v.Marks()&value.Failed == 0 {
		return value.Value{}.From(&value.Origin{Source: value.Computed, Place: at})
	}
	origin := &value.Origin{Source: value.Attribute, Place: at, Name: resource.Str()}
	for _, step := range path {
		v = v.Marked(step.DeepMarks() & value.Hidden)
		if index, ok := step.Int(); ok && index >= 0 {
			origin.Steps = origin.Steps.Item(int(index))
		} else {
			origin.Steps = origin.Steps.Key(step.Str())
		}
	}
	origin.Detail = &value.Detail{Resource: resource.Str(), Path: path, Depth: len(path)}
	if v.Marks()&value.Hidden == 0 && value.NewList(path...).Known() {
		v = v.Named(strings.TrimSuffix(resource.Str()+"."+origin.Steps.String(), "."))
	}
	return v.From(origin)
}

// refer looks a resource up, and notes the dependency.
func (s *scope) refer(q query, name value.Value, at syntax.Place) value.Value {
	s.mentionsResource = true
	stage := functions.Checking
	if s.binds {
		stage = functions.Parsing
	}
	a := s.lookUp(q, name, at, stage)
	if a.problem != nil && a.problem.step < 0 || s.placeholders || s.blind {
		return a.value
	}
	if s.binds {
		s.unit.needs = append(s.unit.needs, need{from: s.unit.id.name, to: name.Str(), place: name.Place(at), guard: s.guard()})
	}
	if a.guard != 0 && s.assumed == nil {
		s.Report(functions.Problem{Stage: stage, Diagnostic: diag.New(diag.DisabledResource, name.Place(at),
			"%s has a condition and this reference has none, so Heat fails whenever that condition is false",
			name).Doubting(diag.Because("the condition may always hold").SettledBy("put this under the same condition"))})
	}
	return a.value
}

func (s *scope) Condition(name value.Value, at syntax.Place) value.Value {
	stage := functions.Parsing // Heat decides an "if" as it parses it
	if s.unit.id.kind == conditionUnit {
		stage = functions.Evaluating
	}
	a := s.lookUp(query{kind: askCondition}, name, at, stage)
	for assumed := s.assumed; assumed != nil && a.guard != 0; assumed = assumed.outer {
		if assumed.identity|negated == a.guard|negated {
			return value.NewBool(assumed.identity == a.guard)
		}
	}
	return a.value
}

func (s *scope) File(name value.Value, literal bool, at syntax.Place) value.Value {
	if literal {
		return s.ask(query{kind: askFile, name: name.Str()}).value
	}
	if strings.Contains(name.Str(), ":/") {
		return value.NewUnknown(value.String)
	}
	s.Report(functions.Problem{Stage: functions.Evaluating, Diagnostic: diag.New(diag.MissingFile, name.Place(at),
		"the client sends a file only if its name is written out in the call, so Heat will not have %s", name)})
	return value.NewFailed()
}

func (s *scope) Mappings() value.Value { return s.ask(query{kind: askMappings}).value }

func (s *scope) Facade(_ string, at syntax.Place) value.Value {
	if s.role == asRoot && s.chosen && !s.blind {
		s.Report(functions.Problem{Stage: functions.Evaluating, Diagnostic: diag.New(diag.BadArguments, at,
			"only a nested template has a parent resource to read, and this one is the root of its stack")})
		return value.NewFailed()
	}
	return value.NewUnknown(value.Any)
}

func (s *scope) Zones() value.Value { return value.NewUnknown(value.List) }

func (s *scope) Assume(condition *functions.Expr, holds bool) functions.Scope {
	identity := s.identify(condition)
	if !holds {
		identity ^= negated
	}
	return s.assuming(identity)
}

func (s *scope) assuming(identity uint64) *scope {
	inner := *s
	inner.assumed = &assumption{identity, s.assumed}
	return &inner
}

// guard identifies all that is assumed here. It is 0 if nothing is.
func (s *scope) guard() uint64 {
	var guard uint64
	for assumed := s.assumed; assumed != nil; assumed = assumed.outer {
		guard = joinGuards(guard, assumed.identity)
	}
	return guard
}

func (s *scope) Skip(branch *functions.Expr) {
	// Plain data can be wrong for a property, but not for an output.
	if branch != nil && (branch.Form != functions.Constant || s.unit.id.kind == resourceUnit) {
		s.unit.skips = true
	}
}
