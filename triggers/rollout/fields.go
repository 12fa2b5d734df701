package rollout

import (
	"encoding/json"
	"slices"
	"strings"

	"github.com/nameplate/nameplate/internal/kube"
)

// visible is the differences less two that only follow serviceAccountName and clusterIP.
func (v *verdict) visible() kube.Differences {
	newAddress := v.Changed.Under("spec.clusterIP") != nil
	return v.Changed.Where(func(d kube.Difference) bool {
		return d.Field != "PodSpec.serviceAccount" && (d.Field != "ServiceSpec.clusterIPs" || !newAddress)
	})
}

// An object lists mostFields fields, or only maxFieldsShown once the plan's have taken fieldBudget bytes.
const mostFields, fieldBudget = 2000, 4 << 20

// listChanged describes what changes in an object of both sets.
func (v *verdict) listChanged() {
	differences, top := v.visible(), v.topPlace()
	if v.object.Is("Role", "ClusterRole") && differences.Under("rules") != nil {
		// An edit of one rule in the middle shifts all that follow, so compare what they grant.
		if lost, gained, ok := changedGrants(v.Before, v.After); ok {
			v.changed, differences = top.enter("rules").items("rules", lost, gained), differences.Outside("rules")
		}
	}
	for i, d := range differences {
		if len(v.changed) >= mostFields || len(v.changed) >= maxFieldsShown && v.planner.fieldBytes > fieldBudget {
			v.note("too much changes to list it all: %s left out", countOf(len(differences)-i, "field"))
			break
		}
		for _, f := range top.at(d.Keys).describe(d) {
			v.changed = append(v.changed, f)
			v.planner.fieldBytes += len(f.Path) + len(f.Summary)
		}
	}
}

// fields lists what changes in the object or is refused.
func (v *verdict) fields() []Field {
	all := v.changed
	for _, path := range v.refused[:min(len(v.refused), mostFields)] {
		if path != "" && !slices.ContainsFunc(all, func(f Field) bool { return f.Path == path }) {
			all = append(all, Field{Path: path})
		}
	}
	slices.SortStableFunc(all, func(a, b Field) int { return strings.Compare(a.Path, b.Path) })
	return all
}

// describe gives the field for a difference at this place, or one for each item that a list gains or loses.
func (p place) describe(d kube.Difference) []Field {
	f := Field{Path: d.Path}
	if d.Old == nil || d.New == nil {
		f.Derived = !p.isWritten()
	}
	oldItems, wasList := d.Old.([]any)
	items, isList := d.New.([]any)
	_, wasMap := d.Old.(fields)
	_, isMap := d.New.(fields)
	switch {
	case d.Reordered:
		f.Summary = "reordered"
	case (wasList || d.Old == nil) && (isList || d.New == nil) && (wasList || isList):
		if listed := p.items(d.Path, without(oldItems, items), without(items, oldItems)); listed != nil && !f.Derived {
			return listed
		}
	case wasMap && d.New == nil:
		f.Summary = p.addedOrRemoved("removed", d.Old, d.Path)
	case isMap && d.Old == nil:
		f.Summary = p.addedOrRemoved("added", d.New, d.Path)
	default:
		f.Summary = p.oldToNew(d.Old, d.New)
	}
	switch {
	case f.Summary != "":
	case d.Old == nil && d.New != nil:
		f.Summary = "added"
	case d.Old != nil && d.New == nil:
		f.Summary = "removed"
	}
	return []Field{f}
}

// items describes the items that a list with no keys loses and gains, or gives nil if none can be shown.
func (p place) items(path string, lost, gained []any) (all []Field) {
	const most = 100
	for i, items := range [...][]any{gained, lost} {
		verb := [...]string{"added", "removed"}[i]
		if len(items) > 0 {
			if _, isMap := items[0].(fields); !isMap || len(items) > most {
				items = []any{items} // on one line
			}
		}
		for _, item := range items {
			if summary := p.addedOrRemoved(verb, item, ""); summary != verb {
				all = append(all, Field{Path: path, Summary: summary})
			} else {
				return nil
			}
		}
	}
	return all
}

// without gives the items that others lacks.
func without(items, others []any) (rest []any) {
	text := func(item any) string {
		data, _ := json.Marshal(item) // one that has no JSON, such as NaN, is compared as empty text
		return string(data)
	}
	count := map[string]int{}
	for _, other := range others {
		count[text(other)]++
	}
	for _, item := range items {
		key := text(item)
		if count[key]--; count[key] < 0 {
			rest = append(rest, item)
		}
	}
	return rest
}
