// Package secrettest plants a made-up secret in random stacks, and damages them as
// people do while typing. The tests of the commands and of the server search their output for it.
package secrettest

import (
	"flag"
	"fmt"
	"maps"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"testing"
)

var (
	firstSeed = flag.Int("secret.first", 0, "the first seed of the stacks with a planted secret")
	seeds     = flag.Int("secret.seeds", 0, "how many such stacks to try, in place of each test's own number")
)

// Secret matches any part of a planted secret, also as YAML reads it in octal.
var Secret = regexp.MustCompile(`(?i)xyzzy|7654321|2054353`)

// Public is a value beside the secret that some property refuses. The finding should show it.
const Public = "plainly"

// Root is the template of a Case that nothing nests.
const Root = "main.yaml"

// Case is a stack with a secret in it.
type Case struct {
	Files map[string]string
	// Templates are among the files.
	Templates []string
	// Flags choose the stack on the command line.
	Flags []string
	// Damage describes each slip that was made.
	Damage []string
}

// Each runs a subtest for the first seeds, and for some more. The flags -secret.first and -secret.seeds choose others.
func Each(t *testing.T, count int, test func(*testing.T, *Case), more ...int) {
	t.Helper()
	if *seeds > 0 {
		count, more = *seeds, nil
	}
	var first []int
	for i := range count {
		first = append(first, *firstSeed+i)
	}
	for _, seed := range append(first, more...) {
		t.Run(fmt.Sprint(seed), func(t *testing.T) {
			c := newCase(seed)
			t.Cleanup(func() {
				if t.Failed() {
					t.Logf("flags %q, damage %q\n%s", c.Flags, c.Damage, c.Archive())
				}
			})
			test(t, c)
		})
	}
}

// Archive gives the files in txtar form.
func (c *Case) Archive() string {
	var b strings.Builder
	for _, name := range slices.Sorted(maps.Keys(c.Files)) {
		fmt.Fprintf(&b, "-- %s --\n%s", name, c.Files[name])
	}
	return b.String()
}

// Leak returns the text around the first secret in some output, or "".
func Leak(output string) string {
	at := Secret.FindStringIndex(output)
	if at == nil {
		return ""
	}
	return output[max(0, at[0]-160):min(len(output), at[1]+80)]
}

// builder makes a stack from the hidden parameter back to where its value is written.
type builder struct {
	*rand.Rand
	Case
	templates                      []*template
	parameters, defaults, registry *object // of the environment
	settings                       *object
	names                          []string
	// steps is how many more hands the secret may pass through.
	steps int
}

type template struct {
	file        string
	cfn, isJSON bool
	// caller is nil in the root. given is what it passes, and resource the one that does.
	caller                                   *template
	given                                    *object
	parameters, mappings, resources, outputs *object
	conditions                               *object
}

func newCase(seed int) *Case {
	b := &builder{Rand: rand.New(rand.NewPCG(uint64(seed), 1)), parameters: of(), defaults: of(), registry: of(), settings: of()}
	b.Files = map[string]string{}
	b.names = strings.Fields("password token phrase admin_key credential login access unlock db_pass cookie bearer signature " +
		"frontend backend storage worker gateway monitor archive balancer registry mailer catalog journal printer scanner tunnel " +
		"volume_a network_b cluster proxy queue ledger harbour meadow orchard quarry summit valley window yard zone_c island jungle " +
		"kitchen lantern mirror needle ocean pillar rocket saddle timber umbrella violin walnut anvil bridge candle dolphin engine falcon")
	b.Shuffle(len(b.names), func(i, j int) { b.names[i], b.names[j] = b.names[j], b.names[i] })
	b.steps = b.IntN(5)
	t := b.newTemplate(Root)
	for range b.IntN(4) {
		t, _ = b.nest(t, false)
	}
	b.declare(t, true)
	b.write()
	for range pick(b.Rand, 0, 1, 1, 1, 2) {
		b.damage()
	}
	return &b.Case
}

func pick[T any](r *rand.Rand, choices ...T) T { return choices[r.IntN(len(choices))] }

func (b *builder) oneIn(n int) bool { return b.IntN(n) == 0 }

