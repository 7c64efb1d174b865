package diag

// Doubt is a reason why a mistake may do no harm after all. A finding that has one
// is reported more mildly, and says why.
type Doubt struct {
	// Why gives the reason, and Remedy what would settle it, if anything can.
	Why, Remedy Text
	// Slight makes a hint of the finding. Otherwise it is at most a warning.
	Slight bool
}

// Because returns a doubt with that reason.
func Because(format string, args ...any) Doubt { return Doubt{Why: Textf(format, args...)} }

// SettledBy returns the doubt with a remedy.
func (d Doubt) SettledBy(format string, args ...any) Doubt {
	d.Remedy = Textf(format, args...)
	return d
}

// Doubting returns d with a doubt, unless it is as mild already.
func (d Diagnostic) Doubting(doubt Doubt) Diagnostic {
	if d.IsError() || doubt.Slight && d.Severity != Hint {
		d.Doubt = &doubt
	}
	return d
}

// IsError reports whether d is an error that nothing casts doubt on.
func (d Diagnostic) IsError() bool { return d.Severity == Error && d.Doubt == nil }

// IsPastLimit reports whether d says that a limit of heat-ls left something unchecked.
func (d Diagnostic) IsPastLimit() bool { return d.Code == CheckerLimit }
