package rollout

import (
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/kube"
	"github.com/nameplate/nameplate/internal/kube/graph"
	"github.com/nameplate/nameplate/internal/kube/nested"
)

type fields = map[string]any

// object is one manifest of a set.
type object struct {
	*graph.Object
	*kube.Manifest

	side   Side
	source *unstructured.Unstructured
	twin   *object // the same object in the other set, or nil
	scaler *object // the autoscaler that sets its replicas, or nil

	verdict *verdict // shared with its twin
	refs    []graph.Reference
	portIDs map[string]bool
}

// String names the object for a message.
func (o *object) String() string { return fmt.Sprintf("%.400s", o.Ref) }

func (o *object) references() []graph.Reference {
	if o.refs == nil {
		o.refs = o.References()
		if o.side == New && o.twin != nil && kube.KeepsAccount(nested.Map(o.Template, "spec")) {
			o.refs = slices.DeleteFunc(o.refs, isAccount)
			if i := slices.IndexFunc(o.twin.references(), isAccount); i >= 0 {
				o.refs = append(o.refs, o.twin.references()[i])
			}
		}
	}
	return o.refs
}

func isAccount(ref graph.Reference) bool { return ref.Use == graph.Account }

func (o *object) isScaledToZero() bool { return nested.Value(o.Stored, "spec", "replicas") == int64(0) }

// hasRunningPods reports whether the object is in both sets, with pods that outlast the upgrade unless it replaces them.
func (o *object) hasRunningPods() bool {
	return o.twin != nil && o.Template != nil && !o.IsJob() && !o.isScaledToZero() && !o.twin.isScaledToZero()
}

// set is the old or the new objects.
type set struct {
	*graph.Set
	objects []*object
}

// readSet indexes a set, and works out what the server stores for each of its objects.
func readSet(side Side, indexed *graph.Set, manifests []*unstructured.Unstructured) (*set, InputErrors) {
	s := &set{Set: indexed}
	var errs InputErrors
	for i, node := range indexed.Objects {
		o := &object{Object: node, side: side, source: manifests[i]}
		if errs = append(errs, o.errors(s.read(o))...); len(errs) >= maxInputErrors {
			return nil, errs[:maxInputErrors]
		}
		s.objects = append(s.objects, o)
	}
	for _, o := range s.objects {
		if !o.Is("HorizontalPodAutoscaler", scaledObject) {
			continue
		}
		for _, ref := range o.references() {
			if target := s.find(ref.To); ref.Use == graph.ScaleTarget && target != nil {
				target.scaler = o
			}
		}
	}
	return s, errs
}

const scaledObject = "ScaledObject.keda.sh"

func (s *set) read(o *object) (faults fault.List) {
	metadata := nested.Map(o.Content, "metadata")
	if o.Hook != "" && o.Name == "" {
		o.Name = nested.String(metadata, "generateName")
	}
	switch _, isText := metadata["namespace"].(string); {
	case o.source == nil:
		faults.Add(nil, "the object is nil", "leave it out")
	case o.source.GroupVersionKind().Version == "":
		faults.Add(fault.At("apiVersion"), "this is not an API version", "write one such as v1 or apps/v1")
	case o.Kind == "":
		faults.Add(fault.At("kind"), "the object has no kind", "add it")
	case o.Name == "" && o.Content["items"] != nil:
		faults.Add(fault.At("kind"), "this is a list, not an object", "pass its items")
	case o.Name == "":
		faults.Add(fault.At("metadata"), "the object has no name, and an apply needs one", "give it a name; generateName works only with create")
	case !isText && metadata["namespace"] != nil:
		faults.Add(fault.At("metadata", "namespace"), "the namespace is not a string", "put it in quotes")
	case nested.String(metadata, "uid") != "" || len(nested.List(metadata, "managedFields")) > 0:
		faults.Add(fault.At("metadata"), "this is a live object, with a uid or managedFields, which does not show what was applied and what the server added",
			"pass manifests, such as the output of `helm get manifest` or of rendering the values that were applied")
	case o.Hook == "" && s.Get(o.Ref) != o.Object:
		faults.Add(fault.At("metadata", "name"), "an earlier object of the set has the same kind, namespace and name", "remove or rename one of the two")
	default:
		o.Manifest, faults = s.Cluster.Read(o.source.GroupVersionKind(), o.readable())
	}
	return faults
}

// pair links the objects that are in both sets. Hooks can share a name, with each other and with a real object.
func pair(old, next *set) {
	hooks := map[Ref][]*object{}
	for _, o := range old.objects {
		if o.Hook != "" {
			hooks[o.Ref] = append(hooks[o.Ref], o)
		}
	}
	link := func(o, twin *object) {
		if o.twin == nil && twin != nil && twin.twin == nil {
			o.twin, twin.twin = twin, o
		}
	}
	for _, o := range next.objects {
		if waiting := hooks[o.Ref]; o.Hook != "" && len(waiting) > 0 {
			link(o, waiting[0])
			hooks[o.Ref] = waiting[1:]
		} else if next.Get(o.Ref) == o.Object {
			link(o, old.of(old.Get(o.Ref)))
		}
	}
	// Some tools write the namespace and some leave it to the apply. That alone makes no other object.
	for _, o := range next.objects {
		if next.Get(o.Ref) == o.Object {
			link(o, old.find(o.Ref))
		}
	}
}

// of gives the set's object for one of its graph, and nil for nil.
func (s *set) of(node *graph.Object) *object {
	if node == nil {
		return nil
	}
	return s.objects[node.Index]
}

func (s *set) find(ref Ref) *object { return s.of(s.Find(ref)) }
