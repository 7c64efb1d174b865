package meaning

import (
	"slices"

	"heat-ls/internal/template"
)

// IsAllowed reports whether a Choice is one of its site's, in any spelling that Heat accepts.
func (w Word) IsAllowed() bool {
	name := w.Name
	if w.Site.Role == template.RoleDeletionPolicy {
		name = w.Site.dialect().DeletionPolicies[name]
	}
	return slices.Contains(w.Site.Choices, name)
}
