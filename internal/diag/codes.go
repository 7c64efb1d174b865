package diag

// Reading a file.
var (
	Syntax        = define("syntax", Error, "The text is not YAML or JSON that Heat can read.")
	Encoding      = define("encoding", Error, "The file is not UTF-8.")
	MergeConflict = define("merge-conflict", Error, "The file holds the markers of an unfinished merge.")
	MissingFile   = define("missing-file", Error, "A nested template, get_file target or registry target cannot be read.")
	NotChecked    = define("not-checked", Hint, "Something cannot be looked at offline, and is taken on trust.")
	CheckerLimit  = define("checker-limit", Warning, "Something is too large for heat-ls, and is left unchecked.")
	HeatLimit     = define("heat-limit", Warning, "The stack passes one of Heat's default limits, which an operator can raise.")
)

// The shape of templates and environments.
var (
	BadVersion    = define("bad-version", Error, "The template has no version, or one that Heat does not know.")
	UnknownKey    = define("unknown-key", Error, "A section or key is not allowed here, or not in this template version.")
	MissingKey    = define("missing-key", Error, "A definition lacks a key that it needs.")
	BadDefinition = define("bad-definition", Error, "A section or definition has the wrong form.")
	BadConstraint = define("bad-constraint", Error, "A parameter's constraint is malformed or does not suit its type.")
	NameClash     = define("name-clash", Error, "A resource has the name of a parameter.")
	IgnoredKey    = define("ignored-key", Warning, "Heat accepts the key and does nothing with it.")
	BadMerge      = define("bad-merge", Error, "Environments cannot be merged with the strategies that they name.")
)

// Names and references.
var (
	UndefinedParameter = define("undefined-parameter", Error, "No parameter has this name.")
	UndefinedResource  = define("undefined-resource", Error, "No resource has this name.")
	UndefinedCondition = define("undefined-condition", Error, "No condition has this name.")
	UnknownType        = define("unknown-type", Error, "No resource type has this name.")
	UnknownProperty    = define("unknown-property", Error, "The resource type has no such property.")
	UnknownAttribute   = define("unknown-attribute", Error, "The resource has no such attribute or output.")
	DisabledResource   = define("disabled-resource", Error, "Something that is in use refers to a resource whose condition is false.")
	DependencyCycle    = define("dependency-cycle", Error, "Resources wait on each other, or conditions are defined by each other.")
	RecursiveTemplate  = define("recursive-template", Error, "A template includes itself without end.")
)

// Functions.
var (
	BadArguments    = define("bad-arguments", Error, "A function cannot work with these arguments.")
	RemovedFunction = define("removed-function", Error, "This template version no longer has the function.")
	BadCondition    = define("bad-condition", Error, "A condition does not give true or false, or uses a function that conditions cannot.")
	YaqlSyntax      = define("yaql-syntax", Error, "A yaql expression cannot be parsed.")
	YaqlFailure     = define("yaql-failure", Error, "A yaql expression fails on its data.")
)

// Values.
var (
	WrongType         = define("wrong-type", Error, "A value cannot be converted to the type that is needed.")
	MissingProperty   = define("missing-property", Error, "A required property is not given.")
	MissingParameter  = define("missing-parameter", Error, "Nothing supplies a required parameter of a nested template.")
	OutOfRange        = define("out-of-range", Error, "A number is outside its range or off its step.")
	BadLength         = define("bad-length", Error, "A string, list or map is too short or too long.")
	NotAllowed        = define("not-allowed", Error, "A value is not one of those allowed.")
	PatternMismatch   = define("pattern-mismatch", Error, "A string does not match its pattern.")
	BadFormat         = define("bad-format", Error, "A value is not a valid address, name, date or other checked format.")
	PropertyRule      = define("property-rule", Error, "Properties break a rule that their resource type sets between them.")
	BadDeletionPolicy = define("bad-deletion-policy", Error, "The resource cannot have this deletion policy.")
	TemplateMismatch  = define("template-mismatch", Error, "A template does not fit the built-in type that the registry replaces with it.")
)

// Age.
var (
	DeprecatedProperty  = define("deprecated-property", Hint, "The property is deprecated or hidden.")
	DeprecatedAttribute = define("deprecated-attribute", Hint, "The attribute is deprecated or hidden.")
	DeprecatedType      = define("deprecated-type", Warning, "The resource type is deprecated or hidden.")
	RetiredType         = define("retired-type", Warning, "Heat keeps the type as a stub that accepts anything and creates nothing.")
)

// Mistakes that Heat lets through.
var (
	UnknownFunction    = define("unknown-function", Warning, "A map looks like a call, but this template version has no such function, so it is passed on as data.")
	StrayKey           = define("stray-key", Warning, "A function's name has another key beside it, so the map is passed on as data.")
	UnevaluatedCall    = define("unevaluated-call", Warning, "A call stands in a default, an environment or a string, where Heat evaluates nothing.")
	DuplicateKey       = define("duplicate-key", Warning, "A map has a key twice, and only the last value counts.")
	MisplacedKey       = define("misplaced-key", Warning, "A section or key has slipped into a description, or out of a str_replace text, and Heat does not use it.")
	NeverEqual         = define("never-equal", Warning, "A comparison is false whatever the parameters are.")
	BooleanText        = define("boolean-text", Warning, "A boolean reaches a script as True or False, where true or false is expected.")
	PlaceholderOverlap = define("placeholder-overlap", Warning, "A str_replace key also matches a part of a longer word.")
	UnusedPlaceholder  = define("unused-placeholder", Hint, "A str_replace key does not occur in the template text.")
	FloatingIPRace     = define("floating-ip-race", Warning, "A floating IP may be attached before its subnet is joined to the router.")
	DeadPath           = define("dead-path", Warning, "A path into an attribute or a parameter leads nowhere, and gives an empty value.")
	UnreplacedIndex    = define("unreplaced-index", Warning, "A group's index variable is misspelt, or stands where it is not replaced.")
	ChangedScalar      = define("changed-scalar", Warning, "YAML reads an unquoted scalar as something other than what it shows.")
	ListSpaces         = define("list-spaces", Warning, "A comma-delimited list has spaces around its commas, which stay in the items.")
	UnusedParameter    = define("unused-parameter", Hint, "Nothing reads the parameter.")
	UnusedCondition    = define("unused-condition", Hint, "Nothing uses the condition.")
)

// The use of heat-ls itself.
var (
	BadIgnore   = define("bad-ignore", Warning, "A heat-ls comment is malformed or names no known rule.")
	BadSettings = define("bad-settings", Error, "The settings file .heat-ls.yaml has a mistake.")
)
