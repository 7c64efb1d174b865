package analysis

import (
	"path/filepath"
	"slices"

	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/files"
	"heat-ls/internal/lists"
	"heat-ls/internal/template/environment"
	"heat-ls/internal/value"
)

func (b *builder) templateTarget(name string, resolution environment.Resolution) *target {
	from := resolution.From
	if from == "" {
		from = b.file
	}
	opaque := func(why string) *target {
		return uncheckedTarget(name, diag.NotChecked, "%q %s, so its properties are not checked", resolution.Name, why)
	}
	path, ok := b.run.files.Locate(from, resolution.Base, resolution.Name)
	if !ok {
		return opaque("is never fetched")
	}
	switch file := b.readFile(source{path, true}); {
	case file.Generated || file.Unreadable == "" && file.IsJinja():
		return opaque("is generated")
	case file.Unreadable != "", !isUsableTemplate(file) && resolution.From == "":
		return &target{label: name} // reported with the uploads
	case !isUsableTemplate(file) || resolution.From != "" && !isSentAsTemplate(file) && len(file.Doc().Errors) == 0:
		// The client refuses such a file where a type names it, but lets a registry's through.
		return uncheckedTarget(name, diag.BadVersion, "%s is not a template that Heat can read", filepath.Base(file.Path))
	default:
		t := *b.run.interfaceOf(file)
		if name != resolution.Name {
			t.label = name + " (" + t.label + ")"
		}
		if resolution.Replaces != "" && !t.partial {
			t.problems = b.misfits(&t, b.setting.catalog.Type(resolution.Replaces))
		}
		return &t
	}
}

// interfaceOf makes a resource type of a template: parameters become properties, and outputs attributes.
func (r *run) interfaceOf(file *files.File) *target {
	return r.interfaces.Get(file.Path, func() *target { return r.newInterface(file) })
}

func (r *run) newInterface(file *files.File) *target {
	child := file.Template()
	typ := &catalog.Type{
		Name:       file.Path,
		Properties: make(catalog.Schemas, len(child.Parameters.All)),
		Attributes: map[string]*catalog.Attribute{"show": {}},
	}
	t := &target{label: filepath.Base(file.Path), typ: typ, file: file.Path, outside: file.Outside, partial: child.Parameters.Partial || child.Outputs.Partial}
	t.hash = value.Mix(value.Bit(t.partial), value.Bit(t.outside), value.HashText(child.Dialect.Date), child.Misspelt)
	for _, p := range child.Parameters.All {
		supplied := !p.Default.Is(value.Null) || !r.setting.defaults[p.Name].Value.Is(value.Null) || slices.Contains(r.setting.deferred, p.Name)
		typ.Properties[p.Name] = &catalog.Schema{
			Type: p.Type.Property(), Required: !supplied, Constraints: p.Constraints,
			UpdateAllowed: true, Immutable: p.Immutable, Declared: p.TypePlace, Secret: p.Hidden,
			AllowConversion: p.Type == value.ListParameter || p.Type == value.JSONParameter,
		}
		t.hash = value.Mix(t.hash, value.HashText(p.Name), value.HashText(string(p.Type)), value.Bit(supplied), value.Bit(p.Hidden), value.Bit(p.Immutable))
		if path := p.TypePlace.Path; path != nil { // findings point there, and the key may be misspelt
			t.hash = value.Mix(t.hash, value.HashText(path.Step.Key))
		}
		if len(p.Constraints) > 0 {
			t.hash = value.Mix(t.hash, p.Node.Hash)
		}
	}
	for _, name := range child.Outputs.Names {
		typ.Attributes[name] = &catalog.Attribute{}
		t.hash = value.Mix(t.hash, value.HashText(name))
	}
	return t
}

// misfits lists how a template falls short of the built-in type that it replaces.
func (b *builder) misfits(t *target, facade *catalog.Type) []diag.Diagnostic {
	var lacking, mistyped []string
	for _, name := range facade.Properties.Names() {
		want, got := facade.Properties[name], t.typ.Properties[name]
		switch {
		case got == nil && want.Required:
			lacking = append(lacking, name)
		case got == nil || got.Type == want.Type || got.Type == value.AnyProperty || want.Type == value.AnyProperty:
		case want.Type != value.IntegerProperty || got.Type != value.NumberProperty:
			mistyped = append(mistyped, name)
		}
	}
	extra := lists.Filter(t.typ.Properties.Names(), func(name string) bool {
		return t.typ.Properties[name].Required && facade.Properties[name] == nil && b.setting.chosen
	})
	outputs := lists.Filter(attributeNames(facade), func(name string) bool { return t.typ.Attributes[name] == nil })
	var problems []diag.Diagnostic
	report := func(duty string, names []string) {
		if names != nil {
			problems = append(problems, newProblem(diag.TemplateMismatch, "to stand in for %s, %s needs %s %s",
				facade.Name, filepath.Base(t.file), duty, diag.AllOf(names)))
		}
	}
	report("parameters for", lacking)
	report("that type's own types for", mistyped)
	report("defaults for", extra)
	report("outputs for", outputs)
	return problems
}
