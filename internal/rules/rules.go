// Package rules runs the checks that need the whole evaluated stack. Each family of
// rules is a package below this one, which registers itself and is imported by rules/all.
package rules

import (
	"context"

	"heat-ls/internal/diag"
	"heat-ls/internal/files"
	"heat-ls/internal/inventory"
	"heat-ls/internal/settings"
	"heat-ls/internal/stack"
)

// Input is one stack and its surroundings.
type Input struct {
	Root *stack.Stack
	// Settings are those that govern the root, and Variant is the stack's name in them, or "".
	Settings *settings.File
	Variant  string
	// Open says that the root is meant to be nested, so that more resources may lie around it.
	Open bool
	// Inventory is what the project has in its cloud, or nil.
	Inventory *inventory.Inventory
	// File is the only way to a file. The findings are kept until one that was asked for changes.
	File func(path string) *files.File
}

// Pass is one run of the rules over one stack.
type Pass struct {
	Input
	*stack.Index

	ctx   context.Context
	found []diag.Diagnostic
}

var registered []func(*Pass)

// Register adds a rule. Call it from an init function.
func Register(rule func(*Pass)) { registered = append(registered, rule) }

// Run applies every rule. Its result is of no use once ctx has ended.
func Run(ctx context.Context, in Input) []diag.Diagnostic {
	p := &Pass{Input: in, Index: stack.NewIndex(in.Root), ctx: ctx}
	for _, rule := range registered {
		if !p.Cancelled() {
			rule(p)
		}
	}
	return p.found
}

// Cancelled reports whether nobody waits for the findings any more.
func (p *Pass) Cancelled() bool { return p.ctx.Err() != nil }

// Report adds a finding about a node. If it blames one of that node's values, it is moved
// to where that can be fixed. Findings of one code at one place are shown as one.
func (p *Pass) Report(n *stack.Node, d diag.Diagnostic) {
	d.Scope = max(d.Scope, diag.PerPlace)
	p.ReportEach(n, d)
}

// ReportEach is Report for findings that are shown apart if their messages differ. The node may be nil.
func (p *Pass) ReportEach(n *stack.Node, d diag.Diagnostic) {
	if n != nil {
		d = n.Trace(d)
		d.Address = n.Address
	}
	p.found = append(p.found, d)
}
