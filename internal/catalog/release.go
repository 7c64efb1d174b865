package catalog

import (
	"cmp"
	"embed"
	"fmt"
	"strings"
	"sync"

	"heat-ls/internal/diag"
	"heat-ls/internal/wording"
)

//go:embed releases/*.json
var releaseFiles embed.FS

type release struct {
	name, codeName string
	once           sync.Once
	catalog        *Catalog
}

// releases are in order of age. Each has its file in the folder of that name.
var releases = [...]release{
	{name: "train"},
	{name: "wallaby"},
	{name: "zed"},
	{name: "2023.1", codeName: "antelope"},
	{name: "2023.2", codeName: "bobcat"},
	{name: "2024.1", codeName: "caracal"},
	{name: "2024.2", codeName: "dalmatian"},
	{name: "2025.1", codeName: "epoxy"},
	{name: "2025.2", codeName: "flamingo"},
	{name: "2026.1", codeName: "gazpacho"},
	{name: "2026.2", codeName: "hibiscus"},
}

// Releases returns the names of the built-in releases, oldest first.
func Releases() []string {
	names := make([]string, len(releases))
	for i := range releases {
		names[i] = releases[i].name
	}
	return names
}

// CodeName returns the code name of a release that is named by a number, and else "".
func CodeName(release string) string {
	if age := ageOf(release); age >= 0 {
		return releases[age].codeName
	}
	return ""
}

// Default returns the catalog of the newest release.
func Default() *Catalog { return builtIn(len(releases) - 1) }

// Load returns a release's catalog, by its name or its code name. It is the same pointer each time.
func Load(name string) (*Catalog, error) {
	if age := ageOf(name); age >= 0 {
		return builtIn(age), nil
	}
	// Only words are offered: a number that is one digit off is another release.
	var words, choices []string
	for i := range releases {
		r := &releases[i]
		words = append(words, cmp.Or(r.codeName, r.name))
		choices = append(choices, strings.TrimSuffix(r.name+" ("+r.codeName+")", " ()"))
	}
	if meant := diag.NearMiss(name, words); meant != "" {
		return nil, fmt.Errorf("there is no catalog for release %q; did you mean %q?", name, meant)
	}
	return nil, fmt.Errorf("there is no catalog for release %q; choose the nearest of %s", name, strings.Join(choices, ", "))
}

// ageOf returns the index of a release, or -1.
func ageOf(name string) int {
	for i := range releases {
		if name != "" && (strings.EqualFold(name, releases[i].name) || strings.EqualFold(name, releases[i].codeName)) {
			return i
		}
	}
	return -1
}

func builtIn(age int) *Catalog {
	r := &releases[age]
	r.once.Do(func() {
		text, err := releaseFiles.ReadFile("releases/" + r.name + ".json")
		must(err)
		r.catalog = readRelease(text)
		r.catalog.age = age
		r.catalog.correct()
	})
	return r.catalog
}

// must guards the reading of embedded data, all of which the tests read.
func must(err error) {
	if err != nil {
		panic("damaged built-in catalog: " + err.Error())
	}
}

// Release returns the name of the release that c describes.
func (c *Catalog) Release() string { return releases[c.age].name }

// AtLeast reports whether c describes that built-in release or a later one.
func (c *Catalog) AtLeast(release string) bool {
	age := ageOf(release)
	return age >= 0 && c.age >= age
}

// Elsewhere names the other releases that satisfy has, as in "releases 2025.1
// and later" or "releases up to zed". It returns "" if there are none.
func (c *Catalog) Elsewhere(has func(*Catalog) bool) string {
	var names []string
	var first, last int
	for age := range releases {
		if age != c.age && has(builtIn(age)) {
			if names == nil {
				first = age
			}
			names, last = append(names, releases[age].name), age
		}
	}
	switch {
	case len(names) == 0:
		return ""
	case len(names) == 1:
		return "release " + names[0]
	case len(names) != last-first+1:
		return "releases " + wording.List(names, "and")
	case last == len(releases)-1:
		return "releases " + names[0] + " and later"
	case first == 0:
		return "releases up to " + releases[last].name
	default:
		return "releases " + names[0] + " to " + releases[last].name
	}
}
