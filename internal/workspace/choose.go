package workspace

import (
	"maps"
	"slices"

	"heat-ls/internal/analysis"
)

// configuredGroups makes a group of each root that the settings name.
func (p *planner) configuredGroups() map[string]*group {
	groups := map[string]*group{}
	for _, file := range p.s.allSettings() {
		for _, stack := range file.Stacks {
			if !p.readable(stack.Template.Path) || p.kind(stack.Template.Path) == Environment {
				continue
			}
			var all []*Stack
			for _, variant := range stack.Variants {
				st := &Stack{Root: stack.Template.Path, Variant: variant.Name, deferred: variant.Deferred}
				for _, ref := range variant.Environments {
					p.chosen[ref.Path] = true
					if p.readable(ref.Path) {
						st.Environments = append(st.Environments, ref.Path)
					} else {
						st.Guessed = true // what it lacks is reported once, in the settings
					}
				}
				for _, parameter := range variant.Parameters {
					st.arguments = append(st.arguments, analysis.Argument{Name: parameter.Name, Value: parameter.Value})
				}
				all = append(all, st)
			}
			g := groups[stack.Template.Path]
			if g == nil {
				g = &group{root: stack.Template.Path, reach: map[string]bool{}}
				groups[g.root] = g
			}
			g.reach[file.Path] = true
			g.stacks = append(g.stacks, all...)
		}
	}
	for _, g := range groups {
		if selected := slices.DeleteFunc(slices.Clone(g.stacks), func(st *Stack) bool { return !selects(p.s.options.Variant, st.Variant) }); len(selected) > 0 {
			for _, st := range g.stacks {
				p.trace(st, map[string]bool{}) // a rename must reach the other variants too
			}
			g.stacks = selected
		}
	}
	return groups
}

// receivers picks the roots that get the environments and arguments of the options.
func (p *planner) receivers(configured map[string]*group) map[string]bool {
	options := p.s.options
	if len(options.Environments)+len(options.Arguments) == 0 {
		return nil
	}
	given := maps.Clone(p.pinned)
	maps.DeleteFunc(given, func(_ string, pinned bool) bool { return !pinned })
	if len(given) > 0 {
		return given
	}
	var names []string
	for _, path := range options.Environments {
		names = append(names, p.outline(path, true).parameters...)
	}
	for _, argument := range options.Arguments {
		names = append(names, argument.Name)
	}
	best := 0
	for _, root := range p.templates {
		if p.nested[root] && configured[root] == nil || len(options.Named) > 0 && !pathSet(p.s.named()).holds(root) {
			continue
		}
		if hits := countIn(setOf(p.outline(root, false).parameters), names); hits >= best {
			if hits > best {
				best = hits
				clear(given)
			}
			given[root] = true
		}
	}
	return given
}
