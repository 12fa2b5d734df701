package kube

import (
	"maps"
	"math"

	"github.com/nameplate/nameplate/internal/kube/nested"
)

// Fields is an object or a part of one, as JSON decodes it.
type Fields = map[string]any

// Int is the integer that the keys lead to, or 0.
func Int(fields Fields, keys ...string) int64 {
	value, _ := integer(nested.Value(fields, keys...))
	return value
}

// True reports whether the keys lead to true.
func True(fields Fields, keys ...string) bool {
	return nested.Value(fields, keys...) == true
}

func integer(value any) (int64, bool) {
	switch number := value.(type) {
	case int64:
		return number, true
	case int:
		return int64(number), true
	case int32:
		return int64(number), true
	case float64:
		return int64(number), number == math.Trunc(number) && math.Abs(number) < math.MaxInt64
	}
	return 0, false
}

// Set puts a value where the keys lead, or removes what is there if the value is nil. It edits fields
// itself, but copies each map on the way down, because those may be shared.
func Set(fields Fields, value any, keys ...string) {
	key := keys[0]
	if len(keys) > 1 {
		inner := Fields{}
		maps.Copy(inner, nested.Map(fields, key))
		Set(inner, value, keys[1:]...)
		if len(inner) > 0 { // a map that a removal leaves empty is removed too
			value = inner
		}
	}
	if value == nil {
		delete(fields, key)
	} else {
		fields[key] = value
	}
}

// setDefault is Set where the keys lead nowhere yet.
func setDefault(fields Fields, value any, keys ...string) {
	if value != nil && nested.Value(fields, keys...) == nil {
		Set(fields, value, keys...)
	}
}

// editItems replaces each item of a list of maps by an edited copy.
func editItems(fields Fields, edit func(item Fields), keys ...string) {
	var items []any
	for item := range nested.Maps(fields, keys...) {
		item = maps.Clone(item)
		edit(item)
		items = append(items, item)
	}
	if items != nil {
		Set(fields, items, keys...)
	}
}

// Copy gives a manifest that shares nothing with the one given, and has every integer as an int64, as
// package unstructured needs.
func Copy(manifest Fields) Fields {
	out := make(Fields, len(manifest))
	for key, value := range manifest {
		out[key] = copyValue(value)
	}
	return out
}

func copyValue(value any) any {
	switch value := value.(type) {
	case Fields:
		return Copy(value)
	case []any:
		out := make([]any, len(value))
		for i, item := range value {
			out[i] = copyValue(item)
		}
		return out
	case int, int32:
		number, _ := integer(value)
		return number
	}
	return value
}
