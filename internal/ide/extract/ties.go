package extract

import (
	"strings"

	"heat-ls/internal/functions"
	"heat-ls/internal/syntax"
)

// tyingProperties are, by type, those whose resource Heat looks for in the same stack only.
var tyingProperties = map[string]string{
	"OS::Heat::InstanceGroup":            "LaunchConfigurationName LoadBalancerNames",
	"AWS::AutoScaling::AutoScalingGroup": "LaunchConfigurationName LoadBalancerNames",
	"OS::Heat::ScalingPolicy":            "auto_scaling_group_id",
	"AWS::AutoScaling::ScalingPolicy":    "AutoScalingGroupName",
	"OS::Heat::WaitCondition":            "handle",
	"AWS::CloudFormation::WaitCondition": "Handle",
	"AWS::IAM::AccessKey":                "UserName",
	"AWS::IAM::User":                     "Policies",
	"OS::Heat::AccessPolicy":             "AllowedResources",
}

// alarmActions tie every kind of alarm to the policies that they name.
const alarmActions = "alarm_actions ok_actions insufficient_data_actions"

// checkTies refuses to part two resources that must share a stack.
func (m *move) checkTies() {
	for _, r := range m.Resources.All {
		t := m.file.Member(r.Name).Type()
		if t == nil {
			continue
		}
		properties := tyingProperties[t.Name]
		if strings.HasPrefix(t.Name, "OS::Aodh::") {
			properties = alarmActions
		}
		for property := range strings.FieldsSeq(properties) {
			for _, name := range namedIn(r.Properties.Key(property)) {
				if m.Resources.Get(name) != nil && m.moves(name) != m.moves(r.Name) {
					m.fail("Heat needs %s and %s in one stack; select both", r.Name, name)
				}
			}
		}
	}
}

// namedIn lists the resources whose references an expression, which may be nil, reads, and its plain strings.
func namedIn(e *functions.Expr) (names []string) {
	if e == nil {
		return nil
	}
	for _, ref := range functions.References(e) {
		if ref.Role == functions.ReadsResource || ref.Role == functions.ReadsEither {
			names = append(names, ref.Name)
		}
	}
	for _, n := range append([]*syntax.Node{e.Node}, e.Node.Items()...) {
		if n.Is(syntax.String) {
			names = append(names, n.Text)
		}
	}
	return names
}
