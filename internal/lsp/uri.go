package lsp

import (
	"net/url"
	"path"
	"runtime"
	"strings"
)

const onWindows = runtime.GOOS == "windows"

// pathOf returns the path that a URI names. A buffer that is no file, such as
// "untitled:Untitled-1", goes by its URI.
func pathOf(uri string) string { return decodeURI(uri, onWindows) }

// uriOf is the inverse of pathOf.
func uriOf(path string) string { return encodeURI(path, onWindows) }

func decodeURI(uri string, windows bool) string {
	scheme, rest, _ := strings.Cut(uri, ":")
	if !strings.EqualFold(scheme, "file") {
		return uri
	}
	// Editors differ in what they escape, and url.Parse refuses a bare space or "%".
	if unescaped, err := url.PathUnescape(rest); err == nil {
		rest = unescaped
	}
	host := ""
	if authority, ok := strings.CutPrefix(rest, "//"); ok && !hasDrive(authority) {
		host, rest, _ = strings.Cut(authority, "/")
	}
	name := path.Clean("/" + rest)
	if host != "" && host != "localhost" {
		name = "//" + host + name
	}
	if !windows {
		return name
	}
	if hasDrive(name[1:]) { // VS Code writes the letter in lower case, Windows in upper
		name = strings.ToUpper(name[1:3]) + path.Clean("/"+name[3:])
	}
	return strings.ReplaceAll(name, "/", `\`)
}

func encodeURI(name string, windows bool) string {
	slashed := name
	if windows {
		if slashed = strings.ReplaceAll(name, `\`, "/"); hasDrive(slashed) {
			slashed = "/" + slashed
		}
	}
	if !strings.HasPrefix(slashed, "/") {
		return name
	}
	uri := url.URL{Scheme: "file", Path: slashed}
	if share, ok := strings.CutPrefix(slashed, "//"); ok {
		uri.Host, uri.Path, _ = strings.Cut(share, "/")
	}
	return uri.String()
}

func hasDrive(name string) bool {
	return len(name) >= 2 && name[1] == ':' && 'a' <= name[0]|0x20 && name[0]|0x20 <= 'z'
}
