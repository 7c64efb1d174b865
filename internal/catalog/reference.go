package catalog

import "strings"

// ReferenceURL links to a type in Heat's reference for this release, or to the
// property at a path that leaves out list indexes. It returns "" for a type that
// the reference omits: a hidden one, a template, or a vendor's.
func (c *Catalog) ReferenceURL(typeName string, property ...string) string {
	t := builtIn(c.age).Type(typeName)
	if t == nil || t.Support.Status == Hidden || c.Aliases()[typeName] != "" {
		return ""
	}
	page := "openstack"
	if t.Support.Status == Unsupported {
		page = "unsupported"
	} else if strings.HasPrefix(typeName, "AWS::") {
		page = "cfn"
	}
	var anchor strings.Builder
	schemas, joint := t.Properties, "-prop-"
	for _, key := range property {
		schema := schemas[key]
		if schema == nil || schema.Support.Status == Hidden || schema.NotImplemented {
			break
		}
		anchor.WriteString(joint + key)
		for joint = "-"; schema.Item != nil; schema = schema.Item {
			joint += "*-"
		}
		schemas = schema.Keys
	}
	return "https://docs.openstack.org/heat/" + c.Release() + "/template_guide/" + page + ".html#" + typeName + anchor.String()
}
