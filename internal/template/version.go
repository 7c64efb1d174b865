package template

import (
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// shortestVersionPrefix is how much of a version key must be typed to count as one.
const shortestVersionPrefix = len("heat_t")

// Detect reports whether a document is meant as a template: it has a version key,
// or a slip for one beside a section of the same format.
func Detect(doc *syntax.Document) bool {
	root := doc.Root
	if root.Is(syntax.String) { // the key is typed, its colon not yet
		key, _, _ := strings.Cut(root.Text, " ")
		return dialectOf(key) != nil
	}
	if !root.Is(syntax.Map) {
		return false
	}
	if versionEntry(root) != nil {
		return true
	}
	_, dialect := misspeltVersion(root)
	return dialect != nil && hasSection(root, dialect)
}

// dialectOf returns the newest dialect with that version key, or nil.
func dialectOf(versionKey string) *Dialect {
	for _, d := range slices.Backward(Dialects()) {
		if d.VersionKey == versionKey {
			return d
		}
	}
	return nil
}

// versionEntry returns the version key that counts: the first with a string, or else the first.
func versionEntry(root *syntax.Node) *syntax.Entry {
	var first *syntax.Entry
	for i, entry := range root.Entries() {
		switch {
		case dialectOf(entry.Name) == nil:
		case entry.Value.Is(syntax.String):
			return &root.Entries()[i]
		case first == nil:
			first = &root.Entries()[i]
		}
	}
	return first
}

// misspeltVersion finds a key that is half of a version key, or a slip for one.
func misspeltVersion(root *syntax.Node) (*syntax.Entry, *Dialect) {
	keys := slices.Compact(lists.Map(Dialects(), func(d *Dialect) string { return d.VersionKey }))
	for i, entry := range root.Entries() {
		meant := diag.NearMiss(entry.Name, keys)
		for _, key := range keys {
			if len(entry.Name) >= shortestVersionPrefix && strings.HasPrefix(key, entry.Name) {
				meant = key
			}
		}
		if meant != "" {
			return &root.Entries()[i], dialectOf(meant)
		}
	}
	return nil, nil
}

func hasSection(root *syntax.Node, d *Dialect) bool {
	return slices.ContainsFunc([]string{d.Parameters, d.Resources, d.Outputs}, func(name string) bool { return root.Get(name) != nil })
}

// Read builds the model of a template in the dialect that it names. Where the
// version is missing or wrong, it reports that and takes the likeliest dialect.
func Read(file string, doc *syntax.Document) *Template {
	entry := versionEntry(doc.Root)
	var newest *Dialect
	if entry != nil {
		newest = dialectOf(entry.Name)
	} else if entry, newest = misspeltVersion(doc.Root); entry == nil {
		if newest = dialectOf("AWSTemplateFormatVersion"); !hasSection(doc.Root, newest) {
			newest = dialectOf("heat_template_version")
		}
	}
	for _, d := range Dialects() {
		if entry != nil && d.VersionKey == newest.VersionKey && d.IsNamed(entry.Value.Text) {
			return d.Read(file, doc)
		}
	}

	// The newest version that still has every function in use causes no further errors.
	var t *Template
	for _, d := range slices.Backward(Dialects()) {
		if d.Format == newest.Format && (t != nil || d == newest) {
			if t = d.Read(file, doc); d.VersionKey != "heat_template_version" || !t.callsRemovedFunction() {
				break
			}
		}
	}
	return t
}

func (t *Template) callsRemovedFunction() bool {
	return t.firstCall(func(e *functions.Expr) bool {
		return slices.ContainsFunc(e.Problems, func(p functions.Problem) bool { return p.Code == diag.RemovedFunction })
	}) != nil
}

// readVersion checks the version, and returns the top-level keys that it dealt with.
func (r *reader) readVersion(root field) (handled []string) {
	d := r.Dialect
	r.VersionPlace = root.place
	entry := root.node.Entry(d.VersionKey)
	if entry == nil {
		if entry, _ = misspeltVersion(root.node); entry == nil {
			if !root.unread() {
				problem := diag.New(diag.BadVersion, root.firstKey(), "the template has no version; begin it with %s: %s", d.VersionKey, d.Date)
				r.report(Instantiated, problem)
			}
			return nil
		}
		problem := diag.New(diag.BadVersion, root.place.Key(entry.Name).AsKey(), "the template has no version")
		r.report(Instantiated, problem.Meaning(d.VersionKey))
	}
	version := root.below(entry)
	r.VersionText, r.VersionPlace = version.node.Text, version.place
	if !version.unread() && (!version.node.Is(syntax.String) || !d.IsNamed(r.VersionText)) {
		r.report(Uploaded, r.badVersion(version))
	}

	handled = []string{entry.Name}
	for i, other := range root.node.Entries() {
		switch otherDialect := dialectOf(other.Name); {
		case otherDialect == nil || other.Name == entry.Name:
		case other.Value.Is(syntax.String):
			handled = append(handled, other.Name)
			r.report(Uploaded, diag.New(diag.BadVersion, root.below(&root.node.Entries()[i]).place.AsKey(),
				"%s gives the template a second version; keep either it or %s", other.Name, entry.Name))
		case otherDialect.Format == d.Format:
			handled = append(handled, other.Name)
		}
	}
	return handled
}

func (r *reader) badVersion(version field) diag.Diagnostic {
	var dates, aliases []string
	for _, d := range slices.Backward(Dialects()) {
		if d.VersionKey == r.Dialect.VersionKey {
			dates, aliases = append(dates, d.Date), append(aliases, d.Aliases...)
		}
	}
	if dates == nil {
		dates, aliases = []string{r.Dialect.Date}, r.Dialect.Aliases
	}
	if version.node.Is(syntax.Null) {
		return diag.New(diag.BadVersion, version.place.AsKey(), "%s is empty; expected %s", version.name, diag.OneOf(dates))
	}
	problem := diag.New(diag.BadVersion, version.place, "Heat has no template version %s", value.FromNode(version.node))
	// Dates are all close in spelling, so one of the same year goes first.
	year, _, _ := strings.Cut(version.node.Text, "-")
	sameYear := lists.Filter(dates, func(date string) bool { return strings.HasPrefix(date, year) })
	for _, candidates := range [][]string{sameYear, slices.Concat(dates, aliases)} {
		if problem = problem.Suggesting(version.node.Text, candidates); problem.Repair.NearMiss != "" {
			return problem
		}
	}
	if len(aliases) > 0 && !strings.ContainsAny(version.node.Text, "0123456789") {
		dates = aliases
	}
	problem = problem.Advising("expected %s", diag.OneOf(dates))
	return problem.Repairing(diag.Repair{Action: diag.Replace, Text: r.Dialect.Date})
}

// Spell names another version as the template names its own: by date or by release.
func (t *Template) Spell(version *Dialect) string {
	if t.VersionText != t.Dialect.Date && len(version.Aliases) > 0 {
		return version.Aliases[0]
	}
	return version.Date
}

// WakenedCall finds data that a newer version would call, and that is not meant as a call. It may be nil.
func (t *Template) WakenedCall(newer *Dialect, meant func(*functions.Expr) bool) *functions.Expr {
	return newer.Read(t.File, t.Doc).firstCall(func(e *functions.Expr) bool { return t.Dialect.Language.Lookup(e.Function.Name) == nil && !meant(e) })
}

// firstCall returns the first call, in any branch, that matches, or nil.
func (t *Template) firstCall(matches func(*functions.Expr) bool) (call *functions.Expr) {
	for root := range t.Expressions() {
		root.Walk(func(e *functions.Expr) bool {
			if call == nil && e.Form == functions.Call && matches(e) {
				call = e
			}
			return call == nil
		})
	}
	return call
}
