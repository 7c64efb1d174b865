package diag

import (
	"regexp"
	"strings"

	"github.com/agnivade/levenshtein"

	"heat-ls/internal/lists"
	"heat-ls/internal/wording"
)

const (
	// maxListed is about how many characters a list of names takes in a message.
	maxListed = 90
	// maxNameLength keeps the quadratic distance away from long text.
	maxNameLength = 200
	// maxCompared is how many candidates are compared one by one, without an index.
	maxCompared = 64
)

// NearMiss returns the candidate that name is most likely a slip for, or "".
func NearMiss(name string, candidates []string) string {
	if len(name) > maxNameLength {
		return ""
	}
	limit := min(1+len(name)/4, 3, len(name)-1)
	if len(candidates) <= maxCompared {
		return nearest(name, candidates, limit)
	}
	index := indexOf(candidates)
	for distance := min(1, limit); distance <= limit; distance++ {
		if best := nearest(name, index.Within(name, distance), limit); best != "" {
			return best
		}
	}
	return ""
}

func nearest(name string, candidates []string, limit int) (best string) {
	lower := strings.ToLower(name)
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
		return d.Meaning(near)
	}
	return d
}

// Meaning returns d with the name that was probably meant.
func (d Diagnostic) Meaning(near string) Diagnostic {
	d.Repair.NearMiss = near
	return d.Advising("did you mean %q?", near)
}

// Offering returns d with the near miss for name, or else with the names that are allowed.
func (d Diagnostic) Offering(name string, allowed []string) Diagnostic {
	if d = d.Suggesting(name, allowed); d.Repair.NearMiss == "" && len(allowed) > 0 {
		d = d.Advising("expected %s", OneOf(allowed))
	}
	return d
}

// OneOf writes names as "a, b or c", and cuts a long list short.
func OneOf(names []string) string { return enumerate(names, "or") }

// AllOf writes names as "a, b and c", and cuts a long list short.
func AllOf(names []string) string { return enumerate(names, "and") }

func enumerate(names []string, conjunction string) string {
	if len(names) < 2 {
		return strings.Join(names, "")
	}
	shown, width := 1, len(names[0])
	for ; shown < len(names)-1 && width+len(names[shown]) <= maxListed; shown++ {
		width += len(", ") + len(names[shown])
	}
	return wording.ShortList(names, shown, conjunction)
}

// Words lists, in lower case, the parts of a name that a pattern matches.
func Words(pattern *regexp.Regexp, name string) []string {
	return lists.Map(pattern.FindAllString(name, -1), strings.ToLower)
}

// HasInOrder reports whether a text has some letters in their order, with any others between.
func HasInOrder(text, letters string) bool {
	for _, letter := range letters {
		var found bool
		if _, text, found = strings.Cut(text, string(letter)); !found {
			return false
		}
	}
	return true
}
