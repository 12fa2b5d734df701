package emit

import (
	"encoding"
	"encoding/json"
	"reflect"
	"sync"
	"sync/atomic"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/nameplate/nameplate/internal/yaml/fields"
)

// form is a way of writing a type that its reflect.Kind does not tell.
type form uint8

const (
	byKind form = iota
	asQuantity
	asIntOrString
	asNumber
	asBase64
	asMarshalled
	asStringMap
	asDynamicMap
	asResourceList
)

// plan is what is worked out once for a type.
type plan struct {
	form   form
	fields []field  // of a struct
	elem   lazyPlan // of a pointer, slice, array or map
}

// lazyPlan is made on first use: types are recursive, and a render meets few of the types that a PodSpec can hold.
type lazyPlan struct{ made atomic.Pointer[plan] }

func (l *lazyPlan) of(v reflect.Value) *plan {
	p := l.made.Load()
	if p == nil {
		p = planOf(v.Type())
		l.made.Store(p)
	}
	return p
}

// A field is one that a struct declares itself.
type field struct {
	fields.Field
	index    int
	embedded []field // those that it adds, if it is an embedded struct
	key      string  // as it is written, with its colon
	plan     *lazyPlan
}

var plans sync.Map // reflect.Type -> *plan

func planOf(t reflect.Type) *plan {
	if p, ok := plans.Load(t); ok {
		return p.(*plan)
	}
	p := &plan{form: formOf(t)}
	if p.form == byKind && t.Kind() == reflect.Struct {
		for _, f := range fields.Of(t).Fields {
			p.fields = withField(p.fields, f, f.Index)
		}
	}
	plans.Store(t, p)
	return p
}

// withField adds f to the fields of a struct, or of the embedded one that its index leads through.
func withField(all []field, f fields.Field, index []int) []field {
	if len(index) == 1 {
		return append(all, field{Field: f, index: index[0], key: Scalar(f.Name) + ":", plan: new(lazyPlan)})
	}
	if len(all) == 0 || all[len(all)-1].index != index[0] {
		all = append(all, field{index: index[0]})
	}
	last := &all[len(all)-1]
	last.embedded = withField(last.embedded, f, index[1:])
	return all
}

func formOf(t reflect.Type) form {
	switch t {
	case reflect.TypeFor[resource.Quantity]():
		return asQuantity
	case reflect.TypeFor[intstr.IntOrString]():
		return asIntOrString
	case reflect.TypeFor[json.Number]():
		return asNumber
	case reflect.TypeFor[map[string]string]():
		return asStringMap
	case reflect.TypeFor[map[string]any]():
		return asDynamicMap
	case reflect.TypeFor[corev1.ResourceList]():
		return asResourceList
	}
	if t.Kind() == reflect.Pointer || t.Kind() == reflect.Interface {
		return byKind
	}
	if p := reflect.PointerTo(t); p.Implements(reflect.TypeFor[json.Marshaler]()) ||
		p.Implements(reflect.TypeFor[encoding.TextMarshaler]()) {
		return asMarshalled
	}
	if t.Kind() == reflect.Slice && t.Elem().Kind() == reflect.Uint8 {
		return asBase64
	}
	return byKind
}
