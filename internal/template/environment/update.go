package environment

import (
	"slices"

	"heat-ls/internal/syntax"
	"heat-ls/internal/value"
)

// This file has what matters only when a stack is updated.

// restriction is one word under restricted_actions.
type restriction struct {
	// resources are patterns that lead through nested stacks.
	resources []string
	action    string
	place     syntax.Place
}

func (f *File) addRestrictions(node *syntax.Node, place syntax.Place, resources []string) {
	f.restrictions = append(f.restrictions, restriction{resources, node.Text, place})
	for i, item := range node.Items() {
		f.restrictions = append(f.restrictions, restriction{resources, item.Text, place.Item(i)})
	}
}

// Restrictions gives the actions that some environments forbid for the resource
// at a path of names, each with the place that says so.
func Restrictions(files []*File, path []string) map[string]syntax.Place {
	var inForce []restriction
	for _, file := range files {
		if file.hasResources {
			inForce = file.restrictions // a later map replaces an earlier one whole
		}
	}
	actions := map[string]syntax.Place{}
	for _, r := range inForce {
		if slices.Contains(RestrictedActions, r.action) && slices.EqualFunc(r.resources, path, Matches) {
			actions[r.action] = r.place
		}
	}
	return actions
}

// Survival says which members a group has after an update, where its properties alone do not.
type Survival struct {
	// Path has the names that lead to the group.
	Path []string
	// Size is a scaling group's, and Removed are the numbers that a ResourceGroup skips.
	Size    int64
	Removed []int
}

// Hash covers all of s.
func (s Survival) Hash() uint64 {
	hash := value.HashTexts(uint64(s.Size), s.Path...)
	for _, number := range s.Removed {
		hash = value.Mix(hash, uint64(number))
	}
	return hash
}

// AddSurvivals is for a registry that nobody has seen yet. They go with it because, like
// its entries for one resource, they set a nested stack apart from others with its inputs.
func (r *Registry) AddSurvivals(survivals []Survival) *Registry {
	for _, s := range survivals {
		r.resources = r.resources.with(s.Path, s.Hash(), func(n *resourceNode) { n.survival = &s })
	}
	return r
}

// SurvivalOf returns that of a group in this stack, or nil.
func (r *Registry) SurvivalOf(resourceName string) *Survival {
	if r.resources == nil || r.resources.children[resourceName] == nil {
		return nil
	}
	return r.resources.children[resourceName].survival
}
