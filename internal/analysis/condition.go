package analysis

import (
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/lists"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

// negated is the bit by which a condition's identity differs from its opposite's.
const negated = 1

func (e *evaluation) condition(c *template.Condition) {
	e.unit.value = functions.Define(c.Expr, e.newScope())
	if e.unit.value.IsUnknown() {
		e.unit.identity = e.identify(c.Expr)
	}
}

// identify gives an undecided condition a number that is not 0, and is the same
// however the condition is named. That lets a branch know what holds inside it.
func (e *evaluation) identify(condition *functions.Expr) uint64 {
	if name := condition.Value; condition.Form == functions.Constant && name.Is(value.String) {
		if guard := e.ask(query{kind: askCondition, name: name.Str()}).guard; guard != 0 {
			return guard
		}
	}
	if condition.Form == functions.Call && condition.Function.Role == functions.JoinsConditions {
		// Only a negation has a single operand.
		switch operands := condition.Parts[0]; len(operands.Node.Items()) {
		case 0:
			return e.identify(operands) ^ negated
		case 1:
			return e.identify(operands.Item(0)) ^ negated
		}
	}
	if condition.Node == nil {
		return 2
	}
	return condition.Node.Hash<<2 | 2
}

// joinGuards identifies "both hold".
func joinGuards(a, b uint64) uint64 {
	if a == 0 || b == 0 || a == b {
		return max(a, b)
	}
	return value.Mix(a, b) | 2
}

func (b *builder) answerCondition(q query) answer {
	conditions, id := &b.template.Conditions, unitID{conditionUnit, q.name}
	switch {
	case conditions.Get(q.name) == nil:
		return undefined(diag.UndefinedCondition, "condition", q.name, conditions.Names, conditions.Partial)
	case q.blind:
		return answer{value: value.NewUnknown(value.Bool), guard: value.HashText(q.name)<<2 | 2}
	case b.waiting[id]:
		var loop []string
		for _, waiting := range b.active[slices.Index(b.active, id):] {
			if waiting.kind == conditionUnit {
				loop = append(loop, waiting.name)
			}
		}
		return failure(newProblem(diag.DependencyCycle, "conditions are defined by each other: %s -> %s", strings.Join(loop, " -> "), q.name))
	}
	if u := b.unit(id); u != nil {
		return answer{value: u.value, guard: u.identity}
	}
	return answer{value: value.NewUnknown(value.Bool)}
}

// usedUnits lists the units that Heat evaluates: a condition only on demand, and all others.
func (b *builder) usedUnits(all []*unit) []*unit {
	start := lists.Filter(all, func(u *unit) bool { return u.id.kind != conditionUnit })
	return lists.Reach(start, func(u *unit) (conditions []*unit) {
		for _, r := range u.reads {
			if r.kind == askCondition && !r.blind && b.units[unitID{conditionUnit, r.name}] != nil {
				conditions = append(conditions, b.units[unitID{conditionUnit, r.name}])
			}
		}
		return conditions
	})
}

// under decides an optional condition, and returns the scope for what it guards.
func (s *scope) under(condition *functions.Expr) (*scope, value.Answer) {
	if condition == nil {
		return s, value.Yes
	}
	holds := functions.Decide(condition, s)
	if holds == value.Maybe {
		return s.assuming(s.identify(condition)), holds
	}
	return s, holds
}

func (e *evaluation) resourceSwitch(r *template.Resource) {
	s, enabled := e.newScope().under(r.Condition)
	e.unit.value, e.unit.identity = enabled.Value(), s.guard()
}

// enabled says whether Heat creates a resource, and if that is undecided, under which guard.
func (b *builder) enabled(r *template.Resource) (value.Answer, uint64) {
	if r.Condition == nil {
		return value.Yes, 0
	}
	if u := b.unit(unitID{switchUnit, r.Name}); u != nil {
		return u.value.Truth(), u.identity
	}
	return value.Maybe, 0
}
