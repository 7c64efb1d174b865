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

func (b *bench) checkRows() {
	var valid []string
	for _, v := range readVerdicts(must(os.ReadFile(filepath.Join(b.corpus, "verdicts.jsonl")))) {
		if v.Verdict == "accept" {
			valid = append(valid, v.File)
		}
	}
	var heatSeconds float64
	for _, v := range readVerdicts(run(b.corpus, append([]string{b.heat}, valid...))) {
		heatSeconds += v.Seconds
	}
	isolated := []string{b.ours[0], "check", "--isolated", "--release", "zed"}
	row(fmt.Sprintf("`check` on the %d valid templates; Heat's start-up left out", len(valid)),
		time.Duration(heatSeconds*float64(time.Second)), processTime(b.runs, b.corpus, slices.Concat(isolated, valid)))
	row("`check` on all of `tripleo`, with discovery", 0, processTime(b.runs, b.tripleo, []string{b.ours[0], "check"}))

	heat, ours := []string{b.heat, smallFile}, []string{b.ours[0], "check", smallFile}
	row("`check` on one small template, as a process", processTime(3, b.corpus, heat), processTime(b.runs, b.corpus, ours))
	fmt.Printf("| Its peak memory | %.0f MiB | %.0f MiB | |\n", peakMebibytes(b.corpus, heat), peakMebibytes(b.corpus, ours))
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

// peakMebibytes asks GNU time, because a direct child would inherit our own peak.
func peakMebibytes(folder string, command []string) float64 {
	words := strings.Fields(string(run(folder, append([]string{"time", "--format=\n%M", "--append", "--output=/dev/stdout"}, command...))))
	return must(strconv.ParseFloat(words[len(words)-1], 64)) / 1024
}
