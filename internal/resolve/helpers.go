package resolve

import (
	"cmp"
	"maps"
	"reflect"
	"slices"

	"github.com/nameplate/nameplate/naming"
)

func sortedKeys[M ~map[K]V, K cmp.Ordered, V any](m M) []K {
	if len(m) == 0 { // as most are
		return nil
	}
	keys := make([]K, 0, len(m))
	for key := range m {
		keys = append(keys, key)
	}
	slices.Sort(keys)
	return keys
}

// overlay returns base with the entries of top over it. It may return either, so the result is not to be edited.
func overlay(base, top map[string]string) map[string]string {
	if len(top) == 0 {
		return base
	}
	if len(base) == 0 {
		return top
	}
	merged := maps.Clone(base)
	maps.Copy(merged, top)
	return merged
}

func isOff(enabled *bool) bool { return enabled != nil && !*enabled }

func isBatch(kind naming.Kind) bool { return kind == naming.Job || kind == naming.CronJob }

func isZero[T any](v *T) bool { return reflect.ValueOf(v).Elem().IsZero() }

func hasKey[V any](m map[string]V, key string) bool {
	_, ok := m[key]
	return ok
}

func deleteKeys(m map[string]any, keys ...string) {
	for _, key := range keys {
		delete(m, key)
	}
}
