package analysis

import (
	"path"
	"slices"
	"strings"

	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
	"heat-ls/internal/value"
)

const noneType = "OS::Heat::None"

// target is what a type name stands for.
type target struct {
	// written is the name in the template, and label the one for messages.
	written, label string
	// typ is nil where nothing is known, and anything is accepted.
	typ *catalog.Type
	// file is set for a nested template. Partial says that it may have more
	// parameters or outputs than could be read.
	file    string
	partial bool
	outside bool

	resolution environment.Resolution
	// problems have no place yet.
	problems []diag.Diagnostic
	hash     uint64
}

// uncheckedTarget stands for a type of which nothing is known, and says why.
func uncheckedTarget(label string, code diag.Code, format string, args ...any) *target {
	return &target{label: label, problems: []diag.Diagnostic{newProblem(code, format, args...)}}
}

func (t *target) acceptsAnything() bool { return t.typ != nil && t.typ.AnyProperties }

// builtIn returns the name of the built-in type, or "".
func (t *target) builtIn() string {
	if t.typ == nil || t.file != "" {
		return ""
	}
	return t.typ.Name
}

// targetOf looks a definition's type up.
func (e *evaluation) targetOf(def definition) *target {
	name := def.typeName
	switch {
	case name.Marks()&value.Failed != 0:
		return &target{}
	case !name.MayBe(value.String | value.Null):
		return uncheckedTarget("", diag.WrongType, "a type's name must be a string, not %s", name.Possible().Phrase())
	case !name.Is(value.String) || name.Marks()&value.Hidden != 0:
		return uncheckedTarget("", diag.NotChecked, "this type is known only at deployment, so its properties are not checked")
	case template.IsFileType(name.Str()) && !isUploaded(name):
		return e.unsentTarget(def)
	}
	return e.namedTarget(def)
}

func (e *evaluation) namedTarget(def definition) *target {
	return e.ask(query{kind: askTarget, name: def.typeName.Str(), detail: &detail{member: def.name, registry: def.registry}}).target
}

// unsentTarget stands for a template that the client does not see. One that is named
// in this file is still checked: Heat fails without it, and with it on any mistake.
// A name from elsewhere has no fixed folder.
func (e *evaluation) unsentTarget(def definition) *target {
	var t target
	if def.typeName.Origin().Is(value.Literal) {
		if named := e.namedTarget(def); named.typ != nil {
			t = *named
		}
	}
	name := def.typeName.Str()
	t.problems = []diag.Diagnostic{newProblem(diag.MissingFile, `the client sends a template only if a "type" key or the `+
		"registry names it, so Heat may not have %q", name).Doubting(doubtOfUnsent(name))}
	return &t
}

// isUploaded reports whether a template's name is written where the client finds it.
func isUploaded(name value.Value) bool {
	origin := name.Origin()
	return origin.Is(value.Literal) && origin.Place.Path != nil && !origin.Place.Path.IsIndex()
}

func doubtOfUnsent(name string) diag.Doubt {
	if strings.Contains(name, "://") {
		return diag.Doubt{Why: diag.Textf("the engine can download it"), Slight: true}
	}
	return diag.Because("unless it is sent for another use").SettledBy("give it a name in the registry")
}

// ownTarget looks up the type of a resource of this template.
func (b *builder) ownTarget(r *template.Resource) *target {
	if r == nil || r.Type.Text == "" {
		return &target{}
	}
	return b.answer(query{kind: askTarget, name: r.Type.Text, detail: &detail{member: r.Name, registry: b.registry}}).target
}

func (e *evaluation) reportTarget(t *target, def definition) {
	for _, d := range t.problems {
		d.Place = def.typeName.Place(def.owner)
		for _, entry := range t.resolution.Entries {
			d = d.Relating(entry.Place, "the registry maps %s here", entry.Type)
		}
		e.report(d.Blaming(def.typeName))
	}
}

