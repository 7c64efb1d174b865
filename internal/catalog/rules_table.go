package catalog

import "heat-ls/internal/value"

func (t ruleTable) addScaling() {
	t.add("AWS::AutoScaling::AutoScalingGroup",
		Rule{Kind: Within, Terms: isSet("MinSize"), Values: []value.Value{value.NewInt(0), {}}},
		demand(Ascending, isSet("MinSize", "DesiredCapacity", "MaxSize")),
		demand(SingleItem, isTruthy("VPCZoneIdentifier")),
		demand(AtLeastOne, isTruthy("LaunchConfigurationName", "InstanceId")).underOwnName(),
		demand(AtMostOne, isTruthy("LaunchConfigurationName", "InstanceId")).underOwnName())
	t.add("AWS::AutoScaling::LaunchConfiguration",
		demand(AllPresent, isTruthy("ImageId", "InstanceType")).when(negated(isTruthy("InstanceId"))))
	t.add("AWS::AutoScaling::ScalingPolicy",
		demand(NonePresent, isSet("MinAdjustmentStep")).when(negated(isIn("AdjustmentType", "PercentChangeInCapacity"))))
	t.add("OS::Heat::AutoScalingGroup",
		demand(Ascending, isSet("min_size", "desired_capacity", "max_size")))
	t.add("OS::Heat::ScalingPolicy",
		demand(NonePresent, isSet("min_adjustment_step")).when(negated(isIn("adjustment_type", "percent_change_in_capacity"))))
	t.add("OS::Senlin::Cluster",
		demand(Ascending, isSet("min_size", "desired_capacity")),
		demand(Ascending, isSet("min_size", "desired_capacity", "max_size")).when(negated(isNumber("max_size", -1))))
}

func (t ruleTable) addCompute() {
	t.add("AWS::AutoScaling::LaunchConfiguration AWS::EC2::Instance",
		demand(AllPresent, isTruthy(".Ebs")).each("BlockDeviceMappings[]"),
		demand(AllPresent, isTruthy(".SnapshotId")).each("BlockDeviceMappings[].Ebs"))
	t.add("AWS::EC2::Instance",
		demand(NonePresent, isTruthy("SecurityGroups", "SecurityGroupIds")).when(isTruthy("NetworkInterfaces")))

	const v1, v2, nic = "block_device_mapping[]", "block_device_mapping_v2[]", "networks[]"
	sources := isSet(".volume_id", ".snapshot_id", ".image", ".swap_size")
	t.add("OS::Nova::Server",
		demand(AtMostOne, isTruthy("block_device_mapping", "block_device_mapping_v2")),
		demand(AtLeastOne, isSet(".volume_id", ".snapshot_id")).each(v1),
		demand(AtMostOne, isSet(".volume_id", ".snapshot_id")).each(v1),
		demand(AtLeastOne, sources, isTruthy(".ephemeral_size"), isSet(".ephemeral_format")).each(v2),
		demand(AtMostOne, sources, isTruthy(".ephemeral_size")).each(v2),
		demand(AtMostOne, sources, isSet(".ephemeral_format")).each(v2),
		demand(AtLeastOne, isSet(".network", ".port", ".subnet"), isTruthy(".allocate_network")).each(nic),
		demand(NonePresent, isSet(".network", ".port", ".subnet", ".fixed_ip", ".floating_ip", ".port_extra_properties", ".tag")).
			each(nic).when(isTruthy(".allocate_network")),
		demand(SingleItem, isTruthy("networks")).when(isTruthy("networks[].allocate_network")),
		demand(NonePresent, isSet(".floating_ip")).each(nic).when(isSet(".network"), negated(isSet(".port", ".subnet"))).before("2026.2"),
		demand(NonePresent, isSet(".floating_ip")).each(nic).since("2026.2").
			when(isSet(".network"), negated(isSet(".port", ".subnet")), negated(isTruthy(".port_extra_properties"))),
		demand(NonePresent, isTruthy("security_groups")).when(isSet("networks[].port")))
	t.add("OS::Nova::Server OS::Zun::Container",
		demand(AtMostOne, isTruthy(".fixed_ip"), isSet(".port")).each(nic))
	t.add("OS::Zun::Container",
		hasFormat(restartPolicy, isTruthy("restart_policy")),
		demand(AtLeastOne, isSet(".volume_id", ".volume_size")).each("mounts[]"),
		demand(AtMostOne, isTruthy(".volume_id", ".volume_size")).each("mounts[]"),
		demand(AtLeastOne, isSet(".network", ".port")).each(nic))
	t.add("OS::Magnum::ClusterTemplate OS::Magnum::BayModel",
		demand(Among, isSet("volume_driver")).of("cinder").when(isIn("coe", "kubernetes")),
		demand(Among, isSet("volume_driver")).of("rexray").when(isIn("coe", "swarm", "mesos")))
}

