//go:build unix

package workspace_test

import (
	"os"
	"strings"
	"syscall"
	"testing"

	"heat-ls/internal/files"
)

func TestAFileThatCannotBeReadGetsAMessage(t *testing.T) {
	faults := map[string]func(p *project, path string) error{
		"is a pipe":                           func(_ *project, path string) error { return syscall.Mkfifo(path, 0o644) },
		"is a device":                         func(_ *project, path string) error { return os.Symlink("/dev/zero", path) },
		"is a folder":                         func(_ *project, path string) error { return os.Mkdir(path, 0o755) },
		"is a link that leads back to itself": func(_ *project, path string) error { return os.Symlink(path, path) },
		"does not exist":                      func(p *project, path string) error { return os.Symlink(p.path("gone"), path) },
		"cannot be read (permission denied)": func(p *project, path string) error {
			if os.Geteuid() == 0 {
				p.t.Skip("root reads every file")
			}
			return os.WriteFile(path, []byte(hot), 0)
		},
	}
	for reason, create := range faults {
		t.Run(reason, func(t *testing.T) {
			p := newProject(t, map[string]string{
				"main.yaml":     hot + "resources:\n  a: {type: child.yaml}\noutputs:\n  b: {value: {get_file: boot.txt}}\n",
				"registry.yaml": "resource_registry: {Site::Web: child.yaml}\n",
			})
			p.must(create(p, p.path("child.yaml")))
			p.must(create(p, p.path("boot.txt")))
			p.expect(p.check(p.load()), `"child.yaml" `+reason, `"boot.txt" `+reason, `"child.yaml" `+reason)
		})
	}
}

func TestAFileThatGoesAfterLoadingGetsAMessage(t *testing.T) {
	p := newProject(t, map[string]string{"main.yaml": hot + "outputs:\n  b: {value: {get_file: boot.sh}}\n", "boot.sh": ""})
	s := p.load()
	p.must(os.Remove(p.path("boot.sh")))
	p.expect(p.check(s), `"boot.sh" does not exist`)
}

func TestLinksToFoldersAreNotWalked(t *testing.T) {
	p := newProject(t, map[string]string{"lib/bad.yaml": "heat_template_version: never\n"})
	p.must(os.Symlink(p.root, p.path("lib/again")))
	p.expect(p.check(p.load()), "lib/bad.yaml:1")
}

func TestTextFromOutsideReachesNoMessage(t *testing.T) {
	outside := map[string]string{
		"text":   "SECRET",
		"broken": hot + "SECRET: [\n\tSECRET",
		"template": hot + `parameters:
  SECRET_name: {type: string}
  size: {type: number, constraints: [{allowed_values: [777], description: SECRET}]}
  kind: {type: string, default: SECRET}
resources:
  key: {type: OS::Heat::RandomString, properties: {length: {get_param: kind}, SECRET: 1}}
outputs:
  SECRET_output: {value: 1}
  key: {value: SECRET}
`,
	}
	const main = hot + `resources:
  child: {type: REF, properties: {size: 1, SECRE_name: x, other: 2}}
  a: {type: OS::Heat::RandomString, properties: {length: {get_file: REF}}}
  b: {type: OS::Heat::RandomString, properties: {length: {get_attr: [child, key]}}}
  c: {type: {get_file: REF}}
  d: {type: OS::Heat::Stack, properties: {template: {get_file: REF}, parameters: {size: 1, other: 2}}}
outputs:
  o: {value: {get_attr: [child, SECRE_output]}}
  p: {value: {get_param: {get_file: REF}}}
  q: {value: {digest: [{get_file: REF}, x]}}
`
	for kind, text := range outside {
		for _, reference := range []string{"../outside/file.yaml", "link.yaml", "linked/file.yaml", "/mapped/file.yaml"} {
			t.Run(kind+" "+reference, func(t *testing.T) {
				p := newProject(t, map[string]string{
					"../outside/file.yaml": text,
					".heat-ls.yaml":        "mappings: {/mapped: ../outside}\nschema: ../outside/file.yaml\nstacks: {s: {template: other.yaml, environments: [../outside/file.yaml]}}\n",
					"other.yaml":           hot,
					"main.yaml":            strings.ReplaceAll(main, "REF", reference),
				})
				p.must(os.Symlink(p.path("../outside/file.yaml"), p.path("link.yaml")))
				p.must(os.Symlink(p.path("../outside"), p.path("linked")))
				s := p.load()
				report, err := s.Check(t.Context(), []string{p.root}, nil)
				p.must(err)
				if len(report.Findings) == 0 {
					t.Fatal("nothing is found")
				}
				for _, f := range report.Findings {
					said := f.Message + f.Place.Path.String() + f.Repair.NearMiss
					for _, note := range f.Notes {
						said += note.Message
					}
					if strings.Contains(said, "SECRET") || strings.Contains(said, "777") {
						t.Errorf("%s", p.show(s, f))
					}
				}
			})
		}
	}
}

func TestWriteFileKeepsTheModeAndTheLink(t *testing.T) {
	p := newProject(t, map[string]string{"real.yaml": "old"})
	p.must(os.Chmod(p.path("real.yaml"), 0o750))
	p.must(os.Symlink("real.yaml", p.path("link.yaml")))
	p.must(files.Write(p.path("link.yaml"), []byte("new")))

	text, err := os.ReadFile(p.path("real.yaml"))
	p.must(err)
	info, err := os.Stat(p.path("real.yaml"))
	p.must(err)
	entries, err := os.ReadDir(p.root)
	p.must(err)
	if string(text) != "new" || info.Mode() != 0o750 || len(entries) != 2 {
		t.Errorf("text %q, mode %v, %d files", text, info.Mode(), len(entries))
	}
}
