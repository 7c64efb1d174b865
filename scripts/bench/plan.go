package main

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

// planFiles compares plan with check on the same stacks, in a repository whose files differ from its commit.
func (b *bench) planFiles() {
	folder := filepath.Join(b.scratch, "repository")
	check(os.CopyFS(folder, os.DirFS(b.corpus)))
	for _, args := range [][]string{{"init"}, {"add", "."}, {"commit", "-m", "corpus"}} {
		prepare(slices.Concat([]string{"git", "-C", folder, "-c", "user.name=bench", "-c", "user.email=bench@example.org"}, args)...)
	}
	valid := b.validFiles()
	for _, name := range valid {
		text := must(os.ReadFile(filepath.Join(folder, name)))
		check(os.WriteFile(filepath.Join(folder, name), append([]byte("\n"), text...), 0o644))
	}
	for _, trial := range []struct {
		work string
		args []string
	}{
		{fmt.Sprintf("the %d valid templates", len(valid)), append([]string{"--isolated", "--release", "zed"}, valid...)},
		{"all of `tripleo`", []string{"tripleo"}},
		{"one small template of that repository", []string{smallFile}},
	} {
		checking := processorTime(b.runs, folder, slices.Concat([]string{b.ours, "check"}, trial.args))
		planning := processorTime(b.runs, folder, slices.Concat([]string{b.ours, "plan"}, trial.args))
		printRow("Processor time for "+trial.work+": `check`; `plan` from Git", "", show(checking)+"; "+show(planning), fmt.Sprintf("%.1f×", float64(planning)/float64(checking)))
	}
}

// processorTime includes the programs that a command waits for, which Git's reader of blobs is not among.
func processorTime(runs int, folder string, command []string) time.Duration {
	return median(runs, func() time.Duration {
		process := exec.Command(command[0], command[1:]...)
		process.Dir = folder
		if err := process.Run(); err != nil && process.ProcessState.ExitCode() != 1 {
			check(err)
		}
		return process.ProcessState.UserTime() + process.ProcessState.SystemTime()
	})
}
