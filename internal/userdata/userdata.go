// Package userdata assembles what a server is sent at boot, and what a deployment
// runs, as Heat does: through software configs, cloud-configs and multipart messages.
package userdata

import (
	"slices"

	"heat-ls/internal/stack"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

// The resource types that take part.
const (
	SoftwareConfig    = "OS::Heat::SoftwareConfig"
	CloudConfig       = "OS::Heat::CloudConfig"
	MultipartMime     = "OS::Heat::MultipartMime"
	StructuredConfig  = "OS::Heat::StructuredConfig"
	SoftwareComponent = "OS::Heat::SoftwareComponent"
	Handle            = "OS::Heat::WaitConditionHandle"
	novaServer        = "OS::Nova::Server"
)

// The types that have user data, that hold a config, that run one on one server, and that take signals.
var (
	ServerTypes     = []string{novaServer, "AWS::EC2::Instance", "AWS::AutoScaling::LaunchConfiguration"}
	ConfigTypes     = []string{SoftwareConfig, StructuredConfig, CloudConfig, MultipartMime, SoftwareComponent}
	DeploymentTypes = []string{"OS::Heat::SoftwareDeployment", "OS::Heat::StructuredDeployment"}
	HandleTypes     = []string{Handle, "OS::Heat::UpdateWaitConditionHandle", "AWS::CloudFormation::WaitConditionHandle"}
)

// MaxSize is the size in bytes of the largest text that is checked. By default Heat takes no larger request.
const MaxSize = 1 << 20

// Format is a server's user_data_format. It is empty if that is not known.
type Format string

// The formats.
const (
	Default  Format = "HEAT_CFNTOOLS"
	Raw      Format = "RAW"
	Software Format = "SOFTWARE_CONFIG"
)

// UserData is what one server is given.
type UserData struct {
	Server *stack.Node
	Format Format
	// Place is the key of the property.
	Place syntax.Place
	*Content
	// OnlyID says that the property names a config which this format does not look up, so the content is not sent.
	OnlyID bool
}

// Content is what a string or a config comes to. At most one of Text, CloudConfig, Parts and Options is set.
type Content struct {
	// Node has the property that holds the content, whose value is Value and whose key is at Place.
	Node  *stack.Node
	Value value.Value
	Place syntax.Place

	Text *Text
	// CloudConfig says that Value is the map of a cloud-config.
	CloudConfig bool
	// Parts are those of a MultipartMime, and not nil for one whose list is known.
	Parts []Part
	// Options are what it may be, under conditions that are not decided.
	Options []*Content
}

// Part is an item of a MultipartMime's parts.
type Part struct {
	*Content
	// Item is the map with its filename, subtype and type, which is a value of Message.
	Item    value.Value
	Message *stack.Node
	// Through is set by Leaves, to the part with the message that this one was taken out of.
	Through *Part
}

// Assembler works on one tree of stacks, and assembles each config once. The zero Assembler is ready.
type Assembler struct {
	configs map[*stack.Node]*Content
}

// Of returns a server's user data, or nil if the node has none.
func (a *Assembler) Of(server *stack.Node) *UserData {
	u, property := &UserData{Server: server, Format: Default}, "UserData"
	if server.Type == novaServer {
		u.Format, property = Format(server.Property("user_data_format").Str()), "user_data"
	}
	if !slices.Contains(ServerTypes, server.Type) || !server.Has(property) {
		return nil
	}
	v := server.Property(property)
	u.Place = KeyOf(server, property)
	u.Content = a.Content(server, v, u.Place)
	u.OnlyID = u.Format == Default && server.Referent(v) != nil && u.Node != server
	return u
}

// KeyOf returns the place of a property's key, or of the node if it is not written there.
func KeyOf(n *stack.Node, property string) syntax.Place {
	place := n.Place
	if n.Position >= 0 && place.Path != nil { // a member stands on its type
		place.Path = place.Path.Parent
	}
	place = syntax.Place{File: place.File, Path: place.Path}.Key(n.Stack.Template.Dialect.ResourceKeys.Name(template.RoleProperties)).Key(property)
	if place.File != n.Stack.Template.File || n.Stack.Template.Doc.Entry(place.Path) == nil {
		return n.Place
	}
	return place.AsKey()
}

// Content gives what one of n's values comes to, where Heat takes a text or a config's ID.
func (a *Assembler) Content(n *stack.Node, v value.Value, place syntax.Place) *Content {
	source, attribute, whole := n.Source(v)
	if !whole || attribute != "config" {
		source = n.Referent(v)
	}
	if config := a.Config(source); config != nil {
		return config
	}
	c := &Content{Node: n, Value: v, Place: place}
	for _, alternative := range v.Alternatives() {
		c.Options = append(c.Options, a.Content(n, alternative, place))
	}
	if c.Options == nil && v.MayBe(value.String) {
		c.Text = a.TextOf(n, v)
	}
	return c
}

// Config gives the content of a config resource, and nil for any other node or for none.
func (a *Assembler) Config(n *stack.Node) *Content {
	if n == nil || n.External || n.Exists == value.No {
		return nil
	}
	if c, done := a.configs[n]; done {
		return c
	}
	if a.configs == nil {
		a.configs = map[*stack.Node]*Content{}
	}
	a.configs[n] = nil // configs may refer to each other
	read := func(property string) *Content {
		return &Content{Node: n, Value: n.Property(property), Place: KeyOf(n, property)}
	}
	var c *Content
	switch n.Type {
	case SoftwareConfig:
		if c = read("config"); n.Referent(c.Value) == nil { // an ID is not looked up here
			c = a.Content(n, c.Value, c.Place)
		}
	case CloudConfig:
		c = read("cloud_config")
		c.CloudConfig = true
	case MultipartMime:
		if c = read("parts"); c.Value.Is(value.List) {
			c.Parts = make([]Part, 0, c.Value.Len())
		}
		for _, item := range c.Value.Items() {
			config, ok := item.Get("config")
			if !ok {
				config = value.NewUnknown(value.String)
			}
			c.Parts = append(c.Parts, Part{Content: a.Content(n, config, config.Place(c.Place)), Item: item, Message: n})
		}
	}
	a.configs[n] = c
	return c
}

// WithOptions lists the content, and then all that it may be.
func (c *Content) WithOptions() []*Content { return append([]*Content{c}, c.Options...) }

// Kind tells what cloud-init takes the content for, by itself.
func (c *Content) Kind() Kind {
	switch {
	case c.CloudConfig:
		return Config
	case c.Node.Type == MultipartMime && c.Text == nil && c.Options == nil && c.Value.MayBe(value.List):
		return MIME
	case c.Text == nil:
		return Unknown
	}
	return KindOf(c.Text.String)
}
