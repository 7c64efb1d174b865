package rename

import (
	"errors"
	"fmt"
	"slices"
	"strings"

	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/ide/navigate"
	"heat-ls/internal/template"
)

// checkOldName refuses a name that is not the workspace's to change.
func (r *renaming) checkOldName() error {
	snapshot, cursor := r.index.Snapshot, r.cursor
	for _, symbol := range r.Symbols {
		switch {
		case snapshot.File(symbol.File).Outside:
			return fmt.Errorf("%q is declared in a file outside the workspace", r.from)
		case symbol.File != cursor && (snapshot.Excluded(symbol.File) || snapshot.Excluded(cursor)):
			return fmt.Errorf("%q is shared with files that the settings exclude, whose uses of it are not known", r.from)
		case r.isPseudoParameter(symbol.File, r.from):
			return fmt.Errorf("%q is one of Heat's own parameters", r.from)
		case len(r.index.Declarations(symbol)) == 0:
			return fmt.Errorf("%s declares no %s %q", snapshot.ShortPath(symbol.File), nouns[r.kind], r.from)
		}
	}
	return r.checkFixed(r.from)
}

func (r *renaming) isPseudoParameter(path, name string) bool {
	t := r.index.File(path).Template // nil where only the text repaired at the cursor is a template
	return r.kind == meaning.Parameter && t != nil && slices.Contains(t.Dialect.PseudoParameters, name)
}

// checkFixed refuses a name, old or new, that has a meaning of its own in Heat.
func (r *renaming) checkFixed(name string) error {
	if r.kind == meaning.Type {
		return r.checkTypeName(name)
	}
	if r.kind == meaning.Output && name == template.ReferenceOutput {
		return fmt.Errorf("an output named %q replaces the stack's own reference", name)
	}
	for _, symbol := range r.Symbols {
		_, typeNames := r.index.Alternatives(symbol.File)
		for _, typeName := range typeNames {
			typ := r.index.Snapshot.Catalog(symbol.File).Type(typeName)
			if typ != nil && (r.kind == meaning.Parameter && typ.Properties[name] != nil || r.kind == meaning.Output && typ.Attributes[name] != nil) {
				return fmt.Errorf("%s stands in for %s, which has its own %q", r.index.Snapshot.ShortPath(symbol.File), typeName, name)
			}
		}
	}
	return nil
}

func (r *renaming) checkTypeName(name string) error {
	if strings.HasSuffix(name, "*") {
		return fmt.Errorf("%q is a pattern, not a name", name)
	}
	for _, path := range r.neighbours() {
		if r.index.Snapshot.Catalog(path).Has(name) {
			return fmt.Errorf("%s is one of Heat's own types", name)
		}
		if entries := r.index.Wildcards(path, name); len(entries) > 0 {
			return fmt.Errorf("the wildcard at %s also covers %s", wherePlace(r.index.Snapshot, entries[0].Place), name)
		}
	}
	return nil
}

// checkNewName refuses a name that cannot be had, or that is taken.
func (r *renaming) checkNewName() error {
	switch {
	case r.kind == meaning.Resource && strings.Contains(r.to, "/"):
		return errors.New(`a resource's name cannot hold "/"`)
	case r.kind == meaning.Output && (r.to == "show" || strings.HasPrefix(r.to, template.MemberPrefix)):
		return fmt.Errorf("%q already has a meaning as an attribute of a nested stack", r.to)
	case r.kind == meaning.Type && template.IsFileType(r.to):
		return fmt.Errorf("%q would be taken for a file", r.to)
	}
	if err := r.checkFixed(r.to); err != nil {
		return err
	}
	for _, symbol := range r.Symbols {
		if r.isPseudoParameter(symbol.File, r.to) {
			return fmt.Errorf("%q is one of Heat's own parameters", r.to)
		}
		for _, rival := range r.rivals(symbol) {
			if places := r.index.Declarations(rival); len(places) > 0 {
				return fmt.Errorf("the %s at %s is already named %q", nouns[rival.Kind], wherePlace(r.index.Snapshot, places[0]), r.to)
			}
		}
	}
	return nil
}

// rivals are the symbols that must not exist for one to take the new name.
func (r *renaming) rivals(symbol navigate.Symbol) []navigate.Symbol {
	named := func(kind meaning.Kind) navigate.Symbol {
		return navigate.Symbol{Kind: kind, File: symbol.File, Name: r.to}
	}
	switch r.kind {
	case meaning.Type:
		return r.index.TypeSymbols(symbol.File, r.to)
	case meaning.Parameter, meaning.Resource: // Heat refuses one name for both
		return []navigate.Symbol{named(meaning.Parameter), named(meaning.Resource)}
	}
	return []navigate.Symbol{named(r.kind)}
}
