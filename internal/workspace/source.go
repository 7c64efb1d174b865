package workspace

import (
	"sync"

	"heat-ls/internal/analysis"
	"heat-ls/internal/workspace/settings"
)

// source is one version of a file, with what is computed from it alone.
type source struct {
	*analysis.File
	// real is the path with links followed. A new buffer has none.
	real string

	kindMemo                      memo[Kind]
	templateMemo, environmentMemo memo[*outline]
	settingsMemo                  memo[*settings.File]
	privateMemo                   memo[*source]
}

type memo[T any] struct {
	once  sync.Once
	value T
}

func (m *memo[T]) get(compute func() T) T {
	m.once.Do(func() { m.value = compute() })
	return m.value
}

func (src *source) kind() Kind {
	return src.kindMemo.get(func() Kind { return classify(src.File) })
}

func (src *source) asTemplate() *outline {
	return src.templateMemo.get(func() *outline { return outlineTemplate(src.Template()) })
}

func (src *source) asEnvironment() *outline {
	return src.environmentMemo.get(func() *outline { return outlineEnvironment(src.Environment()) })
}

func (src *source) settings() *settings.File {
	return src.settingsMemo.get(func() *settings.File { return settings.Read(src.Path, src.Text) })
}

func (src *source) asPrivate() *source {
	return src.privateMemo.get(func() *source {
		return &source{File: &analysis.File{Path: src.Path, Text: src.Text, Private: true}, real: src.real}
	})
}

func (src *source) equal(other *source) bool {
	return src.real == other.real && src.Text == other.Text && src.Unreadable == other.Unreadable &&
		src.Similar == other.Similar && src.Generated == other.Generated
}
