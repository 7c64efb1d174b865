package settings

import (
	"cmp"
	"path/filepath"
	"slices"
	"strconv"
	"strings"

	"github.com/bmatcuk/doublestar/v4"

	"heat-ls/internal/catalog"
	"heat-ls/internal/diag"
	"heat-ls/internal/functions/yaql"
	"heat-ls/internal/lists"
	"heat-ls/internal/stack"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

var policiesKey = template.Key{Name: "policies", Summary: "The team's own rules and tests by name. Each selects resources, and says what must hold of them."}

// The keys of a policy, and of its count.
var (
	PolicyKeys = template.Keys{
		{Name: "type", Summary: "Selects resources by type, before or after the registry: a name, a pattern such as OS::Cinder::*, or a list."},
		{Name: "address", Summary: "Selects resources by address: a pattern such as web/**, or a list."},
		{Name: "variants", Summary: "The stacks and variants that it holds for, such as shop/prod. Without it, all."},
		{Name: "count", Summary: "How many of the selected resources each stack has: a number, or min and max. 0 forbids them."},
		{Name: "property", Summary: "A path into the properties, such as networks.*.network. It must be set, and meet the constraints."},
		{Name: "constraints", Role: template.RoleConstraints, Summary: "What the property must meet, written as for a parameter."},
		{Name: "assert", Summary: "A yaql expression that must be true. $ is the resource as heat-ls resources prints it."},
		{Name: "message", Summary: "Words to add to each breach."},
		{Name: "severity", Summary: "How grave a breach is: error, which is the default, warning or hint."},
	}
	CountKeys = template.Keys{{Name: "min", Summary: "The least number."}, {Name: "max", Summary: "The greatest number."}}
)

// EachItem is the step of a property's path that stands for every item of a list, or value of a map.
const EachItem = "*"

// Policy is a rule that a team wrote. One with a mistake is not among a file's policies.
type Policy struct {
	Name  string
	Place syntax.Place
	// Types, Addresses and Variants are patterns. An empty list selects everything.
	Types, Addresses, Variants []Pattern

	Count       *stack.Range
	Property    []string
	Constraints []value.Constraint
	Assert      *yaql.Expression

	Message  string
	Severity diag.Severity
}

// Pattern is matched as in .gitignore: * stays within a name, and ** crosses slashes.
type Pattern struct {
	Text  string
	Place syntax.Place
}

// Matches reports whether a name fits. One may itself hold brackets, as a resource's can.
func (p Pattern) Matches(name string) bool {
	return name != "" && (name == p.Text || doublestar.MatchUnvalidated(p.Text, name))
}

// MayMatchBelow reports whether some address below this one could fit.
func (p Pattern) MayMatchBelow(address string) bool {
	steps, above := strings.Split(p.Text, "/"), strings.Split(address, "/")
	for i, step := range steps {
		if i == len(above) || step == "**" || strings.Contains(step, "{") {
			return true
		}
		if !(Pattern{Text: step}).Matches(above[i]) {
			break
		}
	}
	return false
}

func anyMatches(patterns []Pattern, names ...string) bool {
	return len(patterns) == 0 || slices.ContainsFunc(patterns, func(p Pattern) bool { return slices.ContainsFunc(names, p.Matches) })
}

// HoldsFor reports whether the policy is for a variant, which is "" for a stack that the settings do not name.
func (p *Policy) HoldsFor(variant string) bool {
	name, _, _ := strings.Cut(variant, "/")
	return anyMatches(p.Variants, variant, name)
}

// TypeName gives a type after the registry: a built-in one, or a template's path from the settings.
func (p *Policy) TypeName(t stack.Target) string {
	if file, err := filepath.Rel(filepath.Dir(p.Place.File), t.File); t.File != "" && err == nil {
		return filepath.ToSlash(file)
	}
	return cmp.Or(t.Type, t.Written)
}

// SelectsType goes by a type after the registry. It also takes a name that the registry gives to
// a type, but not a built-in name that it takes away: that is not what gets created.
func (p *Policy) SelectsType(n *stack.Node) bool {
	return anyMatches(p.Types, p.TypeName(n.Target)) || !n.Stack.Catalog.Has(n.Written) && n.Type != "OS::Heat::None" && anyMatches(p.Types, n.Written)
}

// SelectsAddress reports whether an address fits.
func (p *Policy) SelectsAddress(address string) bool { return anyMatches(p.Addresses, address) }

// BuiltInTypes lists the types of a catalog that some patterns select.
func BuiltInTypes(cat *catalog.Catalog, patterns []Pattern) []*catalog.Type {
	return lists.Map(lists.Filter(cat.TypeNames(), func(name string) bool { return anyMatches(patterns, name) }), cat.Type)
}

// SchemaAt follows a property's path. Where that leads nowhere, it gives the position of
// the step at fault and the keys that would do; a path may go on freely below a map without keys.
func SchemaAt(schemas catalog.Schemas, path []string) (schema *catalog.Schema, fault int, keys catalog.Schemas) {
	schema = &catalog.Schema{Keys: schemas}
	for i, step := range path {
		_, err := strconv.Atoi(step)
		if isItem := err == nil || step == EachItem; isItem && schema.Item != nil {
			schema = schema.Item
			continue
		} else if schema.Item != nil {
			schema = schema.Item
		}
		switch {
		case schema.Keys == nil && i > 0 || step == EachItem:
			return &catalog.Schema{Type: value.AnyProperty}, -1, nil
		case schema.Keys[step] == nil:
			return nil, i, schema.Keys
		}
		schema = schema.Keys[step]
	}
	return schema, -1, nil
}

func (r reader) readPolicy(f field) {
	problems := len(r.Problems)
	p := Policy{Name: f.name, Place: f.place, Severity: diag.Error}
	for _, entry := range r.entries(f) {
		// A key that is passed over could let a breach through.
		if PolicyKeys.Find(entry.name) == nil {
			r.report(diag.New(diag.BadSettings, entry.place.AsKey(), "a policy has no key %q", entry.name).Offering(entry.name, PolicyKeys.Names()))
		} else if entry.node.Is(syntax.Null) || entry.node.Is(syntax.List) && entry.node.Len() == 0 {
			r.report(diag.New(diag.BadSettings, entry.place.AsKey(), "%s is empty", entry.name))
		}
	}
	p.Types, p.Addresses, p.Variants = r.patterns(f.get("type")), r.patterns(f.get("address")), r.patterns(f.get("variants"))
	p.Count = r.count(f.get("count"))
	if path := f.get("property"); r.is(path, syntax.String, "a path such as networks.*.network") {
		p.Property = strings.Split(path.node.Text, ".")
	}
	p.Constraints = r.constraints(f.get("constraints"))
	if query := f.get("assert"); r.is(query, syntax.String, "a yaql expression") {
		var err *yaql.Error
		if p.Assert, err = yaql.Parse(query.node.Text); err != nil {
			r.report(diag.New(diag.BadSettings, query.place.Inside(err.Span.Start, err.Span.End), "%s", err.Message))
		}
	}
	if message := f.get("message"); r.is(message, syntax.String, "a text") {
		p.Message = strings.Join(strings.Fields(message.node.Text), " ")
	}
	if severity, ok := r.severity(f.get("severity"), SeverityNames[1:]); ok {
		p.Severity = severity
	}
	switch {
	case len(r.Problems) > problems || len(r.Doc.Errors) > 0:
	case p.Constraints != nil && p.Property == nil:
		r.report(diag.New(diag.BadSettings, f.place.Key("constraints").AsKey(), "constraints need a property to apply to"))
	case p.Count == nil && p.Property == nil && p.Assert == nil:
		r.report(diag.New(diag.BadSettings, f.place.AsKey(), "the policy %q asks nothing; it needs count, property or assert", f.name))
	default:
		r.Policies = append(r.Policies, p)
	}
}

// patterns takes one, or a list.
func (r reader) patterns(f field) (patterns []Pattern) {
	items := []field{f}
	if f.node.Is(syntax.List) {
		items = r.items(f)
	}
	for _, item := range items {
		if !r.is(item, syntax.String, "a name or a pattern") {
			continue
		}
		if patterns = append(patterns, Pattern{item.node.Text, item.place}); r.isClosed(item) && strings.Trim(item.node.Text, "/") != item.node.Text {
			r.report(diag.New(diag.BadSettings, item.place, "nothing matches a pattern that starts or ends with a slash").Advising("all below db is db/**"))
		}
	}
	return patterns
}

func (r reader) count(f field) *stack.Range {
	number := func(f field, omitted int64) int64 {
		if !r.is(f, syntax.Int, "a whole number") {
			return omitted
		}
		n, ok := value.FromNode(f.node).Int()
		if !ok || n < 0 {
			r.report(diag.New(diag.BadSettings, f.place, "%s cannot be %s", f.name, f.node.Text))
		}
		return n
	}
	if f.node == nil {
		return nil
	} else if !f.node.Is(syntax.Map) {
		return new(stack.Exactly(number(f, 0)))
	}
	for _, entry := range r.entries(f) {
		if CountKeys.Find(entry.name) == nil {
			r.report(diag.New(diag.BadSettings, entry.place.AsKey(), "a count has no key %q", entry.name).Offering(entry.name, CountKeys.Names()))
		}
	}
	count := stack.Range{Min: number(f.get("min"), 0), Max: number(f.get("max"), stack.Unbounded)}
	if count.Min > count.Max {
		r.report(diag.New(diag.BadSettings, f.place, "min is greater than max"))
	}
	return &count
}

func (r reader) constraints(f field) []value.Constraint {
	constraints, problems := template.ReadConstraints(f.node, f.place)
	for _, d := range problems {
		d.Code, d.Severity = diag.BadSettings, diag.Error
		r.report(d)
	}
	for _, c := range constraints {
		if c.Kind == value.Custom && !value.IsDecidedOffline(c.Text) {
			r.report(diag.New(diag.BadSettings, c.Place, "heat-ls cannot check the custom constraint %q without a cloud", c.Text))
		}
	}
	return constraints
}

// policyProblems finds the names in policies that nothing has, with which they would pass unseen.
func (f *Finder) policyProblems(settings *File) (problems []diag.Diagnostic) {
	var variants []string
	for _, variant := range settings.Variants() {
		name, _, _ := strings.Cut(variant.Name, "/")
		variants = append(variants, variant.Name, name)
	}
	cat := f.Catalog(settings.Path)
	for _, p := range settings.Policies {
		for _, pattern := range p.Variants {
			if !slices.ContainsFunc(variants, pattern.Matches) {
				problems = append(problems, diag.New(diag.BadSettings, pattern.Place, "there is no stack or variant %q", pattern.Text).Offering(pattern.Text, variants))
			}
		}
		builtIn := len(p.Types) > 0
		for _, pattern := range p.Types {
			builtIn = builtIn && cat.FillsNamespace(pattern.Text)
		}
		if builtIn && p.Property != nil {
			problems = append(problems, p.pathProblems(BuiltInTypes(cat, p.Types))...)
		}
	}
	return problems
}

// pathProblems needs one of the types to have the property under its present name.
func (p *Policy) pathProblems(types []*catalog.Type) []diag.Diagnostic {
	var problems []diag.Diagnostic
	for _, t := range types {
		place := p.Place.Key("property")
		switch schema, fault, keys := SchemaAt(t.Properties, p.Property); {
		case schema == nil:
			start := len(strings.Join(append(p.Property[:fault:fault], ""), "."))
			problems = append(problems, diag.New(diag.BadSettings, place.Inside(start, start+len(p.Property[fault])), "%s has no property %q", t.Name, p.Property[fault]).
				Offering(p.Property[fault], keys.Names()))
		case schema.ReplacedBy != nil:
			problems = append(problems, diag.New(diag.BadSettings, place, "policies see this property under its present name, %q", strings.Join(schema.ReplacedBy, ".")))
		default:
			return nil
		}
	}
	return problems[:min(len(problems), 1)]
}
