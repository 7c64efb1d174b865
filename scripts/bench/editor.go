package main

import (
	"fmt"
	"log"
	"math/rand/v2"
	"path/filepath"
	"time"
)

const (
	mediumFile = "deployment/nova/nova-compute-container-puppet.yaml"
	largeFile  = "network/endpoints/endpoint_map.yaml"
	sharedFile = "deployment/containers-common.yaml"

	parameterUse = `get_param:[\s-]+\w+`
	sharedOutput = `\n  volumes\b`

	// settled is the silence after which a server counts as idle.
	settled = 2 * time.Second
	// keystroke is the pause between measured edits.
	keystroke = 150 * time.Millisecond
	// betweenRequests is the pause between measured requests.
	betweenRequests = 5 * time.Millisecond
)

func (b *bench) editorRows() {
	var peerOnMedium time.Duration
	for _, file := range []string{mediumFile, largeFile} {
		peer := b.editTime(b.peer, file)
		row(fmt.Sprintf("Edit to diagnostics, `%s`", filepath.Base(file)), peer, b.editTime(b.ours, file))
		if file == mediumFile {
			peerOnMedium = peer
		}
	}
	own, callers, files := b.sharedEditTimes()
	row("Edit to diagnostics, `containers-common.yaml`", 0, own)
	row(fmt.Sprintf("Misspell one of its outputs, to the last diagnostics of %d callers; the peer is the first row's", files), peerOnMedium, callers)

	startUp := func(server []string) time.Duration {
		return median(b.runs, func() time.Duration {
			c := start(server, b.tripleo)
			defer c.stop()
			return c.startUp
		})
	}
	row("Process start to the `initialize` answer", startUp(b.peer), startUp(b.ours))

	for _, request := range []string{"hover", "completion"} {
		loading, idle := b.requestTimes("textDocument/" + request)
		row(fmt.Sprintf("95th percentile of %s", request), 0, percentile(idle, 0.95))
		row("The same while the workspace is read", 0, percentile(loading, 0.95))
	}
}

func (b *bench) openAndSettle(server []string, file, pattern string) *document {
	d := start(server, b.tripleo).open(filepath.Join(b.tripleo, file), pattern)
	d.untilQuiet(settled)
	return d
}

func (b *bench) editTime(server []string, file string) time.Duration {
	d := b.openAndSettle(server, file, parameterUse)
	defer d.stop()
	return median(b.runs, func() time.Duration {
		defer d.untilQuiet(keystroke)
		return d.edit()
	})
}

// sharedEditTimes edits a file that many use: first a reference in it, then the name of an output.
func (b *bench) sharedEditTimes() (own, callers time.Duration, files int) {
	d := b.openAndSettle(b.ours, sharedFile, parameterUse)
	own = median(b.runs, func() time.Duration {
		defer d.untilQuiet(keystroke)
		return d.edit()
	})
	d.stop()

	d = b.openAndSettle(b.ours, sharedFile, sharedOutput)
	defer d.stop()
	callers = median(b.runs, func() time.Duration {
		began := d.change()
		all := d.untilQuiet(settled / 2)
		if files = len(all); files == 0 {
			log.Panic("the edit reached no caller")
		}
		return all[files-1].at.Sub(began)
	})
	return own, callers, files
}

// requestTimes asks at seeded random places, in fresh servers until their first
// diagnostics for another file, and then in an idle one.
func (b *bench) requestTimes(method string) (loading, idle []time.Duration) {
	random := rand.New(rand.NewPCG(1, 2))
	ask := func(d *document) time.Duration {
		return d.call(method, object{"textDocument": object{"uri": d.uri}, "position": d.position(random.IntN(len(d.text)))})
	}
	for range b.runs {
		d := start(b.ours, b.tripleo).open(filepath.Join(b.tripleo, mediumFile), parameterUse)
		for read := false; !read; {
			loading = append(loading, ask(d))
			for _, p := range d.untilQuiet(betweenRequests) {
				read = read || p.URI != d.uri
			}
		}
		d.stop()
	}
	d := b.openAndSettle(b.ours, mediumFile, parameterUse)
	defer d.stop()
	for range 500 {
		idle = append(idle, ask(d))
		d.untilQuiet(betweenRequests)
	}
	return loading, idle
}

func (b *bench) memoryRows() {
	withFiles := func(server []string) *document {
		d := b.openAndSettle(server, mediumFile, parameterUse)
		for _, file := range []string{largeFile, sharedFile} {
			d.open(filepath.Join(b.tripleo, file), parameterUse)
		}
		d.untilQuiet(settled)
		return d
	}
	peer, ours := withFiles(b.peer), withFiles(b.ours)
	fmt.Printf("| Server memory with the three files open | %.0f MB | %.0f MB | |\n", peer.megabytes(), ours.megabytes())
	peer.stop()
	defer ours.stop()
	var peaks [2]float64
	for i := range b.edits {
		ours.edit()
		half := 2 * i / b.edits
		peaks[half] = max(peaks[half], ours.megabytes())
	}
	fmt.Printf("| Its peak in the first and the second half of %d edits | | %.0f MB, %.0f MB | |\n", b.edits, peaks[0], peaks[1])
}
