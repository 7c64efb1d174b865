package secret

import (
	"maps"
	"path/filepath"
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/discover"
	"heat-ls/internal/files"
	"heat-ls/internal/functions"
	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
)

// slot is something that holds a value.
type slot struct {
	role            functions.Role
	file, name, key string
}

// Slots go by the role of the functions that read them. Outputs are read by none.
const outputRole = functions.Computes

// anyParameterRole marks the slot that stands for all of a template's parameters.
const anyParameterRole = functions.ReadsEither

// search finds out whether a secret can be reached from a slot, in a graph with cycles.
type search struct {
	known, visited map[slot]bool
	depth          int
}

func (s *search) ask(at slot, reaches func() bool) bool {
	if s.known == nil {
		s.known, s.visited = map[slot]bool{}, map[slot]bool{}
	}
	if answer, ok := s.known[at]; ok || s.visited[at] {
		return answer
	}
	s.visited[at] = true
	s.depth++
	found := reaches()
	if s.depth--; found {
		s.known[at] = true
	}
	if s.depth == 0 {
		// A no is final only if the whole search has failed.
		for seen := range s.visited {
			if !found {
				s.known[seen] = false
			}
		}
		s.visited = map[slot]bool{}
	}
	return found
}

// referencesOf indexes what a template's expressions name, or would but for a slip.
var referencesOf = files.Derive(func(file *files.File) map[slot][]functions.Reference {
	index := map[slot][]functions.Reference{}
	t := file.Template()
	declared := map[functions.Role][]string{functions.ReadsParameter: t.Parameters.Names, functions.ReadsAttribute: t.Resources.Names}
	for _, mapping := range t.Doc.Root.Get(t.Dialect.Mappings).Entries() {
		declared[functions.ReadsMapping] = append(declared[functions.ReadsMapping], mapping.Name)
	}
	for expr := range t.Expressions() {
		for _, r := range functions.References(expr) {
			key := slot{role: r.Role, name: r.Name}
			switch r.Role {
			case functions.ReadsEither:
				key.role = functions.ReadsParameter
			case functions.ReadsFile:
				key.name = ""
			default:
			}
			index[key] = append(index[key], r)
		}
	}
	for role, names := range declared {
		for _, key := range slices.Collect(maps.Keys(index)) {
			if key.role != role || t.Parameters.Get(key.name) != nil || t.Resources.Get(key.name) != nil || slices.Contains(names, key.name) {
				continue
			}
			if meant := (slot{role: role, name: diag.NearMiss(key.name, names)}); meant.name != "" {
				index[meant] = append(index[meant], index[key]...)
			}
		}
	}
	return index
})

func (s *Secrets) references(file string, role functions.Role, name string) []functions.Reference {
	return referencesOf(s.file(file))[slot{role: role, name: name}]
}

// file is asked several times for each step of a search.
func (s *Secrets) file(path string) *files.File {
	return s.files.Get(path, func() *files.File { return s.found.File(path) })
}

func (s *Secrets) template(file string) *template.Template { return s.file(file).Template() }

// callee is a template that a resource may nest, and the map that sets its parameters.
type callee struct {
	file  string
	given *syntax.Path
}

// calleesOf lists, by resource, the templates that can be read.
func (s *Secrets) calleesOf(file string) map[string][]callee {
	return s.calls.Get(file, func() map[string][]callee {
		callees := map[string][]callee{}
		for _, call := range s.found.Calls(file) {
			for _, path := range s.found.Callees(call) {
				if s.file(path).Unreadable == "" {
					callees[call.Resource] = append(callees[call.Resource], callee{path, call.Properties.Path})
				}
			}
		}
		return callees
	})
}

// The functions below follow a value downstream, to see if it feeds a hidden parameter.

func (s *Secrets) parameterFeeds(file, name string) bool {
	p := s.template(file).Parameters.Get(name)
	return slices.Contains(meantHidden(s.file(file)).names, name) || p != nil && s.feeding.ask(slot{functions.ReadsParameter, file, name, ""}, func() bool {
		return p.Hidden || s.anyFeeds(s.references(file, functions.ReadsParameter, name)) || s.mentionFeeds(file, name)
	})
}

func (s *Secrets) mappingFeeds(file, name string) bool {
	return s.anyFeeds(s.references(file, functions.ReadsMapping, name)) || s.mentionFeeds(file, name)
}

// mentionFeeds reports whether a name stands under a secret key, in a call that is broken or misspelt.
func (s *Secrets) mentionFeeds(file, name string) bool {
	return s.slipNames(file, name) || slices.ContainsFunc(strayMentions(s.file(file))[name], func(key string) bool { return s.isSecretKey(file, key) })
}

