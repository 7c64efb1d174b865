package navigate

import (
	"cmp"
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/files"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
)

// maxMatches is how many symbols a search of the workspace gives.
const maxMatches = 500

// Heading is a line of a file's outline. It never shows a value.
type Heading struct {
	// Kind is Keyword for a section, and Data for a parameter group, stack or variant.
	Kind meaning.Kind
	Name string
	// Detail is a type, or a registry entry's target.
	Detail string
	// Whole is the entry, and Key its name.
	Whole, Key syntax.Span
	Children   []Heading
}

// Outline lists a file's sections and what they declare. It analyses nothing.
func (x *Index) Outline(path string) []Heading {
	f := x.File(path)
	if f.Kind == files.Foreign || x.Snapshot.File(path).Outside {
		return nil
	}
	return headingsBelow(f.Root())
}

func headingsBelow(site *meaning.Site) []Heading {
	if site.Node == nil || site.Node.Style == syntax.Alias {
		return nil
	}
	if site.Role == template.RoleGroups {
		return groupHeadings(site)
	}
	var headings []Heading
	for _, entry := range site.Node.Entries() {
		child := site.Entry(entry.Name)
		key := child.Key()
		heading := Heading{Kind: key.Kind, Name: entry.Name, Whole: entry.Span(), Key: key.Span()}
		switch {
		case strings.TrimSpace(entry.Name) == "":
			continue
		case key.Kind == meaning.Data && (site.File.Kind != files.Settings || child.Keys == nil):
			continue // the keys of a value, as below a misspelt section
		case key.Kind == meaning.Keyword || key.Kind == meaning.RegistryResource || key.Kind == meaning.Data:
			heading.Children = headingsBelow(child)
			if isSection := site.Path == nil; !isSection && key.Kind == meaning.Keyword && len(heading.Children) == 0 {
				continue
			}
		case key.Kind == meaning.Type:
			heading.Detail = entry.Value.Text
		case child.Keys.Name(template.RoleType) != "":
			if typeName := entry.Value.Get(child.Keys.Name(template.RoleType)); typeName != nil {
				heading.Detail = typeName.Text
			}
		}
		headings = append(headings, heading)
	}
	return headings
}

func groupHeadings(site *meaning.Site) []Heading {
	var headings []Heading
	for _, group := range site.Node.Items() {
		label := group.Get(site.File.Template.Dialect.GroupKeys.Name(template.RoleLabel))
		if label != nil && strings.TrimSpace(label.Text) != "" && group.Span.Touches(label.Span.Start) {
			headings = append(headings, Heading{Name: strings.TrimSpace(label.Text), Whole: group.Span, Key: label.Span})
		}
	}
	return headings
}

// Match is a declaration that a search found.
type Match struct {
	File string
	Heading
}

// Search lists the declarations and registry names that have the letters of a
// query in order, in any case. Whole names come first, then prefixes, then parts.
func (x *Index) Search(query string) []Match {
	query = strings.ToLower(query)
	var ranks [4][]Match
	var visit func(path string, headings []Heading)
	visit = func(path string, headings []Heading) {
		for _, heading := range headings {
			if _, declares := sectionRoles[heading.Kind]; declares || heading.Kind == meaning.Type {
				name := strings.ToLower(heading.Name)
				fits := []bool{name == query, strings.HasPrefix(name, query), strings.Contains(name, query), diag.HasInOrder(name, query)}
				if rank := slices.Index(fits, true); rank >= 0 {
					ranks[rank] = append(ranks[rank], Match{path, heading})
				}
			}
			visit(path, heading.Children)
		}
	}
	for _, path := range x.Files() {
		visit(path, x.Outline(path))
	}
	for _, matches := range ranks {
		slices.SortStableFunc(matches, func(a, b Match) int { return cmp.Compare(len(a.Name), len(b.Name)) })
	}
	matches := slices.Concat(ranks[:]...)
	return matches[:min(len(matches), maxMatches)]
}
