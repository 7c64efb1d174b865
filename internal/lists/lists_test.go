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

func TestGroupsKeepTheOrder(t *testing.T) {
	got := Groups([]string{"b", "a", "B", "c", "A"}, strings.ToLower)
	if !slices.EqualFunc(got, [][]string{{"b", "B"}, {"a", "A"}, {"c"}}, slices.Equal) {
		t.Errorf("got %q", got)
	}
}

// A key may be costly: one is a whole plan as text.
func TestAKeyIsComputedOnce(t *testing.T) {
	for name, use := range map[string]func([]int, func(int) int){
		"ByKey":      func(items []int, key func(int) int) { ByKey(items, key) },
		"DistinctBy": func(items []int, key func(int) int) { DistinctBy(items, key) },
		"Groups":     func(items []int, key func(int) int) { Groups(items, key) },
	} {
		calls := 0
		use([]int{1, 2, 1}, func(item int) int { calls++; return item })
		if calls != 3 {
			t.Errorf("%s computes %d keys for 3 items", name, calls)
		}
	}
}

func TestReachEndsInACycle(t *testing.T) {
	edges := map[string][]string{"a": {"b", "c"}, "b": {"d", "a"}, "e": {"a"}}
	got := Reach([]string{"a", "a"}, func(name string) []string { return edges[name] })
	if !slices.Equal(got, []string{"a", "b", "c", "d"}) {
		t.Errorf("got %q", got)
	}
}

func TestFilterLeavesItsInput(t *testing.T) {
	all := []string{"", "a", "", "b"}
	if got := Filter(all, func(item string) bool { return item != "" }); !slices.Equal(got, []string{"a", "b"}) || all[0] != "" {
		t.Errorf("got %q, and left %q", got, all)
	}
}

func TestSortedSet(t *testing.T) {
	if got := SortedSet([]int{2, 1, 2}); !slices.Equal(got, []int{1, 2}) {
		t.Errorf("got %v", got)
	}
}
