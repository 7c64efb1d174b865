// Package secret knows which values are hidden by where they go. Analysis marks
// what comes from a hidden parameter; a value on its way to one is as secret.
package secret

import (
	"slices"

	"heat-ls/internal/functions"
	"heat-ls/internal/syntax"
	"heat-ls/internal/workspace"
)

// Keeper answers for one request. It is not safe for concurrent use.
type Keeper struct {
	snapshot   *workspace.Snapshot
	parameters map[name]bool
	callees    map[string]map[string][]string
	forwards   map[string]map[string][]handover
	spans      map[string][]syntax.Span
}

// name is that of a parameter in a template.
type name struct{ file, name string }

// handover is a key below a resource's properties, which may be a child's parameter.
type handover struct{ resource, key string }

// NewKeeper returns a keeper that has looked at nothing yet.
func NewKeeper(snapshot *workspace.Snapshot) *Keeper {
	return &Keeper{snapshot, map[name]bool{}, map[string]map[string][]string{}, map[string]map[string][]handover{}, map[string][]syntax.Span{}}
}

// Parameter reports whether a template's parameter is hidden, or is handed as it
// is to one that is, at any depth.
func (k *Keeper) Parameter(file, parameter string) bool {
	key := name{file, parameter}
	if known, ok := k.parameters[key]; ok {
		return known
	}
	k.parameters[key] = false // templates may nest each other
	if p := k.snapshot.File(file).Template().Parameters.Get(parameter); p != nil {
		k.parameters[key] = p.Hidden || slices.ContainsFunc(k.forwardsOf(file)[parameter], func(h handover) bool {
			return k.Property(file, h.resource, h.key)
		})
	}
	return k.parameters[key]
}

// Property reports whether a key anywhere below a resource's properties names a
// secret parameter of a template that the resource may nest.
func (k *Keeper) Property(file, resource, key string) bool {
	return slices.ContainsFunc(k.calleesOf(file, resource), func(callee string) bool { return k.Parameter(callee, key) })
}

// Written reports whether some text is part of a value for a hidden parameter.
func (k *Keeper) Written(file string, span syntax.Span) bool {
	spans, ok := k.spans[file]
	if !ok {
		spans = k.snapshot.Secrets(file)
		k.spans[file] = spans
	}
	return slices.ContainsFunc(spans, func(secret syntax.Span) bool { return secret.Start < span.End && span.Start < secret.End })
}

func (k *Keeper) calleesOf(file, resource string) []string {
	if k.callees[file] == nil {
		callees := map[string][]string{}
		for _, call := range k.snapshot.Calls(file) {
			callees[call.Resource] = append(callees[call.Resource], k.snapshot.Callees(call)...)
		}
		k.callees[file] = callees
	}
	return k.callees[file][resource]
}

// forwardsOf lists, for each parameter of a template, where it is handed on.
func (k *Keeper) forwardsOf(file string) map[string][]handover {
	if k.forwards[file] != nil {
		return k.forwards[file]
	}
	forwards := map[string][]handover{}
	for _, r := range k.snapshot.File(file).Template().Resources.All {
		r.Properties.Walk(func(e *functions.Expr) bool {
			if e.Form == functions.MapOf {
				for i, part := range e.Parts {
					for _, parameter := range parametersGiven(part) {
						forwards[parameter] = append(forwards[parameter], handover{r.Name, e.Node.Entries()[i].Name})
					}
				}
			}
			return true
		})
	}
	k.forwards[file] = forwards
	return forwards
}

// parametersGiven lists the parameters of which an expression may give all or a part.
func parametersGiven(e *functions.Expr) []string {
	if e == nil || e.Form != functions.Call {
		return nil
	}
	switch argument := e.Parts[0]; e.Function.Role {
	case functions.Chooses:
		return append(parametersGiven(argument.Item(1)), parametersGiven(argument.Item(2))...)
	case functions.ReadsParameter, functions.ReadsEither:
		if first := argument.Item(0); first != nil {
			argument = first
		}
		return []string{argument.Node.Text}
	}
	return nil
}
