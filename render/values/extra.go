package values

import (
	"cmp"
	"encoding"
	"encoding/json"
	"errors"
	"reflect"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/yaml"
	"github.com/nameplate/nameplate/internal/yaml/fields"
)

// DecodeExtra reads Extra into the struct that target points to, by its JSON tags and as strictly as [Load]
// reads the rest: an unknown key or a wrong type is an [Errors] with the file and the line. A field that Extra
// does not mention keeps its value. A string gets the text as it was typed, so 1.10 stays 1.10; only a [Text]
// takes {tpl: …}.
func (v *Values) DecodeExtra(target any) error {
	into, v := reflect.ValueOf(target), cmp.Or(v, &Values{})
	if into.Kind() != reflect.Pointer || into.IsNil() {
		return errors.New("DecodeExtra takes a pointer that is not nil, such as &knobs")
	}
	text, faults := encode(map[string]Data{"extra": v.Extra})
	roots, unreadable := yaml.Parse(text)
	if faults = append(faults, unreadable...); len(faults) == 0 {
		d, extra := decoder{path: fault.At("extra"), foreign: true}, roots[0].Content[1]
		finder := finder{layers: v.loadedFrom().layers()}
		finder.respell(extra, d.path)
		d.read(into.Elem(), extra)
		for _, f := range d.finish() {
			faults = append(faults, Error{Path: f.Path, Problem: f.Problem, Fix: f.Fix})
		}
	}
	return v.loadedFrom().errors(v.place(faults, nil))
}

// respell gives each number and boolean below n the text that its layer had for it, and drops each null.
func (f *finder) respell(n *yaml.Node, path fault.Path) {
	switch n.Kind {
	case yaml.MappingNode:
		var kept []*yaml.Node
		for key, value := range pairs(n) {
			if !isNull(value) {
				f.respell(value, path.Key(key.Value))
				kept = append(kept, key, value)
			}
		}
		n.Content = kept
	case yaml.SequenceNode:
		for i, item := range n.Content {
			f.respell(item, path.Index(i))
		}
	default:
		if typed := f.find(path); !yaml.IsText(n) && typed.missing == 0 && typed.value.Kind == yaml.ScalarNode {
			then, _ := yaml.Scalar(typed.value)
			if now, _ := yaml.Scalar(n); now == then {
				*n = *typed.value
			}
		}
	}
}

// readForeign leaves to encoding/json the caller's types that values have none of, such as floats and those with
// a syntax of their own. It reports whether v is one.
func (d *decoder) readForeign(v reflect.Value, n *yaml.Node) bool {
	t, target := v.Type(), v.Addr().Interface()
	_, readsJSON := target.(json.Unmarshaler)
	_, readsText := target.(encoding.TextUnmarshaler)
	switch kind := t.Kind(); {
	case fields.IsValuesType(t) || kind == reflect.Pointer || isKubeScalar(t):
		return false
	case readsJSON || readsText:
	case kind == reflect.Bool && yaml.IsText(n), kind >= reflect.Int && kind <= reflect.Int64, kind == reflect.String,
		kind == reflect.Struct, kind == reflect.Slice, kind == reflect.Interface && t.NumMethod() == 0,
		kind == reflect.Map && t.Key().Kind() == reflect.String:
		return false
	}
	spellings := []any{d.schemaless(nil, n)}
	if n.Kind == yaml.ScalarNode { // quotes make no difference
		spellings = append(spellings, n.Value, json.RawMessage(n.Value))
	}
	for _, spelling := range spellings {
		if text, err := json.Marshal(spelling); err == nil && json.Unmarshal(text, target) == nil {
			return true
		}
	}
	d.fault(n, "is not a valid "+t.String(), "write one")
	return true
}
