package secret

import (
	"regexp"
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/files"
	"heat-ls/internal/functions"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
)

// definition is an entry of a section. Without those it is the whole file.
type definition struct{ file, section, name string }

// spansAround lists the secret spans that may touch a place. In a sound file those
// of its own definition do, which spares following every other value.
func (s *Secrets) spansAround(place syntax.Place) []syntax.Span {
	file := s.found.File(place.File)
	if place.File == "" || file.Unreadable != "" {
		return nil
	}
	kind := s.found.Kind(place.File)
	if steps := place.Path.Steps(); len(steps) >= 2 && place.Part != syntax.AtOffsets && kind != files.Settings &&
		!s.found.Doc(place.File).HasAliases() && (kind == files.Environment && !isDamagedEnvironment(file) || kind == files.Template && !file.IsDamaged()) {
		return s.spansOf(definition{place.File, steps[0].Key, steps[1].Key})
	}
	if kind == files.Template && !file.Outside {
		return s.spansNear(place)
	}
	return s.spansOf(definition{file: place.File})
}

func (s *Secrets) spansOf(d definition) []syntax.Span {
	return s.spans.Get(d, func() []syntax.Span { return s.findSpans(d) })
}

func (s *Secrets) findSpans(d definition) (spans []syntax.Span) {
	file := s.found.File(d.file)
	switch kind := s.found.Kind(d.file); {
	case s.found.IsOutside(d.file):
		spans = []syntax.Span{{End: len(file.Text)}}
	case kind == files.Environment || kind == files.Settings:
		spans = s.inEnvironment(d)
	case kind != files.Foreign || slices.Contains(s.templatesAround(d.file), d.file):
		spans = s.inTemplate(d)
	case s.fileFeeds(d.file):
		spans = []syntax.Span{{End: len(file.Text)}}
	case s.found.Reaching(d.file) == nil || slices.Contains(s.found.EnvironmentsOf(d.file), d.file): // too broken to be known for one
		spans = s.inEnvironment(d)
	}
	for i, span := range spans {
		spans[i] = withLostText(file.Text, span)
	}
	return spans
}

// lostText is what YAML takes for an anchor, a tag or a comment, and may be a password or its end.
var lostText = regexp.MustCompile(`^(?:[ \t]*[&!]\S*)?(?:[ \t]+#[^\r\n]*)?`)

func withLostText(text string, span syntax.Span) syntax.Span {
	if span.Start == span.End {
		before := strings.TrimRight(text[:span.Start], " \t")
		if start := strings.LastIndexAny(before, " \t\r\n") + 1; strings.IndexAny(before[start:], "&!") == 0 {
			span.Start = start
		}
	}
	span.End += len(lostText.FindString(text[span.End:]))
	return span
}

// each visits the entries of the sections that a definition stands for.
func (d definition) each(doc *syntax.Document, visit func(section string, entry syntax.Entry, place syntax.Place)) {
	top := syntax.Place{File: d.file}
	if d.section != "" {
		if entry := doc.Root.Get(d.section).Entry(d.name); entry != nil {
			visit(d.section, *entry, top.Key(d.section).Key(d.name))
		}
	} else {
		for _, section := range doc.Root.Entries() {
			for _, entry := range section.Value.Entries() {
				visit(section.Name, entry, top.Key(section.Name).Key(entry.Name))
			}
		}
	}
}

// isOrMisspells allows for a slip in a name.
func isOrMisspells(written, name string) bool {
	return written == name || diag.NearMiss(written, []string{name}) != ""
}

func (s *Secrets) inTemplate(d definition) []syntax.Span {
	file, t := s.found.File(d.file), s.template(d.file)
	var spans []syntax.Span
	d.each(t.Doc, func(section string, entry syntax.Entry, place syntax.Place) {
		switch name := entry.Name; {
		case isOrMisspells(section, t.Dialect.Parameters):
			if s.parameterFeeds(d.file, name) {
				spans = append(spans, inParameter(file, regionAt(file, entry.Key.Span.Start))...)
				spans = append(spans, writtenSpans(t.Doc, entry.Value.Get(t.Dialect.ParameterKeys.Name(template.RoleDefault)))...)
				spans = append(spans, inAllowedValues(t.Doc, entry.Value)...)
			}
		case isOrMisspells(section, t.Dialect.Resources) && t.Resources.Get(name) != nil:
			spans = append(spans, s.inResource(t, entry, place)...)
		case isOrMisspells(section, t.Dialect.Outputs) && t.Outputs.Get(name) != nil:
			if s.outputFeeds(d.file, name) {
				spans = append(spans, inExpression(t, t.Outputs.Get(name).Value)...)
			}
		case t.Dialect.Mappings != "" && isOrMisspells(section, t.Dialect.Mappings) && s.mappingFeeds(d.file, name):
			spans = append(spans, writtenSpans(t.Doc, entry.Value)...)
		}
	})
	if d.section == "" {
		spans = append(spans, s.inDamage(file, []syntax.Span{{End: len(t.Doc.Text)}})...)
	}
	return spans
}

