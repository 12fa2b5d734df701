package yaml

import (
	"go.yaml.in/yaml/v4"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/render/diag"
)

// extent is the size and the depth of a node with its aliases written out.
type extent struct {
	amount
	depth int
}

// flattener makes the documents of one input plain, in place. It visits each node once, however many
// aliases name it, so an alias bomb is measured and never expanded.
type flattener struct {
	opts         Options
	anchored     map[*yaml.Node]extent // the anchored nodes that are complete
	named        map[*yaml.Node]bool   // those of them that an alias has named
	empty        []*yaml.Node          // those of them that have no value
	spent, limit amount
	path         fault.Path
	errs         fault.List
	stopped      bool
}

// document makes root plain, and reports whether it is free of faults.
func (f *flattener) document(root *yaml.Node) bool {
	before := len(f.errs)
	f.anchored, f.empty = nil, nil
	f.node(root)
	for _, n := range f.empty {
		if !f.named[n] { // `password: &x7` would otherwise be null
			f.report(n, "a value that starts with & is an anchor, and this one is empty and unused", quoteIt)
		}
	}
	return len(f.errs) == before
}

func (f *flattener) report(n *yaml.Node, problem, fix string) {
	if f.stopped {
		return
	}
	f.errs = append(f.errs, diag.Error{Line: n.Line, Column: n.Column, Path: f.path.String(), Problem: problem, Fix: fix})
	f.stopped = len(f.errs) >= MaxErrors
}

func (f *flattener) stop(e diag.Error) {
	if !f.stopped {
		f.errs, f.stopped = append(f.errs, e), true
	}
}

// spend counts what a node stands for at its place.
func (f *flattener) spend(n *yaml.Node, s amount) {
	f.spent.nodes += s.nodes
	if f.spent.bytes += s.bytes + 2*len(f.path)*s.nodes; f.spent.nodes > f.limit.nodes || f.spent.bytes > f.limit.bytes {
		f.stop(f.limit.tooMuch(n.Line, n.Column))
	}
}

// node returns the plain node that stands for n.
func (f *flattener) node(n *yaml.Node) (*yaml.Node, extent) {
	size := extent{amount: amount{1, len(n.Value)}}
	if n.Kind != yaml.AliasNode {
		f.spend(n, size.amount)
	}
	if f.stopped {
		return n, size
	}
	if n.Style&yaml.TaggedStyle != 0 || n.Tag == "!" {
		f.tag(n)
	}
	switch n.Kind {
	case yaml.AliasNode:
		return f.alias(n)
	case yaml.MappingNode:
		size = f.mapping(n)
	case yaml.SequenceNode:
		size = f.sequence(n)
	}
	if size.depth > MaxDepth {
		f.stop(tooDeep(n.Line, n.Column))
	}
	if n.Anchor != "" {
		f.anchor(n, size)
	}
	return n, size
}

// tag refuses tags that nothing here reads, since `password: !x7` would otherwise be an empty string.
func (f *flattener) tag(n *yaml.Node) {
	switch n.Tag {
	case "!!str", "!!int", "!!float", "!!bool", "!!null", "!!binary", "!!timestamp", "!!merge":
		if n.Kind == yaml.ScalarNode {
			return
		}
	case "!!map", "!!seq":
		if n.Kind != yaml.ScalarNode {
			return
		}
	}
	f.report(n, "a value that starts with ! is a tag, and this one has no meaning here", "remove the tag, or "+quoteIt)
}

func (f *flattener) anchor(n *yaml.Node, size extent) {
	if f.anchored == nil {
		f.anchored, f.named = map[*yaml.Node]extent{}, map[*yaml.Node]bool{}
	}
	f.anchored[n] = size
	if n.Tag == "!!null" && n.Value == "" {
		f.empty = append(f.empty, n)
	}
}

func (f *flattener) alias(n *yaml.Node) (*yaml.Node, extent) {
	size, complete := f.anchored[n.Alias]
	if !complete {
		f.report(n, "the alias is inside the value it names", "name another anchor")
		return &yaml.Node{Kind: yaml.MappingNode, Line: n.Line, Column: n.Column}, size
	}
	f.named[n.Alias] = true
	f.spend(n, size.amount)
	return n.Alias, size
}

func (f *flattener) sequence(n *yaml.Node) extent {
	size := extent{amount{nodes: 1}, 1}
	last := len(f.path)
	f.path = append(f.path, fault.Step{IsIndex: true})
	for i, item := range n.Content {
		f.path[last].Index = i
		var inner extent
		n.Content[i], inner = f.node(item)
		size.hold(inner)
	}
	f.path = f.path[:last]
	return size
}

func (e *extent) hold(inner extent) {
	e.nodes += inner.nodes
	e.bytes += inner.bytes + 2*inner.nodes
	e.depth = max(e.depth, inner.depth+1)
}
