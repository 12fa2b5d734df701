package main

import (
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/nameplate/nameplate/internal/kube"
	"github.com/nameplate/nameplate/internal/yaml/fields"
	"github.com/nameplate/nameplate/render/values"
)

// schema is the part of draft-07 that is used.
type schema struct {
	Draft             string             `json:"$schema,omitempty"`
	Title             string             `json:"title,omitempty"`
	Description       string             `json:"description,omitempty"`
	Ref               string             `json:"$ref,omitempty"`
	Type              []string           `json:"type,omitempty"`
	Enum              []*string          `json:"enum,omitempty"`
	Pattern           string             `json:"pattern,omitempty"`
	AnyOf             []*schema          `json:"anyOf,omitempty"`
	Items             *schema            `json:"items,omitempty"`
	Properties        map[string]*schema `json:"properties,omitempty"`
	PatternProperties map[string]*schema `json:"patternProperties,omitempty"`
	Others            any                `json:"additionalProperties,omitempty"` // false or a *schema
	Definitions       map[string]*schema `json:"definitions,omitempty"`
}

// A file is one layer, so nothing is required and anything may be null. Quotes make no difference to the reader.
func scalars() map[string]*schema {
	return map[string]*schema{
		"text":    {Type: []string{"string", "number", "boolean", "null"}},
		"integer": {Type: []string{"integer", "string", "null"}, Pattern: `^[-+]?([0-9][0-9_]*|0[xXoObB][0-9a-fA-F_]+)$`},
		"boolean": {
			Type:    []string{"boolean", "string", "null"},
			Pattern: `^(true|True|TRUE|false|False|FALSE|yes|Yes|YES|no|No|NO|on|On|ON|off|Off|OFF)$`,
		},
	}
}

type builder struct {
	source      source
	definitions map[string]*schema
	err         error
}

func build(s source) (*schema, error) {
	b := &builder{source: s, definitions: scalars()}
	root := b.object(reflect.TypeFor[values.Values]())
	root.Draft = "http://json-schema.org/draft-07/schema#"
	root.Title = "nameplate values"
	root.PatternProperties = map[string]*schema{"^x-": {Description: "Ignored, to hold anchors."}}
	b.definitions["Part"].Properties["unset"] = &schema{
		Description: "unset lists paths at which the part inherits nothing, such as [livenessProbe], even if it has a value there.",
		Type:        []string{"array"}, Items: &schema{Type: []string{"array"}, Items: ref("text")},
	}
	b.addConfigForms()
	root.Definitions = b.definitions
	return root, b.err
}

func ref(name string) *schema { return &schema{Ref: "#/definitions/" + name} }

func (b *builder) of(t reflect.Type) *schema {
	switch t.Kind() {
	case reflect.Pointer:
		return b.of(t.Elem())
	case reflect.Interface:
		return &schema{}
	case reflect.String:
		return ref("text")
	case reflect.Bool:
		return ref("boolean")
	case reflect.Int, reflect.Int32, reflect.Int64:
		return ref("integer")
	case reflect.Slice:
		if t.Elem().Kind() == reflect.Uint8 {
			return ref("text")
		}
		return &schema{Type: []string{"array", "null"}, Items: b.of(t.Elem())}
	case reflect.Map:
		return b.keyed(t.Elem())
	case reflect.Struct:
		return b.named(t)
	}
	b.err = errors.Join(b.err, fmt.Errorf("no schema for the type %s", t))
	return &schema{}
}

// keyed is a map. One whose entries embed Listed may also be a list of items that have names.
func (b *builder) keyed(entry reflect.Type) *schema {
	s := &schema{Type: []string{"object", "null"}, Others: b.of(entry)}
	if entry.Kind() == reflect.Pointer {
		entry = entry.Elem()
	}
	if entry.Kind() != reflect.Struct {
		return s
	}
	if _, listable := entry.FieldByName("Listed"); listable {
		name := definitionName(entry)
		item := *b.definitions[name]
		item.Properties = maps.Clone(item.Properties)
		item.Properties["name"] = &schema{Ref: ref("text").Ref, Description: "name is the key that the item would have in a map."}
		if entry == reflect.TypeFor[values.ServicePort]() {
			item.Pattern = "" // a name alone chooses a port
		}
		b.definitions[name+"Item"] = &item
		s.Type, s.Items = []string{"object", "array", "null"}, ref(name+"Item")
	}
	return s
}

// definitionName is Part for values.Part, and core.v1.Probe for corev1.Probe.
func definitionName(t reflect.Type) string {
	if name := ownName(t); name != "" {
		return name
	}
	folders := strings.Split(t.PkgPath(), "/")
	return strings.Join(append(folders[len(folders)-2:], t.Name()), ".")
}