func (t ruleTable) addNetworking() {
	t.add("AWS::EC2::EIPAssociation",
		demand(AtLeastOne, isTruthy("EIP", "AllocationId")),
		demand(AtMostOne, isTruthy("EIP", "AllocationId")),
		demand(AllPresent, isTruthy("InstanceId")).when(isTruthy("EIP")),
		demand(AtLeastOne, isTruthy("InstanceId", "NetworkInterfaceId")))
	t.add("OS::Designate::Zone",
		demand(AllPresent, isTruthy("email")).when(isIn("type", "PRIMARY")),
		demand(AllPresent, isTruthy("masters")).when(isIn("type", "SECONDARY")))
	t.add("OS::Neutron::FloatingIP",
		demand(AllPresent, isSet("port_id")).when(isSet("fixed_ip_address")))
	t.add("OS::Neutron::NetworkGateway",
		demand(AllPresent, isSet(".segmentation_id")).each("connections[]").when(isIn(".segmentation_type", "vlan")),
		demand(NonePresent, isTruthy(".segmentation_id")).each("connections[]").when(isIn(".segmentation_type", "flat")))
	t.add("OS::Neutron::Port",
		demand(AtMostOne, isTruthy("fixed_ips", "no_fixed_ips")))
	t.add("OS::Neutron::ProviderNet",
		demand(NonePresent, isTruthy("segmentation_id")).when(negated(isIn("network_type", "vlan"))).before("2024.2"),
		demand(NonePresent, isTruthy("segmentation_id")).when(isIn("network_type", "local", "flat")).since("2024.2"),
		demand(NonePresent, isTruthy("physical_network")).when(isIn("network_type", "local", "vxlan", "gre", "geneve")).since("2025.1"))
	t.add("OS::Neutron::RBACPolicy",
		demand(Among, isSet("action")).of("access_as_shared").when(negated(isIn("object_type", "network"))))
	t.add("OS::Neutron::Router",
		demand(NonePresent, isTruthy("ha", "l3_agent_ids")).when(isTruthy("distributed")),
		demand(SingleItem, isTruthy("l3_agent_ids")).when(negated(isTruthy("ha"))))
	t.add("OS::Neutron::RouterInterface",
		demand(AtLeastOne, isSet("subnet", "port")),
		demand(AtMostOne, isSet("subnet", "port")))
	t.add("OS::Neutron::SecurityGroup",
		demand(Outside, isSet("name")).of("default"))
	t.add("OS::Neutron::SecurityGroupRule",
		demand(AtMostOne, isSet("remote_group", "remote_ip_prefix")),
		demand(Ascending, isSet("port_range_min", "port_range_max")).when(negated(isIn("protocol", "icmp", "icmpv6", "ipv6-icmp"))))
	t.add("OS::Neutron::Segment",
		demand(AllPresent, isSet("physical_network")).when(isIn("network_type", "flat", "vlan")),
		demand(AllPresent, isSet("segmentation_id")).when(isIn("network_type", "vlan")),
		demand(NonePresent, isSet("segmentation_id")).when(isIn("network_type", "local", "flat")),
		demand(NonePresent, isSet("physical_network")).when(isIn("network_type", "vxlan", "gre", "geneve")),
		Rule{Kind: Within, Terms: isSet("segmentation_id"), Values: []value.Value{{}, value.NewInt(4094)}}.when(isIn("network_type", "vlan")))
	t.add("OS::Neutron::Subnet",
		demand(AtLeastOne, isTruthy("cidr"), isSet("subnetpool")),
		demand(AtMostOne, isTruthy("cidr"), isSet("subnetpool")),
		demand(AtMostOne, isTruthy("cidr", "prefixlen")),
		demand(NonePresent, isTruthy("ipv6_ra_mode", "ipv6_address_mode")).when(isNumber("ip_version", 4)),
		demand(Same, isTruthy("ipv6_ra_mode", "ipv6_address_mode")),
		hasFormat(looseAddress, isTruthy("gateway_ip")).of("~").before("2026.1"),
		hasFormat(looseAddress, isTruthy("gateway_ip")).of("~", "auto").since("2026.1"))
	t.add("OS::Neutron::SubnetPool",
		demand(Ascending, isTruthy("min_prefixlen", "default_prefixlen", "max_prefixlen")))
}

