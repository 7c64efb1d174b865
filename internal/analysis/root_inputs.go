package analysis

import (
	"context"
	"maps"
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/files"
	"heat-ls/internal/lists"
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
	"heat-ls/internal/value"
)

var (
	unsetParameter = diag.Define("unset-parameter", diag.Warning,
		"A stack of the settings gives no value to a required parameter of its root.")
	overriddenParameter = diag.Define("overridden-parameter", diag.Warning,
		"An environment's parameters and --parameter both set a parameter, and Heat takes the environment's value.")
)

// checkUnset finds the root's parameters that a stack which is fully described leaves without a value.
// An argument that is null stands for one that arrives at deployment.
func (r *run) checkUnset(root *template.Template, inputs value.Value, environments []*environment.File, arguments []environment.Setting) {
	isMisspelt := func(p *template.Parameter) bool {
		return slices.ContainsFunc(r.findings, func(f finding) bool { return f.Repair.NearMiss == p.Name })
	}
	if len(root.Doc.Errors) > 0 || slices.ContainsFunc(environments, (*environment.File).IsDamaged) {
		return
	}
	for _, p := range root.Parameters.All {
		if slices.ContainsFunc(arguments, func(a environment.Setting) bool { return a.Name == p.Name }) {
			continue
		}
		given := inputs.Field(p.Name)
		if firstGiven(given, firstGiven(r.setting.defaults[p.Name].Value, p.Default)).Is(value.Null) &&
			p.Type != "" && !slices.Contains(r.setting.deferred, p.Name) && !isMisspelt(p) {
			r.report(diag.New(unsetParameter, p.Place.AsKey(), "nothing gives the parameter %q a value", p.Name).
				Advising("set it, or if it arrives at deployment, list it under deferred in %s", files.SettingsName))
		}
	}
}

// compareArguments holds the arguments, which heat-ls lets win, against what the engine does: it merges the
// environments over them. If that gives other values, it returns those, as arguments.
func (r *run) compareArguments(root *template.Template, environments []*environment.File, arguments []environment.Setting, merging environment.Merging) []environment.Setting {
	merging.Given = map[string]environment.Setting{}
	for _, a := range arguments {
		merging.Given[a.Name] = environment.Setting{Name: a.Name, Value: a.Value, Place: a.Value.Place(root.VersionPlace)}
	}
	merged, differs := merging.Merge(environments), false
	r.report(merged.Problems...)
	for i, f := range r.findings {
		if _, kept := merged.Parameters[f.Repair.Text]; f.Code == diag.UndefinedParameter && f.Repair.Action == diag.DeclareParameter && !kept {
			r.findings[i] = f.doubting(diag.Because("Heat drops it if --parameter is given too"))
		}
	}
	var taken []environment.Setting
	for _, name := range slices.Sorted(maps.Keys(merged.Parameters)) {
		p, setting := root.Parameters.Get(name), merged.Parameters[name]
		if p == nil {
			continue
		}
		taken = append(taken, environment.Setting{Name: name, Value: r.valueOf(setting)})
		if given, ok := merging.Given[name]; ok && !isSameValue(p, given.Value, setting.Value) {
			d := diag.New(overriddenParameter, setting.Place.AsKey(), "%q is also set as --parameter sets it, and Heat lets this environment's value win", name).
				Advising("move it to parameter_defaults, which --parameter beats")
			if given.Value.Origin() != nil {
				d = d.Relating(given.Place.AsKey(), "the value that Heat does not take")
			}
			r.report(d)
			differs = true
		}
	}
	if !differs {
		return nil
	}
	return taken
}

func isSameValue(p *template.Parameter, a, b value.Value) bool {
	if p.Type == "" || value.Equal(a, b) != value.No {
		return true
	}
	a, refusedA := p.Type.Convert(a)
	b, refusedB := p.Type.Convert(b)
	return refusedA == nil && refusedB == nil && value.Equal(a, b) != value.No
}

// addEnginesView adds to a result what the stack's findings are with the values that the engine takes.
func (c *Cache) addEnginesView(ctx context.Context, source Files, stack Stack, result *Result, taken []environment.Setting) (err error) {
	stack.Arguments, stack.isEnginesView = taken, true
	if result.enginesView, err = c.Analyze(ctx, source, stack); err != nil {
		return err
	}
	for i, d := range result.Diagnostics {
		failsThere := func(other diag.Diagnostic) bool {
			return other.IsError() && other.Code == d.Code && other.Place.Equal(d.Place)
		}
		if d.IsError() && !slices.ContainsFunc(result.enginesView.Diagnostics, failsThere) {
			result.Diagnostics[i] = d.Doubting(diag.Because("Heat takes the environment's value in its place"))
		}
	}
	for _, d := range result.enginesView.Diagnostics {
		isKnown := func(known diag.Diagnostic) bool {
			return known.Code == d.Code && known.Place.Equal(d.Place) && (!d.IsError() || known.IsError() || d.Code == diag.UndefinedParameter)
		}
		if !slices.ContainsFunc(result.Diagnostics, isKnown) {
			d.Note = "with the environment's value, which Heat lets win over --parameter"
			result.Diagnostics = append(result.Diagnostics, d)
		}
	}
	result.Files = lists.SortedSet(slices.Concat(result.Files, result.enginesView.Files))
	return nil
}
