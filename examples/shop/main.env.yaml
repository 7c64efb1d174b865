resource_registry:
  Shop::WebServer: web_server.yaml

parameters:
  image: debian-12
  web_count: 3
