package upgrade

import (
	"cmp"
	"slices"

	"heat-ls/internal/catalog"
	"heat-ls/internal/ide/edit"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// advice says what to do about the old properties and attributes that no rewrite mends.
var advice = map[string]string{
	"admin_user":         "name the user in the server's cloud-config",
	"personality":        "write the files with write_files in the server's cloud-config",
	"multiattach":        "choose a volume_type that allows it",
	"replacement_policy": "nothing else replaces a port at each update",
	"attachments":        "attachments_list gives a list where this gives text, so what reads it must change",
}

func adviceOn(name string) string { return cmp.Or(advice[name], "Heat has nothing in its place") }

func findProperties(f *file) []*Rewrite {
	return f.each(func(site *meaning.Site) *Rewrite {
		if site.Schema == nil || !site.Schema.Support.IsOld() || site.Key().Kind != meaning.Property {
			return nil
		}
		r := rewriteProperty(site)
		if r.Obstacle == "" && f.mayBeTemplate(site.Owner.TypeName) {
			return r.blocked("a registry puts a template in the place of %s, which may know only the old name", site.Owner.TypeName)
		}
		return r
	})
}

func rewriteProperty(site *meaning.Site) *Rewrite {
	if t := Translate(site); t != nil {
		return t.Rewrite
	}
	name, key := site.Key().Name, site.Place().AsKey()
	r := newRewrite(key, "The property %q is deprecated", name)
	switch successor := site.Schema.ReplacedBy; {
	case successor != nil:
		return r.blocked("it cannot be written as %q, which is given too or would not be ignored when empty", successor[len(successor)-1])
	case !site.Schema.Default.Is(value.Null) && value.Equal(value.FromNode(site.Node), site.Schema.Default) == value.Yes:
		return newRewrite(key, "Remove %q, which has its default", name).remove(site.Place(), site.Parent.Place())
	}
	return r.blocked("%s", adviceOn(name))
}

// Translation writes a deprecated property as Heat's translation rules read it.
type Translation struct {
	*Rewrite
	// Target is the property that takes the value. It is nil where several do.
	Target *catalog.Schema
	// Wraps says that the value moves into a list, where an empty one is no longer ignored.
	Wraps bool
}

// Translate returns the translation of the property at a site, or nil.
func Translate(site *meaning.Site) *Translation {
	if site.Owner == nil || site.Owner.Type() == nil || len(site.PropertyPath) == 0 || site.Node == nil {
		return nil
	}
	name, key, above := site.Key().Name, site.Place().AsKey(), site.PropertyPath[:len(site.PropertyPath)-1]
	var unpacking []catalog.Translation
	for _, rule := range site.Owner.Type().Translations {
		if rule.Dangling || !slices.Equal(rule.Target[:len(rule.Target)-1], above) {
			continue
		}
		target := site.Parent.Entry(rule.Target[len(above)])
		t := &Translation{Rewrite: newRewrite(key, "Replace %q with %q", name, target.Key().Name), Target: target.Schema}
		switch replaces := rule.Rule == "Replace" && (rule.ValueName == name || slices.Equal(rule.ValuePath, site.PropertyPath)); {
		case replaces && len(rule.CustomValuePath) > 0:
			unpacking = append(unpacking, rule)
		case target.Node != nil:
		case replaces:
			t.reword(key, target.Key().Name)
			return t
		case rule.Rule == "Add" && rule.WhenTruthy == name && !IsEmpty(site.Node):
			t.put(site.Place(), func(copyOf copier) edit.Value { return edit.Known(rule.Value, copyOf(site.Path)) }).reword(key, target.Key().Name)
			t.Wraps = true
			return t
		}
	}
	if unpacking == nil || site.Function != nil {
		return nil
	}
	return unpack(site, unpacking)
}

// IsEmpty reports whether a node is null or the empty string.
func IsEmpty(n *syntax.Node) bool { return n.Is(syntax.Null) || n.Is(syntax.String) && n.Text == "" }

// unpack moves the parts of a map to the keys beside it that rules name.
func unpack(site *meaning.Site, rules []catalog.Translation) *Translation {
	r := newRewrite(site.Place().AsKey(), "Move the keys of %q up a level", site.Key().Name)
	for _, entry := range site.Node.Entries() {
		i := slices.IndexFunc(rules, func(rule catalog.Translation) bool { return slices.Equal(rule.CustomValuePath, []string{entry.Name}) })
		if i < 0 {
			return nil
		}
		target := site.Parent.Entry(rules[i].Target[len(rules[i].Target)-1])
		if target.Node != nil {
			return nil
		}
		r.put(target.Place(), func(copyOf copier) edit.Value { return copyOf(site.Path.Key(entry.Name)) })
	}
	// Its comments have gone with the copies.
	return &Translation{Rewrite: r.do(site.File.Path, func(e *edit.Editor) error { return e.Remove(site.Path) })}
}
