package discover

import (
	"slices"

	"heat-ls/internal/value"
)

// choices are what a file's references rest on where they may mean several places.
type choices struct {
	// tried are the places up to the one that exists, and taken identifies those that are not the first.
	tried []string
	taken uint64
}

func (p *planner) locate(from, base, reference string, into *choices) (string, bool) {
	places := p.Places(from, base, reference)
	if len(places) == 0 {
		return "", false
	}
	for i := 0; i < len(places) && len(places) > 1; i++ {
		p.fact(places[i])
		if into.tried = append(into.tried, places[i]); p.File(places[i]).Exists() {
			if i > 0 {
				into.taken = value.HashTexts(into.taken, from, reference, places[i])
			}
			return places[i], true
		}
	}
	return places[0], true
}

// eachChoices visits those of every file that has been outlined.
func (l *layout) eachChoices(visit func(path string, c *choices)) {
	for path, t := range l.templateOutlines {
		visit(path, &t.choices)
	}
	for path, e := range l.environmentOutlines {
		visit(path, &e.choices)
	}
}

// addChoosers adds to some changed files those whose references may now mean something else.
func (l *layout) addChoosers(changed map[string]bool) {
	var choosers []string
	l.eachChoices(func(path string, c *choices) {
		if slices.ContainsFunc(c.tried, func(place string) bool { return changed[place] }) {
			choosers = append(choosers, path)
		}
	})
	for _, path := range choosers {
		changed[path] = true
	}
}

func (l *layout) hashChoices() {
	l.eachChoices(func(_ string, c *choices) { l.mappingsHash ^= c.taken })
}
