package references

import (
	"heat-ls/internal/template"
	"heat-ls/internal/userdata"
)

// kind is a sort of thing that a property takes the ID of.
type kind struct {
	noun string
	// types are those whose reference is such an ID.
	types []string
	// named says that a reference may be a name which the author chose, and so could be any other thing's too.
	named bool
}

const handle = "heat.handle"

// kinds go by the custom constraint that asks for each. Those that start with "heat." have none.
var kinds = map[string]kind{
	"neutron.network":        {noun: "a network", types: []string{"OS::Neutron::Net", "OS::Neutron::ProviderNet", "AWS::EC2::VPC"}},
	"neutron.subnet":         {noun: "a subnet", types: []string{"OS::Neutron::Subnet", "AWS::EC2::Subnet"}},
	"neutron.port":           {noun: "a port", types: []string{"OS::Neutron::Port", "AWS::EC2::NetworkInterface"}},
	"neutron.router":         {noun: "a router", types: []string{"OS::Neutron::Router", "AWS::EC2::RouteTable"}},
	"neutron.security_group": {noun: "a security group", types: []string{"OS::Neutron::SecurityGroup", "AWS::EC2::SecurityGroup"}},
	"neutron.qos_policy":     {noun: "a QoS policy", types: []string{"OS::Neutron::QoSPolicy"}},
	"neutron.subnetpool":     {noun: "a subnet pool", types: []string{"OS::Neutron::SubnetPool"}},
	"neutron.address_scope":  {noun: "an address scope", types: []string{"OS::Neutron::AddressScope"}},
	"neutron.segment":        {noun: "a segment", types: []string{"OS::Neutron::Segment"}},
	"nova.server":            {noun: "a server", types: []string{"OS::Nova::Server", "AWS::EC2::Instance"}},
	"nova.flavor":            {noun: "a flavor", types: []string{"OS::Nova::Flavor"}, named: true},
	"nova.keypair":           {noun: "a key pair", types: []string{"OS::Nova::KeyPair"}, named: true},
	"glance.image":           {noun: "an image", types: []string{"OS::Glance::Image", "OS::Glance::WebImage"}},
	// An attachment has the ID of its volume.
	"cinder.volume":        {noun: "a volume", types: []string{"OS::Cinder::Volume", "AWS::EC2::Volume", "OS::Cinder::VolumeAttachment", "AWS::EC2::VolumeAttachment"}},
	"cinder.vtype":         {noun: "a volume type", types: []string{"OS::Cinder::VolumeType", "OS::Cinder::EncryptedVolumeType"}},
	"cinder.snapshot":      {noun: "a snapshot"},
	"cinder.backup":        {noun: "a backup"},
	"octavia.loadbalancer": {noun: "a load balancer", types: []string{"OS::Octavia::LoadBalancer", "OS::Neutron::LBaaS::LoadBalancer"}},
	"octavia.listener":     {noun: "a listener", types: []string{"OS::Octavia::Listener", "OS::Neutron::LBaaS::Listener"}},
	"octavia.pool":         {noun: "a pool", types: []string{"OS::Octavia::Pool", "OS::Neutron::LBaaS::Pool"}},
	"octavia.l7policy":     {noun: "an L7 policy", types: []string{"OS::Octavia::L7Policy", "OS::Neutron::LBaaS::L7Policy"}},
	"designate.zone":       {noun: "a zone", types: []string{"OS::Designate::Zone"}},
	"manila.share_network": {noun: "a share network", types: []string{"OS::Manila::ShareNetwork"}},
	"ip_addr":              {noun: "an IP address"},
	"ip_or_cidr":           {noun: "an IP address or a network in CIDR form"},
	"net_cidr":             {noun: "a network in CIDR form"},
	"mac_addr":             {noun: "a MAC address"},

	"heat.floating_ip":      {noun: "a floating IP", types: []string{"OS::Neutron::FloatingIP", "OS::Nova::FloatingIP"}},
	"heat.server_group":     {noun: "a server group", types: []string{"OS::Nova::ServerGroup"}},
	"heat.config":           {noun: "a software config", types: userdata.ConfigTypes},
	"heat.scaling_group":    {noun: "a scaling group", types: []string{template.AutoScalingGroup, "AWS::AutoScaling::AutoScalingGroup"}},
	"heat.group":            {noun: "a group", types: []string{template.ResourceGroup, template.ResourceChain}},
	"heat.router_interface": {noun: "a router interface", types: []string{"OS::Neutron::RouterInterface"}},
	handle:                  {noun: "a wait condition handle", types: userdata.HandleTypes},
}

// slot is a place in a type's properties that takes one kind of thing. In a path, "*" is each item.
type slot struct {
	path []string
	kind string
	// later says what goes wrong if the resource is created all the same.
	later string
}

var deploymentSlots = []slot{
	{path: []string{"config"}, kind: "heat.config"},
	{path: []string{"server"}, kind: "nova.server", later: "no server will ask for the deployment"},
}

// unconstrained are the slots that Heat's schemas put no custom constraint on.
var unconstrained = map[string][]slot{
	"OS::Nova::Server": {
		{path: []string{"security_groups", "*"}, kind: "neutron.security_group"},
		{path: []string{"networks", "*", "subnet"}, kind: "neutron.subnet"},
		{path: []string{"networks", "*", "floating_ip"}, kind: "heat.floating_ip"},
		{path: []string{"scheduler_hints", "group"}, kind: "heat.server_group"},
	},
	"OS::Neutron::Port":                  {{path: []string{"security_groups", "*"}, kind: "neutron.security_group"}},
	"OS::Neutron::Router":                {{path: []string{"external_gateway_info", "network"}, kind: "neutron.network"}},
	"OS::Neutron::FloatingIPAssociation": {{path: []string{"floatingip_id"}, kind: "heat.floating_ip"}},
	"OS::Cinder::VolumeAttachment":       {{path: []string{"instance_uuid"}, kind: "nova.server"}},
	"OS::Heat::WaitCondition":            {{path: []string{"handle"}, kind: handle}},
	"AWS::CloudFormation::WaitCondition": {{path: []string{"Handle"}, kind: handle}},
	"OS::Heat::ScalingPolicy":            {{path: []string{"auto_scaling_group_id"}, kind: "heat.scaling_group", later: "the policy fails when it is signalled"}},
	"OS::Heat::SoftwareDeployment":       deploymentSlots,
	"OS::Heat::StructuredDeployment":     deploymentSlots,
}

// kindOf gives, for a type whose reference is an ID that the cloud makes up, the kind of thing that it is.
var kindOf = func() map[string]string {
	byType := map[string]string{}
	for name, k := range kinds {
		for _, typ := range k.types {
			if !k.named {
				byType[typ] = name
			}
		}
	}
	return byType
}()