func (s *Secrets) findMeantNames() map[string]bool {
	var names []string
	for _, file := range s.found.MayBeDamaged() {
		names = append(names, meantHidden(s.file(file)).names...)
	}
	return files.NewPathSet(names...)
}

// isSecretName reports whether any template has a secret parameter of a name. It
// serves where a mistake hides which template is meant.
func (s *Secrets) isSecretName(name string) bool {
	return s.found.HiddenNames()[name] || s.meantNames()[name] || s.feeding.ask(slot{role: functions.ReadsParameter, name: name}, func() bool {
		return slices.ContainsFunc(s.found.MayDeclare(name), func(file string) bool { return s.parameterFeeds(file, name) })
	})
}

func (s *Secrets) anyFeeds(references []functions.Reference) bool {
	return slices.ContainsFunc(references, func(r functions.Reference) bool { return s.placeFeeds(r.Place) })
}

// hasSecrets reports whether any parameter of a template is secret, or may be but for a slip.
func (s *Secrets) hasSecrets(file string) bool {
	return len(meantHidden(s.file(file)).regions) > 0 || s.feeding.ask(slot{role: anyParameterRole, file: file}, func() bool {
		return slices.ContainsFunc(s.template(file).Parameters.Names, func(name string) bool { return s.parameterFeeds(file, name) }) ||
			len(s.template(file).Doc.Errors) > 0 && s.anyHidden()
	})
}

// anyHidden reports whether the workspace has any secret.
func (s *Secrets) anyHidden() bool { return len(s.found.HiddenNames())+len(s.meantNames()) > 0 }

// placeFeeds is for what is written at a place in a resource or an output.
func (s *Secrets) placeFeeds(place syntax.Place) bool {
	t, steps := s.template(place.File), place.Path.Steps()
	switch {
	case len(steps) < 3:
		return false
	case t.Outputs.Get(steps[1].Key) != nil && isOrMisspells(steps[0].Key, t.Dialect.Outputs):
		return s.outputFeeds(place.File, steps[1].Key)
	case t.Resources.Get(steps[1].Key) == nil || !isOrMisspells(steps[0].Key, t.Dialect.Resources):
		return false
	}
	for path := place.Path; path.Len() > 2; path = path.Parent {
		if s.entryFeeds(place.File, steps[1].Key, path) {
			return true
		}
	}
	// A call in place of the properties may give any of them, unless a key on the way says which.
	return slices.ContainsFunc(s.calleesOf(place.File)[steps[1].Key], func(c callee) bool {
		below := steps[min(c.given.Len(), len(steps)):]
		return place.Path.Within(c.given) && len(below) > 0 && t.Dialect.Language.Values.Lookup(below[0].Key) != nil &&
			!slices.ContainsFunc(below, func(step syntax.Step) bool { return s.template(c.file).Parameters.Get(step.Key) != nil }) &&
			t.Doc.Node(place.Path).Is(syntax.String) && s.hasSecrets(c.file)
	})
}

// entryFeeds goes by the key at any depth of a resource, since it may be indented
// wrongly. A key that a nested template with secrets lacks may be a slip, and so may text in place of all its keys.
func (s *Secrets) entryFeeds(file, resource string, entry *syntax.Path) bool {
	callees, key := s.calleesOf(file)[resource], entry.Step.Key
	switch {
	case key == "":
		return false
	case len(callees) > 0:
		return slices.ContainsFunc(callees, func(c callee) bool {
			t := s.template(file)
			isStray := entry.Parent.Equal(c.given) && s.template(c.file).Parameters.Get(key) == nil && t.Dialect.Language.Values.Lookup(key) == nil
			return s.parameterFeeds(c.file, key) || (isStray || entry.Equal(c.given) && t.Doc.Node(entry).Is(syntax.String)) && s.hasSecrets(c.file)
		})
	case entry.Len() == 4 && nestsHiddenText(s.template(file), resource):
		return true
	case (s.mayNest(file, resource) || isSwallowed(s.template(file).Doc, entry)) && (s.isSecretName(key) || entry.Len() > 3 && s.brokenRegistryNames(s.template(file).Resources.Get(resource).Type.Text)):
		return true
	}
	// The property "value" becomes the attribute. Any other key beside it has slipped out of it.
	isValue := isOrMisspells(key, "value") || entry.Len() == 4 && key != "type" && s.template(file).Resources.Get(resource).Type.Text == "OS::Heat::Value"
	return s.attributeFeeds(file, resource, key) || isValue && s.attributeFeeds(file, resource, "value")
}

