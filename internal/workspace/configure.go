package workspace

import (
	"errors"
	"fmt"
	"maps"
	"path/filepath"
	"slices"

	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/workspace/settings"
)

var noSettings = &settings.File{}

// settingsSource reads a settings file, which may lie above the workspace.
func (s *Snapshot) settingsSource(path string) *source {
	if src := s.buffers[path]; src != nil {
		return src
	}
	return s.disk.read(path)
}

// settingsFor returns the nearest settings above a file or folder.
func (s *Snapshot) settingsFor(path string) *settings.File {
	if !filepath.IsAbs(path) && len(s.folders) > 0 {
		return s.SettingsIn(s.folders[0])
	}
	return s.SettingsIn(parentOf(path))
}

// SettingsIn returns the settings that hold in a folder. Their Path is "" if there are none.
func (s *Snapshot) SettingsIn(folder string) *settings.File {
	if folder == "" || s.options.Isolated {
		return noSettings
	}
	if file, ok := s.settingsByFolder.Load(folder); ok {
		return file.(*settings.File)
	}
	var file *settings.File
	if src := s.settingsSource(filepath.Join(folder, settings.FileName)); src.Unreadable == "" {
		file = src.settings()
	} else {
		file = s.SettingsIn(parentOf(folder))
	}
	s.settingsByFolder.Store(folder, file)
	return file
}

// allSettings lists the settings files that apply to any part of the workspace.
func (s *Snapshot) allSettings() []*settings.File {
	files := map[string]*settings.File{}
	for _, folder := range s.folders {
		files[s.SettingsIn(folder).Path] = s.SettingsIn(folder)
	}
	for _, path := range s.known() {
		files[s.settingsFor(path).Path] = s.settingsFor(path)
	}
	delete(files, "")
	var sorted []*settings.File
	for _, path := range slices.Sorted(maps.Keys(files)) {
		sorted = append(sorted, files[path])
	}
	return sorted
}

// Excluded reports whether the settings leave a file or folder unchecked. What
// the saved settings exclude is not searched, and so stays excluded until they are saved.
func (s *Snapshot) Excluded(path string) bool {
	return s.settingsFor(path).Excludes(path) || len(s.buffers) > 0 && s.saved().Excluded(path)
}

// Mappings lists the folders that the settings give a file for URLs and absolute paths.
func (s *Snapshot) Mappings(path string) []settings.Mapping { return s.settingsFor(path).Mappings }

// Catalog returns the resource types that a file is checked against.
func (s *Snapshot) Catalog(path string) *catalog.Catalog {
	file := s.settingsFor(path)
	cat, release := catalog.Default(), ""
	for _, name := range []string{file.Release, s.options.Release} {
		if name == "" {
			continue
		}
		if named, err := catalog.Load(name); err == nil {
			cat, release = named, named.Release()
		}
	}
	if cloud := s.schemaOf(file).cloud; cloud != nil {
		return cloud.Catalog(release)
	}
	return cat
}

// schemaOf reads the schema that settings name, if they name one.
func (s *Snapshot) schemaOf(file *settings.File) schema {
	if file.Schema.Path == "" {
		return schema{}
	}
	src := s.settingsSource(file.Schema.Path)
	if src.real == "" || (pathSet{s.disk.realFolder(filepath.Dir(file.Path)): true}).holds(src.real) {
		return src.schema() // the settings may lie above the workspace
	}
	return s.source(file.Schema.Path).schema()
}

// SettingsProblems lists the errors in the settings that apply to a file. Part of
// such settings is ignored.
func (s *Snapshot) SettingsProblems(path string) []Finding {
	file := s.settingsFor(path).Path
	if file == "" {
		return nil
	}
	return slices.DeleteFunc(s.publish(file, [][]diag.Diagnostic{s.checkSettings(file)}, nil), func(f Finding) bool { return f.Severity != diag.Error })
}

// Variants lists the variants that the settings name, each as "stack/variant", or
// as "stack" for a stack that has none. Any can be given as Options.Variant.
func (s *Snapshot) Variants() []string {
	var names []string
	for _, file := range s.allSettings() {
		for _, stack := range file.Stacks {
			for _, variant := range stack.Variants {
				names = append(names, variant.Name)
			}
		}
	}
	return names
}

// Variant returns the option's variant if it is in force, and "" if the settings lack it.
func (s *Snapshot) Variant() string {
	if choice := s.options.Variant; slices.ContainsFunc(s.Variants(), func(name string) bool { return selects(choice, name) }) {
		return choice
	}
	return ""
}

// CheckOptions explains the first option that is not valid, and so is ignored.
func (s *Snapshot) CheckOptions() error {
	if s.options.Release != "" {
		if _, err := catalog.Load(s.options.Release); err != nil {
			return err
		}
	}
	if choice := s.options.Variant; choice != "" && s.Loaded() && s.Variant() == "" {
		return errors.New(diag.Diagnostic{Message: fmt.Sprintf("%s has no variant %q", settings.FileName, choice)}.Offering(choice, s.Variants()).Message)
	}
	return nil
}

// checkSettings adds to a settings file's own problems those of the files that it names.
func (s *Snapshot) checkSettings(path string) []diag.Diagnostic {
	file := s.settingsSource(path).settings()
	problems := slices.Clone(file.Problems)
	check := func(ref settings.Ref, wrong Kind) {
		switch named := s.File(ref.Path); {
		case named.Unreadable != "" && !named.Generated:
			problem := diag.New(diag.BadSettings, ref.Place, "the file %q %s", ref.Text, named.Unreadable)
			if named.Similar != "" {
				near := ref.Text[:len(ref.Text)-min(len(ref.Text), len(filepath.Base(ref.Path)))] + filepath.Base(named.Similar)
				problem = problem.Suggesting(ref.Text, []string{near})
			}
			problems = append(problems, problem)
		case s.Kind(ref.Path) == wrong:
			problems = append(problems, diag.New(diag.BadSettings, ref.Place, "%q is of the wrong kind: it is a Heat %s", ref.Text, wrong))
		}
	}
	if fault := s.schemaOf(file).fault; fault != "" {
		problems = append(problems, diag.New(diag.BadSettings, file.Schema.Place, "the schema %q %s", file.Schema.Text, fault))
	}
	for _, stack := range file.Stacks {
		check(stack.Template, Environment)
		for _, variant := range stack.Variants {
			for _, ref := range variant.Environments {
				check(ref, Template)
			}
		}
	}
	for _, mapping := range file.Mappings {
		if s.disk.read(mapping.Folder).Unreadable != isFolder {
			problems = append(problems, diag.New(diag.BadSettings, mapping.Place, "there is no such folder for %q", mapping.Prefix).AtMost(diag.Warning))
		}
	}
	return problems
}
