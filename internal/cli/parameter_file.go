package cli

import (
	"encoding/base64"
	"errors"
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"heat-ls/internal/files"
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
	"heat-ls/internal/value"
)

// withParameterFiles adds the values of --parameter-file as the openstack client does:
// a file is found from the template's folder, and its text beats -P.
func (s *session) withParameterFiles(arguments []environment.Setting, pairs, projects []string) ([]environment.Setting, error) {
	view := files.NewView(files.Disk{}, files.Scope{Folders: projects})
	for _, pair := range pairs {
		name, reference, _ := strings.Cut(pair, "=")
		if name == "" || reference == "" {
			return nil, errors.New("--parameter-file needs the form NAME=FILE")
		}
		path, err := s.besideTemplate(reference)
		if err != nil {
			return nil, err
		}
		file := view.File(path)
		if file.Unreadable != "" {
			return nil, fmt.Errorf("the parameter file %s %s; as in the openstack client, its path starts at the template's folder", s.relative(path), file.Unreadable)
		}
		text := value.NewString(sentText(file.Text))
		if file.Outside { // such as a private key
			text = text.Marked(value.Hidden)
		}
		arguments = slices.DeleteFunc(arguments, func(a environment.Setting) bool { return a.Name == name })
		arguments = append(arguments, environment.Setting{Name: name, Value: text})
	}
	return arguments, nil
}

func (s *session) besideTemplate(reference string) (string, error) {
	parsed := template.ParseReference(reference)
	if parsed.Scheme != "" && parsed.Scheme != "file" {
		return "", errors.New("a parameter file is a URL, and heat-ls reads only local files")
	}
	path := template.Unescape(strings.TrimPrefix(parsed.URL, "file://"))
	if filepath.IsAbs(path) {
		return filepath.Clean(path), nil
	}
	folders := s.folders()
	if len(folders) != 1 {
		return "", errors.New("a parameter file's path starts at the template's folder; name one template, or give an absolute path")
	}
	return filepath.Join(folders[0], path), nil
}

// sentText turns what is not UTF-8 into lines of base64.
func sentText(text string) string {
	if utf8.ValidString(text) {
		return text
	}
	const bytesInLine = 57
	var lines strings.Builder
	for part := range slices.Chunk([]byte(text), bytesInLine) {
		lines.WriteString(base64.StdEncoding.EncodeToString(part) + "\n")
	}
	return lines.String()
}
