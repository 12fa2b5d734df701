package values

import (
	"reflect"
	"slices"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/fault/suggest"
	"github.com/nameplate/nameplate/internal/kube"
	"github.com/nameplate/nameplate/internal/yaml/fields"
)

// unset is a tree of paths at which nothing is inherited. A key with a nil value ends a path.
type unset map[string]unset

// with adds a path to the tree, and returns the tree.
func (u unset) with(path []string) unset {
	if len(path) == 0 {
		return u
	}
	if u == nil {
		u = unset{}
	}
	if below, seen := u[path[0]]; len(path) == 1 {
		u[path[0]] = nil
	} else if !seen || below != nil {
		u[path[0]] = below.with(path[1:])
	}
	return u
}

// at returns the tree below a key, and whether anything is inherited there.
func (u unset) at(key string) (unset, bool) {
	below, seen := u[key]
	return below, !seen || below != nil
}

// unsetFaults finds the misspelt paths in the parts' Unset. It skips those that a null in a layer gave.
func (v *Values) unsetFaults() (faults fault.List) {
	var slips slipFinder
	for key, part := range v.Parts {
		if part == nil {
			continue
		}
		for i, keys := range part.Unset {
			if loaded := v.loadedFrom().unset[key]; i < len(loaded) && slices.Equal(keys, loaded[i]) {
				continue
			}
			if problem, fix := v.Defaults.misspelt(fault.At(keys...), &slips); problem != "" {
				faults.Add(fault.At("parts", key, "unset").Index(i), problem, fix)
			}
		}
	}
	return faults
}

// misspelt says what is wrong with a path that is to cancel one of the defaults p.
func (p *Part) misspelt(path fault.Path, slips *slipFinder) (problem, fix string) {
	if len(path) == 0 {
		return "is an empty path", "list the keys that lead to the default"
	}
	v := reflect.ValueOf(p)
	for depth, step := range path {
		holder := below(v)
		next, steps := valueAt(v, path[depth:depth+1])
		switch {
		case steps == 0 && holder.Kind() == reflect.Struct && kube.NewerFields(holder.Type())[step.Key].Type != nil:
			return "", ""
		case steps == 0 && holder.Kind() == reflect.Struct && !fields.Of(holder.Type()).Opaque:
			return path[:depth+1].String() + " is no field of a part", suggest.Fix(step.Key, fields.Of(holder.Type()).Names())
		case steps == 0:
			return path[:depth].String() + " has no keys", "end the path there"
		case holder.Kind() == reflect.Map && !holder.MapIndex(mapKey(holder, step.Key)).IsValid():
			if likely := slips.find(step.Key, holder); likely != "" {
				return "the defaults have no " + path[:depth+1].String(), suggest.Fix(step.Key, []string{likely})
			}
		}
		v = next
	}
	return "", ""
}

// A slipFinder looks for misspelt keys, until that would make the cost quadratic.
type slipFinder struct{ compared int }

// find returns the key of a map that word is one typo away from, or "".
func (s *slipFinder) find(word string, entries reflect.Value) (likely string) {
	const mostComparisons = 500_000
	if s.compared += entries.Len(); s.compared > mostComparisons {
		return ""
	}
	for key := range entries.Seq() {
		if suggest.Slip(word, key.String()) && (likely == "" || key.String() < likely) {
			likely = key.String()
		}
	}
	return likely
}
