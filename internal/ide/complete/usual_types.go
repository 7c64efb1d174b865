package complete

import "strings"

// usualTypes are the built-in types that people write most, roughly by how often
// public templates have them.
var usualTypes = strings.Fields(`
	OS::Nova::Server OS::Neutron::Port OS::Neutron::Net OS::Neutron::Subnet OS::Neutron::SecurityGroup
	OS::Heat::SoftwareConfig OS::Neutron::FloatingIP OS::Neutron::Router OS::Neutron::RouterInterface
	OS::Heat::CloudConfig OS::Heat::ResourceGroup OS::Cinder::Volume OS::Cinder::VolumeAttachment
	OS::Heat::SoftwareDeployment OS::Heat::RandomString OS::Nova::KeyPair OS::Heat::Value OS::Heat::MultipartMime
	OS::Heat::AutoScalingGroup OS::Heat::ScalingPolicy OS::Heat::WaitCondition OS::Heat::WaitConditionHandle
	OS::Octavia::LoadBalancer OS::Octavia::Listener OS::Octavia::Pool OS::Octavia::PoolMember OS::Octavia::HealthMonitor
	OS::Neutron::FloatingIPAssociation OS::Heat::None OS::Heat::Stack OS::Nova::ServerGroup
	OS::Heat::StructuredConfig OS::Heat::StructuredDeployment OS::Heat::SoftwareDeploymentGroup
	OS::Neutron::SecurityGroupRule OS::Neutron::ProviderNet OS::Aodh::GnocchiAggregationByResourcesAlarm
	OS::Swift::Container OS::Designate::RecordSet OS::Designate::Zone

	AWS::EC2::Instance AWS::CloudFormation::WaitCondition AWS::CloudFormation::WaitConditionHandle
	AWS::EC2::SecurityGroup AWS::IAM::User AWS::IAM::AccessKey AWS::AutoScaling::AutoScalingGroup
	AWS::AutoScaling::LaunchConfiguration AWS::AutoScaling::ScalingPolicy AWS::S3::Bucket AWS::EC2::Volume
	AWS::EC2::VolumeAttachment AWS::EC2::EIP AWS::EC2::EIPAssociation AWS::ElasticLoadBalancing::LoadBalancer
`)
