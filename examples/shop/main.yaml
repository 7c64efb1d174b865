heat_template_version: wallaby

description: A web shop on a private network, behind a load balancer.

parameters:
  image:
    type: string
    description: The image that the web servers boot from.
  flavor:
    type: string
    default: m1.small
  web_count:
    type: number
    default: 2
    constraints:
      - range: {min: 1, max: 20}
  public_port:
    type: number
    default: 80

resources:
  net:
    type: OS::Neutron::Net

  subnet:
    type: OS::Neutron::Subnet
    properties:
      network: {get_resource: net}
      cidr: 192.0.2.0/24

  web:
    type: web_tier.yaml
    properties:
      network: {get_resource: net}
      subnet: {get_resource: subnet}
      image: {get_param: image}
      flavor: {get_param: flavor}
      size: {get_param: web_count}
      port: {get_param: public_port}

outputs:
  url:
    description: Where the shop answers.
    value:
      str_replace:
        template: http://$address:$port/
        params:
          $address: {get_attr: [web, address]}
          $port: {get_param: public_port}
  servers:
    value: {get_attr: [web, server_names]}
