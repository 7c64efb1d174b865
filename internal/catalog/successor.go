package catalog

import "strings"

// successorOf names the type that does the work of a deprecated or hidden one,
// where Heat's schema names none. Their properties may differ.
func successorOf(name string) string {
	if rest, ok := strings.CutPrefix(name, "OS::Neutron::LBaaS::"); ok {
		return "OS::Octavia::" + rest
	}
	return successors[name]
}

var successors = map[string]string{
	"OS::Aodh::Alarm":                 "OS::Aodh::GnocchiAggregationByResourcesAlarm",
	"OS::Neutron::RouterGateway":      "OS::Neutron::Router",
	"OS::Aodh::CombinationAlarm":      "OS::Aodh::CompositeAlarm",
	"OS::Designate::Domain":           "OS::Designate::Zone",
	"OS::Designate::Record":           "OS::Designate::RecordSet",
	"OS::Glance::Image":               "OS::Glance::WebImage",
	"OS::Magnum::Bay":                 "OS::Magnum::Cluster",
	"OS::Magnum::BayModel":            "OS::Magnum::ClusterTemplate",
	"OS::Neutron::HealthMonitor":      "OS::Octavia::HealthMonitor",
	"OS::Neutron::LoadBalancer":       "OS::Octavia::LoadBalancer",
	"OS::Neutron::Pool":               "OS::Octavia::Pool",
	"OS::Neutron::PoolMember":         "OS::Octavia::PoolMember",
	"OS::Nova::FloatingIP":            "OS::Neutron::FloatingIP",
	"OS::Nova::FloatingIPAssociation": "OS::Neutron::FloatingIPAssociation",
}
