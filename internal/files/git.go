package files

import (
	"cmp"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"
)

// RepositoryOf returns the top of the Git work tree that a folder lies in, or "".
func RepositoryOf(folder string) string { return FindAbove(folder, ".git") }

// StagedDeletions lists the files below a folder that the next commit deletes or moves away.
func StagedDeletions(folder string) ([]string, error) {
	return gitPaths(folder, "diff-index", "-z", "--cached", "--relative", "--name-only", "--no-renames", "--diff-filter=D", "--ignore-submodules", headOrNothing(folder), "--")
}

// headOrNothing names the last commit, or the empty tree before the first one.
func headOrNothing(folder string) string {
	if git(folder, "rev-parse", "--verify", "--quiet", "HEAD").Run() == nil {
		return "HEAD"
	}
	empty, _ := git(folder, "hash-object", "-t", "tree", "--stdin").Output()
	return strings.TrimSpace(string(empty))
}

// git prepares a command that changes nothing, and starts no program that the repository names.
func git(folder string, args ...string) *exec.Cmd {
	cmd := exec.Command("git", append([]string{"--no-optional-locks", "-c", "core.fsmonitor=false"}, args...)...)
	cmd.Dir, cmd.Env = folder, append(os.Environ(), "GIT_NO_LAZY_FETCH=1", "GIT_ALLOW_PROTOCOL=")
	return cmd
}

// gitPaths runs a command that prints relative paths, each ended by a zero byte.
func gitPaths(folder string, args ...string) ([]string, error) {
	out, err := gitOutput(folder, args...)
	var paths []string
	for name := range strings.SplitSeq(out, "\x00") {
		if name != "" {
			paths = append(paths, filepath.Join(folder, name))
		}
	}
	return paths, err
}

func gitOutput(folder string, args ...string) (string, error) {
	out, err := git(folder, args...).Output()
	if exit, ok := errors.AsType[*exec.ExitError](err); ok {
		line, _, _ := strings.Cut(string(exit.Stderr), "\n")
		return "", fmt.Errorf("git %s: %s", args[0], cmp.Or(line, exit.String()))
	}
	return string(out), err
}
