package catalog

import "slices"

// ReadsEarly reports whether a type's own validation reads a required property. Then Heat misses
// it also in a nested stack, before it makes anything. The table is what Heat 19 does when each is left out.
func ReadsEarly(typeName, property string) bool {
	return slices.Contains(readEarly[typeName], property)
}

var readEarly = map[string][]string{
	"AWS::AutoScaling::AutoScalingGroup":  {"MaxSize", "MinSize"},
	"AWS::AutoScaling::ScalingPolicy":     {"AdjustmentType"},
	"AWS::CloudFormation::Stack":          {"TemplateURL"},
	"OS::Barbican::Order":                 {"type"},
	"OS::Cinder::Quota":                   {"project"},
	"OS::Glance::Image":                   {"disk_format", "container_format"},
	"OS::Glance::WebImage":                {"disk_format", "container_format"},
	"OS::Heat::AccessPolicy":              {"AllowedResources"},
	"OS::Heat::AutoScalingGroup":          {"resource", "max_size", "min_size"},
	"OS::Heat::InstanceGroup":             {"LaunchConfigurationName", "Size"},
	"OS::Heat::ResourceChain":             {"resources"},
	"OS::Heat::ResourceGroup":             {"resource_def"},
	"OS::Heat::ScalingPolicy":             {"adjustment_type"},
	"OS::Heat::SoftwareComponent":         {"configs"},
	"OS::Heat::SoftwareDeployment":        {"server"},
	"OS::Heat::SoftwareDeploymentGroup":   {"servers"},
	"OS::Heat::SoftwareDeployments":       {"servers"},
	"OS::Heat::Stack":                     {"template"},
	"OS::Heat::StructuredDeployment":      {"server"},
	"OS::Heat::StructuredDeploymentGroup": {"servers"},
	"OS::Heat::StructuredDeployments":     {"servers"},
	"OS::Magnum::BayModel":                {"coe"},
	"OS::Magnum::ClusterTemplate":         {"coe"},
	"OS::Mistral::Workflow":               {"type", "tasks"},
	"OS::Monasca::Notification":           {"type", "address"},
	"OS::Neutron::LBaaS::L7Policy":        {"action"},
	"OS::Neutron::LBaaS::L7Rule":          {"type"},
	"OS::Neutron::Pool":                   {"vip"},
	"OS::Neutron::Quota":                  {"project"},
	"OS::Neutron::RBACPolicy":             {"object_type", "action"},
	"OS::Neutron::Segment":                {"network_type"},
	"OS::Nova::Quota":                     {"project"},
	"OS::Nova::Server":                    {"flavor"},
	"OS::Octavia::L7Policy":               {"action"},
	"OS::Octavia::L7Rule":                 {"type"},
	"OS::Octavia::Quota":                  {"project"},
	"OS::Sahara::Cluster":                 {"plugin_name", "hadoop_version"},
	"OS::Sahara::JobBinary":               {"url"},
	"OS::Sahara::NodeGroupTemplate":       {"plugin_name", "hadoop_version", "node_processes"},
	"OS::Trove::Cluster":                  {"datastore_type", "datastore_version", "instances"},
	"OS::Zaqar::Subscription":             {"subscriber"},
}
