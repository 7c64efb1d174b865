package plan

import (
	"fmt"
	"slices"

	"heat-ls/internal/lists"
	"heat-ls/internal/stack"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

// typeRules is what the catalog's flags do not tell of how a type is updated.
type typeRules struct {
	noun string
	// loss is what goes with the resource itself.
	loss Effect
	// inPlace is what a change of each property does without a replacement.
	inPlace map[string]Effect

	// idFrom is the property that is the resource's ID, if it is set.
	idFrom string
	// repeats maps the attributes that only repeat a property to it.
	repeats map[string]string
	// unique are the attributes in which any two resources differ.
	unique []string
	// attributeInputs, if set, are the only properties that change attributes of other names in place.
	attributeInputs []string

	// decide comes before restricted_actions is applied. Handle comes after, as the type's handler does.
	decide, handle func(*update, *pair)
}

const (
	server        = "OS::Nova::Server"
	volume        = "OS::Cinder::Volume"
	port          = "OS::Neutron::Port"
	keyPair       = "OS::Nova::KeyPair"
	securityGroup = "OS::Neutron::SecurityGroup"
	groupRule     = "OS::Neutron::SecurityGroupRule"

	resized = "{it is|they are} resized, with a restart"
	// fixedRelease is the first that has what Heat's main branch had in August 2026.
	fixedRelease = "2026.2"
)

func loses(wording string) Effect    { return Effect{LosesData, wording} }
func disturbs(wording string) Effect { return Effect{Disturbs, wording} }

// types is filled by init, since its functions read it.
var types map[string]typeRules

func init() {
	disks, data := loses("{its|their} disks are lost"), loses("{its|their} data is lost")
	moves, detaches := disturbs("the address moves, and connections break"), disturbs("the volume is detached, and attached again")
	address := disturbs("{its public address is|their public addresses are} given up")
	config := func(text string) typeRules {
		return typeRules{noun: "config", repeats: map[string]string{"config": text}}
	}
	deployment := typeRules{noun: "deployment", handle: handleDeployment}
	group := typeRules{noun: "group", handle: checkPauses}
	signalled := typeRules{unique: []string{"alarm_url", "signal_url", "AlarmUrl", "curl_cli", "endpoint", "signal", "token"}, attributeInputs: []string{}}
	cluster := typeRules{noun: "cluster", loss: data}
	association := typeRules{noun: "association", inPlace: map[string]Effect{
		"port_id": moves, "fixed_ip_address": moves, "floatingip_id": moves, "server_id": moves, "floating_ip": moves,
	}}

	types = map[string]typeRules{
		server: {noun: "server", loss: disks, decide: decideServer, unique: []string{"instance_name", "show"}, attributeInputs: []string{"networks"},
			inPlace: map[string]Effect{"flavor": disturbs(resized), "networks": disturbs("interfaces that differ are detached, and addresses may change")}},
		awsInstance: {noun: "server", loss: disks, attributeInputs: []string{"NetworkInterfaces", "SubnetId"}, inPlace: map[string]Effect{"InstanceType": disturbs(resized)}},
		volume: {noun: "volume", loss: data, handle: handleVolume,
			inPlace: map[string]Effect{"backup_id": loses("{it is|they are} overwritten from the backup"), "read_only": detaches}},
		"AWS::EC2::Volume":             {noun: "volume", loss: data},
		"OS::Cinder::VolumeAttachment": {noun: "attachment", idFrom: "volume_id", inPlace: map[string]Effect{"instance_uuid": detaches, "volume_id": detaches, "mountpoint": detaches}},
		"OS::Manila::Share":            {noun: "share", loss: data},
		"OS::Trove::Instance":          {noun: "database", loss: data, handle: handleDatabase, inPlace: map[string]Effect{"flavor": disturbs(resized)}},
		"OS::Trove::Cluster":           cluster,
		"OS::Magnum::Cluster":          {noun: "cluster", loss: data, handle: handleCluster},
		"OS::Magnum::Bay":              {noun: "cluster", loss: data, handle: handleCluster},
		"OS::Sahara::Cluster":          cluster,
		"OS::Senlin::Cluster":          cluster,
		"OS::Swift::Container":         {noun: "container", idFrom: "name", loss: loses("{its|their} objects are lost, or else make the deletion fail")},
		"AWS::S3::Bucket":              {noun: "bucket", loss: loses("{its|their} objects are lost, or else make the deletion fail")},
		"OS::Glance::Image":            {noun: "image", loss: data},
		"OS::Glance::WebImage":         {noun: "image", loss: data},
		"OS::Barbican::Secret":         {noun: "secret", loss: data},
		"OS::Zaqar::Queue":             {noun: "queue", idFrom: "name", loss: loses("{its|their} messages are lost")},
		"OS::Designate::Zone":          {noun: "zone", loss: loses("{its|their} records are lost")},
		"OS::Zun::Container":           {noun: "container", loss: data},

		port: {noun: "port", decide: decidePort, loss: disturbs("{its|their} addresses are given up"), unique: []string{"mac_address", "show"},
			attributeInputs: []string{"fixed_ips", "no_fixed_ips", "dns_name"}, inPlace: map[string]Effect{"fixed_ips": moves}},
		"OS::Neutron::FloatingIP": {noun: "floating IP", loss: address, unique: []string{"floating_ip_address"}, attributeInputs: []string{},
			inPlace: map[string]Effect{"port_id": moves, "fixed_ip_address": moves}},
		"OS::Nova::FloatingIP":               {noun: "floating IP", loss: address, unique: []string{"ip"}},
		"AWS::EC2::EIP":                      {noun: "floating IP", loss: address, unique: []string{"AllocationId"}},
		"OS::Neutron::FloatingIPAssociation": association,
		"OS::Nova::FloatingIPAssociation":    association,
		"AWS::EC2::EIPAssociation":           {noun: "association", decide: decideElasticAddress, inPlace: map[string]Effect{"EIP": moves, "InstanceId": moves}},
		"OS::Neutron::FloatingIPPortForward": {handle: handlePortForward},
		"OS::Neutron::Net":                   {noun: "network"},
		"OS::Neutron::Subnet":                {noun: "subnet", handle: handleSubnet},
		"OS::Neutron::Router":                {noun: "router", inPlace: map[string]Effect{"external_gateway_info": moves}},
		"OS::Neutron::ExtraRouteSet":         {idFrom: "router"},
		securityGroup:                        {noun: "security group", handle: handleSecurityGroup},
		"OS::Neutron::RouterInterface":       {noun: "router interface"},
		"OS::Octavia::Listener":              {noun: "listener"},
		"OS::Octavia::Pool":                  {noun: "pool"},
		"OS::Octavia::PoolMember":            {noun: "pool member"},
		"OS::Octavia::HealthMonitor":         {noun: "health monitor"},
		"OS::Designate::RecordSet":           {noun: "record set"},
		groupRule:                            {noun: "rule"},
		"OS::Octavia::LoadBalancer":          {noun: "load balancer", loss: disturbs("{its address is|their addresses are} given up")},

		keyPair:                         {noun: "key pair", idFrom: "name", unique: []string{"private_key"}, loss: disturbs("{its key is|their keys are} gone")},
		"OS::Nova::Flavor":              {noun: "flavor", idFrom: "flavorid"},
		"OS::Keystone::User":            {noun: "user", loss: disturbs("{its ID|their IDs} and roles are gone")},
		"OS::Keystone::Project":         {noun: "project", loss: disturbs("what {it owns|they own} is left without a project")},
		"OS::Mistral::Workflow":         {idFrom: "name"},
		"OS::Mistral::CronTrigger":      {idFrom: "name"},
		"OS::Mistral::ExternalResource": {decide: decideExternalResource},

		"OS::Heat::RandomString":              {noun: "random string", unique: []string{"value"}, loss: disturbs("{its secret is|their secrets are} gone")},
		"OS::Heat::Value":                     {noun: "value"},
		"OS::Heat::SoftwareConfig":            config("config"),
		"OS::Heat::StructuredConfig":          config("config"),
		"OS::Heat::CloudConfig":               config("cloud_config"),
		"OS::Heat::SoftwareComponent":         config("configs"),
		"OS::Heat::MultipartMime":             {noun: "config", unique: []string{"config"}}, // its boundary is random
		"OS::Heat::SoftwareDeployment":        deployment,
		"OS::Heat::StructuredDeployment":      deployment,
		"OS::Heat::ScalingPolicy":             signalled,
		"AWS::AutoScaling::ScalingPolicy":     signalled,
		"OS::Heat::WaitConditionHandle":       signalled,
		"OS::Heat::SwiftSignalHandle":         signalled,
		"OS::Heat::UpdateWaitConditionHandle": {unique: signalled.unique, decide: decideUpdateHandle},
		"OS::Heat::Delay":                     {handle: lackHandler},
		"OS::Heat::TestResource":              {repeats: map[string]string{"output": "value"}, decide: decideTestResource},
		template.RemoteStack:                  {noun: "stack", decide: decideRemoteStack},
		template.ResourceGroup:                group,
		template.AutoScalingGroup:             group,
		"OS::Heat::InstanceGroup":             group,
		"AWS::AutoScaling::AutoScalingGroup":  group,
	}
}

// Noun is the word for a resource of a type.
func Noun(typeName string, nests bool) string {
	switch noun := types[typeName].noun; {
	case noun != "":
		return noun
	case nests:
		return "stack"
	}
	return "resource"
}

// isText gives the chance that a property of the new version is a word.
func (p *pair) isText(property, word string) chance {
	return chanceOf(value.Equal(p.new.Property(property), value.NewString(word)))
}

// expectAlways gives an action that the new version causes in every update.
func (u *update) expectAlways(p *pair, action Action, holds chance, property, why string) {
	at := func() Spot { return u.new.spot(p.new.Property(property).Place(p.new.Place)) }
	p.expect(outcome{action: action, difference: difference{chance: holds}, why: why, at: at})
}

func decideServer(_ *update, p *pair) {
	for _, name := range []string{"flavor", "image", "user_data"} {
		policy := name + "_update_policy"
		p.follows(name, Replace, p.isText(policy, "REPLACE"), "")
		switch rebuilds := max(p.isText(policy, "REBUILD"), p.isText(policy, "REBUILD_PRESERVE_EPHEMERAL")); {
		case p.changed[name].chance < likely:
		case rebuilds > never:
			p.affect(LosesData, "{it is|they are} rebuilt, which wipes the root disk")
		case p.isText(policy, "IGNORE") == surely:
			p.affect(Harmless, "Heat records the new user data, which the server never gets")
		}
	}
}

func decidePort(u *update, p *pair) {
	u.expectAlways(p, Replace, p.isText("replacement_policy", "REPLACE_ALWAYS"), "replacement_policy", fmt.Sprintf("%s has the policy REPLACE_ALWAYS", u.name(p)))
}

func decideElasticAddress(_ *update, p *pair) {
	var target chance
	for _, name := range []string{"InstanceId", "NetworkInterfaceId"} {
		target = max(target, min(p.changed[name].chance, chanceOf(p.new.Property(name).Truth().Not()).not()))
	}
	p.follows("EIP", Replace, target, "and so does its target")
	p.follows("AllocationId", Replace, target, "and so does its target")
}

func decideExternalResource(u *update, p *pair) {
	for _, name := range p.new.Property("replace_on_change_inputs").Items() {
		d := u.compare(field(p.old.Property("input"), name.Str()), field(p.new.Property("input"), name.Str()))
		p.follows("input", Replace, d.chance, "in a key that replace_on_change_inputs lists")
	}
	u.expectAlways(p, Update, chanceOf(p.old.Property("always_update").Truth()), "always_update", fmt.Sprintf("%s has always_update", u.name(p)))
}

func decideUpdateHandle(u *update, p *pair) {
	u.expectAlways(p, Replace, surely, "", fmt.Sprintf("Heat makes %s anew in every update", u.name(p)))
	crashes := surely
	if cat := p.new.Stack.Catalog; cat.AtLeast(fixedRelease) {
		crashes = never
	} else if cat.AtLeast("2023.1") {
		crashes = unlikely
	}
	u.expectAlways(p, Fail, crashes, "", "older releases of Heat crash on this type in every update")
}

func decideTestResource(_ *update, p *pair) {
	p.follows("value", Replace, chanceOf(p.new.Property("update_replace").Truth()), "")
}

func decideRemoteStack(u *update, p *pair) {
	region := func(n *stack.Node) value.Value { return field(n.Property("context"), "region_name") }
	p.follows("context", Replace, u.compare(region(p.old), region(p.new)).chance, "in its region")
}

func lackHandler(_ *update, p *pair) {
	for _, name := range p.new.Schema.Properties.Names() {
		p.follows(name, Replace, surely, "")
	}
}

// inPlace is the chance that the type's handler is called, if anything changes.
func (p *pair) inPlace() chance { return p.strongest(Replace).not() }

// shrinks is the chance that a number gets smaller, if it changes.
func (p *pair) shrinks(property string) chance {
	old, new := p.old.Property(property), p.new.Property(property)
	if !old.Known() || !new.Known() {
		return unlikely
	}
	return chanceOf(value.AnswerOf(old.Is(value.Number) && new.Is(value.Number) && new.Float() < old.Float()))
}

func handleVolume(_ *update, p *pair) {
	p.follows("size", Fail, min(p.shrinks("size"), p.inPlace()), "and a volume cannot shrink")
	if p.changed["size"].chance >= likely && !p.new.Stack.Catalog.AtLeast(fixedRelease) {
		p.affect(Disturbs, "to grow, a volume is detached from its server and attached again")
	}
}

func handleSubnet(_ *update, p *pair) {
	had := chanceOf(value.Equal(p.old.Property("segment"), value.Value{})).not()
	p.follows("segment", Fail, min(had, chanceOf(p.new.Property("segment").Truth().Not()).not(), p.inPlace()), "and a subnet keeps the segment that it has")
	if p.new.Stack.Catalog.AtLeast(fixedRelease) {
		p.follows("gateway_ip", Fail, min(p.isText("gateway_ip", "auto"), p.inPlace()), "and only a new subnet can have an automatic gateway")
	}
}

func handlePortForward(_ *update, p *pair) {
	if o := p.strongest(Update); !p.new.Stack.Catalog.AtLeast(fixedRelease) {
		p.follows(o.property, Fail, unlikely, "and older releases of Heat crash when they update this type")
	}
}

func handleDatabase(u *update, p *pair) {
	for _, property := range []string{"databases", "users"} {
		for _, old := range p.old.Property(property).Items() {
			kept := !p.new.Property(property).Known()
			for _, new := range p.new.Property(property).Items() {
				kept = kept || u.compare(field(old, "name"), field(new, "name")).chance < likely
			}
			if !kept {
				p.affect(LosesData, "the "+property+" that are no longer listed are dropped")
			}
		}
	}
}

func handleCluster(_ *update, p *pair) {
	if min(p.changed["node_count"].chance, p.shrinks("node_count")) >= likely {
		p.affect(LosesData, "some of {its|their} nodes are deleted")
	}
}

func handleSecurityGroup(u *update, p *pair) {
	fixed := p.new.Stack.Catalog.AtLeast(fixedRelease)
	if p.changed["stateful"].chance > never {
		used := unlikely
		if slices.ContainsFunc(u.all, func(user *pair) bool {
			return user.old != nil && (user.old.Type == port || user.old.Type == server) && slices.Contains(user.old.DependsOn(), p.old.Address)
		}) {
			used = surely
		}
		p.expect(outcome{action: Fail, difference: p.changed["stateful"].atMost(min(used, p.inPlace())), property: "stateful",
			why: "which Neutron refuses while ports use the group", refusedBy: "neutron"})
	}
	if p.changed["rules"].chance >= likely && !fixed {
		p.affect(Disturbs, "all {its|their} rules are deleted, and then made again")
	}
}

// handleDeployment replaces for an input that is so marked, and otherwise may run the config again.
func handleDeployment(u *update, p *pair) {
	before, after := u.old.referent(p.old.Property("config")), u.new.referent(p.new.Property("config"))
	actions := []value.Value{p.new.Property("actions")}
	if before != nil && after != nil {
		for _, input := range after.new.Property("inputs").Items() {
			name := field(input, "name").Str()
			if old, had := inputOf(p.old, before.old, name); had {
				new, _ := inputOf(p.new, after.new, name)
				cause := "input_values"
				if p.changed[cause].chance < likely {
					cause = "config"
				}
				p.follows(cause, Replace, min(u.compare(old, new).chance, chanceOf(field(input, "replace_on_change").Truth())), "in an input that has replace_on_change")
			}
		}
		if after.new.Type == "OS::Heat::SoftwareComponent" {
			actions = nil
			for _, config := range after.new.Property("configs").Items() {
				actions = append(actions, field(config, "actions"))
			}
		}
	}
	if !value.NewList(actions...).Known() {
		return
	}
	runs := slices.ContainsFunc(actions, func(list value.Value) bool {
		return slices.Contains(lists.Map(list.Values(), value.Value.Str), "UPDATE")
	})
	if o := u.touched(p); runs && o.chance >= likely {
		if p.strongest(Update).chance < likely {
			o.action = Update
			p.expect(o)
		}
		p.affect(Harmless, "{it runs|they run} again")
	} else if p.strongest(Update).chance >= likely {
		p.affect(Harmless, "{it does|they do} not run again, since the actions lack UPDATE")
	}
}

// inputOf gives what a deployment passes to its config under a name.
func inputOf(deployment, config *stack.Node, name string) (value.Value, bool) {
	values := deployment.Property("input_values")
	if v, given := values.Get(name); given || values.IsUnknown() {
		return field(values, name), given || !v.Is(value.Absent)
	}
	for _, input := range config.Property("inputs").Items() {
		if field(input, "name").Str() == name {
			return field(input, "default"), true
		}
	}
	return value.Value{}, false
}
