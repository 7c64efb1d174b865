package settings

import (
	"cmp"
	"path/filepath"
	"slices"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
	"heat-ls/internal/value"
)

// The keys of each kind of map in the file.
var (
	TopKeys = template.Keys{
		releaseKey,
		{Name: "schema", Summary: "The file of a cloud's own resource types that heat-ls schema pull wrote."},
		inventoryKey,
		{Name: "stacks", Summary: "Root templates by name, each with its environments and variants."},
		deferredKey,
		disposableKey,
		{Name: "exclude", Summary: "Patterns for the files and folders that are not checked."},
		{Name: "severities", Summary: "For a rule's code: error, warning, hint or off."},
		policiesKey,
		{Name: "baseline", Summary: "The file of accepted findings, which check leaves out and the editor fades."},
		{Name: "mappings", Summary: "For the start of a URL or a path: the folder that holds those files."},
	}
	VariantKeys = template.Keys{
		releaseKey,
		{Name: "environments", Summary: "Environment files, in the order of their -e options. A pattern makes a variant of each file."},
		{Name: "parameters", Summary: "Values for the root's parameters, as -P gives them."},
		inventoryKey,
		deferredKey,
		disposableKey,
	}
	StackKeys = slices.Concat(template.Keys{
		{Name: "template", Summary: "The root template."},
		{Name: "variants", Summary: "Ways to deploy the stack, by name, each adding environments and parameters. Or a pattern such as env/*.yaml, for one with each file."},
	}, VariantKeys)

	releaseKey    = template.Key{Name: "release", Summary: "The OpenStack release whose resource types are used."}
	inventoryKey  = template.Key{Name: "inventory", Summary: "The file of a project's images, flavors, networks and quotas that heat-ls inventory pull wrote."}
	disposableKey = template.Key{Name: "disposable", Summary: "Patterns for the addresses of resources whose data an update may lose without failing heat-ls plan."}
	deferredKey   = template.Key{Name: "deferred", Summary: "Parameters whose values arrive at deployment, and so are unknown."}
)

// SeverityNames are the values allowed under "severities".
var SeverityNames = []string{"off", "error", "warning", "hint"}

// field is a value and its place. Its node is nil if it is not there.
type field struct {
	name  string
	node  *syntax.Node
	place syntax.Place
}

func (f field) get(key string) field { return field{key, f.node.Get(key), f.place.Key(key)} }

type reader struct{ *File }

// Read reads the settings file at path.
func Read(path, text string) *File {
	doc := syntax.ParseYAML(text)
	r := reader{&File{Path: path, Doc: doc, Problems: diag.SyntaxErrors(path, doc), Severities: map[diag.Code]diag.Severity{}}}
	top := field{FileName, doc.Root, syntax.Place{File: path}}
	r.checkKeys(top, TopKeys)
	r.Release = r.release(top.get("release"))
	r.Schema, _ = r.ref(top.get("schema"))
	r.Inventory, _ = r.ref(top.get("inventory"))
	r.Deferred = r.texts(top.get("deferred"), r.isName)
	r.Disposable = r.texts(top.get("disposable"), r.isPattern)
	for _, stack := range r.entries(top.get("stacks")) {
		r.readStack(stack)
	}
	r.Baseline, _ = r.ref(top.get("baseline"))
	for _, pattern := range r.texts(top.get("exclude"), r.isPattern) {
		r.readExclude(pattern)
	}
	for _, severity := range r.entries(top.get("severities")) {
		r.readSeverity(severity)
	}
	for _, policy := range r.entries(top.get("policies")) {
		r.readPolicy(policy)
	}
	for _, mapping := range r.entries(top.get("mappings")) {
		r.readMapping(mapping)
	}
	slices.SortStableFunc(r.Mappings, func(a, b Mapping) int { return cmp.Compare(len(b.Prefix), len(a.Prefix)) })
	return r.File
}

// release goes by the text as written, since 2024.1 looks like a number.
func (r reader) release(f field) string {
	if !f.node.Is(syntax.Float) && !r.is(f, syntax.String, "the name of a release") {
		return ""
	}
	if _, err := catalog.Load(f.node.Text); err != nil {
		r.report(diag.New(diag.BadSettings, f.place, "%v", err))
		return ""
	}
	return f.node.Text
}

func (r reader) readStack(f field) {
	problems := len(r.Problems)
	r.checkKeys(f, StackKeys)
	root, ok := r.ref(f.get("template"))
	if !ok {
		if len(r.Problems) == problems && len(r.Doc.Errors) == 0 {
			r.report(diag.New(diag.BadSettings, f.place.AsKey(), "the stack %q needs a template", f.name))
		}
		return
	}
	stack := Stack{Template: root}
	shared := r.readVariant(f, Variant{Name: f.name, Inventory: r.Inventory})
	if stack.Variants = r.readVariants(f.get("variants"), shared); len(stack.Variants) == 0 {
		stack.Variants = []Variant{shared}
	}
	r.Stacks = append(r.Stacks, stack)
}

// readVariants takes a map, or for short the environments that make one variant each.
func (r reader) readVariants(f field, shared Variant) (variants []Variant) {
	environments := []field{f}
	if f.node.Is(syntax.List) {
		environments = r.items(f)
	} else if !f.node.Is(syntax.String) {
		for _, variant := range r.entries(f) {
			r.checkKeys(variant, VariantKeys)
			v := r.readVariant(variant, shared)
			v.Name += "/" + variant.name
			variants = append(variants, v)
		}
		return variants
	}
	for _, environment := range environments {
		if ref, ok := r.ref(environment); ok {
			v := shared
			if v.Environments = append(slices.Clip(v.Environments), ref); !ref.hasWildcard() {
				v.Name += "/" + stem(ref.Path)
			}
			variants = append(variants, v)
		}
	}
	return variants
}

