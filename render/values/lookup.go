package values

import (
	"reflect"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/yaml/fields"
)

// A native type is a [Ref], whose map in a file is that of the field Native.
type native interface{ native() }

func (*Ref[T]) native() {}

// below gives what holds the keys or items of v. Behind a nil pointer it gives a zero value.
func below(v reflect.Value) reflect.Value {
	switch {
	case v.Kind() == reflect.Pointer && v.IsNil():
		return below(reflect.Zero(v.Type().Elem()))
	case v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface && !v.IsNil():
		return below(v.Elem())
	case v.Kind() == reflect.Struct && reflect.PointerTo(v.Type()).Implements(reflect.TypeFor[native]()):
		return below(v.FieldByName("Native"))
	}
	return v
}

// valueAt follows a path from v as far as the types go, and returns the value there and the number of steps. What
// is not set counts as zero.
func valueAt(v reflect.Value, path fault.Path) (reflect.Value, int) {
	for depth, step := range path {
		var next reflect.Value
		switch holder := below(v); {
		case holder.Kind() == reflect.Struct && !fields.Of(holder.Type()).Opaque:
			if f := fields.Of(holder.Type()).ByName[step.Key]; f != nil {
				next, _ = holder.FieldByIndexErr(f.Index)
			} else if o, ok := copyOf(holder).Addr().Interface().(open); ok {
				next, _ = valueAt(reflect.ValueOf(*o.rest()), path[depth:depth+1])
			}
		case holder.Kind() == reflect.Map && !step.IsIndex && holder.Type().Key().Kind() == reflect.String:
			if next = holder.MapIndex(mapKey(holder, step.Key)); !next.IsValid() {
				next = reflect.Zero(holder.Type().Elem())
			}
		case holder.Kind() == reflect.Slice && step.IsIndex:
			if next = reflect.Zero(holder.Type().Elem()); 0 <= step.Index && step.Index < holder.Len() {
				next = holder.Index(step.Index)
			}
		}
		if !next.IsValid() {
			return v, depth
		}
		v = next
	}
	return v, len(path)
}

// mapKey gives text as a key of the map v, whose keys may have a named type.
func mapKey(v reflect.Value, text string) reflect.Value {
	key := reflect.New(v.Type().Key()).Elem()
	key.SetString(text)
	return key
}
