package environment_test

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"heat-ls/internal/template/environment"
)

func registry(bodies ...string) *environment.Registry {
	for i, body := range bodies {
		bodies[i] = "resource_registry: {" + body + "}"
	}
	return environment.NewRegistry(read(bodies...), map[string]string{"OS::Quantum*": "OS::Neutron*", "OS::Heat::Value": "file:///etc/heat/value.yaml"})
}

func exists(name string) bool {
	return slices.Contains([]string{"OS::Heat::None", "OS::Heat::Value", "OS::Neutron::Net"}, name)
}

func describe(r environment.Resolution) string {
	kind := [...]string{"unresolved", "built-in", "template", "loop"}[r.Kind]
	return strings.Join(strings.Fields(fmt.Sprintln(kind, r.Name, len(r.Entries), r.From, r.Replaces)), " ")
}

func TestResolve(t *testing.T) {
	for _, c := range []struct{ entries, typeName, want string }{
		{"", "OS::Heat::None", "built-in OS::Heat::None 0"},
		{"", "A::B", "unresolved A::B 0"},
		{"", "child.yaml", "template child.yaml 0"},
		{"", "OS::Quantum::Net", "built-in OS::Neutron::Net 0"},
		{"OS::Neutron::Net: OS::Heat::None", "OS::Quantum::Net", "built-in OS::Neutron::Net 0"},
		{"A::B: C::D, C::D: child.yaml", "A::B", "template child.yaml 2 0.yaml"},
		{"A::B: C::D", "A::B", "unresolved C::D 1"},
		{"OS::Heat::Value: C::D", "OS::Heat::Value", "built-in OS::Heat::Value 0"},
		{"OS::Heat::Value: child.yaml", "OS::Heat::Value", "template child.yaml 1 0.yaml OS::Heat::Value"},
		{"A::B: OS::Heat::Value, OS::Heat::Value: child.yaml", "A::B", "template child.yaml 2 0.yaml"},
		{"A::B: child.yml", "A::B", "unresolved child.yml 1"},
		{"'A::*': 'OS::Heat::*'", "A::Value", "built-in OS::Heat::Value 1"},
		{"'A::*': OS::Heat::None, A::B: child.yaml", "A::B", "built-in OS::Heat::None 1"},
		{"'A::*': 'C::*', A::B: child.yaml", "A::B", "template child.yaml 1 0.yaml"},
		{"'OS::*': OS::Heat::None", "OS::Heat::Value", "built-in OS::Heat::None 1"},
		{"'*': OS::Heat::None", "child.yaml", "built-in OS::Heat::None 1"},
		{"'A::*': child.yaml", "A::B", "unresolved A::B 0"},
		{"'A::*': OS::Heat::None, resources: {web: {A::B: OS::Heat::Value}}", "A::B", "built-in OS::Heat::Value 1"},
		{"resources: {'w*': {A::B: OS::Heat::Value}}", "A::B", "unresolved A::B 0"},
		{"A::B: C::D, C::D: A::B", "A::B", "loop A::B 2"},
		{"OS::Heat::None: OS::Heat::None", "OS::Heat::None", "loop OS::Heat::None 1"},
	} {
		if got := describe(registry(c.entries).Resolve(c.typeName, "web", exists)); got != c.want {
			t.Errorf("%s under {%s}: got %q, want %q", c.typeName, c.entries, got, c.want)
		}
	}
	if got := registry("'A::*': 'A::A::*'").Resolve("A::B", "web", exists); got.Kind != environment.Loop {
		t.Errorf("a name that grows for ever gives %s", describe(got))
	}
}

func TestLaterFiles(t *testing.T) {
	r := registry("A::B: one.yaml, A::C: c.yaml, resources: {web: {A::B: own.yaml}}", "A::B: two.yaml, resources: {db: {hooks: pre-create}}")
	for name, want := range map[string]string{"A::B": "template two.yaml 1 1.yaml", "A::C": "template c.yaml 1 0.yaml"} {
		if got := describe(r.Resolve(name, "web", exists)); got != want {
			t.Errorf("%s: got %q, want %q", name, got, want)
		}
	}
}

func TestForChild(t *testing.T) {
	r := registry("OS::Heat::Value: wrap.yaml, A::B: b.yaml")
	if r.ForChild("web", r.Resolve("child.yaml", "web", exists)) != r {
		t.Error("a registry that does not change is copied")
	}
	child := r.ForChild("web", r.Resolve("OS::Heat::Value", "web", exists))
	if got := describe(child.Resolve("OS::Heat::Value", "inner", exists)); got != "built-in OS::Heat::Value 0" {
		t.Errorf("inside its wrapper, the type is %q", got)
	}
	if got := child.TypeNames(); !slices.Equal(got, []string{"A::B"}) {
		t.Errorf("the child has the types %q", got)
	}
	if sibling := r.ForChild("db", r.Resolve("OS::Heat::Value", "db", exists)); sibling.Hash() != child.Hash() || child.Hash() == r.Hash() {
		t.Error("the hash does not follow the entries in force")
	}

	r = registry("resources: {'w*': {x: {A::B: OS::Heat::None}, z: {A::B: OS::Heat::None}}, web: {x: {A::B: OS::Heat::Value}}}")
	for _, c := range [][3]string{{"web", "x", "OS::Heat::Value"}, {"web", "z", "OS::Heat::None"}, {"www", "x", "OS::Heat::None"}, {"db", "x", "A::B"}} {
		if got := r.ForChild(c[0], environment.Resolution{}).Resolve("A::B", c[1], exists).Name; got != c[2] {
			t.Errorf("%s in %s: got %s, want %s", c[1], c[0], got, c[2])
		}
	}
}

func TestFillsNamespace(t *testing.T) {
	r := registry("My::App::Web: web.yaml, 'Old::*': 'New::*', Plain: plain.yaml")
	for name, want := range map[string]bool{"My::App::Db": true, "Old::Thing": true, "My::Other": false, "My::App::Web::Part": false, "Other": false} {
		if r.FillsNamespace(name) != want {
			t.Errorf("FillsNamespace(%q) is %v", name, !want)
		}
	}
}

func BenchmarkResolve(b *testing.B) {
	var entries strings.Builder
	for i := range 1000 {
		fmt.Fprintf(&entries, "A::T%d: t%d.yaml, ", i, i)
	}
	r := registry(entries.String())
	for b.Loop() {
		r.ForChild("web", r.Resolve("A::T500", "web", exists))
	}
}
