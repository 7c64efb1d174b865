heat_template_version: wallaby
description: A web server and the network that it needs

parameters:
  key_name:
    type: string
    description: The name of a key

resources:
  private_net:
    type: OS::Neutron::Net
    properties:
      name: test
  subnet:
    type: OS::Neutron::Subnet
    properties:
      network: {get_resource: private_net}
      cidr: 192.0.2.0/24
      dns_nameservers: ["192.0.2.53"]
  router:
    type: OS::Neutron::Router
  link:
    type: OS::Neutron::RouterInterface
    properties:
      router: {get_resource: router}
      subnet: {get_resource: subnet}
  guard:
    type: OS::Neutron::SecurityGroup
    properties:
      rules:
        - protocol: tcp
          direction: ingress
  port:
    type: OS::Neutron::Port
    properties:
      network: private
      security_groups:
        - default
  boot:
    type: OS::Heat::SoftwareConfig
    properties:
      config: |
        #!/bin/sh
        greet() {
          echo "it's up: $(date)"
        }
        ls
        greet
  server:
    type: OS::Nova::Server
    properties:
      flavor: small
      image: debian
      key_name: key
      availability_zone: nova
      config_drive: true
      user_data_format: RAW
      user_data:
        get_resource: boot
      networks:
        - port:
            get_resource: port
        - network: private
  disk:
    type: OS::Cinder::Volume
    properties:
      size: 1
  # Keep this last:
  mount:
    type: OS::Cinder::VolumeAttachment
    properties:
      instance_uuid: {get_resource: server}
      volume_id: {get_resource: disk}
