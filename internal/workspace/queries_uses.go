package workspace

// UsesAreAll reports whether Uses looks at every stack that a template is part of.
func (s *Snapshot) UsesAreAll(path string) bool { return len(s.Stacks(path)) <= maxUseStacks }
