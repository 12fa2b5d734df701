package kube

import (
	"fmt"
	"slices"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/render/diag"
)

// maxDepth bounds the nesting of a value that has no schema. It is also what stops a cycle.
const maxDepth = 1000

// A CRD's defaults may add this many values to an object, and as many more for each value that is written.
const freeDefaults, defaultsPerValue = 300, 10

// decoder does what the server does between reading a request and storing it. It never edits its input.
type decoder struct {
	*asVersion
	kind string
	// lenient keeps a value of the wrong type as it is, for an API version that is not served.
	lenient bool

	trail            trail
	inside           struct{ gated, missing bool } // the trail goes through a field that some version, or this one, does not store
	written, added   int                           // how many values of a CRD's types there were, and how many its defaults made
	faults           fault.List
	unknown, dropped fault.List
	repeated         []string
	nulls            []string // the paths at which a CRD requires a map or a list, and there is null
	gated            []gatedValue
}

// Check finds the faults in a JSON value of the type: wrong types, and fields that none of the versions has.
// For a single version it also finds the fields that are dropped.
func (t *Type) Check(value any, in Versions) fault.List {
	var best fault.List
	for as := range in.distinct {
		d := decoder{asVersion: as, kind: t.Name}
		d.root(t, value)
		found := slices.Concat(d.faults, d.unknown)
		if in == as.version {
			found = append(found, d.dropped...)
		}
		if len(found) == 0 {
			return nil
		}
		if best == nil || len(found) < len(best) {
			best = found
		}
	}
	return best
}

// root decodes a whole value, and sorts what is found, since maps have no order.
func (d *decoder) root(t *Type, value any) any {
	value = d.value(t, value)
	for _, found := range [...]fault.List{d.faults, d.unknown, d.dropped} {
		slices.SortFunc(found, func(a, b diag.Error) int { return fault.Compare(a.Path, b.Path) })
	}
	slices.Sort(d.repeated)
	slices.Sort(d.nulls)
	return value
}

func (d *decoder) value(t *Type, value any) any {
	d.written++
	fields, isMap := value.(Fields)
	items, isList := value.([]any)
	switch {
	case t.Form == AnyForm:
		d.opaque(value)
		return value
	case t.Form == StructForm && isMap:
		return d.structure(t, fields)
	case t.Form == MapForm && isMap:
		return d.mapping(t, fields)
	case t.Form == ListForm && isList:
		return d.list(t, items)
	}
	if decoded, ok := scalar(t, value); ok {
		return decoded
	}
	return d.mistyped(t, value)
}

func (d *decoder) structure(t *Type, fields Fields) Fields {
	out := make(Fields, len(fields)+len(t.defaults))
	var dropped []string
	for name, value := range fields {
		f := t.Fields[name]
		d.trail.pushKey(name)
		inside := d.inside
		if (f.Keeps != AllVersions || f.droppedIn != nil) && !d.lenient && (f.Type != nil || !t.open) && d.drops(f, value) {
			dropped = append(dropped, name)
		}
		if inner := f.typeOrAny(); value != nil {
			if value = d.value(inner, value); !inner.isZero(value) || f.pointer && !isNilMap(value) {
				out[name] = value
			}
		} else if t.custom && (f.pointer || f.Type == nil) && (inner.nullable || !t.hasDefault(name)) {
			out[name] = d.item(inner, nil) // an apply does not remove a null, as a create does
		}
		d.inside = inside
		d.trail.pop()
	}
	d.fillIn(t, out)
	for _, name := range dropped { // the server drops them after it has filled in the defaults
		delete(out, name)
	}
	if dropped != nil && len(out) == 0 && t.Name == "Lifecycle" { // the one struct that goes with its last field
		return nil
	}
	return out
}

// fillIn gives a struct its defaults.
func (d *decoder) fillIn(t *Type, out Fields) {
	for _, def := range t.defaults {
		if _, written := out[def.name]; written || !d.in(def.versions) {
			continue
		}
		if d.added += def.size; d.added > freeDefaults+defaultsPerValue*d.written {
			d.faults = fault.Here("the defaults in its CustomResourceDefinition make the object too large", "leave that definition out")
			return
		}
		out[def.name] = def.value
	}
	for _, name := range t.embedded { // it is always there, so its defaults apply even if no one writes it
		if out[name] == nil {
			if inner := d.structure(t.Fields[name].Type, nil); len(inner) > 0 {
				out[name] = inner
			}
		}
	}
	if t.derive != nil {
		t.derive(d, out)
	}
}

func isNilMap(value any) bool {
	fields, isMap := value.(Fields)
	return isMap && fields == nil
}

func (t *Type) isZero(value any) bool {
	if t.Form == AnyForm {
		return false
	}
	switch value := value.(type) {
	case Fields:
		return len(value) == 0
	case []any:
		return len(value) == 0
	}
	return value == t.zero()
}

func (d *decoder) mapping(t *Type, entries Fields) Fields {
	if t.Item.Form == StringForm && allText(entries) { // labels and annotations: most of a manifest
		return entries
	}
	out := make(Fields, len(entries))
	for key, value := range entries {
		d.trail.pushKey(key)
		out[key] = d.item(t.Item, value)
		d.trail.pop()
	}
	return out
}

func allText(entries Fields) bool {
	for _, value := range entries {
		if _, ok := value.(string); !ok {
			return false
		}
	}
	return true
}

func (d *decoder) list(t *Type, items []any) []any {
	var first map[itemKey]int
	if t.mergesByItem() && len(items) > 1 {
		first = t.index(items)
	}
	out := make([]any, len(items))
	for i, item := range items {
		d.trail.pushItem(t, i, item)
		if item == nil && t.keys != nil {
			d.mistyped(t.Item, item)
		}
		if first != nil && first[t.keyOf(item)] != i && len(d.repeated) < fault.Most {
			d.repeated = append(d.repeated, d.trail.positions().String())
		}
		out[i] = d.item(t.Item, item)
		d.trail.pop()
	}
	return out
}

func (d *decoder) item(t *Type, value any) any {
	switch {
	case value != nil:
	case !t.custom:
		value = t.zero()
	case !t.nullable && (t.Form == StructForm || t.Form == MapForm || t.Form == ListForm) && len(d.nulls) < fault.Most:
		d.nulls = append(d.nulls, d.trail.String())
	}
	return d.value(t, value)
}

// opaque checks that a value with no schema is JSON, and reports whether it is.
func (d *decoder) opaque(value any) bool {
	if len(d.trail) > maxDepth {
		d.faults.Add(d.trail[:1].positions(), fmt.Sprintf("nests more than %d levels deep", maxDepth), "flatten it")
		return false
	}
	ok := true
	switch value := value.(type) {
	case nil, string, bool, int64, float64, int, int32:
	case Fields:
		for key, inner := range value {
			d.trail.pushKey(key)
			ok = ok && d.opaque(inner)
			d.trail.pop()
		}
	case []any:
		for i, inner := range value {
			d.trail.pushItem(nil, i, nil)
			ok = ok && d.opaque(inner)
			d.trail.pop()
		}
	default:
		d.report(&d.faults, "is "+describe(value), "use map[string]any, []any, string, bool, int64 or float64")
		return false
	}
	return ok
}

func (d *decoder) report(to *fault.List, problem, fix string) {
	if len(*to) < fault.Most {
		to.Add(d.trail.positions(), problem, fix)
	}
}
