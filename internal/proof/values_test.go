package proof

import (
	"testing"

	"heat-ls/internal/value"
)

// A call on a value that nothing names has no identity, so only its parts tell it from another.
func TestCallsOnANamelessUnknownDifferByTheirOtherArguments(t *testing.T) {
	call := func(argument string) value.Value {
		arguments := value.NewList(value.NewUnknown(value.String), value.NewString(argument))
		return value.NewUnknown(value.String).StandingFor(value.Term{Kind: value.CallTerm, Name: "list_join", Arguments: arguments})
	}
	for other, want := range map[string]bool{"a": true, "b": false} {
		c := &comparison{same: map[[2]*value.Term]bool{}}
		if got := c.values(call("a"), call(other)); got != want {
			t.Errorf("with %q for \"a\": same is %v", other, got)
		}
	}
}
