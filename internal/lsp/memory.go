package lsp

import (
	"runtime"
	"runtime/debug"
	"runtime/metrics"
	"sync"
	"time"
)

const (
	// restTime is the pause in the work after which memory is tidied.
	restTime = 500 * time.Millisecond
	// burstGap is the pause that ends a burst of requests, such as an editor sends for one keystroke.
	burstGap = 20 * time.Millisecond
	// worthTidying is how much has to be allocated before a collection is worth its time.
	worthTidying = 8 << 20
	// An edit to a largeFile, or one that reaches manyFiles, makes enough garbage for a collection.
	largeFile, manyFiles = 128 << 10, 50
)

// tidier gives memory back to the system after a burst of work, which Go would take minutes to do.
type tidier struct {
	mu        sync.Mutex
	timer     *time.Timer
	allocated uint64
}

// afterWork starts the pause anew. An idle server has no timer running.
func (t *tidier) afterWork() {
	t.mu.Lock()
	defer t.mu.Unlock()
	if t.timer == nil {
		t.timer = time.AfterFunc(restTime, t.tidy)
	}
	t.timer.Reset(restTime)
}

func (t *tidier) tidy() {
	var stats runtime.MemStats
	runtime.ReadMemStats(&stats)
	t.mu.Lock()
	due := stats.TotalAlloc-t.allocated > worthTidying
	if due {
		t.allocated = stats.TotalAlloc
	}
	t.mu.Unlock()
	if due {
		debug.FreeOSMemory()
	}
}

// room is shared by the process, as the collector's setting is.
var room struct {
	sync.Mutex
	users, usualPercent int
}

// makeRoom lets the heap double while the user waits, so that the work is not
// made to help the collector. Call restore when the wait is over.
func makeRoom() (restore func()) {
	room.Lock()
	defer room.Unlock()
	if room.users++; room.users == 1 {
		room.usualPercent = debug.SetGCPercent(100)
	}
	return func() { time.AfterFunc(burstGap, leaveRoom) }
}

// leaveRoom collects first if a collection is due. Go starts one only when something
// is allocated, so it would else fall on the next keystroke.
func leaveRoom() {
	room.Lock()
	defer room.Unlock()
	if room.users == 1 && collectionIsDue(room.usualPercent) {
		room.Unlock()
		runtime.GC()
		room.Lock()
	}
	if room.users--; room.users == 0 {
		debug.SetGCPercent(room.usualPercent)
	}
}

// collectionIsDue reports whether the heap has used two thirds of the growth that the percentage allows.
func collectionIsDue(percent int) bool {
	heap := []metrics.Sample{{Name: "/gc/heap/live:bytes"}, {Name: "/memory/classes/heap/objects:bytes"}}
	metrics.Read(heap)
	live, now := heap[0].Value.Uint64(), heap[1].Value.Uint64()
	return percent > 0 && now > live+max(live*uint64(percent)/150, worthTidying/2)
}
