package workspace

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"
	"syscall"
	"unicode/utf8"

	"heat-ls/internal/analysis"
	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
)

const (
	// maxRead is enough for the parser to see that a file is past its limit.
	maxRead  = syntax.MaxFileSize + utf8.UTFMax
	missing  = "does not exist"
	isFolder = "is a folder"
)

func (d *disk) load(path string) reading {
	file := &analysis.File{Path: path}
	result := reading{source: &source{File: file, real: path}}
	if !filepath.IsAbs(path) {
		file.Unreadable = missing
		return result
	}
	info, err := os.Lstat(path)
	if err == nil && info.Mode()&fs.ModeSymlink != 0 {
		if info, err = os.Stat(path); err == nil {
			result.real, err = filepath.EvalSymlinks(path)
		}
	} else if err == nil {
		result.real = filepath.Join(d.realFolder(filepath.Dir(path)), filepath.Base(path))
	}
	result.info = info
	if info != nil && !info.Mode().IsRegular() {
		file.Unreadable = describeMode(info.Mode())
		return result
	}
	if err == nil {
		var text []byte
		text, err = readStart(path, make([]byte, min(info.Size(), maxRead)))
		file.Text = string(text)
	}
	if err != nil {
		file.Text, file.Unreadable = "", describeError(err)
	}
	if file.Unreadable == missing {
		file.Similar, file.Generated = d.explainMissing(path)
	}
	return result
}

// readStart fills buffer from a regular file, or as much of it as the file does.
func readStart(path string, buffer []byte) ([]byte, error) {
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

func describeMode(mode fs.FileMode) string {
	switch {
	case mode.IsDir():
		return isFolder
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
		return missing
	case errors.Is(err, syscall.ELOOP):
		return "is a link that leads back to itself"
	case errors.As(err, &pathError):
		err = pathError.Err
	}
	return "cannot be read (" + err.Error() + ")"
}

// explainMissing looks beside a missing file for its Jinja source and for a near miss.
func (d *disk) explainMissing(path string) (similar string, generated bool) {
	folder, name := filepath.Split(path)
	if strings.HasPrefix(name, ".") {
		return "", false
	}
	var names []string
	for _, entry := range d.list(folder) {
		if generates(entry.Name(), name) {
			return "", true
		}
		if !entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	// A shared extension must not make two short names alike.
	stem := func(name string) string { return strings.TrimSuffix(name, filepath.Ext(name)) }
	if near := diag.NearMiss(name, names); near != "" && (diag.Edits(name, near) == 1 || 2*diag.Edits(strings.ToLower(stem(name)), strings.ToLower(stem(near))) <= len(stem(name))) {
		return folder + near, false
	}
	return "", false
}
