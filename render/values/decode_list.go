package values

import (
	"encoding/base64"
	"fmt"
	"reflect"
	"strconv"
	"strings"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/yaml"
)

// indexTag marks the node that --set makes of list[2]=x: a mapping from the one index to its value. It changes
// that item, where a sequence replaces the whole list.
const indexTag = "!index"

func isList(n *yaml.Node) bool { return n.Kind == yaml.SequenceNode || n.Tag == indexTag }

func isListable(t reflect.Type) bool {
	if t.Kind() != reflect.Pointer {
		t = reflect.PointerTo(t)
	}
	return t.Implements(reflect.TypeFor[listable]())
}

// asListable gives an addressable entry of a listable map, and makes it if it is a nil pointer.
func asListable(entry reflect.Value) listable {
	if entry.Kind() == reflect.Pointer && entry.IsNil() {
		entry.Set(reflect.New(entry.Type().Elem()))
	}
	return reflect.Indirect(entry).Addr().Interface().(listable)
}

func (d *decoder) readSlice(v reflect.Value, n *yaml.Node) {
	switch {
	case v.Type().Elem().Kind() == reflect.Uint8:
		d.readBase64(v, n)
	case n.Kind == yaml.SequenceNode && !d.hasRoom(n, v.Type().Elem(), len(n.Content)):
	case n.Kind == yaml.SequenceNode:
		d.dropNewer(false)
		v.Set(reflect.MakeSlice(v.Type(), len(n.Content), len(n.Content)))
		for i, item := range n.Content {
			d.readItem(v.Index(i), i, "", item)
		}
	case n.Tag == indexTag:
		if i := index(n); d.grow(v, i+1, n) {
			d.readItem(v.Index(i), i, "", n.Content[1])
		}
	default:
		d.fault(n, "must be a list", "write [first, second], or each item on a line that starts with a hyphen")
	}
}

// readItem reads item i of a list. If the list is read as a map, key is that of the item.
func (d *decoder) readItem(v reflect.Value, i int, key string, n *yaml.Node) {
	d.path = append(d.path, fault.Step{Key: key, Index: i, IsIndex: true})
	if key != "" && v.Kind() == reflect.Pointer && v.Elem().IsZero() { // it replaces the entry
		d.dropNewer(false)
	}
	d.fillGap()
	switch {
	case !isNull(n):
		d.read(v, n)
	case n.Value != "" && v.Kind() == reflect.Interface && !d.holdsText() && d.newer == nil:
		v.SetZero()
	default:
		d.fault(n, "is an empty item", "remove it, or put it in quotes if it is text")
	}
	d.pop()
}

// index returns the index that --set gave, which its parser has checked.
func index(n *yaml.Node) int {
	i, _ := strconv.Atoi(n.Content[0].Value)
	return i
}

// grow makes the list v as long as an index of --set needs. The items that it skips must be set later.
func (d *decoder) grow(v reflect.Value, length int, n *yaml.Node) bool {
	if len(d.gaps)+length-v.Len() > fault.Most {
		d.fault(n, "has an index far past its last item", "number the items from 0")
		return false
	}
	for v.Len() < length {
		d.pushIndex(v.Len())
		d.gap(n, "is skipped by the index of a later item", "set it too, or lower that index")
		d.pop()
		v.Set(reflect.Append(v, reflect.Zero(v.Type().Elem())))
	}
	return true
}

// gap records a fault of the item being read, unless a later layer fills it.
func (d *decoder) gap(n *yaml.Node, problem, fix string) {
	if d.muted == 0 {
		put(&d.gaps, d.path.String(), d.place(n, problem, fix))
	}
}

// fillGap drops the gap, if any, of the item being read.
func (d *decoder) fillGap() {
	if len(d.gaps) > 0 {
		delete(d.gaps, d.path.String())
	}
}