func (b *builder) name() string {
	name := b.names[0]
	b.names = append(b.names[1:], name+"_too")
	return name
}

// word is the first of two spellings in HOT, and the second in CloudFormation.
func (t *template) word(hot, cfn string) string {
	if t.cfn {
		return cfn
	}
	return hot
}

func (t *template) read(parameter string) any { return of(t.word("get_param", "Ref"), parameter) }

func (t *template) attribute(steps ...any) any { return of(t.word("get_attr", "Fn::GetAtt"), steps) }

func (t *template) add(name, typ string, properties *object) {
	t.resources.set(name, of(t.word("type", "Type"), typ, t.word("properties", "Properties"), properties))
}

func (b *builder) newTemplate(file string) *template {
	t := &template{file: file, cfn: b.oneIn(5), parameters: of(), mappings: of(), resources: of(), outputs: of(), conditions: of()}
	t.isJSON = t.cfn && b.oneIn(2)
	b.templates, b.Templates = append(b.templates, t), append(b.Templates, file)
	// One finding that should keep its value, and one that --fix mends.
	t.parameters.set("disk", of(t.word("type", "Type"), t.word("string", "String"), t.word("default", "Default"), Public))
	t.add("data", "OS::Cinder::Volume", of("size", t.read("disk")))
	t.add("nic", "OS::Neutron::Port", of("network_id", "lan"))
	return t
}

// nest gives a template a child. Only a direct one has its outputs as attributes.
func (b *builder) nest(caller *template, direct bool) (child *template, resource string) {
	resource = b.name()
	child = b.newTemplate(resource + ".yaml")
	child.caller, child.given = caller, of()
	if b.oneIn(2) {
		child.given.set("disk", Public)
	}
	typ := child.file
	if b.oneIn(4) {
		typ = "My::" + resource
		b.registry.set(typ, child.file)
	}
	member := of("type", typ, "properties", child.given)
	switch way := b.IntN(9); {
	case direct || way > 4:
		caller.add(resource, typ, child.given)
	case way == 0:
		caller.add(resource, "OS::Heat::ResourceGroup", of("count", raw("2"), "resource_def", member))
	case way == 1:
		caller.add(resource, "OS::Heat::AutoScalingGroup", of("min_size", raw("1"), "max_size", raw("2"), "resource", member))
	case way == 2:
		caller.add(resource, "OS::Heat::ResourceChain", of("resources", []any{typ}, "resource_properties", child.given))
	case way == 3 && !caller.cfn:
		caller.add(resource, "OS::Heat::Stack", of("template", of("get_file", child.file), "parameters", child.given))
	default:
		b.registry.set("My::Group", "OS::Heat::ResourceGroup")
		caller.add(resource, "My::Group", of("resource_def", member))
	}
	return child, resource
}

// declare adds a parameter that holds the secret, with constraints and uses that refuse it.
func (b *builder) declare(t *template, hidden bool) string {
	name := b.name()
	p := of(t.word("type", "Type"), pick(b.Rand, t.word("string", "String"), t.word("string", "String"), t.word("number", "Number"),
		t.word("json", "Json"), t.word("comma_delimited_list", "CommaDelimitedList"), t.word("boolean", "Boolean")))
	if hidden {
		p.set(t.word("hidden", "NoEcho"), raw("true"))
	}
	if b.oneIn(3) {
		p.set(t.word("description", "Description"), "What opens the door")
	}
	switch {
	case b.oneIn(2):
	case t.cfn:
		p.set("AllowedPattern", "a+")
	default:
		p.set("constraints", []any{pick(b.Rand, of("length", of("min", raw("40"))), of("allowed_pattern", "a+"), of("range", of("max", raw("9"))),
			of("allowed_values", []any{"a", "b"}), of("custom_constraint", "ip_addr"))})
	}
	t.parameters.set(name, p)
	b.supply(t, name, p)
	b.Shuffle(len(p.entries), func(i, j int) { p.entries[i], p.entries[j] = p.entries[j], p.entries[i] })
	for range b.IntN(3) {
		b.misuse(t, t.read(name))
	}
	return name
}

