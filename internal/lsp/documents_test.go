package lsp_test

import (
	"math/rand/v2"
	"strings"
	"testing"
	"unicode/utf16"

	"heat-ls/internal/lsp/lsptest"
)

func serverText(e *lsptest.Editor, name string) (text string) {
	e.Call("test/text", e.Document(name), &text)
	return text
}

func TestIncrementalSyncAgreesWithTheEditor(t *testing.T) {
	e := lsptest.Start(t, siteStack)
	e.Open("main.yaml")
	random := rand.New(rand.NewPCG(1, 2))
	pieces := []string{"", "a", "é", "🔥", "\n", "\r\n", "  key: [1,\n", "\u2028", "日本"}
	somewhere := func() lsptest.Position {
		lines := strings.Split(e.Text("main.yaml"), "\n")
		line := random.IntN(len(lines))
		runes := []rune(strings.TrimSuffix(lines[line], "\r"))
		return lsptest.Position{Line: line, Character: len(utf16.Encode(runes[:random.IntN(len(runes)+1)]))}
	}
	for step := range 300 {
		start := somewhere()
		end := start
		if random.IntN(6) == 0 {
			end = lsptest.Position{Line: start.Line + 1}
		}
		e.Edit("main.yaml", lsptest.TextEdit{Range: lsptest.Range{Start: start, End: end}, NewText: pieces[random.IntN(len(pieces))]})
		if got, want := serverText(e, "main.yaml"), e.Text("main.yaml"); got != want {
			t.Fatalf("after %d edits the server has %q, want %q", step+1, got, want)
		}
	}
}

func TestUnusualChanges(t *testing.T) {
	change := func(startLine, startCharacter, endLine, endCharacter int, text string) lsptest.Object {
		start, end := lsptest.Position{Line: startLine, Character: startCharacter}, lsptest.Position{Line: endLine, Character: endCharacter}
		return lsptest.Object{"range": lsptest.Range{Start: start, End: end}, "text": text}
	}
	for name, test := range map[string]struct {
		changes []lsptest.Object
		want    string
	}{
		"past the end of a line":   {[]lsptest.Object{change(0, 99, 0, 99, "!")}, "a🔥!\r\nb\rc"},
		"past the end of the text": {[]lsptest.Object{change(99, 0, 99, 5, "!")}, "a🔥\r\nb\rc!"},
		"after a lone CR":          {[]lsptest.Object{change(2, 0, 2, 0, "!")}, "a🔥\r\nb\r!c"},
		"inside a surrogate pair":  {[]lsptest.Object{change(0, 2, 0, 2, "!")}, "a!🔥\r\nb\rc"},
		"backwards":                {[]lsptest.Object{change(1, 1, 0, 1, "!")}, "a!\rc"},
		"each after the last":      {[]lsptest.Object{{"text": "xy"}, change(0, 1, 0, 1, "\n"), change(1, 1, 1, 1, "!")}, "x\ny!"},
	} {
		t.Run(name, func(t *testing.T) {
			e := lsptest.Start(t, "")
			e.OpenText("a.yaml", "a🔥\r\nb\rc")
			e.Notify("textDocument/didChange", lsptest.Object{"textDocument": lsptest.Object{"uri": e.URI("a.yaml"), "version": 2}, "contentChanges": test.changes})
			if got := serverText(e, "a.yaml"); got != test.want {
				t.Errorf("got %q, want %q", got, test.want)
			}
		})
	}
}

