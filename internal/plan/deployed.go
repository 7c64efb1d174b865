package plan

import (
	"context"
	"encoding/base64"
	"fmt"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"heat-ls/internal/cloud"
	"heat-ls/internal/diag"
	"heat-ls/internal/discover"
	"heat-ls/internal/files"
	"heat-ls/internal/template/environment"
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
	before, notes := deploymentOf(deployed, after)
	notes = append(notes, carryOver(before, &after)...)
	plan, err := Between(ctx, before, after, options)
	if err == nil {
		plan.Unseen = append(notes, plan.Unseen...)
	}
	return plan, err
}

// deploymentOf also gives notes on what is taken for granted.
func deploymentOf(deployed *cloud.Stack, after Deployment) (before Deployment, notes []string) {
	folder := filepath.Join(filepath.VolumeName(after.Stack.Root)+string(filepath.Separator), "deployed")
	root, merged := filepath.Join(folder, "template"), filepath.Join(folder, "environment")
	texts := map[string]string{root: deployed.Template}
	for name, text := range deployed.Files {
		if path, ok := pathOfUpload(name, folder); ok {
			texts[path] = decoded(text, path, after)
		}
	}
	texts[merged] = deployed.Environment
	options := workspace.Options{Release: after.CatalogWith(after.Stack.Root, after.Stack.Release).Release(), Isolated: true, Named: []string{root}, Environments: []string{merged}}
	snapshot := workspace.NewFrom(files.Texts(texts), []string{filepath.Dir(folder)}, options).Snapshot()

	// What arrives at deployment is as unknown as in the new version.
	stack := &discover.Stack{Root: root, Environments: []string{merged}, Deferred: slices.Concat(deployed.Masked, after.Stack.Deferred)}
	before = Deployment{snapshot, &discover.Root{Path: root, Stacks: []*discover.Stack{stack}}, stack}

	if !strings.HasSuffix(deployed.Status, "_COMPLETE") || strings.HasPrefix(deployed.Status, "ROLLBACK") {
		notes = append(notes, fmt.Sprintf("The stack's status is %q, so its resources may not match its template.", deployed.Status))
	}
	if len(deployed.Masked) > 0 {
		notes = append(notes, fmt.Sprintf("Taken to stay the same, since Heat masks the value: %s.", diag.AllOf(wording.Quoted(deployed.Masked))))
	}
	return before, notes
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

// carryOver keeps the deployed value of each parameter that now has neither a value nor a default.
func carryOver(before Deployment, after *Deployment) (notes []string) {
	var kept []environment.Setting
	var names []string
	for _, setting := range before.File(before.Stack.Environments[0]).Environment().Parameters {
		p := after.File(after.Stack.Root).Template().Parameters.Get(setting.Name)
		if p != nil && p.Default.Is(value.Null) && !after.gives(p.Name) && !after.lists(p.Name, environmentDefaults) && !slices.Contains(after.Stack.Deferred, p.Name) {
			kept, names = append(kept, environment.Setting{Name: p.Name, Value: setting.Value.From(nil).Marked(value.Hidden)}), append(names, p.Name)
		}
	}
	if *after = after.with(kept); names != nil {
		notes = append(notes, fmt.Sprintf("Taken as deployed, since no value is given: %s.", diag.AllOf(wording.Quoted(names))))
	}
	return notes
}
