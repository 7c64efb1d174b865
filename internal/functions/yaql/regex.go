package yaql

import (
	"errors"
	"strings"
	"time"

	"heat-ls/internal/value/pyregexp"
)

// stepsPerPatternByte is the cost of compiling a regex.
const stepsPerPatternByte = 10

// pattern is a compiled Python regex.
type pattern struct {
	engine *pyregexp.Regexp
	// groups counts the whole match too.
	groups int
	named  bool
}

// group is what a part of a regex matched. If it took no part, its text is nil and its ends are -1.
type group struct {
	text       object
	start, end int
}

// compile takes Python's letters for flags.
func (ev *evaluator) compile(source, flags string) *pattern {
	if flags != "" {
		source = "(?" + flags + ")" + source
	}
	return ev.patterns.Get(source, func() *pattern {
		ev.spend(stepsPerPatternByte * (len(source) + 10))
		engine, err := pyregexp.Compile(source, false, MaxRegexTime)
		if errors.Is(err, errors.ErrUnsupported) {
			panic(unsupported{})
		} else if err != nil {
			panic(ev.telling("the regex is not valid", "the regex is not valid: %v", err))
		}
		return &pattern{engine, len(engine.GetGroupNumbers()), strings.Contains(source, "(?P<")}
	})
}

// match returns the groups of the first match at or after from, or nil.
func (ev *evaluator) match(p *pattern, text []rune, from int) []group {
	ev.spend(2 * p.groups)
	start := time.Now()
	found, err := p.engine.FindRunesMatchStartingAt(text, from)
	if ev.regexTime += time.Since(start); err != nil || ev.regexTime > MaxRegexTime {
		panic(overLimit(ev.at, "matching regexes takes more than the limit of %v", MaxRegexTime))
	}
	if found == nil {
		return nil
	}
	groups := make([]group, p.groups)
	for i, g := range found.Groups() {
		groups[i] = group{nil, -1, -1}
		if len(g.Captures) > 0 {
			ev.spend(g.RuneLength / bytesPerStep)
			groups[i] = group{g.String(), g.RuneIndex, g.RuneIndex + g.RuneLength}
		}
	}
	return groups
}
