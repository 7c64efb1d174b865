package lint

import (
	"strings"

	"heat-ls/internal/diag"
	"heat-ls/internal/functions"
	"heat-ls/internal/syntax"
	"heat-ls/internal/template"
)

var codeUnreplacedIndex = diag.Rule{
	Code: "unreplaced-index", Severity: diag.Warning, Explains: true,
	Summary: "A group's index variable is misspelt, or stands where it is not replaced.",
}.Define()

func init() { register(rule{template: unreplacedIndexes}) }

const defaultIndex = "%index%"

// unreplacedIndexes finds a ResourceGroup's index variable where it is misspelt, or
// where Heat does not replace it.
func unreplacedIndexes(p *pass) {
	if !strings.Contains(p.doc.Text, "%") && !strings.Contains(p.doc.Text, "index_var") {
		return
	}
	used := map[string]bool{}
	for _, reference := range p.references {
		used[reference.Name] = used[reference.Name] || reference.Role == functions.ReadsAttribute
	}
	for _, r := range p.Template.Resources.All {
		switch name := p.typeName(r.Name); {
		case r.Properties == nil:
		case name == template.ResourceGroup:
			p.checkGroup(r)
		case name == "" || name == "OS::Heat::Value" || name == "OS::Heat::None" || name == template.RemoteStack || used[r.Name]:
			// The text may be on its way to a group.
		default:
			p.checkOutsideGroup(r)
		}
	}
}

func (p *pass) checkGroup(group *template.Resource) {
	index := defaultIndex
	if own := group.Properties.Key("index_var"); own != nil {
		if index = own.Node.Text; !own.Node.Is(syntax.String) || index == "" {
			return
		}
	}
	member := group.Properties.Key("resource_def")
	if metadata := member.Key("metadata"); metadata != nil {
		p.eachText(metadata, index, func(c *syntax.Visit, at int) {
			p.reportIndex(c, at, index, "%s is replaced only in a member's properties, not in its metadata")
		})
	}
	properties := member.Key("properties")
	if properties == nil {
		return
	}
	p.checkLateIndex(properties, index)
	// A member that is a template or a group may have a use for another index variable.
	memberType := member.Key("type")
	nests := memberType == nil || p.catalog.Type(memberType.Node.Text) == nil || memberType.Node.Text == template.ResourceGroup
	syntax.Walk(properties.Node, properties.Place, func(c *syntax.Visit) bool {
		for _, entry := range c.Node.Entries() {
			if strings.Contains(entry.Name, index) && !p.definesPlaceholders(c) {
				p.report(entry.Key, diag.New(codeUnreplacedIndex, c.Place().Key(entry.Name).AsKey(), "%s is replaced only in values, not in keys", index))
			}
		}
		if at, slip := indexSlip(c.Node.Text, index); slip != "" && !p.isPlaceholder(c, slip) && (!nests || index == defaultIndex && c.Key() != "index_var" && !hasInnerIndex(c, slip)) {
			finding := diag.New(codeUnreplacedIndex, c.Place().Inside(at, at+len(slip)), "%q is not replaced; did you mean %q?", slip, index)
			finding.Repair.NearMiss = index
			p.report(c.Node, finding)
		}
		return true
	})
}

// hasInnerIndex reports whether a group around the cursor has name as its index variable.
func hasInnerIndex(c *syntax.Visit, name string) bool {
	for _, node := range c.Above {
		if own := node.Get("index_var"); own != nil && strings.Contains(own.Text, name) {
			return true
		}
	}
	return false
}

// checkLateIndex finds the index in a path, which is followed before the index is put in.
func (p *pass) checkLateIndex(properties *functions.Expr, index string) {
	for _, reference := range functions.References(properties) {
		for i, step := range reference.Path {
			if strings.Contains(step.Text, index) {
				p.report(step, diag.New(codeUnreplacedIndex, reference.Step(i).Place,
					"%s follows this path before %s is replaced, and finds nothing; pass the index and the whole value to a nested template", reference.Call.Function.Name, index))
			}
		}
	}
}

func (p *pass) checkOutsideGroup(r *template.Resource) {
	p.eachText(r.Properties, defaultIndex, func(c *syntax.Visit, at int) {
		// A member of a chain or of a scaling group may be, or hold, a ResourceGroup.
		for _, node := range c.Above {
			if kind := node.Get("type"); node.Get("resource_def") != nil || node.Get("resource_properties") != nil || kind != nil && template.IsFileType(kind.Text) {
				return
			}
		}
		p.reportIndex(c, at, defaultIndex, "%s is replaced only in the members of a ResourceGroup")
	})
}

// eachText visits the strings that hold index, unless a call around them replaces it.
func (p *pass) eachText(e *functions.Expr, index string, visit func(c *syntax.Visit, at int)) {
	syntax.Walk(e.Node, e.Place, func(c *syntax.Visit) bool {
		if at := strings.Index(c.Node.Text, index); at >= 0 && !p.isPlaceholder(c, index) {
			visit(c, at)
		}
		return true
	})
}

func (p *pass) reportIndex(c *syntax.Visit, at int, index, format string) {
	p.report(c.Node, diag.New(codeUnreplacedIndex, c.Place().Inside(at, at+len(index)), format, index))
}

// definesPlaceholders reports whether the cursor is at the keys of a str_replace or a repeat.
func (p *pass) definesPlaceholders(c *syntax.Visit) bool {
	return c.Key() == "params" || c.Key() == "for_each"
}

// isPlaceholder reports whether a str_replace or repeat around the cursor may replace some of text.
func (p *pass) isPlaceholder(c *syntax.Visit, text string) bool {
	for i, node := range c.Above {
		for _, keys := range []*syntax.Node{node.Get("params"), node.Get("for_each")} {
			if keys == nil || c.Steps[i].Key != "template" {
				continue
			}
			if p.Template.Dialect.Language.Values.Called(keys) != nil {
				return true
			}
			for _, entry := range keys.Entries() {
				if strings.Contains(text, entry.Name) || strings.Contains(entry.Name, text) {
					return true
				}
			}
		}
	}
	return false
}

// indexSlip finds a word between percent signs, or beside one, that was meant as index.
func indexSlip(text, index string) (at int, slip string) {
	for at < len(text) {
		i := strings.IndexByte(text[at:], '%')
		if i < 0 {
			break
		}
		at += i
		if strings.HasPrefix(text[at:], index) {
			at += len(index)
			continue
		}
		if start := at + 1 - len(index[1:]); start >= 0 && "%"+text[start:at+1] == index && (start == 0 || !syntax.IsAlphanumeric(text[start-1]) && text[start-1] != '%') {
			return start, text[start : at+1]
		}
		end := at + 1
		for end < len(text) && (isLower(text[end]) || isUpper(text[end])) {
			end++
		}
		if closed := end < len(text) && text[end] == '%'; closed {
			end++
			if word := text[at:end]; word == defaultIndex || word == "%idx%" || diag.NearMiss(word, []string{index}) != "" {
				return at, word
			}
		} else if text[at:end]+"%" == index {
			return at, text[at:end]
		}
		at++
	}
	return 0, ""
}
