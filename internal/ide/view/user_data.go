package view

import (
	"context"
	"errors"
	"fmt"
	"path/filepath"
	"slices"

	"heat-ls/internal/discover"
	"heat-ls/internal/files"
	"heat-ls/internal/lists"
	"heat-ls/internal/stack"
	"heat-ls/internal/syntax"
	"heat-ls/internal/userdata"
	"heat-ls/internal/value"
	"heat-ls/internal/workspace"
)

// What a menu has room for.
const (
	maxServers      = 500
	maxServerStacks = 12
)

// ServerName tells a server from the others that a file has a part in.
type ServerName struct {
	// Stack is a variant, or a root with the environments that were found for it.
	Stack   string `json:"stack"`
	Address string `json:"address"`
}

// Server is one that has user data.
type Server struct {
	ServerName
	data *userdata.UserData
}

// Servers lists those that a template makes, at any depth, or whose user data has a part of a file.
func Servers(ctx context.Context, snapshot *workspace.Snapshot, path string) ([]Server, error) {
	if snapshot.File(path).Outside || snapshot.Kind(path) != files.Template && !snapshot.Discovery().IsScript(path) {
		return nil, errors.New("this file is neither a template of the workspace nor a script that one reads")
	}
	var servers []Server
	stacks := snapshot.Discovery().Stacks(path)
	for found, model := range snapshot.Models(ctx, stacks[:min(len(stacks), maxServerStacks)]) {
		var assembler userdata.Assembler
		for _, node := range stack.NewIndex(model).OfType(userdata.ServerTypes...) {
			if len(servers) == maxServers {
				return servers, nil
			}
			s := Server{ServerName{stackName(snapshot, found), node.Address}, assembler.Of(node)}
			if s.data != nil && IsVisible(snapshot, node) && s.has(func(place syntax.Place) bool { return place.File == path }) {
				servers = append(servers, s)
			}
		}
	}
	return servers, ctx.Err()
}

// ServersAt narrows a template's servers to those that the resource at a cursor has a part in, if there are any.
func ServersAt(snapshot *workspace.Snapshot, servers []Server, path string, offset int) []Server {
	if snapshot.Kind(path) != files.Template {
		return servers
	}
	const definitionDepth = 2
	definition, _ := snapshot.Doc(path).At(offset)
	for definition.Len() > definitionDepth {
		definition = definition.Parent
	}
	narrowed := lists.Filter(servers, func(s Server) bool {
		return s.has(func(place syntax.Place) bool { return place.File == path && place.Path.Within(definition) })
	})
	if definition.Len() < definitionDepth || len(narrowed) == 0 {
		return servers
	}
	return narrowed
}

// UserData gives the final text of one of a file's Servers, or with no name of the first. Secrets are hidden.
func UserData(ctx context.Context, snapshot *workspace.Snapshot, path string, name ServerName) (string, error) {
	servers, err := Servers(ctx, snapshot, path)
	if err != nil {
		return "", err
	}
	// An edit may change which environments are found, and so a stack's name.
	i := slices.IndexFunc(servers, func(s Server) bool { return name.Address == "" || s.ServerName == name })
	if i < 0 && !slices.ContainsFunc(servers, func(s Server) bool { return s.Stack == name.Stack }) {
		i = slices.IndexFunc(servers, func(s Server) bool { return s.Address == name.Address })
	}
	if i < 0 {
		return "", fmt.Errorf("%s has a part in no such server with user data", filepath.Base(path))
	}
	return servers[i].data.Show(snapshot.Secrets()), nil
}

func stackName(snapshot *workspace.Snapshot, found *discover.Stack) string {
	if found.Variant != "" {
		return found.Variant
	}
	name := snapshot.ShortPath(found.Root)
	if len(found.Environments) > 0 {
		name += " with " + baseNames(found.Environments)
	}
	return name
}

// has reports whether a wanted place defines the server, nests it, or is part of its user data.
func (s Server) has(wanted func(syntax.Place) bool) bool {
	contents := lists.Reach([]*userdata.Content{s.data.Content}, func(c *userdata.Content) []*userdata.Content {
		return append(lists.Map(c.Parts, func(part userdata.Part) *userdata.Content { return part.Content }), c.Options...)
	})
	return slices.ContainsFunc(s.data.Server.Lineage(), func(n *stack.Node) bool { return wanted(n.Place) }) ||
		slices.ContainsFunc(contents, func(c *userdata.Content) bool {
			return wanted(c.Place) || c.CloudConfig && holds(c.Node, c.Value, wanted) ||
				c.Text != nil && slices.ContainsFunc(c.Text.Segments, func(segment userdata.Segment) bool { return wanted(segment.Place) })
		})
}

// holds reports whether a string in one of a node's values has a piece from a wanted place.
func holds(n *stack.Node, v value.Value, wanted func(syntax.Place) bool) bool {
	for i := range v.Len() {
		if holds(n, v.Index(i), wanted) {
			return true
		}
	}
	return v.MayBe(value.String) && slices.ContainsFunc(n.Text(v), func(piece value.Piece) bool { return wanted(piece.Place) })
}