// nestsHiddenText reports whether a resource has a template written into it that may have a hidden parameter.
func nestsHiddenText(t *template.Template, resource string) bool {
	r := t.Resources.Get(resource)
	if nesting := template.NestingOf(r.Type.Text); nesting == nil || nesting.Template == "" {
		return false
	}
	return slices.ContainsFunc(looseKeys(t.Doc, r.Node.Span), func(key looseKey) bool { return meansHidden(strings.ToLower(key.name)) })
}

// isSwallowed reports whether an entry is a property of what looks like a resource inside another's properties.
func isSwallowed(doc *syntax.Document, entry *syntax.Path) bool {
	if entry.Len() < 6 || !strings.EqualFold(entry.Parent.Step.Key, "properties") {
		return false
	}
	return slices.ContainsFunc(doc.Node(entry.Parent.Parent).Entries(), func(e syntax.Entry) bool {
		return strings.EqualFold(e.Name, "type") && strings.ContainsAny(e.Value.Text, ":.")
	})
}

// mayNest reports whether a resource has a type that is neither built in nor a template that can be read.
func (s *Secrets) mayNest(file, resource string) bool {
	name := s.template(file).Resources.Get(resource).Type.Text
	return !s.found.Catalog(file).Has(name) || template.NestingOf(name) != nil
}

// isSecretKey is entryFeeds for a key whose resource is not known.
func (s *Secrets) isSecretKey(file, key string) bool {
	return s.feedsCallee(file, key) || s.file(file).IsDamaged() && s.isSecretName(key)
}

// feedsCallee reports whether any template that a file nests has a secret parameter of a name.
func (s *Secrets) feedsCallee(file, key string) bool {
	for _, callees := range s.calleesOf(file) {
		if slices.ContainsFunc(callees, func(c callee) bool { return s.parameterFeeds(c.file, key) }) {
			return true
		}
	}
	return false
}

func (s *Secrets) attributeFeeds(file, resource, attribute string) bool {
	return s.isMentioned(file, resource) && s.feeding.ask(slot{functions.ReadsAttribute, file, resource, attribute}, func() bool {
		return s.mentionFeeds(file, resource) || slices.ContainsFunc(s.references(file, functions.ReadsAttribute, resource), func(r functions.Reference) bool {
			return (mayRead(stepsOf(r), attribute) || s.misspells(file, r, attribute)) && s.placeFeeds(r.Place)
		})
	})
}

// isMentioned reports whether anything may read a resource's attributes.
func (s *Secrets) isMentioned(file, resource string) bool {
	return len(s.references(file, functions.ReadsAttribute, resource)) > 0 || s.file(file).IsDamaged() || strayMentions(s.file(file))[resource] != nil
}

// misspells reports whether a reference reads a near miss of an attribute, which is no output itself.
func (s *Secrets) misspells(file string, r functions.Reference, attribute string) bool {
	return slices.ContainsFunc(stepsOf(r), func(step string) bool {
		return isOrMisspells(step, attribute) && !slices.ContainsFunc(s.calleesOf(file)[r.Name], func(c callee) bool { return s.template(c.file).Outputs.Get(step) != nil })
	})
}

// stepsOf lists the keys of a reference's path, or none if the first is computed.
func stepsOf(r functions.Reference) []string {
	if len(r.Path) == 0 || r.Path[0].Len() > 0 {
		return nil
	}
	return lists.Map(r.Path, func(step *syntax.Node) string { return step.Text })
}

// mayRead allows for the ways to reach a group's members, such as "resource.0.NAME".
func mayRead(steps []string, attribute string) bool {
	return len(steps) == 0 || slices.ContainsFunc(steps, func(step string) bool { return step == attribute || strings.HasSuffix(step, "."+attribute) })
}

func (s *Secrets) outputFeeds(file, name string) bool {
	return s.feeding.ask(slot{outputRole, file, name, ""}, func() bool {
		return slices.ContainsFunc(s.found.Callers(file), func(call discover.Call) bool {
			return s.attributeFeeds(call.File, call.Resource, name) || name == template.ReferenceOutput && s.anyFeeds(s.references(call.File, functions.ReadsResource, call.Resource))
		}) || s.isCutOff(file)
	})
}

func (s *Secrets) fileFeeds(path string) bool {
	return s.feeding.ask(slot{functions.ReadsFile, path, "", ""}, func() bool {
		return slices.ContainsFunc(s.templatesAround(path), func(reader string) bool {
			return s.found.Kind(path) == files.Foreign && s.slipNames(reader, filepath.Base(path)) || slices.ContainsFunc(s.references(reader, functions.ReadsFile, ""), func(r functions.Reference) bool {
				read, _ := s.found.Locate(reader, "", r.Name)
				return read == path && s.placeFeeds(r.Place)
			})
		})
	})
}

