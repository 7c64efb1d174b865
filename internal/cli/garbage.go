package cli

import (
	"os"
	"runtime"
	"runtime/debug"
	"slices"
)

// manyPaths make a command large enough to gain from huge pages.
const manyPaths = 50

// setGCPercent leaves a user's GOGC alone.
func setGCPercent(percent int) {
	if os.Getenv("GOGC") == "" {
		debug.SetGCPercent(percent)
	}
}

// collectLate suits a command, which is mostly over before its heap reaches 256 MiB.
// Go first collects at 4 MiB times the percentage, and from then on we keep its default.
func collectLate(paths []string) {
	if len(paths) >= manyPaths || slices.ContainsFunc(paths, isFolder) {
		preferHugePages(192 << 20)
	}
	setGCPercent(6400)
	runtime.AddCleanup(new([64]byte), setGCPercent, 100)
}

// collectEarly suits the server, whose heap is mostly the parsed workspace. Go's default would double that.
func collectEarly() { setGCPercent(20) }
