package kube

import (
	"maps"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/nameplate/nameplate/internal/kube/nested"
)

// maxSchemaDepth is where a CRD's schema is no longer followed. It is also what stops a cycle.
const maxSchemaDepth = 100

// definition is a CustomResourceDefinition.
type definition struct {
	spec  Fields
	types sync.Map // by API version
}

func (d *definition) version(name string) Fields {
	if d == nil {
		return nil
	}
	for version := range nested.Maps(d.spec, "versions") {
		if version["name"] == name {
			return version
		}
	}
	return nil
}

// storesStatus reports whether an apply sets the status, as it does if a CRD has no subresource for it.
func (c *Cluster) storesStatus(gvk schema.GroupVersionKind) bool {
	version := c.definition(gvk.Group, gvk.Kind).version(gvk.Version)
	return version != nil && nested.Value(version, "subresources", "status") == nil
}

// typeOf is nil for an API version with no schema.
func (d *definition) typeOf(name string) *Type {
	known, ok := d.types.Load(name)
	if !ok {
		known, _ = d.types.LoadOrStore(name, rootType(d.version(name)))
	}
	return known.(*Type)
}

func rootType(version Fields) *Type {
	root := nested.Map(version, "schema", "openAPIV3Schema")
	if nested.Value(version, "subresources", "status") != nil && nested.Value(root, "properties", "status") != nil {
		root = maps.Clone(root)
		Set(root, nil, "properties", "status") // with its defaults and rules
	}
	t := customType(root, 0)
	if t.Form != StructForm {
		return nil
	}
	t.Fields["metadata"] = metadataField()
	return t
}

// customType reads a structural schema, for all but its rules on single values.
func customType(s Fields, depth int) *Type {
	t := &Type{custom: true, nullable: True(s, "nullable"), atomic: s["x-kubernetes-map-type"] == "atomic"}
	entries, hasEntries := s["additionalProperties"].(Fields)
	switch {
	case depth > maxSchemaDepth:
	case s["type"] == "array":
		t.Form, t.Item = ListForm, customType(nested.Map(s, "items"), depth+1)
		t.set = s["x-kubernetes-list-type"] == "set"
		if s["x-kubernetes-list-type"] == "map" {
			var names []string
			for _, name := range nested.List(s, "x-kubernetes-list-map-keys") {
				text, _ := name.(string)
				names = append(names, text)
			}
			t.keyBy(names)
		}
	case hasEntries:
		t.Form, t.Item = MapForm, customType(entries, depth+1)
	case s["type"] == "object":
		t.addFields(s, depth)
	default:
		t.nullable = t.nullable || True(s, "x-kubernetes-preserve-unknown-fields") && s["type"] == nil
	}
	t.transitions = transitionsOf(s, t)
	t.hasTransitions = t.hasTransitions || t.transitions != nil || t.Item != nil && t.Item.hasTransitions
	return t
}

func (t *Type) addFields(s Fields, depth int) {
	properties := nested.Map(s, "properties")
	t.Form, t.Fields = StructForm, make(map[string]Field, len(properties))
	t.open = len(properties) == 0 || True(s, "x-kubernetes-preserve-unknown-fields") || True(s, "additionalProperties")
	for name := range properties {
		property := nested.Map(properties, name)
		inner := customType(property, depth+1)
		t.Fields[name] = Field{Type: inner, Has: AllVersions, Keeps: AllVersions, pointer: true}
		t.hasTransitions = t.hasTransitions || inner.hasTransitions
		if property["default"] != nil {
			d := decoder{asVersion: &asVersion{version: AllVersions}}
			if value := d.value(inner, property["default"]); d.faults == nil {
				t.defaults = append(t.defaults, fieldDefault{name: name, value: value, versions: AllVersions, size: d.written + d.added})
			}
		}
	}
	if True(s, "x-kubernetes-embedded-resource") {
		text := Field{Type: &Type{custom: true}, Has: AllVersions, Keeps: AllVersions}
		t.Fields["apiVersion"], t.Fields["kind"], t.Fields["metadata"] = text, text, metadataField()
	}
}
