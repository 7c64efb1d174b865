package analysis

import "heat-ls/internal/functions"

// Scope returns what Eval reads from, for a caller that wants to see the reads.
// It is for one goroutine, and what is reported to it is dropped.
func (u *Use) Scope() functions.Scope { return u.scope() }
