// Package resolve turns values into the objects of a release, ready for their templates.
//
// All decisions are made here, once: defaults, names and references. Package verify checks the values, and
// package validate the objects that are built from them. It never edits the values.
package resolve

import (
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/kube"
	"github.com/nameplate/nameplate/labels"
	"github.com/nameplate/nameplate/naming"
)

// Object is what the template of one object sees. docs/templates.md lists the fields for users, so they are
// as good as exported. text/template searches a type's methods and then its fields in order, so it has
// no methods, and the fields that every render reads come first.
type Object struct {
	// The name is Pin if that is set, and otherwise what naming.Name makes of Kind, Prefix and Suffix.
	Pin       string
	UnderPin  bool        // the name starts with the pinned name of its part, which is then the Prefix
	Companion string      // the suffix that companion takes, in a companion release
	Labels    labels.Spec // for the label functions
	Workload  *Workload   // of a workload
	Kind      naming.Kind
	Release   naming.Release // what fullname and companion take
	Suffix    string

	Namespace   string // empty if the kind has none, or the release was given none
	Annotations map[string]string
	// Spec holds the fields that the template does not write itself. Its type depends on the kind.
	Spec        any
	HasSelector bool // of a Service, unless it is an ExternalName

	Name, Prefix string
	Group        string         // of the kind; empty for the core group
	Template     string         // the name of its template
	Metadata     map[string]any // more fields of the metadata

	Target *Target       // of what scales a workload
	Secret *SecretTarget // of an ExternalSecret
	Root   *Root

	Path   fault.Path      // of its entry, for an object that is checked once it is rendered; else nil
	Hashed bool            // its name is still to get a hash of its rendered content
	Newer  []kube.Addition // what package render adds to the output of the template

	entry *entry
}

// Workload is what only a workload has.
type Workload struct {
	Replicas       *int32 // nil if the count is left to the server or to an autoscaler
	PodAnnotations map[string]string
	PodMetadata    *metav1.ObjectMeta // the pod template's name and namespace; nil if it has neither

	// Pod is the whole pod. The fields after it are the same in pieces, for a template that shows the containers.
	Pod            *corev1.PodSpec
	Volumes        []corev1.Volume
	InitContainers []corev1.Container
	Containers     []Container
	PodSettings    *PodSettings

	JobMetadata metav1.ObjectMeta // of a CronJob's Jobs
	JobSpec     *batchv1.JobSpec  // of a CronJob's Jobs
}

// Target is the workload that an autoscaler points at.
type Target struct {
	APIVersion string      `json:"apiVersion"`
	Kind       naming.Kind `json:"kind"`
	Name       string      `json:"name"`
}

// SecretTarget is the Secret that an ExternalSecret makes.
type SecretTarget struct {
	Target, Template map[string]any // the fields of spec.target and of its template
	Labels           labels.Spec
	Annotations      map[string]string
}
