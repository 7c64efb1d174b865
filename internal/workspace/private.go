package workspace

import (
	"path/filepath"
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
)

// withNotes resolves the related places, and takes out all that may quote a file
// outside the workspace.
func (s *Snapshot) withNotes(f Finding) Finding {
	if s.isPrivate(f.Place.File) {
		return Finding{Diagnostic: withheld(f.Diagnostic, syntax.Place{File: f.Place.File}, "this file"), Span: f.Span}
	}
	for _, related := range f.Related {
		if file := related.Place.File; file != "" && s.File(file).Unreadable == "" {
			note := Note{file, s.Doc(file).Range(related.Place), related.Message}
			if s.isPrivate(file) {
				note.Message = "outside the workspace"
			}
			f.Notes = append(f.Notes, note)
		}
	}
	if file := s.privateSource(f); file != "" {
		f.Diagnostic = withheld(f.Diagnostic, f.Place, filepath.Base(file))
	}
	return f
}

// isPrivate exempts settings, which hold for the workspace from above it.
func (s *Snapshot) isPrivate(path string) bool {
	return s.File(path).Private && s.Kind(path) != Settings
}

// privateSource returns a file outside the workspace that a message may draw on, or "".
func (s *Snapshot) privateSource(f Finding) string {
	for _, note := range f.Notes {
		if s.isPrivate(note.File) {
			return note.File
		}
	}
	// These name a template, and list its parameters or outputs.
	listing := []diag.Code{diag.UnknownProperty, diag.UnknownAttribute, diag.UndefinedParameter, diag.MissingParameter, diag.TemplateMismatch}
	if !slices.Contains(listing, f.Code) {
		return ""
	}
	source := ""
	for _, g := range s.plan().reaching[f.Place.File] {
		for file := range g.reach {
			if file > source && strings.Contains(f.Message, filepath.Base(file)) && s.isPrivate(file) {
				source = file
			}
		}
	}
	return source
}

// withheld says what kind of mistake there is, and no more.
func withheld(d diag.Diagnostic, place syntax.Place, source string) diag.Diagnostic {
	summary := strings.TrimSuffix(d.Code.Rule().Summary, ".")
	return diag.Diagnostic{
		Code: d.Code, Severity: d.Severity, Place: place,
		Message: strings.ToLower(summary[:1]) + summary[1:] + " (no details, since " + source + " is outside the workspace)",
	}
}
