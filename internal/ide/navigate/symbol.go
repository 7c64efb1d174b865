package navigate

import (
	"slices"
	"strings"

	"heat-ls/internal/discover"
	"heat-ls/internal/files"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
)

// Symbol is a template's parameter, resource, condition, output or mapping, or a
// type name in one environment's registry. It need not be declared.
type Symbol struct {
	Kind       meaning.Kind
	File, Name string
}

var sectionRoles = map[meaning.Kind]template.Role{
	meaning.Parameter: template.RoleParameters,
	meaning.Resource:  template.RoleResources,
	meaning.Condition: template.RoleConditions,
	meaning.Output:    template.RoleOutputs,
	meaning.Mapping:   template.RoleMappings,
}

// Declarations lists the keys that declare a symbol. Only a type name can have several.
func (x *Index) Declarations(symbol Symbol) []syntax.Place {
	var places []syntax.Place
	if symbol.Kind == meaning.Type {
		for _, entry := range x.registry().Named(symbol.Name) {
			if entry.Place.File == symbol.File {
				places = append(places, entry.Place.AsKey())
			}
		}
	} else if f := x.File(symbol.File); f.Template != nil {
		section := f.Template.Dialect.TopKeys.Name(sectionRoles[symbol.Kind])
		if f.Doc.Root.Get(section).Entry(symbol.Name) != nil {
			places = append(places, syntax.Place{File: f.Path}.Key(section).Key(symbol.Name).AsKey())
		}
	}
	return places
}

// declaredIn gives the symbols of those templates that declare a name.
func (x *Index) declaredIn(templates []string, kind meaning.Kind, name string) []Symbol {
	var symbols []Symbol
	for _, path := range templates {
		if symbol := (Symbol{kind, path, name}); len(x.Declarations(symbol)) > 0 {
			symbols = append(symbols, symbol)
		}
	}
	return symbols
}

// Occurrence is a name as Heat meets it. Text that an alias or a merge key repeats
// has one occurrence for each path that leads to it.
type Occurrence struct {
	Word meaning.Word
	// Name starts at Offset in the word, which may hold more: resource.0.ip, say.
	Name   string
	Offset int
	// Symbols are what it may mean, likeliest first. They are all of one kind.
	Symbols []Symbol
	// IsPattern marks a wildcard that matches the symbols' names.
	IsPattern bool
}

// Location returns where the name is written, without quotes.
func (o Occurrence) Location() Location {
	f, node := o.Word.Site.File, o.Word.Node
	if o.Word.OnKey || node.Kind != syntax.String || node.Style == syntax.Alias {
		return Location{f.Path, o.Word.Span()}
	}
	return Location{f.Path, f.Doc.Range(o.Word.Place().Inside(o.Offset, o.Offset+len(o.Name)))}
}

// Occurrences lists the names in a word, which need not be written anywhere.
func (x *Index) Occurrences(word meaning.Word) []Occurrence {
	f := word.Site.File
	whole := Occurrence{Word: word, Name: word.Name}
	switch word.Kind {
	case meaning.Parameter, meaning.Resource, meaning.Condition, meaning.Output, meaning.Mapping:
		if isLiteral := word.Kind == meaning.Condition && !word.OnKey && word.Node.Is(syntax.Bool); !isLiteral {
			whole.Symbols = []Symbol{{word.Kind, f.Path, word.Name}}
		}
	case meaning.Property:
		if len(word.Site.PropertyPath) == 1 {
			whole.Symbols = x.declaredIn(x.templatesOf(f, peersOf(word.Site.Owner)), meaning.Parameter, word.Name)
		}
	case meaning.Attribute:
		return x.attributeOccurrences(word, word.Site, word.Name)
	case meaning.Setting:
		whole.Symbols = x.settingSymbols(word)
	case meaning.RegistryResource:
		whole.Symbols, whole.IsPattern = x.registryResourceSymbols(word), environment.IsPattern(word.Name)
	case meaning.Type:
		whole.Symbols = x.TypeSymbols(f.Path, word.Name)
	default:
		// A type's name also travels as data, such as a parameter's default.
		if word.Kind == meaning.Data && f.Kind != files.Foreign && strings.Contains(word.Name, "::") {
			whole.Symbols = x.TypeSymbols(f.Path, word.Name)
		}
	}
	if len(whole.Symbols) == 0 {
		return nil
	}
	return []Occurrence{whole}
}