// supply gives a parameter the secret in one of all the ways.
func (b *builder) supply(t *template, name string, p *object) {
	switch way := b.IntN(8); {
	case way == 0 || way == 1 && b.steps == 0:
		p.set(t.word("default", "Default"), b.literal(t))
	case way == 2:
		b.defaults.set(name, b.literal(nil))
	case t.caller != nil:
		t.given.set(name, b.expression(t.caller))
	case way == 3:
		b.settings.set(name, b.literal(nil))
	case way == 4:
		b.Flags = append(b.Flags, "-P", name+"="+pick(b.Rand, "xyzzy", "7654321", `{"xyzzy": "xyzzy"}`, "xyzzy,xyzzy2"))
	case way == 5:
		p.set(t.word("default", "Default"), b.literal(t))
	default:
		b.parameters.set(name, b.literal(nil))
	}
}

// literal writes the secret out, in a template or else in an environment.
func (b *builder) literal(t *template) any {
	if (t == nil || !t.isJSON) && b.oneIn(3) {
		b.Damage = append(b.Damage, "unquoted")
		return pick(b.Rand, raw("07654321"), raw("!xyzzy"), raw("*xyzzy"), raw("@xyzzy"), raw("xyzzy: xyzzy2"), raw("xyzzy #xyzzy2"),
			raw("'xyzzy'"), raw("%xyzzy"), raw("xyzzy,xyzzy2"), raw("{xyzzy"), raw("7654321.0"), raw("&xyzzy"), raw(`"xyzzy\qxyzzy"`))
	}
	return pick[any](b.Rand, "xyzzy", "xyzzy", "Xyzzy-1 xyzzy2", raw("7654321"), "xyzzy1\nuser: xyzzy2\n", []any{"xyzzy", "xyzzy2"},
		of("xyzzy_key", "xyzzy"), of("xyzzy_key", of("xyzzy_inner", raw("7654321")), "other", "xyzzy"))
}

// expression gives the secret in a template, perhaps from further away.
func (b *builder) expression(t *template) any {
	if b.steps == 0 {
		return b.literal(t)
	}
	b.steps--
	switch way := b.IntN(12); {
	case way == 0:
		return of(t.word("list_join", "Fn::Join"), []any{"-", []any{"xyzzy0", b.expression(t)}})
	case way == 1 && t.cfn:
		return of("Fn::Replace", []any{of("WORD", b.expression(t)), "xyzzy0 WORD"})
	case way == 1:
		return of("str_replace", of("template", "xyzzy0 WORD", "params", of("WORD", b.expression(t))))
	case way == 2:
		name := b.name()
		t.add(name, "OS::Heat::Value", of("value", b.expression(t)))
		if b.oneIn(2) {
			b.misuse(t, t.attribute(name, "value"))
		}
		return t.attribute(name, "value")
	case way == 3:
		child, resource := b.nest(t, true)
		output := b.name()
		child.outputs.set(output, of(child.word("value", "Value"), b.expression(child)))
		return t.attribute(resource, output)
	case way == 4 && t.cfn:
		name := b.name()
		t.mappings.set(name, of("site", of("word", b.literal(t))))
		return of("Fn::FindInMap", []any{name, "site", "word"})
	case way == 4:
		name := b.name() + ".txt"
		b.Files[name] = pick(b.Rand, "xyzzy\n", "xyzzy: xyzzy2\n", "#!/bin/sh\nxyzzy\n")
		if b.oneIn(2) {
			b.misuse(t, of("get_file", name))
		}
		return of("get_file", name)
	case way == 5 && !t.isJSON:
		name := b.name()
		t.parameters.set(name, of(t.word("type", "Type"), t.word("number", "Number"), t.word("default", "Default"), raw("&"+name+" xyzzy")))
		return raw("*" + name)
	case way == 6 && !t.cfn:
		name := b.name()
		t.conditions.set(name, of("equals", []any{t.read("disk"), Public}))
		return of("if", []any{name, b.expression(t), "xyzzy0"})
	}
	return t.read(b.declare(t, b.oneIn(6)))
}

