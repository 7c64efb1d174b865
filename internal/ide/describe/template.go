package describe

import (
	"slices"
	"strings"

	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

// parameter describes a template's parameter for the reader of f.
func parameter(f *meaning.File, t *template.Template, name string) Description {
	p, isSecret, owner := t.Parameters.Get(name), f.Snapshot.Secrets().Parameter(t.File, name), ""
	if t.File != f.Path {
		owner = f.NameOf(t.File)
	}
	traits := []Line{words(t.Dialect.TypeName(p.Type))}
	if p.Default.Is(value.Null) {
		traits = append(traits, words("no default"))
	}
	if p.Hidden {
		traits = append(traits, words("hidden"))
	} else if isSecret {
		traits = append(traits, words("passed to a hidden parameter"))
	}
	d := Heading(p.Name, Join(", ", traits...), of("parameter", owner))
	if strings.TrimSpace(p.Description) == "" {
		d = d.Prose(p.Label)
	}
	d = d.Prose(p.Description)
	if !p.Default.Is(value.Null) && !isSecret {
		d = d.Items(Sentence(words("Defaults to"), Code(Brief(p.Default))))
	}
	for _, c := range p.Constraints {
		if !isSecret || c.Kind != value.AllowedValues { // they would give the value away
			d = d.Items(constraint("Must", c))
		}
	}
	if p.Immutable {
		d = d.Items(changeRefused)
	}
	return d
}

var pseudoParameters = map[string]string{
	"OS::stack_id":   "The ID of the stack.",
	"OS::stack_name": "The name of the stack. Heat makes one up for a nested stack.",
	"OS::project_id": "The ID of the project that owns the stack.",
	"AWS::StackId":   "The ARN of the stack.",
	"AWS::StackName": "The name of the stack. Heat makes one up for a nested stack.",
	"AWS::Region":    "A fixed region name, kept for templates written for AWS.",
}

func pseudoParameter(d *template.Dialect, name string) Description {
	if !slices.Contains(d.PseudoParameters, name) {
		return nil
	}
	return Heading(name, words("string"), words("parameter that Heat sets")).Prose(pseudoParameters[name])
}

// Output describes a template's output. Owner names the template, or is "".
func Output(o *template.Output, owner string) Description {
	return Heading(o.Name, of("output", owner)).Prose(o.Description)
}

// Template describes a template as a resource type, under the name of its file.
func Template(t *template.Template, name string) Description {
	var required, optional []string
	for _, p := range t.Parameters.All {
		if p.Default.Is(value.Null) {
			required = append(required, p.Name)
		} else {
			optional = append(optional, p.Name)
		}
	}
	return Heading(name, words("template")).Prose(t.Description).Items(
		Labelled("Parameters without a default", Names(required, maxNames)),
		Labelled("Parameters with a default", Names(optional, maxNames)),
		Labelled("Outputs", Names(t.Outputs.Names, maxNames)))
}

func of(kind, owner string) Line {
	if owner == "" {
		return words(kind)
	}
	return Join(" ", words(kind+" of"), Code(owner))
}
