// Command bench measures heat-ls beside yaml-language-server and real Heat, and
// prints the table of docs/performance.md. It needs Linux, npm and GNU time.
package main

import (
	"cmp"
	"flag"
	"fmt"
	"log"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"time"
)

const peerPackage = "yaml-language-server@2.0.0"

// bench is what is measured, and on what.
type bench struct {
	ours string
	// peer and heat are "" where they are left out.
	peer                     func() string
	heat                     string
	corpus, tripleo, scratch string
	runs, edits              int
	peerTimes                map[string]time.Duration
}

// trial prints some rows of the table.
type trial struct {
	name    string
	measure func(*bench)
}

var trials = []trial{
	{"resource", (*bench).typeResource},
	{"parameter", (*bench).typeParameter},
	{"whole-text", (*bench).sendWholeText},
	{"other-files", (*bench).changeOtherFiles},
	{"callers", (*bench).breakCallers},
	{"start", (*bench).startUp},
	{"requests", (*bench).askAtRandom},
	{"copies", (*bench).typeInCopies},
	{"rename", (*bench).renameInCopies},
	{"check", (*bench).checkFiles},
	{"plan", (*bench).planFiles},
	{"memory", (*bench).watchMemory},
}

func main() {
	log.SetFlags(0)
	var names []string
	for _, t := range trials {
		names = append(names, t.name)
	}
	b := &bench{peerTimes: map[string]time.Duration{}}
	flag.StringVar(&b.corpus, "corpus", "", "a `folder` with tripleo/ and verdicts.jsonl")
	flag.StringVar(&b.heat, "heat", "", "the `program` that gives real Heat's verdicts; without it Heat is left out")
	flag.StringVar(&b.ours, "binary", "", "the heat-ls `program` to measure, in place of a fresh build")
	flag.IntVar(&b.runs, "runs", 21, "how many times a single action is timed")
	flag.IntVar(&b.edits, "edits", 2000, "how many edits the memory trial makes")
	withPeer := flag.Bool("peer", true, "install and measure yaml-language-server")
	peerFolder := flag.String("peer-folder", "", "a `folder` in which the peer stays installed from run to run")
	only := flag.String("only", strings.Join(names, ","), "the `trials` to run")
	flag.Parse()
	chosen := strings.Split(*only, ",")
	if b.corpus == "" || slices.ContainsFunc(chosen, func(name string) bool { return !slices.Contains(names, name) }) {
		flag.Usage()
		os.Exit(2)
	}
	for _, path := range []*string{&b.corpus, &b.heat, &b.ours} {
		if *path != "" {
			*path = must(filepath.Abs(*path))
		}
	}
	b.tripleo, b.scratch = filepath.Join(b.corpus, "tripleo"), must(os.MkdirTemp("", "heat-ls-bench"))
	defer os.RemoveAll(b.scratch)
	if b.ours == "" {
		b.ours = filepath.Join(b.scratch, "heat-ls")
		prepare("env", "CGO_ENABLED=0", "go", "build", "-o", b.ours, "heat-ls/cmd/heat-ls")
	}
	b.peer = sync.OnceValue(func() string {
		if !*withPeer {
			return ""
		}
		folder := cmp.Or(*peerFolder, b.scratch)
		program := filepath.Join(folder, "node_modules", ".bin", "yaml-language-server")
		if _, err := os.Stat(program); err != nil {
			prepare("npm", "install", "--silent", "--ignore-scripts", "--prefix", folder, peerPackage)
		}
		return program
	})

	fmt.Print("| Work | Peer | heat-ls | Ratio |\n|---|---|---|---|\n")
	for _, t := range trials {
		if slices.Contains(chosen, t.name) {
			t.measure(b)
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

func printRow(work, peer, ours, ratio string) {
	fmt.Println(strings.ReplaceAll(fmt.Sprintf("| %s | %s | %s | %s |", work, peer, ours, ratio), "  ", " "))
}

// row prints some times of ours beside the peer's, which is 0 where it has none.
func row(work string, peer time.Duration, ours ...time.Duration) {
	var shown, ratios []string
	for _, time := range ours {
		if shown = append(shown, show(time)); peer > 0 {
			ratios = append(ratios, fmt.Sprintf("%.0f×", float64(peer)/float64(time)))
		}
	}
	printRow(work, show(peer), strings.Join(shown, "; "), strings.Join(ratios, "; "))
}

func show(d time.Duration) string {
	switch ms := d.Seconds() * 1000; {
	case d == 0:
		return ""
	case ms >= 1000:
		return fmt.Sprintf("%.1f s", d.Seconds())
	case ms >= 20:
		return fmt.Sprintf("%.0f ms", ms)
	default:
		return fmt.Sprintf("%.1f ms", ms)
	}
}

func percentile[T cmp.Ordered](all []T, share float64) T {
	slices.Sort(all)
	return all[int(share*float64(len(all)-1)+0.5)]
}

func median[T cmp.Ordered](runs int, measure func() T) T {
	all := make([]T, runs)
	for i := range all {
		all[i] = measure()
	}
	return percentile(all, 0.5)
}
