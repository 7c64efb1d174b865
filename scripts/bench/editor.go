package main

import (
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"path/filepath"
	"time"
)

const (
	mediumFile      = "deployment/nova/nova-compute-container-puppet.yaml"
	largeFile       = "network/endpoints/endpoint_map.yaml"
	sharedFile      = "deployment/containers-common.yaml"
	environmentFile = "environments/ssl/enable-tls.yaml"
	scriptFile      = "container_config_scripts/pyshim.sh"

	parameterUse = `get_param:[\s-]+\w+`
	sharedOutput = `\n  volumes\b`
	inResources  = `\nresources:`

	newResource = `
  ExtraSettings:
    type: OS::Heat::Value
    properties:
      type: json
      value:
        role: {get_param: RoleName}
        volumes: {get_attr: [ContainersCommon, volumes]}`
	newParameter = `
  PublicPort:
    type: number
    default: 13000
    description: "The port of the public endpoints"
    constraints:
      - range: {min: 1, max: 65535}`

	// betweenRequests is the pause between measured requests.
	betweenRequests = 5 * time.Millisecond
)

// edit starts a server on a folder, and opens one of its files.
func edit(server, folder, file, pattern string) *document {
	return start(server, folder).open(filepath.Join(folder, file), pattern).settled()
}

func (b *bench) editTime(d *document) time.Duration {
	defer d.stop()
	return median(b.runs, func() time.Duration {
		time.Sleep(betweenKeys)
		d.publishedSince()
		return d.misspell()
	})
}

// peerTime is the peer's median for an edit of a file.
func (b *bench) peerTime(file string) time.Duration {
	if b.peerTimes[file] == 0 && b.peer() != "" {
		b.peerTimes[file] = b.editTime(edit(b.peer(), b.tripleo, file, parameterUse))
	}
	return b.peerTimes[file]
}

func (b *bench) typingRows(what, file, pattern, text string, peer time.Duration) {
	d := edit(b.ours, b.tripleo, file, pattern)
	defer d.stop()
	before := d.processorTime()
	times := d.typeText(text)
	row(fmt.Sprintf("%s typed into `%s`: median; 95th percentile", what, filepath.Base(file)), peer, percentile(times, 0.5), percentile(times, 0.95))
	row("Processor time for one of those keys, with its requests", 0, (d.processorTime()-before)/time.Duration(len(times)))
}

func (b *bench) typeResource() {
	b.typingRows("A resource", mediumFile, inResources, newResource, b.peerTime(mediumFile))
}

func (b *bench) typeParameter() {
	b.typingRows("A parameter", largeFile, `\nparameters:`, newParameter, b.peerTime(largeFile))
}

func (b *bench) sendWholeText() {
	for _, file := range []string{mediumFile, largeFile} {
		peer := b.peerTime(file)
		d := edit(b.ours, b.tripleo, file, parameterUse)
		d.sendsWholeText = true
		row(fmt.Sprintf("The whole text of `%s` sent anew", filepath.Base(file)), peer, b.editTime(d))
	}
}

func (b *bench) changeOtherFiles() {
	b.typingRows("A default", environmentFile, `\nparameter_defaults:`, "\n  NovaReservedHostMemory: 2048\n  NovaComputeOptVolumes: ['/srv:/srv']", 0)
	b.typingRows("A command", scriptFile, `\w+`, "\necho \"starting $NAME\" >&2", 0)
}

// breakCallers edits a file that many use: first a reference in it, then the name of an output.
func (b *bench) breakCallers() {
	row(fmt.Sprintf("A slip in `%s`", filepath.Base(sharedFile)), 0, b.editTime(edit(b.ours, b.tripleo, sharedFile, parameterUse)))
	d := edit(b.ours, b.tripleo, sharedFile, sharedOutput)
	d.misspell()
	callers := len(d.publishedSince())
	if callers == 0 {
		log.Panic("the edit reached no caller")
	}
	row(fmt.Sprintf("A slip in the name of its output, which %d callers read", callers), 0, b.editTime(d))
}

func (b *bench) startUp() {
	startUp := func(server string) time.Duration {
		return median(b.runs, func() time.Duration {
			if server == "" {
				return 0
			}
			c := start(server, b.tripleo)
			defer c.stop()
			return c.startUp
		})
	}
	row("Process start to the `initialize` answer", startUp(b.peer()), startUp(b.ours))
}

// askAtRandom asks at seeded random places, in fresh servers until their first
// diagnostics for another file, and then in an idle one.
func (b *bench) askAtRandom() {
	for _, method := range []string{"hover", "completion"} {
		random := rand.New(rand.NewPCG(1, 2))
		ask := func(d *document) time.Duration {
			defer time.Sleep(betweenRequests)
			params, began := d.at(random.IntN(len(d.text))), time.Now()
			return d.call("textDocument/"+method, params).arrived.Sub(began)
		}
		var loading, loaded []time.Duration
		for range b.runs {
			d := start(b.ours, b.tripleo).open(filepath.Join(b.tripleo, mediumFile), parameterUse)
			for others := 0; others == 0; {
				loading = append(loading, ask(d))
				published := d.publishedSince()
				delete(published, d.uri)
				others = len(published)
			}
			d.stop()
		}
		d := edit(b.ours, b.tripleo, mediumFile, parameterUse)
		for range 500 {
			loaded = append(loaded, ask(d))
		}
		d.stop()
		row(fmt.Sprintf("95th percentile of %s: when idle; while the workspace is read", method), 0, percentile(loaded, 0.95), percentile(loading, 0.95))
	}
}

func (b *bench) watchMemory() {
	withFiles := func(server string) *document {
		d := edit(server, b.tripleo, mediumFile, parameterUse)
		for _, file := range []string{largeFile, sharedFile} {
			d.open(filepath.Join(b.tripleo, file), parameterUse).settled()
		}
		return d
	}
	peer := ""
	if b.peer() != "" {
		d := withFiles(b.peer())
		peer = fmt.Sprintf("%.0f MB", d.megabytes(resident))
		d.stop()
	}
	d := withFiles(b.ours)
	defer d.stop()
	printRow("Server memory with three files open", peer, fmt.Sprintf("%.0f MB", d.megabytes(resident)), "")
	var peaks [2]float64
	for i := range b.edits {
		d.misspell()
		d.publishedSince()
		half := 2 * i / b.edits
		peaks[half] = max(peaks[half], d.megabytes(resident))
	}
	printRow(fmt.Sprintf("Its peak in the first and the second half of %d edits", b.edits), "", fmt.Sprintf("%.0f MB; %.0f MB", peaks[0], peaks[1]), "")
}

// write changes a file on disk, and tells the server as an editor does.
func (c *client) write(path, text string) {
	const created, changed = 1, 2
	kind := changed
	if _, err := os.Stat(path); err != nil {
		kind = created
	}
	check(os.WriteFile(path, []byte(text), 0o644))
	c.notify("workspace/didChangeWatchedFiles", object{"changes": []object{{"uri": uriOf(path), "type": kind}}})
}
