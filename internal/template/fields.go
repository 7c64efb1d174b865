package template

import (
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// field is a value with its key and place. The node is nil where the key is missing.
type field struct {
	name  string
	node  *syntax.Node
	place syntax.Place
}

func (f field) below(entry *syntax.Entry) field {
	return field{entry.Name, entry.Value, f.place.Key(entry.Name)}
}

func (f field) item(i int) field { return field{f.name, f.node.Items()[i], f.place.Item(i)} }

// given reports whether the key is there with a value other than null.
func (f field) given() bool { return f.node != nil && f.node.Kind != syntax.Null }

// unread reports whether a syntax error may have hidden some of the value.
func (f field) unread() bool {
	return f.node != nil && (f.node.Kind == syntax.Broken || f.node.Partial)
}

// empty reports whether Python finds the value false.
func (f field) empty() bool {
	if f.node.Is(syntax.Map) || f.node.Is(syntax.List) {
		return f.node.Len() == 0
	}
	return value.FromNode(f.node).Truth() == value.No
}

// text returns a scalar's text, and "" for anything else.
func (f field) text() string {
	if !f.given() {
		return ""
	}
	return f.node.Text
}

func (f field) value() value.Value {
	if f.node == nil {
		return value.Value{}
	}
	return value.FromNode(f.node).Written(f.place)
}

// tightest is where a wrong value is shown: on its key if it is blank or may fill a page.
func (f field) tightest() syntax.Place {
	if f.node.Is(syntax.Null) || f.node.Style == syntax.Block {
		return f.place.AsKey()
	}
	return f.place
}

func (f field) firstKey() syntax.Place {
	if len(f.node.Entries()) == 0 {
		return f.place
	}
	return f.place.Key(f.node.Entries()[0].Name).AsKey()
}

// WrongForm describes a value that is not of the wanted form, without showing it.
func WrongForm(code diag.Code, node *syntax.Node, place syntax.Place, subject, wanted string) diag.Diagnostic {
	place = field{node: node, place: place}.tightest()
	if node.Kind == syntax.Null {
		return diag.New(code, place, "%s is empty, but must be %s", subject, wanted)
	}
	found := map[syntax.Kind]string{
		syntax.Bool: "a boolean", syntax.Int: "a number", syntax.Float: "a number",
		syntax.String: "a string", syntax.List: "a list", syntax.Map: "a map",
	}[node.Kind]
	return diag.New(code, place, "%s must be %s, not %s", subject, wanted, found)
}

// wrongForm reports a value of the wrong form, unless its syntax error is reported already.
func (r *reader) wrongForm(when When, code diag.Code, f field, subject, wanted string) {
	if !f.node.Is(syntax.Broken) {
		r.report(when, WrongForm(code, f.node, f.place, subject, wanted))
	}
}

// form says which keys one kind of map may have.
type form struct {
	// noun names the kind of map, with its article.
	noun string
	keys func(*Dialect) Keys
	// required is the key that must be present, if any.
	required Role
	// when says which uses a missing key stops, and unknownWhen an unknown one.
	when, unknownWhen When
	// open maps may have other keys, which Heat ignores.
	open bool
}

// fields are the entries of a map by role.
type fields struct {
	byRole [roleCount]field
	// tooNew are the roles whose key only a later version has.
	tooNew [roleCount]bool
	// partial says that a mistake already reported may have hidden a key.
	partial bool
}

// readFields sorts the entries of a map by role, and reports the keys that are
// unknown or missing. A misspelt key that Heat refuses is read as if it were right.
func (r *reader) readFields(of field, form form, handled ...string) (found fields) {
	keys := form.keys(r.Dialect)
	found.partial = of.unread()
	var unknown []int
	for i, entry := range of.node.Entries() {
		if key := keys.Find(entry.Name); key != nil {
			found.byRole[key.Role] = of.below(&of.node.Entries()[i])
		} else if !slices.Contains(handled, entry.Name) {
			unknown = append(unknown, i)
		}
	}

	strayUntil := -1
	for _, i := range unknown {
		f := of.below(&of.node.Entries()[i])
		meant := meantKey(f.name, keys, &found)
		newer := r.Dialect.Since(func(d *Dialect) bool { return form.keys(d).Find(f.name) != nil })
		refused := !form.open && form.unknownWhen != Nested
		switch {
		case newer != nil:
			r.reportUnknown(form, r.tooNew(f, newer))
			if role := form.keys(newer).Find(f.name).Role; refused {
				found.byRole[role], found.tooNew[role] = f, true
			}
		case meant != nil && meant.Role == form.required:
			r.report(form.when, unknownKey(f, form).Meaning(meant.Name))
			found.byRole[meant.Role] = f
		case meant != nil:
			r.reportUnknown(form, unknownKey(f, form).Meaning(meant.Name))
			if refused {
				found.byRole[meant.Role] = f
			}
		case strayUntil == i:
			strayUntil++
		case r.reportUnindented(of, i, form, &found):
			strayUntil = i + 1
		default:
			r.reportUnknown(form, unknownKey(f, form).Offering("", keys.Names()))
			found.partial = found.partial || refused
		}
	}

	if form.required != RoleNone && found.byRole[form.required].node == nil && !of.unread() {
		name := keys.Name(form.required)
		r.report(form.when, diag.New(diag.MissingKey, of.place.AsKey(), "%s needs the key %q", form.noun, name).
			Repairing(diag.Repair{Action: diag.AddProperties, Names: []string{name}}))
	}
	return found
}

func unknownKey(f field, form form) diag.Diagnostic {
	return diag.New(diag.UnknownKey, f.place.AsKey(), "%s has no key %q", form.noun, f.name)
}

func (r *reader) reportUnknown(form form, d diag.Diagnostic) {
	switch {
	case form.open:
		d.Code, d.Severity, d.Message = diag.IgnoredKey, diag.Warning, diag.Textf("ignored by Heat: %s", d.Message)
		r.report(Instantiated, d)
	default:
		r.report(form.unknownWhen, d)
	}
}

func (r *reader) tooNew(f field, newer *Dialect) diag.Diagnostic {
	if newer.VersionKey != r.Dialect.VersionKey {
		return diag.New(diag.UnknownKey, f.place.AsKey(), "%q needs %s: %s", f.name, newer.VersionKey, newer.Date)
	}
	return diag.New(diag.UnknownKey, f.place.AsKey(), "%q needs template version %s or later, and this is %s", f.name, newer.Date, r.Dialect.Date).
		Repairing(diag.Repair{Action: diag.RaiseVersion, Text: newer.Date})
}

// meantKey returns the absent key that name is a slip for, or nil.
func meantKey(name string, keys Keys, found *fields) *Key {
	var absent []string
	for _, key := range keys {
		if found.byRole[key.Role].node == nil && key.Role != RoleVersion {
			absent = append(absent, key.Name)
		}
	}
	if meant := diag.NearMiss(name, absent); meant != "" {
		return keys.Find(meant)
	}
	// The other format's word for the same thing: NoEcho for hidden.
	for _, key := range keys {
		if name == "NoEcho" && key.Role == RoleHidden || strings.EqualFold(name, "hidden") && key.Role == RoleNoEcho {
			return keys.Find(key.Name)
		}
	}
	return nil
}

// reportUnindented reports the unknown key at i if it follows an empty key that
// should hold a map: it and those after it have lost their indentation.
func (r *reader) reportUnindented(of field, i int, form form, found *fields) bool {
	if i == 0 || form.open || !of.node.Entries()[i-1].Value.Is(syntax.Null) {
		return false
	}
	holder := form.keys(r.Dialect).Find(of.node.Entries()[i-1].Name)
	if holder == nil || !holder.Role.holdsMap() {
		return false
	}
	problem := unknownKey(of.below(&of.node.Entries()[i]), form)
	problem = problem.Advising("indent it if it belongs to %q, which is empty", holder.Name)
	r.report(form.unknownWhen, problem.Relating(found.byRole[holder.Role].place.AsKey(), "%q is empty", holder.Name))
	found.byRole[holder.Role].node, found.partial = &syntax.Node{Kind: syntax.Broken}, true
	return true
}

func (role Role) holdsMap() bool {
	switch role {
	case RoleParameters, RoleMappings, RoleConditions, RoleResources, RoleOutputs,
		RoleProperties, RoleMetadata, RoleUpdatePolicy, RoleRange, RoleLength, RoleModulo, RoleDefault, RoleValue:
		return true
	default:
		return false
	}
}
