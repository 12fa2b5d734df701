package deploy

import (
	"context"
	"fmt"
	"slices"

	appsv1 "k8s.io/api/apps/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/nameplate/nameplate/internal/kube"
	"github.com/nameplate/nameplate/internal/kube/nested"
	"github.com/nameplate/nameplate/triggers/rollout/deploy/internal/api"
)

// intermediateOwners gives the resource through which a workload owns its pods, if it does not own them itself.
func intermediateOwners(o *object) (api.Resource, bool) {
	if o.is("CronJob") {
		return api.Jobs, true
	}
	return api.ReplicaSets, o.is("Deployment")
}

// ownedBy lists the objects of a resource that one of the owners controls. The workload's selector only narrows
// the list, since it may match the pods of others too.
func (op *operation) ownedBy(ctx context.Context, workload *object, resource api.Resource, owners []fields) ([]fields, error) {
	if len(owners) == 0 {
		return nil, nil
	}
	selector := labels.Set(nested.Texts(nested.Value(workload.live, "spec", "selector", "matchLabels")))
	items, err := api.List[fields](ctx, op.session, resource.At(workload.Namespace, ""), selector.String())
	if err != nil {
		return nil, fmt.Errorf("listing the %s of %s: %w", resource.Plural, workload.Ref, err)
	}
	return where(items, func(item fields) bool {
		controller := metav1.GetControllerOfNoCopy(wrap(item))
		return controller != nil && slices.ContainsFunc(owners, func(owner fields) bool { return wrap(owner).GetUID() == controller.UID })
	}), nil
}

func mayRun(pod fields) bool {
	phase := nested.String(pod, "status", "phase")
	return phase != "Succeeded" && phase != "Failed"
}

func observed(workload fields) bool {
	return kube.Int(workload, "status", "observedGeneration") >= kube.Int(workload, "metadata", "generation")
}

// currentPods gives the pods that a rollout waits for. Those of an earlier template may well be broken, and only
// a StatefulSet waits for them.
func (op *operation) currentPods(ctx context.Context, o *object) (pods []fields, err error) {
	const deploymentRevision = "deployment.kubernetes.io/revision"
	owners := []fields{o.live}
	switch {
	case o.is("Pod"):
		return owners, nil
	case o.kind.PodTemplate == nil || o.is("CronJob") || !o.is("Job") && !observed(o.live):
		return nil, nil
	case o.is("Deployment"):
		if owners, err = op.ownedBy(ctx, o, api.ReplicaSets, owners); err != nil {
			return nil, err
		}
		owners = where(owners, func(set fields) bool {
			return annotation(set, deploymentRevision) == annotation(o.live, deploymentRevision)
		})
	}
	pods, err = op.ownedBy(ctx, o, api.Pods, owners)
	return where(pods, func(pod fields) bool {
		generation := nested.String(pod, "metadata", "labels", "pod-template-generation")
		return !terminating(pod) && (!o.is("DaemonSet") || generation == annotation(o.live, appsv1.DeprecatedTemplateGeneration))
	}), err
}
