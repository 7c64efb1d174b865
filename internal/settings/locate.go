package settings

import (
	"net/url"
	"path/filepath"
	"strings"

	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
)

// Locate turns a reference written in the file from into a path, as Heat's client
// would, but through the settings' mappings. Base is a registry's base_url, or "".
// It fails for a URL that maps to no folder, and in a buffer that has no folder.
func (f *Finder) Locate(from, base, reference string) (string, bool) {
	if base != "" && !hasScheme(reference) {
		baseURL, err := url.Parse(strings.TrimSuffix(base, "/") + "/")
		if err != nil {
			return "", false
		}
		reference = baseURL.ResolveReference(&url.URL{Path: unescape(reference)}).String()
	}
	if !IsAbsolute(reference) {
		return filepath.Join(filepath.Dir(from), unescape(reference)), filepath.IsAbs(from)
	}
	local, isLocal := strings.CutPrefix(reference, "file://")
	for _, mapping := range f.For(from).Mappings {
		for _, written := range []string{reference, local} {
			if rest, ok := mapping.Rest(written); ok {
				return filepath.Join(mapping.Folder, unescape(rest)), true
			}
		}
	}
	if !isLocal && hasScheme(reference) {
		return "", false
	}
	local = unescape(strings.TrimPrefix(local, "localhost"))
	if drive := strings.TrimPrefix(local, "/"); filepath.VolumeName(drive) != "" {
		local = drive
	}
	return filepath.Clean(local), true
}

// IsAbsolute reports whether a reference is a URL or an absolute path.
func IsAbsolute(reference string) bool {
	return strings.HasPrefix(reference, "/") || filepath.IsAbs(reference) || hasScheme(reference)
}

func hasScheme(reference string) bool {
	scheme, _, found := strings.Cut(reference, "://")
	return found && !strings.Contains(scheme, "/")
}

// unescape reads a reference as the client does, which opens every file by URL.
func unescape(reference string) string {
	if plain, err := url.PathUnescape(reference); err == nil {
		return plain
	}
	return reference
}

// TargetOf returns the file that a registry entry names, if it names one.
func (f *Finder) TargetOf(entry *environment.Entry) (path string, ok bool) {
	if !entry.IsFile && !template.IsFileType(entry.Target) {
		return "", false
	}
	return f.Locate(entry.Place.File, entry.Base, entry.Target)
}
