// Package extract moves resources of a template into a new one, which it nests.
//
// What they read becomes the new template's parameters, and what reads them its outputs.
// A move is offered only if the stacks evaluate to the same resources afterwards.
package extract

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"regexp"
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/files"
	"heat-ls/internal/ide/edit"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/proof"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/wording"
	"heat-ls/internal/workspace"
)

// Extraction is a move that has been proved.
type Extraction struct {
	// File is the new template, and Text what it holds.
	File, Text string
	// Resource nests it. Edits are those of the template that the resources leave.
	Resource string
	Edits    []edit.Edit
	// Impact is what an update does to a stack that was deployed before the move.
	Impact proof.Impact
}

// Obstacle says why some resources cannot be moved.
type Obstacle string

func (o Obstacle) Error() string { return string(o) }

func obstacle(format string, args ...any) error { return Obstacle(fmt.Sprintf(format, args...)) }

// Selected lists the resources whose names a range touches. It is empty in a
// format that has no function of its own to read parameters.
func Selected(snapshot *workspace.Snapshot, path string, span syntax.Span) []string {
	if snapshot.Kind(path) != files.Template {
		return nil
	}
	t := snapshot.File(path).Template()
	if t.Dialect.ParameterFunction == t.Dialect.ResourceFunction {
		return nil
	}
	var names []string
	for _, r := range t.Resources.All {
		if name := t.Doc.Range(r.Place.AsKey()); name.Start < span.End && span.Start < name.End || span.Start == span.End && name.Touches(span.Start) {
			names = append(names, r.Name)
		}
	}
	return names
}

// Resources moves some of a template's resources, named in written order. The error may be an [Obstacle].
func Resources(ctx context.Context, snapshot *workspace.Snapshot, path string, names []string) (*Extraction, error) {
	file := meaning.Open(ctx, snapshot, path)
	if len(file.Doc.Errors) > 0 {
		return nil, obstacle("the file has a syntax error")
	}
	var err error
	// Plain parameters read best, but convert what they are given.
	for _, wrapAll := range []bool{false, true} {
		m := &move{file: file, Template: file.Template, names: names, wrapAll: wrapAll}
		var x *Extraction
		if x, err = m.prove(ctx); !errors.As(err, new(objection)) {
			return x, err
		}
	}
	return nil, Obstacle(err.Error())
}

// objection is the obstacle that a proof raises.
type objection struct{ error }

// move is an extraction in the making.
type move struct {
	*template.Template
	file  *meaning.File
	names []string
	// wrapAll passes every value inside a map, where Heat leaves it as it is.
	wrapAll bool

	// nest is the new resource's name.
	nest string
	// inner is the template as the moved resources are to read, and outer as the others are.
	inner, outer edit.Editor
	inputs       []*input
	outputs      []*output
	conditions   []string
	// waits are the resources that the new one must be told to wait for.
	waits []string
	err   error
}

func (m *move) moves(resource string) bool { return slices.Contains(m.names, resource) }

func (m *move) fail(format string, args ...any) { m.err = cmp.Or(m.err, obstacle(format, args...)) }

// check takes the result of an edit.
func (m *move) check(err error) {
	if err != nil {
		m.fail("the text cannot be moved without changing other parts of the file, as when an alias repeats it")
	}
}

func (m *move) prove(ctx context.Context) (*Extraction, error) {
	m.nest = m.freeName()
	text := m.make()
	if m.err != nil {
		return nil, m.err
	}
	x := &Extraction{File: m.newFile(m.nest), Text: text, Resource: m.nest, Edits: edit.Between(m.Doc.Text, m.outer.Doc().Text)}
	after := m.file.Snapshot.WithTexts(map[string]string{m.File: m.outer.Doc().Text, x.File: text})
	claim := proof.Claim{Move: &proof.Move{File: m.File, Resources: m.names, Into: m.nest}, Rebuilds: true}
	verdict, err := proof.Check(ctx, m.file.Snapshot, after, []string{m.File}, claim)
	switch {
	case err != nil:
		return nil, err
	case verdict.Objection != "":
		return nil, objection{errors.New(verdict.Objection)}
	}
	x.Impact = verdict.Impact
	return x, nil
}

// make edits the template, and returns the text of the new one.
func (m *move) make() string {
	if between := m.between(); len(between) > 0 {
		m.fail("%s would have to come both before and after the nested stack; select that too", diag.AllOf(between))
	}
	if m.checkTies(); m.err != nil {
		return ""
	}
	m.outer = edit.NewEditor(m.Doc)
	m.inner = m.outer
	m.inner.PinEnd()
	for _, r := range m.Resources.All {
		if m.moves(r.Name) {
			m.check(m.inner.Expand(r.Place.Path))
			m.readInputs(expressionsOf(r)...)
			m.waitInside(r)
		}
	}
	m.outer.ThroughAliases = true
	for _, r := range m.Resources.All {
		if !m.moves(r.Name) {
			m.readOutputs(expressionsOf(r)...)
			m.waitOutside(r)
		}
	}
	for _, o := range m.Outputs.All {
		m.readOutputs(o.Value)
	}
	if m.err != nil {
		return ""
	}
	text := m.writeNested()
	m.writeCaller()
	return text
}

// freeName names the new resource and its file: by the words that the moved names begin with, if it can.
func (m *move) freeName() string {
	stem := m.names[0]
	for _, name := range m.names[1:] {
		for stem != "" && name != stem && !strings.HasPrefix(name, stem+"_") && !strings.HasPrefix(name, stem+"-") {
			stem = stem[:max(strings.LastIndexAny(stem, "_-"), 0)]
		}
	}
	taken := func(name string) bool {
		return m.Resources.Get(name) != nil || m.Parameters.Get(name) != nil || m.file.Snapshot.Unscoped(m.newFile(name)).Exists()
	}
	if stem = asName(stem); stem == "" || taken(stem) {
		stem = cmp.Or(stem, asName(m.names[0]), "nested") + "_stack"
	}
	return wording.Numbered(stem, taken)
}

// newFile stands beside the template, so that the paths in the moved resources still hold.
func (m *move) newFile(name string) string { return filepath.Join(filepath.Dir(m.File), name+".yaml") }

var notInName = regexp.MustCompile(`[^A-Za-z0-9_-]+`)

func asName(words ...string) string {
	return strings.Trim(notInName.ReplaceAllString(strings.Join(words, "_"), "_"), "_-")
}
