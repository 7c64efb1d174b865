package analysis

import (
	"context"
	"maps"
	"path/filepath"
	"slices"

	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/files"
	"heat-ls/internal/memo"
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
	"heat-ls/internal/value"
)

// Files is how analysis sees files: it does no I/O itself. Within one call of
// Analyze a path must always give the same File.
type Files interface {
	// File never returns nil; one that cannot be read says why.
	File(path string) *files.File
	// Locate turns a reference written in the file from into a path. Base is the
	// registry's base_url, if any. It fails for a URL that maps to no folder.
	Locate(from, base, reference string) (path string, ok bool)
	// RealPath follows the links in a path.
	RealPath(path string) string
}

// Stack is what `openstack stack create` would be given.
type Stack struct {
	Root         string
	Variant      string
	Environments []string
	// Arguments are values for the root's parameters. One has an origin if it is written in a file.
	Arguments []environment.Setting
	Catalog   *catalog.Catalog
	// Chosen says that the environments are all there is, as opposed to a guess.
	Chosen bool
	// Described says that the settings name the stack, so that its root needs every value.
	Described bool
	// Deferred parameters arrive at deployment. They are unknown at every depth,
	// unless a template passes them to its child.
	Deferred []string
	// Borrowed entries are lent to the registry by environments that are not part
	// of the stack. The stack's own entries beat them.
	Borrowed []Borrowed
	// Survivals are set for a stack that is updated, not created.
	Survivals []environment.Survival
	// Mappings must differ whenever Files.Locate may answer differently.
	Mappings uint64

	// isEnginesView says that the arguments are what the engine makes of the real ones.
	isEnginesView bool
}

// Borrowed names a general entry of an environment's registry.
type Borrowed struct{ Environment, Type string }

// Result is the outcome for one stack.
type Result struct {
	// Diagnostics are those of the root, its environments and all that they pull in.
	// One mistake may have several, which the report package merges.
	Diagnostics []diag.Diagnostic
	// Files are all paths asked for, missing ones too. The result holds until one changes.
	Files []string
	// Root is nil if the root cannot be read as a template.
	Root *Use

	uses       map[string][]*Use
	structures []*structure
	// enginesView keeps the instances of that second look in the cache.
	enginesView *Result
}

// setting is what all instances of a stack share.
type setting struct {
	catalog  *catalog.Catalog
	chosen   bool
	defaults map[string]environment.Setting
	deferred []string
	hash     uint64
}

// run is the state of one call of Analyze.
type run struct {
	budget
	cache   *Cache
	files   *fileLog
	setting *setting

	instances map[instanceKey]*instance
	// nesting is the chain of instances that are being built.
	nesting    []frame
	units      int
	interfaces memo.Map[string, *target]
	structures memo.Map[string, *structure]
	findings   []finding
	// endless are the templates that the client reads in a loop.
	endless map[string]bool
	// enginesArguments are set if the engine would take other values than the arguments.
	enginesArguments []environment.Setting
}

// fileLog notes which files are asked for.
type fileLog struct {
	Files
	seen memo.Map[string, *files.File]
}

func (l *fileLog) File(path string) *files.File {
	return l.seen.Get(path, func() *files.File { return l.Files.File(path) })
}

func (l *fileLog) paths() []string { return slices.Sorted(maps.Keys(l.seen)) }

func newRun(ctx context.Context, cache *Cache, source Files, setting *setting) *run {
	return &run{
		budget: budget{ctx: ctx}, cache: cache, setting: setting,
		files:     &fileLog{Files: source},
		instances: map[instanceKey]*instance{}, endless: map[string]bool{},
	}
}

// Analyze checks a stack. It fails only when ctx ends.
func (c *Cache) Analyze(ctx context.Context, source Files, stack Stack) (*Result, error) {
	r := newRun(ctx, c, source, &setting{catalog: stack.Catalog, chosen: stack.Chosen, deferred: stack.Deferred})
	result := &Result{}
	if root := r.files.File(stack.Root); root.Unreadable != "" {
		r.report(unreadable(root, root.Doc().Top(root.Path), root.Path))
	} else {
		result.Root = r.analyzeRoot(root, stack)
		result.uses = r.collect(result.Root)
	}
	if err := ctx.Err(); err != nil {
		return nil, err
	}
	result.Diagnostics, result.Files = diagnosticsOf(r.findings), r.files.paths()
	result.structures = slices.Collect(maps.Values(r.structures))
	if r.enginesArguments != nil {
		if err := c.addEnginesView(ctx, source, stack, result, r.enginesArguments); err != nil {
			return nil, err
		}
	}
	return result, nil
}

