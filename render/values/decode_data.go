package values

import (
	"encoding/json"
	"reflect"
	"strings"

	"github.com/nameplate/nameplate/internal/yaml"
)

// readAs reads n as a T. It is merged over old, if that is one.
func readAs[T any](d *decoder, old any, n *yaml.Node) T {
	value, _ := old.(T)
	d.read(reflect.ValueOf(&value).Elem(), n)
	return value
}

// schemaless merges n over a value of type any: a map over a map by key, and all else whole.
func (d *decoder) schemaless(old any, n *yaml.Node) any {
	switch {
	case isList(n):
		return readAs[[]any](d, old, n)
	case isOnly(n, "tpl"):
		return Text{Tpl: n.Content[1].Value}
	case d.inDocument && isOnly(n, "unquoted") && isUnquoted(n.Content[1].Value):
		return Unquoted(n.Content[1].Value)
	case n.Kind == yaml.MappingNode:
		return readAs[map[string]any](d, old, n)
	}
	return d.schemalessScalar(n)
}

func (d *decoder) schemalessScalar(n *yaml.Node) any {
	d.noteAmbiguous(n)
	read := yaml.Scalar
	switch {
	case d.holdsText() || n.Tag == fileTag || n.Tag == upperNullTag:
		return n.Value
	case d.inSet && n.Tag == "!!bool":
		return strings.EqualFold(n.Value, "true")
	case d.inSet && d.inDocument && d.sources[d.sourceOf(n)].syntax == setSyntax && strings.Contains(n.Value, ".") && json.Valid([]byte(n.Value)) && isUnquoted(n.Value):
		return Unquoted(n.Value) // elsewhere --set has no decimals, as 1.10 would lose its spelling
	case d.inDocument:
		read = documentScalar
	}
	value, faults := read(n)
	d.failed(n, faults)
	return value
}

func (d *decoder) holdsText() bool { return !d.inDocument && yaml.HoldsText(d.path) }

// isOnly reports whether n is a mapping of just this key to a scalar that is not null.
func isOnly(n *yaml.Node, key string) bool {
	return len(n.Content) == 2 && yaml.Child(n, key) != nil && n.Content[1].Kind == yaml.ScalarNode
}

func isUnquoted(text string) bool {
	_, ok := yaml.Unquoted(text)
	return ok
}
