package value_test

import (
	"testing"

	"heat-ls/internal/value"
)

func between(kind value.ConstraintKind, least, most string) value.Constraint {
	return value.Constraint{Kind: kind, Min: parse(least), Max: parse(most)}
}

func modulo(step, offset string) value.Constraint {
	return value.Constraint{Kind: value.Modulo, Step: parse(step), Offset: parse(offset)}
}

func among(list string) value.Constraint {
	c := value.Constraint{Kind: value.AllowedValues}
	for _, item := range parse(list).Items() {
		c.Allowed = append(c.Allowed, item)
	}
	return c
}

func custom(name string) value.Constraint { return value.Constraint{Kind: value.Custom, Text: name} }

func verdict(refusal *value.Refusal) string {
	switch {
	case refusal == nil:
		return "passes"
	case refusal.GaveUp:
		return "not checked"
	case refusal.Unsure:
		return "unsure"
	default:
		return "fails"
	}
}

func expectVerdict(t *testing.T, want string, c value.Constraint, typ value.PropertyType, read func(string) value.Value, texts ...string) {
	t.Helper()
	for _, text := range texts {
		if got := verdict(c.Check(read(text), typ)); got != want {
			t.Errorf("%q, which %s: %s, want %s", text, c.Describe(), got, want)
		}
	}
}

func TestConstraints(t *testing.T) {
	for _, c := range []struct {
		constraint value.Constraint
		typ        value.PropertyType
		good, bad  []string
	}{
		{between(value.Range, "1", "10"), value.NumberProperty, []string{"1", "10", `"5"`, "true"}, []string{"0", "10.5", `"x"`, "[]"}},
		{between(value.Range, "null", "9007199254740992.0"), value.NumberProperty, []string{"9007199254740992"}, []string{"9007199254740993"}},
		{between(value.Length, "1", "2"), value.StringProperty, []string{`"é😀"`, "[1]", `{"a": 1}`}, []string{`""`, `"abc"`, "[1, 2, 3]", "12"}},
		{modulo("2", "1"), value.NumberProperty, []string{"3", "-3", `"5"`, "3.0"}, []string{"4", "3.5"}},
		{modulo("-3", "-1"), value.NumberProperty, []string{"2", "-1"}, []string{"1"}},
		{among(`["4", 6, true]`), value.StringProperty, []string{"4", `"6"`, `"True"`}, []string{`"true"`, "6.0"}},
		{among(`["4", 6.0]`), value.NumberProperty, []string{"4.0", `"6"`}, []string{"5"}},
		{among(`[4, "x"]`), value.NumberProperty, nil, []string{"4"}},
		{among(`["yes"]`), value.BooleanProperty, []string{"true", `"on"`}, []string{"false"}},
		{among(`["a", 1]`), value.ListProperty, []string{"[]", `["a", 1.0]`}, []string{`["a", "1"]`}},
	} {
		expectVerdict(t, "passes", c.constraint, c.typ, parse, c.good...)
		expectVerdict(t, "fails", c.constraint, c.typ, parse, c.bad...)
	}
}

