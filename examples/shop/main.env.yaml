resource_registry:
  Shop::WebServer: web_server.yaml

parameters:
  image: debian-12

# Unlike those above, these give way to --parameter.
parameter_defaults:
  web_count: 3
