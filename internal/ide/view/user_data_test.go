package view_test

import (
	"os"
	"path/filepath"
	"strings"
	"testing"

	"heat-ls/internal/ide/complete"
	"heat-ls/internal/ide/hover"
	"heat-ls/internal/ide/view"
	"heat-ls/internal/secret/secrettest"
	"heat-ls/internal/workspace"
)

// Few of the stacks have a boot script, so this tries more of them than the test of all requests can.
func TestNothingAboutABootScriptShowsASecret(t *testing.T) {
	hidden := 0
	secrettest.Each(t, 200, func(t *testing.T, c *secrettest.Case) {
		ctx, folder := t.Context(), t.TempDir()
		for name, text := range c.Files {
			if err := os.WriteFile(filepath.Join(folder, name), []byte(text), 0o644); err != nil {
				t.Fatal(err)
			}
		}
		snapshot, err := workspace.New([]string{folder}, workspace.Options{}).Load(ctx, nil)
		if err != nil {
			t.Fatal(err)
		}
		search := func(what, text string) {
			hidden += strings.Count(text, "login <hidden>")
			if leak := secrettest.Leak(text); leak != "" {
				t.Fatalf("%s shows: %s", what, leak)
			}
		}
		for _, path := range snapshot.Discovery().Templates() {
			servers, _ := view.Servers(ctx, snapshot, path)
			for _, server := range servers {
				text, err := view.UserData(ctx, snapshot, path, server.ServerName)
				if err != nil {
					t.Fatal(err)
				}
				search("the user data of "+server.Address, server.Address+"\n"+text)
			}
		}
		for _, path := range snapshot.Discovery().Scripts() {
			offset := strings.Index(snapshot.File(path).Text, "WORD") + 1
			found, _ := hover.At(ctx, snapshot, path, offset)
			search("a hover", found.Description.Plain())
			for _, item := range complete.At(ctx, snapshot, path, offset, complete.Options{}).Items {
				search("a completion", item.Label+"\n"+item.Documentation.Plain())
			}
		}
	})
	if t.Logf("%d scripts had their secret hidden", hidden); hidden == 0 {
		t.Error("no script was shown")
	}
}

func TestServersLeaveOutANameThatIsSecret(t *testing.T) {
	const resources = `heat_template_version: wallaby
resources: &all
  vault: {type: OS::Nova::Server, properties: {flavor: f, image: i, user_data: hello}}
`
	for text, want := range map[string]int{resources: 1, resources + "parameters:\n  p: {type: json, hidden: true, default: *all}\n": 0} {
		path := filepath.Join(t.TempDir(), "main.yaml")
		snapshot := workspace.New([]string{filepath.Dir(path)}, workspace.Options{}).SetBuffer(path, text)
		if servers, err := view.Servers(t.Context(), snapshot, path); err != nil || len(servers) != want {
			t.Errorf("got %v and %v, want %d servers for\n%s", servers, err, want, text)
		}
	}
}
