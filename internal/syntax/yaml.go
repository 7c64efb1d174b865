package syntax

const (
	standIn            = "~"
	maskedQuestionMark = "\U0010FFFD"
)

func readYAML(text string, body Span) *Document {
	part := text[body.Start:body.End]
	root, refused := decode(part)
	if refused != nil {
		at := body.Start + refused.context
		return &Document{Root: brokenNode(body), Errors: []Error{{Span: Span{at, lineEnd(text, at)}, Message: "this is not valid YAML"}}}
	}
	d, _ := convert(root, newDraft(part, body.Start, nil))
	return d
}

func findComments(d *Document) []Span {
	var comments []Span
	inScalar := make([]bool, len(d.Text))
	walkWritten(d.Root, func(n *Node, _ bool) {
		for i := n.Span.Start; n.Kind < List && i < n.Span.End; i++ {
			inScalar[i] = true
		}
	})
	for i := 0; i < len(d.Text); i++ {
		if d.Text[i] == '#' && !inScalar[i] {
			comments = append(comments, Span{i, lineEnd(d.Text, i)})
			i = lineEnd(d.Text, i)
		}
	}
	return comments
}
