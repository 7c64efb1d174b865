package rename_test

import (
	"encoding/json"
	"fmt"
	"maps"
	"math/rand/v2"
	"slices"
	"strings"
)

type (
	object = map[string]any
	list   = []any
)

func pick[T any](random *rand.Rand, choices ...T) T { return choices[random.IntN(len(choices))] }

// names are one template's. All templates draw from one small pool, so that each
// name also stands for other things, and for itself as data.
type names struct{ first, second, inner, outer, condition, output string }

func randomNames(random *rand.Rand) names {
	pool := []string{"size", "label", "image", "net", "key"}
	random.Shuffle(len(pool), func(i, j int) { pool[i], pool[j] = pool[j], pool[i] })
	return names{pool[0], pool[1], pool[2], pool[3], pick(random, pool...), pick(random, pool...)}
}

// randomStack makes three levels of templates, nested in varying ways and written
// in varying styles. The last has two versions behind a registry name.
func randomStack(random *rand.Rand) map[string]string {
	top, mid, leaf := randomNames(random), randomNames(random), randomNames(random)
	env := func(target string) object {
		return object{
			"parameters":         object{top.first: "given"},
			"parameter_defaults": object{pick(random, leaf.second, mid.second): "shared"},
			"resource_registry": object{
				"My::Leaf":  target,
				"My::Alias": "My::Leaf",
				"resources": object{top.outer: object{"hooks": "pre-create"}},
			},
		}
	}
	return map[string]string{
		"main.yaml":         write(random, parentTemplate(random, top, "tier/mid.yaml", mid)),
		"tier/mid.yaml":     write(random, parentTemplate(random, mid, pick(random, "My::Leaf", "My::Alias"), leaf)),
		"tier/leaf/a.yaml":  write(random, hotTemplate(leaf, object{"type": "OS::Heat::Value", "properties": object{"value": object{"get_file": "boot.sh"}}}, list{leaf.outer, "value"})),
		"tier/leaf/b.yaml":  write(random, cfnTemplate(leaf)),
		"tier/leaf/boot.sh": "echo size\n",
		"env.yaml":          write(random, env("tier/leaf/a.yaml")),
		"other.yaml":        write(random, env("tier/leaf/b.yaml")),
		".heat-ls.yaml": write(random, object{"stacks": object{"all": object{"template": "main.yaml", "variants": object{
			"a": object{"environments": list{"env.yaml"}},
			"b": object{"environments": list{"other.yaml"}, "parameters": object{top.second: "argument"}},
		}}}}),
	}
}

func parentTemplate(random *rand.Rand, own names, childType string, child names) object {
	resource := object{"type": childType, "properties": object{child.first: object{"get_param": own.first}}}
	reading := list{child.output}
	switch random.IntN(3) {
	case 0:
		resource = object{"type": "OS::Heat::ResourceGroup", "properties": object{"count": 2, "resource_def": resource}}
		reading = pick(random, reading, list{"resource.1." + child.output}, list{"resource.0", child.output}, list{"attributes", child.output})
	case 1:
		resource = object{"type": "OS::Heat::AutoScalingGroup", "properties": object{"min_size": 1, "max_size": 1, "resource": resource}}
		reading = list{pick(random, "outputs", "outputs_list"), child.output}
	}
	resource["depends_on"] = pick[any](random, own.inner, list{own.inner})
	return hotTemplate(own, resource, append(list{own.outer}, reading...))
}

func hotTemplate(n names, outer object, reading list) object {
	return object{
		"heat_template_version": "wallaby",
		"parameter_groups":      list{object{"label": n.first, "parameters": list{n.first, n.second}}},
		"parameters":            object{n.first: object{"type": "string"}, n.second: object{"type": "string", "default": n.first}},
		"conditions":            object{n.condition: object{"not": object{"equals": list{object{"get_param": n.second}, n.condition}}}},
		"resources": object{
			n.inner: object{"type": "OS::Heat::Value", "properties": object{"value": object{n.first: object{"get_param": list{n.first}}}}},
			n.outer: outer,
		},
		"outputs": object{n.output: object{"value": list{
			object{"get_attr": reading},
			object{"get_attr": list{n.inner, "value", n.first}},
			object{"if": list{n.condition, n.condition, object{"get_resource": n.inner}}},
		}}},
	}
}

func cfnTemplate(n names) object {
	return object{
		"AWSTemplateFormatVersion": "2010-09-09",
		"Parameters":               object{n.first: object{"Type": "String"}, n.second: object{"Type": "String", "Default": n.inner}},
		"Mappings":                 object{n.first: object{n.first: object{n.first: n.first}}},
		"Conditions":               object{n.condition: object{"Fn::Equals": list{object{"Ref": n.second}, n.inner}}},
		"Resources": object{
			n.inner: object{"Type": "OS::Heat::Value", "Properties": object{"value": object{"Ref": n.first}}},
			n.outer: object{"Type": "OS::Heat::None", "DependsOn": n.inner, "Condition": n.condition, "Metadata": object{"a": object{"Ref": n.inner}}},
		},
		"Outputs": object{n.output: object{"Value": list{
			object{"Fn::GetAtt": list{n.inner, "value"}},
			object{"Fn::FindInMap": list{n.first, n.first, n.first}},
		}}},
	}
}

// write gives JSON, or YAML in mixed styles, with either kind of line break.
func write(random *rand.Rand, root object) string {
	text := pick(random, "", "\ufeff# 😀 size\n") + writeYAML(random, root, "", false) + "\n"
	if random.IntN(4) == 0 {
		data, _ := json.MarshalIndent(root, "", "  ")
		text = string(data)
	}
	return strings.ReplaceAll(text, "\n", pick(random, "\n", "\r\n"))
}

func writeYAML(random *rand.Rand, v any, indent string, flow bool) string {
	flow = flow || indent != "" && random.IntN(4) == 0
	var parts []string
	opening, closing, bullet := "{", "}", ""
	switch v := v.(type) {
	case string:
		return fmt.Sprintf(pick(random, "%s", "%s", "'%s'", `"%s"`), v)
	case list:
		opening, closing, bullet = "[", "]", "- "
		for _, item := range v {
			parts = append(parts, writeYAML(random, item, indent+"  ", flow))
		}
	case object:
		for _, key := range slices.Sorted(maps.Keys(v)) {
			parts = append(parts, writeYAML(random, key, indent, flow)+": "+writeYAML(random, v[key], indent+"  ", flow))
		}
	default:
		return fmt.Sprint(v)
	}
	if flow {
		return opening + strings.Join(parts, ", ") + closing
	}
	return "\n" + indent + bullet + strings.Join(parts, "\n"+indent+bullet)
}
