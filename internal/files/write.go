package files

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/pkg/xattr"
)

// IsReadOnly reports whether a file exists and must not be written.
func IsReadOnly(path string) bool {
	info, err := os.Stat(path)
	return err == nil && (info.Mode()&0o200 == 0 || !mayWrite(path))
}

// HasHardLinks reports whether a file has other names, which may lie anywhere.
func HasHardLinks(path string) bool { return linkCount(path) > 1 }

// Write replaces a file at one stroke, so that a process killed at any moment
// leaves it old or new. It keeps the file's mode, owner and extended attributes, and writes through a link.
// A file that cannot be made anew with those is overwritten in place.
func Write(path string, text []byte) error {
	if target, err := filepath.EvalSymlinks(path); err == nil {
		path = target
	}
	old, _ := os.Stat(path)
	switch {
	case old == nil:
	case !old.Mode().IsRegular():
		return errors.New("it " + describeMode(old.Mode()))
	case IsReadOnly(path):
		return errors.New("it is read-only")
	}
	err := replaceFile(path, text, old)
	if old != nil && errors.Is(err, fs.ErrPermission) {
		err = overwriteFile(path, text)
	}
	if pathError := new(fs.PathError); errors.As(err, &pathError) {
		return pathError.Err // without the temporary file's name
	}
	return err
}

// replaceFile takes nil as old for a new file.
func replaceFile(path string, text []byte, old fs.FileInfo) (err error) {
	temporary, err := os.CreateTemp(filepath.Dir(path), ".heat-ls-*.tmp")
	if err != nil {
		return err
	}
	defer func() {
		if err != nil {
			_ = os.Remove(temporary.Name())
		}
	}()
	_, err = temporary.Write(text)
	mode := fs.FileMode(0o644)
	if old != nil {
		mode, err = old.Mode(), errors.Join(err, copyOwner(temporary, old), copyAttributes(temporary, path))
	}
	if err = errors.Join(err, temporary.Chmod(mode), temporary.Sync(), temporary.Close()); err != nil {
		return err
	}
	return os.Rename(temporary.Name(), path)
}

// copyAttributes carries over extended attributes, among which are access lists and security labels.
func copyAttributes(to *os.File, from string) error {
	names, _ := xattr.List(from) // a file system may have none
	for _, name := range names {
		if data, err := xattr.Get(from, name); err != nil || xattr.FSet(to, name, data) != nil {
			return fs.ErrPermission
		}
	}
	return nil
}

// overwriteFile shortens the file last, so that it is never empty.
func overwriteFile(path string, text []byte) error {
	f, err := os.OpenFile(path, os.O_WRONLY, 0)
	if err != nil {
		return err
	}
	if _, err = f.Write(text); err == nil {
		err = f.Truncate(int64(len(text)))
	}
	return errors.Join(err, f.Close())
}
