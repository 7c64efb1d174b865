package analysis

import (
	"path/filepath"
	"slices"
	"unicode/utf8"

	"heat-ls/internal/analysis/properties"
	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
	"heat-ls/internal/value"
)

type queryKind uint8

const (
	askInput queryKind = iota
	askEnvironmentDefault
	askDeferred
	askParameter
	askCondition
	askSwitch
	askIsResource
	askReference
	askPlaceholder
	askAttribute
	askPeer
	askTarget
	askTemplateFile
	askFile
	askMappings
)

// query is one read of something outside a unit's own definition.
type query struct {
	kind  queryKind
	blind bool
	name  string
	*detail
}

// detail is what only some queries need.
type detail struct {
	// path is an attribute's name and the steps below it.
	path []value.Value
	// member and registry say where a type is looked up.
	member   string
	registry *environment.Registry
}

type answer struct {
	value   value.Value
	problem *problem
	// guard is not 0 for an undecided condition, or a resource under one; see evaluation.identify.
	guard  uint64
	target *target
	peer   *properties.Peer
	hash   uint64
}

// problem is why a query has no good answer. The scope that asked gives it a place.
type problem struct {
	diag.Diagnostic
	// step is the position of the culprit in the query's path, or -1 for its name.
	step int
}

func newProblem(code diag.Code, format string, args ...any) diag.Diagnostic {
	return diag.New(code, syntax.Place{}, format, args...)
}

func failure(d diag.Diagnostic) answer {
	return answer{value: value.NewFailed(), problem: &problem{d, -1}}
}

// undefined answers for a name that a section lacks.
func undefined(code diag.Code, noun, name string, names []string, partial bool) answer {
	if partial {
		return answer{value: value.NewFailed()}
	}
	return failure(newProblem(code, "there is no %s %q", noun, name).Suggesting(name, names))
}

func (q query) key() uint64 {
	key := value.Mix(uint64(q.kind)<<1|value.Bit(q.blind), value.HashText(q.name))
	if q.detail == nil {
		return key
	}
	for _, step := range q.path {
		key = value.Mix(key, step.Hash())
	}
	if q.registry != nil {
		key = value.Mix(key, q.registry.Hash(), value.HashText(q.member))
	}
	return key
}

func (b *builder) answer(q query) answer {
	key := q.key()
	if a, ok := b.answers[key]; ok {
		return a
	}
	a := b.compute(q)
	a.hash = value.Mix(a.hash, a.value.Hash(), a.guard)
	if p := a.problem; p != nil {
		a.hash = value.Mix(a.hash, value.HashText(p.Text().String()), uint64(p.Severity), uint64(p.step))
	}
	// An answer that was cut short by a loop must not outlast the loop.
	if !b.waiting[unitID{conditionUnit, q.name}] && !b.waiting[unitID{resourceUnit, q.name}] {
		b.answers[key] = a
	}
	return a
}

func (b *builder) compute(q query) answer {
	switch q.kind {
	case askInput:
		return answer{value: b.input(q.name)}
	case askEnvironmentDefault:
		setting := b.setting.defaults[q.name]
		return answer{value: setting.Value, hash: value.HashText(setting.Place.File)}
	case askDeferred:
		return answer{value: value.NewBool(slices.Contains(b.setting.deferred, q.name))}
	case askParameter:
		return b.answerParameter(q)
	case askCondition:
		return b.answerCondition(q)
	case askSwitch:
		enabled, guard := b.enabled(b.template.Resources.Get(q.name))
		return answer{value: enabled.Value(), guard: guard}
	case askIsResource:
		resources := &b.template.Resources
		return answer{value: value.NewBool(resources.Get(q.name) != nil || resources.Partial && b.template.Parameters.Get(q.name) == nil)}
	case askReference:
		return b.answerReference(q)
	case askPlaceholder:
		return answer{value: b.placeholder(q.name)}
	case askAttribute:
		return b.answerAttribute(q)
	case askPeer:
		return b.answerPeer(q)
	case askTarget:
		t := b.resolveType(q.name, q.member, q.registry)
		return answer{target: t, hash: t.hash}
	case askTemplateFile:
		t := b.templateTarget(q.name, environment.Resolution{Name: q.name})
		return answer{target: t, hash: t.hash}
	case askFile:
		return answer{value: b.fileText(q.name)}
	default:
		return answer{value: b.template.Mappings}
	}
}

// templateSymbol starts the symbol of a template's text, which is unknown because
// the client encodes it anew.
const templateSymbol = "the template "

// fileText gives what get_file reads. A file that cannot be read is reported with the uploads.
func (b *builder) fileText(reference string) value.Value {
	switch r := template.ParseReference(reference); {
	case r.Fault != "":
		return value.NewFailed()
	case r.Scheme == "data" && utf8.ValidString(r.Data):
		return value.NewString(r.Data)
	}
	path, ok := b.run.files.Locate(b.file, "", reference)
	if !ok {
		return value.NewUnknown(value.String)
	}
	switch file := b.readFile(source{path: path}); {
	case file.Generated:
		return value.NewUnknown(value.String)
	case file.Unreadable != "":
		return value.NewFailed()
	case isSentAsTemplate(file):
		return value.NewID(templateSymbol + filepath.ToSlash(reference))
	case !utf8.ValidString(file.Text):
		return value.NewUnknown(value.String)
	case file.Outside:
		return value.NewString(file.Text).Marked(value.Hidden)
	default:
		return value.NewString(file.Text)
	}
}
