package yaql

import (
	"fmt"
	"strings"

	"heat-ls/internal/syntax"
)

type nodeKind uint8

const (
	literalNode nodeKind = iota
	wordNode             // a bare word, which is a string
	variableNode
	groupNode
	callNode
	operatorNode // also indexing, and list and map literals
	pairNode     // key => value, among arguments
	skippedNode  // nothing between two commas
)

// The names of the operators that have no symbol of their own.
const (
	indexOperator = "[]"
	listOperator  = "[...]"
	mapOperator   = "{...}"
)

type node struct {
	kind nodeKind
	// name is the word, the variable without its $, the function or the operator.
	name    string
	literal object
	args    []*node
	// span is where the node's own failure is shown: its name or its symbol.
	span syntax.Span
}

// last returns the call or operator that gives n its value.
func (n *node) last() *node {
	if n.kind == operatorNode && (n.name == "." || n.name == "?." || n.name == "->") {
		return n.args[1].last()
	}
	return n
}

// How tightly operators bind, loosest first.
const (
	contextLevel = iota + 1
	orLevel
	andLevel
	notLevel
	comparisonLevel
	sumLevel
	productLevel
	matchLevel
	signLevel
	indexLevel
	memberLevel
)

// infixLevels gives 0 for a token that does not continue an expression.
var infixLevels = map[string]int{
	"->":  contextLevel,
	"or":  orLevel,
	"and": andLevel,
	"<":   comparisonLevel, ">": comparisonLevel, "<=": comparisonLevel, ">=": comparisonLevel,
	"=": comparisonLevel, "!=": comparisonLevel, "in": comparisonLevel,
	"+": sumLevel, "-": sumLevel,
	"*": productLevel, "/": productLevel, "mod": productLevel,
	"=~": matchLevel, "!~": matchLevel,
	"[": indexLevel,
	".": memberLevel, "?.": memberLevel,
}

// parser stops at the first mistake, by panicking with an *Error.
type parser struct {
	lexer           lexer
	previous, token token
	depth           int
}

func overLimit(span syntax.Span, format string, args ...any) *Error {
	return &Error{Kind: OverLimit, Span: span, Message: fmt.Sprintf(format, args...)}
}

func tooDeep(span syntax.Span) *Error {
	return overLimit(span, "the expression or its data nests deeper than the limit of %d levels", MaxDepth)
}

func parse(text string) *node {
	if len(text) > MaxSize {
		panic(overLimit(syntax.Span{End: len(text)}, "the expression is longer than the limit of %d bytes", MaxSize))
	}
	p := parser{lexer: lexer{text: text}}
	if p.advance(); p.token.kind == endToken {
		panic(malformed(syntax.Span{End: len(text)}, "the expression is empty"))
	}
	root := p.expression(0)
	if p.token.kind != endToken {
		panic(p.unexpected("an operator or the end of the expression"))
	}
	return root
}

func (p *parser) advance() token {
	p.previous, p.token = p.token, p.lexer.next()
	return p.previous
}

func (p *parser) at(symbol string) bool { return p.token.kind == symbolToken && p.token.text == symbol }

func (p *parser) unexpected(wanted string) *Error {
	before, found := p.previous, p.token
	if found.kind == endToken {
		return malformed(before.span, "expected %s after %s", wanted, quote(before.text))
	}
	err := malformed(found.span, "expected %s, found %s", wanted, quote(found.text))
	switch {
	case before.text == "=" && found.text == "=":
		err.Message += `; equality is written "="`
	case before.kind == wordToken && found.text == "(":
		err.Message += "; remove the space between the function's name and its parenthesis"
	case found.text == "and(" || found.text == "or(" || found.text == "in(" || found.text == "mod(":
		err.Message += "; put a space before the parenthesis"
	}
	return err
}

// expression reads operators that bind more tightly than level.
func (p *parser) expression(level int) *node {
	if p.depth++; p.depth > MaxDepth {
		panic(tooDeep(p.token.span))
	}
	left := p.operand()
	for infixLevels[p.token.text] > level {
		operator := p.advance()
		n := &node{kind: operatorNode, name: operator.text, span: operator.span}
		switch operator.text {
		case "[":
			n.name, n.args = indexOperator, append([]*node{left}, p.arguments(operator, "]")...)
			n.span.End = p.previous.span.End
		case "->": // groups to the right
			n.args = []*node{left, p.expression(0)}
		default:
			n.args = []*node{left, p.expression(infixLevels[operator.text])}
		}
		left = n
	}
	p.depth--
	return left
}

func (p *parser) operand() *node {
	t := p.token
	n := &node{kind: operatorNode, name: t.text, literal: t.literal, span: t.span}
	switch {
	case t.kind == literalToken:
		n.kind = literalNode
		p.advance()
	case t.kind == wordToken:
		n.kind = wordNode
		p.advance()
	case t.kind == variableToken:
		n.kind, n.name = variableNode, p.advance().text[1:]
	case t.kind == callToken:
		n.kind, n.name, n.args = callNode, strings.TrimSuffix(t.text, "("), p.arguments(p.advance(), ")")
		n.span.End--
	case p.at("["):
		n.name, n.args = listOperator, p.arguments(p.advance(), "]")
	case p.at("{"):
		n.name, n.args = mapOperator, p.arguments(p.advance(), "}")
	case p.at("("):
		p.advance()
		n.kind, n.args = groupNode, []*node{p.expression(0)}
		p.close(t, ")", `an operator or ")"`)
	case p.at("+") || p.at("-"):
		p.advance()
		n.args = []*node{p.expression(signLevel)}
	case p.at("not"):
		p.advance()
		n.args = []*node{p.expression(notLevel)}
	default:
		panic(p.unexpected("a value"))
	}
	return n
}

func (p *parser) close(opening token, closing, wanted string) {
	switch {
	case p.token.kind == endToken:
		panic(malformed(opening.span, "%s has no closing %q", quote(opening.text), closing))
	case !p.at(closing):
		panic(p.unexpected(wanted))
	}
	p.advance()
}

// arguments reads plain arguments, some perhaps skipped, and then pairs.
func (p *parser) arguments(opening token, closing string) []*node {
	var args []*node
	for more := !p.at(closing) && p.token.kind != endToken; more; {
		args = append(args, p.argument(args))
		if more = p.at(","); more {
			p.advance()
		}
	}
	p.close(opening, closing, `an operator, "," or "`+closing+`"`)
	return args
}

func (p *parser) argument(before []*node) *node {
	follows := func(kind nodeKind, distance int) bool {
		return len(before) >= distance && before[len(before)-distance].kind == kind
	}
	start := p.token.span
	if p.at(",") && !follows(pairNode, 1) {
		return &node{kind: skippedNode, span: start}
	}
	key := p.expression(0)
	start.End = p.previous.span.End
	switch {
	case !p.at("=>") && follows(pairNode, 1):
		panic(malformed(start, `a plain argument cannot follow one with "=>"`))
	case !p.at("=>"):
		return key
	case follows(skippedNode, 1) && (len(before) == 1 || follows(skippedNode, 2)):
		panic(malformed(before[len(before)-1].span, `too many commas before an argument with "=>"`))
	}
	p.advance()
	return &node{kind: pairNode, span: start, args: []*node{key, p.expression(0)}}
}
