package values

import (
	"reflect"
	"strconv"

	"github.com/nameplate/nameplate/internal/fault/suggest"
	"github.com/nameplate/nameplate/internal/yaml"
)

// joinAssignments makes one tree of several, so that the fields of an image or a variable arrive together, in
// whatever order they were given. Where two cannot be joined, as a null and a map, the key is there twice.
func joinAssignments(layers []layer) *yaml.Node {
	type place struct {
		parent *yaml.Node
		key    string
	}
	last := map[place]int{} // the index in Content of the key's last value
	var join func(into, from *yaml.Node)
	join = func(into, from *yaml.Node) {
		key, value := from.Content[0], from.Content[1]
		i, seen := last[place{into, key.Value}]
		switch nests := value.Tag == "!!map"; {
		case nests && seen && into.Content[i].Tag == "!!map":
			join(into.Content[i], value)
		case seen && value.Kind == yaml.ScalarNode && !isNull(value) && into.Content[i].Kind == yaml.ScalarNode && !isNull(into.Content[i]):
			into.Content[i-1], into.Content[i] = key, value
		default:
			if nests { // a copy, since the finder needs each tree as it was
				inner := value
				value = &yaml.Node{Kind: inner.Kind, Tag: inner.Tag, Line: inner.Line, Column: inner.Column}
				join(value, inner)
			}
			into.Content = append(into.Content, key, value)
			last[place{into, key.Value}] = len(into.Content) - 1
		}
	}
	root := &yaml.Node{Kind: yaml.MappingNode, Tag: "!!map"}
	for _, l := range layers {
		join(root, l.root)
	}
	return root
}

// checkNewKey reports a key that an assignment adds to the map v, if it is likely a slip for one that the files
// have. An entry such as a part is one edit from its neighbour by mistake, and {} says that it is meant. Names
// such as HTTP_PROXY and HTTPS_PROXY often are by design, so for those only swapped letters count.
func (d *decoder) checkNewKey(v reflect.Value, key, n *yaml.Node) (isSlip bool) {
	put(&d.added, d.path.String(), true)
	isEntry := v.Type().Elem().Kind() == reflect.Pointer
	maps := []reflect.Value{v}
	if inherited := d.values.inDefaults(d.path[:len(d.path)-1]); inherited != nil && len(d.path) > 3 {
		if other, _ := valueAt(reflect.ValueOf(d.values), inherited); other.Type() == v.Type() {
			if other.MapIndex(mapKey(v, key.Value)).IsValid() {
				return false
			}
			maps = append(maps, other)
		}
	}
	for _, entries := range maps {
		likely := d.slips.find(key.Value, entries)
		switch {
		case likely == "" || isEntry && n.Kind == yaml.SequenceNode || d.added[d.path[:len(d.path)-1].Key(likely).String()]:
		case isEntry:
			d.fault(key, "would add an entry", "did you mean "+strconv.Quote(likely)+"? To add it, first set it to {}")
			return true
		case suggest.Swapped(key.Value, likely):
			d.fault(key, "would add a key", "did you mean "+strconv.Quote(likely)+"? To add it, write it in a values file")
			return true
		}
	}
	return false
}
