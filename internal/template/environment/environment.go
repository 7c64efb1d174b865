// Package environment reads environment files, and merges their parameters and
// resource registries as Heat does.
package environment

import (
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

// The names of the sections, and of the registry's keys that are not types.
const (
	ParametersKey = "parameters"
	DefaultsKey   = "parameter_defaults"
	RegistryKey   = "resource_registry"
	StrategiesKey = "parameter_merge_strategies"
	EncryptedKey  = "encrypted_param_names"
	SinksKey      = "event_sinks"

	ResourcesKey  = "resources"
	BaseKey       = "base_url"
	HooksKey      = "hooks"
	RestrictedKey = "restricted_actions"
)

// Sections are the keys allowed at the top of an environment.
var Sections = template.Keys{
	{Name: ParametersKey, Summary: "Values for the root template's parameters, each of which it must declare."},
	{Name: DefaultsKey, Summary: "Defaults for parameters of that name in every template, at any depth."},
	{Name: RegistryKey, Summary: "Names for resource types, mapped to other types or to template files."},
	{Name: StrategiesKey, Summary: "How a parameter's value combines with that of an earlier environment."},
	{Name: EncryptedKey, Summary: "The parameters that Heat stores encrypted."},
	{Name: SinksKey, Summary: "Where the stack's events are sent."},
}

// SinkKeys are those of an event sink, of which the first two are required.
var SinkKeys = template.Keys{
	{Name: "type", Summary: "The kind of destination."},
	{Name: "target", Summary: "The name of the queue."},
	{Name: "ttl", Summary: "How many seconds an event stays in the queue."},
}

// SinkType is the only type of event sink.
const SinkType = "zaqar-queue"

// File is one version of an environment file. It is immutable.
type File struct {
	Name                 string
	Doc                  *syntax.Document
	Parameters, Defaults []Setting
	// Entries are the registry's mappings, in written order.
	Entries []Entry
	// Problems are the mistakes of form. Syntax errors stay in Doc.
	Problems []diag.Diagnostic

	strategies map[string]Setting
	// lists are the filled sections that hold a list, which Heat cannot merge.
	lists map[string]syntax.Place
	// hasResources says that the registry has per-resource settings, mappings or not.
	hasResources bool
	restrictions []restriction
}

// Setting is a value for a parameter.
type Setting struct {
	Name string
	// Value has its origin. Null counts as not given.
	Value value.Value
	// Place is the value; Place.AsKey() is the name.
	Place syntax.Place
}

// Detect reports whether a document is an environment. Many tools have a
// "parameters" key, so that one counts only where no foreign key is beside it.
func Detect(doc *syntax.Document) bool {
	root := doc.Root
	if !root.Is(syntax.Map) || len(root.Entries()) == 0 || template.Detect(doc) {
		return false
	}
	if root.Get("sops") != nil || root.Get("apiVersion") != nil { // encrypted, or Kubernetes
		return false
	}
	names, foreign := Sections.Names(), false
	for _, entry := range root.Entries() {
		if entry.Name != ParametersKey && slices.Contains(names, entry.Name) {
			return true
		}
		holdsSettings := entry.Value.Is(syntax.Map) || entry.Value.Is(syntax.Null) || entry.Value.Is(syntax.Broken)
		foreign = foreign || !holdsSettings || entry.Name != ParametersKey && diag.NearMiss(entry.Name, names) == ""
	}
	return !foreign
}

// Read builds the model of an environment, which is as complete as the text allows.
func Read(file string, doc *syntax.Document) *File {
	f := &File{Name: file, Doc: doc, lists: map[string]syntax.Place{}}
	root, top := doc.Root, syntax.Place{File: file}
	if root == nil || root.Kind == syntax.Null || !f.expect(syntax.Map, root, top, "an environment", "a map of sections") {
		return f
	}
	for i := 0; i < len(root.Entries()); i++ {
		entry, place := root.Entries()[i], top.Key(root.Entries()[i].Name)
		section := entry.Name
		if Sections.Find(section) == nil {
			problem := unknownSection(entry, place)
			f.report(problem)
			if section = problem.Repair.NearMiss; section == "" || root.Entry(section) != nil || entry.Value.Is(syntax.Null) {
				continue
			}
		}
		if entry.Value.Is(syntax.Null) {
			i += f.reportEmpty(entry, place, root.Entries()[i+1:])
			continue
		}
		f.readSection(section, entry.Value, place)
	}
	return f
}

// IsDamaged reports whether the file has a syntax error or a mistake of form.
func (f *File) IsDamaged() bool { return len(f.Doc.Errors)+len(f.Problems) > 0 }

func (f *File) report(d diag.Diagnostic) { f.Problems = append(f.Problems, d) }

// expect reports a node that is not of the wanted kind.
func (f *File) expect(kind syntax.Kind, node *syntax.Node, place syntax.Place, subject, wanted string) bool {
	if node.Kind != kind && node.Kind != syntax.Broken {
		f.report(template.WrongForm(diag.BadDefinition, node, place, subject, wanted))
	}
	return node.Kind == kind
}

func unknownSection(entry syntax.Entry, place syntax.Place) diag.Diagnostic {
	problem := diag.New(diag.UnknownKey, place.AsKey(), "an environment has no section %q", entry.Name)
	home := DefaultsKey
	switch {
	case diag.NearMiss(entry.Name, Sections.Names()) != "", entry.Value.Is(syntax.Null):
		return problem.Offering(entry.Name, Sections.Names())
	case fitsIn(RegistryKey, entry), slices.ContainsFunc(entry.Value.Entries(), namesType):
		home = RegistryKey
	}
	if entry.Value.Is(syntax.Map) && !fitsIn(RegistryKey, entry) {
		problem = problem.Advising("its values belong under %q", home)
	} else {
		problem = problem.Advising("it belongs under %q", home)
	}
	return problem
}

func namesType(entry syntax.Entry) bool { return strings.Contains(entry.Name, "::") }

// fitsIn reports whether an entry has the form of those that a section holds.
func fitsIn(section string, entry syntax.Entry) bool {
	switch section {
	case RegistryKey:
		return namesType(entry) || entry.Name == ResourcesKey || entry.Name == BaseKey || template.IsFileType(entry.Value.Text)
	case StrategiesKey:
		return slices.Contains(Strategies, entry.Value.Text)
	case ParametersKey, DefaultsKey:
		return !namesType(entry)
	default: // a list
		return false
	}
}

// reportEmpty reports a null section, and counts the keys after it that look like its unindented content.
func (f *File) reportEmpty(section syntax.Entry, place syntax.Place, after []syntax.Entry) (strays int) {
	for _, next := range after {
		if Sections.Find(next.Name) != nil || diag.NearMiss(next.Name, Sections.Names()) != "" || !fitsIn(section.Name, next) {
			break
		}
		strays++
	}
	problem := diag.New(diag.BadDefinition, place.AsKey(), "Heat refuses an empty %q section", place.Path.Step.Key)
	if strays == 0 {
		problem = problem.Advising("fill it or remove it")
		f.report(problem.Repairing(diag.Repair{Action: diag.Remove}))
		return 0
	}
	problem = problem.Advising("indent %q if it belongs there", after[0].Name)
	f.report(problem.Relating(syntax.Place{File: f.Name}.Key(after[0].Name).AsKey(), "this is read as a section"))
	return strays
}

func (f *File) readSection(section string, node *syntax.Node, place syntax.Place) {
	switch section {
	case RegistryKey:
		f.readRegistry(node, place)
	case StrategiesKey:
		f.readStrategies(node, place)
	case ParametersKey:
		f.Parameters = f.readSettings(node, place)
	case DefaultsKey:
		f.Defaults = f.readSettings(node, place)
	default:
		if isEmpty(node) {
			return
		}
		f.lists[section] = place
		if section == SinksKey {
			f.readSinks(node, place)
		} else if !node.Is(syntax.List) && !node.Is(syntax.Broken) {
			f.report(template.WrongForm(diag.BadDefinition, node, place, section, "a list of names").AtMost(diag.Warning))
		}
	}
}

// isEmpty reports whether Heat skips a section, as it does any falsy one but null.
func isEmpty(node *syntax.Node) bool {
	return len(node.Entries()) == 0 && value.FromNode(node).Truth() == value.No
}

func (f *File) readSettings(node *syntax.Node, place syntax.Place) []Setting {
	if isEmpty(node) || !f.expect(syntax.Map, node, place, place.Path.Step.Key, "a map from names to values") {
		return nil
	}
	return lists.Map(node.Entries(), func(entry syntax.Entry) Setting {
		at := place.Key(entry.Name)
		return Setting{entry.Name, value.FromNode(entry.Value).Written(at), at}
	})
}

func (f *File) readSinks(node *syntax.Node, place syntax.Place) {
	if !f.expect(syntax.List, node, place, SinksKey, "a list") {
		return
	}
	keys := SinkKeys.Names()
	for i, sink := range node.Items() {
		at := place.Item(i)
		if !f.expect(syntax.Map, sink, at, "an event sink", "a map") || sink.Partial {
			continue
		}
		if kind := sink.Get("type"); kind != nil && kind.Text != SinkType {
			f.report(diag.New(diag.NotAllowed, at.Key("type"), "Heat has no event sink of type %q", kind.Text).Offering(kind.Text, []string{SinkType}))
			continue
		}
		var meant []string
		for _, entry := range sink.Entries() {
			if !slices.Contains(keys, entry.Name) {
				problem := diag.New(diag.UnknownKey, at.Key(entry.Name).AsKey(), "an event sink has no key %q", entry.Name).Offering(entry.Name, keys)
				f.report(problem)
				meant = append(meant, problem.Repair.NearMiss)
			}
		}
		for _, required := range keys[:2] {
			if sink.Get(required) == nil && !slices.Contains(meant, required) {
				f.report(diag.New(diag.MissingKey, at, "an event sink needs the key %q", required))
			}
		}
	}
}
