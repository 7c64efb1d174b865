heat_template_version: wallaby

description: One web server, and its place in a pool.

parameters:
  name: {type: string}
  image: {type: string}
  flavor: {type: string}
  network: {type: string}
  subnet: {type: string}
  pool: {type: string}

resources:
  nic:
    type: OS::Neutron::Port
    properties:
      network: {get_param: network}

  server:
    type: OS::Nova::Server
    properties:
      name: {get_param: name}
      image: {get_param: image}
      flavor: {get_param: flavor}
      networks:
        - port: {get_resource: nic}
      user_data_format: RAW
      user_data:
        str_replace:
          template: {get_file: boot.sh}
          params:
            __NAME__: {get_param: name}

  member:
    type: OS::Octavia::PoolMember
    properties:
      pool: {get_param: pool}
      subnet: {get_param: subnet}
      address: {get_attr: [nic, fixed_ips, 0, ip_address]}
      protocol_port: 8080

outputs:
  name:
    value: {get_param: name}
