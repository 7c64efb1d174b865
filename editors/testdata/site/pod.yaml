apiVersion: v1
kind: Pod
spec:
  resources:
    type: OS::Nova::Servr
