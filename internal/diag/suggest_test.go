package diag_test

import (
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
