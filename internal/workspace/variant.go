package workspace

import "slices"

// Variant returns the option's variant if it is in force, and "" if the settings lack it.
func (s *Snapshot) Variant() string {
	if choice := s.options.Variant; slices.ContainsFunc(s.Variants(), func(name string) bool { return selects(choice, name) }) {
		return choice
	}
	return ""
}
