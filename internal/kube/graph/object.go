package graph

import (
	"cmp"
	"iter"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/kube"
	"github.com/nameplate/nameplate/internal/kube/nested"
	"github.com/nameplate/nameplate/render/manifest"
)

// The kinds that pods refer to.
const (
	ConfigMap      = "ConfigMap"
	Secret         = "Secret"
	Claim          = "PersistentVolumeClaim"
	ServiceAccount = "ServiceAccount"
)

// KEDAMaxReplicas is the maxReplicaCount of a ScaledObject that sets none.
const KEDAMaxReplicas = 100

// Object is one manifest of a set.
type Object struct {
	// Ref has the group that serves the kind today, and the set's namespace if the object needs one.
	manifest.Ref
	Index   int            // in the set
	Content map[string]any // as it is written; nil for a nil object
	Builtin bool           // whether its kind is Kubernetes' own
	Hook    string         // the events at which a tool creates it, if it is a hook

	// Template is the map with the metadata and spec of the object's pods, or nil. A Pod is its own template.
	Template     map[string]any
	TemplatePath fault.Path // where it belongs, even if it is not written; nil for a kind with no pods

	kind   string          // as Is takes it
	labels labels.Set      // those that a selector sees; see indexLabels
	keys   map[string]bool // see mayWrite
	ports  map[port]bool   // see hasPort
}

func newObject(u *unstructured.Unstructured, index int, namespace string, cluster *kube.Cluster) *Object {
	if u == nil {
		return &Object{Index: index}
	}
	o := &Object{Ref: manifest.RefOf(u), Index: index, Content: u.Object, kind: u.GetKind()}
	kind := cluster.Kind(o.Group, o.Kind)
	if o.Group, o.Builtin = kind.Group, kind.Builtin; !o.Builtin {
		o.kind += "." + o.Group
	}
	if o.Namespace = cmp.Or(o.Namespace, namespace); kind.ClusterScoped {
		o.Namespace = ""
	}
	o.Hook = o.hook()
	path := kind.PodTemplate
	if path == nil && kube.IsCustomWorkload(o.Spec()) {
		path = []string{"spec", "template"}
	}
	if path != nil {
		o.Template, o.TemplatePath = nested.Map(o.Content, path...), fault.At(path...)
	}
	return o
}

// Is reports whether the object is of one of the kinds. Kubernetes' own go by their names, as "Job", and
// others have their group, as "ScaledObject.keda.sh", so that no rule takes a custom Service for a Service.
func (o *Object) Is(kinds ...string) bool {
	return slices.Contains(kinds, o.kind)
}

// IsJob reports whether the object's pods run to an end.
func (o *Object) IsJob() bool {
	return o.Is("Job", "CronJob") || o.Is("Pod") && o.Hook != ""
}

// IsTest reports whether only `helm test` creates the object, so that it is no part of what runs.
func (o *Object) IsTest() bool {
	return strings.HasPrefix(o.Hook, "test") && !strings.Contains(o.Hook, "-install") && !strings.Contains(o.Hook, "-upgrade")
}

// Spec is the object's spec, or nil.
func (o *Object) Spec() map[string]any {
	return nested.Map(o.Content, "spec")
}

// Annotation is the value of one of the object's annotations, or "".
func (o *Object) Annotation(key string) string {
	return nested.String(o.Content, "metadata", "annotations", key)
}

// Containers yields the init containers of the pod template and then the others, each with its path.
func (o *Object) Containers() iter.Seq2[fault.Path, map[string]any] {
	return Walk(o.Template, o.TemplatePath, "spec.initContainers[]", "spec.containers[]")
}

// ClaimTemplates yields those of a StatefulSet, each with its path.
func (o *Object) ClaimTemplates() iter.Seq2[fault.Path, map[string]any] {
	if !o.Is("StatefulSet") {
		return Walk(nil, nil)
	}
	return Walk(o.Content, nil, "spec.volumeClaimTemplates[]")
}
