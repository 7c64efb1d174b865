package value

import (
	"strconv"
	"testing"
)

func TestTypingAPatternKeepsTheCacheBounded(t *testing.T) {
	for i := range 3000 {
		text := "a" + strconv.Itoa(i)
		if first := patternOf(text); patternOf(text) != first {
			t.Fatalf("%s was compiled twice", text)
		}
	}
	patterns.Lock()
	defer patterns.Unlock()
	if kept := len(patterns.byText); kept > 1024 {
		t.Errorf("%d patterns are kept", kept)
	}
}
