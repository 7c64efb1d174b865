package boot

import (
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
	"heat-ls/internal/userdata"
	"heat-ls/internal/userdata/standin"
	"heat-ls/internal/value"
)

var codeOverwritten = diag.Define("cloud-config-overwritten", diag.Warning, "A key of a cloud-config replaces the list or map that an earlier one gives.")

const appending = "dict(recurse_array,no_replace)+list(append)"

// checkOverwriting follows cloud-init as it merges the cloud-configs of one message.
func (t *taker) checkOverwriting(leaves []userdata.Part) {
	type given struct {
		config
		field
	}
	standing := map[string]given{}
	for _, leaf := range leaves {
		if leaf.Kind() != userdata.Config {
			continue
		}
		c, top := t.configOf(leaf.Content)
		merges := slices.ContainsFunc(top.Keys(), func(key string) bool { return key == "merge_how" || key == "merge_type" || standin.In(key) }) ||
			c.doc != nil && standin.HasLine(c.Text.String)
		for _, key := range top.Keys() {
			later := top.get(key)
			if earlier, ok := standing[key]; ok && !merges && loses(earlier.Value, later.Value) {
				d := diag.New(codeOverwritten, nowhere, "this %s replaces the one of an earlier part, which is lost", c.keyOf(later))
				d = d.Advising("to keep both, give this part merge_how: %s", appending)
				d = d.Relating(earlier.Node.Trace(earlier.on(d, earlier.field, syntax.OnKey)).Place, "this is lost")
				t.report(c.Node, c.on(c.merging(d, later), later, syntax.OnKey))
			}
			if key != "merge_how" && key != "merge_type" {
				standing[key] = given{c, later}
			}
		}
	}
}

// merging returns d with the repair that adds merge_how beside a top-level field.
func (c config) merging(d diag.Diagnostic, f field) diag.Diagnostic {
	if c.doc == nil {
		return setting(d, around(f.Place(nowhere)), "merge_how", appending)
	}
	if key := c.doc.Range(syntax.Place{Path: f.path, Part: syntax.OnKey}); strings.HasSuffix(c.Text.String[:key.Start], "\n") {
		return replacing(d, "Add merge_how", "merge_how: "+appending+"\n"+c.doc.Source(key))
	}
	return d
}

// loses reports whether an earlier list or map surely has something that a later value lacks.
func loses(earlier, later value.Value) bool {
	if later.IsUnknown() || later.Is(value.Absent) {
		return false
	}
	for key, item := range earlier.Entries() {
		if kept, ok := later.Get(key); !ok || loses(item, kept) {
			return true
		}
	}
	if !earlier.Is(value.List) {
		return false
	}
	// Long lists are told apart by identity alone.
	kept := map[uint64]bool{}
	for _, item := range later.Items() {
		kept[item.Identity()] = true
	}
	for _, item := range earlier.Items() {
		if !kept[item.Identity()] && !item.Is(nothing) {
			return true
		}
	}
	return false
}

// checkRepeatedKeys finds the same loss within one text.
func (k *checker) checkRepeatedKeys(c config) {
	if c.doc == nil {
		return
	}
	for _, repeated := range c.doc.Duplicates {
		if repeated.Path.Len() == 1 && !standin.In(repeated.Path.Step.Key) && loses(value.FromNode(repeated.Lost), value.FromNode(c.doc.Node(repeated.Path))) {
			d := diag.New(codeOverwritten, nowhere, "this %s replaces the one above, which is lost", quoted(c.Text, repeated.Winner)).Advising("join the two")
			k.add(placed(d.Relating(placed(d, c.Text, repeated.Shadowed).Place, "this is lost"), c.Text, repeated.Winner))
		}
	}
}
