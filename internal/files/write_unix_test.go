//go:build unix

package files

import (
	"os"
	"path/filepath"
	"syscall"
	"testing"

	"github.com/pkg/xattr"
)

func TestWriteFileKeepsOwnerAndMode(t *testing.T) {
	path := filepath.Join(t.TempDir(), "main.yaml")
	if err := os.WriteFile(path, []byte("old"), 0o600); err != nil {
		t.Fatal(err)
	}
	const owner, group = 1234, 5678
	if err := os.Chown(path, owner, group); err != nil {
		t.Skip("only root can give a file away")
	}
	if err := Write(path, []byte("new")); err != nil {
		t.Fatal(err)
	}
	info, err := os.Stat(path)
	if err != nil {
		t.Fatal(err)
	}
	if stat := info.Sys().(*syscall.Stat_t); stat.Uid != owner || stat.Gid != group || info.Mode() != 0o600 {
		t.Errorf("got %d:%d with mode %v", stat.Uid, stat.Gid, info.Mode())
	}
}

func TestOverwriteLeavesNoOldText(t *testing.T) {
	path := filepath.Join(t.TempDir(), "main.yaml")
	if err := os.WriteFile(path, []byte("a longer text"), 0o644); err != nil {
		t.Fatal(err)
	}
	if err := overwriteFile(path, []byte("short")); err != nil {
		t.Fatal(err)
	}
	if text, err := os.ReadFile(path); err != nil || string(text) != "short" {
		t.Errorf("got %q (%v)", text, err)
	}
}

func TestWriteKeepsExtendedAttributes(t *testing.T) {
	path := filepath.Join(t.TempDir(), "main.yaml")
	if err := os.WriteFile(path, []byte("old"), 0o644); err != nil {
		t.Fatal(err)
	}
	if err := xattr.Set(path, "user.origin", []byte("shop")); err != nil {
		t.Skip("this file system has no extended attributes")
	}
	if err := Write(path, []byte("new")); err != nil {
		t.Fatal(err)
	}
	if data, err := xattr.Get(path, "user.origin"); string(data) != "shop" {
		t.Errorf("got %q (%v)", data, err)
	}
}