// misuse puts a secret where it is refused, shown or taken for a name.
func (b *builder) misuse(t *template, secret any) {
	name := b.name()
	if !t.cfn && b.oneIn(2) {
		secret = pick[any](b.Rand, of("list_join", []any{"/", []any{secret, "24"}}), of("str_split", []any{",", secret, raw("5")}),
			of("str_replace", of("template", "a B", "params", of("B", secret))), of("get_param", []any{"disk", secret}), of("get_param", secret),
			t.attribute("nic", secret), of("digest", []any{secret, "a"}), of("map_merge", []any{secret, of("a", "b")}),
			of("yaql", of("expression", "int($.data)", "data", secret)), of("yaql", of("expression", secret, "data", "a")),
			of("repeat", of("for_each", of("X", secret), "template", of("X", "X"))), of("make_url", of("port", secret)),
			of("map_replace", []any{secret, of("keys", of("a", "b"))}), of("str_replace_strict", of("template", "a", "params", secret)))
	}
	switch b.IntN(9) {
	case 0:
		t.add(name, "OS::Cinder::Volume", of("size", secret))
	case 1:
		t.add(name, "OS::Neutron::Subnet", of("network", "lan", "cidr", secret, "allocation_pools", []any{secret}))
	case 2:
		t.add(name, "OS::Nova::Server", of("flavor", "small", "image", "debian", "user_data_format", secret, "user_data", secret))
		b.boot(t, name+"_boot", secret)
	case 3:
		t.add(name, "OS::Heat::ResourceChain", of("resources", []any{secret}))
	case 4:
		t.add(name, "OS::Heat::ResourceGroup", of("count", secret, "resource_def", of("type", "OS::Heat::RandomString", "properties", secret)))
	case 5:
		t.conditions.set(name, of(t.word("equals", "Fn::Equals"), []any{secret, "a"}))
	default:
		t.outputs.set(name, of(t.word("value", "Value"), secret))
	}
}

// boot puts a secret into a server's user data, through a script and through a cloud-config.
func (b *builder) boot(t *template, name string, secret any) {
	b.Files[name+".sh"] = "#!/bin/sh\nlogin WORD\n"
	script := of("str_replace", of("template", of("get_file", name+".sh"), "params", of("WORD", secret)))
	if t.cfn {
		script = of("Fn::Replace", []any{of("WORD", secret), b.Files[name+".sh"]})
	}
	reference := t.word("get_resource", "Ref")
	t.add(name+"_keys", "OS::Heat::CloudConfig", of("cloud_config", of("runcmd", []any{script}, "ssh_keys", secret)))
	t.add(name+"_parts", "OS::Heat::MultipartMime", of("parts", []any{of("config", script), of("config", of(reference, name+"_keys"))}))
	t.add(name, "OS::Nova::Server", of("flavor", "small", "image", "debian", "user_data_format", "RAW", "user_data", of(reference, name+"_parts")))
}

func (b *builder) write() {
	for _, t := range b.templates {
		top := of("heat_template_version", "wallaby")
		if t.cfn {
			top = of("HeatTemplateFormatVersion", "2012-12-12")
		}
		for _, section := range []*object{t.parameters, t.resources} {
			b.Shuffle(len(section.entries), func(i, j int) { section.entries[i], section.entries[j] = section.entries[j], section.entries[i] })
		}
		top.setAny(t.word("parameters", "Parameters"), t.parameters).setAny("Mappings", t.mappings).setAny(t.word("conditions", "Conditions"), t.conditions).
			setAny(t.word("resources", "Resources"), t.resources).setAny(t.word("outputs", "Outputs"), t.outputs)
		b.Files[t.file] = b.document(top, t.isJSON)
	}
	stack := of("template", Root).setAny("parameters", b.settings)
	if env := of().setAny("parameters", b.parameters).setAny("parameter_defaults", b.defaults).setAny("resource_registry", b.registry); len(env.entries) > 0 {
		name := pick(b.Rand, "main.env.yaml", "prod.yaml")
		b.Files[name] = b.document(env, false)
		if stack.set("environments", []any{name}); len(b.settings.entries) == 0 && b.oneIn(2) {
			b.Flags = append(b.Flags, "-e", name)
		}
	}
	if len(b.settings.entries) > 0 || b.oneIn(6) {
		b.Files[".heat-ls.yaml"] = b.document(of("stacks", of("site", stack)), false)
	}
}
