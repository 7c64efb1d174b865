package analysis

import (
	"path/filepath"
	"slices"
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
	types     map[string]value.ParameterType
	// top is the file of -t or -e that is being read, and reading the templates on the way from there.
	top     string
	reading []string
	// size is that of the request, in bytes.
	size int
}

func (r *run) newRequestBody() *requestBody { return &requestBody{run: r, added: map[string]bool{}} }

func (b *requestBody) addRoot(file *files.File) {
	b.top = file.Path
	b.addTemplate(file, templateSize(file), file.Doc().Top(file.Path))
}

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
	b.checkOldClient(file.Path, env.Doc)
	b.top = file.Path
	b.count(file, environmentSize(file).encoded(), env.Doc.Top(file.Path))
	b.size += environmentSize(file).json // it is sent merged with the others too
	for _, entry := range env.Entries {
		if entry.IsFile {
			b.follow(template.Name{Text: entry.Target, Place: entry.Place}, entry.Base, false)
		}
	}
	return env
}

func (b *requestBody) addTemplate(file *files.File, size sentSize, namedAt syntax.Place) {
	if b.added[file.Path] || b.ctx.Err() != nil {
		b.checkLoop(file, namedAt)
		return
	}
	b.added[file.Path] = true
	b.report(syntaxErrors(file, file.Doc())...)
	b.checkOldClient(file.Path, file.Doc())
	earlier := len(b.findings)
	b.reportStructure(file, template.Uploaded, true)
	for i := earlier; i < len(b.findings) && isNamedBy(namedAt, "get_file"); i++ {
		b.findings[i].Note = "Heat reads the version and parameters of every template that is sent, also by get_file"
	}
	if !isUsableTemplate(file) {
		return
	}
	b.templates = append(b.templates, file)
	b.count(file, size, namedAt)
	b.reading = append(b.reading, file.Path)
	for _, upload := range file.Template().Uploads {
		b.follow(upload.Name, "", upload.AsType)
	}
	b.reading = b.reading[:len(b.reading)-1]
}

// checkOldClient takes the client to be of the cloud's release, though it may be older.
func (b *requestBody) checkOldClient(path string, doc *syntax.Document) {
	const mendedIn = "2024.2"
	for _, e := range doc.OldClientErrors {
		d := diag.New(diag.Syntax, syntax.Place{File: path, Part: syntax.AtOffsets, Span: e.Span}, "%s", e.Message)
		if b.setting.catalog.AtLeast(mendedIn) {
			d = d.Doubting(diag.Because("unless the openstack client is of release %s or later", mendedIn))
		}
		b.report(d)
	}
}

func isNamedBy(place syntax.Place, key string) bool {
	return place.Path != nil && place.Path.Step.Key == key
}

// checkLoop reports templates that name each other. The client notes a file only once it has read all that the file names.
func (b *requestBody) checkLoop(file *files.File, namedAt syntax.Place) {
	start := slices.Index(b.reading, file.Path)
	if start < 0 {
		return
	}
	var names []string
	for _, path := range b.reading[start:] {
		names, b.endless[path] = append(names, filepath.Base(path)), true
	}
	d := diag.New(diag.RecursiveTemplate, namedAt, "the client reads these templates without end, whatever the conditions: %s -> %s", strings.Join(names, " -> "), names[0])
	if isNamedBy(namedAt, "type") {
		d = d.Advising("a template can nest itself only by a name from the registry")
	}
	b.report(d)
}

// follow reads a referenced file. One that is named as a type has to be a template.
func (b *requestBody) follow(reference template.Name, base string, asType bool) {
	from, parsed := reference.Place.File, template.ParseReference(reference.Text)
	path, ok := b.files.Locate(from, base, reference.Text)
	if parsed.Fault != "" && (!ok || parsed.Scheme == "" || parsed.Scheme == "file") {
		b.report(unopenable(reference, parsed))
		return
	}
	if !ok {
		return
	}
	// The client follows links in the paths of -t and -e, and in no other.
	if real := b.files.RealPath(from); real != from && b.files.RealPath(b.top) == b.top && base == "" {
		if name := template.Unescape(parsed.URL); path == filepath.Join(filepath.Dir(real), name) {
			path = filepath.Join(filepath.Dir(from), name)
		}
	}
	switch file := b.files.File(path); {
	case file.Generated:
	case file.Unreadable != "":
		b.report(unreadable(file, reference.Place, reference.Text))
	case asType || isSentAsTemplate(file):
		b.addTemplate(file, templateSize(file).encoded(), reference.Place)
	case !b.added[path]:
		b.added[path] = true
		b.count(file, contentSize(file), reference.Place)
	}
}

func unopenable(reference template.Name, parsed template.Reference) diag.Diagnostic {
	d := diag.New(diag.MissingFile, reference.Place, "the client reads %q as a URL, and it %s", reference.Text, parsed.Fault)
	if parsed.Scheme == "" || slices.Contains(template.Schemes, parsed.Scheme) {
		return d
	}
	rest := parsed.URL[len(parsed.Scheme):]
	if !strings.HasPrefix(rest, "://") {
		return d.Advising(`put "./" before a file's name that has a colon`)
	}
	if near := diag.NearMiss(parsed.Scheme, template.Schemes); near != "" {
		return d.Meaning(near + rest)
	}
	return d
}

// isSentAsTemplate reports whether the client takes a file for a template, when
// nothing says that it must be one.
var isSentAsTemplate = files.Derive(func(f *files.File) bool {
	hasVersionKey := strings.Contains(f.Text, "heat_template_version") || strings.Contains(f.Text, "TemplateFormatVersion")
	return hasVersionKey && len(f.Doc().Errors) == 0 && f.Doc().Root.Get(f.Template().Dialect.VersionKey) != nil
})

func unreadable(file *files.File, place syntax.Place, reference string) diag.Diagnostic {
	d := diag.New(diag.MissingFile, place, "the file %q %s", reference, file.Unreadable)
	if near, err := filepath.Rel(filepath.Dir(place.File), file.Similar); file.Similar != "" && err == nil {
		return d.Meaning(filepath.ToSlash(near))
	}
	return d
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
