package lsp_test

import (
	"encoding/json"
	"maps"
	"testing"

	"github.com/rogpeppe/go-internal/txtar"

	"heat-ls/internal/lsp/lsptest"
)

// everyKindOfFile is small, since each of its offsets costs dozens of requests.
const everyKindOfFile = `
-- hot.yaml --
heat_template_version: wallaby
parameters:
  p: &p
    type: string
    constraints: [length: {min: 1}]
conditions:
  c: {equals: [{get_param: p}, "é🔥"]}
resources:
  a:
    type: OS::Heat::ResourceGroup
    condition: c
    properties:
      resource_def:
        type: flow.yaml
  b: # note
    type: My::T
    depends_on: [a]
    metadata: *p
    properties:
      q:
        str_replace:
          template: |
            x
          params: {x: {get_attr: [a, o, 0]}}
outputs:
  y:
    value:
      - yaql: {expression: $.data.len(), data: {get_file: e.env}}
      - str_replace: {template: {get_file: c.cfg}, params: {_p_: 1}}
      - |
        #cloud-config
        ntp: {}
-- c.cfg --
#cloud-config
users:
  - name: é_p_
-- flow.yaml --
--- {heat_template_version: rocky, parameters: {q: {type: json}}, resources: {n: {type: OS::Neutron::Net, properties: {nme: 'a'}}}, outputs: {o: {value: {get_resource: n}}}}
-- cfn.json --
{"AWSTemplateFormatVersion": "2010-09-09",
 "Parameters": {"P": {"Type": "String"}},
 "Mappings": {"M": {"a": {"b": 1}}},
 "Resources": {"R": {"Type": "AWS::EC2::EIP", "Properties": {"InstanceId": {"Ref": "P"}}}},
 "Outputs": {"O": {"Value": [{"Fn::GetAtt": ["R", "AllocationId"]}, {"Fn::FindInMap": ["M", "a", "b"]}]}}}
-- e.env --
parameters:
  p: x
parameter_defaults: {q: [1]}
resource_registry:
  My::T: flow.yaml
  resources:
    b: {hooks: pre-create}
-- .heat-ls.yaml --
release: zed
stacks:
  s:
    template: hot.yaml
    variants:
      v: {environments: [e.env], parameters: {p: y}}
severities: {syntax: hint}
`

const fullClient = `{
	"textDocument": {
		"completion": {"completionItem": {"snippetSupport": true, "documentationFormat": ["markdown"]}},
		"hover": {"contentFormat": ["markdown"]},
		"definition": {"linkSupport": true},
		"documentSymbol": {"hierarchicalDocumentSymbolSupport": true},
		"codeAction": {"codeActionLiteralSupport": {}}
	},
	"workspace": {
		"didChangeWatchedFiles": {"dynamicRegistration": true},
		"workspaceEdit": {"documentChanges": true, "resourceOperations": ["create", "rename"]}
	}
}`

// What askEverything may leave out.
const (
	waiting = `settle`
	// positionless methods need asking only once for each text.
	positionless = waiting + `|[sS]ymbol|Link|folding|/full|Files|status|graph|locate|scripts|userData|plan|Lens|resolved?$`
)

func TestEveryRequestAtEveryOffset(t *testing.T) {
	for _, file := range txtar.Parse([]byte(everyKindOfFile)).Files {
		text := string(file.Data)
		t.Run(file.Name, func(t *testing.T) {
			t.Parallel()
			e := lsptest.Start(t, everyKindOfFile, lsptest.WithCapabilities(fullClient))
			e.Open(file.Name)
			e.Settle()
			askEverything(t, e, file.Name, cursor(lsptest.Position{Line: 1 << 20, Character: 1 << 30}), waiting)
			for offset := range text {
				askEverything(t, e, file.Name, cursor(e.PositionOf(file.Name, offset)), positionless)
			}
			// The file is typed from its start, with the cursor at its end.
			for offset := range text {
				e.Replace(file.Name, e.Text(file.Name), text[:offset])
				askEverything(t, e, file.Name, cursor(e.PositionOf(file.Name, offset)), waiting)
			}
			e.Settle()
			for _, logged := range lsptest.Received[struct{ Message string }](e, "window/logMessage") {
				t.Error(logged.Message)
			}
		})
	}
}

// askEverything sends each method the union of the parameters that any of them takes.
func askEverything(t *testing.T, e *lsptest.Editor, name string, here lsptest.Range, except string) (answers map[string]json.RawMessage) {
	t.Helper()
	at := here.Start
	params := e.Document(name)
	maps.Copy(params, lsptest.Object{
		"position": at, "positions": []lsptest.Position{at}, "range": here,
		"context": lsptest.Object{"includeDeclaration": true, "triggerKind": 1, "diagnostics": []any{}},
		"newName": "other", "query": "", "text": "resources.data: Property error", "label": "other",
		"data":  lsptest.Object{"textDocument": params["textDocument"], "position": at},
		"item":  lsptest.Object{"uri": e.URI(name), "range": here, "selectionRange": here},
		"files": []lsptest.Object{{"oldUri": e.URI(name), "newUri": e.URI("moved/" + name)}},
	})
	if refusal := e.Send("test/everyMethod", lsptest.Object{"except": except, "params": params})(&answers); refusal != nil || len(answers) == 0 {
		t.Fatalf("at %v: %v\n%s\n%s", at, refusal, e.Text(name), lsptest.Received[struct{ Message string }](e, "window/logMessage"))
	}
	return answers
}

func cursor(at lsptest.Position) lsptest.Range { return lsptest.Range{Start: at, End: at} }