// templatesAround lists the templates of the stacks that a file is part of.
func (s *Secrets) templatesAround(path string) []string {
	return s.neighbours.Get(path, func() (templates []string) {
		for _, root := range s.found.Reaching(path) {
			templates = slices.AppendSeq(templates, root.Nests())
		}
		return lists.Filter(lists.Distinct(templates), func(file string) bool { return s.file(file).Unreadable == "" })
	})
}

// The functions below follow a value upstream, to see if it is made of a secret
// that analysis has not marked, as it does what comes from outside the workspace.

func (s *Secrets) parameterDerives(file, name string) bool {
	p := s.template(file).Parameters.Get(name)
	return p != nil && !p.Hidden && s.deriving.ask(slot{functions.ReadsParameter, file, name, ""}, func() bool {
		if s.parameterFeeds(file, name) || p.Default.Origin() != nil && s.holdsSecret(p.Default.Origin().Place) {
			return true
		}
		if slices.ContainsFunc(s.found.Callers(file), func(call discover.Call) bool { return s.passesSecret(call, file, name) }) {
			return true
		}
		environments := s.environments.Get(file, func() []string { return s.found.EnvironmentsOf(file) })
		return slices.ContainsFunc(environments, func(path string) bool {
			return !s.found.IsOutside(path) && slices.ContainsFunc(settingsOf(s.file(path))[name], s.holdsSecret)
		})
	})
}

// passesSecret also looks into a call that stands in place of the properties.
func (s *Secrets) passesSecret(call discover.Call, callee, name string) (passes bool) {
	t := s.template(call.File)
	syntax.Walk(t.Doc.Node(call.Properties.Path), call.Properties, func(v *syntax.Visit) bool {
		f := t.Dialect.Language.Values.Lookup(v.Key())
		switch {
		case v.Key() == name:
			passes = passes || s.derives(v.Place())
		case f != nil && (f.Role == functions.ReadsParameter || f.Role == functions.ReadsAttribute):
			passes = passes || s.derives(syntax.Place{File: call.File, Path: v.Place().Path.Parent})
		default:
			return len(v.Steps) == 0 || f != nil || len(v.Steps) > 1 && s.template(callee).Parameters.Get(v.Key()) == nil
		}
		return false
	})
	return passes
}

// settingsOf lists where an environment sets each parameter.
var settingsOf = files.Derive(func(file *files.File) map[string][]syntax.Place {
	places := map[string][]syntax.Place{}
	for _, setting := range slices.Concat(file.Environment().Parameters, file.Environment().Defaults) {
		places[setting.Name] = append(places[setting.Name], setting.Place)
	}
	return places
})

func (s *Secrets) attributeDerives(file, resource string, steps []string) bool {
	r := s.template(file).Resources.Get(resource)
	return r != nil && s.deriving.ask(slot{functions.ReadsAttribute, file, resource, strings.Join(steps, "\x00")}, func() bool {
		callees := s.calleesOf(file)[resource]
		if len(callees) == 0 {
			return r.Properties != nil && s.derives(r.Properties.Place)
		}
		return slices.ContainsFunc(callees, func(c callee) bool {
			return slices.ContainsFunc(s.template(c.file).Outputs.All, func(o *template.Output) bool { return mayRead(steps, o.Name) && s.derives(o.Value.Place) })
		})
	})
}

// derives is for the expression at a place.
func (s *Secrets) derives(place syntax.Place) bool {
	t := s.template(place.File)
	node := t.Doc.Node(place.Path)
	return node != nil && !s.found.IsOutside(place.File) && (s.holdsSecret(place) || slices.ContainsFunc(functions.References(t.Dialect.Language.Parse(node, place)), func(r functions.Reference) bool {
		switch r.Role {
		case functions.ReadsParameter, functions.ReadsEither:
			return s.parameterDerives(place.File, r.Name)
		case functions.ReadsAttribute:
			return s.attributeDerives(place.File, r.Name, stepsOf(r))
		case functions.ReadsFile:
			return s.fileIsSecret(place.File, r.Name)
		case functions.ReadsMapping:
			return s.anyFeeds(s.references(place.File, r.Role, r.Name))
		default:
			return false
		}
	}))
}

// holdsSecret is At, also for what aliases bring to a place.
func (s *Secrets) holdsSecret(place syntax.Place) bool {
	spans, doc := s.spansAround(place), s.found.Doc(place.File)
	return len(spans) > 0 && slices.ContainsFunc(writtenSpans(doc, doc.Node(place.Path)), func(span syntax.Span) bool { return overlaps(spans, span) })
}