// inAllowedValues lists those of a parameter, since its value is one of them.
func inAllowedValues(doc *syntax.Document, parameter *syntax.Node) (spans []syntax.Span) {
	syntax.Walk(parameter, syntax.Place{}, func(v *syntax.Visit) bool {
		allows := isOrMisspells(v.Key(), "allowed_values") // or CloudFormation's AllowedValues
		if allows {
			spans = append(spans, writtenSpans(doc, v.Node)...)
		}
		return !allows
	})
	return spans
}

// inDamage lists the secrets that start on some whole lines of a template, and that a mistake keeps from their place in the tree.
func (s *Secrets) inDamage(file *files.File, zones []syntax.Span) (spans []syntax.Span) {
	if !file.IsDamaged() {
		return nil
	}
	t := file.Template()
	for _, region := range meantHidden(file).regions {
		if isNear(zones, region) {
			spans = append(spans, inParameter(file, region)...)
		}
	}
	for _, d := range t.Doc.Duplicates {
		lost := restOfEntry(t.Doc, min(d.Shadowed.End+len(": "), len(t.Doc.Text)))
		if steps := d.Path.Steps(); len(steps) > 1 && isNear(zones, lost) && (s.placeFeeds(syntax.Place{File: t.File, Path: d.Path}) ||
			steps[0].Key == t.Dialect.Outputs && s.outputFeeds(t.File, steps[1].Key) || steps[0].Key == t.Dialect.Mappings && s.mappingFeeds(t.File, steps[1].Key)) {
			spans = append(spans, lost)
		}
	}
	for _, in := range slipsOf(file) {
		if slices.ContainsFunc(append([]syntax.Span{in.Span}, in.anchored...), func(span syntax.Span) bool { return isNear(zones, span) }) && s.isHidden(t.File, in) {
			spans = slices.Concat(spans, inDefinition(file, in.Span, t.Dialect.ResourceKeys, template.RoleProperties), in.anchored)
		}
	}
	isDefault := func(key string) bool { return key == t.Dialect.ParameterKeys.Name(template.RoleDefault) }
	// A line that has left its resource, and a definition that is broken, are known by their keys alone.
	isSecret := func(key string) bool {
		return s.isSecretKey(t.File, key) || len(t.Doc.Errors) > 0 && (s.anyFeeds(s.references(t.File, functions.ReadsAttribute, key)) || s.outputFeeds(t.File, key))
	}
	for _, zone := range zones {
		if s.anyHidden() { // a default that has left its parameter may be anybody's
			spans = append(spans, afterKeys(t.Doc, zone, isDefault, func(path *syntax.Path) bool {
				steps := path.Steps()
				return len(steps) == 3 && steps[0].Key == t.Dialect.Parameters || len(steps) > 2 && (steps[0].Key == t.Dialect.Resources || steps[0].Key == t.Dialect.Outputs)
			})...)
		}
		spans = append(spans, afterKeys(t.Doc, zone, isSecret, func(path *syntax.Path) bool {
			steps := path.Steps()
			return len(steps) > 2 && isOrMisspells(steps[0].Key, t.Dialect.Resources) || len(steps) == 2 && t.Doc.Node(path).Is(syntax.Map)
		})...)
	}
	return spans
}

func (s *Secrets) inResource(t *template.Template, resource syntax.Entry, place syntax.Place) []syntax.Span {
	callees := s.calleesOf(t.File)[resource.Name]
	if len(callees) == 0 && !s.mayNest(t.File, resource.Name) && !s.isMentioned(t.File, resource.Name) &&
		strings.Count(t.Doc.Source(resource.Value.Span), "roperties") < 2 {
		return nil
	}
	var spans []syntax.Span
	syntax.Walk(resource.Value, place, func(v *syntax.Visit) bool {
		if v.Key() == "" || !s.entryFeeds(t.File, resource.Name, v.Place().Path) {
			return true
		}
		spans = append(spans, inExpression(t, t.Dialect.Language.Parse(v.Node, v.Place()))...)
		if entry := v.Above[len(v.Above)-1].Entry(v.Key()); !isPlainKey(*entry) {
			spans = append(spans, entry.Key.Span)
		}
		return false
	})
	return spans
}

// inExpression lists all that an expression writes out, which leaves only its functions and the names that they read.
func inExpression(t *template.Template, expr *functions.Expr) []syntax.Span {
	var spans []syntax.Span
	expr.Walk(func(e *functions.Expr) bool {
		switch e.Form {
		case functions.Constant:
			spans = append(spans, writtenSpans(t.Doc, e.Node)...)
		case functions.MapOf:
			for _, entry := range e.Node.Entries() {
				spans = append(spans, entry.Key.Span)
			}
		case functions.Call:
			reads := []functions.Role{functions.ReadsParameter, functions.ReadsResource, functions.ReadsEither, functions.ReadsAttribute, functions.ReadsFile}
			return !slices.Contains(reads, e.Function.Role)
		}
		return true
	})
	return spans
}

