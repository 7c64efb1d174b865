package workspace_test

import (
	"fmt"
	"maps"
	"math/rand/v2"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"heat-ls/internal/workspace"
)

// versions are the texts of the files that a session starts with. Each <a|b> is a choice.
var versions = map[string]string{
	"main.yaml": hot + `parameters:
  <size|size|count>: {type: number, default: <8|600>}
conditions:
  big: {equals: [{get_param: size}, <8|600>]}
resources:
  group:
    type: OS::Heat::ResourceGroup
    properties:
      count: <0|2|7>
      resource_def: {type: <lib/tier.yaml|Site::Tier>, properties: {size: <"%index%00"|{get_param: size}>}}
  tier:
    type: <Site::Tier|lib/tier.yaml|lib/key.yaml|lib/made.yaml>
    <condition: big|depends_on: group|depends_on: tier>
    properties: {<size|size|sise>: {get_param: size}}
outputs:
  key: {value: {get_attr: [tier, <key|key|kye>]}}
`,
	"other.yaml": hot + `resources:
  key: {type: <lib/key.yaml|main.yaml|Site::Tier|Site::Ti|/opt/key.yaml>, properties: {size: <1|700>}}
`,
	"lib/tier.yaml": hot + `<|# a comment>
parameters:
  size: {type: <number|string><|, default: 0>}
  <token|secret>: {type: string<|, default: x|, hidden: true>}
resources:
  key: {type: <key.yaml|key.yaml|Site::Key>, properties: {size: {get_param: size}}}
outputs:
  <key|key|value>: {value: {get_attr: [key, key]}}
`,
	"lib/key.yaml": hot + `parameters:
  size: {type: number<|, hidden: true|, default: 0|, constraints: [range: {max: 7}]>}
resources:
  key: {type: OS::Heat::RandomString, properties: {length: {get_param: size}}<}|}|>
outputs:
  key: {value: <{get_attr: [key, value]}|{get_file: boot.sh}>}
`,
	"lib/boot.sh":      "echo <one|two>\n",
	"lib/made.j2.yaml": hot + "resources:\n  {{name}}: {type: <{{role}}.yaml|x{{role}}.yaml>}\n",
	"main.env":         "parameters: {<size|count>: <3|900>}\nparameter_defaults: {<token|secret>: <t|null>}\n",
	"registry.yaml":    "resource_registry:\n  Site::Tier: lib/<tier|key|gone>.yaml\n  Site::Key: <lib/key.yaml|OS::Heat::None>\n",
	"lib/env.yaml":     "<resource_registry: {Site::Key: tier.yaml}|parameter_defaults: {size: 513}|parameters: {size: 2}>\n",
	".heat-ls.yaml": `<|release: train|exclude: [lib]|exclude: [other.yaml]|deferred: [token]|deferred: [size]|mappings: {/opt: lib}|mappings: {/opt: attic}|severities: {unused-parameter: error}>
<||schema: cloud.json>
<|stacks: {site: {template: main.yaml, variants: {a: {environments: [registry.yaml, main.env]}, b: {parameters: {size: 999}}}}}|stacks: {site: {template: main.yaml, deferred: [size], parameters: {size: 0}}, other: {template: other.yaml}}>
`,
	"roles.j2.yaml": hot + "resources:\n<{% if a %}|{% if b %}|>\n",
	"cloud.json":    `<{}|{"heat_ls_schema": 1, "release": "zed", "types": {"Site::Tier": {"properties": {}, "attributes": {}}}}|{"heat_ls_schema": 1, "types": {"Site::Key": {"properties": {}, "attributes": {}}}}>`,
}

// session plays a user in an editor, and keeps what the editor would show.
type session struct {
	*project
	random  *rand.Rand
	buffers map[string]string
	shown   map[string][]string
	last    *workspace.Snapshot
}

func TestChangesGiveTheFindingsOfAFreshStart(t *testing.T) {
	for seed := range uint64(24) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			t.Parallel()
			s := &session{project: newProject(t, nil), random: rand.New(rand.NewPCG(seed, 0)), buffers: map[string]string{}, shown: map[string][]string{}}
			for _, name := range slices.Sorted(maps.Keys(versions)) {
				s.write(name, s.textFor(name))
			}
			s.load()
			var steps []string
			for range 40 {
				steps = append(steps, s.step())
				s.refresh()
				if diff := cmp.Diff(s.fresh(), s.shown); diff != "" {
					t.Fatalf("after %s (-fresh +shown):\n%s", strings.Join(steps, ", "), diff)
				}
			}
		})
	}
}

func (s *session) textFor(name string) string {
	var b strings.Builder
	for rest := versions[name]; rest != ""; {
		before, after, _ := strings.Cut(rest, "<")
		choices, after, _ := strings.Cut(after, ">")
		b.WriteString(before + s.pick(strings.Split(choices, "|")))
		rest = after
	}
	return b.String()
}

func (s *session) pick(from []string) string { return from[s.random.IntN(len(from))] }

func (s *session) step() string {
	name := s.pick(slices.Sorted(maps.Keys(versions)))
	path := s.path(name)
	action := s.pick([]string{"edit", "edit", "edit", "save", "close", "write", "write", "move", "delete", "move folder"})
	switch action {
	case "edit":
		s.buffers[path] = s.textFor(name)
		s.SetBuffer(path, s.buffers[path])
	case "save":
		if text, open := s.buffers[path]; open {
			s.write(name, text)
			s.FilesChanged(path)
		}
	case "close":
		delete(s.buffers, path)
		s.CloseBuffer(path)
	case "write":
		s.write(name, s.textFor(name))
		s.FilesChanged(path)
	case "move":
		s.swap(path, filepath.Join(filepath.Dir(path), "old-"+filepath.Base(path)))
	case "delete":
		s.must(os.RemoveAll(path))
		s.FilesChanged(path)
	case "move folder":
		s.swap(s.path("lib"), s.path("attic"))
	}
	return action + " " + name
}

// swap moves a file or folder aside, or back if it is not there.
func (s *session) swap(path, aside string) {
	if _, err := os.Stat(path); err != nil {
		path, aside = aside, path
	}
	s.must(os.RemoveAll(aside))
	if err := os.Rename(path, aside); !os.IsNotExist(err) {
		s.must(err)
	}
	s.FilesChanged(path, aside)
}

// refresh asks only about the files that the snapshot says are affected.
func (s *session) refresh() {
	next := s.Snapshot()
	s.update(s.shown, next, next.Affected(s.last))
	s.last = next
}

func (s *session) fresh() map[string][]string {
	w := workspace.New([]string{s.root}, workspace.Options{})
	for path, text := range s.buffers {
		w.SetBuffer(path, text)
	}
	snapshot, err := w.Load(s.t.Context(), nil)
	s.must(err)
	found := map[string][]string{}
	s.update(found, snapshot, snapshot.Affected(nil))
	return found
}

func (s *session) update(shown map[string][]string, snapshot *workspace.Snapshot, paths []string) {
	for _, path := range paths {
		findings, err := snapshot.Findings(s.t.Context(), path)
		s.must(err)
		delete(shown, path)
		for _, f := range findings {
			shown[path] = append(shown[path], s.show(snapshot, f))
		}
	}
}
