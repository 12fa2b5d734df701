package kube

import (
	"slices"
	"strings"

	"github.com/nameplate/nameplate/internal/fault"
)

// Difference is a field that differs between two stored objects.
type Difference struct {
	Path string   // as in spec.template.spec.containers[name=web].image
	Keys []string // the map keys in Path
	// Field is the innermost struct field on the path, by Go type and JSON name: "Container.image". It
	// is empty where there is no schema.
	Field    string
	Old, New any // nil if absent; they may be secret

	Reordered bool // the items that both lists have are in another order
	Respelled bool // one quantity in two formats, such as 1Gi and 1073741824
}

// Under reports whether the difference is at one of the paths or inside it.
func (d Difference) Under(paths ...string) bool {
	return slices.ContainsFunc(paths, func(path string) bool { return fault.Within(d.Path, path) })
}

// Differences are sorted by path.
type Differences []Difference

// Where gives the differences that pass a test.
func (ds Differences) Where(test func(Difference) bool) (found Differences) {
	for _, d := range ds {
		if test(d) {
			found = append(found, d)
		}
	}
	return found
}

// Under gives the differences at or inside any of the paths.
func (ds Differences) Under(paths ...string) Differences {
	return ds.Where(func(d Difference) bool { return d.Under(paths...) })
}

// Outside gives the differences that Under does not.
func (ds Differences) Outside(paths ...string) Differences {
	return ds.Where(func(d Difference) bool { return !d.Under(paths...) })
}

// Significant gives the differences that the server sees as such: it compares quantities by amount.
func (ds Differences) Significant() Differences {
	return ds.Where(func(d Difference) bool { return !d.Respelled })
}

// Paths gives the path of each difference.
func (ds Differences) Paths() []string {
	paths := make([]string, len(ds))
	for i, d := range ds {
		paths[i] = d.Path
	}
	return paths
}

// Equal reports whether two values with no schema are the same.
func Equal(a, b any) bool {
	var d differ
	d.value(Field{}, a, b)
	return d.found == nil
}

func diff(t *Type, a, b Fields) Differences {
	var d differ
	d.fields(Field{Type: t}, a, b)
	return d.sorted()
}

func (d *differ) sorted() Differences {
	slices.SortStableFunc(d.found, func(a, b Difference) int { return strings.Compare(a.Path, b.Path) })
	return d.found
}

// maxPathBytes bounds the paths found in one value whose keys or length the input decides. Past it, the
// value is one difference.
const maxPathBytes = 64 << 10

type differ struct {
	trail trail
	found Differences

	bounded   bool // the trail goes through a value to which maxPathBytes applies
	pathBytes int  // of the differences in that value
}

func (d *differ) add(f Field, a, b any) *Difference {
	path := d.trail.String()
	d.pathBytes += len(path)
	d.found = append(d.found, Difference{Path: path, Keys: d.trail.keys(), Field: f.id, Old: a, New: b})
	return &d.found[len(d.found)-1]
}

func (d *differ) full() bool { return d.bounded && d.pathBytes > maxPathBytes }

func (d *differ) value(f Field, a, b any) {
	t := f.typeOrAny()
	switch {
	case d.full():
	case d.bounded || !t.custom && (t.Form != AnyForm && t.Form <= StructForm || t.keys != nil):
		d.compare(f, a, b)
	default:
		start := len(d.found)
		d.bounded, d.pathBytes = true, 0
		if d.compare(f, a, b); d.full() {
			d.found = d.found[:start]
			d.add(f, a, b)
		}
		d.bounded = false
	}
}

func (d *differ) compare(f Field, a, b any) {
	t := f.typeOrAny()
	aFields, aIsMap := a.(Fields)
	bFields, bIsMap := b.(Fields)
	aItems, aIsList := a.([]any)
	bItems, bIsList := b.([]any)
	// Where none means empty, each entry that comes or goes is a difference of its own.
	spread := !f.pointer && (t.Form == StructForm || t.Form == MapForm || t.keys != nil) && (a == nil || b == nil)
	switch {
	case aIsMap && bIsMap, spread && (aIsMap || bIsMap):
		d.fields(f, aFields, bFields)
	case t.keys != nil && (aIsList && bIsList || spread):
		d.keyedItems(f, aItems, bItems)
	case t.set && aIsList && bIsList && t.sameMembers(aItems, bItems):
		if !Equal(a, b) {
			d.add(f, nil, nil).Reordered = true
		}
	case aIsList && bIsList && len(aItems) == len(bItems):
		for i := range aItems {
			d.trail.pushItem(nil, i, nil)
			d.value(Field{Type: t.Item, id: f.id}, aItems[i], bItems[i])
			d.trail.pop()
		}
	case aIsMap || bIsMap || aIsList || bIsList:
		d.add(f, a, b)
	case a != b && !sameNumber(a, b):
		d.add(f, a, b).Respelled = t.Form == QuantityForm && sameAmount(a, b)
	}
}

func (d *differ) fields(parent Field, a, b Fields) {
	t := parent.typeOrAny()
	compare := func(name string, aValue, bValue any, inBoth bool) {
		f := t.Fields[name]
		if t.Form == MapForm {
			f = Field{Type: t.Item, id: parent.id}
		}
		d.trail.pushKey(name)
		if !inBoth && aValue == nil && bValue == nil && !d.full() { // with no schema, null may mean something
			d.add(f, nil, nil)
		} else {
			d.value(f, aValue, bValue)
		}
		d.trail.pop()
	}
	shared := 0
	for name, aValue := range a {
		bValue, inBoth := b[name]
		if inBoth {
			shared++
		}
		compare(name, aValue, bValue, inBoth)
	}
	if shared == len(b) {
		return
	}
	for name, bValue := range b {
		if _, inBoth := a[name]; !inBoth {
			compare(name, nil, bValue, false)
		}
	}
}

func (d *differ) keyedItems(list Field, a, b []any) {
	t := list.Type
	item := Field{Type: t.Item, id: list.id, pointer: true}
	inA, matched := t.index(a), make([]bool, len(a))
	reordered, last := false, -1
	for j, bItem := range b {
		var aItem any
		if i, ok := inA[t.keyOf(bItem)]; ok && !matched[i] {
			aItem, matched[i] = a[i], true
			reordered, last = reordered || i < last, i
		}
		d.trail.pushItem(t, j, bItem)
		d.value(item, aItem, bItem)
		d.trail.pop()
	}
	for i, aItem := range a {
		if !matched[i] && !d.full() {
			d.trail.pushItem(t, i, aItem)
			d.add(item, aItem, nil)
			d.trail.pop()
		}
	}
	if reordered {
		d.add(list, nil, nil).Reordered = true
	}
}

func sameNumber(a, b any) bool {
	x, aOK := integer(a)
	y, bOK := integer(b)
	return aOK && bOK && x == y
}

func sameAmount(a, b any) bool {
	x, aOK := Quantity(a)
	y, bOK := Quantity(b)
	return aOK && bOK && x.Cmp(y) == 0
}

// sameMembers reports whether two sets differ at most in their order.
func (t *Type) sameMembers(a, b []any) bool {
	inA := t.index(a)
	return len(a) == len(b) && !slices.ContainsFunc(b, func(item any) bool { _, found := inA[t.keyOf(item)]; return !found })
}
