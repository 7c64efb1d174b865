package hover

import (
	"slices"
	"strings"

	"heat-ls/internal/analysis"
	"heat-ls/internal/files"
	"heat-ls/internal/ide/describe"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/stack"
	"heat-ls/internal/template/environment"
)

// maxStacks is how many stacks are analysed for the value of an environment's parameter.
const maxStacks = 4

// setting describes a parameter that an environment or the settings name, and the
// value that it ends up with, which another environment or a caller may have set.
func (h *hoverer) setting(w meaning.Word) describe.Description {
	d := describe.Word(w)
	declarations := w.Site.Declarations(w.Name)
	if len(declarations) == 0 || h.file.Kind != files.Environment || slices.ContainsFunc(declarations, h.file.IsSecret) {
		return d
	}
	var uses []*analysis.Use
	stacks := h.file.Snapshot.Discovery().Stacks(h.file.Path)
	for _, stack := range stacks[:min(len(stacks), maxStacks)] {
		if result, err := h.file.Snapshot.Analyze(h.ctx, stack); err == nil && slices.Contains(stack.Environments, h.file.Path) {
			uses = append(uses, result.Uses(declarations[0].Template.File)...)
		}
	}
	return d.Then(h.parameter(uses, w.Name))
}

// registryEntry describes either side of a mapping in a resource registry.
func (h *hoverer) registryEntry(w meaning.Word) describe.Description {
	entries := h.file.Snapshot.File(h.file.Path).Environment().Entries
	i := slices.IndexFunc(entries, func(e environment.Entry) bool { return e.Place.Path.Equal(w.Site.Path) })
	if i < 0 {
		return describe.Word(w)
	}
	target := describe.TypeName(h.file, entries[i].Target, "")
	if path, isFile := h.file.Snapshot.TargetOf(&entries[i]); isFile {
		target = describe.File(h.file, path)
	}
	if !w.OnKey {
		return target
	}
	return describe.RegistryName(h.file, stack.Target{Written: w.Name, Entries: []*environment.Entry{&entries[i]}}).Then(target)
}

func registryResource(name string) describe.Description {
	summary := "The entries below hold only for the resource of this name."
	if strings.ContainsAny(name, "*?[") {
		summary = "The hooks and restrictions below hold for each resource whose name matches."
	}
	return describe.Heading(name).Prose(summary)
}

// fileName describes a template, or shows the start of what get_file reads.
func (h *hoverer) fileName(w meaning.Word) describe.Description {
	path, ok := h.file.Snapshot.Locate(h.file.Path, "", w.Name)
	// The settings also name folders and patterns.
	if !ok || w.Site.Call == nil && h.file.Snapshot.Kind(path) == files.Foreign {
		return nil
	}
	if d := describe.File(h.file, path); len(d) > 0 || w.Site.Call == nil {
		return d
	}
	return h.expression(w.Site.Call)
}
