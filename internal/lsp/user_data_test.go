package lsp_test

import (
	"slices"
	"strings"
	"testing"

	"heat-ls/internal/lsp/lsptest"
)

const bootStack = `-- main.yaml --
heat_template_version: wallaby
parameters:
  password: {type: string, hidden: true, default: xyzzy}
resources:
  web:
    type: OS::Heat::ResourceGroup
    properties:
      count: 2
      resource_def:
        type: web.yaml
        properties: {name: web-%index%, password: {get_param: password}}
  settings:
    type: OS::Heat::CloudConfig
    properties:
      cloud_config:
        write_files:
          - path: /etc/motd
            content: {str_replace: {template: {get_file: motd}, params: {__secret__: {get_param: password}}}}
  db:
    type: OS::Nova::Server
    properties: {image: i, flavor: f, networks: [{network: n}], user_data_format: RAW, user_data: {get_resource: settings}}
  bare:
    type: OS::Nova::Server
    properties: {image: i, flavor: f, networks: [{network: n}]}
-- web.yaml --
heat_template_version: wallaby
parameters:
  name: {type: string}
  password: {type: string}
resources:
  server:
    type: OS::Nova::Server
    properties:
      image: i
      flavor: f
      networks: [{network: n}]
      user_data:
        str_replace:
          template: {get_file: boot.sh}
          params: {__name__: {get_param: name}, __password__: {get_param: password}}
-- boot.sh --
#!/bin/sh
join __name__ __password__
-- motd --
Welcome, __secret__
-- other.sh --
#!/bin/sh
`

func TestScriptsAreTheFilesThatTemplatesRead(t *testing.T) {
	e := lsptest.Start(t, bootStack)
	expect := func(want ...string) {
		t.Helper()
		var got []string
		e.Settle()
		e.Call("heat-ls/scripts", nil, &got)
		for i, uri := range got {
			got[i] = e.Name(uri)
		}
		if !slices.Equal(got, want) {
			t.Errorf("got %q, want %q", got, want)
		}
	}
	expect("boot.sh", "motd")
	e.Replace("web.yaml", "boot.sh", "other.sh")
	expect("motd", "other.sh")
	e.Replace("web.yaml", "other.sh", "gone.sh")
	expect("motd")
}

func TestServersAreThoseThatTheFileOrTheCursorHasAPartIn(t *testing.T) {
	e := lsptest.Start(t, bootStack)
	for want, cases := range map[string][]lsptest.Object{
		"web/0/server web/1/server db": {e.Document("main.yaml"), e.At("main.yaml", "ba|re"), e.At("main.yaml", "resou|rces")},
		"web/0/server web/1/server":    {e.Document("web.yaml"), e.Document("boot.sh"), e.At("main.yaml", "cou|nt")},
		"db":                           {e.Document("motd"), e.At("main.yaml", "R|AW"), e.At("main.yaml", "write|_files")},
	} {
		for _, params := range cases {
			var servers []struct{ Stack, Address string }
			e.Call("heat-ls/servers", params, &servers)
			var got []string
			for _, server := range servers {
				got = append(got, server.Address)
			}
			if strings.Join(got, " ") != want || servers[0].Stack != "main.yaml" {
				t.Errorf("%v has %v, want %s", params, servers, want)
			}
		}
	}
	expectRefusal(t, e.Send("heat-ls/servers", e.Document("other.sh"))(nil), -32803)
}

func TestUserDataFollowsEditsAndHidesSecrets(t *testing.T) {
	e := lsptest.Start(t, bootStack)
	params := func(address string) lsptest.Object {
		params := e.Document("main.yaml")
		params["server"] = lsptest.Object{"stack": "main.yaml", "address": address}
		return params
	}
	expect := func(address, want string) {
		t.Helper()
		var got struct{ Text string }
		e.Settle()
		if e.Call("heat-ls/userData", params(address), &got); !strings.Contains(got.Text, want) || strings.Contains(got.Text, "xyzzy") {
			t.Errorf("%s gets\n%s\nwant\n%s", address, got.Text, want)
		}
	}
	expect("web/1/server", "#!/bin/sh\njoin web-1 <hidden>\n")
	expect("db", "Welcome, <hidden>")
	e.Replace("boot.sh", "join", "enrol")
	expect("web/0/server", "#!/bin/sh\nenrol web-0 <hidden>\n")
	e.Replace("main.yaml", "count: 2", "count: 1")
	expectRefusal(t, e.Send("heat-ls/userData", params("web/1/server"))(nil), -32803)
}
