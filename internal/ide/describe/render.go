package describe

import (
	"regexp"
	"strings"

	"heat-ls/internal/wording"
)

// Markdown renders d as CommonMark, with no links but those that Link made.
func (d Description) Markdown() string {
	return d.render(func(b block) string {
		switch b.kind {
		case listing:
			fence := backticks(b.source, len("```"))
			return fence + b.language + "\n" + b.source + "\n" + fence
		case divider:
			return "---"
		}
		return b.line.markdown()
	})
}

// Plain renders d for a terminal, or a client without Markdown.
func (d Description) Plain() string {
	return d.render(func(b block) string {
		if b.kind == listing {
			return "  " + strings.ReplaceAll(b.source, "\n", "\n  ")
		}
		return b.line.Plain()
	})
}

func (d Description) render(content func(block) string) string {
	var out strings.Builder
	for i, b := range d {
		text := content(b)
		switch {
		case text == "" || out.Len() == 0:
		case b.kind == item && d[i-1].kind == item:
			out.WriteString("\n")
		default:
			out.WriteString("\n\n")
		}
		if b.kind == item {
			out.WriteString("- ")
		}
		out.WriteString(text)
	}
	return out.String()
}

// Plain renders l without markup.
func (l Line) Plain() string {
	var out strings.Builder
	for _, r := range l {
		out.WriteString(wording.Printable(r.text))
		if r.style == link {
			out.WriteString(": " + r.url)
		}
	}
	return out.String()
}

func (l Line) markdown() string {
	var out strings.Builder
	for _, r := range l {
		switch text := wording.Printable(r.text); r.style {
		case code:
			out.WriteString(codeSpan(text))
		case strong:
			out.WriteString("**" + escape(text) + "**")
		case title:
			out.WriteString("**" + codeSpan(text) + "**")
		case link:
			out.WriteString("[" + escape(text) + "](<" + r.url + ">)")
		default:
			out.WriteString(escape(text))
		}
	}
	return blockMarker.ReplaceAllString(strings.TrimSpace(out.String()), `$1\$2`)
}

var (
	// blockMarker is what would make a heading, a list or a rule of a line.
	blockMarker = regexp.MustCompile(`^(\d*)([-+#=>]|[.)](?: |$))`)
	// special is what may be markup inside a line. Its group is a word that editors
	// would turn into a link, and an underscore inside a word means nothing.
	special = regexp.MustCompile(`(\S*(?:://|(?i:www)\.|\S@)\S*)|[[:alnum:]]+(?:_[[:alnum:]]+)+[[:alnum:]]*|[\\` + "`" + `*_\[\]<&~|$]`)
)

// escape prefers code spans and bare words to backslashes, which Neovim shows.
func escape(text string) string {
	if !strings.ContainsAny(text, "\\`*_[]<&~|$@") && !strings.Contains(text, "://") && !strings.Contains(strings.ToLower(text), "www.") {
		return text // most texts, of which a list of completions has thousands
	}
	return special.ReplaceAllStringFunc(text, func(match string) string {
		switch {
		case len(match) == 1:
			return `\` + match
		case strings.ContainsAny(match, ":.@"):
			return codeSpan(match)
		}
		return match
	})
}

func codeSpan(text string) string {
	fence := backticks(text, 1)
	if len(fence) > 1 {
		text = " " + text + " "
	}
	return fence + text + fence
}

// backticks returns a fence that is longer than any run of backticks in text.
func backticks(text string, least int) string {
	length := 0
	for _, r := range text {
		if length++; r != '`' {
			length = 0
		}
		least = max(least, length+1)
	}
	return strings.Repeat("`", least)
}
