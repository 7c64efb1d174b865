// Package cloudtest runs a small OpenStack cloud on the loopback interface.
package cloudtest

import (
	"fmt"
	"io"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"strings"
	"sync"
	"testing"
)

// The only secret that the server accepts, as a password, a token or an
// application credential's, and the token that it gives for it.
const (
	Secret = "correct-horse"
	Token  = "issued-token"
)

// HeatPath is where the public Heat of region "north" is.
const HeatPath = "/north/v1/project"

var types = map[string]string{
	"Acme::Net::Firewall": `{"support_status": {"status": "SUPPORTED", "version": null},
		"properties": {
			"name": {"type": "string", "required": true, "description": "What it is called."},
			"rules": {"type": "list", "schema": {"*": {"type": "map", "schema": {
				"port": {"type": "integer", "constraints": [{"range": {"min": 1, "max": 65535}}]}}}}}},
		"attributes": {"address": {"type": "string"}, "show": {"type": "map"}}}`,
	"OS::Neutron::Port": `{"support_status": {"status": "SUPPORTED"},
		"properties": {"network": {"type": "string", "required": true}}, "attributes": {"show": {"type": "map"}}}`,
}

type fault struct {
	status int
	kind   string
}

var faults = map[string]fault{
	"OS::Heat::HARestarter": {http.StatusBadRequest, "NotSupported"},
	"OS::Trove::Instance":   {http.StatusBadRequest, "ResourceTypeUnavailable"},
	"OS::Nova::Flavor":      {http.StatusForbidden, "Forbidden"},
}

// Server is a cloud with two resource types and one project. It has not been started.
type Server struct {
	*httptest.Server
	// Mux takes handlers for narrower patterns, to make a request fail.
	Mux *http.ServeMux

	mu     sync.Mutex
	signIn string
}

// New returns a server that is closed with the test, and cuts the test off
// from the machine's own OpenStack settings.
func New(t *testing.T) *Server {
	for _, variable := range os.Environ() {
		if name, _, _ := strings.Cut(variable, "="); strings.HasPrefix(name, "OS_") {
			t.Setenv(name, "")
		}
	}
	folder := t.TempDir()
	for variable, name := range map[string]string{"OS_CLIENT_CONFIG_FILE": "clouds.yaml", "OS_CLIENT_SECURE_FILE": "secure.yaml"} {
		// The search would go on past a file that does not exist.
		path := filepath.Join(folder, name)
		if err := os.WriteFile(path, nil, 0o600); err != nil {
			t.Fatal(err)
		}
		t.Setenv(variable, path)
	}

	s := &Server{Mux: http.NewServeMux()}
	s.Server = httptest.NewUnstartedServer(s.Mux)
	t.Cleanup(s.Close)
	s.Mux.HandleFunc("/v3/auth/tokens", s.issueToken)
	s.Mux.HandleFunc(HeatPath+"/", serveHeat)
	for _, path := range []string{GlancePath, NovaPath, NeutronPath, CinderPath} {
		s.Mux.HandleFunc(path+"/", ServeServices)
	}
	return s
}

// SignIn returns the body of the last request for a token.
func (s *Server) SignIn() string {
	s.mu.Lock()
	defer s.mu.Unlock()
	return s.signIn
}

func (s *Server) issueToken(w http.ResponseWriter, r *http.Request) {
	body, _ := io.ReadAll(r.Body)
	s.mu.Lock()
	s.signIn = string(body)
	s.mu.Unlock()
	if !strings.Contains(string(body), `"`+Secret+`"`) {
		http.Error(w, "refused "+string(body), http.StatusUnauthorized)
		return
	}
	w.Header().Set("X-Subject-Token", Token)
	w.WriteHeader(http.StatusCreated)
	fmt.Fprint(w, strings.ReplaceAll(issued, "URL", s.URL))
}

// issued has a whole cloud in the region "north", a broken Heat in "south", and Nova alone in "small".
const issued = `{"token": {"project": {"id": "p1", "name": "shop", "domain": {"id": "default"}}, "catalog": [
	{"type": "orchestration", "endpoints": [
		{"interface": "public", "region": "north", "url": "URL` + HeatPath + `"},
		{"interface": "public", "region": "south", "url": "URL/south/v1/project"}]},
	{"type": "image", "endpoints": [{"interface": "public", "region": "north", "url": "URL/image"}]},
	{"type": "network", "endpoints": [{"interface": "public", "region": "north", "url": "URL/network/"}]},
	{"type": "volume", "endpoints": [{"interface": "public", "region": "north", "url": "URL/volume/v1/p1"}]},
	{"type": "volumev3", "endpoints": [{"interface": "public", "region": "north", "url": "URL` + CinderPath + `"}]},
	{"type": "compute", "endpoints": [
		{"interface": "public", "region": "north", "url": "URL` + NovaPath + `"},
		{"interface": "public", "region": "small", "url": "URL` + NovaPath + `"}]}]}}`

func serveHeat(w http.ResponseWriter, r *http.Request) {
	name := strings.TrimPrefix(r.URL.Path, HeatPath+"/resource_types/")
	switch {
	case r.Header.Get("X-Auth-Token") != Token:
		w.WriteHeader(http.StatusUnauthorized)
	case name == HeatPath+"/resource_types":
		fmt.Fprint(w, `{"resource_types": ["OS::Neutron::Port", {"resource_type": "Acme::Net::Firewall", "description": "Filters traffic."}]}`)
	case name == HeatPath+"/template_versions":
		fmt.Fprint(w, `{"template_versions": [{"version": "heat_template_version.2018-08-31", "aliases": ["heat_template_version.rocky"]}]}`)
	case types[name] != "":
		fmt.Fprint(w, types[name])
	default:
		refusal, ok := faults[name]
		if !ok {
			refusal = fault{http.StatusNotFound, "EntityNotFound"}
		}
		w.WriteHeader(refusal.status)
		fmt.Fprintf(w, `{"error": {"type": %q}}`, refusal.kind)
	}
}
