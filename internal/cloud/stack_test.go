package cloud_test

import (
	"errors"
	"net/http"
	"testing"

	"github.com/google/go-cmp/cmp"

	"heat-ls/internal/cloud"
	"heat-ls/internal/cloud/cloudtest"
)

// The replies have the shapes that Heat 19 gives.
const (
	stackPath     = cloudtest.HeatPath + "/stacks/shop/5f1c"
	stackTemplate = `{"heat_template_version": "rocky", "resources": {"z": {"type": "file:///src/node.yaml"}, "a": {"properties": {"value": [1.0, 12345678901234567890]}}}}`
	stackSettings = `{"parameters": {"password": "******", "pin": "1234", "zones": ["a", "b,c"]}, "parameter_defaults": {"key": "******", "size": 2}, "resource_registry": {"resources": {}, "file:///src/node.yaml": "file:///src/node.yaml"}}`
)

func readStack(t *testing.T, name string, replaced map[string]http.HandlerFunc) (*cloud.Stack, error) {
	s := start(t)
	for path, handler := range map[string]http.HandlerFunc{
		cloudtest.HeatPath + "/stacks/shop": func(w http.ResponseWriter, r *http.Request) {
			http.Redirect(w, r, stackPath+"?"+r.URL.RawQuery, http.StatusFound)
		},
		stackPath: where("resolve_outputs=false", reply(200, `{"stack": {"id": "5f1c", "stack_name": "shop", "stack_status": "UPDATE_COMPLETE",
			"parameters": {"OS::stack_name": "shop", "password": "******", "pin": "******", "token": "******", "zones": "a,b,c"}}}`)),
		stackPath + "/template":    reply(200, stackTemplate),
		stackPath + "/environment": reply(200, stackSettings),
		stackPath + "/files":       reply(200, `{"file:///src/boot.sh": "echo \u00e9\n", "file:///src/node.yaml": {"heat_template_version": "rocky"}}`),
	} {
		if other := replaced[path]; other != nil {
			handler = other
		}
		s.Mux.HandleFunc("GET "+path, handler)
	}
	connection, err := settings{variables: passwordVariables}.connect(t, s)
	if err != nil {
		t.Fatal(err)
	}
	return connection.Stack(t.Context(), name)
}

func TestStack(t *testing.T) {
	got, err := readStack(t, "shop", nil)
	want := &cloud.Stack{
		Status: "UPDATE_COMPLETE", Template: stackTemplate,
		Environment: `{"parameters":{"zones":["a","b,c"]},"parameter_defaults":{"size":2},"resource_registry":{"resources":{}}}`,
		Files:       map[string]string{"file:///src/boot.sh": "echo é\n", "file:///src/node.yaml": `{"heat_template_version": "rocky"}`},
		Masked:      []string{"key", "password", "pin"},
	}
	if diff := cmp.Diff(want, got); err != nil || diff != "" {
		t.Error(err, diff)
	}
}

func TestStackFails(t *testing.T) {
	const absent = "there is no such stack"
	for name, c := range map[string]struct {
		stack, path string
		handler     http.HandlerFunc
		want        string
	}{
		"another name":            {"shop?x", "", nil, absent},
		"a deleted stack":         {"shop", stackPath, reply(200, `{"stack": {"stack_status": "DELETE_COMPLETE"}}`), absent},
		"a proxy's 404":           {"shop", stackPath, reply(404, "<html>"), "HTTP 404"},
		"no stack in the reply":   {"shop", stackPath, reply(200, "{}"), "not in the form"},
		"a redirect":              {"shop", stackPath, elsewhere, "no credential is sent"},
		"no template":             {"shop", stackPath + "/template", reply(200, "null"), "not in the form"},
		"no environment":          {"shop", stackPath + "/environment", reply(200, "null"), "not in the form"},
		"a forbidden environment": {"shop", stackPath + "/environment", reply(403, ""), "not allowed"},
		"files that are cut off":  {"shop", stackPath + "/files", cutOff(200), "cut off"},
	} {
		t.Run(name, func(t *testing.T) {
			_, err := readStack(t, c.stack, map[string]http.HandlerFunc{c.path: c.handler})
			expectFailure(t, err, c.want)
			if errors.Is(err, cloud.ErrNoStack) != (c.want == absent) {
				t.Errorf("ErrNoStack does not fit %v", err)
			}
		})
	}
}
