package lsp

import (
	"runtime"
	"runtime/debug"
	"testing"
)

func TestCollectionIsDueOnlyAfterGarbage(t *testing.T) {
	defer debug.SetGCPercent(debug.SetGCPercent(-1))
	runtime.GC()
	if collectionIsDue(20) {
		t.Error("a collection is due right after one")
	}
	runtime.KeepAlive(make([]byte, 256<<20))
	if !collectionIsDue(20) {
		t.Error("no collection is due after 256 MiB of garbage")
	}
	if collectionIsDue(-1) {
		t.Error("a collection is due although GOGC is off")
	}
}
