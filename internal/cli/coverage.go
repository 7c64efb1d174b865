package cli

import (
	"fmt"
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/files"
	"heat-ls/internal/lists"
	"heat-ls/internal/report"
	"heat-ls/internal/settings"
	"heat-ls/internal/wording"
	"heat-ls/internal/workspace"
)

// unchecked says what was asked for and could not be checked, which fails the run.
func (s *session) unchecked(checked *workspace.Report) []string {
	gaps := s.misnamedSettings(checked)
	if listing := s.Discovery().Listing; listing != nil {
		for _, path := range slices.Sorted(maps.Keys(listing.Unreadable)) {
			if (s.names(path) || s.IsNamed(s.For(path).Path) || s.mayPair(path, checked)) && !s.Excluded(path) && s.Kind(path) != files.Settings {
				gaps = append(gaps, fmt.Sprintf("%s %s; mend that, or exclude it in %s", s.relative(path), listing.Unreadable[path], settings.FileName))
			}
		}
	}
	for _, path := range checked.Files {
		if s.Kind(path) != files.Settings {
			continue
		}
		if why := s.Unscoped(path).Unreadable; why != "" {
			gaps = append(gaps, s.relative(path)+" "+why)
		}
		for _, stack := range s.For(path).Stacks {
			if root := stack.Template.Path; (s.names(root) || s.IsNamed(path)) && s.Excluded(root) {
				gaps = append(gaps, fmt.Sprintf("the stack of %s is not checked, since %s", s.relative(root), s.exclusion(root)))
			}
		}
	}
	if gaps != nil {
		return gaps
	}
	for _, path := range s.paths {
		if isFolder(path) && !s.holdsTemplate(path, checked) {
			gaps = append(gaps, "found no Heat template in "+s.relative(path)+s.whyEmpty(path))
		}
	}
	return gaps
}

// mayPair reports whether a file's name makes it the environment of a template that was checked.
func (s *session) mayPair(path string, checked *workspace.Report) bool {
	stem := files.NameOf(path).Stem
	return len(s.Options().Environments) == 0 && !s.Options().Isolated && slices.ContainsFunc(checked.Files, func(template string) bool {
		_, near := files.Below(filepath.Dir(template), path)
		return near && files.NameOf(template).Stem == stem
	})
}

// misnamedSettings finds settings that are not read, for the name that they were saved under.
func (s *session) misnamedSettings(checked *workspace.Report) (gaps []string) {
	seen := map[string]bool{}
	for _, path := range checked.Files {
		for folder := filepath.Dir(path); !seen[folder] && s.Discovery().IsInside(folder) && s.For(path).Path == ""; folder = filepath.Dir(folder) {
			seen[folder] = true
			if other := filepath.Join(folder, strings.TrimSuffix(settings.FileName, "yaml")+"yml"); s.Unscoped(other).Exists() {
				gaps = append(gaps, fmt.Sprintf("%s is not read; rename it to %s", s.relative(other), settings.FileName))
			}
		}
	}
	return gaps
}

// holdsTemplate also accepts a folder of environments, or of scripts, that some stack reads.
func (s *session) holdsTemplate(folder string, checked *workspace.Report) bool {
	below := files.NewPathSet(folder)
	return slices.ContainsFunc(checked.Files, func(path string) bool {
		roots := s.Discovery().RootsOf(path)
		return below.Holds(path) && s.Kind(path) != files.Settings && len(roots) > 0 && !s.Discovery().IsLookalike(path, roots)
	})
}

func (s *session) exclusion(path string) string {
	return fmt.Sprintf("exclude in %s has %q", s.relative(s.For(path).Path), s.For(path).Excludes(path))
}

// whyEmpty names a pattern that has left out what a folder may hold.
func (s *session) whyEmpty(folder string) string {
	paths, below := []string{folder}, files.NewPathSet(folder)
	if listing := s.Discovery().Listing; listing != nil {
		paths = slices.Concat(paths, slices.Sorted(maps.Keys(listing.Files)), slices.Sorted(maps.Keys(listing.Excluded)))
	}
	if i := slices.IndexFunc(paths, func(path string) bool { return below.Holds(path) && s.For(path).Excludes(path) != "" }); i >= 0 {
		return ": " + s.exclusion(paths[i])
	}
	return ""
}

// setStatus fails the run for a finding of some severity or worse, or else for a limit of heat-ls that left something unchecked.
func (s *session) setStatus(findings []report.Finding, failing diag.Severity) {
	if slices.ContainsFunc(findings, func(f report.Finding) bool { return f.Severity <= failing }) {
		s.status = statusFound
	} else if i := slices.IndexFunc(findings, func(f report.Finding) bool { return f.Code == diag.CheckerLimit && f.Severity != diag.Hint }); i >= 0 {
		s.note("%s passes a limit, so not all was checked; to accept that, make %s a hint in %s", s.relative(findings[i].Place.File), diag.CheckerLimit, settings.FileName)
		s.status = statusCannot
	}
}

// noteUnchecked counts in one line what is not checked by design, lest silence be taken for a pass.
func (s *session) noteUnchecked(checked *workspace.Report) {
	var foreign, excluded, unused []string
	for _, path := range s.paths {
		_, isChecked := slices.BinarySearch(checked.Files, path)
		switch {
		case isChecked && s.Kind(path) == files.Environment && s.Discovery().Reaching(path) == nil:
			unused = append(unused, s.relative(path))
		case isFolder(path) || isChecked || s.File(path).Unreadable == files.Missing:
		case s.Excluded(path):
			excluded = append(excluded, s.relative(path))
		case s.Discovery().Reaching(path) == nil:
			foreign = append(foreign, s.relative(path))
		}
	}
	for _, root := range s.Discovery().RootsIn(s.paths) {
		for path := range root.Nests() {
			if s.Excluded(path) && !s.Excluded(root.Path) {
				excluded = append(excluded, s.relative(path))
			}
		}
	}
	sources, trusting := 0, map[string]bool{}
	for _, path := range checked.Files {
		if s.Kind(path) == files.Jinja {
			sources++
		}
	}
	for _, f := range checked.Findings {
		if f.Code == diag.NotChecked && s.Kind(f.Place.File) != files.Jinja {
			trusting[f.Place.File] = true
		}
	}
	var parts []string
	name := func(paths []string, why string) {
		if len(paths) > 1 { // a hook names every file of a commit
			paths[0] += " and " + wording.Count(len(paths)-1, "other file")
		}
		if len(paths) > 0 {
			parts = append(parts, paths[0]+" ("+why+")")
		}
	}
	name(foreign, "not Heat's")
	name(lists.SortedSet(excluded), "excluded by the settings")
	if unused != nil {
		unused[0] = "the values in " + unused[0]
	}
	name(unused, "no template was found for them")
	if sources > 0 {
		parts = append(parts, wording.Count(sources, "Jinja source"))
	}
	if len(trusting) > 0 {
		parts = append(parts, "what cannot be looked at offline in "+wording.Count(len(trusting), "file")+" (see "+string(diag.NotChecked)+")")
	}
	if parts != nil {
		s.note("passed over %s", strings.Join(parts, "; "))
	}
}