// readVariant returns v with what f adds to it.
func (r reader) readVariant(f field, v Variant) Variant {
	v.Environments, v.Parameters = slices.Clone(v.Environments), slices.Clone(v.Parameters)
	v.Release = cmp.Or(r.release(f.get("release")), v.Release)
	for _, item := range r.items(f.get("environments")) {
		if ref, ok := r.ref(item); ok {
			v.Environments = append(v.Environments, ref)
		}
	}
	for _, parameter := range r.entries(f.get("parameters")) {
		v.Parameters = slices.DeleteFunc(v.Parameters, func(p environment.Setting) bool { return p.Name == parameter.name })
		v.Parameters = append(v.Parameters, environment.Setting{Name: parameter.name, Value: value.FromNode(parameter.node).Written(parameter.place)})
	}
	if ref, ok := r.ref(f.get("inventory")); ok {
		v.Inventory = ref
	}
	v.Deferred = slices.Concat(v.Deferred, r.texts(f.get("deferred"), r.isName))
	v.Disposable = slices.Concat(v.Disposable, r.texts(f.get("disposable"), r.isPattern))
	return v
}

func (r reader) readExclude(written string) {
	pattern := strings.TrimSuffix(written, "/")
	if !strings.Contains(pattern, "/") {
		pattern = "**/" + pattern
	}
	pattern = strings.TrimPrefix(strings.TrimPrefix(pattern, "./"), "/")
	r.exclude = append(r.exclude, exclusion{written, pattern}, exclusion{written, pattern + "/**"})
}

func (r reader) readSeverity(f field) {
	code := diag.Code(f.name)
	if code.Rule().Code == "" {
		r.report(diag.New(diag.BadSettings, f.place.AsKey(), "there is no rule %q", f.name).Suggesting(f.name, diag.Codes()).AtMost(diag.Warning))
	} else if f.node.Is(syntax.Bool) && f.node.Text == "false" { // YAML 1.1 reads a bare off so
		r.Severities[code] = Off
	} else if severity, ok := r.severity(f, SeverityNames); ok {
		r.Severities[code] = severity
	}
}

func (r reader) severity(f field, allowed []string) (diag.Severity, bool) {
	if !r.is(f, syntax.String, diag.OneOf(allowed)) {
		return Off, false
	}
	known := slices.Contains(allowed, f.node.Text)
	if !known {
		r.report(diag.New(diag.BadSettings, f.place, "there is no severity %q", f.node.Text).Offering(f.node.Text, allowed))
	}
	return diag.Severity(slices.Index(SeverityNames, f.node.Text)), known
}

func (r reader) readMapping(f field) {
	folder, ok := r.ref(f)
	if !ok {
		return
	}
	mapping := Mapping{Prefix: f.name, Folder: folder.Path, Place: f.place}
	if !IsAbsolute(f.name) {
		mapping.Built = filepath.Join(filepath.Dir(r.Path), f.name)
	}
	r.Mappings = append(r.Mappings, mapping)
}

func (r reader) report(d diag.Diagnostic) { r.Problems = append(r.Problems, d) }

// is reports whether a field is of that kind, and complains if it is of another.
// An empty one sets nothing.
func (r reader) is(f field, kind syntax.Kind, wanted string) bool {
	if f.node != nil && f.node.Kind != kind && f.node.Kind != syntax.Null && f.node.Kind != syntax.Broken {
		r.report(template.WrongForm(diag.BadSettings, f.node, f.place, f.name, wanted))
	}
	return f.node.Is(kind)
}

// checkKeys only warns of an unknown key, which a newer heat-ls may know.
func (r reader) checkKeys(f field, keys template.Keys) {
	for _, entry := range r.entries(f) {
		if keys.Find(entry.name) == nil {
			r.report(diag.New(diag.BadSettings, entry.place.AsKey(), "%q is not a setting here, and is ignored", entry.name).Offering(entry.name, keys.Names()).AtMost(diag.Warning))
		}
	}
}

func (r reader) entries(f field) []field {
	var fields []field
	if r.is(f, syntax.Map, "a map") {
		for _, entry := range f.node.Entries() {
			fields = append(fields, field{entry.Name, entry.Value, f.place.Key(entry.Name)})
		}
	}
	return fields
}

func (r reader) items(f field) []field {
	var fields []field
	if r.is(f, syntax.List, "a list") {
		for i, item := range f.node.Items() {
			fields = append(fields, field{"an item of " + f.name, item, f.place.Item(i)})
		}
	}
	return fields
}

// texts lists the items that pass a test.
func (r reader) texts(f field, passes func(field) bool) (texts []string) {
	for _, item := range r.items(f) {
		if passes(item) {
			texts = append(texts, item.node.Text)
		}
	}
	return texts
}

func (r reader) isName(f field) bool { return r.is(f, syntax.String, "a name") }

func (r reader) isPattern(f field) bool {
	return r.is(f, syntax.String, "a pattern") && r.isClosed(f)
}

func (r reader) isClosed(pattern field) bool {
	closed := doublestar.ValidatePattern(pattern.node.Text)
	if !closed {
		r.report(diag.New(diag.BadSettings, pattern.place, "the pattern %q has a bracket or brace that is not closed", pattern.node.Text))
	}
	return closed
}

func (r reader) ref(f field) (Ref, bool) {
	if !r.is(f, syntax.String, "a path") {
		return Ref{}, false
	}
	path := filepath.Clean(f.node.Text)
	if !filepath.IsAbs(path) {
		path = filepath.Join(filepath.Dir(r.Path), path)
	}
	return Ref{f.node.Text, path, f.place}, true
}
