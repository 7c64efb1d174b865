package upgrade

import (
	"cmp"
	"slices"

	"heat-ls/internal/ide/edit"
	"heat-ls/internal/proof"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
)

const (
	gatewayType     = "OS::Neutron::RouterGateway"
	gatewayProperty = "external_gateway_info"
)

// gatewayToRouter makes a gateway the property of its router that took its place.
func (m move) gatewayToRouter() *Rewrite {
	m.Title = "Move the gateway into its router's " + gatewayProperty
	router := resourceOf(m.file.File, m.property("router_id").Expr(), "OS::Neutron::Router")
	if m.resource == "" || router == "" {
		return m.blocked("the router is not a resource of this template")
	}
	t := m.file.Template
	gateway, keys := t.Resources.Get(m.resource), t.Dialect.ResourceKeys
	target := t.Resources.Get(router).Place.Key(keys.Name(template.RoleProperties)).Key(gatewayProperty)
	network := cmp.Or(m.property("network").Node, m.property("network_id").Node)
	own := t.Doc.Node(target.Path)
	switch waitsForMore := slices.ContainsFunc(gateway.DependsOn, func(name template.Name) bool { return name.Text != router }); {
	case network == nil:
		return m.blocked("its network is not written out")
	case own != nil && (own.Get("network") == nil || own.Get("network").Hash != network.Hash):
		return m.blocked("the router has another gateway of its own")
	case waitsForMore || gateway.Condition != nil || gateway.ExternalID != nil:
		return m.blocked("the gateway has a condition or dependencies of its own")
	}
	m.Caution = "deleting it clears the gateway, so deploy it with a deletion policy of Retain first"
	m.claim = proof.Claim{Merges: []proof.Merge{{File: t.File, Resource: m.resource, Into: router, Property: gatewayProperty}}, Rebuilds: true}
	for _, r := range t.Resources.All {
		for _, name := range r.DependsOn {
			if name.Text == m.resource {
				m.do(t.File, func(e *edit.Editor) error {
					return redirect(e, r.Place.Path.Key(keys.Name(template.RoleDependsOn)), m.resource, router)
				})
			}
		}
	}
	m.do(t.File, func(e *edit.Editor) error {
		if own != nil {
			return nil
		} else if e.Doc().Node(target.Path) != nil { // a second gateway of one router
			return edit.ErrRefused
		}
		return e.Put(target.Path, edit.Map(edit.Field{Name: "network", Value: edit.Copy(t.Doc, network)}))
	})
	return m.remove(gateway.Place, target)
}

// redirect changes one name in a depends_on, or drops it if the other is there already.
func redirect(e *edit.Editor, path *syntax.Path, from, to string) error {
	list := e.Doc().Node(path)
	index := func(name string) int {
		return slices.IndexFunc(list.Items(), func(item *syntax.Node) bool { return item.Text == name })
	}
	switch {
	case list == nil || list.Is(syntax.List) && index(from) < 0: // an alias of a list that has been changed
		return nil
	case !list.Is(syntax.List):
		return e.Reword(syntax.Place{Path: path}, to)
	case index(to) >= 0:
		return e.Remove(path.Item(index(from)))
	}
	return e.Reword(syntax.Place{Path: path.Item(index(from))}, to)
}
