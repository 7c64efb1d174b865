package boot

import (
	"slices"
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/lists"
	"heat-ls/internal/stack"
	"heat-ls/internal/syntax"
	"heat-ls/internal/userdata"
	"heat-ls/internal/value"
)

var codeDeploymentGroup = diag.Define("deployment-group", diag.Warning, "A deployed script has no group, so nothing on the server runs it.")

const (
	ungrouped   = "Heat::Ungrouped"
	scriptGroup = "script"
)

// deploymentTypes has the groups of deployments too.
var deploymentTypes = append([]string{
	"OS::Heat::SoftwareDeploymentGroup", "OS::Heat::SoftwareDeployments", "OS::Heat::StructuredDeploymentGroup", "OS::Heat::StructuredDeployments",
}, userdata.DeploymentTypes...)

// isForAnotherHook reports whether a config's group may name a tool that does more than start the text.
func isForAnotherHook(group value.Value) bool {
	return group.Str() != scriptGroup && !strings.EqualFold(group.Str(), "ungrouped") && group.Str() != ungrouped
}

func (p *pass) checkDeployments() {
	for _, n := range p.distinct(deploymentTypes...) {
		config := n.Referent(n.Property("config"))
		if config == nil || config.External || config.Exists == value.No || p.stopped() {
			continue
		}
		t := &taker{pass: p, node: n, place: userdata.KeyOf(n, "config"), inputs: slices.Concat(namesIn(config.Property("inputs")), n.Property("input_values").Keys())}
		switch config.Type {
		case userdata.SoftwareConfig:
			if c := p.Config(config); c != nil {
				t.checkDeployed(c, config.Property("group"))
				t.checkGroup(config, c)
			}
		case userdata.SoftwareComponent:
			for _, item := range config.Property("configs").Items() {
				text := item.Field("config")
				t.checkDeployed(p.Content(config, text, text.Place(config.Place)), item.Field("tool"))
			}
		}
		if slices.Contains(userdata.DeploymentTypes, n.Type) && n.Position < 0 && config.Stack == n.Stack {
			p.checkOutputsRead(n, config)
		}
	}
}

func (t *taker) checkDeployed(c *userdata.Content, group value.Value) {
	t.taken[c], t.around, t.texts = true, c, nil
	for _, option := range c.WithOptions() {
		if option.Text == nil || isForAnotherHook(group) {
			continue
		}
		if group.Str() == scriptGroup && !t.checkHeader(option, scriptHook) {
			continue
		}
		if kind := option.Kind(); kind == userdata.Script || kind == userdata.Unknown {
			t.checkContent(option, kind)
		}
	}
}

func (t *taker) checkGroup(config *stack.Node, c *userdata.Content) {
	if config.Has("group") || c.Kind() != userdata.Script {
		return
	}
	d := diag.New(codeDeploymentGroup, config.Place, "this config has no group, so no hook on the server runs it and the deployment gets no answer").Advising("set group to script")
	if key := userdata.KeyOf(config, "config"); !key.Equal(config.Place) {
		d = setting(d, around(key), "group", scriptGroup)
	}
	t.report(config, d.Relating(c.Place, "the script"))
}

// namesIn lists the names of a config's inputs or outputs.
func namesIn(list value.Value) []string {
	return lists.Map(list.Values(), func(item value.Value) string { return item.Field("name").Str() })
}

// checkOutputsRead finds each get_attr of an output that a deployment's config does not declare.
func (p *pass) checkOutputsRead(deployment, config *stack.Node) {
	if config.Schema == nil || config.Type != userdata.SoftwareConfig && config.Type != userdata.SoftwareComponent && config.Type != userdata.StructuredConfig {
		return
	}
	outputs := config.Property("outputs")
	allowed := append(namesIn(outputs), "deploy_status_code", "deploy_stderr", "deploy_stdout")
	if outputs.IsUnknown() || slices.Contains(allowed, "") || config.Definition.Partial {
		return
	}
	byResource := p.reads.Get(deployment.Stack, func() map[string][]attributeRead { return attributeReads(deployment.Stack) })
	for _, read := range byResource[deployment.Name] {
		name := read.Path[0].Text
		if slices.Contains(allowed, name) || name == "show" || !reads(read.value(), deployment, name) {
			continue
		}
		d := diag.New(diag.UnknownAttribute, read.Step(0).Place, "the config of %q declares no output %q", deployment.Name, name).Offering(name, allowed)
		p.Report(deployment, d.Relating(userdata.KeyOf(config, "outputs"), "the config's outputs belong here"))
	}
}

// attributeRead is a get_attr with a literal attribute. The value of its resource or output shows whether it is in force.
type attributeRead struct {
	functions.Reference
	value func() value.Value
}

// attributeReads lists those of a stack by the resource that they read.
func attributeReads(s *stack.Stack) map[string][]attributeRead {
	found := map[string][]attributeRead{}
	add := func(evaluate func() value.Value, expressions ...*functions.Expr) {
		for _, e := range expressions {
			for _, r := range functions.References(e) {
				if r.Role == functions.ReadsAttribute && len(r.Path) > 0 && r.Path[0].Is(syntax.String) {
					found[r.Name] = append(found[r.Name], attributeRead{r, evaluate})
				}
			}
		}
	}
	for _, n := range s.Nodes() {
		if n.Exists != value.No && !n.External {
			add(func() value.Value { return valuesOf(n) }, n.Definition.Properties, n.Definition.Metadata)
		}
	}
	for _, output := range s.Template.Outputs.All {
		add(func() value.Value { return s.Output(output.Name) }, output.Value)
	}
	return found
}

// reads reports whether a value is made from an attribute of a node.
func reads(v value.Value, n *stack.Node, attribute string) bool {
	for term := range v.Terms() {
		if term.Address == n.Address && term.Attribute() == attribute {
			return true
		}
	}
	return false
}
