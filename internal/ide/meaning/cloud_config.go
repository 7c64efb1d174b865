package meaning

import (
	"slices"
	"strings"

	"heat-ls/internal/syntax"
	"heat-ls/internal/userdata"
	"heat-ls/internal/userdata/cloudconfig"
)

// expectCloudConfig makes the site a map of a cloud-config, with some of these keys.
func (s *Site) expectCloudConfig(keys []cloudconfig.Key) {
	s.CloudKeys = keys
	s.expectMap(Data, func(child *Site) {
		i := slices.IndexFunc(keys, func(key cloudconfig.Key) bool { return key.Name == child.name() })
		if i < 0 {
			return
		}
		switch key := keys[i]; {
		case key.Type == "map":
			child.expectCloudConfig(key.Keys)
		case key.Type == "list" && key.Keys != nil:
			child.expectList(func(item *Site) { item.expectCloudConfig(key.Keys) })
		case key.Type == "list":
			child.Shape = ListShape
		case key.Type == "boolean":
			child.expectChoice("true", "false")
		}
	})
}

func isCloudConfig(owner *Member, path []string) bool {
	return len(path) == 1 && path[0] == "cloud_config" && owner.Type() != nil && owner.Type().Name == userdata.CloudConfig
}

// CloudConfigAt returns the text that starts with "#cloud-config" around a cursor, as a file
// of its own. It is a script or the lines of a "|" block, and stands at start in f.
func (f *File) CloudConfigAt(offset int) (inner *File, start int, ok bool) {
	text := f.Doc.Text
	if !f.Doc.IsPlainText() {
		block := f.blockAt(offset)
		start, text = block.Start, f.Doc.Source(block)
	}
	if offset < start || userdata.KindOf(text) != userdata.Config || len(text) > userdata.MaxSize {
		return nil, 0, false
	}
	return &File{Snapshot: f.Snapshot, Path: f.Path, Doc: syntax.ParseYAML(text), isCloudConfig: true}, start, true
}

// blockAt gives the lines of the literal block around a cursor.
func (f *File) blockAt(offset int) syntax.Span {
	_, node := f.StringAt(offset)
	if node == nil || node.Style != syntax.Literal {
		return syntax.Span{}
	}
	lines := f.Doc.Lines()
	header := lines.Number(node.Span.Start)
	last := lines.Number(max(offset, node.Span.End-1))
	if last == header {
		return syntax.Span{}
	}
	return syntax.Span{Start: lines.Line(header + 1).Start, End: lines.Line(last).End}
}

// StringAt returns the string that a letter typed at a cursor would be part of, or nil.
// So a blank line after a block counts, if it is indented far enough.
func (f *File) StringAt(offset int) (*syntax.Path, *syntax.Node) {
	path, onKey := f.Doc.At(offset)
	if node := f.Doc.Node(path); !onKey && node.Is(syntax.String) && node.Span.Touches(offset) {
		return path, node
	}
	before := f.Doc.Text[:min(offset, len(f.Doc.Text))]
	path, onKey = f.Doc.At(len(strings.TrimRight(before, " \t\r\n")))
	node := f.Doc.Node(path)
	if onKey || !node.Is(syntax.String) || node.Style != syntax.Literal && node.Style != syntax.Folded {
		return nil, nil
	}
	if cursor := f.Doc.Cursor(offset); cursor.Doc == nil || cursor.OnKey || !cursor.Path.Equal(path) {
		return nil, nil
	}
	return path, node
}
