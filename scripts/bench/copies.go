package main

import (
	"fmt"
	"os"
	"path/filepath"
	"strconv"
	"time"
)

// copies are the sizes of the two workspaces that are compared.
var copies = [2]int{1, 10}

// editCopies opens a file of the first among some copies of tripleo, which are one workspace.
func (b *bench) editCopies(count int, file, pattern string) (d *document, folder string) {
	folder = filepath.Join(b.scratch, "copies", strconv.Itoa(count))
	if _, err := os.Stat(folder); err != nil {
		for i := range count {
			check(os.CopyFS(filepath.Join(folder, strconv.Itoa(i)), os.DirFS(b.tripleo)))
		}
	}
	return edit(b.ours, folder, filepath.Join("0", file), pattern), filepath.Join(folder, "0")
}

func growthRow(work string, times [2]time.Duration) {
	printRow(work+": one copy; ten", "", show(times[0])+"; "+show(times[1]), fmt.Sprintf("%.1f×", float64(times[1])/float64(times[0])))
}

// meanCost returns the server's processor time for one of some steps.
func (c *client) meanCost(steps int, step func(i int)) time.Duration {
	before := c.processorTime()
	for i := range steps {
		step(i)
		c.diagnosed()
		time.Sleep(betweenKeys)
		c.publishedSince()
	}
	return (c.processorTime() - before) / time.Duration(steps)
}

func (b *bench) typeInCopies() {
	// The first name is built in, and a registry leads the others to a template.
	names := []string{"OS::Heat::Value", "OS::TripleO::Services::Logging::NovaCommon", "OS::TripleO::Services::Sshd"}
	var key, completion, foreign, environment [2]time.Duration
	for size, count := range copies {
		d, folder := b.editCopies(count, mediumFile, inResources)
		for i, name := range names {
			d.replace(0, fmt.Sprintf("\n  Extra%d:\n    type: ", i))
			d.settled()
			key[size] += d.meanCost(len(name), func(i int) { d.replace(0, name[i:i+1]) }) / time.Duration(len(names))
		}
		d.replace(0, "\n  Last:\n    type: OS::")
		d.settled()
		completion[size] = d.meanCost(b.runs, func(i int) {
			d.replace(i%2, "T"[i%2:])
			d.call("textDocument/completion", d.at(d.cursor))
		})
		foreign[size] = d.meanCost(b.runs, func(i int) { d.write(filepath.Join(folder, "notes.txt"), strconv.Itoa(i)) })

		const setting = "NovaReservedHostMemory: 2048"
		d = d.open(filepath.Join(folder, environmentFile), `\nparameter_defaults:`)
		d.replace(0, "\n  ")
		d.settled()
		environment[size] = d.meanCost(len(setting), func(i int) { d.replace(0, setting[i:i+1]) })
		d.stop()
	}
	growthRow("Processor time for a key in a type name", key)
	growthRow("For such a key with a completion", completion)
	growthRow("For a key in an environment", environment)
	growthRow("For a change to `notes.txt`", foreign)
}

func (b *bench) renameInCopies() {
	const renames = 5 // each in a new server, which has no answer at hand
	for _, r := range []struct{ what, file, pattern string }{
		{"an output that many read", sharedFile, sharedOutput},
		{"a parameter that most templates share", mediumFile, `\n  RoleName\b`},
	} {
		var times [2]time.Duration
		var before, during float64
		for size, count := range copies {
			times[size] = median(renames, func() time.Duration {
				d, _ := b.editCopies(count, r.file, r.pattern)
				defer d.stop()
				params := d.at(d.cursor)
				params["newName"], before = "renamed", d.megabytes(resident)
				began := time.Now()
				took := d.call("textDocument/rename", params).arrived.Sub(began)
				during = d.megabytes(peak)
				return took
			})
		}
		growthRow("Renaming "+r.what, times)
		printRow("Memory with ten copies: at rest; the peak during that rename", "", fmt.Sprintf("%.0f MB; %.0f MB", before, during), fmt.Sprintf("%.1f×", during/before))
	}
}
