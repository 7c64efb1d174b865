package analysis

import (
	"slices"
	"strings"

	"heat-ls/internal/analysis/properties"
	"heat-ls/internal/template"
	"heat-ls/internal/value"
)

// This file shows a type's own rules what lies beyond the resource's properties.

func (e *evaluation) dependsOn(r *template.Resource) func(name string) bool {
	// Only a live evaluation records references.
	return func(name string) bool {
		return e.blind || e.role == asPreview || slices.Contains(directNeeds(r, e.unit), name)
	}
}

func (e *evaluation) peer(nameOrID value.Value) (properties.Peer, value.Answer) {
	name, ok := strings.CutPrefix(nameOrID.Symbol(), idSymbol)
	if !ok && !nameOrID.Is(value.String) {
		return properties.Peer{}, value.Maybe
	}
	if !ok {
		name = nameOrID.Str()
	}
	a := e.ask(query{kind: askPeer, name: name})
	if a.peer == nil {
		return properties.Peer{}, a.value.Truth()
	}
	return *a.peer, value.Yes
}

func (b *builder) answerPeer(q query) answer {
	r := b.template.Resources.Get(q.name)
	if r == nil && !b.template.Resources.Partial {
		return answer{value: value.NewBool(false)}
	}
	if r != nil && !q.blind {
		if u := b.unit(unitID{resourceUnit, q.name}); u != nil && u.member != nil {
			return answer{peer: new(peerOf(r, u)), hash: value.Mix(u.content, u.member.hash)}
		}
	}
	return answer{value: value.NewUnknown(value.Bool)}
}

func peerOf(r *template.Resource, u *unit) properties.Peer {
	return properties.Peer{Name: r.Name, Type: u.member.target.builtIn(), View: u.member.view, DependsOn: directNeeds(r, u)}
}

func directNeeds(r *template.Resource, u *unit) []string {
	names := make([]string, 0, len(r.DependsOn)+len(u.needs))
	for _, name := range r.DependsOn {
		names = append(names, name.Text)
	}
	for _, n := range u.needs {
		names = append(names, n.to)
	}
	return names
}
