heat_template_version: wallaby

parameters:
  name:
    type: string
  password:
    type: string

resources:
  machine:
    type: OS::Nova::Server
    properties:
      image: debian-12
      flavor: m1.small
      networks: [{network: private}]
      user_data_format: RAW
      user_data:
        str_replace:
          template: {get_file: boot.sh}
          params:
            __name__: {get_param: name}
            __password__: {get_param: password}
