package yaql

import (
	"errors"
	"strings"
	"time"

	"github.com/dlclark/regexp2/v2"

	"heat-ls/internal/value/pyregexp"
)

// stepsPerPatternByte is the cost of compiling a regex.
const stepsPerPatternByte = 10

// pattern is a compiled Python regex.
type pattern struct {
	engine *regexp2.Regexp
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
	if p := ev.patterns[source]; p != nil {
		return p
	}
	ev.spend(stepsPerPatternByte * (len(source) + 10))
	translated, err := pyregexp.Translate(source)
	if err != nil && !errors.Is(err, errors.ErrUnsupported) {
		panic(ev.telling("the regex is not valid", "the regex is not valid: %v", err))
	} else if err != nil {
		panic(unsupported{})
	}
	engine, err := regexp2.Compile(translated)
	if err != nil {
		panic(unsupported{})
	}
	engine.MatchTimeout = MaxRegexTime
	p := &pattern{engine, len(engine.GetGroupNumbers()), strings.Contains(source, "(?P<")}
	ev.patterns[source] = p
	return p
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
