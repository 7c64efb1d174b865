package analysis

import (
	"fmt"
	"slices"
)

// Questions is how many kinds of query there are.
const Questions = int(askMappings) + 1

func (r *Result) eachUnit(visit func(*Use, *unit)) {
	if r.Root != nil {
		r.Root.walk(func(u *Use) {
			for _, unit := range u.instance.units {
				visit(u, unit)
			}
		})
	}
}

// Forget makes the result's units look as if they had never asked one kind of query.
func (r *Result) Forget(kind int) {
	r.eachUnit(func(_ *Use, u *unit) {
		u.reads = slices.DeleteFunc(u.reads, func(r read) bool { return int(r.kind) == kind })
	})
}

// Units describes what each unit came to.
func (r *Result) Units() []string {
	var lines []string
	r.eachUnit(func(use *Use, u *unit) {
		line := fmt.Sprint(use.File, u.id, u.value.Hash(), len(u.findings))
		if u.member != nil {
			line += fmt.Sprint(" ", u.member.hash)
		}
		for _, c := range u.calls {
			line += fmt.Sprint(" ", c.file, c.inputs.Hash())
		}
		lines = append(lines, line)
	})
	slices.Sort(lines)
	return lines
}
