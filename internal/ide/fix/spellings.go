package fix

import (
	"maps"
	"slices"
	"strings"
	"sync"
	"unicode"

	"heat-ls/internal/diag"
	"heat-ls/internal/files"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/lists"
	"heat-ls/internal/report"
	"heat-ls/internal/template/environment"
	"heat-ls/internal/workspace"
)

// spellings are the names that are written in a file and in those around it.
type spellings struct {
	file *meaning.File
	// here counts the file's own, and reported those of them that are taken for slips.
	here, reported map[string]int
	// byWord lists the file's own by the words in them.
	byWord func() map[string][]string
	// declared are those in the file and in the templates that it may refer to.
	declared func() *diag.NameIndex
	// inTemplates are those in these templates alone, and givers the files that may give values.
	inTemplates func() map[string]bool
	givers      func() []string
	// trials say whether another name removes a finding.
	trials map[rivalTrial]bool
}

// namesIn counts the runs of letters, digits and the marks that join them, comments included.
var namesIn = files.Derive(func(file *files.File) map[string]int {
	const joins = "-.:"
	parts := func(r rune) bool {
		return !unicode.IsLetter(r) && !unicode.IsDigit(r) && !strings.ContainsRune(joins+"_", r)
	}
	counts := map[string]int{}
	for name := range strings.FieldsFuncSeq(file.Text, parts) {
		if name = strings.Trim(name, joins); name != "" {
			counts[name]++
		}
	}
	return counts
})

func spellingsAround(file *meaning.File, findings []report.Finding) *spellings {
	s := &spellings{file: file, here: namesIn(file.Snapshot.File(file.Path)), reported: map[string]int{}, trials: map[rivalTrial]bool{}}
	for _, f := range findings {
		if f.Repair.NearMiss != "" {
			s.reported[strings.Trim(file.Doc.Source(f.Span), `"'`)]++
		}
	}
	s.byWord = sync.OnceValue(func() map[string][]string {
		names := map[string][]string{}
		for name := range s.here {
			for _, word := range wordsIn(name) {
				names[word] = append(names[word], name)
			}
		}
		return names
	})
	s.inTemplates = sync.OnceValue(func() map[string]bool {
		names := map[string]bool{}
		for _, path := range s.others(templatesNamedBy(file)) {
			for name := range namesIn(file.Snapshot.File(path)) {
				names[name] = true
			}
		}
		return names
	})
	s.declared = sync.OnceValue(func() *diag.NameIndex {
		names := slices.AppendSeq(slices.Collect(maps.Keys(s.here)), maps.Keys(s.inTemplates()))
		return diag.NewNameIndex(lists.SortedSet(names))
	})
	s.givers = sync.OnceValue(func() []string { return s.others(giversOf(file.Snapshot, file.Path)) })
	return s
}

func (s *spellings) others(paths []string) []string {
	return slices.DeleteFunc(lists.SortedSet(paths), func(path string) bool { return path == s.file.Path })
}

// isGiven looks in the file's callers, the environments, the settings and the -P options.
func (s *spellings) isGiven(name string) bool {
	snapshot := s.file.Snapshot
	return slices.ContainsFunc(snapshot.Options().Arguments, func(a environment.Setting) bool { return a.Name == name }) ||
		slices.ContainsFunc(s.givers(), func(path string) bool { return namesIn(snapshot.File(path))[name] > 0 })
}

func (s *spellings) isElsewhere(name string) bool { return s.inTemplates()[name] || s.isGiven(name) }

// templatesNamedBy lists the templates whose names a file may use.
func templatesNamedBy(file *meaning.File) []string {
	if file.Template != nil {
		return meaning.Callees(file.Snapshot, file.Path)
	}
	return file.Roots()
}

// giversOf lists the files that may give a template's parameters their values.
func giversOf(snapshot *workspace.Snapshot, path string) []string {
	found := snapshot.Discovery()
	paths := slices.Concat(found.Environments(), found.EnvironmentsOf(path), callersOf(snapshot, path))
	for _, file := range found.Settings() {
		paths = append(paths, file.Path)
	}
	return paths
}
