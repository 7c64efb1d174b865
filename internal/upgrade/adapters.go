package upgrade

import (
	"slices"

	"heat-ls/internal/ide/edit"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
)

// adapters fit a resource to its type's successor, where the two differ.
var adapters = map[string]func(move){
	"OS::Nova::FloatingIP": func(m move) {
		if m.property("pool").Node == nil {
			m.blocked("Neutron's needs the external network, which Heat used to find by itself; name it in pool first")
		}
		m.rename("pool", "floating_network")
		m.renameAttribute("ip", "floating_ip_address")
		m.renameAttribute("pool", "floating_network_id")
	},
	"OS::Nova::FloatingIPAssociation": func(m move) {
		m.serverToPort()
		m.rename("floating_ip", "floatingip_id")
	},
	"OS::Magnum::Bay": func(m move) {
		m.rename("baymodel", "cluster_template")
		m.rename("bay_create_timeout", "create_timeout")
	},
	"OS::Glance::Image":              move.publicToVisibility,
	"OS::Designate::Record":          move.recordToSet,
	"OS::Neutron::LBaaS::PoolMember": func(m move) { m.refuseAttributes("address", "pool_id") },
	"OS::Neutron::Pool":              splitInOctavia,
	"OS::Neutron::PoolMember":        splitInOctavia,
	"OS::Neutron::LoadBalancer":      splitInOctavia,
	"OS::Neutron::HealthMonitor":     splitInOctavia,
	"OS::Aodh::Alarm": func(m move) {
		m.blocked("its metric, granularity and query depend on what the cloud's Gnocchi keeps, so they need your choice")
	},
	"OS::Aodh::CombinationAlarm": func(m move) { m.blocked("a composite alarm takes rules where this one names other alarms") },
}

func splitInOctavia(m move) {
	m.blocked("the first LBaaS has other parts than Octavia: write a LoadBalancer, a Listener, a Pool, and a PoolMember for each server")
}

// move is the rewrite of one use of a type.
type move struct {
	*Rewrite
	file       *file
	properties *meaning.Site
	// resource is "" for a group's member and for a registry's target.
	resource string
}

func newMove(f *file, typeSite *meaning.Site, r *Rewrite) move {
	m := move{Rewrite: r, file: f, properties: typeSite.Parent.Entry("properties")}
	if typeSite.Role == template.RoleType && f.Template != nil && typeSite.Path.Len() == 3 {
		m.resource = typeSite.Definition
		m.properties = typeSite.Parent.Entry(f.Template.Dialect.ResourceKeys.Name(template.RoleProperties))
	}
	return m
}

func (m move) property(name string) *meaning.Site { return m.properties.Entry(name) }

func (m move) rename(property, successor string) {
	if site := m.property(property); site.Node != nil {
		m.reword(site.Place().AsKey(), successor)
	}
}

// readings lists where the template names an attribute of the resource.
func (m move) readings(attribute string) (places []syntax.Place) {
	if m.resource == "" {
		return nil
	}
	for _, site := range m.file.sites() {
		if site.Subject == m.resource && len(site.Steps) == 0 && site.Node.Text == attribute && site.Value().Kind == meaning.Attribute {
			places = append(places, site.Place())
		}
	}
	return places
}

func (m move) renameAttribute(attribute, successor string) {
	for _, place := range m.readings(attribute) {
		m.reword(place, successor)
	}
}

func (m move) refuseAttributes(attributes ...string) {
	for _, attribute := range attributes {
		if m.readings(attribute) != nil {
			m.blocked("the attribute %q of %q is read, which the successor lacks", attribute, m.resource)
		}
	}
}

// serverToPort names the port that Heat used to find: that of the server's first interface.
func (m move) serverToPort() {
	site := m.property("server_id")
	server := resourceOf(m.file.File, site.Expr(), serverType)
	if server == "" {
		m.blocked("Neutron's takes a port, and the server is not a resource of this template")
		return
	}
	nic, obstacle := onlyInterface(m.file.File, server)
	switch port := nic.Key("port"); {
	case obstacle != "":
		m.blocked("Neutron's takes a port, and %s", obstacle)
	case port != nil:
		m.putValue(site.Place(), edit.Copy(m.file.Doc, port.Node))
	case offers(m.file.Template.Dialect, "yaql"):
		m.putValue(site.Place(), query(firstPortQuery, server, "addresses"))
	default:
		m.blocked("Neutron's takes a port, and the template's version has no yaql to find the server's")
	}
	m.rename("server_id", "port_id")
}

func (m move) publicToVisibility() {
	switch site := m.property("is_public"); {
	case site.Node == nil:
	case !site.Node.Is(syntax.Bool):
		m.blocked("is_public is not a plain true or false, and visibility takes a word")
	default:
		m.putValue(site.Place(), edit.String(map[string]string{"true": "public", "false": "private"}[site.Node.Text]))
		m.rename("is_public", "visibility")
	}
}

// recordToSet writes a priority at the start of the data, for the two types of record that have one.
func (m move) recordToSet() {
	kind, data, priority := m.property("type"), m.property("data"), m.property("priority")
	ranked := []string{"MX", "SRV"}
	isOpen := priority.Node != nil && kind.Function != nil
	if isOpen && (!readsParameter(kind) || !offers(m.file.Template.Dialect, "contains")) {
		m.blocked("a record set has no priority; for MX and SRV write it at the start of data, and remove it")
	}
	if data.Node != nil {
		m.put(data.Place(), func(copyOf copier) edit.Value {
			record := copyOf(data.Path)
			if !isOpen && (priority.Node == nil || kind.Node == nil || !slices.Contains(ranked, kind.Node.Text)) {
				return edit.List(record)
			}
			params := edit.Map(edit.Field{Name: "PRIORITY", Value: copyOf(priority.Path)}, edit.Field{Name: "DATA", Value: record})
			joined := edit.Call("str_replace", edit.Map(edit.Field{Name: "template", Value: edit.String("PRIORITY DATA")}, edit.Field{Name: "params", Value: params}))
			if isOpen {
				isRanked := edit.Call("contains", edit.List(copyOf(kind.Path), edit.List(edit.String(ranked[0]), edit.String(ranked[1]))))
				joined = edit.Call("if", edit.List(isRanked, joined, record))
			}
			return edit.List(joined)
		})
	}
	if priority.Node != nil {
		m.remove(priority.Place(), data.Place())
	}
	m.rename("data", "records")
	m.rename("domain", "zone")
}