func TestFilesAsPeopleSaveThem(t *testing.T) {
	const flow = `{description: "🔥 é", heat_template_version: wallaby, resources: {box: {type: OS::Nova::Servr}}}`
	for name, text := range map[string]string{
		"CRLF":                strings.ReplaceAll(misspeltTemplate, "\n", "\r\n"),
		"byte order mark":     "\ufeff" + misspeltTemplate,
		"mark on the line":    "\ufeff--- " + flow,
		"no final newline":    strings.TrimSpace(misspeltTemplate),
		"licence header":      strings.Repeat("# Licensed under the Apache License\n", 300) + misspeltTemplate,
		"deep indentation":    strings.ReplaceAll(misspeltTemplate, "  ", "       "),
		"emoji on the line":   "--- " + flow,
		"Unicode line breaks": "description: \"a\u2028 b\u0085 c\"\n" + misspeltTemplate,
		"JSON with tabs":      "{\n\t\"heat_template_version\": \"wallaby\",\n\t\"resources\": {\"📦\":\t{\"type\": \"OS::Nova::Servr\"}}\n}",
	} {
		t.Run(name, func(t *testing.T) {
			const file = "dépôt 50%25 #1/a b?.yaml"
			e := lsptest.Connect(t, "")
			e.WriteFile(file, text)
			e.Initialize()
			closed := e.Diagnostics(file)
			// An editor drops the mark when it opens a file.
			e.OpenText(file, strings.TrimPrefix(text, "\ufeff"))
			open := e.Diagnostics(file)
			if len(closed) != 1 || len(open) != 1 || closed[0].Range != open[0].Range ||
				strings.Trim(e.TextIn(file, open[0].Range), `"`) != "OS::Nova::Servr" {
				t.Errorf("got %+v while closed and %+v while open, want one finding on the type", closed, open)
			}
		})
	}
}

func TestDiagnosticsKeepTheClientsSpellingOfAURI(t *testing.T) {
	for _, uri := range []string{"file:///c%3A/My%20Stack/a.yaml", "file:///C:/My Stack/100%/a.yaml", "untitled:Untitled-1"} {
		e := lsptest.Start(t, "")
		e.Notify("textDocument/didOpen", lsptest.Object{"textDocument": lsptest.Object{"uri": uri, "version": 7, "text": misspeltTemplate}})
		e.Settle()
		want := lsptest.Range{Start: lsptest.Position{Line: 3, Character: 10}, End: lsptest.Position{Line: 3, Character: 25}}
		got := e.Publications()
		if len(got) != 1 || got[0].URI != uri || *got[0].Version != 7 || got[0].Diagnostics[0].Range != want {
			t.Errorf("%s: got %+v, want version 7 with a finding at %v", uri, got, want)
		}
	}
}

func TestHeatFilesAreRecognisedUnderAnyName(t *testing.T) {
	names := []string{"a.yml", "b.template", "c.hot", "d.env", "e.json", "f"}
	e := lsptest.Connect(t, "")
	for _, name := range names {
		e.WriteFile(name, misspeltTemplate)
	}
	e.Initialize()
	e.OpenText("unsaved.txt", misspeltTemplate)
	for _, name := range append(names, "unsaved.txt") {
		e.Expect(name, "unknown-type: OS::Nova::Servr")
	}
	e.Replace("unsaved.txt", misspeltTemplate, "a shopping list")
	e.Expect("unsaved.txt")
}

func TestForeignFilesAreLeftAlone(t *testing.T) {
	e := lsptest.Start(t, `
-- pod.yaml --
apiVersion: v1
kind: Template
parameters: [{name: a}]
resources: {box: {type: OS::Nova::Servr}}
-- pipeline.yml --
parameters:
  - name: image
steps: []
-- broken.yaml --
a: [1,
	b: }
-- .env --
parameters=1
-- sops.yaml --
parameters: {password: "ENC[AES256_GCM,data:abc]"}
sops: {mac: "ENC[AES256_GCM,data:abc]"}
-- vault.env --
$ANSIBLE_VAULT;1.1;AES256
6231336539
-- empty.yaml --
`)
	e.Open("pod.yaml", "pipeline.yml", "broken.yaml", ".env", "sops.yaml", "vault.env", "empty.yaml")
	e.Settle()
	if got := e.Publications(); len(got) > 0 {
		t.Errorf("got %+v, want silence", got)
	}
}

func TestJinjaAndConflictsAreNotBuriedInErrors(t *testing.T) {
	e := lsptest.Start(t, `
-- roles.j2.yaml --
heat_template_version: wallaby
resources:
{% for role in roles %}
  {{ role.name }}:
    type: {{ role.type }}
{% endfor %}
-- conflict.yaml --
heat_template_version: wallaby
<<<<<<< HEAD
description: ours
=======
description: theirs
>>>>>>> topic
`)
	e.Open("roles.j2.yaml", "conflict.yaml")
	if got := e.Diagnostics("conflict.yaml"); len(got) != 1 || got[0].Code != "merge-conflict" {
		t.Errorf("got %+v, want only merge-conflict", got)
	}
	e.Expect("roles.j2.yaml")
}
