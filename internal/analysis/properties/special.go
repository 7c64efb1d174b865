package properties

import (
	"slices"

	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/value"
)

// hourSeconds is both the default timeout of a stack and the longest pause of a rolling update.
const hourSeconds = 3600

// applySpecialRules applies the rules that have no common form.
func (c *checker) applySpecialRules(root *node) {
	switch c.Type.Name {
	case "OS::Cinder::Quota", "OS::Neutron::Quota", "OS::Nova::Quota", "OS::Octavia::Quota":
		c.checkQuota(root)
	case "OS::Heat::Delay":
		c.checkDelay(root)
	case "OS::Heat::RandomString":
		c.checkMinimumCounts(root)
	case "OS::Heat::SoftwareComponent":
		c.checkComponentActions(root)
	case "OS::Neutron::Firewall", "OS::Neutron::Net":
		c.checkValueSpecs(root)
	case "OS::Nova::Server":
		c.checkBootSource(root)
	case "OS::Trove::Instance":
		c.checkUserDatabases(root)
	}
	if c.Context != nil {
		c.applyContextRules(root)
	}
}

// checkQuota needs a quota to set some limit.
func (c *checker) checkQuota(root *node) {
	rule := catalog.Rule{Kind: catalog.AtLeastOne}
	for _, name := range c.Type.Properties.Names() {
		if name != "project" {
			rule.Terms = append(rule.Terms, catalog.Test{Path: name})
		}
	}
	c.applyRule(rule, scope{root, root})
}

// checkDelay compares the longest wait with a timeout that the caller can raise.
func (c *checker) checkDelay(root *node) {
	least, jitter, multiplier := root.entry("min_wait"), root.entry("max_jitter"), root.entry("jitter_multiplier")
	if c.Mode != Preview && number(least.value)+number(jitter.value)*number(multiplier.value) > hourSeconds {
		c.report(diag.New(diag.HeatLimit, c.Owner, "the delay can last longer than a stack's default timeout of %d seconds", hourSeconds))
	}
}

// checkMinimumCounts needs a random string to have room for the characters that it must hold.
func (c *checker) checkMinimumCounts(root *node) {
	var needed int64
	var marks value.Mark
	for _, count := range slices.Concat(root.find("character_classes[].min"), root.find("character_sequences[].min")) {
		if n, known := count.value.Int(); known {
			needed, marks = needed+n, marks|count.value.Marks()
		}
	}
	if length := root.entry("length"); float64(needed) > number(length.value) {
		c.report(length.atValue(diag.PropertyRule, `%s is %s, but the "min" counts of the character classes and sequences add up to %s`,
			c.subject(length.site), length.value, value.NewInt(needed).Marked(marks)))
	}
}

// checkComponentActions allows each action one config.
func (c *checker) checkComponentActions(root *node) {
	owners := map[string]*node{}
	for _, config := range root.find("configs[]") {
		actions := config.entry("actions")
		for _, action := range actions.list() {
			if !action.value.Is(value.String) {
				continue
			}
			earlier := owners[action.value.Str()]
			if earlier == nil || earlier == config {
				owners[action.value.Str()] = config
				continue
			}
			d := config.atMap(diag.PropertyRule, "%s and %s both handle the action %s", earlier.label(), config.label(), action.value)
			if actions.written {
				d.Place, d.Blame = action.place, diag.Blame{Origin: action.value.Origin()}
			} else {
				d = d.Adding(`, which a config without "actions" does by default`)
			}
			c.report(d.Relating(earlier.key, "the other config"))
			break
		}
	}
}

// checkValueSpecs keeps what has a property of its own out of value_specs.
func (c *checker) checkValueSpecs(root *node) {
	for _, specs := range root.offered("value_specs") {
		for _, name := range specs.value.Keys() {
			own := c.Type.Properties[name] != nil
			if !own && name != "shared" && name != "tenant_id" {
				continue
			}
			spec, key := specs.entry(name), value.NewString(name).Marked(specs.value.Marks())
			d := spec.atKey(spec.value, diag.PropertyRule, "%s cannot have the key %s", c.subject(specs.site), key)
			if own {
				d = d.Advising("use the property of that name")
			}
			c.report(d)
		}
	}
}

// checkBootSource needs a server to have something to boot from, and with block_device_mapping_v2 only one thing.
func (c *checker) checkBootSource(root *node) {
	image := root.entry("image")
	bootable := image.isSet()
	for _, device := range root.find("block_device_mapping[].device_name") {
		bootable = bootable.Or(value.Equal(device.value, value.NewString("vda")))
	}
	var sure []*node
	if image.isSet() == value.Yes {
		sure = append(sure, image)
	}
	for _, device := range root.find("block_device_mapping_v2[]") {
		boots := bootsFrom(device)
		if bootable = bootable.Or(boots); boots == value.Yes {
			sure = append(sure, device)
		}
	}
	switch {
	case bootable == value.No && !anyRefused(root.find("block_device_mapping_v2[].volume_id")):
		c.report(diag.New(diag.PropertyRule, c.Owner,
			`%s has nothing to boot from; give "image", a "block_device_mapping_v2" item with boot_index 0, or a "block_device_mapping" item named vda`, c.TypeName))
	case len(sure) > 1:
		c.report(sure[1].atMap(diag.PropertyRule, `the server cannot boot from both %s and %s; give the item a "boot_index" other than 0`, sure[0].label(), sure[1].label()).
			Relating(sure[0].key, "%s is given here", sure[0].label()))
	}
}

func anyRefused(nodes []*node) bool { return slices.ContainsFunc(nodes, (*node).refused) }

// bootsFrom says whether an item of block_device_mapping_v2 is a boot device.
func bootsFrom(device *node) value.Answer {
	index := device.entry("boot_index")
	first := index.isSet().Not().Or(value.Equal(index.value, value.NewInt(0)))
	return first.And(device.entry("volume_id").isSet().Or(device.entry("snapshot_id").isSet()).Or(device.entry("image").isSet()))
}

// checkUserDatabases needs the databases of each user to be among the instance's.
func (c *checker) checkUserDatabases(root *node) {
	var names []string
	defined := map[string]bool{}
	for _, name := range root.find("databases[].name") {
		if !name.value.Is(value.String) {
			return
		}
		defined[name.value.Str()] = true
		if name.value.Marks()&value.Hidden == 0 {
			names = append(names, name.value.Str())
		}
	}
	for _, used := range root.offered("users[].databases[]") {
		if used.value.Is(value.String) && !defined[used.value.Str()] {
			d := used.atValue(diag.PropertyRule, `%s is %s, which is not the name of an item of "databases"`, c.subject(used.site), used.value)
			if used.value.Marks()&value.Hidden == 0 {
				d = d.Suggesting(used.value.Str(), names)
			}
			c.report(d.Relating(root.entry("databases").key, "the databases are listed here"))
		}
	}
}
