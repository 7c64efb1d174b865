package settings

import (
	"net/url"
	"path/filepath"
	"slices"
	"strings"

	"heat-ls/internal/files"
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
)

// Locate turns a reference written in the file from into a path, as Heat's client
// would, but through the settings' mappings. Base is a registry's base_url, or "".
// It fails for a URL that maps to no folder, and in a buffer that has no folder.
func (f *Finder) Locate(from, base, reference string) (string, bool) {
	places := f.Places(from, base, reference)
	if len(places) == 0 {
		return "", false
	}
	if len(places) > 1 {
		if i := slices.IndexFunc(places, func(path string) bool { return f.File(path).Exists() }); i > 0 {
			return places[i], true
		}
	}
	return places[0], true
}

// Places lists the paths that a reference may mean, of which Locate takes the first that exists.
func (f *Finder) Places(from, base, reference string) []string {
	r := template.ParseReference(reference)
	if base != "" && r.Scheme == "" {
		baseURL, err := url.Parse(strings.TrimSuffix(base, "/") + "/")
		if err != nil {
			return nil
		}
		r = template.ParseReference(baseURL.ResolveReference(&url.URL{Path: template.Unescape(r.URL)}).String())
	}
	switch {
	case isAbsolute(r):
		return f.absolutePlaces(from, r)
	case filepath.IsAbs(from):
		return f.relativePlaces(from, r.URL)
	}
	return nil
}

func (f *Finder) relativePlaces(from, reference string) []string {
	name := template.Unescape(reference)
	places := []string{filepath.Join(filepath.Dir(from), name)}
	for _, mapping := range f.For(from).Mappings {
		if rest, ok := files.Below(mapping.Built, places[0]); mapping.Built != "" && ok {
			places = append(places, filepath.Join(mapping.Folder, rest))
		}
	}
	// From version 5.2 the client follows the links in the paths of -t and -e.
	if real := f.RealPath(from); real != from && (strings.Contains(name, "..") || filepath.Dir(real) != f.RealFolder(filepath.Dir(from))) {
		places = append(places, filepath.Join(filepath.Dir(real), name))
	}
	// With Python 3.14 it drops a query, which earlier was part of the name.
	if path, _, hasQuery := strings.Cut(reference, "?"); hasQuery && path != "" {
		places = append(places, f.relativePlaces(from, path)...)
	}
	return places
}

func (f *Finder) absolutePlaces(from string, r template.Reference) []string {
	local := strings.TrimPrefix(r.URL, "file://")
	for _, mapping := range f.For(from).Mappings {
		for _, written := range []string{r.URL, local} {
			if rest, ok := mapping.Rest(written); ok {
				return []string{filepath.Join(mapping.Folder, template.Unescape(rest))}
			}
		}
	}
	if r.Scheme != "" && r.Scheme != "file" {
		return nil
	}
	local = template.Unescape(strings.TrimPrefix(local, "localhost"))
	if drive := strings.TrimPrefix(local, "/"); filepath.VolumeName(drive) != "" {
		local = drive
	}
	return []string{filepath.Clean(local)}
}

// IsAbsolute reports whether a reference is a URL or an absolute path.
func IsAbsolute(reference string) bool { return isAbsolute(template.ParseReference(reference)) }

func isAbsolute(r template.Reference) bool {
	return r.Scheme != "" || strings.HasPrefix(r.URL, "/") || filepath.IsAbs(r.URL)
}

// TargetOf returns the file that a registry entry names, if it names one.
func (f *Finder) TargetOf(entry *environment.Entry) (path string, ok bool) {
	if !entry.IsFile && !template.IsFileType(entry.Target) {
		return "", false
	}
	return f.Locate(entry.Place.File, entry.Base, entry.Target)
}
