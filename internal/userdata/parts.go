package userdata

import (
	"path"
	"strings"

	"heat-ls/internal/value"
)

// maxParts bounds the parts of one message, since messages in messages multiply.
const maxParts = 1000

// Setting gives the part's filename, subtype or type, which is "" if it is not set.
func (p Part) Setting(key string) (text string, known bool) {
	v := p.Item.Field(key)
	return v.Str(), p.Item.Is(value.Map) && v.Known()
}

// Splits reports whether Heat takes the part for a message, and puts that one's parts in its place.
func (p Part) Splits() bool {
	kind, _ := p.Setting("type")
	return kind == "multipart"
}

// Subtype is the one that Heat gives the part: its own, or else the stem of its file name.
func (p Part) Subtype() Kind {
	subtype, subtypeKnown := p.Setting("subtype")
	name, nameKnown := p.Setting("filename")
	if _, typeKnown := p.Setting("type"); !typeKnown || !subtypeKnown || subtype == "" && !nameKnown {
		return Unknown
	}
	if subtype == "" {
		subtype = strings.TrimSuffix(name, path.Ext(strings.TrimLeft(name, ".")))
	}
	if subtype == "" || strings.Contains(subtype, "/") {
		return Foreign
	}
	return Kind(strings.ToLower(subtype))
}

// Retyped reports whether cloud-init goes by the part's first line, and not by its subtype.
func (p Part) Retyped() bool {
	subtype := p.Subtype()
	return subtype == Foreign || subtype == Script || subtype == "x-not-multipart"
}

// Kind tells what cloud-init takes the part for.
func (p Part) Kind() Kind {
	if kind := p.Content.Kind(); p.Retyped() && kind != Foreign && kind != MIME {
		return kind
	}
	return p.Subtype()
}

// Leaves lists a message's parts after Heat has split the messages in it.
func (c *Content) Leaves() []Part {
	var leaves []Part
	steps := 0
	var add func(parts []Part, through *Part)
	add = func(parts []Part, through *Part) {
		for i := 0; i < len(parts) && steps < maxParts; i++ {
			if steps++; parts[i].Splits() && parts[i].Parts != nil {
				add(parts[i].Parts, &parts[i])
			} else {
				leaves = append(leaves, Part{parts[i].Content, parts[i].Item, parts[i].Message, through})
			}
		}
	}
	add(c.Parts, nil)
	return leaves
}
