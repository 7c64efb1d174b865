package describe

import (
	"cmp"

	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/lists"
	"heat-ls/internal/stack"
	"heat-ls/internal/template"
)

// Word describes what a word names, whatever the values in any stack. The word
// need not be written: for a completion, set the Name of Site.Key or Site.Value.
// The description is empty for data, and for a name that nothing defines.
func Word(w meaning.Word) Description {
	site, f := w.Site, w.Site.File
	switch w.Kind {
	case meaning.Data:
		if w.OnKey && site.Parent != nil {
			return cloudKey(site.Parent.CloudKeys, w.Name)
		}
	case meaning.Keyword:
		return Key(site.Parent.Keys.Find(w.Name))
	case meaning.Choice:
		if t, path := w.PolicyProperty(); t != nil {
			return Property(f.Catalog(), t, path)
		}
		return choice(w)
	case meaning.Version:
		return version(site.Path.Step.Key, w.Name)
	case meaning.ParameterType:
		return parameterType(f.Template.Dialect, w.Name)
	case meaning.CustomConstraint:
		return customConstraint(f.Catalog(), w.Name)
	case meaning.Parameter, meaning.Resource, meaning.Condition, meaning.Output, meaning.Mapping:
		return definition(f, w.Kind, w.Name)
	case meaning.Attribute:
		if reading, ok := site.Reading(w.Name); ok {
			return MemberAttribute(f, reading.Of.Target(), reading.Path)
		}
	case meaning.Type:
		return TypeName(f, w.Name, site.Definition)
	case meaning.Property:
		return property(site)
	case meaning.Function:
		return Function(site.Parent.Function)
	case meaning.Argument:
		return Argument(site.Call.Function, w.Name)
	case meaning.Setting:
		return setting(f, site.Declarations(w.Name))
	}
	return nil
}

func version(key, name string) Description {
	for _, d := range template.Dialects() {
		if d.VersionKey == key && d.IsNamed(name) {
			return Version(d)
		}
	}
	return nil
}

func definition(f *meaning.File, kind meaning.Kind, name string) Description {
	t := f.Template
	mapping, isMapping := t.Mappings.Get(name)
	switch {
	case kind == meaning.Parameter && t.Parameters.Get(name) != nil:
		return parameter(f, t, name)
	case kind == meaning.Parameter:
		return pseudoParameter(t.Dialect, name)
	case kind == meaning.Resource && t.Resources.Get(name) != nil:
		r := t.Resources.Get(name)
		summary := cmp.Or(r.Description, targetSummary(f, f.Resolve(r.Type.Text, name)))
		return Heading(name, Code(r.Type.Text), words("resource")).Prose(summary)
	case kind == meaning.Condition && t.Conditions.Get(name) != nil:
		return Heading(name, words("condition"))
	case kind == meaning.Output && t.Outputs.Get(name) != nil:
		return Output(t.Outputs.Get(name), "")
	case kind == meaning.Mapping && isMapping:
		return Heading(name, words("mapping")).Items(Labelled("Keys", Names(mapping.Keys(), maxNames)))
	}
	return nil
}

func property(site *meaning.Site) Description {
	if site.Schema == nil {
		return nil
	}
	inPolicy := false
	for above := site; above != nil; above = above.Parent {
		inPolicy = inPolicy || above.Role == template.RoleUpdatePolicy
	}
	if inPolicy {
		return updatePolicy(site.Owner.Type(), site.PropertyPath)
	}
	return MemberProperty(site.File, site.Owner.Target(), site.PropertyPath)
}

// MemberProperty is Property for any type, with a nested template's parameters as its properties.
func MemberProperty(f *meaning.File, target stack.Target, path []string) Description {
	switch child := f.Nested(target); {
	case child != nil && child.Parameters.Get(path[0]) != nil:
		return parameter(f, child, path[0])
	case target.Type != "":
		return Property(f.Catalog(), target.Schema, path)
	}
	return nil
}

// MemberAttribute is Attribute for any type, with a nested template's outputs as its attributes.
func MemberAttribute(f *meaning.File, target stack.Target, path []string) Description {
	switch child := f.Nested(target); {
	case child != nil && child.Outputs.Get(path[0]) != nil && len(path) == 1:
		return Output(child.Outputs.Get(path[0]), f.NameOf(child.File))
	case target.Type != "":
		return Attribute(f.Catalog(), target.Schema, path)
	}
	return nil
}

// maxDeclarations is how many templates are named for one parameter of an environment.
const maxDeclarations = 2

func setting(f *meaning.File, declarations []meaning.Declaration) Description {
	if len(declarations) == 0 {
		return nil
	}
	others := lists.Map(declarations[1:], func(d meaning.Declaration) string { return f.NameOf(d.Template.File) })
	return parameter(f, declarations[0].Template, declarations[0].Name).Items(Labelled("Also declared in", Names(others, maxDeclarations)))
}
