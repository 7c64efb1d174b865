package properties

import (
	"maps"
	"strings"

	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/value"
)

// translate applies the Add, Replace and Delete rules whose targets are keys of
// the map n to its entries, and hints at the old names among them. Resolve
// changes no verdict, and is left to View.Get.
func (c *checker) translate(schemas catalog.Schemas, n *node, entries map[string]*entry) {
	written := entries
	if len(c.Type.Translations) > 0 {
		written = maps.Clone(entries)
	}
	for _, kind := range []string{"Add", "Replace", "Delete"} {
		for i := range c.Type.Translations {
			rule := &c.Type.Translations[i]
			if rule.Rule != kind || rule.Dangling || strings.Join(rule.Target[:len(rule.Target)-1], ".") != n.route {
				continue
			}
			target := rule.Target[len(rule.Target)-1]
			switch {
			case schemas[target] == nil:
			case kind == "Add":
				c.add(rule, target, schemas, entries)
			case kind == "Replace":
				c.replace(rule, target, schemas, entries)
			default:
				remove(rule, target, entries)
			}
		}
	}
	for _, name := range n.value.Keys() {
		if e := written[name]; e != nil {
			c.reportAge(schemas[name], e, n.route)
		}
	}
}

// add makes the target list out of a truthy source. Heat would append to a
// written target, but then applies the rule to each item too, and fails.
func (c *checker) add(rule *catalog.Translation, target string, schemas catalog.Schemas, entries map[string]*entry) {
	source := entries[rule.WhenTruthy]
	if source == nil {
		return
	}
	c.convertSource(schemas[rule.WhenTruthy], source)
	exists := truth(source.value)
	switch written := entries[target]; {
	case exists == value.No:
	case written != nil:
		both := exists.And(value.AnswerOf(!written.value.MayBe(value.Absent)))
		if both == value.Yes && written.value.Marks()&value.Failed == 0 {
			c.reportEarly(c.conflict(source, written))
			source.value, entries[target] = value.NewFailed(), &entry{written.site, value.NewFailed()}
		}
	case exists == value.Yes:
		entries[target] = source.moved(substitute(rule.Value, source.value).From(source.value.Origin()))
	default:
		entries[target] = source.moved(value.NewUnknown(value.Any).Like(source.value).Marked(source.value.Marks()))
	}
}

// substitute puts v in place of each {"$property": name} in pattern.
func substitute(pattern, v value.Value) value.Value {
	if _, isHole := pattern.Get("$property"); isHole {
		return v
	}
	if pattern.Len() == 0 {
		return pattern
	}
	return pattern.MapItems(func(item value.Value) value.Value { return substitute(item, v) })
}

// replace moves a source that is not null over the target.
func (c *checker) replace(rule *catalog.Translation, target string, schemas catalog.Schemas, entries map[string]*entry) {
	name := rule.ValueName
	if name == "" {
		name = rule.ValuePath[len(rule.ValuePath)-1]
	}
	source := entries[name]
	switch {
	case source == nil:
		return
	case len(rule.CustomValuePath) > 0:
		source = source.descend(rule.CustomValuePath)
	case rule.ValueName == "":
		// A path is read as a property, so null becomes the empty value; a sibling is taken as it is.
		c.convertSource(schemas[name], source)
		fallthrough
	default:
		delete(entries, name)
	}

	written, moved := entries[target], source.moved(source.value)
	supplies := isSet(source.value)
	if supplies == value.No {
		return
	}
	if written != nil && c.reportConflict(source, written, schemas[target]) {
		source.value, moved.value = value.NewFailed(), value.NewFailed()
	} else if supplies == value.Maybe {
		moved.value = overlay(source.value, written)
	}
	if written != nil && written.value.Marks()&value.Failed != 0 {
		moved = written
	}
	entries[target] = moved
}

// overlay returns the target's value for a source that may or may not supply it.
func overlay(source value.Value, target *entry) value.Value {
	alternatives := source.Alternatives()
	if alternatives == nil {
		// The null that the source may be would leave the target unset, and not empty.
		return value.NewUnknown(source.Possible() | value.Absent).Named(source.Symbol()).Like(source).Marked(source.Marks())
	}
	otherwise := value.NewAbsent()
	if target != nil {
		// Conditions may tie the two together, so the target's own value cannot be said to occur.
		otherwise = value.NewUnknown(value.Any | value.Absent)
	}
	for i, alternative := range alternatives {
		if isSet(alternative) == value.No {
			alternatives[i] = otherwise
		}
	}
	return value.NewEither(alternatives...).Like(source)
}

// convertSource gives an old name's value its own type, as reading it does in Heat.
func (c *checker) convertSource(schema *catalog.Schema, source *entry) {
	at := source.site
	at.unchecked = true
	source.value = c.read(schema, source.value, at).value
}

// reportConflict reports an old and a new name that both have a value, and says whether that is sure.
func (c *checker) reportConflict(source, target *entry, schema *catalog.Schema) bool {
	ofSource, ofTarget := truth(source.value), truth(target.value)
	openText := ofSource == value.Maybe && source.value.Possible() == value.String && !source.value.HasAlternatives()
	if openText && ofTarget == value.Yes && schema.Required && RefusesEmpty(schema.Constraints) {
		ofSource = value.Yes // an empty source would overwrite the target, which fails too
	}
	if ofSource.And(ofTarget) == value.Yes {
		c.reportEarly(c.conflict(source, target))
		return true
	}
	open := source
	if ofSource == value.Yes {
		open = target
	}
	if ofSource.Or(ofTarget) == value.Yes && truth(open.value) == value.Maybe && !open.value.HasAlternatives() && open.value.DeepMarks()&value.Failed == 0 {
		c.reportStrict(c.conflict(source, target).Doubting(diag.Because("unless %s is empty", open.label())))
	}
	return false
}

func (c *checker) conflict(source, target *entry) diag.Diagnostic {
	return source.atKey(source.value, diag.PropertyRule, "%s is another name for %s, and Heat refuses to have both", c.subject(source.site), target.label()).
		Relating(target.key, "%s is given here", target.label())
}

// remove drops a Delete rule's target unchecked.
func remove(rule *catalog.Translation, target string, entries map[string]*entry) {
	written := entries[target]
	switch {
	case written == nil || written.value.Marks()&value.Failed != 0:
	case rule.WhenTruthy == "" || truth(written.value) != value.No:
		delete(entries, target)
	}
}

// moved returns v as the value of another key, still under the name and at the place of e.
func (e *entry) moved(v value.Value) *entry {
	moved := &entry{e.site, v}
	moved.unchecked = true
	return moved
}

// descend returns the part of e at a path, which is null if there is none.
func (e *entry) descend(path []string) *entry {
	inner := *e
	for _, name := range path {
		v := inner.value.Part(name)
		if inner.value.IsUnknown() {
			v = v.Like(inner.value)
		}
		inner = entry{inner.below(keyStep(name), v), v}
	}
	return &inner
}
