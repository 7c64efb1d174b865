package analysis

import (
	"slices"
	"strings"

	"heat-ls/internal/analysis/properties"
	"heat-ls/internal/diag"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

// maxLoopShown is how many resources of a loop a message names.
const maxLoopShown = 12

// need says that one resource waits for another.
type need struct {
	from, to string
	place    syntax.Place
	// guard is not 0 if the need rests on undecided conditions.
	guard uint64
	// reason is set where the resource's type adds the need by itself.
	reason string
}

// checkGraph checks what concerns several resources at once.
func (b *builder) checkGraph() {
	if b.role == asPreview {
		return
	}
	t := b.template
	for _, problem := range t.Problems {
		if r := t.Resources.Get(problem.Resource); r != nil && problem.Resource != "" {
			enabled, _ := b.enabled(r)
			b.keep(finding{Diagnostic: problem.Diagnostic}.switchedOff(enabled == value.No))
		}
	}
	var peers []properties.Peer
	for _, r := range t.Resources.All {
		enabled, _ := b.enabled(r)
		report := func(d diag.Diagnostic) { b.keep(finding{Diagnostic: d}.switchedOff(enabled == value.No)) }
		if p := t.Parameters.Get(r.Name); p != nil {
			report(diag.New(diag.NameClash, r.Place.AsKey(), "%q is also the name of a parameter", r.Name).Relating(p.Place.AsKey(), "the parameter"))
		}
		for _, name := range r.DependsOn {
			if t.Resources.Get(name.Text) == nil && !t.Resources.Partial {
				report(diag.New(diag.UndefinedResource, name.Place, "there is no resource %q", name.Text).Suggesting(name.Text, t.Resources.Names))
			}
		}
		if u := b.units[unitID{resourceUnit, r.Name}]; enabled == value.Yes && !u.member.external {
			peers = append(peers, peerOf(r, u))
		}
	}
	for _, edge := range properties.ImplicitEdges(peers) {
		b.implicit = append(b.implicit, need{from: edge.From, to: edge.To, place: edge.Place, reason: edge.Reason})
	}
	b.checkLoops()
}

// needsOf lists the resources that r is written to wait for.
func (b *builder) needsOf(r *template.Resource) []need {
	enabled, guard := b.enabled(r)
	if enabled == value.No {
		return nil
	}
	var needs []need
	if u := b.units[unitID{resourceUnit, r.Name}]; u != nil {
		needs = slices.Clip(u.needs)
	}
	for _, name := range r.DependsOn {
		needs = append(needs, need{from: r.Name, to: name.Text, place: name.Place, guard: guard})
	}
	return needs
}

// checkLoops reports one loop for each knot of resources. A loop that needs a
// condition to hold is a warning, and one that needs several may never close.
func (b *builder) checkLoops() {
	all := graph{}
	for _, r := range b.template.Resources.All {
		all[r.Name] = b.needsOf(r)
	}
	for _, n := range b.implicit {
		all[n.from] = append(all[n.from], n)
	}
	for _, knot := range all.knots(b.template.Resources.Names) {
		sure := all.among(knot, func(n need) bool { return n.guard == 0 })
		loops := sure.loops(knot)
		for _, loop := range loops {
			b.keep(finding{Diagnostic: describeLoop(loop)})
		}
		if loops != nil {
			continue
		}
		loop := all.among(knot, func(need) bool { return true }).loopThrough(knot[0])
		guard := slices.MaxFunc(loop, func(a, b need) int { return int(bit(a.guard != 0)) - int(bit(b.guard != 0)) }).guard
		if !slices.ContainsFunc(loop, func(n need) bool { return n.guard != 0 && n.guard != guard }) {
			b.keep(finding{Diagnostic: describeLoop(loop)}.excused("the loop closes only under a condition"))
		}
	}
}

func describeLoop(loop []need) diag.Diagnostic {
	first := max(slices.IndexFunc(loop, func(n need) bool { return n.reason == "" }), 0)
	loop = slices.Concat(loop[first:], loop[:first])
	var names []string
	for _, n := range loop[:min(len(loop), maxLoopShown)] {
		names = append(names, n.from)
	}
	if len(loop) > maxLoopShown {
		names = append(names, "...")
	}
	d := diag.New(diag.DependencyCycle, loop[0].place, "resources wait on each other: %s -> %s", strings.Join(names, " -> "), loop[0].from)
	for _, n := range loop[1:min(len(loop), maxLoopShown)] {
		if n.reason == "" {
			d = d.Relating(n.place, "%s waits for %s", n.from, n.to)
		} else {
			d = d.Relating(n.place, "%s waits for %s because %s", n.from, n.to, n.reason)
		}
	}
	return d
}
