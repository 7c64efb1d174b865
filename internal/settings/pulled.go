package settings

import (
	"fmt"
	"path/filepath"
	"slices"

	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/files"
	"heat-ls/internal/inventory"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// pulledFile is the outcome of reading a file that a pull wrote.
type pulledFile[T any] struct {
	content *T
	// fault completes the sentence "the file ...".
	fault   string
	version uint64
}

var readSchema, readInventory = pulledReader(catalog.ReadCloud), pulledReader(inventory.Read)

// pulledReader returns a function that reads the file which a setting names, once for each version of it.
func pulledReader[T any](parse func(text string) (*T, error)) func(*Finder, Ref) pulledFile[T] {
	read := files.Derive(func(file *files.File) (pulled pulledFile[T]) {
		switch {
		case file.Unreadable != "":
			pulled.fault = file.Unreadable
		case file.Outside:
			pulled.fault = "is outside the workspace"
		case len(file.Text) > syntax.MaxFileSize:
			pulled.fault = fmt.Sprintf("is larger than the %d MiB that heat-ls reads", syntax.MaxFileSize>>20)
		default:
			content, err := parse(file.Text)
			if err != nil {
				return pulledFile[T]{fault: err.Error()}
			}
			pulled.content, pulled.version = content, value.HashText(file.Text)
		}
		return pulled
	})
	return func(f *Finder, ref Ref) pulledFile[T] {
		switch {
		case ref.Path == "":
			return pulledFile[T]{}
		case files.NewPathSet(f.RealFolder(filepath.Dir(ref.Place.File))).Holds(f.RealPath(ref.Path)):
			return read(f.Unscoped(ref.Path)) // the settings may lie above the workspace
		}
		return read(f.File(ref.Path))
	}
}

// inventories lists each place that names an inventory.
func (f *File) inventories() []Ref {
	refs := []Ref{f.Inventory}
	for _, variant := range f.Variants() {
		if !slices.ContainsFunc(refs, func(ref Ref) bool { return ref.Place.Equal(variant.Inventory.Place) }) {
			refs = append(refs, variant.Inventory)
		}
	}
	return refs
}

// NamesPulled reports whether a file is the schema or one of the inventories.
func (f *File) NamesPulled(path string) bool {
	return path == f.Schema.Path || slices.ContainsFunc(f.inventories(), func(ref Ref) bool { return ref.Path == path })
}

// Inventory returns the inventory that the settings name, or nil if they name none or it cannot be read.
func (f *Finder) Inventory(ref Ref) *inventory.Inventory { return readInventory(f, ref).content }

// InventoryVersion changes whenever what Inventory returns does.
func (f *Finder) InventoryVersion(ref Ref) uint64 { return readInventory(f, ref).version }

func (f *Finder) pulledProblems(settings *File) (problems []diag.Diagnostic) {
	report := func(kind string, ref Ref, fault string) {
		if fault != "" {
			problems = append(problems, diag.New(diag.BadSettings, ref.Place, "the %s %q %s", kind, ref.Text, fault))
		}
	}
	report("schema", settings.Schema, readSchema(f, settings.Schema).fault)
	for _, ref := range settings.inventories() {
		report("inventory", ref, readInventory(f, ref).fault)
	}
	return problems
}
