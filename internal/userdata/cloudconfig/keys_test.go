package cloudconfig

import (
	"strings"
	"testing"

	"heat-ls/internal/syntax"
)

func TestLookup(t *testing.T) {
	var top *syntax.Path
	for path, want := range map[*syntax.Path]string{
		top.Key("runcmd"): "list",
		top.Key("write_files").Item(2).Key("defer"): "boolean",
		top.Key("write_files").Item(2):              "",
		top.Key("acme").Key("runcmd"):               "",
		top:                                         "",
	} {
		if key, ok := Lookup(path); key.Type != want || ok != (want != "") {
			t.Errorf("Lookup(%v) = %q, %v; want %q", path, key.Type, ok, want)
		}
	}
}

func TestTableIsWellFormed(t *testing.T) {
	var check func(keys []Key)
	check = func(keys []Key) {
		for i, key := range keys {
			if i > 0 && keys[i-1].Name >= key.Name {
				t.Errorf("%s is out of order", key.Name)
			}
			if key.Type == "" || !strings.HasSuffix(key.Summary, ".") {
				t.Errorf("%s lacks a type or a summary", key.Name)
			}
			if _, ok := find(keys, key.Successor); key.Successor != "" && !ok {
				t.Errorf("the successor of %s is no key", key.Name)
			}
			check(key.Keys)
		}
	}
	check(topLevel)
}
