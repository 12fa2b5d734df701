package values

import (
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"unicode/utf8"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/yaml"
)

// From returns a layer of Go values: a [Values], or any struct or map whose JSON names are those of a file. In
// this package's types a zero field is left out, so it keeps what earlier layers give. In yours only nil is, and
// what omitempty or omitzero leaves out. A nil entry of a map deletes. Faults in the layer have the name, a path and
// no line.
func From(name string, value any) Source {
	source := Source{Name: name, syntax: goSyntax}
	source.Data, source.faults = encode(value)
	v, _ := value.(*Values)
	if byValue, ok := value.(Values); ok {
		v = &byValue
	}
	if v != nil { // what could not be read must not be dropped in silence
		for _, f := range v.loadedFrom().faults {
			source.faults = append(source.faults, f.Error)
		}
	}
	return source
}

// MarshalJSON writes the values in the syntax of a file, Secrets included. Reading that gives the same manifests.
// Values in which [Load] found faults are an error; those in which UnmarshalJSON did are written as they came.
func (v Values) MarshalJSON() ([]byte, error) {
	switch o := v.loadedFrom(); {
	case len(o.faults) == 0:
		return marshal(v)
	case len(o.sources) == 1 && o.sources[0].syntax == goSyntax:
		return slices.Clone(o.sources[0].Data), nil
	}
	return nil, v.Explain(nil)
}

// UnmarshalJSON replaces v by the values of one layer. It keeps their faults for [Values.Explain] and for
// rendering to report, since one bad custom resource would otherwise stop an operator from listing any.
func (v *Values) UnmarshalJSON(data []byte) error {
	if !json.Valid(data) {
		return json.Unmarshal(data, new(any))
	}
	loaded, _ := load([]Source{{Data: data, syntax: goSyntax}})
	if o := loaded.origin; len(o.faults) == 0 {
		// With no line to remember, equal values can stay equal, unless a null would then pass for a misspelt Unset.
		if loaded.origin = nil; len(loaded.unsetFaults()) > 0 {
			loaded.origin = o
		}
	}
	*v = *loaded
	return nil
}

// MarshalJSON writes the part as a file does.
func (p Part) MarshalJSON() ([]byte, error) { return marshal(p) }

// UnmarshalJSON reads a part as [Load] does.
func (p *Part) UnmarshalJSON(data []byte) error { return unmarshal(data, p, "parts", "part") }

// MarshalJSON writes the object as a file does.
func (o Object) MarshalJSON() ([]byte, error) { return marshal(o) }

// UnmarshalJSON reads an object as [Load] does.
func (o *Object) UnmarshalJSON(data []byte) error { return unmarshal(data, o, "objects", "object") }

// MarshalJSON writes the ConfigMap as a file does.
func (c ConfigMap) MarshalJSON() ([]byte, error) { return marshal(c) }

// UnmarshalJSON reads a ConfigMap as [Load] does.
func (c *ConfigMap) UnmarshalJSON(data []byte) error {
	return unmarshal(data, c, "configMaps", "configMap")
}

// MarshalJSON writes the Secret as a file does, with its data.
func (s Secret) MarshalJSON() ([]byte, error) { return marshal(s) }

// UnmarshalJSON reads a Secret as [Load] does.
func (s *Secret) UnmarshalJSON(data []byte) error { return unmarshal(data, s, "secrets", "secret") }

// MarshalJSON writes the middleware as a file does.
func (m Middleware) MarshalJSON() ([]byte, error) { return marshal(m) }

// UnmarshalJSON reads a middleware as [Load] does.
func (m *Middleware) UnmarshalJSON(data []byte) error { return unmarshal(data, m, "middleware") }

// MarshalJSON writes a string or {"tpl": …}.
func (t Text) MarshalJSON() ([]byte, error) { return marshal(t) }

// UnmarshalJSON reads a scalar or {"tpl": …}.
func (t *Text) UnmarshalJSON(data []byte) error { return unmarshal(data, t, "text") }

// MarshalJSON writes the key or the native source.
func (r Ref[T]) MarshalJSON() ([]byte, error) { return marshal(r) }

// UnmarshalJSON reads a key or a native source.
func (r *Ref[T]) UnmarshalJSON(data []byte) error { return unmarshal(data, r, "source") }

// MarshalJSON writes auto or the keys.
func (f Follows) MarshalJSON() ([]byte, error) { return marshal(f) }

// UnmarshalJSON reads auto, a key or a list of keys.
func (f *Follows) UnmarshalJSON(data []byte) error { return unmarshal(data, f, "envChangeTrigger") }

func marshal(value any) ([]byte, error) {
	text, faults := encode(value)
	return text, faults.In("")
}

func encode(value any) ([]byte, fault.List) {
	var e encoder
	written := e.value(reflect.ValueOf(value))
	if len(e.faults) > 0 {
		slices.SortFunc(e.faults, func(a, b Error) int { return fault.Compare(a.Path, b.Path) })
		return nil, e.faults
	}
	text, _ := json.Marshal(written) // the encoder gives nothing that could fail
	// sigs.k8s.io/yaml reads JSON as YAML, which refuses these characters, or takes U+0085 for a line break.
	escaped := make([]byte, 0, len(text))
	for _, r := range string(text) {
		if r >= 0x7f && r <= 0x9f || r == 0xfeff || r == 0xfffe || r == 0xffff {
			escaped = fmt.Appendf(escaped, `\u%04x`, r)
		} else {
			escaped = utf8.AppendRune(escaped, r)
		}
	}
	return escaped, nil
}

// unmarshal replaces target by a value that is read as if it stood at these keys.
func unmarshal[T any](data []byte, target *T, keys ...string) error {
	roots, faults := yaml.Parse(data)
	if len(roots) == 0 {
		return faults.In("")
	}
	var value T
	d := decoder{path: fault.At(keys...)}
	d.read(reflect.ValueOf(&value).Elem(), roots[0])
	d.reportBlanks(new(Values))
	*target = value
	return (&origin{sources: []Source{{syntax: goSyntax}}}).errors(d.finish())
}
