// Package markertest runs tests that are written as txtar archives, with the
// expectations in comments beside the text that they are about:
//
//	A child's outputs are its caller's attributes.
//	flags: --release zed -e env.yaml -P count=3 main.yaml
//	-- main.yaml --
//	    value: {get_attr: [lan, prefx]} #@diag("prefx", "unknown-attribute", re`did you mean "prefix"`)
//
// Markers start at " #@" and run to the end of the line, with commas between
// them. They are cut from the text, so they can stand in JSON and in half-typed lines.
// Arguments are Go strings, whole numbers, bare names, and regular expressions written re`...`.
//
// A location is a string (its first occurrence on the marker's line), a regular
// expression (its first match there, or that match's first group, which may be
// empty), or a name that loc gave. Two markers are built in:
//
//	loc(name, location)
//	diag(location, wanted...)
//
// For diag, a finding must cover exactly the location, as far as its first line goes.
// Among the wanted, a string is the code, a regular expression matches the message,
// the names error, warning and hint give the severity, and any other name is a location
// among the related places. An error or warning that no marker expects fails the test.
//
// The optional "flags:" line takes check's -e, -P, --release, --variant and
// --isolated, and the files to name. It also takes --hints, which makes unexpected
// hints fail too.
//
// Files whose names start with "@" are golden output; see [Test.Golden].
package markertest

import (
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"
	"github.com/spf13/pflag"

	"heat-ls/internal/lists"
	"heat-ls/internal/template/environment"
	"heat-ls/internal/value"
	"heat-ls/internal/workspace"
)

// Markers maps the names of a package's own markers to what checks them.
type Markers map[string]func(*Marker)

// Test is one archive, written to a folder and loaded.
type Test struct {
	*testing.T
	Root      string
	Workspace *workspace.Workspace
	Snapshot  *workspace.Snapshot

	archive   *txtar.Archive
	refreshed bool
	locations map[string]Location
}

type settings struct {
	options workspace.Options
	hints   bool
}

// Run runs each archive in a folder as a subtest.
func Run(t *testing.T, folder string, own Markers) {
	t.Helper()
	paths, _ := filepath.Glob(filepath.Join(folder, "*.txtar"))
	if len(paths) == 0 {
		t.Fatalf("no archive in %s", folder)
	}
	for _, path := range paths {
		t.Run(strings.TrimSuffix(filepath.Base(path), ".txtar"), func(t *testing.T) {
			t.Parallel()
			runArchive(t, path, own)
		})
	}
}

func runArchive(t *testing.T, path string, own Markers) {
	archive, err := txtar.ParseFile(path)
	if err != nil {
		t.Fatal(err)
	}
	test := &Test{T: t, Root: t.TempDir(), archive: archive, locations: map[string]Location{}}
	markers := test.writeFiles()
	settings := test.readFlags()
	test.Workspace = workspace.New([]string{test.Root}, settings.options)
	if test.Snapshot, err = test.Workspace.Load(t.Context(), nil); err != nil {
		t.Fatal(err)
	}
	if err := test.Snapshot.CheckOptions(); err != nil {
		t.Fatal(err)
	}

	for _, m := range markers {
		if m.Name == "loc" {
			test.locations[m.Text(0)] = m.Location(1)
		}
	}
	var expected []*Marker
	for _, m := range markers {
		switch check := own[m.Name]; {
		case check != nil:
			check(m)
		case m.Name == "diag":
			expected = append(expected, m)
		case m.Name != "loc":
			m.Fatalf("unknown marker")
		}
	}
	test.checkFindings(expected, settings)
	if test.refreshed {
		if err := os.WriteFile(path, txtar.Format(archive), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}

// Path returns the absolute path of one of the archive's files.
func (t *Test) Path(name string) string { return filepath.Join(t.Root, filepath.FromSlash(name)) }

// Relative is the inverse of Path.
func (t *Test) Relative(path string) string {
	return filepath.ToSlash(strings.TrimPrefix(path, t.Root+string(filepath.Separator)))
}

// Golden compares got with the archive's file "@name". With UPDATE=1 in the
// environment it writes got there instead.
func (t *Test) Golden(name, got string) {
	t.Helper()
	if got != "" && !strings.HasSuffix(got, "\n") {
		got += "\n"
	}
	files := &t.archive.Files
	i := slices.IndexFunc(*files, func(f txtar.File) bool { return f.Name == "@"+name })
	switch {
	case i >= 0 && string((*files)[i].Data) == got:
	case os.Getenv("UPDATE") == "1":
		if i < 0 {
			i, *files = len(*files), append(*files, txtar.File{Name: "@" + name})
		}
		(*files)[i].Data, t.refreshed = []byte(got), true
	case i < 0:
		t.Errorf("no golden file @%s (UPDATE=1 writes it); got:\n%s", name, got)
	default:
		t.Errorf("@%s differs (UPDATE=1 rewrites it)\ngot:\n%s\nwant:\n%s", name, got, (*files)[i].Data)
	}
}

func (t *Test) writeFiles() (markers []*Marker) {
	for _, file := range t.archive.Files {
		if strings.HasPrefix(file.Name, "@") {
			continue
		}
		path := t.Path(file.Name)
		text, found := t.cutMarkers(path, string(file.Data))
		markers = append(markers, found...)
		if err := os.MkdirAll(filepath.Dir(path), 0o755); err != nil {
			t.Fatal(err)
		}
		if err := os.WriteFile(path, []byte(text), 0o644); err != nil {
			t.Fatal(err)
		}
	}
	return markers
}

func (t *Test) readFlags() (s settings) {
	flags := pflag.NewFlagSet("flags", pflag.ContinueOnError)
	environments := flags.StringArrayP("environment", "e", nil, "")
	parameters := flags.StringArrayP("parameter", "P", nil, "")
	flags.StringVar(&s.options.Release, "release", "", "")
	flags.StringVar(&s.options.Variant, "variant", "", "")
	flags.BoolVar(&s.options.Isolated, "isolated", false, "")
	flags.BoolVar(&s.hints, "hints", false, "")
	for line := range strings.Lines(string(t.archive.Comment)) {
		if words, ok := strings.CutPrefix(line, "flags:"); ok {
			if err := flags.Parse(strings.Fields(words)); err != nil {
				t.Fatal(err)
			}
		}
	}
	s.options.Environments, s.options.Named = lists.Map(*environments, t.Path), lists.Map(flags.Args(), t.Path)
	for _, parameter := range *parameters {
		name, text, _ := strings.Cut(parameter, "=")
		s.options.Arguments = append(s.options.Arguments, environment.Setting{Name: name, Value: value.NewString(text)})
	}
	return s
}