func (b *builder) resolveType(name, resourceName string, registry *environment.Registry) *target {
	cat := b.setting.catalog
	resolution := registry.Resolve(name, resourceName, cat.Has)
	t := &target{label: name}
	switch resolution.Kind {
	case environment.BuiltIn:
		t.typ = cat.Type(resolution.Name)
		t.problems = supportProblems(name, t.typ, cat)
	case environment.Template:
		t = b.templateTarget(name, resolution)
		if resolution.NotUploaded && !strings.Contains(resolution.Name, "://") {
			t = uncheckedTarget(name, diag.MissingFile,
				"the client does not send %q, because the registry names it more than one level below resources", resolution.Name)
		}
	case environment.Loop:
		t.problems = []diag.Diagnostic{newProblem(diag.UnknownType, "the registry maps %s back to itself", name)}
	default:
		if !b.finished { // the search for a near miss is costly, and an editor's question shows none
			t.problems = []diag.Diagnostic{b.unknownType(name, resolution.Name, registry)}
		}
	}
	t.written, t.resolution = name, resolution
	t.hash = value.Mix(t.hash, value.HashText(resolution.Name), value.HashText(t.file), value.Bit(t.typ == nil))
	for _, d := range t.problems {
		t.hash = value.Mix(t.hash, value.HashText(d.Text().String()))
	}
	return t
}

func supportProblems(written string, typ *catalog.Type, cat *catalog.Catalog) []diag.Diagnostic {
	name := typ.Name
	if written != name {
		name = written + " (" + name + ")"
	}
	var d diag.Diagnostic
	switch {
	case typ.Unavailable:
		d = newProblem(diag.UnknownType, "your cloud does not offer %s, according to the schema pulled from it", name)
	case typ.IsRetired():
		d = newProblem(diag.RetiredType, "%s is retired in release %s: Heat accepts it and creates nothing", name, cat.Release())
		if others := cat.Elsewhere(func(c *catalog.Catalog) bool { return c.Has(typ.Name) && !c.Type(typ.Name).AnyProperties }); others != "" {
			d = d.Advising("it works in %s", others)
		}
	case typ.Support.IsOld():
		d = newProblem(diag.DeprecatedType, "%s is deprecated", name)
	default:
		return nil
	}
	if typ.Support.Substitute != "" {
		d = d.Advising("use %s", typ.Support.Substitute)
	}
	return []diag.Diagnostic{d}
}

var fromRegistry = diag.Because("unless a registry or a plug-in has that name").SettledBy("choose the environments, or pull the schema")

// unknownType is sure of a mistake only in a namespace whose types are all known.
func (b *builder) unknownType(written, name string, registry *environment.Registry) diag.Diagnostic {
	cat := b.setting.catalog
	d := newProblem(diag.UnknownType, "there is no resource type %q", name)
	if written != name {
		d = d.Adding(", which the registry makes of %s", written)
	}
	if others := cat.Elsewhere(func(c *catalog.Catalog) bool { return c.Has(name) }); others != "" {
		return d.Adding(" in release %s; it is in %s", cat.Release(), others)
	}
	if extension := path.Ext(name); extension == ".yml" || extension == ".json" || extension == ".hot" {
		d = d.Advising("a nested template's name has to end in .yaml or .template")
		if !b.setting.chosen {
			d = d.Doubting(fromRegistry)
		}
		return d
	}
	if written == name {
		d = d.Suggesting(name, slices.Concat(cat.TypeNames(), registry.TypeNames()))
	}
	switch {
	case cat.FillsNamespace(name) || b.setting.chosen && registry.FillsNamespace(name):
		return d
	case cat.Has(d.Repair.NearMiss):
		return d.Doubting(fromRegistry)
	default:
		return newProblem(diag.NotChecked, "%q is not a type of release %s or of a known environment, so it is taken on trust, as are others like it in this file",
			name, cat.Release())
	}
}
