package lsp_test

import (
	"testing"

	"heat-ls/internal/lsp/lsptest"
)

func TestFindingsInAScriptFollowUnsavedEdits(t *testing.T) {
	e := lsptest.Start(t, `-- main.yaml --
heat_template_version: wallaby
resources:
  web:
    type: OS::Nova::Server
    properties:
      image: i
      flavor: f
      networks: [{network: n}]
      user_data: {str_replace: {template: {get_file: boot.sh}, params: {__host__: a}}}
-- boot.sh --
#!/bin/sh
echo é __host__ __port__
-- other.sh --
#!/bin/sh
fi
`)
	e.Expect("boot.sh", "leftover-placeholder: __port__")
	e.Replace("main.yaml", "__host__: a", "__host__: a, __port__: 1")
	e.Expect("boot.sh")
	e.Replace("boot.sh", "echo", "done; echo")
	e.Expect("boot.sh", "shell-syntax: done")
	if related := e.Shown("boot.sh")[0].RelatedInformation; len(related) != 2 || e.Name(related[0].Location.URI) != "main.yaml" {
		t.Errorf("the related places are %+v, want the get_file and the server", related)
	}
	e.Replace("main.yaml", "boot.sh", "none.sh")
	e.Expect("boot.sh")
	e.Open("other.sh")
	e.Expect("other.sh")
}