// attributeOccurrences reads rest, the end of a word, as the last step of the
// attribute at a site. It follows resource.NAME into nested templates.
func (x *Index) attributeOccurrences(word meaning.Word, site *meaning.Site, rest string) []Occurrence {
	reading, ok := site.Reading(rest)
	if !ok {
		return nil
	}
	step, later := reading.Path[0], reading.Path[1:]
	inner, reachesInside := strings.CutPrefix(step, template.MemberPrefix)
	members := peersOf(reading.Of)
	// The target that has the output need not be the one that the reading went by.
	if reading.Of.Forwards() && !reachesInside && !reading.Of.HasAttribute(step) {
		members = reading.Of.Members()
	}
	templates := x.templatesOf(site.File, members)

	var found []Occurrence
	add := func(kind meaning.Kind, name, tail string) {
		if symbols := x.declaredIn(templates, kind, name); len(later) == 0 && len(symbols) > 0 {
			found = append(found, Occurrence{Word: word, Name: name, Offset: len(word.Name) - len(tail), Symbols: symbols})
		}
	}
	if !reachesInside {
		add(meaning.Output, step, step)
		return found
	}
	resource, attribute, hasAttribute := strings.Cut(inner, ".")
	add(meaning.Resource, resource, inner)
	if hasAttribute {
		later = append([]string{attribute}, later...)
	}
	if last := len(later) - 1; last >= 0 {
		for _, symbol := range x.declaredIn(templates, meaning.Resource, resource) {
			inside := &meaning.Site{File: x.File(symbol.File), Subject: resource, Steps: later[:last]}
			found = append(found, x.attributeOccurrences(word, inside, later[last])...)
		}
	}
	return found
}

// peersOf gives a member and those that take the same properties, as in a chain.
func peersOf(m *meaning.Member) []*meaning.Member {
	switch {
	case m == nil:
		return nil
	case m.Group == nil:
		return []*meaning.Member{m}
	}
	return m.Group.Members()
}

// templatesOf lists the templates that members may be in any stack, likeliest first.
func (x *Index) templatesOf(f *meaning.File, members []*meaning.Member) []string {
	var templates []string
	for _, m := range members {
		if path := m.Target().File; path != "" {
			templates = append(templates, path)
		}
		calls := x.Snapshot.Discovery().Calls(f.Path)
		if i := slices.IndexFunc(calls, func(c discover.Call) bool { return c.Resource == m.Resource && c.Type.Text == m.TypeName }); i >= 0 {
			templates = append(templates, x.callees(calls[i])...)
			continue
		}
		// The type is computed, or the group has an alias for its own.
		mapped, _ := x.resolve(f.Path, m.TypeName, m.Resource)
		templates = append(templates, mapped...)
		for _, use := range f.Uses() {
			if group := use.Stack().Node(m.Resource); group != nil {
				for _, member := range group.Samples() {
					if member.File != "" {
						templates = append(templates, member.File)
					}
				}
			}
		}
	}
	return lists.Distinct(templates)
}

// callees lists the templates that a call may nest, also under environments that
// belong to no known stack. A file may be missing.
func (x *Index) callees(call discover.Call) []string {
	if named, _ := x.resolve(call.File, call.Type.Text, call.Resource); len(named) > 0 {
		return named
	}
	if len(x.registry().Named(call.Type.Text)) > 0 && len(x.registry().Matching(call.Type.Text)) == 0 {
		return nil // the entries are for other resources
	}
	return x.Snapshot.Discovery().Callees(call)
}
