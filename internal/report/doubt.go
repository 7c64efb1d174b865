package report

import (
	"path/filepath"
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/discover"
	"heat-ls/internal/files"
	"heat-ls/internal/settings"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
)

// The reasons for doubt that come from what discovery could only guess.
var (
	chooseEnvironments = diag.Textf("choose the environments with -e or in %s", settings.FileName)

	guessedEnvironment = diag.Doubt{Why: diag.Textf("with the values of a guessed environment"), Remedy: chooseEnvironments}
	replacedDefault    = diag.Doubt{Why: diag.Textf("unless parameter_defaults replaces this default"), Remedy: chooseEnvironments}
	unseenCaller       = diag.Because("unless a caller passes other values").SettledBy("name its stack in %s", settings.FileName)
	unseenEnvironments = diag.Doubt{Why: diag.Textf("unless the environments of an unseen caller supply it"), Remedy: unseenCaller.Remedy, Slight: true}
	renderedFile       = diag.Doubt{Why: diag.Textf("unless it is rendered along with the Jinja sources that name files like it"), Slight: true}
	onlyText           = diag.Because("unless it is only the text of a get_file").SettledBy("name its stack in %s, or exclude it", settings.FileName)
	anotherMachine     = diag.Because("it may be on another machine").SettledBy("add it to the mappings in %s", settings.FileName)
)

// Weigh casts doubt on those findings of a stack that rest on a guess. To learn which
// do, it may ask for the stack's findings with some parameters unknown.
func (r *Reporter) Weigh(root *discover.Root, stack *discover.Stack, all []diag.Diagnostic, withUnknown func(parameters []string) ([]diag.Diagnostic, error)) ([]diag.Diagnostic, error) {
	if !stack.Guessed {
		return all, nil
	}
	lenders := stack.Lenders()
	var found []diag.Diagnostic
	for _, d := range all {
		switch file := d.Place.File; {
		case d.Code == diag.MissingParameter && r.mayArrive(d.Repair.Names):
			continue
		case d.Code == diag.MissingParameter && root.Open:
			d = d.Doubting(unseenEnvironments)
		case !d.IsError():
		case !stack.Paired && r.IsOnlyRead(root.Path):
			d = d.Doubting(onlyText)
		case r.isReplaceableDefault(root, d.Place):
			d = d.Doubting(replacedDefault)
		case d.Code == diag.UnknownType && r.definerOf(d.Place) != "":
			d = d.Doubting(diag.Doubt{Why: diag.Textf("unless %s is one of the environments", filepath.Base(r.definerOf(d.Place))), Remedy: chooseEnvironments})
		case slices.Contains(lenders, file), !stack.Paired && slices.Contains(stack.Environments, file):
			d = d.Doubting(guessedEnvironment)
		}
		found = append(found, d)
	}

	doubted, doubt := r.guessedParameters(root, stack), guessedEnvironment
	if root.Open {
		doubt = unseenCaller
	}
	if len(doubted) > 0 && slices.ContainsFunc(found, func(d diag.Diagnostic) bool { return mayRestOnValues(d, root.Path) }) {
		second, err := withUnknown(doubted)
		if err != nil {
			return nil, err
		}
		certain := map[identity]bool{}
		for _, d := range second {
			certain[identify(d)] = certain[identify(d)] || d.IsError()
		}
		for i, d := range found {
			if d.IsError() && !certain[identify(d)] {
				found[i] = d.Doubting(doubt)
			}
		}
	}
	if stack.Sample {
		r.summarizeSample(stack.Environments[0], found)
	}
	return found, nil
}

// identity tells a finding across stacks, whose messages for it may differ.
type identity struct {
	code       diag.Code
	file, path string
	part       syntax.Part
	span       syntax.Span
}

func identify(d diag.Diagnostic) identity {
	return identity{d.Code, d.Place.File, d.Place.Path.String(), d.Place.Part, d.Place.Span}
}

// Novelty tells whether findings add anything to those that it has seen.
type Novelty map[identity]diag.Severity

