package values

import (
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/yaml"
)

// Tags of the scalars that only assignments give.
const (
	fileTag      = "!file" // the bytes of a file
	upperNullTag = "!NULL" // null in another case, which is text where text is wanted
)

const (
	maxSetNodes     = 100_000
	tooManySetNodes = "the assignments have more than 100,000 keys and values"
)

// parseSet turns each assignment of a source into a tree. A node's line is one more than the index of the source, and
// its column is its place in the text. No message holds any of the text: a comma in a password makes a key of its
// second half.
func parseSet(source Source, index int) ([]*yaml.Node, fault.List) {
	p := setParser{text: string(source.Data), line: index + 1, syntax: source.syntax, scalar: func(*yaml.Node) {}}
	var unread fault.List
	switch source.syntax {
	case setSyntax:
		p.scalar = inferTag
	case setFileSyntax, setEnvSyntax:
		p.scalar = func(n *yaml.Node) {
			read := source.contents[n.Value]
			for _, f := range read.faults {
				unread = append(unread, malformed(n, f.Problem, f.Fix)...)
			}
			if n.Value = read.text; source.syntax == setFileSyntax {
				n.Tag = fileTag
			}
		}
	}
	roots, faults := p.assignments()
	if faults = append(unread, faults...); len(faults) > 0 {
		return nil, faults
	}
	return roots, nil
}

type setParser struct {
	text            string
	at, line, nodes int
	syntax          inputSyntax
	scalar          func(*yaml.Node) // finishes each value
}

func (p *setParser) assignments() (roots []*yaml.Node, faults fault.List) {
	switch {
	case len(p.text) > yaml.MaxBytes:
		return nil, fault.List{yaml.TooLarge()}
	case !utf8.ValidString(p.text):
		return nil, p.fail("the text is not UTF-8", "give bytes as base64")
	}
	for p.at < len(p.text) && faults == nil {
		var root *yaml.Node
		root, faults = p.keyed(1)
		roots = append(roots, root)
	}
	return roots, faults
}

func (p *setParser) node(kind yaml.Kind, tag string) *yaml.Node {
	p.nodes++
	return &yaml.Node{Kind: kind, Tag: tag, Line: p.line, Column: p.at + 1}
}

func (p *setParser) fail(problem, fix string) fault.List {
	return malformed(p.node(0, ""), problem, fix)
}

// take moves past c if it comes next.
func (p *setParser) take(c byte) bool {
	if p.at < len(p.text) && p.text[p.at] == c {
		p.at++
		return true
	}
	return false
}

// until reads up to the first of the stops that no backslash escapes.
func (p *setParser) until(stops string) *yaml.Node {
	n := p.node(yaml.ScalarNode, "!!str")
	n.Style = yaml.DoubleQuotedStyle
	var text strings.Builder
	for p.at < len(p.text) && strings.IndexByte(stops, p.text[p.at]) < 0 {
		if p.text[p.at] == '\\' && p.at+1 < len(p.text) {
			p.at++
		}
		text.WriteByte(p.text[p.at])
		p.at++
	}
	n.Value = text.String()
	return n
}

// keyed reads a key and all that follows it in one assignment.
func (p *setParser) keyed(depth int) (*yaml.Node, fault.List) {
	n := p.node(yaml.MappingNode, "!!map")
	key := p.until(".[=,")
	if key.Value == "" {
		return nil, p.fail("a key is empty", `write path.to.key=value, with \. for a dot and \, for a comma`)
	}
	value, err := p.rest(depth)
	n.Content = []*yaml.Node{key, value}
	return n, err
}

// rest reads what follows a key or an index.
func (p *setParser) rest(depth int) (*yaml.Node, fault.List) {
	switch {
	case depth > yaml.MaxDepth:
		return nil, p.fail("the path is deeper than "+strconv.Itoa(yaml.MaxDepth)+" levels", "shorten it")
	case p.nodes > maxSetNodes:
		return nil, p.fail(tooManySetNodes, "put them in a values file")
	case p.take('.'):
		return p.keyed(depth + 1)
	case p.take('='):
		return p.value()
	case !p.take('['):
		return nil, p.fail("a key has no value", `write path.to.key=value, with \, for a comma in a value`)
	}
	n := p.node(yaml.MappingNode, indexTag)
	index := p.until("]")
	if _, err := strconv.ParseUint(index.Value, 10, 31); err != nil || !p.take(']') {
		return nil, malformed(index, "an index is not a number in brackets", `write list[0]=value, with \[ for a bracket in a key`)
	}
	value, err := p.rest(depth + 1)
	n.Content = []*yaml.Node{index, value}
	return n, err
}

// value reads a scalar or a list, and the comma after it.
func (p *setParser) value() (*yaml.Node, fault.List) {
	if p.syntax == setLiteralSyntax {
		n := p.until("")
		n.Value = p.text[n.Column-1:]
		return n, nil
	}
	list := p.node(yaml.SequenceNode, "!!seq")
	if strings.HasPrefix(p.text[p.at:], "{{") || !p.take('{') { // two braces start a template
		n := p.until(",")
		p.take(',')
		if n.Value == "[]" && p.syntax == setSyntax {
			return list, nil
		}
		p.scalar(n)
		return n, nil
	}
	for closed := p.take('}'); !closed; closed = p.take('}') {
		if len(list.Content) > 0 && !p.take(',') {
			return nil, p.fail("a list is not closed", `end it with }, or write \{ for a brace`)
		}
		if p.nodes > maxSetNodes {
			return nil, p.fail(tooManySetNodes, "put them in a values file")
		}
		item := p.until(",}")
		p.scalar(item)
		list.Content = append(list.Content, item)
	}
	if p.at < len(p.text) && !p.take(',') {
		return nil, p.fail("text follows the end of a list", `write \{ if the value is text that starts with a brace`)
	}
	return list, nil
}

// inferTag gives a scalar the type that it has where there is no schema. As in Helm, only null, true and false, in any
// case, and plain whole numbers are no text.
func inferTag(n *yaml.Node) {
	number, err := strconv.ParseInt(n.Value, 10, 64)
	switch {
	case n.Value == "null":
		n.Tag, n.Style = "!!null", 0
	case strings.EqualFold(n.Value, "null"):
		n.Tag = upperNullTag
	case strings.EqualFold(n.Value, "true") || strings.EqualFold(n.Value, "false"):
		n.Tag, n.Style = "!!bool", 0
	case err == nil && strconv.FormatInt(number, 10) == n.Value:
		n.Tag, n.Style = "!!int", 0
	}
}
