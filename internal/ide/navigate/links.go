package navigate

import (
	"path/filepath"
	"slices"
	"strings"

	"heat-ls/internal/files"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
)

// Link is a reference to a file, or in the settings also to a folder.
type Link struct {
	template.Name
	// Span is the text without its quotes.
	Span syntax.Span
	// Target is "" for a URL that maps to no folder. It may not exist.
	Target string
	// Base is the registry's base_url that a relative reference starts from, or "".
	Base string
	// IsType says that the target is used as a resource type.
	IsType bool
}

// Links lists a file's references in the order of the text, one for each path that
// leads to them. It analyses nothing.
func (x *Index) Links(path string) []Link {
	f, s := x.File(path), x.Snapshot
	var links []Link
	add := func(link Link, located bool) {
		if !located {
			link.Target = ""
		}
		if link.Text != "" && f.Doc.Node(link.Place.Path).Is(syntax.String) {
			link.Span = f.Unquoted(f.Doc.Node(link.Place.Path))
			links = append(links, link)
		}
	}
	switch f.Kind {
	case files.Template:
		uploads := slices.Clone(f.Template.Uploads)
		for _, call := range s.Discovery().Calls(path) {
			// The client overlooks a chain's members and CloudFormation's "Type".
			if key := call.Type.Place.Path.Step.Key; key != "type" && key != "get_file" && template.IsFileType(call.Type.Text) {
				uploads = append(uploads, template.Upload{Name: call.Type, AsType: true})
			}
		}
		for _, upload := range uploads {
			target, located := s.Locate(path, "", upload.Text)
			add(Link{Name: upload.Name, Target: target, IsType: upload.AsType}, located)
		}
	case files.Environment:
		for _, entry := range s.File(path).Environment().Entries {
			if target, located := s.TargetOf(&entry); located || entry.IsFile || template.IsFileType(entry.Target) {
				add(Link{Name: template.Name{Text: entry.Target, Place: entry.Place}, Target: target, Base: entry.Base, IsType: true}, located)
			}
		}
	case files.Settings:
		for word := range f.Words() {
			if target := filepath.Clean(word.Name); word.Kind == meaning.FileName && !environment.IsPattern(word.Name) {
				if !filepath.IsAbs(target) {
					target = filepath.Join(filepath.Dir(path), target)
				}
				add(Link{Name: template.Name{Text: word.Name, Place: word.Place()}, Target: target}, true)
			}
		}
	default:
	}
	slices.SortStableFunc(links, func(a, b Link) int { return a.Span.Start - b.Span.Start })
	return links
}

// LinkAt returns the reference that a cursor touches.
func (x *Index) LinkAt(path string, offset int) (Link, bool) {
	for _, link := range x.Links(path) {
		if link.Span.Touches(offset) {
			return link, true
		}
	}
	return Link{}, false
}

// DocumentLinks lists the references that can be opened: files that exist, and
// web addresses, which have no Target.
func (x *Index) DocumentLinks(path string) []Link {
	links := slices.DeleteFunc(x.Links(path), func(link Link) bool {
		if link.Target != "" {
			return x.Snapshot.File(link.Target).Unreadable != ""
		}
		return !strings.HasPrefix(link.Text, "https://") && !strings.HasPrefix(link.Text, "http://")
	})
	return slices.CompactFunc(links, func(a, b Link) bool { return a.Span == b.Span })
}
