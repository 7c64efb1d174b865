package discover

import (
	"regexp"
	"slices"

	"heat-ls/internal/files"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
	"heat-ls/internal/value"
)

// fact is what discovery knows of a file without reading into it.
type fact struct {
	kind     files.Kind
	readable bool
	// candidate marks a Heat file that was found, named or opened, and is not excluded.
	candidate bool
	// real is the path with links followed.
	real string
	// similar is the file that a missing one may be a slip for.
	similar string
}

func factOf(in Input, path string) fact {
	f := fact{kind: in.Kind(path), readable: in.File(path).Unreadable == "", real: in.RealPath(path), similar: in.File(path).Similar}
	if in.IsOutside(path) { // a link brought it in
		f.kind = files.Foreign
	}
	found := in.Listing != nil && in.Listing.Files[path] || in.IsOpen(path) || in.IsNamed(path)
	f.candidate = found && f.kind != files.Foreign && !in.Excluded(path)
	return f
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
	// aliases must stand for the types that nest, if this is to be a member at all.
	aliases []alias
}

type alias struct{ name, builtIn string }

// templateOutline is all that discovery reads of a template.
type templateOutline struct {
	parameters, hidden []string
	calls              []Call
	// damaged says that a mistake may have cost it a parameter.
	damaged bool
	// byType holds indexes into calls.
	byType map[string][]int
	// types are the distinct type names that are not files.
	types   []string
	uploads []template.Upload
	// rendered are the files that a Jinja source names by a pattern.
	rendered []files.Pattern
	// references hashes the files that it names, and what else always counts.
	references uint64
}

var outlineTemplate = files.Derive(func(file *files.File) *templateOutline {
	t := file.Template()
	o := &templateOutline{parameters: t.Parameters.Names, uploads: t.Uploads, damaged: file.IsDamaged()}
	for _, p := range t.Parameters.All {
		if p.Hidden {
			o.hidden = append(o.hidden, p.Name)
		}
	}
	key := t.Dialect.ResourceKeys.Name(template.RoleProperties)
	for _, resource := range t.Resources.All {
		o.addCall(Call{File: t.File, Resource: resource.Name, Type: resource.Type, Properties: resource.Place.Key(key)}, resource.Node.Get(key))
	}
	o.references = value.HashTexts(0, o.hidden...)
	o.byType = map[string][]int{}
	for i, call := range o.calls {
		for _, a := range call.aliases {
			o.references = value.HashTexts(o.references, a.name, a.builtIn, call.Type.Text)
		}
		switch name := call.Type.Text; {
		case o.byType[name] != nil:
		case call.isFile:
			o.references = value.HashTexts(o.references, "type", name)
		default:
			o.types = append(o.types, name)
		}
		o.byType[call.Type.Text] = append(o.byType[call.Type.Text], i)
	}
	for _, upload := range o.uploads {
		o.references = value.HashTexts(o.references, "upload", upload.Text)
	}
	if file.IsJinja() {
		o.rendered = file.RenderedPatterns()
		o.references = value.Mix(o.references, file.Fingerprint(false))
	}
	return o
})

// addCall adds a call and, if it may be to a group, the members that are written out.
func (o *templateOutline) addCall(call Call, properties *syntax.Node) {
	if call.Type.Text == "" {
		return
	}
	call.isFile = call.isFile || template.IsFileType(call.Type.Text)
	o.calls = append(o.calls, call)
	if call.isFile {
		return
	}
	for _, nesting := range template.Nestings {
		types, given := nesting.Written(template.Part{Node: properties, Place: call.Properties})
		if types.Node == nil {
			continue
		}
		member := Call{File: call.File, Resource: call.Resource, Properties: given.Place, Group: call.Group, isFile: nesting.Template != "", aliases: call.aliases}
		if member.Group == "" {
			member.Group = nesting.Type
		}
		if call.Type.Text != nesting.Type {
			member.aliases = append(slices.Clip(member.aliases), alias{call.Type.Text, nesting.Type})
		}
		syntax.Walk(types.Node, types.Place, func(v *syntax.Visit) bool {
			if v.Node.Is(syntax.String) && (len(v.Steps) == 1) == (nesting.Types != "") {
				member.Type = template.Name{Text: v.Node.Text, Place: v.Place()}
				o.addCall(member, given.Node)
			}
			return len(v.Steps) == 0 && v.Node.Is(syntax.List)
		})
	}
}

// environmentOutline is all that discovery reads of an environment.
type environmentOutline struct {
	parameters, defaults []string
	entries              []environment.Entry
	table                environment.Table
	// unfilled says that some value is a note to whoever copies the file.
	unfilled bool
	broken   bool
	hash     uint64
}

// blank matches what stands where a value is still to be filled in, such as PUT THE IP HERE.
var blank = regexp.MustCompile(`^(?:(?i:(?:put|enter|insert|fill|add|type|your)[ _-].*[ _-]here\W*)|.*[ _-]HERE\W*|<[A-Za-z][\w ./-]*>|YOUR[ _-][A-Z _-]+|(?:CHANGE|REPLACE)[ _-]?ME|TODO|TBD)$`)

var outlineEnvironment = files.Derive(func(file *files.File) *environmentOutline {
	env := file.Environment()
	o := &environmentOutline{entries: env.Entries, broken: env.IsDamaged()}
	names := func(settings []environment.Setting) (names []string) {
		for _, setting := range settings {
			names, o.unfilled = append(names, setting.Name), o.unfilled || blank.MatchString(setting.Value.Str())
		}
		return names
	}
	o.parameters, o.defaults = names(env.Parameters), names(env.Defaults)
	o.hash = value.HashTexts(value.HashTexts(value.Bit(o.unfilled), o.parameters...), o.defaults...)
	for i := range o.entries {
		o.table.Add(&o.entries[i])
		o.hash = value.Mix(o.hash, o.entries[i].Hash())
	}
	return o
})

// Prepare reads what discovery needs of a file, so that it can be done on all cores beforehand.
func Prepare(view *files.View, path string) {
	switch view.Kind(path) {
	case files.Template:
		outlineTemplate(view.File(path))
	case files.Environment:
		outlineEnvironment(view.File(path))
	case files.Jinja:
		outlineTemplate(view.File(path))
		outlineEnvironment(view.File(path))
	case files.Foreign, files.Settings:
	}
}
