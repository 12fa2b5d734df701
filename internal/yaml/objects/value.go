package objects

import (
	"fmt"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/yaml"
)

// value gives n as unstructured data. step leads to it from the reader's path.
func (r *reader) value(n *yaml.Node, step fault.Step) any {
	if yaml.IsText(n) {
		return n.Value
	}
	r.path = append(r.path, step)
	var value any
	switch n.Kind {
	case yaml.MappingNode:
		value = r.mapping(n)
	case yaml.SequenceNode:
		items := make([]any, len(n.Content))
		for i, item := range n.Content {
			items[i] = r.value(item, fault.Step{Index: i, IsIndex: true})
		}
		value = items
	default:
		var faults fault.List
		value, faults = yaml.Scalar(n)
		r.report(n, faults)
	}
	r.path = r.path[:len(r.path)-1]
	return value
}

func (r *reader) mapping(n *yaml.Node) map[string]any {
	content := make(map[string]any, len(n.Content)/2)
	for i := 0; i < len(n.Content); i += 2 {
		key, faults := yaml.KeyText(n.Content[i])
		before := len(content)
		content[key] = r.value(n.Content[i+1], fault.Step{Key: key})
		if len(content) == before && len(faults) == 0 {
			faults = fault.Here(fmt.Sprintf("this key and an earlier one are both read as %q", key), "put them in quotes")
		}
		r.report(n.Content[i], faults)
	}
	if repeats := r.repeated[n]; repeats != nil {
		r.repeats.UnderPath(repeats[:min(len(repeats), yaml.MaxErrors-len(r.repeats))], r.path[r.top:])
		delete(r.repeated, n) // an alias of it is the same lines
	}
	return content
}
