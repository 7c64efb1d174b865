package lsp_test

import (
	"testing"

	"heat-ls/internal/lsp/lsptest"
)

func TestStatusSaysWhichFilesMayBeAnotherTools(t *testing.T) {
	e := lsptest.Start(t, `
-- main.yaml --
heat_template_version: wallaby
parameters: {size: {type: number}}
-- main.env --
parameters: {size: 1}
-- defaults.yaml --
parameter_defaults: {other: 1}
-- parameters.yml --
parameters: {database_host: localhost}
-- aws/bucket.yaml --
AWSTemplateFormatVersion: '2010-09-09'
Resources: {B: {Type: AWS::S3::Bucket}}
-- aws/mixed.yaml --
AWSTemplateFormatVersion: '2010-09-09'
Resources: {N: {Type: OS::Neutron::Net}}
`)
	e.Settle()
	for name, want := range map[string]bool{
		"main.yaml": false, "main.env": false, "defaults.yaml": false, "aws/mixed.yaml": false,
		"parameters.yml": true, "aws/bucket.yaml": true,
	} {
		var status struct {
			Ambiguous bool
			CodeNames map[string]string
		}
		e.Call("heat-ls/status", e.Document(name), &status)
		if status.Ambiguous != want || status.CodeNames["2024.1"] != "caracal" {
			t.Errorf("%s: got %+v", name, status)
		}
	}
}