func (b *builder) named(t reflect.Type) *schema {
	if fields.Of(t).Opaque {
		return ref("text") // a quantity, a time, or a number or a name
	}
	if ownName(t) == "Ref" {
		native, _ := t.FieldByName("Native")
		return &schema{AnyOf: []*schema{ref("text"), b.of(native.Type)}}
	}
	name := definitionName(t)
	if b.definitions[name] == nil {
		b.definitions[name] = &schema{} // for a type that holds itself
		b.definitions[name] = b.withShorthand(t, b.object(t))
	}
	return ref(name)
}

func (b *builder) object(t reflect.Type) *schema {
	s := &schema{
		Description: b.source.describe(t, "", ""),
		Type:        []string{"object", "null"},
		Properties:  map[string]*schema{},
		Others:      b.source.methods[ownName(t)+".rest"],
	}
	for _, f := range fields.Of(t).Fields {
		property := b.of(f.Type)
		if choices := f.Tag.Get("enum"); choices != "" && property.Ref != "" {
			property = &schema{}
			for choice := range strings.SplitSeq(choices, ",") {
				property.Enum = append(property.Enum, &choice)
			}
			property.Enum = append(property.Enum, new(""), nil) // both mean unset
		}
		declaredIn := t
		if depth := len(f.Index) - 1; depth > 0 {
			declaredIn = t.FieldByIndex(f.Index[:depth]).Type
		}
		property.Description = b.source.describe(declaredIn, t.FieldByIndex(f.Index).Name, f.Name)
		if f.Kinds != "" {
			property.Description += " For the kinds: " + strings.ReplaceAll(f.Kinds, ",", ", ") + "."
		}
		s.Properties[f.Name] = property
	}
	for name, f := range kube.NewerFields(t) {
		s.Properties[name] = newer(f.Type)
		s.Properties[name].Description = name + " is a field of Kubernetes " + f.Has.String() + "."
	}
	return s
}

// newer is the schema of a type that the linked k8s.io/api may lack.
func newer(t *kube.Type) *schema {
	switch t.Form {
	case kube.AnyForm:
		return &schema{}
	case kube.BoolForm:
		return ref("boolean")
	case kube.Int32Form, kube.Int64Form:
		return ref("integer")
	case kube.ListForm:
		return &schema{Type: []string{"array", "null"}, Items: newer(t.Item)}
	case kube.MapForm:
		return &schema{Type: []string{"object", "null"}, Others: newer(t.Item)}
	case kube.StructForm:
		s := &schema{Type: []string{"object", "null"}, Properties: map[string]*schema{}, Others: false}
		for name, f := range t.Fields {
			s.Properties[name] = newer(f.Type)
		}
		return s
	}
	return ref("text")
}

// withShorthand adds the other spellings of the types that have an expand method.
func (b *builder) withShorthand(t reflect.Type, s *schema) *schema {
	name := ownName(t)
	if !b.source.methods[name+".expand"] {
		return s
	}
	scalar := b.definitions["text"]
	switch name {
	case "Text", "EnvVar", "Image", "MiddlewareRef", "SecretName":
	case "Port", "ServicePort":
		scalar = b.definitions["integer"]
	case "Follows":
		s = &schema{Description: s.Description, Type: []string{"array"}, Items: ref("text")}
	default:
		b.err = errors.Join(b.err, fmt.Errorf("values.%s has a shorthand; add it to withShorthand", name))
	}
	s.Type, s.Pattern = slices.Concat(s.Type[:1], scalar.Type), scalar.Pattern
	return s
}

// addConfigForms adds what a file can write in a ConfigMap or Secret, and the Go types have no field for.
func (b *builder) addConfigForms() {
	content := *b.definitions["Text"]
	content.Description = "Text, a template, a file or a document."
	content.Properties = maps.Clone(content.Properties)
	content.Properties["file"] = &schema{Ref: ref("text").Ref, Description: "file is the path of a file, from the folder of the values file. Its bytes are kept exactly."}
	for _, form := range []string{"yaml", "json"} {
		content.Properties[form] = &schema{
			Type:        []string{"object", "array"},
			Description: form + " is data that is written as " + strings.ToUpper(form) + ". Layers merge into it, and any value in it may be {tpl: …}.",
		}
	}
	b.definitions["Content"] = &content
	for _, name := range []string{"ConfigMap", "Secret"} {
		properties := b.definitions[name].Properties
		for key, property := range properties {
			if key == "data" || key == "binaryData" || key == "stringData" {
				property.Others = ref("Content")
			}
		}
		properties["files"] = &schema{
			Type: []string{"array", "null"}, Items: ref("text"),
			Description: "files are paths or patterns such as conf/*.conf, from the folder of the values file. Each file is a key, under its base name.",
		}
	}
}
