package validate

import (
	"maps"
	"reflect"
	"slices"

	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/kube"
	"github.com/nameplate/nameplate/internal/kube/nested"
)

// mostValues bounds the memory of a typed copy. At four bytes a value, more would pass etcd's limit of 1.5 MiB.
const mostValues = 400_000

// Stored is Object for a manifest that has been read. stored is its Stored, or one side of an update.
func (r Rules) Stored(m *kube.Manifest, namespace string, stored kube.Fields) Result {
	served, kind := r.Cluster.Served(m.GVK), r.Cluster.Kind(m.GVK.Group, m.GVK.Kind)
	if kind.Builtin && size(stored) > mostValues {
		return Result{Refused: fault.Here("the object is too large for the server to store", "split it")}
	}
	object := typed(m.GVK, served != 0, stored)
	if !kind.ClusterScoped {
		object.SetNamespace(namespace)
	}
	return r.judge(func(c checker) (f fault.List) {
		if served != c.versions {
			f.Under(c.in(^served, fault.Here("the server has no "+m.GVK.Kind+" in "+m.GVK.GroupVersion().String(), "write it for a current version of its API")), "apiVersion")
		}
		f = append(f, m.UnknownFields...)
		for _, found := range c.object(object) {
			if kind.Is("Secret") {
				found.Path = secretPath(fault.Parse(found.Path), m.Written).String()
			}
			f = append(f, c.in(^m.DroppedIn(found.Path), fault.List{found})...)
		}
		switch {
		case served == 0:
		case kind.Is("HorizontalPodAutoscaler"):
			f = append(f, emptyPolicies(m.Written)...)
		case kind.Is("CustomResourceDefinition"):
			f = append(f, definition(stored)...)
		case !kind.Builtin:
			f = append(f, c.custom(r.Cluster.CustomSchema(m.GVK), m.GVK, stored)...)
		}
		return first(f, repeats(m)) // the rules have their own words for most repeats
	})
}

// secretPath leads to where a key of a Secret was written. It leaves out an invalid key, which may be a piece of a value.
func secretPath(path fault.Path, written kube.Fields) fault.Path {
	if len(path) != 2 || path[0].Key != "data" {
		return path
	}
	if _, plain := nested.Map(written, "stringData")[path[1].Key]; plain {
		path[0].Key = "stringData"
	}
	if dataKey(path[1].Key) != nil {
		return path[:1]
	}
	return path
}

func repeats(m *kube.Manifest) (f fault.List) {
	for _, path := range m.Repeated[:min(len(m.Repeated), fault.Most)] {
		f.Add(fault.Parse(path), "server-side apply takes each list item once", "remove one of the two, and write each of its key fields or leave it out, never empty")
	}
	return f
}

// emptyPolicies refuses the one empty list that gets no default.
func emptyPolicies(autoscaler kube.Fields) (f fault.List) {
	for _, direction := range [...]string{"scaleUp", "scaleDown"} {
		if policies, ok := nested.Value(autoscaler, "spec", "behavior", direction, "policies").([]any); ok {
			f.Under(nonEmpty(policies), "spec", "behavior", direction, "policies")
		}
	}
	return f
}

type typedObject interface {
	runtime.Object
	metav1.Object
}

// typed converts an object to the type that its rules take, which for a kind with none is its metadata.
func typed(gvk schema.GroupVersionKind, served bool, stored kube.Fields) typedObject {
	var object typedObject = &metav1.PartialObjectMetadata{}
	if i := slices.IndexFunc(kinds(), func(k kindRules) bool { return k.kind.GroupKind == gvk.GroupKind() }); i >= 0 && served {
		object = reflect.New(kinds()[i].of).Interface().(typedObject)
	}
	if _, ok := object.(*corev1.Service); ok {
		stored = withoutAllocated(stored)
	}
	// The types were checked on reading. The one error left is a malformed timestamp, which no rule reads.
	_ = runtime.DefaultUnstructuredConverter.FromUnstructured(stored, object)
	object.GetObjectKind().SetGroupVersionKind(gvk)
	return object
}

// withoutAllocated is a Service as the server validates it, before it picks addresses and node ports.
func withoutAllocated(service kube.Fields) kube.Fields {
	strip := func(in kube.Fields) kube.Fields {
		out := kube.Fields{}
		maps.Copy(out, in)
		maps.DeleteFunc(out, func(_ string, value any) bool { return value == kube.Allocated })
		return out
	}
	spec := strip(nested.Map(service, "spec"))
	if addresses := nested.List(spec, "clusterIPs"); len(addresses) > 0 && addresses[0] == kube.Allocated {
		delete(spec, "clusterIPs")
	}
	var ports []any
	for port := range nested.Maps(spec, "ports") {
		ports = append(ports, strip(port))
	}
	spec["ports"] = ports
	return kube.Fields{"metadata": service["metadata"], "spec": spec}
}