// Add reports whether a finding is new, or graver than before.
func (n Novelty) Add(d diag.Diagnostic) bool {
	key := identify(d)
	worst, seen := n[key]
	if !seen || Severity(d) < worst {
		n[key] = Severity(d)
	}
	return n[key] != worst
}

// guessedParameters lists those whose values a guess supplies.
func (r *Reporter) guessedParameters(root *discover.Root, stack *discover.Stack) []string {
	var names []string
	for _, path := range slices.Concat(stack.Environments, stack.Lenders()) {
		env, own := r.File(path).Environment(), slices.Contains(stack.Environments, path)
		settings := env.Defaults
		if own && stack.Paired {
			continue
		} else if own {
			settings = slices.Concat(env.Parameters, settings)
		}
		for _, setting := range settings {
			names = append(names, setting.Name)
		}
	}
	if root.Open {
		names = append(names, r.File(root.Path).Template().Parameters.Names...)
	}
	return slices.DeleteFunc(names, stack.HasArgument)
}

// mayRestOnValues reports whether d is an error that other values might mend. A root's
// syntax, and the names that it writes out, are wrong whatever they are.
func mayRestOnValues(d diag.Diagnostic, root string) bool {
	written := d.Code == diag.Syntax || (d.Code == diag.UndefinedParameter || d.Code == diag.UndefinedResource) && len(d.Related) == 0
	return d.IsError() && (!written || d.Place.File != root)
}

// summarizeSample puts one warning for the whole file in place of all that a sample's values cause.
func (r *Reporter) summarizeSample(path string, found []diag.Diagnostic) {
	top := r.Doc(path).Top(path)
	for i, d := range found {
		if d.Doubt != nil && d.Doubt.Why.String() == guessedEnvironment.Why.String() && (d.Place.File != path || d.Place.Path.Len() > 1) {
			found[i] = diag.New(diag.SampleEnvironment, top, "this is a sample, and fails as it is").
				Advising("fill it in, or exclude it in %s", settings.FileName).Relating(d.Place, "%s", summaryOf(d.Code))
			found[i].Scope = diag.PerFile
		}
	}
}

// isReplaceableDefault reports whether a place lies in a nested template's default
// that an environment of the workspace, or of an unseen caller, may take the place of.
func (r *Reporter) isReplaceableDefault(root *discover.Root, place syntax.Place) bool {
	steps := place.Path.Steps()
	if len(steps) < 3 || place.File == root.Path && !root.Open || r.Kind(place.File) != files.Template {
		return false
	}
	dialect := r.File(place.File).Template().Dialect
	return steps[0].Key == dialect.Parameters && steps[2].Key == dialect.ParameterKeys.Name(template.RoleDefault) &&
		(root.Open || r.IsDefaulted(steps[1].Key))
}

// definerOf returns an environment that has the type which is written at a place, or "".
// It may be one that was not guessed, or have the type for one resource only.
func (r *Reporter) definerOf(place syntax.Place) string {
	if name := r.Doc(place.File).Node(place.Path); name != nil {
		for _, entry := range r.Registry().Named(name.Text) {
			if entry.Place.File != place.File {
				return entry.Place.File
			}
		}
	}
	return ""
}

// mayArrive reports whether some environment has a default for each parameter.
func (r *Reporter) mayArrive(parameters []string) bool {
	return !r.Loaded() || len(parameters) > 0 && !slices.ContainsFunc(parameters, func(name string) bool { return !r.IsDefaulted(name) })
}

// Unlisted says that no variant uses an environment which fits a root of the settings, unless it is a sample.
func (r *Reporter) Unlisted(stack *discover.Stack) []diag.Diagnostic {
	if stack.Sample {
		return nil
	}
	path := stack.Environments[0]
	return []diag.Diagnostic{diag.New(diag.UnusedEnvironment, r.Doc(path).Top(path), "no variant of %s uses this environment", filepath.Base(stack.Root)).
		Advising("add one in %s, or exclude the file there", settings.FileName)}
}
