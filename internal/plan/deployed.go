package plan

import (
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"heat-ls/internal/analysis"
	"heat-ls/internal/cloud"
	"heat-ls/internal/diag"
	"heat-ls/internal/discover"
	"heat-ls/internal/files"
	"heat-ls/internal/value"
	"heat-ls/internal/wording"
	"heat-ls/internal/workspace"
)

// FromDeployed plans the update of a stack from what Heat has of it.
func FromDeployed(ctx context.Context, deployed *cloud.Stack, after Deployment, options Options) (*Plan, error) {
	if err := checkDeclared(options.Set, after); err != nil {
		return nil, err
	}
	after, options.Set = after.with(options.Set), nil
	before, notes, err := deploymentOf(deployed, after)
	if err != nil {
		return nil, err
	}
	notes = append(notes, carryOver(before, &after)...)
	plan, err := Between(ctx, before, after, options)
	if err == nil {
		plan.Unseen = append(notes, plan.Unseen...)
	}
	return plan, err
}

// deploymentOf also gives notes on what is taken for granted.
func deploymentOf(deployed *cloud.Stack, after Deployment) (before Deployment, notes []string, err error) {
	folder := filepath.Join(filepath.VolumeName(after.Stack.Root)+string(filepath.Separator), "deployed")
	root, merged := filepath.Join(folder, "template"), filepath.Join(folder, "environment")
	texts := map[string]string{root: deployed.Template}
	for name, text := range deployed.Files {
		if path, ok := pathOfUpload(name, folder); ok {
			texts[path] = decoded(text, path, after)
		}
	}
	if texts[merged], err = withoutMasked(deployed); err != nil {
		return before, nil, fmt.Errorf("cannot read the environment of the stack %q: %w", deployed.Name, err)
	}
	options := workspace.Options{Release: after.CatalogWith(after.Stack.Root, after.Stack.Release).Release(), Isolated: true, Named: []string{root}, Environments: []string{merged}}
	snapshot := workspace.NewFrom(files.Texts(texts), []string{filepath.Dir(folder)}, options).Snapshot()

	var given struct{ Parameters map[string]any }
	_ = json.Unmarshal([]byte(deployed.Environment), &given) // withoutMasked has read it
	stack := &discover.Stack{Root: root, Environments: []string{merged}, Deferred: slices.Clone(deployed.MaskedDefaults)}
	for _, name := range deployed.Masked {
		if _, set := given.Parameters[name]; set {
			stack.Deferred = append(stack.Deferred, name)
		}
	}
	before = Deployment{snapshot, &discover.Root{Path: root, Stacks: []*discover.Stack{stack}}, stack}

	if !strings.HasSuffix(deployed.Status, "_COMPLETE") || strings.HasPrefix(deployed.Status, "ROLLBACK") {
		notes = append(notes, fmt.Sprintf("The stack's status is %q, so its resources may not match its template.", deployed.Status))
	}
	if len(stack.Deferred) > 0 {
		notes = append(notes, fmt.Sprintf("Taken to stay the same, since Heat masks the value: %s.", diag.AllOf(wording.Quoted(stack.Deferred))))
	}
	stack.Deferred = append(stack.Deferred, after.Stack.Deferred...) // they are as unknown as in the new version
	return before, notes, nil
}

// pathOfUpload places a file where the client found it, or in a folder if the client gave it a relative name.
func pathOfUpload(name, folder string) (string, bool) {
	switch parsed, err := url.Parse(name); {
	case err != nil || parsed.Scheme != "" && parsed.Scheme != "file":
		return "", false
	case strings.HasPrefix(parsed.Path, "/") && filepath.VolumeName(parsed.Path[1:]) != "":
		return filepath.Clean(parsed.Path[1:]), true
	case strings.HasPrefix(parsed.Path, "/"):
		return filepath.Clean(parsed.Path), true
	default:
		return filepath.Join(folder, parsed.Path), true
	}
}

// decoded undoes the base64 that the client sends for a file that is not UTF-8. Only the
// new version's file of that name can tell it from a file that holds base64.
func decoded(text, path string, after Deployment) string {
	for local := range after.Root.Reach {
		if filepath.Base(local) == filepath.Base(path) && !utf8.ValidString(after.File(local).Text) {
			if bytes, err := base64.StdEncoding.DecodeString(text); err == nil {
				return string(bytes)
			}
		}
	}
	return text
}

// withoutMasked gives the environment's parameters and registry, less the values that are not known.
func withoutMasked(deployed *cloud.Stack) (string, error) {
	var environment struct {
		Parameters map[string]json.RawMessage `json:"parameters,omitempty"`
		Defaults   map[string]json.RawMessage `json:"parameter_defaults,omitempty"`
		Registry   map[string]json.RawMessage `json:"resource_registry,omitempty"`
	}
	if err := json.Unmarshal([]byte(deployed.Environment), &environment); err != nil {
		return "", err
	}
	for _, name := range deployed.Masked {
		delete(environment.Parameters, name)
	}
	for _, name := range deployed.MaskedDefaults {
		delete(environment.Defaults, name)
	}
	for name, target := range environment.Registry {
		if quoted, _ := json.Marshal(name); string(quoted) == string(target) { // Heat lists each template as its own type
			delete(environment.Registry, name)
		}
	}
	text, err := json.Marshal(environment)
	return string(text), err
}

// carryOver keeps the deployed value of each parameter that now has neither a value nor a default.
func carryOver(before Deployment, after *Deployment) (notes []string) {
	var kept []analysis.Argument
	var names []string
	for _, setting := range before.File(before.Stack.Environments[0]).Environment().Parameters {
		p := after.File(after.Stack.Root).Template().Parameters.Get(setting.Name)
		if p != nil && p.Default.Is(value.Null) && !after.gives(p.Name) && !after.lists(p.Name, environmentDefaults) && !slices.Contains(after.Stack.Deferred, p.Name) {
			kept, names = append(kept, analysis.Argument{Name: p.Name, Value: setting.Value.From(nil).Marked(value.Hidden)}), append(names, p.Name)
		}
	}
	if *after = after.with(kept); names != nil {
		notes = append(notes, fmt.Sprintf("Taken as deployed, since no value is given: %s.", diag.AllOf(wording.Quoted(names))))
	}
	return notes
}
