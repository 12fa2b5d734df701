package kube

import (
	"encoding/json"
	"fmt"
	"slices"
)

// Form is what sort of value a type has.
type Form int

// The forms.
const (
	AnyForm Form = iota // anything, compared as it is written
	StringForm
	BoolForm
	Int32Form
	Int64Form
	IntOrStringForm
	BytesForm
	QuantityForm
	StructForm
	MapForm
	ListForm
)

// forms describes each Form.
var forms = [...]struct {
	zero      any    // what the server makes of a null item in a map or a list
	want, fix string // for the message about a value of another type
}{
	AnyForm:         {},
	StringForm:      {"", "a string", "put it in quotes"},
	BoolForm:        {false, "a boolean", "write true or false, without quotes"},
	Int32Form:       {int64(0), "a 32-bit integer", "write a whole number, without quotes"},
	Int64Form:       {int64(0), "an integer", "write a whole number, without quotes"},
	IntOrStringForm: {int64(0), "a 32-bit integer or a string", "write a whole number, a name or a percentage"},
	BytesForm:       {"", "base64 text", "encode it, or write plain text under stringData in a Secret and under data in a ConfigMap"},
	QuantityForm:    {"0", "a quantity", "write one such as 250m or 1Gi"},
	StructForm:      {Fields(nil), "a map", "write its fields as key: value, and check the indentation"},
	MapForm:         {Fields(nil), "a map", "write its fields as key: value, and check the indentation"},
	ListForm:        {[]any(nil), "a list", `start each item with "- "`},
}

// Type is a type of the API, over all supported versions, or of a CRD. It is shared, so do not edit it.
type Type struct {
	Name   string // of a built-in struct, such as PodSpec
	Form   Form
	Fields map[string]Field // of a struct
	Item   *Type            // of a map or a list

	open     bool           // other fields are no mistake
	atomic   bool           // an apply replaces the struct or the map whole
	always   []string       // the fields that the server writes even when they are zero
	embedded []string       // those of them that are structs with defaults
	defaults []fieldDefault // decoded already
	derive   deriveFunc
	milli    bool      // the server rounds the quantity up to thousandths
	keys     []listKey // of a list whose items merge by key
	set      bool      // the list's items merge by value; an apply replaces any other list whole

	custom         bool         // it is from a CRD: zero values stay, and package validate checks the types
	nullable       bool         // null is a value
	transitions    []transition // the CRD's rules on how the value may change
	hasTransitions bool         // it or a type inside it has transitions
}

// Field is a field of a struct. The zero value stands for one that the struct does not have.
type Field struct {
	Type *Type
	// Has is the versions that have the field, and Keeps those of them that store it. The rest drop it in
	// silence, as its feature gate is off.
	Has, Keeps Versions

	id        string              // type and field, as in "Container.image"
	pointer   bool                // a zero value differs from none
	droppedIn map[string]Versions // for a field that is dropped only in some kinds
}

type fieldDefault struct {
	name     string
	value    any
	versions Versions
	size     int // how many values it is made of, for a CRD's
}

// listKey is a field that identifies the items of a list, with the value of an item that omits it.
type listKey struct {
	name    string
	omitted any
}

// anything is the type of a value about which nothing is known.
var anything = &Type{}

func (f Field) typeOrAny() *Type {
	if f.Type == nil {
		return anything
	}
	return f.Type
}

// child is the type of a field of a struct, or of an entry of a map.
func (t *Type) child(name string) *Type {
	if t.Form == MapForm {
		return t.Item
	}
	return t.Fields[name].typeOrAny()
}

// keyBy makes a list merge by those fields of its items.
func (t *Type) keyBy(names []string) {
	for _, name := range names {
		key := listKey{name: name, omitted: t.Item.child(name).zero()}
		for _, d := range t.Item.defaults {
			if d.name == name {
				key.omitted = d.value
			}
		}
		t.keys = append(t.keys, key)
	}
}

func (t *Type) hasDefault(name string) bool {
	return slices.ContainsFunc(t.defaults, func(d fieldDefault) bool { return d.name == name })
}

func (t *Type) mergesByItem() bool { return t.keys != nil || t.set }

func (t *Type) zero() any { return forms[t.Form].zero }

// itemKey identifies an item of a list that merges by item. Keys after the second are folded into it.
type itemKey [2]any

func (t *Type) keyOf(item any) (key itemKey) {
	if t.set {
		return itemKey{hashable(item)}
	}
	for i, k := range t.keys {
		if i < len(key) {
			key[i] = k.of(item)
		} else {
			key[1] = fmt.Sprintf("%v %#v", key[1], k.of(item))
		}
	}
	return key
}

func (k listKey) of(item any) any {
	fields, _ := item.(Fields)
	if value, written := fields[k.name]; written {
		return hashable(value)
	}
	return hashable(k.omitted)
}

// hashable gives a value that can be a map's key, and that is the same for equal JSON values.
func hashable(value any) any {
	switch value.(type) {
	case nil, string, bool:
		return value
	}
	if number, ok := integer(value); ok {
		return number
	}
	text, _ := json.Marshal(value) // what is not JSON is reported as such by the decoder
	return string(text)
}

// index finds the items of a list that merges by item. Of two with one key it finds the first.
func (t *Type) index(items []any) map[itemKey]int {
	index := make(map[itemKey]int, len(items))
	for i := len(items) - 1; i >= 0; i-- {
		index[t.keyOf(items[i])] = i
	}
	return index
}
