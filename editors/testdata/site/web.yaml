heat_template_version: wallaby

parameters:
  subnet:
    type: string
  image:
    type: string
  flavor:
    type: string
  https_port:
    type: number
    description: Where the site listens
    constraints:
      - range: {min: 1, max: 65535}

resources:
  firewall:
    type: OS::Neutron::SecurityGroup
    properties:
      rules:
        - protocol: tcp
          port_range_min: {get_param: https_port}
          port_range_max: {get_param: https_port}

  server:
    type: OS::Nova::Server
    properties:
      image: {get_param: image}
      flavor: {get_param: flavor}
      networks:
        - subnet: {get_param: subnet}
      security_groups:
        - {get_resource: firewall}

outputs:
  address:
    value: {get_attr: [server, addresses]}
