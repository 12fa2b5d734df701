package values

import (
	"encoding"
	"encoding/json"
	"maps"
	"reflect"
	"strconv"
	"unicode/utf8"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/yaml"
	"github.com/nameplate/nameplate/internal/yaml/fields"
)

// An encoder turns Go values into the maps, lists and scalars that a file would hold for them.
type encoder struct {
	path    fault.Path // of the value being written; a stack
	faults  fault.List
	typed   bool // the value is a field of this package's types, where zero means unset
	literal bool // it is somewhere below one of those, where only a Text is a template
	tooDeep bool
}

// A speller is a type that a file does not hold as just the map of its fields.
type speller interface {
	// spell is given that map, which it may edit, and returns what to write.
	spell(e *encoder, written map[string]any) any
}

func (e *encoder) fault(problem, fix string) { e.faults.Add(e.path, problem, fix) }

func (e *encoder) at(step fault.Step, v reflect.Value) any {
	e.path = append(e.path, step)
	defer func() { e.path = e.path[:len(e.path)-1] }()
	if !utf8.ValidString(step.Key) {
		e.fault("the key is not UTF-8 text", "rename it")
	}
	return e.value(v)
}

func (e *encoder) value(v reflect.Value) any {
	if len(e.path) > yaml.MaxDepth && !e.tooDeep { // a cycle, most likely
		e.faults.Add(e.path[:2], "nests deeper than "+strconv.Itoa(yaml.MaxDepth)+" levels", "flatten it")
		e.tooDeep = true
	}
	switch {
	case !v.IsValid() || e.tooDeep:
		return nil
	case v.Kind() == reflect.Pointer:
		return e.value(v.Elem())
	case v.Kind() == reflect.Interface:
		return e.schemaless(v.Elem())
	case !fields.IsValuesType(v.Type()) && marshals(v.Type()):
	case v.Kind() == reflect.Struct:
		return e.object(v)
	case v.Kind() == reflect.Map && v.Type().Key().Kind() == reflect.String:
		return e.entries(v)
	case v.Kind() == reflect.Slice && v.Type().Elem().Kind() == reflect.Uint8:
		return append([]byte{}, v.Bytes()...)
	case v.Kind() == reflect.Slice:
		items := make([]any, v.Len())
		for i := range items {
			items[i] = e.at(fault.Step{Index: i, IsIndex: true}, v.Index(i))
		}
		return items
	case v.Type() == reflect.TypeFor[Unquoted]():
		return map[string]any{"unquoted": e.text(v.String())}
	case v.Kind() == reflect.String:
		return e.text(v.String())
	}
	text, err := json.Marshal(copyOf(v).Addr().Interface())
	if err != nil {
		e.fault("a "+v.Type().String()+" cannot be written as JSON", "use text, finite numbers, booleans, lists and maps")
	}
	return json.RawMessage(text)
}

func marshals(t reflect.Type) bool {
	p := reflect.PointerTo(t)
	return t == reflect.TypeFor[json.Number]() || p.Implements(reflect.TypeFor[json.Marshaler]()) || p.Implements(reflect.TypeFor[encoding.TextMarshaler]())
}

func (e *encoder) text(text string) string {
	if !utf8.ValidString(text) {
		e.fault("is not UTF-8 text", "give bytes as a ConfigMap's binaryData or a Secret's data")
	}
	return text
}

// schemaless writes what a value of type any holds.
func (e *encoder) schemaless(v reflect.Value) any {
	defer func(typed bool) { e.typed = typed }(e.typed)
	e.typed = false
	written := e.value(v)
	// A file would hold a template here, so the text becomes a template that gives it.
	if entries, ok := written.(map[string]any); ok && len(entries) == 1 && e.literal && v.Kind() == reflect.Map {
		switch value := entries["tpl"].(type) {
		case string:
			entries["tpl"] = map[string]string{"tpl": "{{ " + strconv.Quote(value) + " }}"}
		case json.RawMessage:
			e.fault("has only the key tpl, which a file takes for a template", "make its value text")
		}
	}
	return written
}

func (e *encoder) object(v reflect.Value) any {
	defer func(typed, literal bool) { e.typed, e.literal = typed, literal }(e.typed, e.literal)
	if fields.IsValuesType(v.Type()) {
		e.typed, e.literal = true, true
	}
	written := map[string]any{}
	for _, f := range fields.Of(v.Type()).Fields {
		field, err := v.FieldByIndexErr(f.Index)
		if err != nil {
			continue // under a nil embedded pointer
		}
		// In the caller's own types, a zero scalar is a value unless its tag omits it.
		scalar := field.Kind() <= reflect.Float64 || field.Kind() == reflect.String
		if !field.IsZero() || scalar && !e.typed && !f.OmitEmpty && !f.OmitZero {
			written[f.Name] = e.at(fault.Step{Key: f.Name}, field)
		}
	}
	switch target := copyOf(v).Addr().Interface().(type) {
	case speller:
		return target.spell(e, written)
	case open:
		for key, value := range *target.rest() {
			if fields.Of(v.Type()).ByName[key] != nil {
				e.faults.Add(e.path.Key(key), "is among the other fields, and is a field of its own", "set that field")
			}
			written[key] = e.at(fault.Step{Key: key}, reflect.ValueOf(&value).Elem())
		}
	}
	return written
}

func (e *encoder) entries(v reflect.Value) any {
	written := make(map[string]any, v.Len())
	for key, entry := range v.Seq2() {
		written[key.String()] = e.at(fault.Step{Key: key.String()}, entry)
	}
	if v.Len() > 0 && isListable(v.Type().Elem()) {
		if list := asList(v, written); list != nil {
			return list
		}
	}
	return written
}

// asList gives the written entries of a map as a native list, or nil if a list would not give that map back.
func asList(v reflect.Value, written map[string]any) []any {
	keys := listedKeys(v)
	if len(keys) < v.Len() {
		return nil
	}
	list := make([]any, len(keys))
	for i := range list {
		key, ok := keys[i+1]
		if !ok {
			return nil
		}
		entry := asListable(copyOf(v.MapIndex(key)))
		item := maps.Clone(written[key.String()].(map[string]any))
		delete(item, "position")
		delete(item, "unnamed")
		switch unnamed := entry.listed().Unnamed; {
		case key.String() == "" || unnamed && key.String() != entry.impliedKey():
			return nil
		case !unnamed:
			item["name"] = key.String()
		}
		list[i] = item
	}
	return list
}