func (t ruleTable) addBalancing() {
	t.add("AWS::ElasticLoadBalancing::LoadBalancer",
		demand(Ascending, isSet(".Timeout", ".Interval")).each("HealthCheck"))
	t.add("OS::Octavia::L7Policy OS::Neutron::LBaaS::L7Policy",
		demand(NonePresent, isSet("redirect_pool")).when(isIn("action", "REJECT", "REDIRECT_TO_URL")),
		demand(NonePresent, isSet("redirect_url")).when(isIn("action", "REJECT", "REDIRECT_TO_POOL")),
		demand(AllPresent, isSet("redirect_pool")).when(isIn("action", "REDIRECT_TO_POOL")),
		demand(AllPresent, isSet("redirect_url")).when(isIn("action", "REDIRECT_TO_URL")))
	t.add("OS::Octavia::L7Rule OS::Neutron::LBaaS::L7Rule",
		demand(AllPresent, isSet("key")).when(isIn("type", "HEADER", "COOKIE")))
	t.add("OS::Octavia::Listener OS::Neutron::LBaaS::Listener",
		demand(AtLeastOne, isSet("loadbalancer", "default_pool")),
		demand(AllPresent, isSet("default_tls_container_ref")).when(isIn("protocol", "TERMINATED_HTTPS")))
	t.add("OS::Octavia::Pool OS::Neutron::LBaaS::Pool",
		demand(AtLeastOne, isSet("listener", "loadbalancer")),
		demand(AllPresent, isTruthy(".cookie_name")).each("session_persistence").when(isIn(".type", "APP_COOKIE")),
		demand(NonePresent, isTruthy(".cookie_name")).each("session_persistence").when(isIn(".type", "SOURCE_IP")))
	t.add("OS::Neutron::Pool",
		demand(AllPresent, isTruthy(".cookie_name")).each("vip.session_persistence").when(isIn(".type", "APP_COOKIE")))
}

func (t ruleTable) addStorage() {
	noBackup := negated(isTruthy("backup_id"))
	t.add("OS::Cinder::Volume",
		demand(AllPresent, isSet("size")).when(isTruthy("image"), noBackup),
		demand(AtLeastOne, isSet("size"), isTruthy("snapshot_id", "source_volid", "backup_id")),
		demand(AtMostOne, isTruthy("snapshot_id", "source_volid")).when(negated(isSet("size")), noBackup),
		demand(AtMostOne, isTruthy("image", "snapshot_id", "source_volid")).when(isTruthy("size"), noBackup))
	t.add("OS::Cinder::VolumeType",
		demand(NonePresent, isTruthy("projects")).when(isTruthy("is_public")))
	t.add("OS::Glance::Image OS::Glance::WebImage",
		demand(Same, isSet("container_format", "disk_format")).when(isIn("container_format", "ami", "ari", "aki")))
	t.add("OS::Glance::WebImage",
		demand(NonePresent, isTruthy("members")).when(negated(isIn("visibility", "shared"))))
	t.add("OS::Manila::ShareNetwork",
		demand(NonePresent, isTruthy("nova_network")).since("2024.2"),
		demand(AtMostOne, isTruthy("neutron_network", "nova_network")).before("2024.2"),
		demand(AtMostOne, isTruthy("neutron_subnet", "nova_network")).before("2024.2"),
		demand(NonePresent, isTruthy("nova_network")).before("2024.2").withNeutron(),
		demand(AllPresent, isTruthy("neutron_subnet")).when(isTruthy("neutron_network")))
	t.add("OS::Trove::Cluster",
		demand(AtLeastOne, isSet(".network", ".port")).each("instances[].networks[]"),
		demand(AtMostOne, isSet(".network", ".port")).each("instances[].networks[]"))
	t.add("OS::Trove::Instance",
		demand(AllPresent, isTruthy("databases")).when(isTruthy("users")),
		demand(AtLeastOne, isTruthy(".network", ".port")).each("networks[]").before("2024.2"),
		demand(AtMostOne, isTruthy(".network", ".port")).each("networks[]").before("2024.2"),
		demand(AtLeastOne, isSet(".network", ".port")).each("networks[]").since("2024.2"),
		demand(AtMostOne, isSet(".network", ".port")).each("networks[]").since("2024.2"))
}

