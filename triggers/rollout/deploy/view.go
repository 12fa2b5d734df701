package deploy

import (
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/nameplate/nameplate/internal/kube/graph"
	"github.com/nameplate/nameplate/internal/kube/nested"
	"github.com/nameplate/nameplate/labels"
	"github.com/nameplate/nameplate/triggers/rollout/deploy/internal/managed"
)

// Package rollout judges manifests. A view is a live object, or the result of a dry run, cut down to one.

// view gives the fields of a live object that are in the set, with its identity. An empty set stands for all.
func view(live fields, set managed.Set) fields {
	cut, _ := managed.Cut(live, set).(fields)
	cut, metadata := maps.Clone(cut), fields{}
	for name, source := range map[string]fields{"name": live, "namespace": live, "labels": cut, "annotations": cut, "finalizers": cut, "ownerReferences": cut} {
		if value := nested.Value(source, "metadata", name); value != nil {
			metadata[name] = value
		}
	}
	cut["apiVersion"], cut["kind"], cut["metadata"] = live["apiVersion"], live["kind"], metadata
	delete(cut, "status")
	return cut
}

// isWritten is true for the fields that people and their tools write, unlike a status or a count that is scaled.
func isWritten(e managed.Entry) bool { return e.Subresource() == "" && e.Manager() != scaleManager }

// writtenView is the view of all that people and their tools have written in a live object.
func writtenView(live fields) fields { return view(live, written(live)) }

func written(objects ...fields) managed.Set {
	var entries []managed.Entry
	for _, object := range objects {
		entries = append(entries, managed.Entries(object, isWritten)...)
	}
	return managed.Union(entries...)
}

// views gives the object before and after the upgrade, or nil where it does not exist.
func (u *upgrade) views(o *object) (old, next fields) {
	switch {
	case o.job.skipped && o.manifest != nil:
		return o.desired, o.desired
	case o.manifest == nil && o.live == nil: // it could not be read
		return nil, nil
	case o.doomed():
		return writtenView(o.live), nil
	case o.manifest != nil && (o.live == nil || o.job.replaced || !u.owns(o.live) && !o.adopted):
		return nil, o.desired
	case !o.differs && o.manifest != nil && len(managed.Entries(o.live, isWritten)) == 1:
		return o.desired, o.desired
	case !o.differs:
		old = writtenView(o.live)
		return old, old
	case o.dryRun == nil && !o.adopted:
		old, next = view(o.live, u.ourFields(o.live)), o.desired
	case o.dryRun == nil:
		old, next = writtenView(o.live), o.desired
	default:
		inherits, manager := u.inherits(o.live), u.dryRunManager(o)
		staying := slices.DeleteFunc(managed.Entries(o.dryRun, isWritten), func(e managed.Entry) bool {
			return inherits(e) && (e.Manager() != manager || !e.Applied())
		})
		old, next = view(o.live, written(o.live, o.dryRun)), view(o.dryRun, managed.Union(staying...))
	}
	return o.forRollout(old, next)
}

// forRollout takes out of a pair of views what rollout must not judge or show.
func (o *object) forRollout(old, next fields) (_, _ fields) {
	hide := func(section string, keys ...string) {
		for _, key := range keys {
			old, next = with(old, nil, "metadata", section, key), with(next, nil, "metadata", section, key)
		}
	}
	hide("annotations", corev1.LastAppliedConfigAnnotation) // a copy of the whole manifest, also of a Secret
	if o.scaled {
		old, next = with(old, nil, replicasPath...), with(next, nil, replicasPath...)
	}
	if nodeOf(next).NeverUpdated() != "" { // rollout would take it as unchanged, but the mark is for another tool
		marks := graph.NeverUpdatedKeys()
		hide("annotations", marks...)
		hide("labels", marks...)
	}
	if o.adopted { // rollout would block the change of hands
		hide("annotations", labels.OwnerAnnotation, ownerNamespaceAnnotation, graph.HelmRelease, graph.HelmNamespace)
	}
	return old, next
}
