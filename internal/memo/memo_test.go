package memo

import "testing"

func TestAValueIsComputedOnce(t *testing.T) {
	for name, get := range map[string]func(int, func() int) int{"Map": new(Map[int, int]).Get, "Shared": new(Shared[int, int]).Get} {
		calls := 0
		var fibonacci func(n int) int
		fibonacci = func(n int) int {
			return get(n, func() int {
				if calls++; n < 2 {
					return n
				}
				return fibonacci(n-1) + fibonacci(n-2)
			})
		}
		if got := fibonacci(20); got != 6765 || calls != 21 {
			t.Errorf("%s gives %d after %d calls", name, got, calls)
		}
	}
}
