package yaml

import (
	"fmt"
	"strings"

	"go.yaml.in/yaml/v4"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/render/diag"
)

// mapping leaves n with its own entries, then the merged ones that it does not have.
func (f *flattener) mapping(n *yaml.Node) extent {
	size := extent{amount{nodes: 1}, 1}
	own := entries{content: n.Content[:0]}
	var merged []*yaml.Node
	for i := 0; i < len(n.Content) && !f.stopped; i += 2 {
		written := n.Content[i]
		key, keySize := f.node(written)
		if key.Kind != yaml.ScalarNode {
			f.report(written, "a key is a map or a list, as an unquoted {{ … }} is", "render the template first, or "+quoteIt)
			f.node(n.Content[i+1]) // for the anchors in it
			continue
		}
		if n.Style&yaml.FlowStyle != 0 && holdsComment(key, n.Content[i+1]) {
			f.report(written, foreignComment, removeComment)
		}
		f.path = append(f.path, fault.Step{Key: key.Value})
		value, valueSize := f.node(n.Content[i+1])
		if key.Tag == "!!merge" {
			merged = append(merged, f.mergeSources(written, value)...)
			valueSize.depth-- // its entries land in n itself
		} else if f.admit(n, &own, written, key, value) {
			own.add(key, value)
		}
		f.path = f.path[:len(f.path)-1]
		size.hold(keySize)
		size.hold(valueSize)
	}
	for _, source := range merged {
		for i := 0; i < len(source.Content) && !f.stopped; i += 2 {
			if own.find(source.Content[i].Value) < 0 {
				own.add(source.Content[i], source.Content[i+1])
			}
		}
	}
	n.Content = own.content
	return size
}

// holdsComment reports whether an entry of would-be JSON has a comment, which YAML takes as text.
func holdsComment(key, value *yaml.Node) bool {
	isComment := func(text string) bool { return strings.HasPrefix(text, "//") || strings.HasPrefix(text, "/*") }
	if key.Style == 0 {
		return isComment(key.Value) && strings.HasSuffix(key.Value, `"`)
	}
	_, rest, _ := strings.Cut(value.Value, " ")
	return value.Style == 0 && isComment(rest)
}

// admit reports whether the entry is new to its mapping, and records what is wrong with its key.
func (f *flattener) admit(n *yaml.Node, own *entries, written, key, value *yaml.Node) bool {
	if key.Style == 0 && strings.HasPrefix(key.Value, noBreakSpace) {
		f.report(written, "the line is indented with no-break spaces (U+00A0)", "indent with plain spaces")
	}
	i := own.find(key.Value)
	if i < 0 {
		return true
	}
	first, top := own.content[i+1], len(f.path) == 1
	problem, fix := fmt.Sprintf("the key is given twice, first on line %d", own.content[i].Line), "keep one of them"
	if f.opts.AllowEqualRepeats && !top && value.Kind == yaml.ScalarNode && first.Tag == value.Tag && first.Value == value.Value {
		if f.opts.Repeated != nil {
			f.opts.Repeated(n, diag.Error{Line: written.Line, Column: written.Column, Path: fault.At(written.Value).String(), Problem: problem, Fix: fix})
		}
		return false
	}
	if f.opts.AllowEqualRepeats && top {
		fix += `, or put a "---" line between two objects`
	}
	f.report(written, problem, fix)
	return false
}

// mergeSources gives the mappings that the value of a merge key names, the strongest first.
func (f *flattener) mergeSources(key, value *yaml.Node) []*yaml.Node {
	sources := []*yaml.Node{value}
	if value.Kind == yaml.SequenceNode {
		sources = value.Content
	}
	for _, source := range sources {
		if source.Kind != yaml.MappingNode {
			f.report(key, "only maps can be merged", "give a map, an alias of one, or a list of them")
			return nil
		}
	}
	return sources
}

// entries is the keys and values of a mapping. Most are small and searched faster than indexed.
type entries struct {
	content []*yaml.Node
	index   map[string]int
}

const indexFrom = 2 * 16

// find gives the position of key in content, or -1.
func (e *entries) find(key string) int {
	if e.index != nil {
		return e.index[key] - 1
	}
	for i := 0; i < len(e.content); i += 2 {
		if e.content[i].Value == key {
			return i
		}
	}
	return -1
}

func (e *entries) add(key, value *yaml.Node) {
	e.content = append(e.content, key, value)
	if len(e.content) < indexFrom {
		return
	}
	if e.index == nil {
		e.index = make(map[string]int, cap(e.content)/2)
	}
	for i := 2 * len(e.index); i < len(e.content); i += 2 {
		e.index[e.content[i].Value] = i + 1
	}
}
