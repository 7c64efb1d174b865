package lists

import (
	"slices"
	"strings"
	"testing"
)

func TestMapIsNeverNil(t *testing.T) {
	if Map(nil, strings.ToUpper) == nil {
		t.Error("got nil, which JSON would have as null")
	}
}

func TestDistinctKeepsTheFirst(t *testing.T) {
	if got := DistinctBy([]string{"b", "a", "B", "c"}, strings.ToLower); !slices.Equal(got, []string{"b", "a", "c"}) {
		t.Errorf("got %q", got)
	}
}

func TestReachEndsInACycle(t *testing.T) {
	edges := map[string][]string{"a": {"b", "c"}, "b": {"d", "a"}, "e": {"a"}}
	got := Reach([]string{"a", "a"}, func(name string) []string { return edges[name] })
	if !slices.Equal(got, []string{"a", "b", "c", "d"}) {
		t.Errorf("got %q", got)
	}
}
