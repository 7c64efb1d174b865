package describe

import (
	"slices"
	"strings"

	"heat-ls/internal/catalog"
	"heat-ls/internal/functions"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/lists"
	"heat-ls/internal/template"
	"heat-ls/internal/userdata/cloudconfig"
	"heat-ls/internal/value"
)

// Function describes an intrinsic or condition function.
func Function(f *functions.Function) Description {
	d := Description{}.Listing(f.Signature).Prose(f.Summary)
	if f.Removed {
		d = d.Paragraph(Sentence(Strong("Removed"), words("from this template version")))
	}
	for _, argument := range f.Arguments {
		d = d.Items(Join(": ", Code(argument.Name), words(argument.Summary)))
	}
	return d
}

// Argument describes a key of a function's map argument. It is empty if there is none.
func Argument(f *functions.Function, name string) Description {
	for _, argument := range f.Arguments {
		if argument.Name == name {
			return Heading(name, of("argument", f.Name)).Prose(argument.Summary)
		}
	}
	return nil
}

// Key describes a section or another fixed key. It is empty for nil.
func Key(key *template.Key) Description {
	if key == nil {
		return nil
	}
	return Heading(key.Name).Prose(key.Summary)
}

// Version describes a template version by what it adds to the one before.
func Version(d *template.Dialect) Description {
	description := Heading(d.Date, words(strings.Join(d.Aliases, ", ")), words(d.Format+" version"))
	before := slices.IndexFunc(template.Dialects(), func(older *template.Dialect) bool { return older.Newer == d && older.VersionKey == d.VersionKey })
	if before < 0 {
		description = description.Items(Labelled("Functions", Names(functionNames(d), 2*maxNames)))
	} else {
		older := template.Dialects()[before]
		description = description.Items(
			Labelled("New keys", Names(without(keyNames(d), keyNames(older)), 2*maxNames)),
			Labelled("New functions", Names(without(functionNames(d), functionNames(older)), 2*maxNames)),
			Labelled("New forms", Names(newForms(d, older), maxNames)),
			Labelled("Removed functions", Names(without(functionNames(older), functionNames(d)), 2*maxNames)))
	}
	newest := d
	for newest.Newer != nil && newest.Newer.VersionKey == d.VersionKey {
		newest = newest.Newer
	}
	if newest == d {
		return description
	}
	return description.Paragraph(Sentence(words("The newest version is"), Code(newest.Date)))
}

func functionNames(d *template.Dialect) []string {
	return lists.SortedSet(slices.Concat(d.Language.Values.Names(), d.Language.Conditions.Names()))
}

func keyNames(d *template.Dialect) []string {
	return slices.Concat(d.TopKeys, d.ParameterKeys, d.ConstraintKeys, d.ResourceKeys).Names()
}

func newForms(d, older *template.Dialect) []string {
	var forms []string
	for _, name := range d.Language.Values.Names() {
		if f, old := d.Language.Values[name], older.Language.Values[name]; old != nil && old.Signature != f.Signature {
			forms = append(forms, f.Signature)
		}
	}
	return forms
}

func without(names, unwanted []string) []string {
	return slices.DeleteFunc(names, func(name string) bool { return slices.Contains(unwanted, name) })
}

var parameterTypes = map[value.ParameterType]string{
	value.StringParameter:  "Text.",
	value.NumberParameter:  "A whole or decimal number, also when given as text.",
	value.BooleanParameter: "True or false, also when given as t, on, y, yes or 1, or as f, off, n, no or 0.",
	value.ListParameter:    "A list of strings, given as a list or as text with commas. Spaces after the commas are kept.",
	value.JSONParameter:    "A map or a list, given as it is or as JSON text.",
}

func parameterType(d *template.Dialect, name string) Description {
	if summary, ok := parameterTypes[d.ParameterTypes[name]]; ok {
		return Heading(name, words("parameter type")).Prose(summary)
	}
	return nil
}

func customConstraint(cat *catalog.Catalog, name string) Description {
	if !cat.HasConstraint(name) {
		return nil
	}
	return Heading(name, words("custom constraint")).Paragraph(constraint("The value must", value.Constraint{Kind: value.Custom, Text: name}))
}

// choices explains the fixed words whose meaning is not plain from the key above them.
var choices = map[string]string{
	"delete":      "The real resource is deleted when it leaves the stack.",
	"retain":      "The real resource is kept when it leaves the stack.",
	"snapshot":    "The resource's data is backed up, and then it is deleted. Few types allow this.",
	"overwrite":   "The later environment's value takes the place of the earlier one.",
	"merge":       "Lists and strings are joined, and maps are merged at their top level.",
	"deep_merge":  "As merge, but at every depth of a map.",
	"pre-create":  "Heat pauses before it creates the resource.",
	"pre-update":  "Heat pauses before it updates the resource.",
	"pre-delete":  "Heat pauses before it deletes the resource.",
	"post-create": "Heat pauses after it has created the resource.",
	"post-update": "Heat pauses after it has updated the resource.",
	"post-delete": "Heat pauses after it has deleted the resource.",
	"update":      "A stack update fails if it would change the resource in place.",
	"replace":     "A stack update fails if it would replace the resource.",
}

func choice(w meaning.Word) Description {
	if summary, ok := choices[strings.ToLower(w.Name)]; ok && w.IsAllowed() {
		return Heading(w.Name).Prose(summary)
	}
	return nil
}

// cloudKey describes the key of that name among some of a cloud-config, if there is one.
func cloudKey(keys []cloudconfig.Key, name string) Description {
	for _, key := range keys {
		if key.Name != name {
			continue
		}
		d := Heading(name, words(key.Type), words("cloud-config")).Prose(key.Summary)
		if key.Successor != "" {
			d = d.Paragraph(Sentence(Strong("Deprecated:"), words("use"), Code(key.Successor)))
		}
		return d
	}
	return nil
}
