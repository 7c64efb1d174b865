package settings

import (
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/files"
	"heat-ls/internal/inventory"
	"heat-ls/internal/value"
)

// inventories lists each place that names an inventory.
func (f *File) inventories() []Ref {
	refs := []Ref{f.Inventory}
	for _, stack := range f.Stacks {
		for _, variant := range stack.Variants {
			if !slices.ContainsFunc(refs, func(ref Ref) bool { return ref.Place.Equal(variant.Inventory.Place) }) {
				refs = append(refs, variant.Inventory)
			}
		}
	}
	return slices.DeleteFunc(refs, func(ref Ref) bool { return ref.Path == "" })
}

// NamesPulled reports whether a file is the schema or one of the inventories.
func (f *File) NamesPulled(path string) bool {
	return path == f.Schema.Path || slices.ContainsFunc(f.inventories(), func(ref Ref) bool { return ref.Path == path })
}

// savedInventory is the outcome of reading a file that "inventory pull" wrote.
type savedInventory struct {
	content *inventory.Inventory
	// fault completes the sentence "the file ...".
	fault   string
	version uint64
}

var readInventory = files.Derive(func(file *files.File) savedInventory {
	if fault := whyUnread(file); fault != "" {
		return savedInventory{fault: fault}
	}
	content, err := inventory.Read(file.Text)
	if err != nil {
		return savedInventory{fault: err.Error()}
	}
	return savedInventory{content: content, version: value.HashText(file.Text)}
})

// Inventory returns the inventory that the settings name, or nil if they name none or it
// cannot be read.
func (f *Finder) Inventory(ref Ref) *inventory.Inventory {
	if ref.Path == "" {
		return nil
	}
	return readInventory(f.pulled(ref)).content
}

// InventoryVersion changes whenever what Inventory returns does.
func (f *Finder) InventoryVersion(ref Ref) uint64 {
	if ref.Path == "" {
		return 0
	}
	return readInventory(f.pulled(ref)).version
}

func (f *Finder) inventoryProblems(settings *File) []diag.Diagnostic {
	var problems []diag.Diagnostic
	for _, ref := range settings.inventories() {
		if fault := readInventory(f.pulled(ref)).fault; fault != "" {
			problems = append(problems, diag.New(diag.BadSettings, ref.Place, "the inventory %q %s", ref.Text, fault))
		}
	}
	return problems
}
