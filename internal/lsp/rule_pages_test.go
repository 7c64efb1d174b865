package lsp_test

import (
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"heat-ls/internal/lsp/lsptest"
)

const linkingClient = `{"textDocument": {"publishDiagnostics": {"codeDescriptionSupport": true}}}`

func setHome(t *testing.T, folder string) {
	for _, name := range []string{"HOME", "XDG_CACHE_HOME", "LocalAppData"} {
		t.Setenv(name, folder)
	}
}

func TestCodeLinksToItsRule(t *testing.T) {
	home := t.TempDir()
	setHome(t, home)
	plain := lsptest.Start(t, "-- a.yaml --\n"+misspeltTemplate)
	quiet := lsptest.Start(t, siteStack, lsptest.WithCapabilities(linkingClient))
	quiet.Settle()
	if link := plain.Diagnostics("a.yaml")[0].CodeDescription; link != nil {
		t.Errorf("a client that shows no links gets %v", link)
	}
	if written, _ := os.ReadDir(home); len(written) > 0 {
		t.Errorf("%v is written before it is needed", written)
	}

	for range 2 { // the second server finds the page damaged
		e := lsptest.Start(t, "-- a.yaml --\n"+misspeltTemplate, lsptest.WithCapabilities(linkingClient))
		link, err := url.Parse(e.Diagnostics("a.yaml")[0].CodeDescription.Href)
		if err != nil || link.Scheme != "file" {
			t.Fatalf("got %v (%v)", link, err)
		}
		if page, err := os.ReadFile(link.Path); !strings.HasPrefix(string(page), "# unknown-type\n") || !strings.Contains(string(page), "To mend") {
			t.Errorf("the page is %q (%v)", page, err)
		}
		if err := os.Truncate(link.Path, 0); err != nil {
			t.Fatal(err)
		}
	}
}

func TestNoLinkWhereNoPageCanBeWritten(t *testing.T) {
	home := filepath.Join(t.TempDir(), "file")
	if err := os.WriteFile(home, nil, 0o444); err != nil {
		t.Fatal(err)
	}
	setHome(t, home)
	e := lsptest.Start(t, "-- a.yaml --\n"+misspeltTemplate, lsptest.WithCapabilities(linkingClient))
	if got := e.Diagnostics("a.yaml"); len(got) != 1 || got[0].CodeDescription != nil {
		t.Errorf("got %+v", got)
	}
}
