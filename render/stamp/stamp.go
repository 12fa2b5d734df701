// Package stamp applies nameplate's rules to objects that a program or another chart has made, typed or
// unstructured. Like controller-runtime's helpers, its functions edit their arguments. A second call changes nothing,
// so they can run on a live object in each reconcile.
//
// [Object] and [Trigger] are for a program that builds its own objects. [RemoveVersions] and [Triggers] are for
// a whole set from elsewhere, such as a chart's output.
package stamp

import (
	"fmt"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	kubelabels "k8s.io/apimachinery/pkg/labels"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/kube"
	"github.com/nameplate/nameplate/internal/kube/graph"
	"github.com/nameplate/nameplate/internal/kube/nested"
	"github.com/nameplate/nameplate/labels"
	"github.com/nameplate/nameplate/naming"
)

// Resource is a pointer to a Kubernetes object, typed or unstructured. A client.Object of controller-runtime is one.
// A typed one needs no TypeMeta.
type Resource interface {
	metav1.Object
	runtime.Object
}

// Object names and labels an object. Labels that it has stay, unless they have a key that spec gives.
//
//   - With no name and no generateName, it gets the name "<fullname>-<component>".
//   - A workload gets its pod labels, with the version of its first container's image unless spec has an Image.
//   - A workload, a PodDisruptionBudget and a Service get their selector. Set Singleton for a Service that has none.
//   - A selector that is set is never changed, and the pods keep the labels that it needs.
func Object(object Resource, spec labels.Spec) error {
	set, err := index(object)
	if err != nil {
		return err
	}
	s := stamper{object: object, Object: set.Objects[0], spec: spec}
	if s.Template != nil {
		s.spec.Singleton = false
	}
	for _, step := range []func() error{s.name, s.ownLabels, s.selector, s.podLabels} {
		if err := step(); err != nil {
			return err
		}
	}
	return s.apply()
}

// stamper collects the edits of one object.
type stamper struct {
	*graph.Object
	edits
	object Resource
	spec   labels.Spec
}

func (s *stamper) name() error {
	if s.Name != "" || s.object.GetGenerateName() != "" {
		return nil
	}
	if kube.KindOf(s.Group, s.Kind).ClusterScoped {
		return fmt.Errorf("this %s has no name, and a release's is not unique in the cluster; use naming.Name with the namespace as last suffix", s.Kind)
	}
	prefix, err := naming.Fullname(s.spec.Release)
	if err != nil {
		return err
	}
	name, err := naming.Name(naming.Kind(s.Kind), prefix, s.spec.Component)
	s.set(s.object, fault.At("metadata", "name"), name)
	return err
}

func (s *stamper) ownLabels() error {
	computed, err := labels.Labels(s.spec)
	own := kubelabels.Merge(nested.Texts(nested.Value(s.Content, "metadata", "labels")), computed)
	s.set(s.object, fault.At("metadata", "labels"), own)
	return err
}

func (s *stamper) selector() error {
	written := s.Spec()["selector"]
	if entries, isMap := written.(map[string]any); written != nil && (!isMap || len(entries) > 0 || s.Is("PodDisruptionBudget")) {
		return nil // a budget's empty selector takes every pod
	}
	selector, err := labels.SelectorLabels(s.spec)
	switch {
	case s.Is("Service") && (s.spec.Singleton || s.Spec()["type"] == "ExternalName"):
	case s.Is("Service", "ReplicationController"):
		s.set(s.object, fault.At("spec", "selector"), selector)
	case s.Is("Deployment", "StatefulSet", "DaemonSet", "ReplicaSet", "PodDisruptionBudget"):
		s.set(s.object, fault.At("spec", "selector"), metav1.LabelSelector{MatchLabels: selector})
	}
	return err
}

func (s *stamper) podLabels() error {
	if s.TemplatePath == nil || s.Is("Job") && s.object.GetUID() != "" { // a stored Job's template cannot change
		return nil
	}
	for container := range nested.Maps(s.Template, "spec", "containers") {
		if s.spec.Image == "" {
			s.spec.Image = nested.String(container, "image")
		}
		break
	}
	computed, err := labels.PodTemplateLabels(s.spec)
	if err != nil {
		return err
	}
	before := nested.Texts(nested.Value(s.Template, "metadata", "labels"))
	pod := kubelabels.Merge(before, computed)
	if s.Is("Pod") {
		own, _ := labels.Labels(s.spec) // ownLabels has returned its error
		pod = kubelabels.Merge(kubelabels.Merge(before, own), computed)
	}
	if err := s.keepSelected(pod, before); err != nil {
		return err
	}
	s.set(s.object, s.TemplatePath.Key("metadata", "labels"), pod)
	return nil
}

// keepSelected makes the pod's labels match the selector that the workload came with.
func (s *stamper) keepSelected(pod, before kubelabels.Set) error {
	selector := graph.LabelSelector(s.Spec()["selector"])
	if s.Is("ReplicationController") {
		selector = s.Selector()
	}
	if selector == nil {
		return nil
	}
	requirements, _ := selector.Requirements()
	for _, r := range requirements {
		if r.Matches(pod) {
			continue
		}
		delete(pod, r.Key())
		if value, exact := selector.RequiresExactMatch(r.Key()); exact {
			pod[r.Key()] = value
		} else if value, had := before[r.Key()]; had {
			pod[r.Key()] = value
		}
	}
	if !selector.Matches(pod) {
		return fmt.Errorf("the selector of %s does not match its pods; give the pod template labels that meet %q", s.Ref, selector)
	}
	return nil
}
