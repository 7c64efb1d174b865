package inventory_test

import (
	"os"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"heat-ls/internal/inventory"
)

// stored is a file of format 1, which every later version must read. Never rewrite it.
func stored(t *testing.T) (string, *inventory.Inventory) {
	t.Helper()
	text, err := os.ReadFile("testdata/format1.json")
	if err != nil {
		t.Fatal(err)
	}
	read, err := inventory.Read(string(text))
	if err != nil {
		t.Fatal(err)
	}
	return string(text), read
}

func TestAStoredFileIsReadWhole(t *testing.T) {
	text, _ := stored(t)
	for _, saved := range []string{text, "\uFEFF" + strings.ReplaceAll(text, "\n", "\r\n"), strings.Replace(text, "{", `{"later_key": [1],`, 1)} {
		read, err := inventory.Read(saved)
		if err != nil {
			t.Fatal(err)
		}
		again, _ := read.Encode()
		if diff := cmp.Diff(text, string(again)); diff != "" {
			t.Error(diff)
		}
	}
}

type answer struct {
	Matches int
	Outcome inventory.Outcome
}

func answerOf[T any](matches []T, outcome inventory.Outcome) answer {
	return answer{len(matches), outcome}
}

func TestFind(t *testing.T) {
	const community, deleted = "cccccccc-0000-4000-8000-000000000001", "dddddddd-0000-4000-8000-000000000001"
	_, read := stored(t)
	older := inventory.Inventory{Images: read.Images}
	found, absent, unknown := answer{1, inventory.Found}, answer{0, inventory.Absent}, answer{0, inventory.NotPulled}
	for name, c := range map[string][2]answer{
		"a name":                        {answerOf(read.Flavors.Find("m1.small")), found},
		"an ID":                         {answerOf(read.Flavors.Find("2")), found},
		"another name":                  {answerOf(read.Flavors.Find("m1.smal")), absent},
		"no name":                       {answerOf(read.Subnets.Find("")), absent},
		"no ID":                         {answerOf(read.KeyPairs.Find("")), absent},
		"an empty list":                 {answerOf(read.VolumeTypes.Find("ssd")), absent},
		"a list that was passed over":   {answerOf(read.VolumeZones.Find("nova")), unknown},
		"a name that two have":          {answerOf(read.FindImage("debian-12")), {2, inventory.Ambiguous}},
		"an unlisted image's ID":        {answerOf(read.FindImage(community)), found},
		"an unlisted image's name":      {answerOf(read.FindImage("alpine")), absent},
		"a deleted image":               {answerOf(read.FindImage(deleted)), absent},
		"an image that may be unlisted": {answerOf(older.FindImage(deleted)), unknown},
		"the project's default group":   {answerOf(read.FindSecurityGroup("default")), found},
		"another project's group":       {answerOf(read.FindSecurityGroup("monitoring")), found},
	} {
		if c[0] != c[1] {
			t.Errorf("%s: got %+v, want %+v", name, c[0], c[1])
		}
	}
	if groups, _ := read.FindSecurityGroup("default"); groups[0].Foreign {
		t.Error("another project's default group was preferred")
	}
}

func TestNewList(t *testing.T) {
	list := inventory.NewList([]inventory.Identity{{ID: "3", Name: "1"}, {ID: "2", Name: "b"}, {ID: "1", Name: "a"}, {ID: "4", Name: "1"}, {ID: "2", Name: "b"}})
	for text, want := range map[string]string{"1": "a", "b": "b"} {
		if got, outcome := list.Find(text); outcome != inventory.Found || got[0].Name != want {
			t.Errorf("%s finds %v, want %s alone", text, got, want)
		}
	}
}

func TestBadFiles(t *testing.T) {
	const start = `{"heat_ls_inventory": 1, "pulled": "2026-03-01T09:30:00Z", `
	for text, want := range map[string]string{
		"":                                      "is not valid JSON at line 1",
		start + "\n<<<<<<< HEAD\n":              "is not valid JSON at line 2",
		"[]":                                    "was not written by heat-ls inventory pull",
		`{"heat_ls_schema": 1}`:                 "was not written by heat-ls inventory pull",
		`{"pulled": 5, "heat_ls_inventory": 2}`: "has format 2, and this heat-ls reads up to format 1",
		`{"heat_ls_inventory": 1}`:              "has no date",
		start + `"pulled": "Monday"}`:           "is damaged (",
		start + `"flavors": [{"ram": "much"}]}`: `is damaged at "flavors.ram"`,
		start + `"flavors": [{"id": 2}]}`:       `is damaged at "flavors.id"`,
		start + `"images": {}}`:                 `is damaged at "images"`,
		start + `"images": [null]}`:             "an item has no name or ID",
	} {
		if _, err := inventory.Read(text); err == nil || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %s", text, err, want)
		}
	}
}
