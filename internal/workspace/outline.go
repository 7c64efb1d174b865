package workspace

import (
	"context"

	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
	"heat-ls/internal/value"
)

// outline is all that discovery reads of a file. An edit that leaves its hash
// alone cannot change the plan.
type outline struct {
	// parameters are those that a template declares or an environment sets.
	parameters []string
	calls      []Call
	uploads    []template.Upload

	defaults []string
	entries  []environment.Entry

	hash uint64
}

// Call is a place where a template names a resource type or a nested template.
type Call struct {
	// File is the caller, and Resource its resource.
	File, Resource string
	// Type is the file or the name, as written.
	Type template.Name
	// Properties is the map that sets the callee's parameters. It may not exist.
	Properties syntax.Place
	// Group is the resource's type if that is a group or OS::Heat::Stack, with the
	// callee as a member, and otherwise "".
	Group string

	isFile bool
}

func outlineTemplate(t *template.Template) *outline {
	o := &outline{parameters: t.Parameters.Names, uploads: t.Uploads}
	for _, resource := range t.Resources.All {
		key := t.Dialect.ResourceKeys.Name(template.RoleProperties)
		call := Call{File: t.File, Resource: resource.Name, Type: resource.Type, Properties: resource.Place.Key(key)}
		o.addCall(call, resource.Node.Get(key))
	}
	o.hash = hashTexts(0, o.parameters...)
	seen := map[string]bool{}
	for _, call := range o.calls {
		if !seen[call.Type.Text] {
			seen[call.Type.Text] = true
			o.hash = hashTexts(o.hash, "call", call.Type.Text)
		}
	}
	for _, upload := range o.uploads {
		o.hash = hashTexts(o.hash, "upload", upload.Text)
	}
	return o
}

// addCall adds a call and, if it is to a group, the members that are written out.
func (o *outline) addCall(call Call, properties *syntax.Node) {
	if call.Type.Text == "" {
		return
	}
	call.isFile = call.isFile || template.IsFileType(call.Type.Text)
	o.calls = append(o.calls, call)

	add := func(name *syntax.Node, at syntax.Place, passed *syntax.Node, passedAt syntax.Place) {
		if name.Is(syntax.String) {
			member := Call{File: call.File, Resource: call.Resource, Type: template.Name{Text: name.Text, Place: at}, Properties: passedAt, Group: call.Group}
			if member.Group == "" {
				member.Group = call.Type.Text
			}
			member.isFile = call.Type.Text == "OS::Heat::Stack"
			o.addCall(member, passed)
		}
	}
	addDefinition := func(key string) {
		node, at := properties.Get(key), call.Properties.Key(key)
		add(node.Get("type"), at.Key("type"), node.Get("properties"), at.Key("properties"))
	}
	switch call.Type.Text {
	case "OS::Heat::ResourceGroup":
		addDefinition("resource_def")
	case "OS::Heat::AutoScalingGroup":
		addDefinition("resource")
	case "OS::Heat::ResourceChain":
		if members := properties.Get("resources"); members != nil {
			for i, name := range members.Items() {
				add(name, call.Properties.Key("resources").Item(i), properties.Get("resource_properties"), call.Properties.Key("resource_properties"))
			}
		}
	case "OS::Heat::Stack":
		add(properties.Get("template").Get("get_file"), call.Properties.Key("template").Key("get_file"), nil, call.Properties.Key("parameters"))
	}
}

func outlineEnvironment(file *environment.File) *outline {
	o := &outline{parameters: namesOf(file.Parameters), defaults: namesOf(file.Defaults), entries: file.Entries}
	o.hash = hashTexts(hashTexts(0, o.parameters...), o.defaults...)
	for _, entry := range o.entries {
		o.hash = hashTexts(hashTexts(o.hash, entry.Type, entry.Target, entry.Base), entry.Resources...)
	}
	return o
}

func namesOf(settings []environment.Setting) []string {
	names := make([]string, len(settings))
	for i, setting := range settings {
		names[i] = setting.Name
	}
	return names
}

func hashTexts(hash uint64, texts ...string) uint64 {
	hash = value.Mix(hash, uint64(len(texts)))
	for _, text := range texts {
		hash = value.Mix(hash, value.HashText(text))
	}
	return hash
}

// view is a file in one of the two roles that it can be read in.
type view struct {
	path          string
	asEnvironment bool
}

func (s *Snapshot) outline(v view) *outline {
	if v.asEnvironment {
		return s.source(v.path).asEnvironment()
	}
	return s.source(v.path).asTemplate()
}

// parse outlines files on all cores.
func (s *Snapshot) parse(ctx context.Context, paths []string, progress Progress) error {
	return inParallel(ctx, len(paths), progress, func(i int) error {
		if kind := s.Kind(paths[i]); kind == Template || kind == Environment {
			s.outline(view{paths[i], kind == Environment})
		}
		return nil
	})
}
