package cloud_test

import (
	"bytes"
	"net/http"
	"slices"
	"strings"
	"testing"
	"time"

	"heat-ls/internal/catalog"
	"heat-ls/internal/cloud"
	"heat-ls/internal/cloud/cloudtest"
)

func TestSchema(t *testing.T) {
	s := start(t)
	var steps []int
	given := settings{variables: passwordVariables, progress: func(done, total int) { steps = append(steps, total-done) }}
	pulled, err := given.pull(t, s)
	if err != nil {
		t.Fatal(err)
	}
	if len(steps) != len(catalog.EveryTypeName())+2 || steps[len(steps)-1] != 0 {
		t.Errorf("progress took %d steps, and ended %d short", len(steps), steps[len(steps)-1])
	}
	if len(pulled.Types) != 2 || !slices.Equal(pulled.Versions["heat_template_version"], []string{"2018-08-31", "rocky"}) {
		t.Errorf("got %d types and the versions %v", len(pulled.Types), pulled.Versions)
	}
	if got := pulled.Types["Acme::Net::Firewall"].Description; got != "Filters traffic." {
		t.Errorf("the description is %q", got)
	}
	for name, want := range map[string]catalog.Absence{
		"OS::Heat::HARestarter": catalog.Concealed, "OS::Trove::Instance": catalog.NoService,
		"OS::Nova::Flavor": catalog.Withheld, "OS::Zun::Container": catalog.Missing,
	} {
		if got := pulled.Unlisted[name]; got != want {
			t.Errorf("%s is %q, want %q", name, got, want)
		}
	}

	again, err := settings{options: cloud.Options{Endpoint: s.URL + cloudtest.HeatPath}, variables: "OS_AUTH_URL= OS_TOKEN=" + cloudtest.Token}.pull(t, s)
	if err != nil {
		t.Fatal(err)
	}
	first, _ := pulled.Encode()
	if second, _ := again.Encode(); !bytes.Equal(first, second) {
		t.Error("a pull straight from Heat gave another file")
	}
	for _, private := range []string{cloudtest.Secret, cloudtest.Token, `"ada"`, "127.0.0.1"} {
		if bytes.Contains(first, []byte(private)) {
			t.Errorf("the file holds %s", private)
		}
	}
}

func TestBadReplies(t *testing.T) {
	const (
		signIn   = "POST /v3/auth/tokens"
		list     = cloudtest.HeatPath + "/resource_types"
		listed   = list + "/Acme::Net::Firewall"
		unlisted = list + "/OS::Zun::Container"
	)
	for name, c := range map[string]struct {
		pattern string
		handler http.HandlerFunc
		want    string
	}{
		"sign-in stalls":         {signIn, stall, "no whole answer in time"},
		"sign-in is cut off":     {signIn, cutOff(http.StatusCreated), "cut off"},
		"sign-in is redirected":  {signIn, elsewhere, "no credential is sent"},
		"listing is forbidden":   {list, reply(403, cloudtest.Token), "not allowed"},
		"listing is redirected":  {list, elsewhere, "no credential is sent"},
		"a circle of redirects":  {list, http.RedirectHandler(list, http.StatusFound).ServeHTTP, "in a circle"},
		"a web page":             {list, reply(200, "<html>"), "not in the form"},
		"no types":               {list, reply(200, "{}"), "not in the form"},
		"a type stalls":          {listed, stallInBody, "no whole answer in time"},
		"a type is cut off":      {listed, cutOff(http.StatusOK), "cannot read Acme::Net::Firewall"},
		"a type is empty":        {listed, reply(200, "null"), "not in the form"},
		"a type has a bad shape": {listed, reply(200, `{"properties": []}`), "not in the form"},
		"a listed type is gone":  {listed, reply(404, ""), "HTTP 404"},
		"the token expires":      {unlisted, reply(401, ""), "HTTP 401"},
		"an outage is no lack":   {unlisted, busy(503, "0"), "HTTP 503"},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t)
			s.Mux.HandleFunc(c.pattern, c.handler)
			given := settings{variables: passwordVariables}
			if strings.HasSuffix(name, "stalls") {
				given.options.Timeout = 300 * time.Millisecond
			}
			_, err := given.pull(t, s)
			expectFailure(t, err, c.want)
		})
	}
}
