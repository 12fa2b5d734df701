package kube

import (
	"maps"
	"slices"
)

// merge gives a stored value once the manager that applied old has applied next. It follows
// sigs.k8s.io/structured-merge-diff for one manager, in a fraction of its time; docs/versions.md has the
// figures. The result is yet to be decoded.
func merge(t *Type, stored, old, next any) any {
	switch {
	case t.mergesByField():
		storedFields, _ := stored.(Fields)
		nextFields, isMap := next.(Fields)
		if len(storedFields) == 0 && (storedFields == nil || t.always == nil) || !isMap && next != nil {
			return next
		}
		oldFields, _ := old.(Fields)
		return mergeFields(t, storedFields, oldFields, nextFields)
	case t.mergesByItem():
		storedItems, _ := stored.([]any)
		oldItems, _ := old.([]any)
		nextItems, _ := next.([]any)
		return mergeItems(t, storedItems, oldItems, nextItems)
	}
	return next
}

func (t *Type) mergesByField() bool {
	return (t.Form == StructForm || t.Form == MapForm) && !t.atomic
}

func mergeFields(t *Type, stored, old, next Fields) any {
	out := maps.Clone(stored)
	for name, value := range next {
		out[name] = merge(t.child(name), stored[name], old[name], value)
	}
	for name, value := range old {
		// A field that the manager gives up goes with all that is in it, defaults too.
		child := t.child(name)
		if nextValue, written := next[name]; (!written || !child.owns(nextValue)) && child.owns(value) {
			delete(out, name)
		}
	}
	stays := func(name string) bool { _, owned := old[name]; return !owned }
	if len(out) == 0 && !slices.ContainsFunc(t.always, stays) {
		return nil // emptied by removals, a struct is gone even if next says {}
	}
	return out
}

// owns reports whether writing the value makes its manager an owner of anything. An empty keyed list does not.
func (t *Type) owns(value any) bool {
	switch value := value.(type) {
	case []any:
		return !t.mergesByItem() || len(value) > 0
	case Fields:
		if t.Form != StructForm || t.atomic || len(value) == 0 {
			return true
		}
		for name, inner := range value {
			if t.child(name).owns(inner) {
				return true
			}
		}
		return false
	}
	return true
}

// mergeItems gives next's items in next's order. A stored item that neither manifest has stays in
// front of the item that it came before.
func mergeItems(t *Type, stored, old, next []any) []any {
	storedAt, oldAt, nextAt := t.index(stored), t.index(old), t.index(next)
	out := make([]any, 0, len(next))
	position := 0
	keepUnowned := func() {
		for ; position < len(stored); position++ {
			key := t.keyOf(stored[position])
			if _, wanted := nextAt[key]; wanted {
				return
			}
			if _, owned := oldAt[key]; !owned {
				out = append(out, stored[position])
			}
		}
	}
	for _, item := range next {
		keepUnowned()
		key := t.keyOf(item)
		if i, ok := storedAt[key]; ok {
			var oldItem any
			if j, ok := oldAt[key]; ok {
				oldItem = old[j]
			}
			item = merge(t.Item, stored[i], oldItem, item)
			position++
		}
		out = append(out, item)
	}
	keepUnowned()
	return out
}
