package workspace

import (
	"fmt"
	"sync"

	"heat-ls/internal/analysis"
	"heat-ls/internal/catalog"
	"heat-ls/internal/syntax"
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
	schemaMemo                    memo[schema]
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

// schema is the outcome of reading a file that "schema pull" wrote.
type schema struct {
	cloud *catalog.Cloud
	// fault completes the sentence "the file ...".
	fault string
}

func (src *source) schema() schema {
	return src.schemaMemo.get(func() schema {
		switch {
		case src.Unreadable != "":
			return schema{fault: src.Unreadable}
		case src.Private:
			return schema{fault: "is outside the workspace"}
		case len(src.Text) > syntax.MaxFileSize:
			return schema{fault: fmt.Sprintf("is larger than the %d MiB that heat-ls reads", syntax.MaxFileSize>>20)}
		}
		cloud, err := catalog.ReadCloud(src.Text)
		if err != nil {
			return schema{fault: err.Error()}
		}
		return schema{cloud: cloud}
	})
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
