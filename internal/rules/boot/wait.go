package boot

import (
	"slices"

	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/stack"
	"heat-ls/internal/syntax"
	"heat-ls/internal/userdata"
	"heat-ls/internal/value"
)

var codeNeverSignalled = diag.Define("never-signalled", diag.Warning, "A wait condition cannot get the signals that it waits for.")

var (
	waitTypes   = []string{"OS::Heat::WaitCondition", "AWS::CloudFormation::WaitCondition"}
	handleTypes = []string{userdata.Handle, "OS::Heat::UpdateWaitConditionHandle", "AWS::CloudFormation::WaitConditionHandle"}
	// carrierTypes hold a value for other resources, and do nothing with it.
	carrierTypes = []string{userdata.SoftwareConfig, userdata.CloudConfig, userdata.MultipartMime, softwareComponent, "OS::Heat::StructuredConfig", "OS::Heat::Value"}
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
		case handle == nil || !slices.Contains(handleTypes, handle.Type) || handle.External || handle.Exists == value.No || p.stopped():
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
	// escapes says that an output hands it out.
	escapes bool
	// lines are the commands that signal, once they have been counted.
	lines []diag.Related
}

func (p *pass) spreadOf(handle *stack.Node) *spread {
	s := &spread{handle: handle, carriers: []*stack.Node{handle}}
	for i := 0; i < len(s.carriers); i++ {
		carrier := s.carriers[i]
		for _, n := range p.needersOf(carrier) {
			switch {
			case slices.Contains(waitTypes, n.Type) || slices.Contains(s.carriers, n) || slices.Contains(s.signallers, n):
			case !s.reaches(n):
				if names(carrier, n.Definition.Properties, n.Definition.Metadata) {
					s.dropped = append(s.dropped, n)
				}
			case slices.Contains(carrierTypes, n.Type):
				s.carriers = append(s.carriers, n)
			default:
				s.signallers = append(s.signallers, n)
			}
		}
		for _, output := range handle.Stack.Template.Outputs.All {
			s.escapes = s.escapes || names(carrier, output.Value) || s.isIn(handle.Stack.Output(output.Name))
		}
	}
	return s
}

// needersOf lists the siblings that may exist and that wait for n directly.
func (p *pass) needersOf(n *stack.Node) []*stack.Node {
	return slices.DeleteFunc(slices.Clone(n.Stack.Needers(n)), func(needer *stack.Node) bool { return needer.Exists == value.No })
}

func names(n *stack.Node, expressions ...*functions.Expr) bool {
	return slices.ContainsFunc(expressions, func(e *functions.Expr) bool {
		return slices.ContainsFunc(functions.References(e), func(r functions.Reference) bool {
			return r.Name == n.Name && (r.Role == functions.ReadsResource || r.Role == functions.ReadsEither || r.Role == functions.ReadsAttribute)
		})
	})
}

// reaches reports whether a node may be given the means to signal.
func (s *spread) reaches(n *stack.Node) bool {
	v := valuesOf(n)
	return s.isIn(v) || v.Identity() == 0 && slices.ContainsFunc(s.carriers, func(c *stack.Node) bool { return names(c, n.Definition.Properties, n.Definition.Metadata) })
}

func (s *spread) isIn(v value.Value) bool {
	for term := range v.Terms() {
		if s.isMeans(term) {
			return true
		}
	}
	return false
}

func (s *spread) isMeans(term *value.Term) bool {
	return term.ReadsResource() && slices.ContainsFunc(s.carriers, func(c *stack.Node) bool {
		return c.Address == term.Address && !userdata.IsNullAttribute(c, term.Attribute())
	})
}

func (p *pass) checkSignalled(wait, handle *stack.Node) {
	s := p.spreadOf(handle)
	never := func(format string, args ...any) diag.Diagnostic {
		return diag.New(codeNeverSignalled, wait.Place, "%q waits until its timeout: %s", wait.Name, diag.Textf(format, args...))
	}
	switch {
	case s.escapes:
	case len(s.signallers) == 0:
		d := never("no server or output is told how to signal %q", handle.Name).Relating(handle.Place, "the handle")
		for _, n := range s.dropped {
			if userdata.IsNullAttribute(handle, "curl_cli") {
				d.Advice = diag.Textf("curl_cli, token and endpoint are null unless signal_transport is TOKEN_SIGNAL")
			} else {
				d.Advice = diag.Textf("the placeholder for it is not in the text")
			}
			d = d.Relating(mentionIn(n, s.carriers), "%s gets nothing of it", n.Name)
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

// mentionIn returns where a node first names one of some others.
func mentionIn(n *stack.Node, others []*stack.Node) syntax.Place {
	for _, r := range functions.References(n.Definition.Properties) {
		if slices.ContainsFunc(others, func(other *stack.Node) bool { return other.Name == r.Name }) {
			return r.Place
		}
	}
	return n.Place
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
