//go:build unix

package files

import (
	"io/fs"
	"os"
	"syscall"
)

func mayWrite(path string) bool {
	const write = 2
	return syscall.Access(path, write) == nil
}

func linkCount(path string) int {
	var stat syscall.Stat_t
	_ = syscall.Stat(path, &stat) // a missing file has none
	return int(stat.Nlink)
}

func copyOwner(to *os.File, from fs.FileInfo) error {
	stat := from.Sys().(*syscall.Stat_t)
	return to.Chown(int(stat.Uid), int(stat.Gid))
}
