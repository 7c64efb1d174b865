package environment

import (
	"path"
	"strings"
)

// IsPattern reports whether a key under a registry's "resources" has wildcards.
func IsPattern(key string) bool { return strings.ContainsAny(key, "*?[") }

// Matches reports whether a key under a registry's "resources" names a resource.
func Matches(key, resource string) bool {
	matched, _ := path.Match(strings.ReplaceAll(key, "[!", "[^"), resource) // a malformed pattern matches nothing
	return matched || key == resource
}
