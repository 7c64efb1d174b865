// Package all registers every family of rules.
package all

import (
	// Each import registers its rules.
	_ "heat-ls/internal/rules/boot"
	_ "heat-ls/internal/rules/capacity"
	_ "heat-ls/internal/rules/policy"
	_ "heat-ls/internal/rules/references"
	_ "heat-ls/internal/rules/security"
	_ "heat-ls/internal/rules/services"
)
