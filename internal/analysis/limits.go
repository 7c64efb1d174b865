package analysis

// The limits of heat-ls itself. Past one, the rest of the stack is still checked.
const (
	// MaxMembers is how many differing members of one group are checked.
	MaxMembers = 2000
	// MaxNestedStacks is how many distinct nested stacks are checked under one root.
	MaxNestedStacks = 5000
	// MaxUnits is how many parameters, conditions, resources, members and outputs
	// the nested stacks under one root may have in all.
	MaxUnits = 400_000
	// MaxNesting is how many levels of templates and groups are followed.
	MaxNesting = 32
)

// The defaults of Heat's limits.
const (
	heatMaxDepth     = 5
	heatMaxResources = 1000
	heatMaxFileSize  = 512 << 10
	heatMaxRequest   = 1 << 20
)
