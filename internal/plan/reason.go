package plan

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"heat-ls/internal/value"
)

// maxHops is how many resources of a chain of causes are named.
const maxHops = 6

// story is a chain of causes, from the edit onwards.
type story struct {
	at      Spot
	edit    string
	hops    []string
	through []string
}

func (s story) String() string { return strings.Join(append([]string{s.edit}, s.hops...), ", which ") }

// then adds what happens to a resource. A long chain keeps its start and its end.
func (s story) then(hop, address string) story {
	s.hops, s.through = append(slices.Clip(s.hops), hop), append(slices.Clip(s.through), address)
	if len(s.hops) > maxHops {
		s.hops = slices.Concat(s.hops[:2], []string{"changes others"}, s.hops[4:])
		s.through = slices.Concat(s.through[:2], s.through[3:])
	}
	return s
}

// shown is p, or the nearest resource above it that may be listed.
func (p *pair) shown() *pair {
	shown := p
	for above := p.parent; above != nil; above = above.parent {
		if above.sealed {
			shown = above
		}
	}
	return shown
}

// name is how a message calls a resource.
func (u *update) name(p *pair) string {
	if shown := p.shown(); shown != p {
		return "a resource in " + strconv.Quote(shown.address)
	}
	return strconv.Quote(p.address)
}

// action gives the likelier action, and the worst.
func (p *pair) action() (likelier, worst Action) {
	for _, o := range p.outcomes {
		if worst = max(worst, o.action); o.chance >= likely {
			likelier = max(likelier, o.action)
		}
	}
	return likelier, worst
}

// storyOf tells how a resource comes to pass a change on.
func (u *update) storyOf(p *pair) story {
	if p.story != nil {
		return *p.story
	}
	p.story = &story{edit: u.name(p) + " changes"}
	u.decide(p)
	var main outcome
	for _, action := range []Action{Add, Delete, Replace, Update} {
		if o := p.strongest(action); o.chance > main.chance && (action != Update || main.chance < likely) {
			main = o
		}
	}
	if main.chance == never {
		return *p.story
	}
	s := u.cause(p, main)
	verb := map[Action]string{Add: "adds ", Delete: "deletes ", Replace: "replaces ", Update: "updates "}[main.action]
	if main.chance < likely {
		verb = "may " + main.action.String() + " "
	}
	switch {
	case s.edit == "":
	case main.from != nil || p.step.Member && !p.inBoth():
		s = s.then(verb+u.name(p), p.shown().address)
	case p.inBoth():
		s = s.then(verb+"it", p.shown().address)
	default:
		s.through = []string{p.shown().address}
	}
	p.story = &s
	return s
}

// cause is the story up to an outcome.
func (u *update) cause(p *pair, o outcome) story {
	switch {
	case o.from != nil && o.from != p:
		return u.storyOf(o.from)
	case o.property != "":
		return story{at: u.editOfProperty(p, o.property), edit: u.describeChange(p, o.property)}
	case o.at != nil:
		return story{at: o.at(), edit: o.why}
	}
	return story{edit: o.why}
}

func (u *update) reason(p *pair, o outcome) Reason {
	s := u.cause(p, o)
	message := s.String()
	switch {
	case o.from != nil && o.property != "" && o.chance < likely:
		message += fmt.Sprintf(", which may change %q", o.property)
	case o.from != nil && o.property != "":
		message += fmt.Sprintf(", which changes %q", o.property)
	}
	if o.why != "" && o.from != nil && o.at != nil {
		message += ", so " + o.why
	} else if o.why != "" && (o.from != nil || o.property != "") {
		message += ", " + o.why
	}
	return Reason{Property: o.property, Message: message, At: s.at, Through: s.through}
}

// describeChange tells of one property, with its values if they are short and no secret.
func (u *update) describeChange(p *pair, property string) string {
	subject := fmt.Sprintf("%q of %s", property, u.name(p))
	if p.shown() != p {
		return u.name(p) + " changes"
	}
	old, new := comparedProperty(p.old, property), comparedProperty(p.new, property)
	switch d := p.changed[property]; {
	case d.chance < likely:
		return subject + " is not known, and may change"
	case d.chance < surely:
		return subject + " likely changes"
	case old.Is(value.Null) && u.new.mayShow(property, new):
		return fmt.Sprintf("%s is set to %s", subject, new)
	case new.Is(value.Null):
		return subject + " is no longer set"
	case u.old.mayShow(property, old) && u.new.mayShow(property, new) && property != "resources":
		return fmt.Sprintf("%s changes from %s to %s", subject, old, new)
	}
	return subject + " changes"
}

// maxShown is the length of the longest value that a reason shows.
const maxShown = 48

// private matches the properties that may hold a secret even if no parameter is hidden.
var private = regexp.MustCompile(`(?i)pass|secret|token|payload|salt|key$|data$|^config$|^value$`)

func (v version) mayShow(property string, shown value.Value) bool {
	return shown.Is(value.String|value.Number|value.Bool) && len(shown.Str()) <= maxShown && !strings.Contains(shown.Str(), "\n") &&
		!private.MatchString(property) && !v.Secrets().IsSecret(shown)
}
