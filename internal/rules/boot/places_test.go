package boot_test

import (
	"fmt"
	"math/rand/v2"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"unicode"
	"unicode/utf8"

	"heat-ls/internal/diag"
	"heat-ls/internal/report"
	"heat-ls/internal/syntax"
	"heat-ls/internal/userdata/standin"
	"heat-ls/internal/workspace"
)

// maker writes a text as a random expression, whose pieces lie in scalars of every style, in parameters and in files.
type maker struct {
	*rand.Rand
	files      map[string]string
	parameters string
	names      int
}

func (m *maker) name(format string) string {
	m.names++
	return fmt.Sprintf(format, m.names)
}

// expression gives what follows a key or a dash that is indented by indent.
func (m *maker) expression(lines []string, indent string, depth int) string {
	inner, cut := indent+"    ", m.IntN(len(lines)+1)
	switch choice := m.IntN(6); {
	case depth == 0 || choice == 0:
		return m.scalar(lines, inner)
	case choice == 1:
		name := m.name("part%d.txt")
		m.files[name] = strings.Join(lines, "")
		return " {get_file: " + name + "}\n"
	case choice == 2:
		name := m.name("text%d")
		m.parameters += "  " + name + ":\n    type: string\n    default:" + m.scalar(lines, "      ")
		return " {get_param: " + name + "}\n"
	case choice == 3:
		item := func(lines []string) string { return inner + "  -" + m.expression(lines, inner+"  ", depth-1) }
		return "\n" + indent + "  list_join:\n" + inner + "- ''\n" + inner + "-\n" + item(lines[:cut]) + item(lines[cut:])
	}
	key, end := m.name("KEY%dX"), cut+m.IntN(len(lines)-cut+1)
	frame := slices.Concat(lines[:cut], []string{key}, lines[end:])
	return "\n" + indent + "  str_replace:\n" + inner + "template:" + m.expression(frame, inner, depth-1) +
		inner + "params:\n" + inner + "  " + key + ":" + m.expression(lines[cut:end], inner+"  ", depth-1)
}

func (m *maker) scalar(lines []string, indent string) string {
	text := strings.Join(lines, "")
	indented := func(lineBreak string) string {
		return indent + strings.ReplaceAll(strings.TrimSuffix(text, "\n"), "\n", lineBreak+indent) + "\n"
	}
	chomp := "-"
	if strings.HasSuffix(text, "\n") {
		chomp = ""
	}
	isBlock, isFlush := text != "" && text[0] != ' ', !strings.Contains(text, "\n ")
	switch choice := m.IntN(5); {
	case isBlock && choice < 2:
		return " |" + chomp + "\n" + indented("\n")
	case isBlock && isFlush && choice == 2:
		return " >" + chomp + "\n" + indented("\n\n")
	case isFlush && choice == 3:
		return " '" + strings.NewReplacer("'", "''", "\n", "\n\n"+indent).Replace(text) + "'\n"
	}
	return " " + syntax.Quote(text) + "\n"
}

// language has statements that are sound in any order, and a fault whose word stands nowhere else.
type language struct {
	header     []string
	statements []string
	faults     []fault
}

type fault struct {
	line, word string
	code       diag.Code
}

var languages = []language{
	{
		[]string{"#!/bin/bash\n"},
		[]string{"echo 'a' \"b\"\n", "if a; then\n  b \\\n    c\nfi\n", "cat <<E\n\"é\nE\n", "x=$(y)\n", "# NOISE\n"},
		[]fault{{"esac\n", "esac", "shell-syntax"}, {"a; until b; do c\n", "until", "shell-syntax"}},
	},
	{
		[]string{"#cloud-config\n", "runcmd:\n"},
		[]string{"- echo 'a'\n", "- \"b \\\"c\\\"\"\n", "- |\n  if a; then\n    é\n  fi\n", "- [a, b]\n", "# NOISE\n"},
		[]fault{
			{"- 'a ''b''; esac'\n", "esac", "shell-syntax"}, {"- |\n  a\n  esac\n", "esac", "shell-syntax"},
			{"- 7777\n", "7777", "cloud-config-value"}, {"- *nameless\n", "*nameless", "cloud-config-syntax"},
		},
	},
}

// plant makes a stack whose user data has one fault.
func plant(seed uint64, noise string) (map[string]string, fault) {
	m := &maker{Rand: rand.New(rand.NewPCG(seed, 0)), files: map[string]string{}}
	l := languages[m.IntN(len(languages))]
	planted := l.faults[m.IntN(len(l.faults))]
	var statements []string
	for range m.IntN(12) {
		statements = append(statements, strings.ReplaceAll(l.statements[m.IntN(len(l.statements))], "NOISE", noise))
	}
	statements = slices.Insert(statements, m.IntN(len(statements)+1), planted.line)
	expression := m.expression(slices.Concat(l.header, statements), "      ", 4)

	const server = "    type: OS::Nova::Server\n    properties:\n      <<: {image: i, flavor: f, networks: [{network: n}], user_data_format: RAW}\n      user_data:"
	start := "heat_template_version: wallaby\nparameters:\n" + m.parameters + "resources:\n  one:\n"
	main := start + server + expression
	if m.IntN(2) == 0 {
		main = start + "    type: child.yaml\n    properties:\n      text:" + expression
		m.files["child.yaml"] = "heat_template_version: wallaby\nparameters: {text: {type: string}}\nresources:\n  one:\n" + server + " {get_param: text}\n"
	}
	// The client strips a template's last line break, which a block would lose.
	if main += "description: end\n"; m.IntN(3) == 0 {
		main = "\uFEFF" + strings.ReplaceAll(main, "\n", "\r\n")
	}
	m.files["main.yaml"] = main
	return m.files, planted
}

