package diag

// Definitions and environments.
var (
	IgnoredKey = define("ignored-key", Warning, "Heat accepts the key and does nothing with it.")
	BadMerge   = define("bad-merge", Error, "Environments cannot be merged with the strategies that they name.")
)
