// Command bench measures heat-ls beside yaml-language-server and real Heat, and
// prints the table of docs/performance.md. It needs Linux, npm and GNU time.
package main

import (
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"time"
)

const peerPackage = "yaml-language-server@2.0.0"

// bench is what is measured, and on what.
type bench struct {
	ours, peer      []string
	heat            string
	corpus, tripleo string
	runs, edits     int
}

func main() {
	log.SetFlags(0)
	var b bench
	flag.StringVar(&b.corpus, "corpus", "", "a `folder` with tripleo/ and verdicts.jsonl")
	flag.StringVar(&b.heat, "heat", "", "the `program` that gives real Heat's verdicts")
	flag.IntVar(&b.runs, "runs", 21, "how many times each figure is taken")
	flag.IntVar(&b.edits, "edits", 10_000, "how many edits the memory trial makes")
	only := flag.String("only", "", "measure only these `rows`: editor, check or memory")
	flag.Parse()
	if b.corpus == "" || b.heat == "" {
		log.Fatal("usage: go run ./scripts/bench -corpus FOLDER -heat PROGRAM")
	}
	b.corpus, b.heat = must(filepath.Abs(b.corpus)), must(filepath.Abs(b.heat))
	b.tripleo = filepath.Join(b.corpus, "tripleo")

	scratch := must(os.MkdirTemp("", "heat-ls-bench"))
	defer os.RemoveAll(scratch)
	b.ours = []string{filepath.Join(scratch, "heat-ls")}
	b.peer = []string{filepath.Join(scratch, "node_modules", ".bin", "yaml-language-server"), "--stdio"}
	prepare("env", "CGO_ENABLED=0", "go", "build", "-o", b.ours[0], "heat-ls/cmd/heat-ls")
	prepare("npm", "install", "--silent", "--ignore-scripts", "--prefix", scratch, peerPackage)

	fmt.Print("| Work | Peer | heat-ls | Ratio |\n|---|---|---|---|\n")
	for _, rows := range []struct {
		name    string
		measure func()
	}{{"editor", b.editorRows}, {"check", b.checkRows}, {"memory", b.memoryRows}} {
		if *only == "" || *only == rows.name {
			rows.measure()
		}
	}
}

func prepare(command ...string) {
	if output, err := exec.Command(command[0], command[1:]...).CombinedOutput(); err != nil {
		log.Panicf("%v: %v\n%s", command, err, output)
	}
}

// must stops at any failure, since a figure from a broken run is worthless.
func must[T any](result T, err error) T {
	check(err)
	return result
}

func check(err error) {
	if err != nil {
		log.Panic(err)
	}
}

// row prints one line of the table. The peer's time is 0 where it has none.
func row(work string, peer, ours time.Duration) {
	if peer == 0 {
		fmt.Printf("| %s | | %s | |\n", work, show(ours))
		return
	}
	fmt.Printf("| %s | %s | %s | %.0f× |\n", work, show(peer), show(ours), float64(peer)/float64(ours))
}

func show(d time.Duration) string {
	switch ms := d.Seconds() * 1000; {
	case ms >= 1000:
		return fmt.Sprintf("%.1f s", d.Seconds())
	case ms >= 20:
		return fmt.Sprintf("%.0f ms", ms)
	default:
		return fmt.Sprintf("%.1f ms", ms)
	}
}

func percentile(times []time.Duration, share float64) time.Duration {
	slices.Sort(times)
	return times[int(share*float64(len(times)-1)+0.5)]
}

func median(runs int, measure func() time.Duration) time.Duration {
	times := make([]time.Duration, runs)
	for i := range times {
		times[i] = measure()
	}
	return percentile(times, 0.5)
}
