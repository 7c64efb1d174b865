package cloud

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path/filepath"
	"slices"
	"strings"

	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
)

// configFile is a clouds.yaml, secure.yaml or clouds-public.yaml. One that was not found has no entries.
//
// gophercloud cannot be given these files as they are: it drops auth_type and
// the keys that it does not know, and refuses much that the openstack client reads.
type configFile struct {
	path    string
	doc     *syntax.Document
	entries *syntax.Node
}

// configFolders are where the openstack client looks, in its order.
func configFolders() []string {
	folders := []string{"."}
	own, _ := os.UserConfigDir()
	home, err := os.UserHomeDir()
	if err == nil {
		home = filepath.Join(home, ".config")
	}
	for _, parent := range []string{os.Getenv("XDG_CONFIG_HOME"), own, home, "/etc/xdg", "/etc"} {
		if parent != "" {
			folders = append(folders, filepath.Join(parent, "openstack"))
		}
	}
	return slices.Compact(folders)
}

// findConfigFile reads the first file that the user may read: the named one, or else one with that stem.
func findConfigFile(named, stem, section string) (configFile, error) {
	paths := []string{named}
	for _, folder := range configFolders() {
		for _, extension := range []string{".yaml", ".yml", ".json"} {
			paths = append(paths, filepath.Join(folder, stem+extension))
		}
	}
	for _, path := range paths {
		switch text, err := os.ReadFile(path); {
		case err == nil:
			return parseConfigFile(path, string(text), section)
		case errors.Is(err, fs.ErrNotExist), errors.Is(err, fs.ErrPermission) && path != named:
		default:
			return configFile{}, err
		}
	}
	return configFile{}, nil
}

func parseConfigFile(path, text, section string) (configFile, error) {
	parse := syntax.ParseYAML
	if filepath.Ext(path) == ".json" {
		parse = syntax.Parse
	}
	f := configFile{path: path, doc: parse(text)}
	if len(f.doc.Errors) > 0 {
		first := f.doc.Errors[0]
		if first.Cause == syntax.Encoding {
			return f, fmt.Errorf("%s is not saved as UTF-8", path)
		}
		return f, f.malformed(first.Span)
	}
	f.entries = f.doc.Root.Get(section)
	return f, cmp.Or(f.expectMap(f.doc.Root), f.expectMap(f.entries))
}

// malformed gives the line alone, since more could quote a password.
func (f configFile) malformed(at syntax.Span) error {
	return fmt.Errorf("%s is malformed at line %d", f.path, 1+strings.Count(f.doc.Text[:at.Start], "\n"))
}

func (f configFile) expectMap(n *syntax.Node) error {
	if n == nil || n.Is(syntax.Null) || n.Is(syntax.Map) {
		return nil
	}
	return f.malformed(n.Span)
}

// entry is what the files say of one cloud.
type entry struct {
	settings settings
	regions  []region
}

type region struct {
	name     string
	settings settings
}

// overlay puts the file's entry of that name, if it has one, on top of e.
func (f configFile) overlay(e *entry, name string) error {
	node := f.entries.Get(name)
	own, err := f.flatten(node)
	if err != nil {
		return err
	}
	maps.Copy(e.settings, own)
	if listed := node.Get("regions"); listed.Is(syntax.List) {
		e.regions = nil
		for _, item := range listed.Items() {
			values, err := f.flatten(item.Get("values"))
			if err != nil {
				return err
			}
			e.regions = append(e.regions, region{f.text(cmp.Or(item.Get("name"), item)), values})
		}
	}
	return nil
}

// flatten joins an entry's keys with those of its auth section, since the client takes most of them from either place.
func (f configFile) flatten(node *syntax.Node) (settings, error) {
	flat := settings{}
	for _, part := range []*syntax.Node{node.Get("auth"), node} {
		if err := f.expectMap(part); err != nil {
			return nil, err
		}

		own := settings{}
		for _, key := range part.Entries() {
			own.set(strings.ReplaceAll(key.Name, "-", "_"), f.text(key.Value))
		}
		maps.Copy(flat, own.withCurrentNames())
	}
	return flat, nil
}

// text returns a scalar as it is written, so that the password 0123 is not taken for a number, and a list with commas.
func (f configFile) text(n *syntax.Node) string {
	switch n.Kind {
	case syntax.String:
		return n.Text
	case syntax.Int, syntax.Float, syntax.Bool:
		return f.doc.Source(f.doc.Anchored(n).Span)
	case syntax.List:
		return strings.Join(lists.Map(n.Items(), f.text), ",")
	default:
		return ""
	}
}
