package diag_test

import (
	"fmt"
	"math/rand/v2"
	"slices"
	"strings"
	"testing"

	"heat-ls/internal/diag"
)

func TestNearMiss(t *testing.T) {
	candidates := strings.Fields("id ip mtu name names network networks image RAW enable_dhcp")
	for name, want := range map[string]string{
		"mut":          "mtu",
		"nmae":         "name",
		"imgae":        "image",
		"raw":          "RAW",
		"netwrk":       "network",
		"enabled_dchp": "enable_dhcp",
		"ix":           "id",
		"name":         "names",
		"x":            "",
		"":             "",
		"flavor":       "",
	} {
		if got := diag.NearMiss(name, candidates); got != want {
			t.Errorf("NearMiss(%q) = %q, want %q", name, got, want)
		}
	}
}

func TestOffering(t *testing.T) {
	for _, test := range []struct{ name, allowed, want string }{
		{"ingres", "ingress egress", `bad; did you mean "ingress"?`},
		{"sideways", "ingress egress", "bad; expected ingress or egress"},
		{"sideways", strings.Repeat("availability_zone ", 9), "bad; expected " + strings.Repeat("availability_zone, ", 3) + "availability_zone or 5 more"},
		{"sideways", "", "bad"},
	} {
		if got := (diag.Diagnostic{Message: diag.Textf("bad")}).Offering(test.name, strings.Fields(test.allowed)); got.Text().String() != test.want {
			t.Errorf("%q among %q gives %q, want %q", test.name, test.allowed, got.Text().String(), test.want)
		}
	}
}

func TestNameIndexFindsWhatComparingAllDoes(t *testing.T) {
	random := rand.New(rand.NewPCG(1, 2))
	names := make([]string, 300)
	for i := range names {
		for range random.IntN(8) {
			names[i] += string([]rune("abcAé")[random.IntN(5)])
		}
	}
	index := diag.NewNameIndex(names)
	for i, name := range names {
		want := slices.DeleteFunc(slices.Clone(names), func(other string) bool { return diag.Edits(strings.ToLower(name), strings.ToLower(other)) > i%4 })
		if got := index.Within(name, i%4); !slices.Equal(slices.Sorted(slices.Values(got)), slices.Sorted(slices.Values(want))) {
			t.Fatalf("within %d of %q: got %q, want %q", i%4, name, got, want)
		}
	}
}

func TestNearMissAmongMany(t *testing.T) {
	var names []string
	for i := range 500 {
		names = append(names, fmt.Sprint("server_name_", i))
	}
	for name, want := range map[string]string{"sever_name_42": "server_name_42", "svr_name_7": "server_name_7", "server_name_7": "server_name_0", "flavor": ""} {
		if got := diag.NearMiss(name, names); got != want {
			t.Errorf("NearMiss(%q) = %q, want %q", name, got, want)
		}
	}
}
