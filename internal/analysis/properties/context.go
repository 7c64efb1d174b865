package properties

import (
	"regexp"
	"strconv"
	"sync"

	"heat-ls/internal/diag"
	"heat-ls/internal/value"
)

// applyContextRules applies the rules that look beyond the properties.
func (c *checker) applyContextRules(root *node) {
	switch c.Type.Name {
	case "AWS::AutoScaling::AutoScalingGroup":
		c.checkLaunchConfiguration(root)
		c.checkPauseTime("AutoScalingRollingUpdate")
	case "OS::Heat::InstanceGroup":
		c.checkLaunchConfiguration(root)
		c.checkPauseTime("RollingUpdate")
	case "OS::Heat::AccessPolicy":
		for _, name := range root.offered("AllowedResources[]") {
			c.findResource(name)
		}
	case "OS::Heat::SoftwareDeployment", "OS::Heat::StructuredDeployment":
		c.checkDeploymentTarget(root)
	case "OS::Nova::Server":
		c.checkServerMetadata(root)
	}
}

// findResource returns the resource that n names, and reports if there is none.
func (c *checker) findResource(n *node) (Peer, bool) {
	if n.refused() {
		return Peer{}, false
	}
	peer, exists := c.Context.Resource(n.value)
	if exists == value.No {
		c.report(n.atValue(diag.PropertyRule, "%s is %s, but must name a resource of this template", c.subject(n.site), n.value))
	}
	return peer, exists == value.Yes
}

func (c *checker) checkLaunchConfiguration(root *node) {
	for _, name := range root.offered("LaunchConfigurationName") {
		if name.truth() != value.Yes {
			continue
		}
		if peer, found := c.findResource(name); found && !c.Context.DependsOn(peer.Name) {
			c.report(name.atValue(diag.PropertyRule, "the group must depend on its launch configuration %s; give a reference to it, and not its name", name.value))
		}
	}
}

var isoDuration = sync.OnceValue(func() *regexp.Regexp {
	return regexp.MustCompile(`^PT(?:(\p{Nd}+)H)?(?:(\p{Nd}+)M)?(?:(\p{Nd}+)S)?\n?$`)
})

func (c *checker) checkPauseTime(policy string) {
	given := field(field(c.Context.UpdatePolicy, policy), "PauseTime")
	if !given.Is(value.String | value.Int | value.Bool) {
		return
	}
	text, _ := value.Text(given)
	parts := isoDuration().FindStringSubmatch(text)
	seconds := 0.0
	for _, part := range parts[min(1, len(parts)):] {
		count, _ := strconv.ParseFloat(part, 64) // a part that is left out counts as 0
		seconds = seconds*60 + count
	}
	if parts == nil || seconds > hourSeconds {
		c.report(diag.New(diag.PropertyRule, given.Place(c.Owner), `"%s.PauseTime" is %s, but must be a duration of at most an hour, such as PT5M30S`, policy, given).Blaming(given))
	}
}

const softwareConfig = "SOFTWARE_CONFIG"

// checkDeploymentTarget needs a server of the same template to be ready for deployments.
func (c *checker) checkDeploymentTarget(root *node) {
	for _, server := range root.offered("server") {
		if server.truth() != value.Yes {
			continue
		}
		peer, exists := c.Context.Resource(server.value)
		if exists != value.Yes || peer.Type != "OS::Nova::Server" {
			continue
		}
		format := peer.View.Get("user_data_format")
		if format.Truth() != value.Yes || value.Equal(format, value.NewString(softwareConfig)) != value.No {
			continue
		}
		d := diag.New(diag.PropertyRule, server.place, `a deployment needs server %s to have "user_data_format" %s, but it has %s`,
			value.NewString(peer.Name).Like(server.value), softwareConfig, format)
		if peer.View.Given("user_data_format") {
			d = d.Relating(format.Place(server.place), "the server's format is given here")
		} else {
			d = d.Doubting(diag.Because("unless the cloud's operator has changed the default"))
		}
		c.report(d)
	}
}

// checkServerMetadata keeps free the key under which Heat sends a server its deployments.
func (c *checker) checkServerMetadata(root *node) {
	format := root.entry("user_data_format")
	if format.value.Str() != softwareConfig {
		return
	}
	metadata := &node{value: c.Context.Metadata}
	metadata.site = site{place: c.Owner}.holding(metadata.value)
	if _, taken := metadata.value.Get("deployments"); taken {
		deployments := metadata.entry("deployments")
		c.report(deployments.atKey(deployments.value, diag.PropertyRule, `the resource's metadata cannot have the key "deployments" when %s is %s`,
			format.label(), format.value).
			Relating(format.key, "%s is given here", format.label()))
	}
}
