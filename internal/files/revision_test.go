package files

import (
	"os"
	"os/exec"
	"path/filepath"
	"strings"
	"testing"
)

type repository struct {
	*testing.T
	top string
}

func newRepository(t *testing.T) repository {
	t.Setenv("GIT_CONFIG_GLOBAL", os.DevNull)
	r := repository{t, t.TempDir()}
	r.git("init")
	return r
}

func (r repository) git(args ...string) {
	r.Helper()
	cmd := exec.Command("git", append([]string{"-c", "user.name=test", "-c", "user.email=test@example.org", "-c", "protocol.file.allow=always"}, args...)...)
	cmd.Dir = r.top
	if out, err := cmd.CombinedOutput(); err != nil {
		r.Fatalf("git %v: %v\n%s", args, err, out)
	}
}

// write takes names and texts in turn. A text that starts with "->" makes a link.
func (r repository) write(pairs ...string) {
	r.Helper()
	for i := 0; i < len(pairs); i += 2 {
		path := filepath.Join(r.top, pairs[i])
		err := os.MkdirAll(filepath.Dir(path), 0o755)
		if target, isLink := strings.CutPrefix(pairs[i+1], "->"); isLink {
			err = os.Symlink(target, path)
		} else if err == nil {
			err = os.WriteFile(path, []byte(pairs[i+1]), 0o644)
		}
		if err != nil {
			r.Fatal(err)
		}
	}
}

func (r repository) commit() {
	r.git("add", ".")
	r.git("commit", "-m", "test")
}

func (r repository) head() *Revision {
	r.Helper()
	commit, err := FindCommit(r.top, "HEAD")
	if err != nil {
		r.Fatal(err)
	}
	revision, err := commit.Open()
	if err != nil {
		r.Fatal(err)
	}
	return revision
}

// expect takes names and what they read as in turn.
func (r repository) expect(source Source, pairs ...string) {
	r.Helper()
	view := NewView(source, Scope{Folders: []string{r.top}})
	for i := 0; i < len(pairs); i += 2 {
		file := view.File(filepath.Join(r.top, pairs[i]))
		if got := file.Text + file.Unreadable; got != pairs[i+1] || file.Outside {
			r.Errorf("%s reads as %q (outside: %t), want %q", pairs[i], got, file.Outside, pairs[i+1])
		}
	}
}

func TestRevisionHasTheCommittedFiles(t *testing.T) {
	r := newRepository(t)
	r.write("a/b c.yaml", "old", "empty", "", "link", "->a/b c.yaml", "folder", "->a", "loop", "->loop", ".gitignore", "secret\n", "secret", "kept")
	r.commit()
	r.write("a/b c.yaml", "new", "untracked", "new")
	revision := r.head()
	r.expect(revision, "a/b c.yaml", "old", "empty", "", "link", "old", "folder/b c.yaml", "old", "a", IsFolder,
		"loop", "is a link that leads back to itself", "untracked", Missing, "secret", "kept")
	if !revision.Unversioned(filepath.Join(r.top, "secret")) || revision.Unversioned(filepath.Join(r.top, "link")) {
		t.Error("only the ignored file is unversioned")
	}
}

func TestRevisionReadsSubmodulesAtTheirCommit(t *testing.T) {
	library, r := newRepository(t), newRepository(t)
	library.write("child.yaml", "old")
	library.commit()
	r.git("submodule", "add", library.top, "lib")
	r.commit()
	r.write("lib/child.yaml", "new")
	r.expect(r.head(), "lib/child.yaml", "old")
}

func TestRevisionHasTheLineEndsOfACheckout(t *testing.T) {
	r := newRepository(t)
	r.write(".gitattributes", "*.ps1 text\n", "boot.ps1", "a\r\nb\r\n", "boot.sh", "a\n")
	r.commit()
	r.write("boot.sh", "a\r\n")
	r.expect(r.head(), "boot.ps1", "a\r\nb\r\n", "boot.sh", "a\n")
	r.git("config", "core.autocrlf", "true")
	r.expect(r.head(), "boot.sh", "a\r\n")
}

func TestRevisionRunsNoFilter(t *testing.T) {
	r := newRepository(t)
	r.write(".gitattributes", "*.env filter=crypt text\n", "prod.env", "cipher", "main.yaml", "old")
	r.commit()
	r.write("prod.env", "plain", "main.yaml", "new")
	for _, key := range []string{"filter.crypt.clean", "filter.crypt.smudge", "core.fsmonitor"} {
		r.git("config", key, "touch ran")
	}
	r.expect(r.head(), "prod.env", "plain", "main.yaml", "old")
	if _, err := os.Stat(filepath.Join(r.top, "ran")); err == nil {
		t.Error("a program of the repository's ran")
	}
}

func TestCopyStandsInForAFolder(t *testing.T) {
	r := repository{t, t.TempDir()}
	r.write("new/app/main.yaml", "new", "new/app/added", "new", "new/lib/a", "new", "new/lib/b", "new", "old/app/main.yaml", "old", "old/lib/a", "old")
	r.expect(Copy{Of: filepath.Join(r.top, "new/app"), Folder: filepath.Join(r.top, "old/app")},
		"new/app/main.yaml", "old", "new/app/added", Missing, "new/lib/a", "old", "new/lib/b", "new")
}
