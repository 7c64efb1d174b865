package meaning

import (
	"path"
	"slices"

	"heat-ls/internal/files"
	"heat-ls/internal/functions"
	"heat-ls/internal/inventory"
	"heat-ls/internal/lists"
	"heat-ls/internal/settings"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

// CloudName says what kind of thing in the cloud a site names, and gives the inventories of the
// file's stacks. The kind is nil if it names none, is a secret, or there is no inventory.
func (s *Site) CloudName() (*inventory.Kind, []*inventory.Inventory) {
	inventories := s.inventories()
	if len(inventories) == 0 {
		return nil, nil
	}
	return kindFinder{s.File, map[*template.Parameter]bool{}}.at(s), inventories
}

func (s *Site) inventories() []*inventory.Inventory {
	f := s.File
	var refs []settings.Ref
	if f.Kind == files.Settings {
		refs = s.variantInventories()
	} else {
		for _, stack := range f.Snapshot.Discovery().Stacks(f.Path) {
			if f.Kind != files.Environment || slices.Contains(stack.Environments, f.Path) {
				refs = append(refs, stack.Inventory)
			}
		}
	}
	if len(refs) == 0 {
		refs = append(refs, f.Snapshot.For(f.Path).Inventory)
	}
	return lists.Distinct(lists.Filter(lists.Map(refs, f.Snapshot.Inventory), func(found *inventory.Inventory) bool { return found != nil }))
}

// variantInventories gives those of the variants that a site of the settings stands in.
func (s *Site) variantInventories() []settings.Ref {
	steps := s.Path.Steps()
	if len(steps) < 4 {
		return nil
	}
	name := steps[1].Key
	if steps[2].Key == "variants" {
		name += "/" + steps[3].Key
	}
	var refs []settings.Ref
	for _, variant := range s.File.Snapshot.For(s.File.Path).Variants() {
		if variant.Name == name || path.Dir(variant.Name) == name {
			refs = append(refs, variant.Inventory)
		}
	}
	return refs
}

// kindFinder follows a parameter to the properties that read it, since few have a custom constraint.
type kindFinder struct {
	from *File
	seen map[*template.Parameter]bool
}

func (k kindFinder) at(s *Site) *inventory.Kind {
	for _, d := range s.Sets() {
		if kind := k.ofParameter(d); kind != nil {
			return kind
		}
	}
	switch {
	case s.Path == nil || s.Owner != nil && s.Owner.Target().File != "" && len(s.PropertyPath) == 1:
	case s.Schema != nil && s.Owner != nil && s.Owner.Type() != nil:
		return inventory.KindFor(s.Schema.Constraints, s.Owner.Type().Name, s.PropertyPath)
	case s.Path.IsIndex() && s.Call == nil:
		return k.at(s.Parent)
	}
	return nil
}

func (k kindFinder) ofParameter(d Declaration) *inventory.Kind {
	p, t := d.Parameter, d.Template
	if p.Type == value.JSONParameter || k.seen[p] || k.from.IsSecret(d) {
		return nil
	}
	k.seen[p] = true
	if kind := inventory.KindFor(p.Constraints, "", nil); kind != nil {
		return kind
	}
	file := k.from
	if file.Path != t.File {
		file = file.open(t.File)
	}
	for e := range t.Expressions() {
		for _, read := range functions.References(e) {
			if read.Name == p.Name && len(read.Path) == 0 && read.Role.MayReadParameter() {
				if kind := k.at(file.At(read.Call.Place.Path)); kind != nil {
					return kind
				}
			}
		}
	}
	return nil
}
