package analysis

import (
	"cmp"
	"slices"
	"strings"

	"heat-ls/internal/analysis/properties"
	"heat-ls/internal/diag"
	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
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
	// listed says that it comes from depends_on, and not from a reference.
	listed bool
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
			peers = append(peers, peerOf(u))
		}
	}
	b.implicit = graph{}
	for _, edge := range properties.ImplicitEdges(peers) {
		b.implicit[edge.From] = append(b.implicit[edge.From], need{from: edge.From, to: edge.To, place: edge.Place, reason: edge.Reason})
	}
	b.checkLoops()
}

// needsOf lists what a resource waits for: as written, and then as its type adds.
func (in *instance) needsOf(name string) []need {
	return append(slices.Clip(in.units[unitID{resourceUnit, name}].needs), in.implicit[name]...)
}

// checkLoops reports one loop for each set of resources that wait on each other. A loop that needs a
// condition to hold is a warning, and one that needs several may never close.
func (b *builder) checkLoops() {
	all := graph{}
	for _, name := range b.template.Resources.Names {
		all[name] = b.needsOf(name)
	}
	for _, component := range all.components(b.template.Resources.Names) {
		sure := all.among(component, func(n need) bool { return n.guard == 0 })
		closed := sure.components(component)
		for _, inner := range closed {
			b.keep(finding{Diagnostic: describeLoop(sure.loopThrough(inner[0]))})
		}
		if closed != nil {
			continue
		}
		loop := all.among(component, func(need) bool { return true }).loopThrough(component[0])
		guard := loop[slices.IndexFunc(loop, func(n need) bool { return n.guard != 0 })].guard
		if !slices.ContainsFunc(loop, func(n need) bool { return n.guard != 0 && n.guard != guard }) {
			b.keep(finding{Diagnostic: describeLoop(loop)}.doubting(diag.Because("the loop closes only under a condition")))
		}
	}
}

func describeLoop(loop []need) diag.Diagnostic {
	first := max(slices.IndexFunc(loop, func(n need) bool { return n.reason == "" }), 0)
	loop = slices.Concat(loop[first:], loop[:first])
	names := lists.Map(loop[:min(len(loop), maxLoopShown)], func(n need) string { return n.from })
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

// graph maps each resource to what it waits for.
type graph map[string][]need

// among returns the part of g between some resources, with the needs that keep accepts.
func (g graph) among(names []string, keep func(need) bool) graph {
	part := make(graph, len(names))
	for _, name := range names {
		part[name] = nil
	}
	for _, name := range names {
		for _, n := range g[name] {
			if _, inside := part[n.to]; inside && keep(n) {
				part[name] = append(part[name], n)
			}
		}
	}
	return part
}

// components returns the strongly connected components that hold a loop, by Tarjan's
// algorithm. Each lists its resources in the order of names.
func (g graph) components(names []string) [][]string {
	type mark struct {
		position, visit, low int
		open                 bool
	}
	marks := make(map[string]*mark, len(names))
	for i, name := range names {
		marks[name] = &mark{position: i}
	}
	var components [][]string
	var stack []string
	visits := 0
	var visit func(string)
	visit = func(name string) {
		visits++
		m, base, needsItself := marks[name], len(stack), false
		m.visit, m.low, m.open, stack = visits, visits, true, append(stack, name)
		for _, n := range g[name] {
			next := marks[n.to]
			if next != nil && next.visit == 0 {
				visit(n.to)
			}
			if next != nil && next.open {
				m.low, needsItself = min(m.low, next.low), needsItself || next == m
			}
		}
		if m.low < m.visit {
			return
		}
		for _, member := range stack[base:] {
			marks[member].open = false
		}
		if needsItself || len(stack)-base > 1 {
			components = append(components, slices.SortedFunc(slices.Values(stack[base:]), func(a, b string) int {
				return cmp.Compare(marks[a].position, marks[b].position)
			}))
		}
		stack = stack[:base]
	}
	for _, name := range names {
		if marks[name].visit == 0 {
			visit(name)
		}
	}
	return components
}

// loopThrough returns a shortest loop through a resource that lies on one.
func (g graph) loopThrough(start string) []need {
	cameBy := map[string]need{}
	for queue := []string{start}; len(queue) > 0; queue = queue[1:] {
		for _, n := range g[queue[0]] {
			if n.to == start {
				loop := []need{n}
				for at := n.from; at != start; at = cameBy[at].from {
					loop = append(loop, cameBy[at])
				}
				slices.Reverse(loop)
				return loop
			}
			if _, seen := cameBy[n.to]; !seen {
				cameBy[n.to], queue = n, append(queue, n.to)
			}
		}
	}
	return nil
}