func (d *decoder) readBase64(v reflect.Value, n *yaml.Node) {
	if !d.isScalar(n, "base64 text") {
		return
	}
	data, err := base64.StdEncoding.DecodeString(strings.Join(strings.Fields(n.Value), ""))
	if err != nil {
		d.fault(n, "is not base64", "encode it, or give plain text under a Secret's stringData or a ConfigMap's data")
	}
	v.SetBytes(data)
}

// readListAsMap reads a native list of env, ports or volumes into the map v. It replaces the entries that an earlier
// list gave, and of those that a map gave the ones with the same name.
func (d *decoder) readListAsMap(v reflect.Value, n *yaml.Node) {
	if v.IsNil() || len(n.Content) == 0 {
		v.Set(reflect.MakeMap(v.Type()))
	}
	if n.Tag == indexTag {
		i := index(n)
		entry, key := reflect.New(v.Type().Elem()).Elem(), d.keyAt(v, i+1)
		if key.IsValid() {
			entry.Set(v.MapIndex(key))
			v.SetMapIndex(key, reflect.Value{})
		}
		d.readListItem(v, entry, key, i, n.Content[1])
		return
	}
	for _, key := range listedKeys(v) {
		v.SetMapIndex(key, reflect.Value{})
	}
	d.dropNewer(true)
	for i, item := range n.Content {
		d.readListItem(v, reflect.New(v.Type().Elem()).Elem(), reflect.Value{}, i, item)
	}
}

// readListItem merges item i over entry, and puts that in the map v under the item's name, or else under key.
func (d *decoder) readListItem(v, entry, key reflect.Value, i int, n *yaml.Node) {
	item := asListable(entry)
	name := ""
	if key.IsValid() && !item.listed().Unnamed {
		name = key.String()
	}
	if _, choice := item.(*ServicePort); choice && n.Kind == yaml.ScalarNode && n.Tag == "!!str" {
		name = n.Value
	} else if given := yaml.Child(n, "name"); given != nil {
		name = given.Value
		if !key.IsValid() || len(n.Content) > 2 { // setting the name alone must not clear the value
			d.readItem(entry, i, name, n)
		}
	} else {
		d.readItem(entry, i, name, n)
	}
	*item.listed() = Listed{Position: i + 1, Unnamed: name == ""}
	if name == "" {
		name = item.impliedKey()
	}

	d.pushIndex(i)
	defer d.pop()
	d.fillGap()
	if name == "" { // a later --set may still give one
		d.gap(n, "has no name", "give it one, or make the list a map by name")
		name = "item-" + strconv.Itoa(i)
	}
	key = reflect.ValueOf(name)
	if other := position(v.MapIndex(key)); other > 0 {
		d.fault(n, fmt.Sprintf("has the same name as item %d", other-1), "remove one of them")
		return
	}
	v.SetMapIndex(key, entry)
	put(&d.listed, listPlace{v.Pointer(), i + 1}, key)
}

// A listPlace is a position in one map that a list gave.
type listPlace struct {
	entries  uintptr
	position int
}

// keyAt returns the key of the entry of the map v that has a position, if there still is one.
func (d *decoder) keyAt(v reflect.Value, at int) reflect.Value {
	if key, ok := d.listed[listPlace{v.Pointer(), at}]; ok && position(v.MapIndex(key)) == at {
		return key
	}
	return reflect.Value{}
}

// listedKeys returns the keys of the entries of a map that a list gave, by position.
func listedKeys(v reflect.Value) map[int]reflect.Value {
	keys := map[int]reflect.Value{}
	for key, entry := range v.Seq2() {
		if p := position(entry); p > 0 {
			keys[p] = key
		}
	}
	return keys
}

// position is the Position of a listable value, all of which start with their Listed, or 0 if there is no value.
func position(entry reflect.Value) int {
	if entry = reflect.Indirect(entry); !entry.IsValid() {
		return 0
	}
	return int(entry.Field(0).Field(0).Int())
}
