package values

import (
	"math"
	"reflect"
	"slices"
	"strconv"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/yaml"
)

// A finder finds the node that set the value at a path.
type finder struct {
	layers []layer
	keys   map[*yaml.Node]map[string]int // of each node looked into, the index in Content by key or name

	now, loaded *Values         // the values, and what the layers give
	edits       map[string]bool // by path; see edited
}

func (v *Values) finder() finder {
	o := v.loadedFrom()
	f := finder{layers: o.layers(), now: v, loaded: new(Values)}
	o.read(f.loaded, f.layers)
	return f
}

// edited reports whether a program has changed the value at a path since it was loaded.
func (f *finder) edited(path fault.Path) bool {
	now, steps := valueAt(reflect.ValueOf(f.now), path)
	reached := path[:steps].String()
	if _, known := f.edits[reached]; !known {
		loaded, _ := valueAt(reflect.ValueOf(f.loaded), path)
		put(&f.edits, reached, !reflect.DeepEqual(now.Interface(), loaded.Interface()))
	}
	return f.edits[reached]
}

// found is the deepest node on the way along a path.
type found struct {
	source  int
	value   *yaml.Node
	node    *yaml.Node // what to point at: the value, or the key of a block
	path    fault.Path // as the layer spells it: an item of a native list has its index
	missing int        // how many steps of the path the layer does not have
}

// place puts a fault at the last layer that has most of its path. If the value may be inherited, that can be
// the second path, under defaults.
func (f *finder) place(bad Error, inherited fault.Path) placed {
	path := fault.Parse(bad.Path)
	best := f.find(path)
	if best.node == nil || len(path) == 0 || f.edited(path) {
		return placed{bad, -1}
	}
	if inherited != nil {
		if other := f.find(inherited); f.edited(inherited) && best.missing > 0 || other.missing < best.missing && other.missing < len(inherited)-1 {
			best, path = other, inherited
		}
	}
	if f.edited(path[:min(len(path), len(path)-best.missing+1)]) { // such as in a part that the program added
		return placed{bad, -1}
	}
	bad.Path, bad.Line, bad.Column = best.path.String(), best.node.Line, best.node.Column
	return placed{bad, best.source}
}

// inDefaults is the path under defaults that a path in a part inherits from, or nil.
func (v *Values) inDefaults(path fault.Path) fault.Path {
	if len(path) < 3 || path[0].Key != "parts" || !v.inherits(v.Parts[path[1].Key]) {
		return nil
	}
	return slices.Concat(fault.At("defaults"), path[2:])
}

func (f *finder) find(path fault.Path) found {
	best := found{missing: math.MaxInt}
	for _, l := range slices.Backward(f.layers) {
		if here := f.follow(l, path); here.missing < best.missing {
			best = here
		}
		if best.missing == 0 || best.value != nil && isNull(best.value) { // what is below a null is gone
			break
		}
	}
	return best
}

func (f *finder) follow(l layer, path fault.Path) found {
	at, n := found{source: l.source, node: l.root, path: path, missing: len(path)}, l.root
	for depth, step := range path {
		key := step.Key
		if step.IsIndex {
			key = strconv.Itoa(step.Index)
		}
		i, ok := f.children(n)[key]
		if !ok {
			break
		}
		parent := n
		n = n.Content[i]
		at.value, at.node, at.missing = n, n, at.missing-1
		switch {
		case parent.Kind == yaml.SequenceNode:
			at.path = slices.Concat(at.path[:depth].Index(i), path[depth+1:])
		case n.Kind != yaml.ScalarNode:
			at.node = parent.Content[i-1] // a block starts on the line after its key
		}
	}
	return at
}

// children indexes the values of a mapping by key, and the items of a sequence by index and by name.
func (f *finder) children(n *yaml.Node) map[string]int {
	if keys, ok := f.keys[n]; ok {
		return keys
	}
	keys := make(map[string]int, len(n.Content))
	for i, item := range n.Content {
		switch name := yaml.Child(item, "name"); {
		case n.Kind == yaml.MappingNode && i%2 == 0:
			keys[item.Value] = i + 1
		case n.Kind == yaml.MappingNode:
		case name != nil:
			keys[name.Value], keys[strconv.Itoa(i)] = i, i
		default:
			keys[item.Value], keys[strconv.Itoa(i)] = i, i
		}
	}
	put(&f.keys, n, keys)
	return keys
}
