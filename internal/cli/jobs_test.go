package cli_test

import (
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
)

const jobsTemplate = `heat_template_version: wallaby
resources:
  net: {type: OS::Neutron::Net, properties: {name: old}}
  data: {type: OS::Cinder::Volume, properties: {size: 1}}
`

// TestDocumentedJobs runs the heat-ls commands of each job in docs/ci.md on a commit.
func TestDocumentedJobs(t *testing.T) {
	for _, program := range []string{"git", "sh"} {
		if _, err := exec.LookPath(program); err != nil {
			t.Skip(err)
		}
	}
	page, err := os.ReadFile("../../docs/ci.md")
	if err != nil {
		t.Fatal(err)
	}
	command := regexp.MustCompile(`(?m)^ +(?:- )?(heat-ls (?:check|plan)\b.*)$`)
	for _, service := range []string{"GitHub Actions", "GitLab", "Zuul"} {
		_, section, _ := strings.Cut(string(page), "\n### "+service+"\n")
		section, _, _ = strings.Cut(section, "\n##")
		var script strings.Builder
		for _, match := range command.FindAllStringSubmatch(section, -1) {
			script.WriteString(match[1] + "\n")
		}
		for name, change := range map[string]struct {
			old, new string
			status   int
		}{
			"harmless": {"name: old", "name: new", 0},
			"mistake":  {"name: old", "nmae: old", 1},
			"loss":     {"data:", "disk:", 1},
		} {
			t.Run(service+"/"+name, func(t *testing.T) {
				t.Parallel()
				if status, output := runJob(t, script.String(), strings.Replace(jobsTemplate, change.old, change.new, 1)); status != change.status {
					t.Errorf("status %d, want %d, from:\n%s\n%s", status, change.status, &script, output)
				}
			})
		}
	}
}

// runJob commits jobsTemplate and then another text, and runs a script with what the CI services set.
func runJob(t *testing.T, script, changed string) (status int, output []byte) {
	t.Helper()
	const prepare = `git init -q
commit() { printf %s "$1" > main.yaml; git add main.yaml; git -c user.name=test -c user.email=test@example.org commit -qm change; }
commit "$OLD"
git update-ref refs/remotes/origin/main HEAD
CI_MERGE_REQUEST_DIFF_BASE_SHA=$(git rev-parse HEAD) BRANCH=main
commit "$NEW"
`
	cmd := exec.CommandContext(t.Context(), "sh", "-ec", prepare+script)
	cmd.Dir = t.TempDir()
	cmd.Env = []string{
		"PATH=" + os.Getenv("PATH"), "HOME=" + t.TempDir(), "GORACE=atexit_sleep_ms=0",
		"OLD=" + jobsTemplate, "NEW=" + changed, "GITHUB_STEP_SUMMARY=" + filepath.Join(t.TempDir(), "summary"),
	}
	output, err := cmd.CombinedOutput()
	if cmd.ProcessState == nil {
		t.Fatal(err)
	}
	return cmd.ProcessState.ExitCode(), output
}
