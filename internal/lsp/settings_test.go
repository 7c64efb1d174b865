package lsp_test

import (
	"slices"
	"strings"
	"testing"

	"heat-ls/internal/catalog"
	"heat-ls/internal/lsp/lsptest"
)

type serverStatus struct {
	Version, Kind, Release, Variant string
	Releases, Variants              []string
}

func statusOf(e *lsptest.Editor, name string) (status serverStatus) {
	e.Settle()
	e.Call("heat-ls/status", e.Document(name), &status)
	return status
}

func pushSettings(e *lsptest.Editor, settings lsptest.Object) {
	e.Notify("workspace/didChangeConfiguration", lsptest.Object{"settings": lsptest.Object{"heat-ls": settings}})
}

func TestStatus(t *testing.T) {
	e := lsptest.Start(t, siteStack+siteVariants+"-- pod.yaml --\nkind: Pod\n")
	for name, kind := range map[string]string{"main.yaml": "template", "main.env": "environment", ".heat-ls.yaml": "settings", "pod.yaml": "foreign"} {
		if got := statusOf(e, name).Kind; got != kind {
			t.Errorf("%s is %q, want %q", name, got, kind)
		}
	}
	got, newest := statusOf(e, "main.yaml"), catalog.Default().Release()
	if got.Release != newest || got.Releases[0] != newest || got.Variant != "" || !slices.Equal(got.Variants, []string{"site/good", "site/bad"}) {
		t.Errorf("got %+v", got)
	}
}

func TestReleaseSetting(t *testing.T) {
	train := lsptest.Object{"release": "train"}
	pulling := lsptest.WithCapabilities(`{"workspace": {"configuration": true}}`)
	for name, start := range map[string]func(t *testing.T) *lsptest.Editor{
		"in the initialization options": func(t *testing.T) *lsptest.Editor {
			return lsptest.Start(t, siteStack, pulling, lsptest.WithParam("initializationOptions", train))
		},
		"asked for at the start": func(t *testing.T) *lsptest.Editor {
			return lsptest.Start(t, siteStack, pulling, lsptest.WithSettings(train))
		},
		"asked for after a change": func(t *testing.T) *lsptest.Editor {
			e := lsptest.Start(t, siteStack, pulling)
			e.Expect("main.yaml")
			e.SetSettings(train)
			e.Notify("workspace/didChangeConfiguration", lsptest.Object{"settings": nil})
			return e
		},
		"pushed, over the settings file": func(t *testing.T) *lsptest.Editor {
			e := lsptest.Start(t, siteStack+"-- .heat-ls.yaml --\nrelease: zed\n")
			e.Expect("main.yaml")
			pushSettings(e, train)
			return e
		},
	} {
		t.Run(name, func(t *testing.T) {
			e := start(t)
			e.Expect("main.yaml", "bad-version: wallaby")
			if got := statusOf(e, "main.yaml").Release; got != "train" {
				t.Errorf("the release is %q", got)
			}
		})
	}
}

func TestVariantSetting(t *testing.T) {
	e := lsptest.Start(t, siteStack+siteVariants)
	e.Expect("bad.env", "out-of-range: 70000")
	pushSettings(e, lsptest.Object{"variant": "good"})
	e.Expect("bad.env")
	if got := statusOf(e, "main.yaml").Variant; got != "good" {
		t.Errorf("the variant is %q", got)
	}
	pushSettings(e, lsptest.Object{"variant": ""})
	e.Expect("bad.env", "out-of-range: 70000")
}

func TestBadSettingIsIgnoredWithOneMessage(t *testing.T) {
	for want, settings := range map[string]lsptest.Object{
		`"zedd"`:           {"release": "zedd"},
		`"goood"`:          {"variant": "goood"},
		"string in quotes": {"release": 2024.1},
	} {
		e := lsptest.Start(t, siteStack+siteVariants)
		pushSettings(e, settings)
		e.Settle()
		pushSettings(e, settings)
		e.Expect("bad.env", "out-of-range: 70000")
		if got := statusOf(e, "main.yaml"); got.Variant != "" || got.Release != catalog.Default().Release() {
			t.Errorf("%v: the status is %+v", settings, got)
		}
		if got := lsptest.Received[struct{ Message string }](e, "window/showMessage"); len(got) != 1 || !strings.Contains(got[0].Message, want) {
			t.Errorf("%v: got %q, want one message with %s", settings, got, want)
		}
	}
}

func TestSettingsFileChanges(t *testing.T) {
	e := lsptest.Start(t, "-- a.yaml --\n"+misspeltTemplate, lsptest.WithCapabilities(watchingClient))
	e.Expect("a.yaml", "unknown-type: OS::Nova::Servr")

	e.WriteFile(".heat-ls.yaml", "exclude: [a.yaml]\n")
	reportChanges(e, ".heat-ls.yaml")
	e.Expect("a.yaml")

	e.Replace(".heat-ls.yaml", "exclude", "exculde")
	e.Save(".heat-ls.yaml")
	e.Expect(".heat-ls.yaml", "bad-settings: exculde")
	e.Expect("a.yaml", "unknown-type: OS::Nova::Servr")

	e.Replace(".heat-ls.yaml", "exculde: [a.yaml]", "severities: {unknown-type: 'off'}")
	e.Expect(".heat-ls.yaml")
	e.Expect("a.yaml")

	e.Close(".heat-ls.yaml")
	e.RemoveFile(".heat-ls.yaml")
	reportChanges(e, ".heat-ls.yaml")
	e.Expect(".heat-ls.yaml")
	e.Expect("a.yaml", "unknown-type: OS::Nova::Servr")
}