func TestCustomConstraints(t *testing.T) {
	for _, c := range []struct {
		name      string
		good, bad []string
	}{
		{"ip_addr",
			[]string{"192.0.2.1", "::", "2001:db8::1", "::ffff:192.0.2.1"},
			[]string{"192.0.2", "192.0.2.01", "192.0.2.256", "192.0.2.1/32", " 192.0.2.1", "fe80::1%eth0", ""}},
		{"net_cidr",
			[]string{"192.0.2.0/24", "192.0.2.7/24", "0.0.0.0/0", "2001:db8::/064", "2001:db8::/ffff::"},
			[]string{"192.0.2.0", "192.0.2/24", "192.0.2.0/33", "192.0.2.0/024", "192.0.2.0/255.255.255.0", "::/129", "::/f0f0::", ""}},
		{"ip_or_cidr",
			[]string{"192.0.2.1", "192.0.2.0/24"},
			[]string{"any"}},
		{"mac_addr",
			[]string{"fa:16:3e:00:12:34", "FA-16-3E-0-12-34", "fa16.3e00.1234", "fa163e001234"},
			[]string{"fa:16:3e:00:12", "fa:16-3e:00:12:34", "fa:16:3e:00:12:3g", ""}},
		{"dns_name",
			[]string{"", "web-1", "a.example.org.", "a.1"},
			[]string{"Web", "-a", "a_b", "a..b", "a.1."}},
		{"rel_dns_name",
			[]string{"web.shop"},
			[]string{"web."}},
		{"dns_domain",
			[]string{"", "example.org."},
			[]string{"example.org"}},
		{"iso_8601",
			[]string{"2031", "2031-1-5", "20310131T120000Z", "2031-01-31 12:00:00,5+05:30", "2032-02-29"},
			[]string{"2031-02-29", "203101", "2031-01-31T24:00", "2031-01-31T12:00+24:00", "soon"}},
		{"expiration", []string{""}, []string{"soon"}},
		{"cron_expression",
			[]string{"", "@daily", "*/5 1-3 1,15 jan-mar mon-fri", "0 0 l * 5#2", "0 0 * * 7 30"},
			[]string{"* * * *", "60 * * * *", "0 0 * foo *"}},
		{"timezone",
			[]string{"", "UTC", "Europe/Paris", "Etc/GMT+1"},
			[]string{"Paris", "UTC+1"}},
		{"json_string", []string{"", `{"a": 1}`}, []string{"{a: 1}"}},
		{"nova.flavor", []string{"only a cloud knows"}, nil},
	} {
		expectVerdict(t, "passes", custom(c.name), value.StringProperty, value.NewString, c.good...)
		expectVerdict(t, "fails", custom(c.name), value.StringProperty, value.NewString, c.bad...)
	}
}

func TestWhatDependsOnTheDateOrALibraryIsUnsure(t *testing.T) {
	for name, texts := range map[string][]string{
		"expiration":      {"2001-01-01", "2999-01-01T00:00:00Z"},
		"timezone":        {"europe/paris", "Europe/Atlantis"},
		"cron_expression": {"0 0 ? * *", "0 0 1 1 * 0 2031", "5-1 * * * *", "0 0 * * *#2"},
		"nova.network":    {"private"},
	} {
		expectVerdict(t, "unsure", custom(name), value.StringProperty, value.NewString, texts...)
	}
}

func TestConstraintsPassWhatIsNotKnown(t *testing.T) {
	text := value.NewUnknown(value.String)
	for _, c := range []struct {
		constraint value.Constraint
		given      value.Value
		want       string
	}{
		{between(value.Range, "1", "2"), text, "passes"},
		{between(value.Length, "1", "2"), text, "passes"},
		{among(`["a"]`), text, "passes"},
		{custom("ip_addr"), text, "passes"},
		{pattern("a"), text, "passes"},
		{among(`["a"]`), value.NewList(text), "passes"},
		{among(`["a"]`), value.NewList(text, parse(`"b"`)), "fails"},
		{between(value.Length, "0", "1"), value.NewList(text, text), "fails"},
		{between(value.Length, "0", "1"), value.NewList(text, value.NewEither(text, value.NewAbsent())), "passes"},
	} {
		if got := verdict(c.constraint.Check(c.given, value.StringProperty)); got != c.want {
			t.Errorf("%s, which %s: %s, want %s", value.Show(c.given), c.constraint.Describe(), got, c.want)
		}
	}
}

func TestRefusalsSayWhatIsAllowed(t *testing.T) {
	for _, c := range []struct {
		constraint              value.Constraint
		given, reason, nearMiss string
	}{
		{between(value.Range, "1", "65535"), "0", "must be from 1 to 65535", ""},
		{between(value.Length, "8", "null"), `"abc"`, "must have a length of at least 8, not 3", ""},
		{modulo("2", "1"), "4", "must be 1 plus a multiple of 2", ""},
		{among(`["tcp", "udp"]`), `"TCP"`, `must be "tcp" or "udp"`, "tcp"},
		{pattern(`\d+`), `"x"`, `must match the pattern "\d+"`, ""},
		{custom("timezone"), `"utc"`, "must be the name of a time zone, such as Europe/Paris", "UTC"},
	} {
		if got := c.constraint.Check(parse(c.given), value.StringProperty); got.Reason+got.Found != c.reason || got.NearMiss != c.nearMiss {
			t.Errorf("%s: got %q and %q", c.given, got.Reason, got.NearMiss)
		}
	}
}
