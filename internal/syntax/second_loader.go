package syntax

import (
	"fmt"
	"regexp"
	"strings"
	"sync"
)

// Heat reads YAML with libyaml, and where that fails, the whole file again with
// PyYAML's own parser. This second loader takes a few forms that the first
// refuses, but it has limits of its own, and a file that meets both is refused.

const (
	tabInBlockMessage = `replace this tab with spaces, or state the indentation as in "|2": Heat's parser refuses a tab at the start of block text`
	tightColonMessage = "put a space after this colon: Heat's parser refuses it without one"
	surrogateMessage  = `write this character as it is, or as one \U escape: Heat's parser refuses a surrogate`
)

// secondLoader is what the mender notes about that loader.
type secondLoader struct {
	// needed are the forms that only it reads.
	needed []Error
	// textTabs counts the tabs in quotes and block text. It takes those in comments too, and no other.
	textTabs int
	// questionMark says that an unquoted scalar in brackets has one, which it refuses.
	questionMark bool
}

func (m *mender) needSecondLoader(span Span, message string) {
	m.second.needed = append(m.second.needed, Error{Span: span, Message: message})
}

// secondLoaderErrors reports the forms that need the second loader, if the file fails with it.
// With oldClient, it fails only in a client before release 2024.2.
func (m *mender) secondLoaderErrors(doc *Document) (errors []Error, oldClient bool) {
	tabs := strings.Count(m.text, "\t") - m.second.textTabs
	for _, comment := range m.comments {
		tabs -= strings.Count(m.text[comment.Start:comment.End], "\t")
	}
	var obstacle string
	switch {
	case tabs > 0:
		obstacle = "another tab"
	case m.second.questionMark:
		obstacle = `an unquoted "?" in brackets`
	case m.hasBareDate(doc):
		obstacle, oldClient = "an unquoted date", true
	default:
		return nil, false
	}
	for _, e := range m.second.needed {
		errors = append(errors, Error{Span: e.Span, Message: fmt.Sprintf("%s in a file that has %s", e.Message, obstacle)})
	}
	return errors, oldClient
}

var datePattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`^\d{4}-\d\d-\d\d$`) })

// hasBareDate finds what the second loader does not keep as text, and a client
// with oslo.serialization before 5.5 then cannot send.
func (m *mender) hasBareDate(doc *Document) (found bool) {
	isDate := func(n *Node) bool {
		return n.Is(String) && n.Style == Plain && datePattern().MatchString(n.Text) && !strings.Contains(m.text, "!!str "+n.Text)
	}
	Walk(doc.Root, Place{}, func(v *Visit) bool {
		found = found || isDate(v.KeyNode) || isDate(v.Node)
		return v.Node.Style != Alias
	})
	return found
}
