package analysis

import (
	"path/filepath"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/files"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
	"heat-ls/internal/value"
)

// requestBody gathers the files that the client sends. The client knows nothing
// of conditions, so it reads every file that is named anywhere.
type requestBody struct {
	*run
	added     map[string]bool
	templates []*files.File
	others    []*files.File
	types     map[string]value.ParameterType
}

func (r *run) newRequestBody() *requestBody { return &requestBody{run: r, added: map[string]bool{}} }

func (b *requestBody) addEnvironment(file *files.File) *environment.File {
	if file.Unreadable != "" {
		b.report(unreadable(file, file.Doc().Top(file.Path), file.Path))
		return nil
	}
	env := file.Environment()
	b.report(syntaxErrors(file, env.Doc)...)
	if file.IsJinja() {
		return nil
	}
	b.report(env.Problems...)
	for _, entry := range env.Entries {
		if entry.IsFile {
			b.follow(template.Name{Text: entry.Target, Place: entry.Place}, entry.Base, false)
		}
	}
	return env
}

func (b *requestBody) addTemplate(file *files.File, namedAt syntax.Place) {
	if b.added[file.Path] || b.ctx.Err() != nil {
		return
	}
	b.added[file.Path] = true
	b.report(syntaxErrors(file, file.Doc())...)
	b.reportStructure(file, template.Uploaded, false)
	if !isUsableTemplate(file) {
		return
	}
	b.templates = append(b.templates, file)
	if len(file.Text) > heatMaxFileSize/2 && mostAsJSON(file.Doc().Root) > heatMaxFileSize {
		b.checkFileSize(file, sizeAsJSON(file), namedAt)
	}
	for _, upload := range file.Template().Uploads {
		b.follow(upload.Name, "", upload.AsType)
	}
}

// follow reads a referenced file. One that is named as a type has to be a template.
func (b *requestBody) follow(reference template.Name, base string, asType bool) {
	path, ok := b.files.Locate(reference.Place.File, base, reference.Text)
	if !ok {
		return
	}
	switch file := b.files.File(path); {
	case file.Generated:
	case file.Unreadable != "":
		b.report(unreadable(file, reference.Place, reference.Text))
	case asType || isSentAsTemplate(file):
		b.addTemplate(file, reference.Place)
	case !b.added[path]:
		b.added[path] = true
		b.others = append(b.others, file)
		b.checkFileSize(file, len(file.Text), reference.Place)
	}
}

// isSentAsTemplate reports whether the client takes a file for a template, when
// nothing says that it must be one.
var isSentAsTemplate = files.Derive(func(f *files.File) bool {
	hasVersionKey := strings.Contains(f.Text, "heat_template_version") || strings.Contains(f.Text, "TemplateFormatVersion")
	return hasVersionKey && len(f.Doc().Errors) == 0 && f.Doc().Root.Get(f.Template().Dialect.VersionKey) != nil
})

// sizeAsJSON measures a template as it is sent: the client encodes it anew.
var sizeAsJSON = files.Derive(func(f *files.File) int {
	text, _ := value.JSONText(value.FromNode(f.Doc().Root))
	return len(text)
})

// mostAsJSON bounds a node's size as JSON from above, far faster than sizeAsJSON measures it.
func mostAsJSON(n *syntax.Node) int {
	const punctuation, longestEscape, longestNumber = len(`"": `), len(`\u0000`), 24
	size := punctuation + len(n.Text)
	if n.Kind != syntax.String && n.Kind != syntax.List && n.Kind != syntax.Map {
		size += longestNumber
	}
	for _, char := range []byte(n.Text) {
		if char < ' ' || char > '~' || char == '"' || char == '\\' {
			size += longestEscape
		}
	}
	for _, item := range n.Items() {
		size += mostAsJSON(item)
	}
	for _, entry := range n.Entries() {
		size += mostAsJSON(entry.Key) + mostAsJSON(entry.Value)
	}
	return size
}

func unreadable(file *files.File, place syntax.Place, reference string) diag.Diagnostic {
	d := diag.New(diag.MissingFile, place, "the file %q %s", reference, file.Unreadable)
	if near, err := filepath.Rel(filepath.Dir(place.File), file.Similar); file.Similar != "" && err == nil {
		return d.Meaning(filepath.ToSlash(near))
	}
	return d
}

func (b *requestBody) checkFileSize(file *files.File, size int, namedAt syntax.Place) {
	if size > heatMaxFileSize {
		b.report(diag.New(diag.HeatLimit, namedAt, "%s is sent as %d bytes, and Heat's max_template_size is %d unless the operator raised it",
			baseName(file.Path), size, heatMaxFileSize))
	}
}

func (b *requestBody) checkSize(root *files.File) {
	others, templates := 0, 0
	for _, file := range b.others {
		others += len(file.Text)
	}
	for _, file := range b.templates {
		templates += len(file.Text)
	}
	if others+templates <= heatMaxRequest {
		return
	}
	size := others
	for _, file := range b.templates {
		size += sizeAsJSON(file)
	}
	if size > heatMaxRequest {
		b.report(diag.New(diag.HeatLimit, root.Doc().Top(root.Path), "this stack's files make a request of over %d bytes, "+
			"which is Heat's max_json_body_size unless the operator raised it", heatMaxRequest))
	}
}

// parameterType returns the type that some template of the request gives a parameter, or "".
func (b *requestBody) parameterType(name string) value.ParameterType {
	if b.types == nil {
		b.types = map[string]value.ParameterType{}
		for _, file := range b.templates {
			for _, parameter := range file.Template().Parameters.All {
				if b.types[parameter.Name] == "" {
					b.types[parameter.Name] = parameter.Type
				}
			}
		}
	}
	return b.types[name]
}
