package analysis

import (
	"cmp"
	"slices"
)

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

// knots returns the strongly connected components that hold a loop, by Tarjan's
// algorithm. Each lists its resources in the order of names.
func (g graph) knots(names []string) [][]string {
	type mark struct {
		position, visit, low int
		open                 bool
	}
	marks := make(map[string]*mark, len(names))
	for i, name := range names {
		marks[name] = &mark{position: i}
	}
	var knots [][]string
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
			knots = append(knots, slices.SortedFunc(slices.Values(stack[base:]), func(a, b string) int {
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
	return knots
}

// loops returns one loop for each knot.
func (g graph) loops(names []string) [][]need {
	var loops [][]need
	for _, knot := range g.knots(names) {
		loops = append(loops, g.loopThrough(knot[0]))
	}
	return loops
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
