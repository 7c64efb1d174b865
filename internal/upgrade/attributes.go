package upgrade

import (
	"regexp"

	"heat-ls/internal/functions"
	"heat-ls/internal/ide/edit"
	"heat-ls/internal/ide/meaning"
	"heat-ls/internal/proof"
	"heat-ls/internal/syntax"
)

const serverType = "OS::Nova::Server"

// attribute is an attribute of a built-in type.
type attribute struct{ typeName, name string }

func findAttributes(f *file) []*Rewrite {
	return f.each(func(site *meaning.Site) *Rewrite {
		if !site.Node.Is(syntax.String) || site.Value().Kind != meaning.Attribute {
			return nil
		}
		reading, ok := site.Reading(site.Node.Text)
		if !ok || len(reading.Path) != 1 || reading.Of.Type() == nil {
			return nil
		}
		read := attribute{reading.Of.Type().Name, reading.Path[0]}
		if declared := reading.Of.Type().Attributes[read.name]; declared == nil || !declared.Support.IsOld() {
			return nil
		}
		r := newRewrite(site.Place(), "The attribute %q is deprecated", read.name)
		rewrite := attributeRewrites[read]
		switch {
		case rewrite == nil:
			return r.blocked("%s", adviceOn(read.name))
		case reading.Of.Group != nil:
			return r.blocked("it is read through a group; nest a template that has an output for it")
		case f.mayBeTemplate(reading.Of.TypeName):
			return r.blocked("a registry puts a template in the place of %s, which may know only the old name", reading.Of.TypeName)
		}
		return rewrite(site, r)
	})
}

// attributeRewrites get the site of the attribute's name, and a rewrite to block or fill.
var attributeRewrites = map[attribute]func(*meaning.Site, *Rewrite) *Rewrite{
	{serverType, "first_address"}:    rewriteFirstAddress,
	{"OS::Zaqar::Queue", "queue_id"}: rewriteOwnID,
}

func rewriteOwnID(site *meaning.Site, r *Rewrite) *Rewrite {
	function := site.File.Template.Dialect.ResourceFunction
	r.Title = "Read the queue's ID with " + function
	r.claim.Attributes = []proof.Succession{{Old: "queue_id"}}
	return r.putValue(site.Call.Place(), edit.Call(function, edit.String(site.Subject)))
}

// A server's networks and addresses have each network under its name, and under its ID only
// while no other network has that name. So where the name is not known, these take the
// only network there is. Before the server exists the attribute is null.
const (
	firstAddressQuery = "($.data or {}).values().flatten().first(null)"
	firstPortQuery    = "($.data or {}).values().flatten().port.where($).first(null)"
)

func rewriteFirstAddress(site *meaning.Site, r *Rewrite) *Rewrite {
	f, d := site.File, site.File.Template.Dialect
	nic, obstacle := onlyInterface(f, site.Subject)
	switch {
	case obstacle != "":
		return r.blocked("%s; read networks, with the name of the one that is meant", obstacle)
	case d.AttributeFunction != "get_attr":
		return r.blocked("%s cannot look inside networks", d.AttributeFunction)
	}
	r.Title = `Replace "first_address" with "networks"`
	r.claim.Attributes = []proof.Succession{{Old: "first_address", New: "networks"}}
	if name, ok := networkName(f, nic); ok {
		list := site.Parent.Place()
		return r.reword(site.Place(), "networks").putValue(list.Item(2), name).putValue(list.Item(3), edit.Literal("0"))
	}
	if !offers(d, "yaql") {
		return r.blocked("the network's name is not known, and the template's version has no yaql to do without it")
	}
	return r.putValue(site.Call.Place(), query(firstAddressQuery, site.Subject, "networks"))
}

func query(expression, resource, attribute string) edit.Value {
	return edit.Map(edit.Field{Name: "yaql", Value: edit.Map(
		edit.Field{Name: "expression", Value: edit.String(expression)},
		edit.Field{Name: "data", Value: getAttr(resource, attribute)},
	)})
}

func getAttr(resource, attribute string) edit.Value {
	return edit.Call("get_attr", edit.List(edit.String(resource), edit.String(attribute)))
}

// onlyInterface returns the one item of a server's networks. It is nil if there are
// none, as Nova then takes the project's only network.
func onlyInterface(f *meaning.File, server string) (nic *functions.Expr, obstacle string) {
	properties := f.Template.Resources.Get(server).Properties
	networks := properties.Key("networks")
	switch {
	case properties == nil || properties.Form == functions.Call || networks != nil && !networks.Node.Is(syntax.List):
		return nil, "the server's networks are computed"
	case networks != nil && networks.Node.Len() > 1:
		return nil, "the server has several networks"
	}
	return networks.Item(0), ""
}

var looksLikeID = regexp.MustCompile(`^[0-9a-fA-F-]{32,36}$`)

// networkName returns what gives the name of an interface's network, if the template has it.
func networkName(f *meaning.File, nic *functions.Expr) (edit.Value, bool) {
	if port := resourceOf(f, nic.Key("port"), "OS::Neutron::Port"); port != "" {
		nic = f.Template.Resources.Get(port).Properties
	}
	network := nic.Key("network")
	if net := resourceOf(f, network, "OS::Neutron::Net"); net != "" {
		return getAttr(net, "name"), true
	}
	if network == nil || !network.Node.Is(syntax.String) || network.Node.Text == "" || looksLikeID.MatchString(network.Node.Text) {
		return edit.Value{}, false
	}
	return edit.String(network.Node.Text), true
}

// resourceOf returns the name of the resource of some type that an expression refers to, or "".
func resourceOf(f *meaning.File, e *functions.Expr, typeName string) string {
	if e == nil || e.Form != functions.Call || e.Function.Role != functions.ReadsResource && e.Function.Role != functions.ReadsEither {
		return ""
	}
	name := e.Parts[0].Node.Text
	if m := f.Member(name); m == nil || m.TypeName != typeName || m.Type() == nil || m.Type().Name != typeName {
		return ""
	}
	return name
}
