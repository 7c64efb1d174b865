package cli_test

import (
	"os"
	"testing"

	"github.com/rogpeppe/go-internal/testscript"

	"heat-ls/internal/cloud/cloudtest"
)

// TestPulls runs the scripts that need a cloud.
func TestPulls(t *testing.T) {
	server := cloudtest.New(t)
	server.Start()
	t.Run("scripts", func(t *testing.T) {
		testscript.Run(t, testscript.Params{
			Dir:                 "../../testdata/script/cloud",
			UpdateScripts:       *update,
			RequireExplicitExec: true,
			Cmds:                map[string]func(*testscript.TestScript, bool, []string){"exits": exits},
			Setup: func(env *testscript.Env) error {
				env.Vars = append(env.Vars, "GORACE=atexit_sleep_ms=0",
					"OS_CLIENT_CONFIG_FILE="+os.Getenv("OS_CLIENT_CONFIG_FILE"), "OS_CLIENT_SECURE_FILE="+os.Getenv("OS_CLIENT_SECURE_FILE"),
					"OS_AUTH_URL="+server.URL+"/v3", "OS_USERNAME=ada", "OS_PASSWORD="+cloudtest.Secret)
				return nil
			},
		})
	})
}
