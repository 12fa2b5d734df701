package values

import (
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/kube"
	"github.com/nameplate/nameplate/internal/yaml"
	"github.com/nameplate/nameplate/internal/yaml/fields"
)

// A decoder reads nodes onto Go values, by their json tags. What a node does not mention stays as it was, so
// reading one layer after another merges them.
//
// It reads nodes, and not what a YAML library makes of them, so that 1.10 stays that text and every fault
// has its place. Its messages never hold the text of a value, which could be a secret.
type decoder struct {
	sources   []Source // nil unless the values as a whole are read
	values    *Values
	layer     int
	path      fault.Path // of the node being read; a stack
	key       *yaml.Node // the last one entered
	part      *Part      // the one being read, or the defaults
	partDepth int        // of its path
	muted     int        // while positive, faults are dropped
	faults    []placed
	blanks    []blank
	ambiguous map[string]placed // see noteAmbiguous; by path
	gaps      map[string]placed // see gap; by path

	room, used int // see hasRoom; no room means no limit

	listed map[listPlace]reflect.Value // see keyAt
	configState

	newer      *kube.Type // of the field being read, if the linked types lack it
	newerDepth int        // of its path

	inSet bool            // the layer is assignments
	added map[string]bool // the paths of the keys that they have added; see checkNewKey
	slips slipFinder

	foreign    bool // the types are the caller's
	inDocument bool
}

func (d *decoder) fault(n *yaml.Node, problem, fix string) {
	if d.muted == 0 && len(d.faults) <= fault.Most {
		d.faults = append(d.faults, d.place(n, problem, fix))
	}
}

// finish returns the faults.
func (d *decoder) finish() []placed {
	return slices.AppendSeq(d.faults, maps.Values(d.gaps))
}

func (d *decoder) place(n *yaml.Node, problem, fix string) placed {
	return placed{Error{Line: n.Line, Column: n.Column, Path: d.path.String(), Problem: problem, Fix: fix}, d.sourceOf(n)}
}

// sourceOf gives the index of a node's source. One tree joins the assignments of several.
func (d *decoder) sourceOf(n *yaml.Node) int {
	if d.inSet {
		return n.Line - 1
	}
	return d.layer
}

func (d *decoder) enter(key *yaml.Node) {
	d.key, d.path = key, append(d.path, fault.Step{Key: key.Value})
}

func (d *decoder) pushIndex(i int) { d.path = append(d.path, fault.Step{Index: i, IsIndex: true}) }
func (d *decoder) pop()            { d.path = d.path[:len(d.path)-1] }

// roomPerMiB is the memory that the values may take for each MiB of their layers. An empty part takes 800 bytes.
const roomPerMiB = 24 << 20

// hasRoom counts the memory of values that are about to be made, and reports whether it is within the limit.
func (d *decoder) hasRoom(n *yaml.Node, t reflect.Type, count int) bool {
	if d.room > 0 && d.muted == 0 && d.used <= d.room {
		if d.used += int(t.Size()) * count; d.used > d.room {
			d.fault(n, "brings the values to more than "+strconv.Itoa(d.room>>20)+" MiB in memory", "split the release")
		}
	}
	return d.used <= d.room
}

// quietly reads a node whose faults are reported elsewhere, or would mislead.
func (d *decoder) quietly(v reflect.Value, n *yaml.Node) {
	d.muted++
	d.read(v, n)
	d.muted--
}

// read merges n, which is not null, over v.
func (d *decoder) read(v reflect.Value, n *yaml.Node) {
	if d.foreign && d.readForeign(v, n) {
		return
	}
	switch v.Kind() {
	case reflect.Pointer:
		if v.IsNil() {
			if !d.hasRoom(n, v.Type().Elem(), 1) {
				return
			}
			v.Set(reflect.New(v.Type().Elem()))
		}
		d.read(v.Elem(), n)
	case reflect.Struct:
		d.readStruct(v, n)
	case reflect.Map:
		d.readMap(v, n)
	case reflect.Slice:
		d.readSlice(v, n)
	case reflect.Interface:
		value := v.Interface()
		if d.newer != nil {
			value = d.newerValue(value, n)
		} else {
			value = d.schemaless(value, n)
		}
		v.Set(reflect.ValueOf(&value).Elem())
	default:
		d.readScalar(v, n)
	}
}

func (d *decoder) readStruct(v reflect.Value, n *yaml.Node) {
	target := v.Addr().Interface()
	if base, ok := target.(yielder); ok && n.Tag != indexTag && !v.IsZero() {
		own := reflect.New(v.Type())
		d.quietly(own, n)
		base.yieldTo(own.Interface().(yielder))
		d.dropNewer(true)
	}
	if s, ok := target.(shorthand); ok && s.expand(d, n) {
		return
	}
	info := fields.Of(v.Type())
	if info.Opaque {
		d.readOpaque(target, n)
		return
	}
	if hint := spellingHint(target, n); hint != "" {
		d.fault(n, "is not in a form that is known here", hint)
		return
	}
	if !d.isMap(n) {
		return
	}
	if part, ok := target.(*Part); ok {
		d.part, d.partDepth = part, len(d.path)
		defer func() { d.part = nil }()
	}
	if c, ok := target.(config); ok {
		n = d.readConfig(v, c.store(), n)
	}
	for key, value := range pairs(n) {
		d.enter(key)
		if f := info.ByName[key.Value]; f == nil {
			d.readOther(v, key, value)
		} else if field := fieldOf(v, f); field.CanSet() {
			d.readField(field, value)
		} else {
			d.fault(key, "is in an embedded pointer that is nil and not exported", "set the pointer first")
		}
		d.pop()
	}
}

// fieldOf gives a field of a struct, and makes the embedded structs on the way to it.
func fieldOf(v reflect.Value, f *fields.Field) reflect.Value {
	for _, i := range f.Index {
		if v.Kind() == reflect.Pointer && v.IsNil() {
			if !v.CanSet() {
				return v
			}
			v.Set(reflect.New(v.Type().Elem()))
		}
		v = reflect.Indirect(v).Field(i)
	}
	return v
}

func (d *decoder) readField(v reflect.Value, n *yaml.Node) {
	if d.deletes(n, v.Type()) {
		// In a policy, a list that is not there allows everything.
		d.null(n, v.Type(), !isEmpty(v), v.Kind() == reflect.Pointer && d.inList() || d.path[0].Key == "networkPolicies" && v.Kind() == reflect.Slice)
		v.SetZero()
		return
	}
	d.read(v, n)
	if d.part != nil && (n.Kind == yaml.ScalarNode && v.IsZero() || n.Kind == yaml.SequenceNode && len(n.Content) == 0) {
		d.unset()
	}
}

// readOther deals with a key that is no field of the struct v.
func (d *decoder) readOther(v reflect.Value, key, value *yaml.Node) {
	switch target := v.Addr().Interface().(type) {
	case open:
		d.readEntry(reflect.ValueOf(target.rest()).Elem(), key, value)
		return
	case listable:
		if key.Value == "name" && d.path[len(d.path)-2].IsIndex {
			return // readListItem made it the key
		}
	case *Part:
		if key.Value == "unset" && d.inPart() {
			d.readUnset(value)
			return
		}
	case *Values:
		if !d.inSet && (strings.HasPrefix(key.Value, "x-") || key.Value == "$schema") {
			return // it holds anchors, or is for an editor
		}
	}
	if len(d.faults) <= fault.Most && !d.readNewer(v, key, value) {
		d.unknownKey(v, key, value)
	}
}
