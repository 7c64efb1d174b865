package cloud_test

import (
	"encoding/pem"
	"io"
	"log"
	"net/http"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync/atomic"
	"testing"
	"time"

	"heat-ls/internal/cloud"
	"heat-ls/internal/cloud/cloudtest"
)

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
		"a named cloud over an openrc file": {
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
			settings{entry: "{auth: {auth_url: URL, username: bo}}", options: cloud.Options{Ask: typed}}, `"name":"bo"`,
		},
		"a region over the variable": {
			settings{variables: passwordVariables + " OS_REGION_NAME=south", options: cloud.Options{Region: "north"}}, `"name":"ada"`,
		},
		"a password from an openrc file for the same host": {
			settings{entry: "{auth: {auth_url: URL, username: bo}}", variables: passwordVariables}, `"name":"bo"`,
		},
		"loose variables over a named cloud": {
			settings{entry: "{auth: {auth_url: URL, username: bo, password: old, project_name: lab}}", variables: "OS_PASSWORD=SECRET OS_PROJECT_NAME=shop"},
			`"name":"shop"`,
		},
		"a token over a password": {
			settings{entry: "{auth: {auth_url: URL, username: bo, project_id: p1}}", variables: "OS_TOKEN=SECRET OS_PASSWORD=old"},
			`"methods":["token"],"token":{"id":"correct-horse"}},"scope":{"project":{"id":"p1"}}`,
		},
		"a token for single sign-on": {
			settings{entry: "{auth_type: v3oidcpassword, auth: {auth_url: URL, username: bo, password: old, project_id: p1}}", variables: "OS_TOKEN=SECRET"},
			`"methods":["token"]`,
		},
		"the password that auth_type asks for": {
			settings{variables: passwordVariables + " OS_AUTH_TYPE=password OS_TOKEN=old OS_APPLICATION_CREDENTIAL_ID=a1 OS_APPLICATION_CREDENTIAL_SECRET=old"},
			`"methods":["password"]`,
		},
		"an application credential by name": {
			settings{
				entry:     "{auth_type: v3applicationcredential, auth: {auth_url: URL, username: bo, application_credential_name: ci}}",
				variables: "OS_APPLICATION_CREDENTIAL_SECRET=SECRET",
			},
			`{"name":"ci","secret":"correct-horse","user":{"domain":{"id":"default"},"name":"bo"}}`,
		},
		"two factors": {
			settings{entry: "{auth_type: v3multifactor, auth: {auth_url: URL, user_id: u1, password: SECRET, auth_methods: [v3password, v3totp]}}", variables: "OS_PASSCODE=012345"},
			`"totp":{"user":{"id":"u1","passcode":"012345"}}`,
		},
		"a tenant in a default domain": {
			settings{entry: "{auth: {auth_url: URL, username: bo, password: SECRET, tenant_name: lab, default_domain_name: staff}}"},
			`{"domain":{"name":"staff"},"name":"bo","password":"correct-horse"}}},"scope":{"project":{"domain":{"name":"staff"},"name":"lab"}}`,
		},
		"dashed keys, and keys outside auth": {
			settings{entry: "{auth-url: URL, password: SECRET, auth: {username: bo, project-id: p1, allow_reauth: true}}"}, `"project":{"id":"p1"}`,
		},
		"numbers as they are written": {
			settings{entry: "{a: &id 0123, auth: {auth_url: URL, user_id: 1.50, password: SECRET, project_id: *id}}"},
			`"id":"1.50","password":"correct-horse"}}},"scope":{"project":{"id":"0123"}}`,
		},
		"a region's own values": {
			settings{
				entry:   "{regions: [south, {name: north, values: {auth: {username: cy}}}], auth: {auth_url: URL, username: bo, password: SECRET}}",
				options: cloud.Options{Region: "north"},
			},
			`"name":"cy"`,
		},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t)
			if _, err := c.given.pull(t, s); err != nil || !strings.Contains(s.SignIn(), c.sent) {
				t.Errorf("got %v after sending %s", err, s.SignIn())
			}
			if strings.Contains(s.SignIn(), `"old"`) {
				t.Errorf("a secret was sent without need: %s", s.SignIn())
			}
		})
	}
}

