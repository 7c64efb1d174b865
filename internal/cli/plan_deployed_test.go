package cli_test

import (
	"net/http"
	"os"
	"path"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"
	"github.com/rogpeppe/go-internal/txtar"

	"heat-ls/internal/cloud/cloudtest"
)

// TestPlanFromStack serves a script's recorded answers of Heat, to GET requests alone.
func TestPlanFromStack(t *testing.T) {
	const script, stacks = "../../testdata/script/deployed/plan.txtar", "GET " + cloudtest.HeatPath + "/stacks/"
	archive, err := txtar.ParseFile(script)
	if err != nil {
		t.Fatal(err)
	}
	server := cloudtest.New(t)
	serve := func(pattern string, status int, body []byte) {
		server.Mux.HandleFunc(stacks+pattern, func(w http.ResponseWriter, _ *http.Request) {
			w.Header().Set("Content-Type", "application/json")
			w.WriteHeader(status)
			_, _ = w.Write(body)
		})
	}
	serve("other", http.StatusNotFound, []byte(`{"error": {"type": "EntityNotFound"}}`))
	for _, file := range archive.Files {
		if folder, name := path.Split(file.Name); file.Name == "heat/stack" {
			serve("shop", http.StatusOK, file.Data)
		} else if folder == "heat/" {
			serve("shop/5f1c/"+name, http.StatusOK, file.Data)
		}
	}
	server.Start()
	t.Run("script", func(t *testing.T) {
		testscript.Run(t, testscript.Params{
			Files: []string{script}, UpdateScripts: *update, RequireExplicitExec: true,
			Cmds: map[string]func(*testscript.TestScript, bool, []string){"exits": exits, "unescape": unescape},
			Setup: func(env *testscript.Env) error {
				env.Vars = append(env.Vars, "GORACE=atexit_sleep_ms=0",
					"OS_CLIENT_CONFIG_FILE="+os.Getenv("OS_CLIENT_CONFIG_FILE"), "OS_CLIENT_SECURE_FILE="+os.Getenv("OS_CLIENT_SECURE_FILE"),
					"OS_AUTH_URL="+server.URL+"/v3", "OS_USERNAME=ada", "OS_PASSWORD="+cloudtest.Secret)
				return nil
			},
		})
	})
}
