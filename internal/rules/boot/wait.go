package boot

import (
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/stack"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
	"heat-ls/internal/userdata"
	"heat-ls/internal/value"
)

var codeNeverSignalled = diag.Define("never-signalled", diag.Warning, "A wait condition cannot get the signals that it waits for.")

var (
	waitTypes = []string{"OS::Heat::WaitCondition", "AWS::CloudFormation::WaitCondition"}
	// carrierTypes hold a value for other resources, and do nothing with it.
	carrierTypes = append([]string{"OS::Heat::Value"}, userdata.ConfigTypes...)
)

// waitProperty gives a property by the name that either type of wait condition has for it.
func waitProperty(wait *stack.Node, heat, amazon string) value.Value {
	if wait.Type == waitTypes[0] {
		return wait.Property(heat)
	}
	return wait.Property(amazon)
}

func (p *pass) checkWaitConditions() {
	for _, wait := range p.distinct(waitTypes...) {
		switch handle := wait.Referent(waitProperty(wait, "handle", "Handle")); {
		case handle == nil || !slices.Contains(userdata.HandleTypes, handle.Type) || handle.External || handle.Exists == value.No || p.stopped():
		case handle.Stack != wait.Stack || wait.Position >= 0 || isDamaged(wait.Stack) || wait.Stack.IsInCycle(wait):
		case handle.Type == userdata.Handle && !needsSignal(handle.Property("signal_transport")):
		default:
			p.checkSignalled(wait, handle)
		}
	}
}

func needsSignal(transport value.Value) bool {
	return transport.Known() && transport.Str() != "NO_SIGNAL"
}

// isDamaged reports whether a mistake already reported may have hidden a use of a handle.
func isDamaged(s *stack.Stack) bool {
	return len(s.Template.Doc.Errors) > 0 || slices.ContainsFunc(s.Nodes(), func(n *stack.Node) bool { return n.Definition.Partial })
}

// spread is how far the means to signal a handle get within its stack.
type spread struct {
	handle *stack.Node
	// carriers are the handle and what holds it, and signallers the other resources that are given it.
	carriers, signallers []*stack.Node
	// dropped are those that name the handle, yet get nothing of it.
	dropped []*stack.Node
	// lines are the commands that signal, once they have been counted.
	lines []diag.Related
}

func spreadOf(handle *stack.Node) *spread {
	s := &spread{handle: handle, carriers: []*stack.Node{handle}}
	for i := 0; i < len(s.carriers); i++ {
		for _, n := range handle.Stack.Needers(s.carriers[i]) {
			switch {
			case n.Exists == value.No || slices.Contains(waitTypes, n.Type) || slices.Contains(s.carriers, n) || slices.Contains(s.signallers, n):
			case !s.reaches(n):
				if s.mentionIn(n) != nowhere && !slices.Contains(s.dropped, n) {
					s.dropped = append(s.dropped, n)
				}
			case slices.Contains(carrierTypes, n.Type):
				s.carriers = append(s.carriers, n)
			default:
				s.signallers = append(s.signallers, n)
			}
		}
	}
	return s
}

// reaches reports whether a node may be given the means to signal.
func (s *spread) reaches(n *stack.Node) bool {
	v := valuesOf(n)
	return s.isIn(v) || v.Identity() == 0 && s.mentionIn(n) != nowhere
}

// escapes reports whether an output hands them out.
func (s *spread) escapes() bool {
	return slices.ContainsFunc(s.handle.Stack.Template.Outputs.All, func(output *template.Output) bool {
		return mention(s.carriers, output.Value) != nowhere || s.isIn(s.handle.Stack.Output(output.Name))
	})
}

// mention returns where some expressions first read one of some resources, or nowhere.
func mention(resources []*stack.Node, expressions ...*functions.Expr) syntax.Place {
	for _, e := range expressions {
		for _, r := range functions.References(e) {
			if r.Role.MayReadResource() && slices.ContainsFunc(resources, func(n *stack.Node) bool { return n.Name == r.Name }) {
				return r.Place
			}
		}
	}
	return nowhere
}

// mentionIn returns where a node's definition names a carrier, or nowhere.
func (s *spread) mentionIn(n *stack.Node) syntax.Place {
	return mention(s.carriers, n.Definition.Properties, n.Definition.Metadata)
}

func (s *spread) isIn(v value.Value) bool {
	for term := range v.Terms() {
		holds := func(c *stack.Node) bool {
			return c.Address == term.Address && !userdata.IsNullAttribute(c, term.Attribute())
		}
		if term.ReadsResource() && slices.ContainsFunc(s.carriers, holds) {
			return true
		}
	}
	return false
}

func (p *pass) checkSignalled(wait, handle *stack.Node) {
	s := spreadOf(handle)
	never := func(format string, args ...any) diag.Diagnostic {
		return diag.New(codeNeverSignalled, wait.Place, "%q waits until its timeout: %s", wait.Name, diag.Textf(format, args...))
	}
	switch {
	case s.escapes():
	case len(s.signallers) == 0:
		d := never("no server or output is told how to signal %q", handle.Name).Relating(handle.Place, "the handle")
		for _, n := range s.dropped {
			if userdata.IsNullAttribute(handle, "curl_cli") {
				d.Advice = diag.Textf("curl_cli, token and endpoint are null unless signal_transport is TOKEN_SIGNAL")
			} else {
				d.Advice = diag.Textf("the placeholder for it is not in the text")
			}
			d = d.Relating(s.mentionIn(n), "%s gets nothing of it", n.Name)
		}
		for _, n := range s.carriers[1:] {
			d = d.Relating(n.Place, "no server is given this")
		}
		p.Report(wait, d)
	case !slices.ContainsFunc(s.signallers, func(n *stack.Node) bool { return waitingAt(n, wait).File == "" }):
		d := never("all that could signal it is created only after it").Advising("do not make %q wait for it", s.signallers[0].Name)
		for _, n := range s.signallers {
			d = d.Relating(waitingAt(n, wait), "%s waits for it here", n.Name)
		}
		p.Report(wait, d)
	default:
		count := waitProperty(wait, "count", "Count")
		if wanted, ok := count.Int(); ok && wanted > 1 {
			if most, known := p.countSignals(s); known && most < wanted {
				d := never("it needs %s signals with different ids, and its servers send at most %d", count, most)
				p.Report(wait, d.Relating(count.Place(wait.Place), "the count").RelatingAll(s.lines...))
			}
		}
	}
}

// waitingAt returns the need by which n surely waits for a sibling, or nowhere.
func waitingAt(n, sibling *stack.Node) syntax.Place {
	for _, need := range n.Needs() {
		if !need.Undecided && need.Exists != value.No && (need.Node == sibling || need.WaitsFor(sibling)) {
			return need.Place
		}
	}
	return nowhere
}