func TestBadSettings(t *testing.T) {
	for want, given := range map[string]settings{
		"found no cloud to sign in to":                       {},
		`there is no cloud "lob" in`:                         {entry: "{}", options: cloud.Options{Cloud: "lob"}},
		`"lab": they have no auth_url`:                       {entry: "{region_name: north}"},
		"secure.yaml is malformed at line 2":                 {entry: "{}", secure: "{auth: {password: *correct-horse}}"},
		`an auth_url for the profile "acme"`:                 {entry: "{profile: acme}"},
		"Heat's address is needed":                           {entry: "{auth_type: none, auth: {auth_url: URL}}"},
		`cannot sign in with the auth_type "v3oidcpassword"`: {variables: passwordVariables + " OS_AUTH_TYPE=v3oidcpassword"},
		"there is no token; set OS_TOKEN":                    {variables: passwordVariables + " OS_AUTH_TYPE=token"},
		"names another host): there is no password":          {entry: "{auth: {auth_url: URL, username: bo}}", variables: "OS_AUTH_URL=https://other.invalid OS_PASSWORD=SECRET"},
		"Heat in east":                                       {entry: "{regions: [east, north], auth: {auth_url: URL, username: bo, password: SECRET}}"},
		"clouds.yaml is malformed at line 2":                 {entry: "{auth: SECRET}"},
		"there is no password":                               {entry: "{auth: {auth_url: URL, username: bo}}"},
		"name no user":                                       {variables: "OS_AUTH_URL=URL"},
		"there is no application credential secret":          {variables: "OS_AUTH_URL=URL OS_APPLICATION_CREDENTIAL_ID=a1"},
		"the credentials were refused (HTTP 401)":            {variables: passwordVariables + " OS_PASSWORD=correct-pony"},
		"no public endpoint for Heat in west":                {variables: passwordVariables + " OS_REGION_NAME=west"},
		"no internal endpoint":                               {variables: passwordVariables + " OS_INTERFACE=internal"},
		"HTTP 404":                                           {variables: passwordVariables + " OS_REGION_NAME=south"},
		"must start with https://":                           {variables: passwordVariables + " OS_AUTH_URL=ada:correct-horse@keystone"},
	} {
		t.Run(want, func(t *testing.T) {
			_, err := given.pull(t, start(t))
			expectFailure(t, err, want)
		})
	}
}

func TestFiles(t *testing.T) {
	const lab = "clouds: {lab: {auth: {auth_url: URL, username: bo, password: SECRET}}}"
	for name, c := range map[string]struct {
		cloud string
		files map[string]string
		want  string
	}{
		"a secure.yaml of comments":   {"lab", map[string]string{"clouds.yml": lab, "secure.yaml": "# None yet.\n"}, ""},
		"a cloud only in secure.yaml": {"lab", map[string]string{"clouds.yaml": "", "secure.yaml": lab}, ""},
		"the only cloud":              {"", map[string]string{"clouds.yaml": lab, "secure.yaml": ""}, ""},
		"one of several":              {"", map[string]string{"clouds.yaml": lab, "secure.yaml": "clouds: {shop: {}}"}, "--os-cloud; clouds.yaml has lab, shop"},
		"UTF-16":                      {"lab", map[string]string{"clouds.yaml": "\xff\xfea\x00:\x00"}, "clouds.yaml is not saved as UTF-8"},
		"JSON": {"lab", map[string]string{
			"clouds.json": "{\n\t" + `"clouds":{"lab":{"auth":{"auth_url":"URL","username":"b\/o"}}}}`,
			"secure.json": `{"clouds":{"lab":{"auth":{"password":"SECRET"}}}}`,
		}, ""},
		"a profile": {"lab", map[string]string{
			"clouds-public.yaml": "public-clouds: {acme: {regions: [north], auth: {auth_url: URL, password: old}}}",
			"clouds.yaml":        "clouds: {lab: {profile: acme, auth: {username: bo}}}",
			"secure.yaml":        "clouds: {lab: {auth: {password: SECRET}}}",
		}, ""},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t)
			setVariables(t, s, "OS_CLIENT_CONFIG_FILE= OS_CLIENT_SECURE_FILE=")
			t.Chdir(t.TempDir())
			for path, text := range c.files {
				write(t, path, strings.NewReplacer("URL", s.URL+"/v3", "SECRET", cloudtest.Secret).Replace(text))
			}
			if _, err := (settings{options: cloud.Options{Cloud: c.cloud}}).connect(t, s); c.want != "" {
				expectFailure(t, err, c.want)
			} else if err != nil || s.SignIn() == "" {
				t.Errorf("got %v after sending %q", err, s.SignIn())
			}
		})
	}
}

