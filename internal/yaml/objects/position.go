package objects

import (
	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/yaml"
)

// Position gives where the field at path is written under n, or else the nearest field above it. A scalar is at its
// value; a map or a list is at its key, since its first entry is on a later line.
func Position(n *yaml.Node, path string) (line, column int) {
	at := n
	for _, step := range fault.Parse(path) {
		key, value := yaml.Entry(n, step.Key)
		if step.IsIndex && n.Kind == yaml.SequenceNode && 0 <= step.Index && step.Index < len(n.Content) {
			key, value = n.Content[step.Index], n.Content[step.Index]
		}
		if value == nil {
			break
		}
		if n, at = value, key; value.Kind == yaml.ScalarNode {
			at = value
		}
	}
	return at.Line, at.Column
}
