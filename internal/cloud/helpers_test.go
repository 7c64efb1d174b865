package cloud_test

import (
	"cmp"
	"fmt"
	"io"
	"net/http"
	"os"
	"strings"
	"testing"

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
	return strings.NewReplacer("URL=URL", "URL="+s.URL+"/v3", " URL", " "+s.URL+"/v3", "=SECRET", "="+cloudtest.Secret, " SECRET", " "+cloudtest.Secret, "HEAT", s.URL+cloudtest.HeatPath).Replace(text)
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
	progress                 cloud.Progress
}

func (given settings) connect(t *testing.T, s *cloudtest.Server) (*cloud.Connection, error) {
	setVariables(t, s, given.variables)
	given.options.Endpoint = fill(s, given.options.Endpoint)
	if given.entry != "" {
		given.options.Cloud = cmp.Or(given.options.Cloud, "lab")
		write(t, os.Getenv("OS_CLIENT_CONFIG_FILE"), fill(s, "\uFEFFclouds:\r\n  lab: "+given.entry))
	}
	if given.secure != "" {
		write(t, os.Getenv("OS_CLIENT_SECURE_FILE"), fill(s, "clouds:\n  lab: "+given.secure))
	}
	connection, err := cloud.Connect(t.Context(), given.options)
	if err == nil {
		t.Cleanup(connection.Close)
	}
	return connection, err
}

func (given settings) pull(t *testing.T, s *cloudtest.Server) (*catalog.Cloud, error) {
	connection, err := given.connect(t, s)
	if err != nil {
		return nil, err
	}
	return connection.Schema(t.Context(), given.report)
}

func (given settings) report(done, total int) {
	if given.progress != nil {
		given.progress(done, total)
	}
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

func reply(status int, body string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.WriteHeader(status)
		fmt.Fprint(w, body)
	}
}

func cutOff(status int) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Length", "1000")
		reply(status, `{"properties": {`)(w, r)
	}
}

func stall(_ http.ResponseWriter, r *http.Request) {
	_, _ = io.Copy(io.Discard, r.Body)
	<-r.Context().Done()
}

func stallInBody(w http.ResponseWriter, r *http.Request) {
	fmt.Fprint(w, "{")
	w.(http.Flusher).Flush()
	stall(w, r)
}

func elsewhere(w http.ResponseWriter, r *http.Request) {
	http.Redirect(w, r, "http://"+strings.Replace(r.Host, "127.0.0.1", "localhost", 1)+"/", http.StatusTemporaryRedirect)
}

func busy(status int, retryAfter string) http.HandlerFunc {
	return func(w http.ResponseWriter, _ *http.Request) {
		w.Header().Set("Retry-After", retryAfter)
		w.WriteHeader(status)
	}
}
