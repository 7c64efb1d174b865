package boot

import (
	"path"
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
	"heat-ls/internal/userdata"
	"heat-ls/internal/userdata/cloudconfig"
	"heat-ls/internal/userdata/standin"
	"heat-ls/internal/value"
)

var codeCloudConfigSyntax = diag.Define("cloud-config-syntax", diag.Warning, "A cloud-config is not YAML once its placeholders are filled.")

// config is a cloud-config, from a text or from a CloudConfig resource.
type config struct {
	*pass
	*userdata.Content
	// doc is the parsed text, or nil for a resource.
	doc *syntax.Document
}

// field is a value in a config.
type field struct {
	value.Value
	path *syntax.Path
}

func (f field) get(key string) field { return field{f.Field(key), f.path.Key(key)} }

func (f field) items() (items []field) {
	for i, item := range f.Items() {
		if f.Is(value.List) {
			items = append(items, field{item, f.path.Item(i)})
		}
	}
	return items
}

// configOf gives a content read as a cloud-config, and its top level, which is null if that cannot be read.
func (p *pass) configOf(c *userdata.Content) (config, field) {
	if c.CloudConfig {
		return config{p, c, nil}, field{Value: c.Value}
	}
	if c.Text != nil && len(c.Text.String) <= userdata.MaxSize {
		if doc := cloudconfig.Parse(c.Text.String).Doc; doc != nil {
			return config{p, c, doc}, field{Value: withUnknowns(value.FromNode(doc.Root), doc.Root)}
		}
	}
	return config{p, c, nil}, field{}
}

// withUnknowns makes an unknown of each bare stand-in, since its value may be YAML of any kind.
func withUnknowns(v value.Value, node *syntax.Node) value.Value {
	if node.Is(syntax.String) && (node.Style == syntax.Plain || node.Style == syntax.Alias) && standin.Only(node.Text) {
		return value.NewUnknown(value.Any)
	}
	if v.Len() == 0 {
		return v
	}
	return v.MapIndexed(func(i int, item value.Value) value.Value {
		_, child := node.Child(i)
		return withUnknowns(item, child)
	})
}

// on puts a finding on a field's value, or on its key.
func (c config) on(d diag.Diagnostic, f field, part syntax.Part) diag.Diagnostic {
	if c.doc != nil {
		return placed(d, c.Text, c.doc.Range(syntax.Place{Path: f.path, Part: part}))
	}
	d.Place = f.Place(c.Place)
	switch origin := f.Origin(); {
	case origin != nil && !origin.IsWritten():
		// It is written elsewhere, unless this key is the one that the call stands under.
		if part == syntax.OnKey && origin.Steps == nil && d.Place.Path != nil && d.Place.Path.Step == f.path.Step {
			d.Place = d.Place.AsKey()
			return d
		}
		if d.Repair = (diag.Repair{}); part == syntax.OnKey {
			return d.BlamingKey(f.Value)
		}
		return d.Blaming(f.Value)
	case part == syntax.OnKey:
		d.Place = d.Place.AsKey()
	}
	return d
}

// source returns a field as it is written, if it is written out.
func (c config) source(f field) string {
	if c.doc != nil {
		return c.doc.Source(c.doc.Range(syntax.Place{Path: f.path}))
	}
	if origin := f.Origin(); origin.Is(value.Literal) && origin.Place.File != "" {
		doc := c.File(origin.Place.File).Doc()
		return doc.Source(doc.Range(origin.Place))
	}
	return ""
}

// keyOf gives a field's key for a message.
func (c config) keyOf(f field) value.Value {
	if c.doc != nil {
		return value.NewString(f.path.Step.Key).Like(quoted(c.Text, c.doc.Range(syntax.Place{Path: f.path, Part: syntax.OnKey})))
	}
	key := value.NewString(f.path.Step.Key)
	if origin := f.Origin(); origin != nil && origin.Steps != nil {
		return key.Like(f.Value)
	}
	return key.Marked(c.Value.Marks())
}

// textOf gives the text of a field that is, or may be, a string.
func (c config) textOf(f field) *userdata.Text {
	if c.doc != nil {
		return c.Text.Scalar(c.doc, c.doc.Node(f.path))
	}
	return c.TextOf(c.Node, f.Value)
}

func (k *checker) checkCloudConfig() {
	if t := k.content.Text; t != nil {
		if fault := cloudconfig.Parse(t.String).Fault; fault != nil {
			k.add(syntaxFault(t, fault))
			return
		}
	}
	c, top := k.configOf(k.content)
	if !top.Is(value.Map) {
		return
	}
	k.checkKeys(c, top)
	k.checkValues(c, top)
	k.checkRepeatedKeys(c)
	for _, key := range []string{"bootcmd", "runcmd"} {
		if script := c.commands(top.get(key)); script != nil {
			k.checkShell(script, "sh", "cloud-init runs "+key+" with sh, so pass the command to bash -c")
		}
	}
	k.checkWrittenScripts(c, top.get("write_files").items())
}

// templateEndings mark a file that another program fills in before anything runs it.
var templateEndings = []string{".ctmpl", ".erb", ".in", ".j2", ".jinja", ".jinja2", ".template", ".tmpl", ".tpl"}

// checkWrittenScripts checks the files whose content is all of a script.
func (k *checker) checkWrittenScripts(c config, files []field) {
	continued := map[string]bool{}
	for _, file := range slices.Backward(files) {
		name, content := file.get("path").Str(), file.get("content")
		if file.get("append").Truth() != value.No {
			continued[name] = true
		} else if content.MayBe(value.String) && file.get("encoding").Is(value.Null) && !continued[name] && !slices.Contains(templateEndings, path.Ext(name)) {
			k.checkScript(c.textOf(content))
		}
	}
}

func syntaxFault(t *userdata.Text, fault *syntax.Error) diag.Diagnostic {
	d := diag.New(codeCloudConfigSyntax, nowhere, "cloud-init cannot read this cloud-config, and drops all of it").Advising("%s", fault.Message)
	if userdata.KindOf(t.String) == userdata.Script {
		d = diag.New(codeCloudConfigSyntax, nowhere, "this script is sent as a cloud-config, so it never runs").Advising("set its part's subtype to x-shellscript")
		return placed(d, t, firstLine(t.String))
	}
	sound := func(text string) bool { return cloudconfig.Parse(text).Fault == nil }
	return placedFault(d, t, fault.Span, sound, func(start int) bool { return start == 0 || t.String[start-1] == '\n' })
}

// commands joins a list of commands into the script that cloud-init makes of it, or gives nil if it makes none.
func (c config) commands(list field) *userdata.Text {
	var b userdata.Builder
	for _, item := range list.items() {
		switch {
		case item.Is(value.Null | value.Absent):
		case item.Is(value.List): // each word is quoted, so it always parses
			b.AddMade("true\n", nowhere)
		case item.MayBe(value.String):
			text := c.textOf(item)
			b.AddPart(text, syntax.Span{End: len(text.String)})
			if !strings.HasSuffix(text.String, "\n") {
				b.AddMade("\n", nowhere)
			}
		default:
			return nil
		}
	}
	if list.Len() == 0 {
		return nil
	}
	return b.Text()
}
