package value

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode"
	"unicode/utf8"

	"heat-ls/internal/value/pyregexp"
	"heat-ls/internal/wording"
)

// PatternTimeLimit is how long one allowed_pattern may take over one value.
const PatternTimeLimit = 250 * time.Millisecond

const (
	// maxTimeouts is on how many values a pattern may run out of time before it is no longer tried.
	maxTimeouts = 3
	// maxCachedPatterns bounds the cache, to which each keystroke in a pattern adds.
	maxCachedPatterns  = 1024
	shownPatternLength = 60
)

type pattern struct {
	// engine is nil if the pattern is invalid or cannot be run.
	engine *pyregexp.Regexp
	err    error

	mu      sync.Mutex
	tooSlow []uint64 // hashes of the values that ran out of time
}

// patterns is no memo.Table, which counts only the text: a compiled pattern is far larger, and has state.
var patterns struct {
	sync.Mutex
	byText map[string]*pattern
}

func patternOf(text string) *pattern {
	patterns.Lock()
	defer patterns.Unlock()
	if p := patterns.byText[text]; p != nil {
		return p
	}
	if patterns.byText == nil || len(patterns.byText) >= maxCachedPatterns {
		patterns.byText = map[string]*pattern{}
	}
	engine, err := pyregexp.Compile(text, true, PatternTimeLimit)
	if errors.Is(err, errors.ErrUnsupported) {
		err = nil
	}
	patterns.byText[text] = &pattern{engine: engine, err: err}
	return patterns.byText[text]
}

// CompilePattern returns an error if Python's re module refuses text.
func CompilePattern(text string) error { return patternOf(text).err }

// covers reports whether the first match at the start of text reaches its end.
func (p *pattern) covers(text string) Answer {
	hash := HashText(text)
	p.mu.Lock()
	hopeless := len(p.tooSlow) >= maxTimeouts || slices.Contains(p.tooSlow, hash)
	p.mu.Unlock()
	if hopeless {
		return Maybe
	}
	match, err := p.engine.FindStringMatch(text)
	if err != nil {
		p.mu.Lock()
		defer p.mu.Unlock()
		p.tooSlow = append(p.tooSlow, hash)
		return Maybe
	}
	return AnswerOf(match != nil && len(match.Runes()) == utf8.RuneCountInString(text))
}

func (c Constraint) checkPattern(v Value) *Refusal {
	if v.kind != String {
		return refuseUnless(v, String, func() string { return "must be a string, since it " + c.Describe() })
	}
	p := patternOf(c.Text)
	if p.engine == nil {
		return nil
	}
	switch p.covers(v.text) {
	case No:
		if !p.engine.Exact(v.text) {
			return nil
		}
		return c.refuse(v)
	case Maybe:
		reason := fmt.Sprintf("was not checked, because the pattern %s is too costly to run (the limit is %v)", showPattern(c.Text), PatternTimeLimit)
		return &Refusal{Reason: reason, Culprit: v, GaveUp: true}
	default:
		return nil
	}
}

// showPattern keeps backslashes single, as the author wrote them.
func showPattern(text string) string {
	if strings.ContainsFunc(text, func(r rune) bool { return !unicode.IsPrint(r) }) {
		return Show(NewString(text))
	}
	return `"` + wording.Shorten(text, shownPatternLength, "...") + `"`
}
