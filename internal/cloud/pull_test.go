package cloud_test

import (
	"bytes"
	"cmp"
	"encoding/pem"
	"fmt"
	"io"
	"log"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"heat-ls/internal/catalog"
	"heat-ls/internal/cloud"
	"heat-ls/internal/cloud/cloudtest"
)

const passwordVariables = "OS_AUTH_URL=URL OS_USERNAME=ada OS_PASSWORD=SECRET OS_PROJECT_ID=p1"

func start(t *testing.T) *cloudtest.Server {
	s := cloudtest.New(t)
	s.Start()
	return s
}

func fill(s *cloudtest.Server, text string) string {
	return strings.NewReplacer("URL=URL", "URL="+s.URL+"/v3", " URL", " "+s.URL+"/v3", "=SECRET", "="+cloudtest.Secret, " SECRET", " "+cloudtest.Secret).Replace(text)
}

func setVariables(t *testing.T, s *cloudtest.Server, variables string) {
	for variable := range strings.FieldsSeq(fill(s, variables)) {
		name, text, _ := strings.Cut(variable, "=")
		t.Setenv(name, text)
	}
}

func write(t *testing.T, path, text string) {
	t.Helper()
	if err := os.WriteFile(path, []byte(text), 0o600); err != nil {
		t.Fatal(err)
	}
}

// settings say how to sign in. With an entry, that is the cloud "lab" of clouds.yaml.
type settings struct {
	variables, entry, secure string
	options                  cloud.Options
}

func (given settings) pull(t *testing.T, s *cloudtest.Server) (*catalog.Cloud, error) {
	setVariables(t, s, given.variables)
	if given.entry != "" {
		given.options.Cloud = cmp.Or(given.options.Cloud, "lab")
		write(t, os.Getenv("OS_CLIENT_CONFIG_FILE"), fill(s, "\uFEFFclouds:\r\n  lab: "+given.entry))
	}
	if given.secure != "" {
		write(t, os.Getenv("OS_CLIENT_SECURE_FILE"), fill(s, "clouds:\n  lab: "+given.secure))
	}
	return cloud.Pull(t.Context(), given.options)
}

func expectFailure(t *testing.T, err error, want string) {
	t.Helper()
	if err == nil || !strings.Contains(err.Error(), want) {
		t.Fatalf("got %v, want %q", err, want)
	}
	if strings.Contains(err.Error(), "correct") || strings.Contains(err.Error(), cloudtest.Token) {
		t.Errorf("the message shows a credential: %v", err)
	}
}

func TestPull(t *testing.T) {
	s := start(t)
	var steps []int
	given := settings{variables: passwordVariables, options: cloud.Options{Progress: func(done, total int) { steps = append(steps, total-done) }}}
	pulled, err := given.pull(t, s)
	if err != nil {
		t.Fatal(err)
	}
	if len(steps) != len(catalog.EveryTypeName())+1 || steps[len(steps)-1] != 0 {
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

func TestSignIn(t *testing.T) {
	typed := func(string) (string, error) { return cloudtest.Secret, nil }
	for name, c := range map[string]struct {
		given settings
		sent  string
	}{
		"an openrc file": {
			settings{variables: passwordVariables + " OS_USER_DOMAIN_NAME=staff OS_PROJECT_NAME=shop OS_PROJECT_DOMAIN_ID=d1"},
			`{"domain":{"name":"staff"},"name":"ada","password":"correct-horse"}}},"scope":{"project":{"id":"p1"}}`,
		},
		"a project in another domain": {
			settings{variables: passwordVariables + " OS_PROJECT_ID= OS_TENANT_NAME=shop OS_PROJECT_DOMAIN_NAME=sales"},
			`"project":{"domain":{"name":"sales"},"name":"shop"}`,
		},
		"both an ID and a name": {
			settings{variables: passwordVariables + " OS_USER_ID=u1 OS_USER_DOMAIN_NAME=staff"}, `"user":{"id":"u1","password"`,
		},
		"a token": {
			settings{variables: passwordVariables + " OS_PASSWORD= OS_TOKEN=SECRET OS_USER_DOMAIN_NAME=staff"}, `"methods":["token"]`,
		},
		"an application credential over an old password": {
			settings{variables: passwordVariables + " OS_PASSWORD=old OS_APPLICATION_CREDENTIAL_ID=a1 OS_APPLICATION_CREDENTIAL_SECRET=SECRET"},
			`"methods":["application_credential"]}}`,
		},
		"clouds.yaml over the variables": {
			settings{variables: passwordVariables, entry: "{region_name: north, auth: {auth_url: URL, username: bo, password: SECRET, project_name: lab}}"},
			`"name":"bo","password":"correct-horse"}}},"scope":{"project":{"domain":{"id":"default"},"name":"lab"}}`,
		},
		"a password in secure.yaml": {
			settings{entry: "{auth: {auth_url: URL, username: bo}}", secure: "{auth: {password: SECRET}}"}, `"name":"bo"`,
		},
		"a password in a variable": {
			settings{entry: "{auth: {auth_url: URL, username: bo}}", variables: "OS_PASSWORD=SECRET"}, `"name":"bo"`,
		},
		"a password that is typed": {
			settings{entry: "{auth: {auth_url: URL, username: bo}}", options: cloud.Options{AskPassword: typed}}, `"name":"bo"`,
		},
		"a region over the variable": {
			settings{variables: passwordVariables + " OS_REGION_NAME=south", options: cloud.Options{Region: "north"}}, `"name":"ada"`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t)
			if _, err := c.given.pull(t, s); err != nil || !strings.Contains(s.SignIn(), c.sent) {
				t.Errorf("got %v after sending %s", err, s.SignIn())
			}
		})
	}
}

