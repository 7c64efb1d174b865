heat_template_version: 2021-04-16

description: What the stack is for

parameters:

resources:
  lan:
    type: OS::Neutron::Net
  range:
    type: OS::Neutron::Subnet
    properties:
      network: {get_resource: lan}
      cidr: 192.0.2.0/24
  guard:
    type: OS::Neutron::SecurityGroup
  nic:
    type: OS::Neutron::Port
    properties:
      network: {get_resource: lan}
      security_groups:
        - get_resource: guard
  box:
    type: OS::Nova::Server
    properties:
      flavor: small
      image: debian
      networks:
        - port: {get_resource: nic}
  disk:
    type: OS::Cinder::Volume
    properties:
      size: 1
  mount:
    type: OS::Cinder::VolumeAttachment
    properties:
      instance_uuid: {get_resource: box}
      volume_id: {get_resource: disk}

outputs:
