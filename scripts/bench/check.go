package main

import (
	"bytes"
	"encoding/json"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strconv"
	"strings"
	"time"
)

const smallFile = "nectar/basic_server.yaml"

// verdict is a line of verdicts.jsonl, or of what the -heat program prints.
type verdict struct {
	File, Verdict string
	Seconds       float64
}

func readVerdicts(lines []byte) (verdicts []verdict) {
	for line := range bytes.Lines(lines) {
		var v verdict
		check(json.Unmarshal(line, &v))
		verdicts = append(verdicts, v)
	}
	return verdicts
}

func (b *bench) validFiles() (valid []string) {
	for _, v := range readVerdicts(must(os.ReadFile(filepath.Join(b.corpus, "verdicts.jsonl")))) {
		if v.Verdict == "accept" {
			valid = append(valid, v.File)
		}
	}
	return valid
}

func (b *bench) checkFiles() {
	valid := b.validFiles()
	var heatOnValid, heatOnSmall time.Duration
	var heatMemory string
	if b.heat != "" {
		for _, v := range readVerdicts(run(b.corpus, append([]string{b.heat}, valid...))) {
			heatOnValid += time.Duration(v.Seconds * float64(time.Second))
		}
		heatOnSmall, heatMemory = processTime(3, b.corpus, []string{b.heat, smallFile}), peakMemory(b.corpus, []string{b.heat, smallFile})
	}
	isolated, small := []string{b.ours, "check", "--isolated", "--release", "zed"}, []string{b.ours, "check", smallFile}
	row(fmt.Sprintf("`check` on the %d valid templates; Heat's start-up left out", len(valid)), heatOnValid, processTime(b.runs, b.corpus, slices.Concat(isolated, valid)))
	row("`check` on all of `tripleo`, with discovery", 0, processTime(b.runs, b.tripleo, []string{b.ours, "check"}))
	row("`check` on one small template, as a process", heatOnSmall, processTime(b.runs, b.corpus, small))
	printRow("Its peak memory", heatMemory, peakMemory(b.corpus, small), "")
}

// run returns a command's output. Status 1 only says that it found errors.
func run(folder string, command []string) []byte {
	process := exec.Command(command[0], command[1:]...)
	process.Dir = folder
	output, err := process.Output()
	if err != nil && process.ProcessState.ExitCode() != 1 {
		log.Panicf("%s: %v", command[0], err)
	}
	return output
}

func processTime(runs int, folder string, command []string) time.Duration {
	return median(runs, func() time.Duration {
		began := time.Now()
		run(folder, command)
		return time.Since(began)
	})
}

// peakMemory asks GNU time, because a direct child would inherit our own peak.
func peakMemory(folder string, command []string) string {
	words := strings.Fields(string(run(folder, append([]string{"time", "--format=\n%M", "--append", "--output=/dev/stdout"}, command...))))
	return fmt.Sprintf("%.0f MiB", must(strconv.ParseFloat(words[len(words)-1], 64))/1024)
}