func TestHeatWithoutKeystone(t *testing.T) {
	direct := cloud.Options{Endpoint: "HEAT"}
	for name, c := range map[string]struct {
		given settings
		want  string
	}{
		"a standalone Heat":      {settings{variables: "OS_USERNAME=ada OS_PASSWORD=pw OS_USER_DOMAIN_ID=d1", options: direct}, "X-Auth-User=ada X-Auth-Key=pw X-User-Domain-Id=d1"},
		"OS_NO_CLIENT_AUTH":      {settings{variables: "OS_AUTH_URL=URL OS_NO_CLIENT_AUTH=True OS_USERNAME=ada OS_PASSWORD=pw OS_ENDPOINT=HEAT"}, "X-Auth-User=ada X-Auth-Key=pw"},
		"a user alone":           {settings{variables: "OS_USERNAME=ada", options: direct}, "X-Auth-User=ada"},
		"a token and a password": {settings{variables: "OS_USERNAME=ada OS_PASSWORD=pw OS_TOKEN=t", options: direct}, "X-Auth-Token=t"},
		"none":                   {settings{entry: "{auth_type: none, auth: {endpoint: HEAT}}", variables: "OS_USERNAME=ada OS_PASSWORD=pw"}, ""},
		"admin_token":            {settings{entry: "{auth_type: admin_token, auth: {endpoint: HEAT, token: t}}"}, "X-Auth-Token=t"},
		"http_basic":             {settings{entry: "{auth_type: http_basic, auth: {endpoint: HEAT, username: a, password: b}}"}, "Authorization=Basic YTpi"},
	} {
		t.Run(name, func(t *testing.T) {
			s := start(t)
			sent := make(chan string, 1)
			s.Mux.HandleFunc(cloudtest.HeatPath+"/resource_types", func(w http.ResponseWriter, r *http.Request) {
				var headers []string
				for key := range strings.FieldsSeq("X-Auth-Token X-Auth-User X-Auth-Key X-User-Domain-Id Authorization") {
					if text := r.Header.Get(key); text != "" {
						headers = append(headers, key+"="+text)
					}
				}
				sent <- strings.Join(headers, " ")
				w.WriteHeader(http.StatusTeapot)
			})
			_, err := c.given.pull(t, s)
			expectFailure(t, err, "HTTP 418")
			if got := <-sent; got != c.want || s.SignIn() != "" {
				t.Errorf("Heat got %q and Keystone %q, want %q and nothing", got, s.SignIn(), c.want)
			}
		})
	}
}

func TestTheOnlyCloudIsNotUsedForAnEndpoint(t *testing.T) {
	s := start(t)
	write(t, os.Getenv("OS_CLIENT_CONFIG_FILE"), fill(s, "clouds: {lab: {auth: {auth_url: URL, username: bo, password: SECRET}}}"))
	if _, err := (settings{options: cloud.Options{Endpoint: "HEAT"}}).connect(t, s); err != nil || s.SignIn() != "" {
		t.Errorf("got %v after sending %q", err, s.SignIn())
	}
}

func TestBusyServer(t *testing.T) {
	dated := func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Date", "Mon, 02 Jan 2006 15:04:05 GMT")
		busy(429, "Mon, 02 Jan 2006 15:09:05 GMT")(w, r)
	}
	for name, c := range map[string]struct {
		refusal  http.HandlerFunc
		refusals int32
		waits    []time.Duration
		want     string
	}{
		"for a while":    {busy(429, "0"), 3, []time.Duration{0, 0, 0}, ""},
		"for good":       {busy(503, "0"), 4, []time.Duration{0, 0, 0}, "HTTP 503"},
		"without a time": {busy(503, "soon"), 1, []time.Duration{time.Second}, ""},
		"for an hour":    {busy(503, "3600"), 1, nil, "a wait of 1h0m0s"},
		"until a date":   {dated, 1, nil, "a wait of 5m0s"},
		"another fault":  {busy(500, "0"), 1, nil, "HTTP 500"},
	} {
		t.Run(name, func(t *testing.T) {
			s := cloudtest.New(t)
			var requests atomic.Int32
			s.Config.Handler = http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
				if requests.Add(1) <= c.refusals {
					c.refusal(w, r)
				} else {
					s.Mux.ServeHTTP(w, r)
				}
			})
			s.Start()
			var waits []time.Duration
			options := cloud.Options{Timeout: time.Minute, Waiting: func(_ string, delay time.Duration) { waits = append(waits, delay) }}
			if _, err := (settings{variables: passwordVariables, options: options}).connect(t, s); c.want != "" {
				expectFailure(t, err, c.want)
			} else if err != nil {
				t.Error(err)
			}
			if !slices.Equal(waits, c.waits) {
				t.Errorf("it waited %v, want %v", waits, c.waits)
			}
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
	const auth = "auth: {auth_url: URL, username: bo, password: SECRET}"
	for _, key := range []string{"verify: 'false'", "verify: no", "insecure: 'True'", "verify: '" + authority + "'", "cacert: '" + authority + "'"} {
		if _, err := (settings{entry: "{" + key + ", " + auth + "}"}).connect(t, s); err != nil {
			t.Errorf("%s: %v", key, err)
		}
	}
	_, err = settings{entry: "{verify: 'true', " + auth + "}"}.connect(t, s)
	expectFailure(t, err, "certificate is not trusted")
	t.Setenv("OS_CACERT", authority)
	if _, err := (settings{}).pull(t, s); err != nil {
		t.Errorf("with the authority: %v", err)
	}
}
