package cli

import (
	"runtime"
	"syscall"
)

// preferHugePages marks the addresses that the heap is about to grow into, and touches
// none. Faults on small pages would take a quarter of a large check's time.
func preferHugePages(size int) {
	_ = syscall.Madvise(make([]byte, size), syscall.MADV_HUGEPAGE) // only advice
	runtime.GC()
}