// open returns a snapshot with some files as unsaved buffers in a folder.
func open(folder string, files map[string]string) *workspace.Snapshot {
	texts := map[string]string{}
	for name, text := range files {
		texts[filepath.Join(folder, name)] = text
	}
	return workspace.New([]string{folder}, workspace.Options{}).Snapshot().WithTexts(texts)
}

func check(tb testing.TB, s *workspace.Snapshot) []report.Finding {
	tb.Helper()
	checked, err := s.Check(tb.Context(), []string{filepath.Join(s.Folders[0], "main.yaml")}, nil)
	if err != nil {
		tb.Fatal(err)
	}
	return checked.Findings
}

func checkPlanted(t *testing.T, folder string, seed uint64, noise string) {
	t.Helper()
	files, planted := plant(seed, noise)
	s := open(folder, files)
	found := slices.DeleteFunc(check(t, s), func(f report.Finding) bool { return f.Severity == diag.Hint })
	if len(found) != 1 || found[0].Code != planted.code {
		t.Fatalf("seed %d: want one %s, got %+v in\n%s", seed, planted.code, found, files)
	}
	source := func(file string, span syntax.Span) string { return s.File(file).Text[span.Start:span.End] }
	f := found[0]
	// A value of one line is reported on its placeholder, with its own place beside that.
	if on := source(f.Place.File, f.Span); on != planted.word && (!strings.HasPrefix(on, "KEY") ||
		!slices.ContainsFunc(f.Notes, func(n report.Note) bool { return source(n.File, n.Span) == planted.word })) {
		t.Fatalf("seed %d: want it on %q, got it on %q: %+v in\n%s", seed, planted.word, on, f.Notes, files)
	}
}

func TestFaultIsReportedWhereItIsWritten(t *testing.T) {
	folder := t.TempDir()
	for seed := range uint64(1000) {
		checkPlanted(t, folder, seed, "a\t\\ 𝄞 '")
	}
}

func FuzzOffsets(f *testing.F) {
	folder := f.TempDir()
	f.Add(uint64(1), "a\t\\ 𝄞 '")
	f.Add(uint64(2), `"\u00e9" # x: y`)
	f.Fuzz(func(t *testing.T, seed uint64, noise string) {
		if !utf8.ValidString(noise) || strings.Contains(noise, "KEY") || strings.ContainsFunc(noise, func(r rune) bool { return r != '\t' && !unicode.IsGraphic(r) }) {
			t.Skip("the noise must stay one line of comment")
		}
		checkPlanted(t, folder, seed, noise+".")
	})
}

// FuzzUserData sends any text to a server, a message and a deployment.
func FuzzUserData(f *testing.F) {
	const main = `heat_template_version: wallaby
parameters: {open: {type: string}, list: {type: comma_delimited_list, default: [a, b]}}
resources:
  handle: {type: OS::Heat::WaitConditionHandle}
  wait: {type: OS::Heat::WaitCondition, properties: {handle: {get_resource: handle}, timeout: 9, count: 2}}
  config:
    type: OS::Heat::SoftwareConfig
    properties:
      group: script
      config:
        str_replace:
          template: {get_file: text}
          params: {__a__: "", __b__: "x\ny: '", $c: {get_param: open}, "%d%": {get_param: list}, E: {get_attr: [handle, curl_cli]}}
  message:
    type: OS::Heat::MultipartMime
    properties: {parts: [{config: {get_resource: config}}, {config: {get_file: text}, subtype: cloud-config}]}
  server:
    type: OS::Nova::Server
    properties: {image: i, flavor: f, networks: [{network: n}], user_data_format: SOFTWARE_CONFIG, user_data: {get_resource: message}}
  deploy: {type: OS::Heat::SoftwareDeployment, properties: {config: {get_resource: config}, server: {get_resource: server}}}
`
	for _, text := range []string{
		"", "__a__", "\uFEFF# a\n#!/bin/sh", "#cloud-boothook\n", "packages: [a]",
		"#!/bin/sh\nfor a in %d%; do E -d '{\"id\": 1}' ${c} __ee__; done\ncat <<F\n F\n",
		"#cloud-config\nruncmd: [&a '', *a, \"if\\n$c\", a: __a__]\nruncmd:\n- E\nwrite_files: [{content: '#!/bin/sh', mode: 1, owner: $o}]",
	} {
		f.Add(text)
	}
	folder := f.TempDir()
	f.Fuzz(func(t *testing.T, text string) {
		s := open(folder, map[string]string{"main.yaml": main, "text": text})
		for _, found := range check(t, s) {
			if strings.Contains(found.Message, standin.Word) && !standin.In(text) || found.Span.End > len(s.File(found.Place.File).Text) {
				t.Errorf("got %+v", found)
			}
		}
	})
}
