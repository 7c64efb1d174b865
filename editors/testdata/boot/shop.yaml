heat_template_version: wallaby

parameters:
  password:
    type: string
    hidden: true
    default: opensesame

resources:
  front:
    type: OS::Heat::ResourceGroup
    properties:
      count: 2
      resource_def:
        type: node.yaml
        properties:
          name: front-%index%
          password: {get_param: password}

  tools:
    type: OS::Heat::SoftwareConfig
    properties:
      config: |
        #cloud-config
        packages: [git]
        write_files:
          - path: /usr/local/bin/greet
            content: |
              #!/bin/sh
              cat <<END
              hello
              END
              while true; do sleep 1; done
