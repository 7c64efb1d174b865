package plan_test

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"
	"github.com/rogpeppe/go-internal/txtar"

	"heat-ls/internal/files"
	"heat-ls/internal/plan"
	"heat-ls/internal/plan/show"
	"heat-ls/internal/workspace"
)

var folder, _ = filepath.Abs("/stack")

// example is a folder of an archive: old/ has the earlier files, and new/ those that differ.
type example struct {
	name     string
	old, new map[string]string
	// answer is its one other file, which is named for the release.
	answer *txtar.File
}

func readExamples(t *testing.T, name string) (*txtar.Archive, []*example) {
	t.Helper()
	archive, err := txtar.ParseFile(filepath.Join("testdata", name))
	if err != nil {
		t.Fatal(err)
	}
	var all []*example
	for i, file := range archive.Files {
		name, rest, _ := strings.Cut(file.Name, "/")
		if len(all) == 0 || all[len(all)-1].name != name {
			all = append(all, &example{name: name, old: map[string]string{}, new: map[string]string{}})
		}
		switch side, path, _ := strings.Cut(rest, "/"); side {
		case "old":
			all[len(all)-1].old[filepath.Join(folder, path)] = string(file.Data)
			fallthrough
		case "new":
			all[len(all)-1].new[filepath.Join(folder, path)] = string(file.Data)
		default:
			all[len(all)-1].answer = &archive.Files[i]
		}
	}
	return archive, all
}

// compare plans main.yaml, with env.yaml if there is one.
func compare(t testing.TB, old, new map[string]string, release string) *plan.Plan {
	t.Helper()
	options := workspace.Options{Release: release, Isolated: true, Named: []string{filepath.Join(folder, "main.yaml")}}
	if environment := filepath.Join(folder, "env.yaml"); new[environment] != "" {
		options.Environments = []string{environment}
	}
	snapshot := func(texts map[string]string) *workspace.Snapshot {
		return workspace.NewFrom(files.Texts(texts), []string{folder}, options).Snapshot()
	}
	plans, err := plan.Compare(t.Context(), snapshot(old), snapshot(new), options.Named, plan.Options{})
	if err != nil || len(plans) != 1 {
		t.Fatalf("got %d plans and the error %v", len(plans), err)
	}
	return plans[0]
}

func textOf(p *plan.Plan) string {
	var text strings.Builder
	for _, line := range show.Text([]*plan.Plan{p}, filepath.Base) {
		if line.Text != "" && !strings.Contains(line.Text, "--converge") && line.Text != "What the files cannot show" {
			text.WriteString(line.Text + "\n")
		}
	}
	return text.String()
}

func TestAgreesWithHeat(t *testing.T) {
	_, examples := readExamples(t, "recorded.txtar")
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			p := compare(t, e.old, e.new, filepath.Base(e.answer.Name))
			words := strings.Fields(string(e.answer.Data))
			got, want := map[string]string{"the verdict": string(p.Verdict)}, map[string]string{"the verdict": words[0]}
			for pair := range slices.Chunk(words[1:], 2) {
				want[pair[0]] = pair[1]
			}
			for _, c := range p.Resources {
				if want[c.Address] == "idle" && (c.Action == plan.Unchanged || c.Action == plan.Update) {
					got[c.Address] = "idle"
				} else if p.Verdict == plan.Accepted || c.Action == plan.Fail {
					got[c.Address] = c.Action.String()
				}
				for _, reason := range c.Reasons {
					if reason.At.File == "" {
						t.Errorf("%s has a reason with no place: %s", c.Address, reason.Message)
					}
				}
			}
			if diff := cmp.Diff(want, got); diff != "" {
				t.Errorf("(-Heat +plan)\n%s\n%s", diff, textOf(p))
			}
		})
	}
}

// A comment keeps the two versions from being taken for the same.
func TestACommentChangesNothing(t *testing.T) {
	insisting := []string{"immutable-list-in-nested-stack-fails", "immutable-parameter-same-number-as-text", "mistral-external-resource",
		"port-replace-always", "restricted-update-on-nested-stack-fails", "update-wait-condition-handle-fails"}
	for _, archive := range []string{"recorded.txtar", "explained.txtar"} {
		_, examples := readExamples(t, archive)
		for _, e := range examples {
			commented := maps.Clone(e.old)
			commented[filepath.Join(folder, "main.yaml")] = "# a comment\n" + e.old[filepath.Join(folder, "main.yaml")]
			p := compare(t, e.old, commented, filepath.Base(e.answer.Name))
			still := p.IsEmpty() && !slices.ContainsFunc(p.Resources, func(c *plan.Change) bool { return !c.Certain })
			if still == slices.Contains(insisting, e.name) {
				t.Errorf("%s:\n%s", e.name, textOf(p))
			}
		}
	}
}

// TestExplanations compares whole plans. UPDATE=1 rewrites them.
func TestExplanations(t *testing.T) {
	archive, examples := readExamples(t, "explained.txtar")
	for _, e := range examples {
		t.Run(e.name, func(t *testing.T) {
			got := textOf(compare(t, e.old, e.new, filepath.Base(e.answer.Name)))
			if os.Getenv("UPDATE") != "" {
				e.answer.Data = []byte(got)
			} else if diff := cmp.Diff(string(e.answer.Data), got); diff != "" {
				t.Errorf("(-want +got)\n%s", diff)
			}
		})
	}
	if os.Getenv("UPDATE") != "" {
		if err := os.WriteFile("testdata/explained.txtar", txtar.Format(archive), 0o644); err != nil {
			t.Fatal(err)
		}
	}
}
