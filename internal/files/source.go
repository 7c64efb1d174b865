package files

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"syscall"
)

// Source is a tree of files, named by absolute paths.
type Source interface {
	// Stat describes what a path leads to, and says whether its last name is a link.
	Stat(path string) (info fs.FileInfo, isLink bool, err error)
	// RealPath follows the links in a path.
	RealPath(path string) (string, error)
	ReadDir(folder string) ([]fs.DirEntry, error)
	// ReadStart fills buffer from a regular file, or as much of it as the file does.
	ReadStart(path string, buffer []byte) ([]byte, error)
	// Ignored lists the files and folders below a folder that version control passes over.
	Ignored(folder string) []string
}

// Disk is the file system.
type Disk struct{}

func (Disk) Stat(path string) (fs.FileInfo, bool, error) {
	info, err := os.Lstat(path)
	if err != nil || info.Mode()&fs.ModeSymlink == 0 {
		return info, false, err
	}
	info, err = os.Stat(path)
	return info, true, err
}

func (Disk) RealPath(path string) (string, error) { return filepath.EvalSymlinks(path) }

func (Disk) ReadDir(folder string) ([]fs.DirEntry, error) { return os.ReadDir(folder) }

func (Disk) ReadStart(path string, buffer []byte) ([]byte, error) {
	// Should a pipe have taken the file's place, opening it must not wait.
	f, err := os.OpenFile(path, os.O_RDONLY|syscall.O_NONBLOCK, 0)
	if err != nil {
		return nil, err
	}
	defer func() { _ = f.Close() }()
	n, err := f.ReadAt(buffer, 0)
	if errors.Is(err, io.EOF) {
		err = nil
	}
	return buffer[:n], err
}

// Ignored lists nothing if Git cannot be asked, so that more is checked and never less.
func (Disk) Ignored(folder string) []string {
	if RepositoryOf(folder) == "" {
		return nil
	}
	paths, _ := gitPaths(folder, "ls-files", "-z", "--others", "--ignored", "--exclude-standard", "--directory")
	return paths
}

func describeMode(mode fs.FileMode) string {
	switch {
	case mode.IsDir():
		return IsFolder
	case mode&fs.ModeNamedPipe != 0:
		return "is a pipe"
	case mode&fs.ModeDevice != 0:
		return "is a device"
	default:
		return "is not a regular file"
	}
}

func describeError(err error) string {
	var pathError *fs.PathError
	switch {
	case errors.Is(err, fs.ErrNotExist), errors.Is(err, syscall.ENOTDIR):
		return Missing
	case errors.Is(err, syscall.ELOOP):
		return "is a link that leads back to itself"
	case errors.As(err, &pathError):
		err = pathError.Err
	}
	return "cannot be read (" + err.Error() + ")"
}
