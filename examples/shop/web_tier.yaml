heat_template_version: wallaby

description: A load balancer and the servers in its pool.

parameters:
  network: {type: string}
  subnet: {type: string}
  image: {type: string}
  flavor: {type: string}
  size: {type: number}
  port: {type: number}

resources:
  balancer:
    type: OS::Octavia::LoadBalancer
    properties:
      vip_subnet: {get_param: subnet}

  listener:
    type: OS::Octavia::Listener
    properties:
      loadbalancer: {get_resource: balancer}
      protocol: HTTP
      protocol_port: {get_param: port}

  pool:
    type: OS::Octavia::Pool
    properties:
      listener: {get_resource: listener}
      protocol: HTTP
      lb_algorithm: ROUND_ROBIN

  servers:
    type: OS::Heat::ResourceGroup
    properties:
      count: {get_param: size}
      resource_def:
        type: Shop::WebServer
        properties:
          name: web-%index%
          image: {get_param: image}
          flavor: {get_param: flavor}
          network: {get_param: network}
          subnet: {get_param: subnet}
          pool: {get_resource: pool}

outputs:
  address:
    value: {get_attr: [balancer, vip_address]}
  server_names:
    value: {get_attr: [servers, name]}
