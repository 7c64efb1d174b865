package extract

import (
	"slices"

	"heat-ls/internal/functions"
	"heat-ls/internal/ide/edit"
	"heat-ls/internal/lists"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
)

// needs lists what a resource waits for under any condition, since a nested stack's inputs are always evaluated.
func (m *move) needs(r *template.Resource) []string {
	names := m.unread(r)
	for _, e := range expressionsOf(r) {
		for _, ref := range functions.References(e) {
			if ref.Role.MayReadResource() {
				names = append(names, ref.Name)
			}
		}
	}
	return names
}

// between lists the resources that stay, and that both wait for a moved one and are waited for by one.
func (m *move) between() []string {
	needs, needers := map[string][]string{}, map[string][]string{}
	for _, name := range m.Resources.Names {
		needs[name] = m.needs(m.Resources.Get(name))
		for _, need := range needs[name] {
			needers[need] = append(needers[need], name)
		}
	}
	below := lists.Reach(m.names, func(name string) []string { return needs[name] })
	above := lists.Reach(m.names, func(name string) []string { return needers[name] })
	return lists.Filter(m.Resources.Names, func(name string) bool {
		return !m.moves(name) && slices.Contains(below, name) && slices.Contains(above, name)
	})
}

// unread lists what a resource waits for without reading it: by depends_on, or because
// Heat ties the two types together, which it does only within one stack.
func (m *move) unread(r *template.Resource) []string {
	names := writtenNeeds(r)
	for _, use := range m.file.Uses() {
		for _, need := range use.Stack().Node(r.Name).Needs() {
			if need.Reason != "" && !slices.Contains(names, need.Name) {
				names = append(names, need.Name)
			}
		}
	}
	return names
}

func writtenNeeds(r *template.Resource) []string {
	return lists.Map(r.DependsOn, func(name template.Name) string { return name.Text })
}

// waitInside has the new resource wait in place of a moved one.
func (m *move) waitInside(r *template.Resource) {
	for _, name := range m.unread(r) {
		if !m.moves(name) && !slices.Contains(m.waits, name) {
			m.waits = append(m.waits, name)
		}
	}
	m.setNeeds(&m.inner, r, lists.Filter(writtenNeeds(r), m.moves))
}

// waitOutside has a resource that stays wait for the new one, in place of those that move.
func (m *move) waitOutside(r *template.Resource) {
	if !slices.ContainsFunc(m.needs(r), m.moves) {
		return
	}
	// Heat may have tied it to another resource by way of a moved one, as a floating IP to a router by its port.
	names := slices.DeleteFunc(m.unread(r), m.moves)
	if slices.ContainsFunc(m.unread(r), m.moves) {
		names = append(names, m.nest)
	}
	m.setNeeds(&m.outer, r, names)
}

// setNeeds changes a resource's depends_on item by item, so that a list keeps its layout.
func (m *move) setNeeds(e *edit.Editor, r *template.Resource, names []string) {
	keys := m.Dialect.ResourceKeys
	path := r.Place.Path.Key(keys.Name(template.RoleDependsOn))
	switch list := e.Doc().Node(path); {
	case slices.Equal(names, writtenNeeds(r)):
	case len(names) == 0:
		m.check(e.Remove(path))
	case !list.Is(syntax.List):
		m.check(e.Put(path, needsValue(names), keys.Names()...))
	default:
		for _, name := range names {
			if !slices.ContainsFunc(e.Doc().Node(path).Items(), func(item *syntax.Node) bool { return item.Text == name }) {
				m.check(e.Put(path.Item(e.Doc().Node(path).Len()), edit.String(name)))
			}
		}
		for i, item := range slices.Backward(list.Items()) {
			if !slices.Contains(names, item.Text) {
				m.check(e.Remove(path.Item(i)))
			}
		}
	}
}

func needsValue(names []string) edit.Value {
	if len(names) == 1 {
		return edit.String(names[0])
	}
	return edit.List(lists.Map(names, edit.String)...)
}
