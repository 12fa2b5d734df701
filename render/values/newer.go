package values

import (
	"cmp"
	"maps"
	"reflect"
	"slices"
	"strconv"

	"k8s.io/apimachinery/pkg/api/resource"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/fault/suggest"
	"github.com/nameplate/nameplate/internal/kube"
	"github.com/nameplate/nameplate/internal/yaml"
)

// maxNewer is how many newer fields one part may have. Each null and each list in the part searches them.
const maxNewer = 500

// pathInPart gives the current path from the part on, with each item of a list that is read as a map by its key.
func (d *decoder) pathInPart() string {
	path := slices.Clone(d.path[d.partDepth:])
	for i := range path {
		path[i].IsIndex = path[i].IsIndex && path[i].Key == ""
	}
	return path.String()
}

// readNewer reads a key that the struct v lacks and a supported version of Kubernetes has, and reports whether
// it is one.
func (d *decoder) readNewer(v reflect.Value, key, n *yaml.Node) bool {
	if d.part == nil {
		return false
	}
	t, path := kube.NewerFields(v.Type())[key.Value].Type, d.pathInPart()
	value, had := d.part.Newer[path]
	switch {
	case t == nil || d.muted > 0:
	case d.deletes(n, reflect.TypeFor[Data]()):
		d.null(n, reflect.TypeFor[Data](), had, false)
	case !had && len(d.part.Newer) >= maxNewer:
		d.fault(key, "brings the part to more than "+strconv.Itoa(maxNewer)+" fields that the linked k8s.io/api lacks", "use fewer")
	default:
		d.newer, d.newerDepth = t, len(d.path)
		value = d.newerValue(value, n)
		if d.newer = nil; value != nil {
			put(&d.part.Newer, path, value)
		}
	}
	return t != nil
}

// newerValue merges a node at or below a newer field over old, by the type that Kubernetes has for it.
func (d *decoder) newerValue(old any, n *yaml.Node) any {
	t := d.newer
	for _, step := range d.path[d.newerDepth:] {
		switch {
		case t.Form == kube.StructForm && t.Fields[step.Key].Type == nil:
			d.fault(d.key, "is not a known key", suggest.Fix(step.Key, slices.Collect(maps.Keys(t.Fields))))
			return old
		case t.Form == kube.StructForm:
			t = t.Fields[step.Key].Type
		case t.Item != nil:
			t = t.Item
		}
	}
	switch t.Form {
	case kube.StructForm, kube.MapForm:
		if !d.isMap(n) {
			return old
		}
		return readAs[map[string]any](d, old, n)
	case kube.ListForm:
		return readAs[[]any](d, old, n)
	case kube.AnyForm, kube.IntOrStringForm:
		return d.schemaless(old, n)
	case kube.BoolForm:
		return readAs[bool](d, nil, n)
	case kube.Int32Form:
		return int64(readAs[int32](d, nil, n))
	case kube.Int64Form:
		return readAs[int64](d, nil, n)
	case kube.QuantityForm:
		return new(readAs[resource.Quantity](d, nil, n)).String()
	}
	return readAs[string](d, nil, n)
}

// dropNewer removes the newer fields at and below the current path, or with onlyOrphans those of them whose struct
// is no longer there.
func (d *decoder) dropNewer(onlyOrphans bool) {
	if d.part == nil || len(d.part.Newer) == 0 || d.muted > 0 || d.newer != nil {
		return
	}
	prefix := d.pathInPart()
	maps.DeleteFunc(d.part.Newer, func(path string, _ any) bool {
		return fault.Within(path, prefix) && (!onlyOrphans || !d.part.holds(fault.Parse(path)))
	})
}

// holds reports whether the part has the struct that a newer field belongs to.
func (p *Part) holds(path fault.Path) bool {
	holder, _ := valueAt(reflect.ValueOf(p), path[:len(path)-1])
	return !holder.IsZero()
}

// inheritNewer gives the newer fields of a part, merged over those of the defaults.
func inheritNewer(own, base *Part, u unset) map[string]any {
	merged := maps.Clone(own.Newer)
next:
	for text, inherited := range base.Newer {
		path, below := fault.Parse(text), u
		for depth, step := range path {
			var inherits bool
			if below, inherits = below.at(step.Key); !inherits || own.replacesList(base, path[:depth+1]) {
				continue next
			}
		}
		put(&merged, text, mergeData(merged[text], inherited, below))
	}
	return merged
}

// replacesList reports whether a path ends at an item of a list of the defaults, and the part has its own list.
func (p *Part) replacesList(base *Part, path fault.Path) bool {
	list, _ := valueAt(reflect.ValueOf(p), path[:len(path)-1])
	if list.Kind() == reflect.Map && isListable(list.Type().Elem()) {
		item, steps := valueAt(reflect.ValueOf(base), path) // the path of an item with no name ends at the map
		return steps == len(path) && position(item) > 0 && len(listedKeys(list)) > 0
	}
	return list.Kind() == reflect.Slice && !list.IsNil()
}

// mergeData merges the JSON data own over base, and edits neither.
func mergeData(own, base any, u unset) any {
	inherited, baseIsMap := base.(map[string]any)
	entries, ownIsMap := own.(map[string]any)
	if !baseIsMap || own != nil && !ownIsMap {
		return cmp.Or(own, base)
	}
	merged := make(map[string]any, len(inherited))
	maps.Copy(merged, entries)
	for key, value := range inherited {
		if below, inherits := u.at(key); inherits {
			merged[key] = mergeData(entries[key], value, below)
		}
	}
	return merged
}

// spellNewer writes each newer field in its place among the written fields of a part.
func (p *Part) spellNewer(e *encoder, written map[string]any) {
	for text, value := range p.Newer {
		path, at := fault.Parse(text), any(written)
		for i := 0; i < len(path)-1; i++ {
			at = childOf(at, path[i])
		}
		if holder, ok := at.(map[string]any); ok && len(path) > 0 {
			holder[path[len(path)-1].Key] = e.schemaless(reflect.ValueOf(value))
		} else {
			e.faults.Add(slices.Concat(e.path, path), "is in Newer, and the part has nothing to hold it", "set the field above it, or remove it")
		}
	}
}

func childOf(written any, step fault.Step) any {
	switch v := written.(type) {
	case map[string]any:
		return v[step.Key]
	case []any:
		for i, item := range v {
			if step.IsIndex && i == step.Index || !step.IsIndex && childOf(item, fault.Step{Key: "name"}) == step.Key {
				return item
			}
		}
	}
	return nil
}