// writtenSpans lists where a node, which may be nil, is written: by itself, and through aliases.
func writtenSpans(doc *syntax.Document, node *syntax.Node) []syntax.Span {
	var spans []syntax.Span
	syntax.Walk(node, syntax.Place{}, func(v *syntax.Visit) bool {
		if span := doc.Anchored(v.Node).Span; len(spans) == 0 || !overlaps(spans[len(spans)-1:], span) {
			spans = append(spans, span)
		}
		return doc.HasAliases()
	})
	return spans
}

// inEnvironment also serves the settings, which give parameters values too.
func (s *Secrets) inEnvironment(d definition) []syntax.Span {
	doc, templates := s.found.Doc(d.file), s.templatesAround(d.file)
	if s.found.Kind(d.file) == files.Foreign {
		doc = s.found.File(d.file).Environment().Doc
	}
	nearSecrets := func() bool {
		return len(templates) == 0 && s.anyHidden() || slices.ContainsFunc(templates, s.hasSecrets)
	}
	isDeclared := func(name string) bool {
		return slices.ContainsFunc(templates, func(file string) bool { return s.template(file).Parameters.Get(name) != nil })
	}
	isSecret := func(name string) bool {
		return slices.ContainsFunc(templates, func(file string) bool { return s.parameterFeeds(file, name) }) || !isDeclared(name) && s.isSecretName(name)
	}
	followsEmptySecret := func(entry syntax.Entry) bool { // and so may be its value
		above, isKey := strings.CutSuffix(strings.TrimSpace(doc.Text[:entry.Key.Span.Start]), ":")
		return isKey && isSecret(above[strings.LastIndexAny(above, " \t\r\n")+1:])
	}
	var spans []syntax.Span
	visit := func(entry syntax.Entry, isSetting bool) bool {
		// A name that no template has may be a slip, and a text of several lines may have swallowed a key.
		switch stray := isSetting && !isDeclared(entry.Name); {
		case isSecret(entry.Name), (stray || isSetting && runsOn(doc, entry.Value)) && nearSecrets():
			if spans = append(spans, writtenSpans(doc, entry.Value)...); stray && (!isPlainKey(entry) || followsEmptySecret(entry)) {
				spans = append(spans, entry.Key.Span)
			}
			return false
		}
		return true
	}
	if d.section != "" {
		d.each(doc, func(section string, entry syntax.Entry, _ syntax.Place) { visit(entry, holdsSettings(section)) })
		return spans
	}
	syntax.Walk(doc.Root, syntax.Place{}, func(v *syntax.Visit) bool {
		depth := len(v.Steps)
		if v.Key() == "" {
			return true
		}
		isScalar := v.Node.Len() == 0 && !v.Node.Is(syntax.Null)
		entry := *v.Above[depth-1].Entry(v.Key())
		unindented := depth == 1 && isScalar && (s.found.Kind(d.file) != files.Settings || followsEmptySecret(entry))
		return visit(entry, unindented || depth > 1 && holdsSettings(v.Steps[depth-2].Key))
	})
	whole := syntax.Span{End: len(doc.Text)}
	spans = append(spans, afterKeys(doc, whole, isSecret, func(*syntax.Path) bool { return true })...)
	isBroken := len(doc.Errors)+len(doc.Duplicates) > 0 || s.found.Kind(d.file) == files.Environment && isDamagedEnvironment(s.file(d.file))
	if !isBroken || !nearSecrets() {
		return spans
	}
	// Indentation tells nothing here, so a secret goes on up to the next key that is known.
	inSecret := false
	for line := range doc.Lines().Count() {
		span := doc.Lines().Line(line)
		text := strings.TrimLeft(doc.Source(span), " \t-")
		key, _, isKey := strings.Cut(text, ":")
		switch key = strings.Trim(key, `"' `); {
		case isKey && holdsSettings(key):
			inSecret = true
		case isKey && (isDeclared(key) || environment.Sections.Find(key) != nil):
			inSecret = isSecret(key)
		case inSecret && text != "":
			spans = append(spans, syntax.Span{Start: span.End - len(text), End: span.End})
		}
	}
	return append(spans, unreadLines(doc, whole)...)
}

// holdsSettings reports whether a key is, or is meant to be, one with parameters' values below it.
func holdsSettings(key string) bool {
	return key != environment.StrategiesKey && (strings.HasPrefix(strings.ToLower(key), "param") || isOrMisspells(key, environment.ParametersKey) || isOrMisspells(key, environment.DefaultsKey))
}
