package workspace_test

import (
	"regexp"
	"strings"
	"testing"
	"unicode/utf16"
)

// mistaken has one mistake in each kind of file.
var mistaken = map[string]string{
	".heat-ls.yaml": "stacks:\n  site:\n    template: main.yaml\n    environments:\n      - env.yaml\n    colour: red\n",
	"main.yaml":     hot + "parameters:\n  size:\n    type: number\nresources:\n  key:\n    type: key.yaml\n    properties:\n      size: {get_param: size}\n      sise: 1\n",
	"key.yaml":      hot + "parameters:\n  size:\n    type: number\noutputs:\n  o:\n    value: {get_param: siez}\n",
	"env.yaml":      "parameters:\n  size: many\n",
	"lone.env":      "parameter_defaults:\n  a: 1\nresource_registry:\n  Site::Web: gone.yaml\n",
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	indentation := regexp.MustCompile(`(?m)^ +`)
	licence := strings.Repeat("# Licensed under the terms that follow.\n", 600)
	forms := map[string]func(string) string{
		"clean":            func(text string) string { return text },
		"CRLF":             func(text string) string { return strings.ReplaceAll(text, "\n", "\r\n") },
		"byte order mark":  func(text string) string { return "\uFEFF" + text },
		"no final newline": strings.TrimSpace,
		"long licence":     func(text string) string { return licence + "---\n" + text },
		"four spaces":      func(text string) string { return indentation.ReplaceAllString(text, "$0$0") },
		"all indented":     func(text string) string { return "---\n  " + strings.ReplaceAll(text, "\n", "\n  ") },
		"emoji":            func(text string) string { return strings.ReplaceAll(text, "\n", " # größe 🔥\n") },
	}
	for name, form := range forms {
		t.Run(name, func(t *testing.T) {
			p := newProject(t, nil)
			for file, text := range mistaken {
				p.write("my 100% stäck/"+file, form(text))
			}
			p.expect(p.check(p.load()), "<colour> warning", "<many> error", "<siez> error", "<parameter_defaults> warning", "<gone.yaml> error", "<sise> error")
		})
	}
}

func TestJSONWithTabsAndEscapedPaths(t *testing.T) {
	p := newProject(t, map[string]string{
		"stack":           "{\n\t\"heat_template_version\": \"wallaby\",\n\t\"resources\": {\n\t\t\"a\": {\"type\": \"my%20lib/a b.yaml\", \"properties\": {\"sise\": 1}}\n\t}\n}",
		"my lib/a b.yaml": hot + "parameters:\n  size: {type: number, default: 1}\n",
	})
	p.expect(p.check(p.load()), "sise")
}

func TestATemplatePastedWithItsFenceIsNotPassedOver(t *testing.T) {
	const fenced = "```json\n{\n  \"heat_template_version\": \"wallaby\"\n}\n```\n"
	p := newProject(t, map[string]string{"main.json": fenced, "notes.txt": fenced})
	lines := p.check(p.load())
	p.expect(lines[:min(1, len(lines))], "main.json:1: <`")
	if strings.Contains(strings.Join(lines, ""), "notes.txt") {
		t.Errorf("prose is checked: %q", lines)
	}
}

func TestAFileThatIsNotUTF8OrIsInConflictGetsOneMessage(t *testing.T) {
	forms := map[string]struct {
		code string
		save func(string) string
	}{
		"UTF-16": {"[encoding]", func(text string) string {
			var saved []byte
			for _, unit := range utf16.Encode([]rune("\uFEFF" + text)) {
				saved = append(saved, byte(unit), byte(unit>>8))
			}
			return string(saved)
		}},
		"Latin-1":  {"[encoding]", func(text string) string { return "# gr\xf6\xdfe\n" + text }},
		"conflict": {"[merge-conflict]", func(text string) string { return text + "<<<<<<< HEAD\n# a\n=======\n# b\n>>>>>>> other\n" }},
	}
	clean := map[string]string{"main.yaml": parent, "child.yaml": child, "main.env": "parameter_defaults: {a: 1}\n", ".heat-ls.yaml": "release: zed\n"}
	for name, form := range forms {
		for file, text := range clean {
			t.Run(name+" "+file, func(t *testing.T) {
				p := newProject(t, clean)
				p.write(file, form.save(text))
				p.expect(p.check(p.load()), form.code)
			})
		}
	}
}
