// Package yaml turns YAML or JSON text into plain trees of nodes, for values and manifests alike.
//
// A plain tree holds only mappings, sequences and scalars. An alias is replaced by the node it names,
// so nodes may be shared and must not be edited. Merge keys are expanded, and the keys of a mapping are
// scalars with distinct texts. Every node has its line, its column and its resolved tag.
package yaml

import (
	"bytes"
	"errors"
	"io"
	"math"

	"go.yaml.in/yaml/v4"
	"go.yaml.in/yaml/v4/plugin/loaderlimits"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/render/diag"
)

// Node is the parser's own, so that a reader of trees needs only this package.
type Node = yaml.Node

// Kind says whether a node is a mapping, a sequence or a scalar.
type Kind = yaml.Kind

// The kinds of node in a plain tree, and the styles that matter.
const (
	MappingNode       = yaml.MappingNode
	SequenceNode      = yaml.SequenceNode
	ScalarNode        = yaml.ScalarNode
	FlowStyle         = yaml.FlowStyle
	DoubleQuotedStyle = yaml.DoubleQuotedStyle
)

// Entry gives the nodes of a key and its value, or nils if n is no mapping with that key.
func Entry(n *Node, name string) (key, value *Node) {
	for i := 0; n.Kind == MappingNode && i+1 < len(n.Content); i += 2 {
		if n.Content[i].Value == name {
			return n.Content[i], n.Content[i+1]
		}
	}
	return nil, nil
}

// Child gives the value of a key in a mapping, or nil if there is none or it is null.
func Child(n *Node, key string) *Node {
	if _, value := Entry(n, key); value != nil && value.Tag != "!!null" {
		return value
	}
	return nil
}

// Options change what Each accepts. The zero value is what Parse uses.
type Options struct {
	// AllowEqualRepeats accepts a key that is given twice with one scalar value, as charts do with
	// labels. Keys at the top of a document still may not repeat, since that is a missing "---".
	AllowEqualRepeats bool
	// Repeated, if set, gets each repeat that AllowEqualRepeats accepts, with its path in the mapping.
	Repeated func(mapping *Node, repeat diag.Error)
	// AnySize lifts the limits on size, for text that the program made from input that was within them.
	AnySize bool
}

// Parse gives the root of each document that is not empty.
func Parse(data []byte) (roots []*yaml.Node, faults fault.List) {
	if faults = Each(data, Options{}, func(root *yaml.Node) { roots = append(roots, root) }); len(faults) > 0 {
		return nil, faults
	}
	return roots, nil
}

// Each calls visit with the root of each document that is neither empty nor faulty, and returns the
// faults of the others. It keeps no document, so a long stream needs little memory.
func Each(data []byte, opts Options, visit func(root *yaml.Node)) fault.List {
	if len(data) > MaxBytes && !opts.AnySize {
		return fault.List{TooLarge()}
	}
	text := withoutByteOrderMarks(data)
	f := flattener{opts: opts, limit: limitFor(len(data))}
	if opts.AnySize {
		f.limit = amount{math.MaxInt, math.MaxInt}
	}
	accept := func(root *yaml.Node) bool {
		if f.document(root) && root.Tag != "!!null" {
			visit(root)
		}
		return !f.stopped
	}
	read := readYAML
	if isJSON(text) {
		read = readJSON
	}
	if err := read(text, f.limit, accept); err != nil {
		return append(f.errs, *err)
	}
	return f.errs
}

// withoutByteOrderMarks gives data as UTF-8. Files joined with cat have a mark at each one's start.
func withoutByteOrderMarks(data []byte) []byte {
	if len(data) > 0 && data[0] >= 0xEF {
		if text, _, err := transform.Bytes(unicode.BOMOverride(transform.Nop), data); err == nil {
			data = text
		}
	}
	if bytes.Contains(data, []byte("\uFEFF")) {
		return bytes.ReplaceAll(data, []byte("\n\uFEFF"), []byte("\n"))
	}
	return data
}

// readYAML hands each document to accept, until that returns false.
func readYAML(text []byte, limit amount, accept func(root *yaml.Node) bool) *diag.Error {
	input := &meter{Reader: bytes.NewReader(text), text: text, limit: limit}
	loader, err := yaml.NewLoader(input, yaml.WithPlugin(loaderlimits.New(loaderlimits.DepthValue(MaxDepth))))
	input.watch(loader)
	for err == nil {
		var doc yaml.Node
		if err = loader.Load(&doc); err == nil && !accept(doc.Content[0]) {
			return nil
		}
	}
	if errors.Is(err, io.EOF) {
		return nil
	}
	if input.fault != nil {
		return input.fault
	}
	return syntaxError(text, err)
}
