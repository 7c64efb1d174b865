package diag

import (
	"fmt"
	"strings"

	"github.com/agnivade/levenshtein"
)

const (
	// maxListed is how many allowed names a message spells out.
	maxListed = 12
	// maxNameLength keeps the quadratic distance away from long text.
	maxNameLength = 200
)

// NearMiss returns the candidate that name is most likely a slip for, or "".
func NearMiss(name string, candidates []string) string {
	if len(name) > maxNameLength {
		return ""
	}
	lower := strings.ToLower(name)
	best, limit := "", min(1+len(name)/4, 3, len(name)-1)
	for _, candidate := range candidates {
		if candidate == name || len(candidate) > len(name)+limit || len(candidate) < len(name)-limit {
			continue
		}
		distance := Edits(lower, strings.ToLower(candidate))
		if distance < limit || distance == limit && (best == "" || candidate < best) {
			best, limit = candidate, distance
		}
	}
	return best
}

// Edits counts the edits between two names, with one swap of neighbours as one.
func Edits(a, b string) int {
	i := 0
	for i < min(len(a), len(b)) && a[i] == b[i] {
		i++
	}
	distance := levenshtein.ComputeDistance(a, b)
	if i+1 < min(len(a), len(b)) && a[i] == b[i+1] && a[i+1] == b[i] {
		return min(distance, 1+levenshtein.ComputeDistance(a[i+2:], b[i+2:]))
	}
	return distance
}

// Suggesting returns d with the near miss for name, if there is one.
func (d Diagnostic) Suggesting(name string, candidates []string) Diagnostic {
	if near := NearMiss(name, candidates); near != "" {
		d.Message += fmt.Sprintf("; did you mean %q?", near)
		d.Repair.NearMiss = near
	}
	return d
}

// Offering returns d with the near miss for name, or else with the names that are allowed.
func (d Diagnostic) Offering(name string, allowed []string) Diagnostic {
	if d = d.Suggesting(name, allowed); d.Repair.NearMiss == "" && len(allowed) > 0 {
		d.Message += "; expected " + OneOf(allowed)
	}
	return d
}

// OneOf writes names as "a, b or c", and cuts a long list short.
func OneOf(names []string) string { return enumerate(names, "or") }

// AllOf writes names as "a, b and c", and cuts a long list short.
func AllOf(names []string) string { return enumerate(names, "and") }

func enumerate(names []string, conjunction string) string {
	switch last := len(names) - 1; {
	case last < 1:
		return strings.Join(names, "")
	case last >= maxListed:
		return fmt.Sprintf("%s %s %d more", strings.Join(names[:maxListed-1], ", "), conjunction, last+2-maxListed)
	default:
		return strings.Join(names[:last], ", ") + " " + conjunction + " " + names[last]
	}
}