func (r *run) analyzeRoot(root *files.File, stack Stack) *Use {
	sent := r.newRequestBody()
	sent.addRoot(root)
	var environments []*environment.File
	for _, path := range stack.Environments {
		if env := sent.addEnvironment(r.files.File(path)); env != nil {
			environments = append(environments, env)
			// A mistake may have hidden a default or an entry, whose lack is then no second error.
			r.setting.chosen = r.setting.chosen && len(env.Doc.Errors) == 0 && !slices.ContainsFunc(env.Problems, diag.Diagnostic.IsError)
		}
	}
	sent.checkSize(root, stack.Arguments)
	if !isUsableTemplate(root) {
		r.reportStructure(root, template.Instantiated, true)
		return nil
	}

	merging := environment.Merging{TypeOf: sent.parameterType, Forgetful: !stack.Catalog.AtLeast("wallaby")}
	merged := merging.Merge(environments)
	r.report(merged.Problems...)
	sent.checkDefaults(environments)
	r.setting.defaults, r.setting.hash = merged.Defaults, merged.Hash
	for name, setting := range merged.Defaults {
		setting.Value = r.valueOf(setting)
		merged.Defaults[name] = setting
	}
	r.setting.hash = value.HashTexts(value.Mix(r.setting.hash, stack.Mappings), stack.Deferred...)
	inputs := r.rootInputs(root.Template(), merged, stack.Arguments)
	if stack.Described && len(environments) == len(stack.Environments) {
		r.checkUnset(root.Template(), inputs, environments, stack.Arguments)
	}
	if stack.Chosen && len(stack.Arguments) > 0 && !stack.isEnginesView {
		r.enginesArguments = r.compareArguments(root.Template(), environments, stack.Arguments, merging)
	}
	lender := &environment.File{}
	for _, b := range stack.Borrowed {
		entries := r.files.File(b.Environment).Environment().Entries
		if i := slices.IndexFunc(entries, func(e environment.Entry) bool { return e.Type == b.Type && e.IsGeneral() }); i >= 0 {
			lender.Entries = append(lender.Entries, entries[i])
		}
	}
	top := &call{sure: true, request: request{
		file:     root.Path,
		role:     asRoot,
		registry: environment.NewRegistry(slices.Insert(environments, 0, lender), stack.Catalog.Aliases()).AddSurvivals(stack.Survivals),
		inputs:   inputs,
	}}
	in, _ := r.instantiate(top)
	if in == nil || r.ctx.Err() != nil {
		return nil
	}
	r.checkStackLimits(in)
	return &Use{File: root.Path, Given: &stack, instance: in, call: top, files: r.files.Files, setting: r.setting}
}

// rootInputs gathers the values that the root is given, and refuses undeclared names.
func (r *run) rootInputs(root *template.Template, merged *environment.Merged, arguments []environment.Setting) value.Value {
	var inputs value.MapBuilder
	give := func(name string, v value.Value) {
		if root.Parameters.Get(name) != nil {
			inputs.Set(name, v)
			return
		}
		if !root.Parameters.Partial {
			place := v.Place(root.VersionPlace).AsKey()
			r.report(diag.New(diag.UndefinedParameter, place, "a value is given for %q, but %s has no such parameter",
				name, filepath.Base(root.File)).Suggesting(name, root.Parameters.Names).
				Repairing(diag.Repair{Action: diag.DeclareParameter, Text: name, File: root.File}))
		}
	}
	for _, name := range slices.Sorted(maps.Keys(merged.Parameters)) {
		give(name, r.valueOf(merged.Parameters[name]))
	}
	for _, argument := range arguments {
		if slices.Contains(root.Dialect.PseudoParameters, argument.Name) && argument.Value.Is(value.String) {
			inputs.Set(argument.Name, argument.Value) // as the stack's name is given beside its parameters
		} else {
			give(argument.Name, argument.Value)
		}
	}
	return inputs.Map()
}

// valueOf hides what an environment outside the workspace sets.
func (r *run) valueOf(setting environment.Setting) value.Value {
	if file := setting.Place.File; file != "" && r.files.File(file).Outside {
		return setting.Value.Marked(value.Hidden)
	}
	return setting.Value
}

func (r *run) report(diagnostics ...diag.Diagnostic) {
	for _, d := range diagnostics {
		r.findings = append(r.findings, finding{Diagnostic: d})
	}
}

// CheckEnvironment checks an environment by itself, with the files that its registry
// names. It also returns the paths that it asked for.
func CheckEnvironment(source Files, path string, cat *catalog.Catalog) (diagnostics []diag.Diagnostic, read []string) {
	r := newRun(context.Background(), NewCache(), source, &setting{catalog: cat})
	r.newRequestBody().addEnvironment(r.files.File(path))
	return diagnosticsOf(r.findings), r.files.paths()
}
