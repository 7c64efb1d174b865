package files

import (
	"io/fs"
	"path/filepath"
)

// Copy is the disk with the files of the folder Of replaced by those of Folder, as if they
// were edited in place. A file outside Of gives way to one that lies likewise beside Folder.
type Copy struct{ Of, Folder string }

func (c Copy) locate(path string) string {
	relative, err := filepath.Rel(c.Of, path)
	if err != nil {
		return path
	}
	copied := filepath.Join(c.Folder, relative)
	if filepath.IsLocal(relative) {
		return copied
	}
	if info, _, err := (Disk{}).Stat(copied); err == nil && info.Mode().IsRegular() {
		return copied
	}
	return path
}

func (c Copy) Stat(path string) (fs.FileInfo, bool, error) { return Disk{}.Stat(c.locate(path)) }

func (c Copy) RealPath(path string) (string, error) {
	copied := c.locate(path)
	real, err := Disk{}.RealPath(copied)
	if err != nil || copied == path {
		return real, err
	}
	folder, _ := Disk{}.RealPath(c.Folder)
	of, _ := Disk{}.RealPath(c.Of)
	relative, err := filepath.Rel(folder, real)
	return filepath.Join(of, relative), err
}

func (c Copy) ReadDir(folder string) ([]fs.DirEntry, error) { return Disk{}.ReadDir(c.locate(folder)) }

func (c Copy) ReadStart(path string, buffer []byte) ([]byte, error) {
	return Disk{}.ReadStart(c.locate(path), buffer)
}

// Ignored passes over the copy itself, should it lie in the workspace.
func (c Copy) Ignored(folder string) []string { return append(Disk{}.Ignored(folder), c.Folder) }
