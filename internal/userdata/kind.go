package userdata

import (
	"slices"
	"strings"

	"heat-ls/internal/userdata/standin"
)

// Kind is what cloud-init takes a text for. Those that it handles are named by their MIME subtypes.
type Kind string

// The kinds that the rules tell apart.
const (
	Script      Kind = "x-shellscript"
	Config      Kind = "cloud-config"
	Boothook    Kind = "cloud-boothook"
	PartHandler Kind = "part-handler"
	MIME        Kind = "multipart"
	// Unknown text starts with what only the deployment knows.
	Unknown Kind = ""
	// Foreign text is for another program, such as Ignition or an appliance, or for none.
	Foreign Kind = "plain"
)

// Header is a first line that cloud-init knows.
type Header struct {
	Line string
	Kind Kind
}

// Headers has each before any that it starts with.
var Headers = []Header{
	{"#!", Script},
	{"#cloud-config-archive", "cloud-config-archive"},
	{"#cloud-config-jsonp", "cloud-config-jsonp"},
	{"#cloud-config", Config},
	{"#cloud-boothook", Boothook},
	{"#include-once", "x-include-once-url"},
	{"#include", "x-include-url"},
	{"#part-handler", PartHandler},
	{"## template: jinja", "jinja2"},
}

// HeaderOf returns the header that a text starts with, in any case.
func HeaderOf(text string) (Header, bool) {
	for _, h := range Headers {
		if len(text) >= len(h.Line) && strings.EqualFold(text[:len(h.Line)], h.Line) {
			return h, true
		}
	}
	return Header{}, false
}

// KindOf tells what cloud-init takes a text for.
func KindOf(text string) Kind {
	const sniffed = 4096
	text = strings.TrimSpace(text)
	if h, ok := HeaderOf(text); ok {
		return h.Kind
	}
	switch start := strings.ToLower(text[:min(len(text), sniffed)]); {
	case strings.HasPrefix(text, standin.Word):
		return Unknown
	case strings.Contains(start, "content-type: multipart/") || strings.Contains(start, "mime-version:"):
		return MIME
	}
	return Foreign
}

// IsHandled reports whether something on the server takes a part of this subtype.
func (k Kind) IsHandled() bool {
	return slices.ContainsFunc(Headers, func(h Header) bool { return h.Kind == k }) || k.IsScript() || k == "x-cfninitdata" || k == "upstart-job"
}

// IsScript reports whether a part of this subtype is saved and started as a program.
func (k Kind) IsScript() bool {
	return k == Script || k == Script+"-per-boot" || k == Script+"-per-instance" || k == Script+"-per-once"
}
