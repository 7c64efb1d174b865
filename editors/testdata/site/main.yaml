heat_template_version: wallaby

parameters:
  image:
    type: string
  flavor:
    type: string
    default: m1.small

resources:
  net:
    type: OS::Neutron::Net

  subnet:
    type: OS::Neutron::Subnet
    properties:
      network: {get_resource: net}
      cidr: 192.0.2.0/24
      ip_version: 4

  web:
    type: web.yaml
    properties:
      subnet: {get_resource: subnet}
      image: {get_param: image}
      flavor: {get_param: flavor}
      https_port: 443

outputs:
  address:
    value: {get_attr: [web, address]}
