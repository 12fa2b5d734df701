package kube

import (
	"cmp"
	"maps"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/nameplate/nameplate/internal/kube/nested"
)

// Cluster answers for the API server of one Kubernetes version, or of any supported one, with some CRDs.
// Nil stands for any version, with no CRDs. It is safe for concurrent use.
type Cluster struct {
	versions       Versions
	definitions    map[schema.GroupKind]*definition
	storageClasses map[string]Fields
}

// NewCluster describes Kubernetes 1.minor, or any supported version if minor is 0. Objects that are no
// CRDs are passed over.
func NewCluster(minor int, crds ...*unstructured.Unstructured) *Cluster {
	c := &Cluster{versions: AllVersions}
	if minor != 0 {
		c.versions = Only(minor)
	}
	return c.With(crds...)
}

// With gives the cluster once the CRDs and StorageClasses among the objects are applied to it. It reads no schema yet.
func (c *Cluster) With(objects ...*unstructured.Unstructured) *Cluster {
	next := &Cluster{versions: c.Versions(), definitions: map[schema.GroupKind]*definition{}, storageClasses: map[string]Fields{}}
	maps.Copy(next.definitions, c.orAny().definitions)
	maps.Copy(next.storageClasses, c.orAny().storageClasses)
	for _, o := range objects {
		switch {
		case o == nil:
		case o.Object["kind"] == "StorageClass" && o.Object["apiVersion"] == "storage.k8s.io/v1":
			next.storageClasses[o.GetName()] = o.Object
		case o.Object["kind"] == "CustomResourceDefinition" && o.Object["apiVersion"] == "apiextensions.k8s.io/v1":
			spec := nested.Map(o.Object, "spec")
			if name := (schema.GroupKind{Group: nested.String(spec, "group"), Kind: nested.String(spec, "names", "kind")}); !builtinGroup(name.Group) {
				next.definitions[name] = &definition{spec: spec}
			}
		}
	}
	return next
}

// anyCluster is what a nil Cluster stands for.
var anyCluster = &Cluster{versions: AllVersions}

func (c *Cluster) orAny() *Cluster { return cmp.Or(c, anyCluster) }

// Versions has the cluster's version, or all that it may have.
func (c *Cluster) Versions() Versions { return c.orAny().versions }

func (c *Cluster) definition(group, kind string) *definition {
	return c.orAny().definitions[schema.GroupKind{Group: group, Kind: kind}]
}

// Kind is [KindOf], with the scope and resource that a CRD gives.
func (c *Cluster) Kind(group, kind string) Kind {
	k := KindOf(group, kind)
	if d := c.definition(group, kind); d != nil {
		k.ClusterScoped, k.Resource = d.spec["scope"] == "Cluster", nested.String(d.spec, "names", "plural")
	}
	return k
}

// Served has those of the cluster's versions that serve the kind in that API version. A custom kind with
// no CRD is taken to be served.
func (c *Cluster) Served(gvk schema.GroupVersionKind) Versions {
	if builtinGroup(gvk.Group) {
		_, servedBy := builtinType(gvk)
		return servedBy & c.Versions()
	}
	if d := c.definition(gvk.Group, gvk.Kind); d != nil && !True(d.version(gvk.Version), "served") {
		return 0
	}
	return c.Versions()
}

// CustomSchema is the openAPIV3Schema that a CRD gives the kind in that API version, or nil.
func (c *Cluster) CustomSchema(gvk schema.GroupVersionKind) Fields {
	return nested.Map(c.definition(gvk.Group, gvk.Kind).version(gvk.Version), "schema", "openAPIV3Schema")
}

// typeOf gives the type of a kind's objects.
func (c *Cluster) typeOf(gvk schema.GroupVersionKind) *Type {
	var t *Type
	if builtinGroup(gvk.Group) {
		root, _ := builtinType(gvk)
		t = root()
	} else if d := c.definition(gvk.Group, gvk.Kind); d != nil {
		t = d.typeOf(gvk.Version)
	}
	return cmp.Or(t, schemaless())
}
