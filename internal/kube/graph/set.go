// Package graph indexes a set of objects and the references between them. It takes any input: a field of the
// wrong type counts as absent, and what is invalid is for package validate to say.
package graph

import (
	"cmp"
	"sync"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/nameplate/nameplate/internal/kube"
	"github.com/nameplate/nameplate/render/manifest"
)

// AnyNamespace is where each object is indexed besides its own namespace.
const AnyNamespace = "*"

// Set is objects that are applied together. It is not safe for concurrent use.
type Set struct {
	// Objects has one entry for each object that New was given, in order.
	Objects []*Object

	// Cluster is the one that New was given, with the set's CRDs.
	Cluster *kube.Cluster

	nodePorts map[int64]*Object
	runsIn    map[string]bool // the namespaces of its pods
	operated  map[string]bool // the names of the objects that are isOperated
	named     map[manifest.Ref]*Object
	makers    map[manifest.Ref][]*Object
	last      struct { // what Selected gave
		of       *string // the selectorText of its reference
		selected []*Object
	}
	postings func() map[posting][]*Object // made by the first search, and shared with the results of Within
}

// New indexes the objects, and does not copy or edit them. Those that name no namespace are in the given
// one. If that is empty too, they may be in any. The cluster, which may be nil, gains the CRDs among them.
func New(objects []*unstructured.Unstructured, namespace string, cluster *kube.Cluster) *Set {
	s := &Set{
		Objects:   make([]*Object, len(objects)),
		Cluster:   cluster.With(objects...),
		nodePorts: map[int64]*Object{},
		runsIn:    map[string]bool{},
		operated:  map[string]bool{},
		named:     make(map[manifest.Ref]*Object, 2*len(objects)),
		makers:    map[manifest.Ref][]*Object{},
	}
	s.postings = sync.OnceValue(s.indexLabels)
	for i, u := range objects {
		o := newObject(u, i, namespace, s.Cluster)
		s.Objects[i] = o
		if o.Template != nil {
			s.runsIn[o.Namespace] = true
		} else if o.isOperated() {
			s.operated[o.Name] = true
		}
		for _, ref := range indexKeys(o.Ref) {
			if o.Name != "" {
				s.named[ref] = preferNonHook(s.named[ref], o)
			}
		}
		for _, number := range o.NodePorts() {
			s.nodePorts[number] = cmp.Or(s.nodePorts[number], o)
		}
		for _, made := range o.Makes() {
			for _, ref := range indexKeys(made) {
				s.makers[ref] = append(s.makers[ref], o)
			}
		}
	}
	return s
}

// Within is the set with selectors limited to Objects[from:to]. Names still resolve in all of it.
func (s *Set) Within(from, to int) *Set {
	part := *s
	part.Objects, part.last.of = s.Objects[from:to], nil
	return &part
}

// Get gives the object with exactly that identity, or nil. Of several it gives the first that is not a hook.
func (s *Set) Get(ref manifest.Ref) *Object {
	return s.named[ref]
}

// Find is Get for a reference, where either it or its target may leave out the namespace.
func (s *Set) Find(ref manifest.Ref) *Object {
	keys := lookupKeys(ref)
	return preferNonHook(s.named[keys[0]], s.named[keys[1]])
}

// preferNonHook gives the first object, unless it is nil or only the second is not a hook.
func preferNonHook(first, second *Object) *Object {
	if first == nil || second != nil && first.Hook != "" && second.Hook == "" {
		return second
	}
	return first
}

// Near gives the namespaces to search for what may share this one: an unknown namespace may be any.
func Near(namespace string) []string {
	if namespace == "" {
		return []string{AnyNamespace}
	}
	return []string{namespace, ""}
}

func indexKeys(ref manifest.Ref) [2]manifest.Ref {
	return [2]manifest.Ref{ref, inNamespace(ref, AnyNamespace)}
}

func lookupKeys(ref manifest.Ref) [2]manifest.Ref {
	if ref.Namespace == "" {
		return indexKeys(ref)
	}
	return [2]manifest.Ref{ref, inNamespace(ref, "")}
}

func inNamespace(ref manifest.Ref, namespace string) manifest.Ref {
	ref.Namespace = namespace
	return ref
}
