package diag

// Mistakes that Heat lets through.
var (
	UnknownFunction    = define("unknown-function", Warning, "A map looks like a call, but this template version has no such function, so it is passed on as data.")
	StrayKey           = define("stray-key", Warning, "A function's name has another key beside it, so the map is passed on as data.")
	UnevaluatedCall    = define("unevaluated-call", Warning, "A call stands in a default, an environment or a string, where Heat evaluates nothing.")
	DuplicateKey       = define("duplicate-key", Warning, "A map has a key twice, and only the last value counts.")
	MisplacedKey       = define("misplaced-key", Warning, "A section or key is indented into a description, where Heat does not read it.")
	NeverEqual         = define("never-equal", Warning, "A comparison is false whatever the parameters are.")
	BooleanText        = define("boolean-text", Warning, "A boolean reaches a script as True or False, where true or false is expected.")
	PlaceholderOverlap = define("placeholder-overlap", Warning, "A str_replace key also matches a part of a longer word.")
	UnusedPlaceholder  = define("unused-placeholder", Hint, "A str_replace key does not occur in the template text.")
	FloatingIPRace     = define("floating-ip-race", Warning, "A floating IP may be attached before its subnet is joined to the router.")
	DeadPath           = define("dead-path", Warning, "A path into an attribute or a parameter leads nowhere, and gives an empty value.")
	IndexVariable      = define("index-variable", Warning, "A group's index variable is misspelt, or stands where it is not replaced.")
	ChangedScalar      = define("changed-scalar", Warning, "YAML reads an unquoted scalar as something other than what it shows.")
	ListSpaces         = define("list-spaces", Warning, "A comma-delimited list has spaces around its commas, which stay in the items.")
	UnusedParameter    = define("unused-parameter", Hint, "Nothing reads the parameter.")
	UnusedCondition    = define("unused-condition", Hint, "Nothing uses the condition.")
	BadIgnore          = define("bad-ignore", Warning, "A heat-ls comment is malformed or names no known rule.")
)
