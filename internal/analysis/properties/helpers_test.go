package properties

import (
	"fmt"
	"strings"
	"testing"

	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

var (
	propertiesPlace = syntax.Place{File: "main.yaml"}
	ownerPlace      = propertiesPlace.Key("owner").AsKey()
)

// evaluated reads flow YAML in which some words stand for what functions give:
// UNSET is a string parameter with no value, ATTR an attribute, PLACEHOLDER the
// null that stands for one, ID_x a reference to x, FAILED and ABSENT themselves,
// and {IF: [a, b]}, {HIDDEN: a} and {PARAM: a} what their names say.
func evaluated(t testing.TB, text string) value.Value {
	t.Helper()
	doc := syntax.Parse("top: {" + text + "}")
	if len(doc.Errors) > 0 {
		t.Fatalf("%s: %v", text, doc.Errors)
	}
	return evaluate(value.FromNode(doc.Root.Get("top")), propertiesPlace)
}

func evaluate(v value.Value, place syntax.Place) value.Value {
	from := func(source value.Source) *value.Origin { return &value.Origin{Source: source, Place: place, Name: "x"} }
	switch word := v.Str(); {
	case word == "UNSET":
		return value.NewUnknown(value.String).From(from(value.Parameter))
	case word == "ATTR":
		return value.NewUnknown(value.Any).From(from(value.Attribute))
	case word == "PLACEHOLDER":
		return value.Value{}.From(from(value.Attribute))
	case word == "FAILED":
		return value.NewFailed()
	case word == "ABSENT":
		return value.NewAbsent()
	case strings.HasPrefix(word, "ID_"):
		return value.NewID("id of " + word[len("ID_"):]).From(from(value.Computed))
	case v.Len() == 0:
		return v.Written(place)
	}
	if inner, ok := v.Get("PARAM"); ok {
		return inner.From(from(value.Parameter))
	}
	if inner, ok := v.Get("HIDDEN"); ok {
		return inner.Marked(value.Hidden).From(from(value.Parameter))
	}
	if branches, ok := v.Get("IF"); ok {
		both := evaluate(branches, place.Key("IF"))
		return value.NewEither(both.Index(0), both.Index(1)).From(from(value.Computed))
	}
	items := make([]value.Value, v.Len())
	for i, item := range v.Items() {
		if v.Is(value.Map) {
			items[i] = evaluate(item, place.Key(v.Keys()[i]))
		} else {
			items[i] = evaluate(item, place.Item(i))
		}
	}
	if v.Is(value.Map) {
		return value.NewMap(v.Keys(), items).From(from(value.Assembled))
	}
	return value.NewList(items...).From(from(value.Assembled))
}

func release(t testing.TB, name string) *catalog.Catalog {
	t.Helper()
	c, err := catalog.Load(name)
	if err != nil {
		t.Fatal(err)
	}
	return c
}

// input makes an Input of "Type@release: properties". The release is zed unless
// it is named, and a type's "OS::" may be left out.
func input(t testing.TB, text string) Input {
	t.Helper()
	head, given, _ := strings.Cut(text, ": ")
	name, releaseName, named := strings.Cut(head, "@")
	if !named {
		releaseName = "zed"
	}
	if !strings.HasPrefix(name, "AWS::") {
		name = "OS::" + name
	}
	c := release(t, releaseName)
	if c.Type(name) == nil {
		t.Fatalf("%s has no type %s", releaseName, name)
	}
	return Input{Catalog: c, TypeName: name, Type: c.Type(name), Given: evaluated(t, given), Place: propertiesPlace, Owner: ownerPlace}
}

// summary writes findings as "code path", with a colon after a key's path and
// the severity before a finding that is milder than its code.
func summary(found []diag.Diagnostic) string {
	var lines []string
	for _, d := range found {
		line := fmt.Sprintf("%s %s", d.Code, d.Place.Path)
		if d.Place.Part == syntax.OnKey {
			line += ":"
		}
		if d.Doubt != nil {
			d.Severity = diag.Warning
		}
		if d.Severity != d.Code.Rule().Severity {
			line = d.Severity.String() + " " + line
		}
		lines = append(lines, line)
	}
	return strings.Join(lines, ", ")
}

type findingsCase struct{ given, want string }

func checkFindings(t *testing.T, adjust func(*Input), cases []findingsCase) {
	t.Helper()
	for _, c := range cases {
		in := input(t, c.given)
		if adjust != nil {
			adjust(&in)
		}
		if _, found := Check(in); summary(found) != c.want {
			t.Errorf("%s\n got %s\nwant %s\n%v", c.given, summary(found), c.want, found)
		}
	}
}
