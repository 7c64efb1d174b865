package upgrade

import (
	"slices"
	"strings"

	"heat-ls/internal/files"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/proof"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/template/environment"
)

// findTypes finds old types, in a template or as the targets of a registry.
func findTypes(f *file) []*Rewrite {
	var found []*Rewrite
	for _, fam := range families {
		if len(f.each(fam.at(f))) > 0 {
			found = append(found, fam.rewrite(f))
		}
	}
	return append(found, f.each(func(site *meaning.Site) *Rewrite {
		if name := typeAt(site); name != "" && !slices.ContainsFunc(families, func(fam family) bool { return fam.has(name) }) {
			return rewriteType(f, site)
		}
		return nil
	})...)
}

// typeAt returns the name of the type that is used at a site, or "".
func typeAt(site *meaning.Site) string {
	if !site.Node.Is(syntax.String) || site.Value().Kind != meaning.Type {
		return ""
	}
	return site.Node.Text
}

// rewriteType returns nil for a type that is current.
func rewriteType(f *file, site *meaning.Site) *Rewrite {
	name, cat := site.Node.Text, f.Catalog()
	alias := environment.NewRegistry(nil, cat.Aliases()).Resolve(name, "", cat.Has)
	isAlias := alias.Kind == environment.BuiltIn && alias.Name != name
	successor := alias.Name
	if !isAlias {
		t := cat.Type(name)
		if t == nil || !t.Support.IsOld() {
			return nil
		}
		if successor = t.Support.Substitute; successor == "" {
			return newRewrite(site.Place(), "%s is deprecated", name).blocked("%s", adviceOn(name))
		}
	}
	r := newRewrite(site.Place(), "Change %s to %s", name, successor)
	switch t := cat.Type(successor); {
	case t == nil || t.Unavailable:
		return r.blocked("the cloud does not offer %s", successor)
	case f.isMapped(name) || f.isMapped(successor):
		return r.blocked("a registry gives one of the two names a meaning of its own")
	case name == gatewayType:
		return newMove(f, site, r).gatewayToRouter()
	case !isAlias:
		r.claim = proof.Claim{Successors: []proof.Succession{{Old: name, New: successor}}, Rebuilds: !cat.Type(name).Support.InPlace}
		if adapt := adapters[name]; adapt != nil {
			adapt(newMove(f, site, r))
		}
	}
	return r.reword(site.Place(), successor)
}

func (f *file) isMapped(typeName string) bool {
	return len(f.Snapshot.Discovery().Registry().For(typeName)) > 0
}

// mayBeTemplate reports whether any environment puts a template in a type's place.
func (f *file) mayBeTemplate(typeName string) bool {
	templates, _ := environment.MayResolve(typeName, f.Snapshot.Discovery().Registry().For)
	return len(templates) > 0
}

// family is types that work only with each other, so that all of a stack's move at once.
type family struct {
	title    string
	prefixes []string
	// constraints maps the custom constraints that look the old resources up to the new ones.
	constraints map[string]string
}

var families = []family{
	{title: "Move from Neutron LBaaS to Octavia", prefixes: []string{"OS::Neutron::LBaaS::"}, constraints: map[string]string{
		"neutron.lbaas.loadbalancer": "octavia.loadbalancer", "neutron.lbaas.listener": "octavia.listener", "neutron.lbaas.pool": "octavia.pool",
	}},
	{title: "Move from Designate's domains and records to zones and record sets", prefixes: []string{"OS::Designate::Domain", "OS::Designate::Record"}},
}

func (fam family) has(typeName string) bool {
	return slices.ContainsFunc(fam.prefixes, func(prefix string) bool { return strings.HasPrefix(typeName, prefix) })
}

func (fam family) at(f *file) func(*meaning.Site) *Rewrite {
	return func(site *meaning.Site) *Rewrite {
		if fam.has(typeAt(site)) {
			return rewriteType(f, site)
		}
		return nil
	}
}

// rewrite moves the family in a file, and in all that share a stack with one that moves.
func (fam family) rewrite(first *file) *Rewrite {
	whole := &Rewrite{Title: fam.title}
	seen := map[string]bool{first.Path: true}
	for queue := []*file{first}; len(queue) > 0; queue = queue[1:] {
		f := queue[0]
		parts := collect(f.sites(), fam.at(f))
		slices.Reverse(parts)
		for _, part := range slices.Concat(parts, collect(f.sites(), fam.constraintAt)) {
			whole.join(part)
		}
		if parts == nil {
			continue
		}
		for _, path := range f.Snapshot.Discovery().Around(f.Path) {
			if kind := f.Snapshot.Kind(path); !seen[path] && (kind == files.Template || kind == files.Environment) {
				seen[path], queue = true, append(queue, open(f.ctx, f.Snapshot, path))
			}
		}
	}
	return whole
}

func (fam family) constraintAt(site *meaning.Site) *Rewrite {
	successor := fam.constraints[site.Node.Text]
	if successor == "" || site.Role != template.RoleCustomConstraint {
		return nil
	}
	return newRewrite(site.Place(), "").reword(site.Place(), successor)
}
