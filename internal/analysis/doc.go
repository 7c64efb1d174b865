// Package analysis predicts what Heat does with a stack.
//
// An instance is a template with one set of inputs. It is made of units: its
// parameters, conditions, resources and outputs. A unit can reach nothing but
// its own definition and a function that answers queries and records the answers'
// hashes, so after an edit it is kept if its content and its answers are unchanged.
//
// A resource, and each member of a group, is a member: a type and evaluated
// properties. A member whose type is a template makes a call, and the call's
// inputs select the child's instance, which equal calls share.
//
// The structural pass (structure.go) looks at a file once, whatever its inputs.
// The strict pass builds an instance. Within it a unit may be evaluated twice more:
// with placeholders, as Heat does before resources exist, and blind, with every
// parameter unknown, to warn of mistakes in what the known values switch off.
//
// Findings blame values by origin. An instance follows an origin as far as its
// own template goes (trace.go), and each caller takes it one hop further.
package analysis
