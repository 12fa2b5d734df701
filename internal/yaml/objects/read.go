// Package objects reads Kubernetes objects from YAML or JSON, with the scalars that kubectl would see.
package objects

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/kube"
	"github.com/nameplate/nameplate/internal/syntax"
	"github.com/nameplate/nameplate/internal/yaml"
	"github.com/nameplate/nameplate/render/diag"
)

// Object is one object of an input.
type Object struct {
	*unstructured.Unstructured
	Node *yaml.Node // where it is written
	// Repeats are the keys that it gives twice with one value, by their path in the object.
	Repeats fault.List
}

// Each calls visit with each object of data, and returns the faults in the order of their lines.
func Each(data []byte, opts yaml.Options, visit func(Object)) fault.List {
	r := reader{visit: visit}
	opts.AllowEqualRepeats = true
	opts.Repeated = func(mapping *yaml.Node, repeat diag.Error) {
		if r.repeated == nil {
			r.repeated = map[*yaml.Node]fault.List{}
		}
		r.repeated[mapping] = append(r.repeated[mapping], repeat)
	}
	errs := yaml.Each(data, opts, func(root *yaml.Node) {
		r.object(root, typeMeta{})
		r.repeated = nil
	})
	errs = append(errs, r.errs...)
	slices.SortStableFunc(errs, func(a, b diag.Error) int { return a.Line - b.Line })
	return errs
}

// Read gives the objects of data, or its faults as those of the named file.
func Read(name string, data []byte, opts yaml.Options) (all []*unstructured.Unstructured, err error) {
	if err := Each(data, opts, func(o Object) { all = append(all, o.Unstructured) }).In(name); err != nil {
		return nil, err
	}
	return all, nil
}

// Rendered is Read with no limit on size, for the output of a render, which has limits of its own.
func Rendered(name string, data []byte) ([]*unstructured.Unstructured, error) {
	return Read(name, data, yaml.Options{AnySize: true})
}

type reader struct {
	visit func(Object)
	path  fault.Path
	errs  fault.List

	repeated map[*yaml.Node]fault.List // by the mappings of the document
	repeats  fault.List                // of the current object
	top      int                       // the length of the path to the current object
}

type typeMeta struct{ apiVersion, kind string }

func (r *reader) report(n *yaml.Node, faults fault.List) {
	for _, f := range faults {
		if len(r.errs) < yaml.MaxErrors {
			r.errs = append(r.errs, diag.Error{Line: n.Line, Column: n.Column, Path: fault.Join(r.path.String(), f.Path), Problem: f.Problem, Fix: f.Fix})
		}
	}
}

// object reads a document or an item of a list. The items of a typed list may leave their type implied.
func (r *reader) object(n *yaml.Node, implied typeMeta) {
	if n.Kind != yaml.MappingNode {
		r.report(n, fault.Here("this is not a Kubernetes object", `give a map with apiVersion, kind and metadata, and "---" lines or a List for several`))
		return
	}
	typ := implied
	if typ.kind == "" || yaml.Child(n, "apiVersion") != nil || yaml.Child(n, "kind") != nil {
		typ = typeMeta{r.text(n, true, "apiVersion"), r.text(n, true, "kind")}
		if faults := kindFaults(typ); len(faults) > 0 {
			r.report(yaml.Child(n, "kind"), faults)
			return
		}
	}
	if itemKind, ok := strings.CutSuffix(typ.kind, "List"); ok && (itemKind == "" || !hasName(n)) {
		r.list(yaml.Child(n, "items"), typeMeta{typ.apiVersion, itemKind})
		return
	}
	if typ != (typeMeta{}) {
		r.metadata(n)
	}
	r.repeats, r.top = nil, len(r.path)
	content := r.mapping(n)
	if typ == implied {
		content["apiVersion"], content["kind"] = typ.apiVersion, typ.kind
	}
	r.visit(Object{Unstructured: &unstructured.Unstructured{Object: content}, Node: n, Repeats: r.repeats})
}

// kindFaults refuses a kind that no server has, and that would otherwise pass for a custom resource.
func kindFaults(typ typeMeta) (faults fault.List) {
	if strings.ContainsFunc(typ.kind, func(r rune) bool { return !syntax.Alphanumeric(r) && r != '-' }) {
		faults.Add(fault.At("kind"), "this is not the name of a kind", "use ASCII letters and digits, as in Deployment")
	} else if known := kube.Spelling(kube.Group(typ.apiVersion), typ.kind); known != typ.kind {
		faults.Add(fault.At("kind"), "the case of a kind matters", "write "+known)
	}
	return faults
}

// hasName tells an object whose kind ends in List from a list, which has no name.
func hasName(n *yaml.Node) bool {
	meta := yaml.Child(n, "metadata")
	return meta != nil && (yaml.Child(meta, "name") != nil || yaml.Child(meta, "generateName") != nil)
}

func (r *reader) list(items *yaml.Node, implied typeMeta) {
	if items == nil {
		return
	}
	outer := r.path
	if items.Kind != yaml.SequenceNode {
		r.report(items, fault.List{{Path: "items", Problem: "this is not a list", Fix: "give a list of objects"}})
		return
	}
	for i, item := range items.Content {
		r.path = outer.Key("items").Index(i)
		r.object(item, implied)
	}
	r.path = outer
}

// metadata checks what tells one object from another, which unstructured's getters would give as "".
func (r *reader) metadata(n *yaml.Node) {
	meta := yaml.Child(n, "metadata")
	if meta == nil || meta.Kind != yaml.MappingNode {
		r.report(n, fault.List{{Path: "metadata", Problem: "the object has no metadata map", Fix: "add one with the object's name"}})
		return
	}
	r.path = append(r.path, fault.Step{Key: "metadata"})
	r.text(meta, r.text(meta, false, "generateName") == "", "name")
	r.text(meta, false, "namespace")
	r.path = r.path[:len(r.path)-1]
}

// text gives the string under key in a mapping.
func (r *reader) text(parent *yaml.Node, required bool, key string) string {
	n := yaml.Child(parent, key)
	if n == nil || n.Kind == yaml.ScalarNode && n.Value == "" {
		if required {
			r.report(parent, fault.List{{Path: key, Problem: "the object has no " + key, Fix: "add it, if this is a manifest"}})
		}
		return ""
	}
	if n.Kind == yaml.ScalarNode {
		value, _ := yaml.Scalar(n) // what has a fault is no string
		if text, ok := value.(string); ok {
			return text
		}
	}
	r.report(n, fault.List{{Path: key, Problem: "the value is not a string", Fix: "put it in quotes if it is text"}})
	return ""
}
