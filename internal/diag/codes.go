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
	WrongType        = define("wrong-type", Error, "A value cannot be converted to the type that is needed.")
	MissingProperty  = define("missing-property", Error, "A required property is not given.")
	MissingParameter = define("missing-parameter", Error, "Nothing supplies a required parameter of a nested template.")
	OutOfRange       = define("out-of-range", Error, "A number is outside its range or off its step.")
	BadLength        = define("bad-length", Error, "A string, list or map is too short or too long.")
	NotAllowed       = define("not-allowed", Error, "A value is not one of those allowed.")
	PatternMismatch  = define("pattern-mismatch", Error, "A string does not match its pattern.")
	BadFormat        = define("bad-format", Error, "A value is not a valid address, name, date or other checked format.")
	PropertyRule     = define("property-rule", Error, "Properties break a rule that their resource type sets between them.")
	BadPolicy        = define("bad-policy", Error, "The resource cannot have this deletion policy.")
	TemplateMismatch = define("template-mismatch", Error, "A template does not fit the built-in type that the registry replaces with it.")
)

// Age.
var (
	DeprecatedProperty = define("deprecated-property", Hint, "The property or attribute is deprecated or hidden.")
	DeprecatedType     = define("deprecated-type", Warning, "The resource type is deprecated or hidden.")
	RetiredType        = define("retired-type", Warning, "Heat keeps the type as a stub that accepts anything and creates nothing.")
)