func (t ruleTable) addServices() {
	t.add("OS::Barbican::CertificateContainer",
		demand(Distinct, isSet("certificate_ref", "private_key_ref", "private_key_passphrase_ref", "intermediates_ref")))
	t.add("OS::Barbican::RSAContainer",
		demand(Distinct, isSet("private_key_ref", "private_key_passphrase_ref", "public_key_ref")))
	t.add("OS::Barbican::GenericContainer",
		demand(Distinct, isSet("secrets[].ref")))
	t.add("OS::Barbican::Order",
		demand(AllPresent, isSet("algorithm", "bit_length")).when(isIn("type", "key", "asymmetric")),
		demand(NonePresent, isSet("request_type", "subject_dn", "source_container_ref", "ca_id", "profile", "request_data")).
			when(isIn("type", "key", "asymmetric")),
		demand(NonePresent, isSet("algorithm", "bit_length", "mode", "payload_content_type", "expiration")).when(isIn("type", "certificate")),
		demand(NonePresent, isSet("pass_phrase")).when(isIn("type", "key", "certificate")),
		demand(AllPresent, isTruthy("ca_id")).when(isTruthy("profile")))
	binary := isIn("payload_content_type", "application/octet-stream")
	t.add("OS::Barbican::Secret",
		demand(AllPresent, isTruthy("payload")).when(isTruthy("payload_content_type")),
		demand(AllPresent, isTruthy("payload_content_encoding")).when(binary),
		hasFormat(paddedBase64, isTruthy("payload")).when(binary),
		demand(AllPresent, isTruthy("payload_content_type")).when(isTruthy("payload_content_encoding")),
		demand(NonePresent, isTruthy("payload_content_encoding")).when(isIn("payload_content_type", "text/plain")))
	t.add("OS::Keystone::User OS::Keystone::Group OS::Keystone::UserRoleAssignment OS::Keystone::GroupRoleAssignment",
		demand(AtLeastOne, isSet(".project", ".domain")).each("roles[]"),
		demand(AtMostOne, isSet(".project", ".domain")).each("roles[]"))
	t.add("OS::Mistral::CronTrigger",
		demand(AtLeastOne, isTruthy("pattern", "first_time")))
	t.add("OS::Mistral::Workflow",
		demand(AllPresent, isTruthy("params.task_name")).when(isIn("type", "reverse")),
		demand(AtLeastOne, isTruthy(".action", ".workflow")).each("tasks[]"),
		demand(AtMostOne, isTruthy(".action", ".workflow")).each("tasks[]"),
		demand(NonePresent, isSet(".requires")).each("tasks[]").when(isIn("type", "direct")),
		demand(AllPresent, isSet(".with_items")).each("tasks[]").when(isSet(".concurrency")))
	t.add("OS::Monasca::Notification",
		demand(NonePresent, isSet("period")).when(negated(isIn("type", "webhook"))),
		hasFormat(webAddress, isTruthy("address")).when(isIn("type", "webhook")),
		hasFormat(mailAddress, isTruthy("address")).when(isIn("type", "email")))
	t.add("OS::Sahara::ClusterTemplate",
		demand(AllPresent, isTruthy("neutron_management_network")).withNeutron())
	t.add("OS::Sahara::JobBinary",
		hasFormat(jobBinaryURL, isSet("url")))
	t.add("OS::Zaqar::Subscription",
		hasFormat(subscriber, isSet("subscriber")))
}
