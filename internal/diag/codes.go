package diag

import "slices"

// Reading a file.
var (
	Syntax        = Define("syntax", Error, "The text is not YAML or JSON that Heat can read.")
	Encoding      = Define("encoding", Error, "The file is not UTF-8.")
	MergeConflict = Define("merge-conflict", Error, "The file holds the markers of an unfinished merge.")
	MissingFile   = Define("missing-file", Error, "A nested template, get_file target or registry target cannot be read.")
	NotChecked    = Define("not-checked", Hint, "Something cannot be looked at offline, and is taken on trust.")
	CheckerLimit  = Define("checker-limit", Warning, "Something is too large for heat-ls, and is left unchecked.")
	HeatLimit     = Define("heat-limit", Warning, "The stack passes one of Heat's default limits, which an operator can raise.")
)

// The shape of templates and environments.
var (
	BadVersion    = Define("bad-version", Error, "The template has no version, or one that Heat does not know.")
	UnknownKey    = Define("unknown-key", Error, "A section or key is not allowed here, or not in this template version.")
	MissingKey    = Define("missing-key", Error, "A definition lacks a key that it needs.")
	BadDefinition = Define("bad-definition", Error, "A section or definition has the wrong form.")
	BadConstraint = Define("bad-constraint", Error, "A parameter's constraint is malformed or does not suit its type.")
	NameClash     = Define("name-clash", Error, "A resource has the name of a parameter.")
	IgnoredKey    = Define("ignored-key", Warning, "Heat accepts the key and does nothing with it.")
	BadMerge      = Define("bad-merge", Error, "Environments cannot be merged with the strategies that they name.")
)

// Names and references.
var (
	UndefinedParameter = Define("undefined-parameter", Error, "No parameter has this name.")
	UndefinedResource  = Define("undefined-resource", Error, "No resource has this name.")
	UndefinedCondition = Define("undefined-condition", Error, "No condition has this name.")
	UnknownType        = Define("unknown-type", Error, "No resource type has this name.")
	UnknownProperty    = Define("unknown-property", Error, "The resource type has no such property.")
	UnknownAttribute   = Define("unknown-attribute", Error, "The resource has no such attribute or output.")
	DisabledResource   = Define("disabled-resource", Error, "Something that is in use refers to a resource whose condition is false.")
	DependencyCycle    = Define("dependency-cycle", Error, "Resources wait on each other, or conditions are defined by each other.")
	RecursiveTemplate  = Define("recursive-template", Error, "A template includes itself without end.")
)

// Functions.
var (
	BadArguments    = Define("bad-arguments", Error, "A function cannot work with these arguments.")
	RemovedFunction = Define("removed-function", Error, "This template version no longer has the function.")
	BadCondition    = Define("bad-condition", Error, "A condition does not give true or false, or uses a function that conditions cannot.")
	YaqlSyntax      = Define("yaql-syntax", Error, "A yaql expression cannot be parsed.")
	YaqlFailure     = Define("yaql-failure", Error, "A yaql expression fails on its data.")
)

// Values.
var (
	WrongType         = Define("wrong-type", Error, "A value cannot be converted to the type that is needed.")
	MissingProperty   = Define("missing-property", Error, "A required property is not given.")
	MissingParameter  = Define("missing-parameter", Error, "Nothing supplies a required parameter of a nested template.")
	OutOfRange        = Define("out-of-range", Error, "A number is outside its range or off its step.")
	BadLength         = Define("bad-length", Error, "A string, list or map is too short or too long.")
	NotAllowed        = Define("not-allowed", Error, "A value is not one of those allowed.")
	PatternMismatch   = Define("pattern-mismatch", Error, "A string does not match its pattern.")
	BadFormat         = Define("bad-format", Error, "A value is not a valid address, name, date or other checked format.")
	PropertyRule      = Define("property-rule", Error, "Properties break a rule that their resource type sets between them.")
	BadDeletionPolicy = Define("bad-deletion-policy", Error, "The resource cannot have this deletion policy.")
	TemplateMismatch  = Define("template-mismatch", Error, "A template does not fit the built-in type that the registry replaces with it.")
)

// Age.
var (
	DeprecatedProperty  = Define("deprecated-property", Hint, "The property is deprecated or hidden.")
	DeprecatedAttribute = Define("deprecated-attribute", Hint, "The attribute is deprecated or hidden.")
	DeprecatedType      = Define("deprecated-type", Warning, "The resource type is deprecated or hidden.")
	RetiredType         = Define("retired-type", Warning, "Heat keeps the type as a stub that accepts anything and creates nothing.")
)

// The use of heat-ls itself.
var (
	BadIgnore         = Define("bad-ignore", Warning, "A heat-ls comment is malformed or names no known rule.")
	UnusedEnvironment = Define("unused-environment", Warning, "An environment fits a stack of the settings, but no variant uses it.")
	SampleEnvironment = Define("sample-environment", Warning, "An environment is a sample, whose values fail until they are filled in.")
	BadSettings       = Define("bad-settings", Error, "The settings file .heat-ls.yaml has a mistake.")
)

// RefusesValue reports whether a finding of this code says that a value will not do.
func (c Code) RefusesValue() bool {
	return slices.Contains([]Code{WrongType, OutOfRange, BadLength, NotAllowed, PatternMismatch, BadFormat, BadArguments}, c)
}
