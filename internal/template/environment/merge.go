package environment

import (
	"errors"
	"fmt"
	"maps"
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

// The merge strategies, and the key that sets one for a whole file.
const (
	overwrite          = "overwrite"
	merge              = "merge"
	deepMerge          = "deep_merge"
	DefaultStrategyKey = "default"
)

// Strategies are the values allowed in parameter_merge_strategies.
var Strategies = []string{overwrite, merge, deepMerge}

// Merged are the parameter values that a list of environments gives.
type Merged struct {
	Parameters, Defaults map[string]Setting
	// Problems come from combining the files; those of each file stay with it.
	Problems []diag.Diagnostic
	// Hash covers content and places, but not positions.
	Hash uint64
}

func (f *File) readStrategies(node *syntax.Node, place syntax.Place) {
	if !node.Is(syntax.Map) {
		if !node.Is(syntax.Broken) {
			problem := template.WrongForm(diag.BadDefinition, node, place, StrategiesKey, "a map from parameter names to strategies")
			if root := f.Doc.Root; root.Get(ParametersKey) == nil && root.Get(DefaultsKey) == nil {
				problem = problem.Doubting(diag.Because("Heat reads it only once the file sets a parameter"))
			}
			f.report(problem)
		}
		return
	}
	f.strategies = map[string]Setting{}
	for _, setting := range f.readSettings(node, place) {
		f.strategies[setting.Name] = setting
		if name := setting.Value.Str(); setting.Value.Known() && !slices.Contains(Strategies, name) {
			f.report(diag.New(diag.IgnoredKey, setting.Place, "Heat ignores the unknown strategy %s", setting.Value).Offering(name, Strategies))
		}
	}
}

// strategy is how a parameter is merged, and what decided that.
type strategy struct {
	name  string
	place syntax.Place
}

// strategyFor returns the strategy that the file asks for, given the one that an earlier file fixed.
func (f *File) strategyFor(setting Setting, fixed map[string]strategy) strategy {
	fallback := strategy{overwrite, setting.Place.AsKey()}
	if s, ok := f.strategies[DefaultStrategyKey]; ok {
		fallback = strategy{s.Value.Str(), s.Place}
	}
	chosen, ok := fixed[setting.Name]
	if s, named := f.strategies[setting.Name]; named {
		chosen, ok = strategy{s.Value.Str(), s.Place}, true
	}
	if !ok || !slices.Contains(Strategies, chosen.name) {
		return fallback
	}
	return chosen
}

// Merging is how one stack's environments are combined.
type Merging struct {
	// TypeOf gives a parameter's type in any uploaded template, and "" if none declares it.
	TypeOf func(parameter string) value.ParameterType
	// Given are the request's own parameters, which the files are merged over.
	Given map[string]Setting
	// Forgetful is the way of Heat before Wallaby: the first file's strategies do not
	// count, and each later file has to repeat those of the files before it.
	Forgetful bool
}

type merger struct {
	*Merged
	Merging
	// fixed holds each parameter's strategy, which the first file that sets it decides.
	fixed map[string]strategy
}

// Merge combines environments in order.
func (how Merging) Merge(files []*File) *Merged {
	m := merger{&Merged{Parameters: map[string]Setting{}, Defaults: map[string]Setting{}}, how, map[string]strategy{}}
	maps.Copy(m.Parameters, how.Given)
	filled := map[string]syntax.Place{}
	for _, file := range files {
		m.add(m.Parameters, file.Parameters, file)
		m.add(m.Defaults, file.Defaults, file)
		for _, section := range []string{EncryptedKey, SinksKey} {
			place, fills := file.lists[section]
			if earlier, again := filled[section]; fills && again {
				m.Problems = append(m.Problems, diag.New(diag.BadMerge, place.AsKey(), "only one environment of a stack can fill %s", section).
					Relating(earlier.AsKey(), "first filled here"))
			} else if fills {
				filled[section] = place
			}
		}
	}
	return m.Merged
}

func (m *merger) add(into map[string]Setting, settings []Setting, file *File) {
	if len(settings) == 0 {
		return
	}
	first := len(into) == 0
	m.Hash = value.Mix(m.Hash, value.HashText(file.Name), value.HashText(settings[0].Place.Path.Parent.String()))
	for _, setting := range settings {
		parameterType := m.TypeOf(setting.Name)
		counts := parameterType != "" && !setting.Value.Is(value.Null)
		if !counts && !first {
			continue
		}
		if counts && (!first || !m.Forgetful) {
			if s := m.fix(setting, file); !first && (s.name == merge || s.name == deepMerge) {
				setting.Value = m.combine(into[setting.Name], setting, parameterType, s)
			}
		}
		into[setting.Name] = setting
		m.Hash = value.Mix(m.Hash, value.HashText(setting.Name), setting.Value.Hash())
	}
}

func (m *merger) fix(setting Setting, file *File) strategy {
	asked := file.strategyFor(setting, m.fixed)
	if m.Forgetful {
		asked = file.strategyFor(setting, nil)
	}
	earlier, ok := m.fixed[setting.Name]
	if !ok {
		m.fixed[setting.Name] = asked
		return asked
	}
	if asked.name != earlier.name {
		m.Problems = append(m.Problems, diag.New(diag.BadMerge, asked.place,
			"%q cannot change its strategy to %s: an earlier environment fixed %s", setting.Name, asked.name, earlier.name).
			Relating(earlier.place, "the strategy is fixed here"))
	}
	return earlier
}

// combine merges a setting into the earlier one, which has no name if there is none.
func (m *merger) combine(earlier, later Setting, parameterType value.ParameterType, s strategy) value.Value {
	if !earlier.Value.Known() || !later.Value.Known() {
		return value.NewFailed()
	}
	var merged value.Value
	var err error
	switch {
	case parameterType == value.JSONParameter:
		merged, err = mergeJSON(earlier.Value, later.Value, s.name == deepMerge)
	case parameterType == value.ListParameter:
		merged, err = mergeLists(earlier.Value, later.Value)
	case parameterType == value.StringParameter && earlier.Name == "":
		merged, err = concatenate(value.NewString(""), later.Value)
	case parameterType == value.StringParameter,
		parameterType == value.NumberParameter && earlier.Value.Is(value.String) && later.Value.Is(value.String):
		merged, err = concatenate(earlier.Value, later.Value)
	default:
		err = fmt.Errorf("a %s parameter can only be overwritten", parameterType)
	}
	if err == nil {
		return merged
	}
	problem := diag.New(diag.BadMerge, later.Place, "strategy %s fails for %q: %v", s.name, later.Name, err).Relating(s.place, "the strategy is set here")
	if earlier.Name != "" {
		problem = problem.Relating(earlier.Place, "the earlier value")
	}
	m.Problems = append(m.Problems, problem)
	return value.NewFailed()
}

func mismatch(earlier, later value.Value) error {
	return fmt.Errorf("this %s cannot be added to the earlier %s", later.Kind(), earlier.Kind())
}

// assembled gives a merged collection the later value's place, while its parts keep their own.
func assembled(merged, later value.Value) value.Value {
	return merged.From(&value.Origin{Source: value.Assembled, Place: later.Place(syntax.Place{})})
}

func concatenate(earlier, later value.Value) (value.Value, error) {
	if !earlier.Is(value.String) || !later.Is(value.String) {
		return later, mismatch(earlier, later)
	}
	return value.NewString(earlier.Str() + later.Str()).Like(later), nil
}

func mergeLists(earlier, later value.Value) (value.Value, error) {
	switch {
	case !later.Is(value.List | value.String):
		return later, fmt.Errorf("it takes a list or a string, not this %s", later.Kind())
	case earlier.Truth() == value.No:
		return later, nil
	case earlier.Kind() != later.Kind():
		return later, mismatch(earlier, later)
	case later.Is(value.String):
		return value.NewString(earlier.Str() + "," + later.Str()).Like(later), nil
	}
	return assembled(value.NewList(slices.Concat(earlier.Values(), later.Values())...), later), nil
}

// mergeJSON parses the later value if it is text. Heat does not do that for the earlier one.
func mergeJSON(earlier, later value.Value, deep bool) (value.Value, error) {
	if later.Str() != "" {
		parsed, err := value.ParseJSON(later.Str())
		if err != nil {
			return later, errors.New("the text is not JSON")
		}
		later = parsed.From(&value.Origin{Source: value.Computed, Place: later.Place(syntax.Place{})})
	}
	return mergeMaps(earlier, later, deep)
}

func mergeMaps(earlier, later value.Value, deep bool) (value.Value, error) {
	switch {
	case earlier.Truth() == value.No:
		return later, nil
	case !later.Is(value.Map):
		return later, mismatch(earlier, later)
	}
	var merged value.MapBuilder
	for key, item := range earlier.Entries() {
		merged.Set(key, item)
	}
	changed := false
	for key, item := range later.Entries() {
		if item.Is(value.Null) {
			continue
		}
		if !earlier.Is(value.Map) {
			return later, mismatch(earlier, later)
		}
		var err error
		switch before, had := earlier.Get(key); {
		case !deep || !had:
		case item.Is(value.Map):
			item, err = mergeMaps(before, item, true)
		case item.Is(value.List):
			item, err = mergeLists(before, item)
		case item.Is(value.String):
			item, err = concatenate(before, item)
		}
		if err != nil {
			return later, err
		}
		merged.Set(key, item)
		changed = true
	}
	if !changed {
		return earlier, nil
	}
	return assembled(merged.Map(), later), nil
}
