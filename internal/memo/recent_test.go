package memo

import (
	"strconv"
	"strings"
	"testing"
)

func TestKeepsWhatIsInUse(t *testing.T) {
	table := New(func(text string) int { return len(text) })
	table.Get("dropped")
	const edits = 20
	for i := range edits {
		table.Get(strings.Repeat("x", generationSize/4) + strconv.Itoa(i))
		if got := table.Get("in use"); got != len("in use") {
			t.Fatalf("got %d", got)
		}
	}
	table.Get("dropped")
	if got, want := table.Misses(), int64(edits+3); got != want {
		t.Errorf("computed %d times, want %d", got, want)
	}
}
