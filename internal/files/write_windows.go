package files

import (
	"io/fs"
	"os"
	"syscall"
)

func mayWrite(path string) bool {
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	return err == nil && f.Close() == nil
}

func linkCount(path string) int {
	f, err := os.Open(path)
	if err != nil {
		return 0
	}
	defer func() { _ = f.Close() }()
	var info syscall.ByHandleFileInformation
	_ = syscall.GetFileInformationByHandle(syscall.Handle(f.Fd()), &info)
	return int(info.NumberOfLinks)
}

// copyOwner refuses, since only writing in place keeps a file's owner and access list here.
func copyOwner(*os.File, fs.FileInfo) error { return fs.ErrPermission }