func TestBadSettings(t *testing.T) {
	for want, given := range map[string]settings{
		"found no cloud to sign in to":            {},
		"found no clouds.yaml":                    {options: cloud.Options{Cloud: "lab"}},
		`cloud "lob" not found`:                   {entry: "{}", options: cloud.Options{Cloud: "lob"}},
		`it has no "auth" section`:                {entry: "{region_name: north}"},
		`"lab" has no auth_url`:                   {entry: "{auth: {username: bo}}"},
		"is malformed at line 2":                  {entry: "{auth: SECRET}"},
		"there is no password":                    {entry: "{auth: {auth_url: URL, username: bo}}"},
		"name no user":                            {variables: "OS_AUTH_URL=URL"},
		"credential has no secret":                {variables: "OS_AUTH_URL=URL OS_APPLICATION_CREDENTIAL_ID=a1"},
		"the credentials were refused (HTTP 401)": {variables: passwordVariables + " OS_PASSWORD=correct-pony"},
		"no public endpoint for Heat in west":     {variables: passwordVariables + " OS_REGION_NAME=west"},
		"no internal endpoint":                    {variables: passwordVariables + " OS_INTERFACE=internal"},
		"HTTP 404":                                {variables: passwordVariables + " OS_REGION_NAME=south"},
		"must start with https://":                {variables: passwordVariables + " OS_AUTH_URL=ada:correct-horse@keystone"},
	} {
		t.Run(want, func(t *testing.T) {
			_, err := given.pull(t, start(t))
			expectFailure(t, err, want)
		})
	}
}

func TestBadReplies(t *testing.T) {
	const (
		signIn   = "POST /v3/auth/tokens"
		list     = cloudtest.HeatPath + "/resource_types"
		listed   = list + "/Acme::Net::Firewall"
		unlisted = list + "/OS::Zun::Container"
	)
	reply := func(status int, body string) http.HandlerFunc {
		return func(w http.ResponseWriter, _ *http.Request) {
			w.WriteHeader(status)
			fmt.Fprint(w, body)
		}
	}
	cutOff := func(status int) http.HandlerFunc {
		return func(w http.ResponseWriter, r *http.Request) {
			w.Header().Set("Content-Length", "1000")
			reply(status, `{"properties": {`)(w, r)
		}
	}
	stall := func(_ http.ResponseWriter, r *http.Request) {
		_, _ = io.Copy(io.Discard, r.Body)
		<-r.Context().Done()
	}
	stallInBody := func(w http.ResponseWriter, r *http.Request) {
		fmt.Fprint(w, "{")
		w.(http.Flusher).Flush()
		stall(w, r)
	}
	elsewhere := func(w http.ResponseWriter, r *http.Request) {
		http.Redirect(w, r, "http://"+strings.Replace(r.Host, "127.0.0.1", "localhost", 1)+"/", http.StatusTemporaryRedirect)
	}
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
		"an outage is no lack":   {unlisted, reply(503, ""), "HTTP 503"},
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

func TestCertificates(t *testing.T) {
	s := cloudtest.New(t)
	s.Config.ErrorLog = log.New(io.Discard, "", 0)
	s.StartTLS()
	_, err := settings{variables: passwordVariables}.pull(t, s)
	expectFailure(t, err, "certificate is not trusted")
	if _, err := (settings{options: cloud.Options{Insecure: true}}).pull(t, s); err != nil {
		t.Errorf("without verifying: %v", err)
	}
	authority := filepath.Join(t.TempDir(), "ca.pem")
	write(t, authority, string(pem.EncodeToMemory(&pem.Block{Type: "CERTIFICATE", Bytes: s.Certificate().Raw})))
	t.Setenv("OS_CACERT", authority)
	if _, err := (settings{}).pull(t, s); err != nil {
		t.Errorf("with the authority: %v", err)
	}
}
