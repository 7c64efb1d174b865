package analysis

import (
	"slices"
	"strings"

	"heat-ls/internal/analysis/properties"
	"heat-ls/internal/lists"
	"heat-ls/internal/value"
)

// This file shows a type's own rules what lies beyond the resource's properties.

// dependsOn gives the benefit of the doubt to all but a live evaluation, which alone records references.
func (e *evaluation) dependsOn(name string) bool {
	return e.blind || e.role == asPreview || slices.ContainsFunc(e.unit.needs, func(n need) bool { return n.to == name })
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
			return answer{peer: new(peerOf(u)), hash: value.Mix(u.content, u.member.hash)}
		}
	}
	return answer{value: value.NewUnknown(value.Bool)}
}

func peerOf(u *unit) properties.Peer {
	needed := lists.Map(u.needs, func(n need) string { return n.to })
	return properties.Peer{Name: u.id.name, Type: u.member.target.builtIn(), View: u.member.view, DependsOn: needed}
}
