package emit

import (
	"encoding/base64"
	"encoding/json"
	"fmt"
	"reflect"
	"slices"
	"strconv"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/intstr"
)

// as is v, whose plan has shown it to be a T.
func as[T any](v reflect.Value) T {
	t, _ := reflect.TypeAssert[T](v)
	return t
}

func (e *encoder) value(p *plan, v reflect.Value, indent int) {
	switch p.form {
	case asQuantity:
		e.quantity(as[resource.Quantity](v))
	case asIntOrString:
		if either := as[intstr.IntOrString](v); either.Type == intstr.String {
			e.text(either.StrVal, indent)
		} else {
			e.integer(int64(either.IntVal))
		}
	case asNumber:
		e.number(json.Number(v.String()))
	case asBase64:
		e.text(base64.StdEncoding.EncodeToString(v.Bytes()), indent)
	case asMarshalled:
		e.dynamic(e.marshalled(v), indent)
	default:
		e.valueByKind(p, v, indent)
	}
}

func (e *encoder) valueByKind(p *plan, v reflect.Value, indent int) {
	start := len(e.buf)
	switch v.Kind() {
	case reflect.String:
		e.text(v.String(), indent)
	case reflect.Bool:
		e.word(strconv.FormatBool(v.Bool()))
	case reflect.Int, reflect.Int8, reflect.Int16, reflect.Int32, reflect.Int64:
		e.integer(v.Int())
	case reflect.Uint, reflect.Uint8, reflect.Uint16, reflect.Uint32, reflect.Uint64:
		e.word(strconv.FormatUint(v.Uint(), 10))
	case reflect.Float32, reflect.Float64:
		e.float(v.Float(), v.Type().Bits())
	case reflect.Interface:
		e.dynamic(v.Interface(), indent)
	case reflect.Pointer:
		if v.IsNil() {
			e.word("null")
		} else if e.enter() {
			e.value(p.elem.of(v.Elem()), v.Elem(), indent)
			e.leave()
		}
	case reflect.Slice, reflect.Array:
		e.items(p, v, indent)
		e.wordIfEmpty(start, "[]")
	case reflect.Map:
		e.entries(p, v, indent)
		e.wordIfEmpty(start, "{}")
	case reflect.Struct:
		e.structFields(p.fields, v, indent)
		e.wordIfEmpty(start, "{}")
	default:
		e.fail(fmt.Errorf("a value of type %s cannot be written as YAML", v.Type()))
	}
}

// fields writes the fields of the struct or map that v is or leads to.
func (e *encoder) fields(v reflect.Value, indent int) {
	if !v.IsValid() || !e.enter() {
		return
	}
	switch p := planOf(v.Type()); {
	case v.Kind() == reflect.Pointer || v.Kind() == reflect.Interface:
		e.fields(v.Elem(), indent)
	case p.form == asMarshalled:
		e.fields(reflect.ValueOf(e.marshalled(v)), indent)
	case v.Kind() == reflect.Map:
		e.entries(p, v, indent)
	case v.Kind() == reflect.Struct && p.form == byKind:
		e.structFields(p.fields, v, indent)
	default:
		e.fail(fmt.Errorf("a value of type %s has no fields; give a struct or a map", v.Type()))
	}
	e.leave()
}

func (e *encoder) items(p *plan, v reflect.Value, indent int) {
	if !e.enter() {
		return
	}
	for i := range v.Len() {
		item := v.Index(i)
		e.dash(indent)
		e.value(p.elem.of(item), item, indent+2)
	}
	e.leave()
}

func (e *encoder) entries(p *plan, v reflect.Value, indent int) {
	switch p.form {
	case asStringMap:
		e.stringEntries(as[map[string]string](v), indent)
	case asDynamicMap:
		e.dynamicEntries(as[map[string]any](v), indent)
	case asResourceList:
		list := as[corev1.ResourceList](v)
		for _, name := range sortedKeys(make([]corev1.ResourceName, 0, fewKeys), list) {
			e.key(string(name), indent)
			e.quantity(list[name])
		}
	default:
		e.reflectedEntries(p, v, indent)
	}
}

func (e *encoder) reflectedEntries(p *plan, v reflect.Value, indent int) {
	if v.Type().Key().Kind() != reflect.String {
		e.fail(fmt.Errorf("a map of type %s cannot be written; its keys must be strings", v.Type()))
	}
	if !e.enter() {
		return
	}
	keys := v.MapKeys()
	slices.SortFunc(keys, func(a, b reflect.Value) int { return strings.Compare(a.String(), b.String()) })
	for _, key := range keys {
		entry := v.MapIndex(key)
		e.key(key.String(), indent)
		e.value(p.elem.of(entry), entry, indent+2)
	}
	e.leave()
}

func (e *encoder) structFields(all []field, v reflect.Value, indent int) {
	for i := range all {
		f := &all[i]
		value := v.Field(f.index)
		var omitted bool
		switch value.Kind() {
		case reflect.Pointer, reflect.Interface:
			omitted = value.IsNil()
		case reflect.Slice, reflect.Map:
			omitted = value.IsNil() || f.OmitEmpty && value.Len() == 0
		case reflect.Struct:
			omitted = f.embedded == nil && value.IsZero()
		case reflect.String:
			omitted = (f.OmitEmpty || f.OmitZero) && value.String() == ""
		default:
			omitted = (f.OmitEmpty || f.OmitZero) && value.IsZero()
		}
		switch {
		case omitted:
		case f.embedded != nil:
			e.structFields(f.embedded, reflect.Indirect(value), indent)
		case f.Inline:
			e.fields(value, indent)
		default:
			e.structField(f, value, indent)
		}
	}
}

// structField takes back a field that turns out to be null, or a struct with nothing to write.
func (e *encoder) structField(f *field, v reflect.Value, indent int) {
	before, afterDash := len(e.buf), e.afterDash
	e.line(indent)
	e.buf = append(e.buf, f.key...)
	start, p := len(e.buf), f.plan.of(v)
	if p.form == byKind && v.Kind() == reflect.String { // most are
		e.text(v.String(), indent+2)
		return
	}
	e.value(p, v, indent+2)
	if written := e.buf[start:]; string(written) == " null" || string(written) == " {}" && v.Kind() == reflect.Struct {
		e.buf, e.afterDash = e.buf[:before], afterDash
	}
}
