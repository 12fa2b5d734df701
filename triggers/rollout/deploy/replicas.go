package deploy

import (
	"context"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nameplate/nameplate/internal/kube/graph"
	"github.com/nameplate/nameplate/internal/kube/nested"
	"github.com/nameplate/nameplate/triggers/rollout/deploy/internal/api"
	"github.com/nameplate/nameplate/triggers/rollout/deploy/internal/managed"
)

var replicasPath = []string{"spec", "replicas"}

// findAutoscalers marks the workloads that an autoscaler targets. It looks outside the release only if something
// has scaled a workload whose manifest has a count.
func (u *upgrade) findAutoscalers(ctx context.Context) error {
	mark := func(scaler *graph.Object) {
		for _, ref := range scaler.References() {
			if target := u.byRef[ref.To]; ref.Use == graph.ScaleTarget && target != nil {
				target.scaled = true
			}
		}
	}
	for _, node := range u.next.Objects {
		if node.Spec()["scaleTargetRef"] != nil {
			mark(node)
		}
	}
	var namespaces []string
	for _, o := range u.wanted() {
		if !o.scaled && nested.Value(o.manifest, replicasPath...) != nil && o.live != nil && !ownsReplicas(u.ourFields(o.live)) && !slices.Contains(namespaces, o.Namespace) {
			namespaces = append(namespaces, o.Namespace)
		}
	}
	for _, namespace := range namespaces {
		scalers, err := api.List[fields](ctx, u.session, api.Autoscalers.At(namespace, ""), "")
		if api.Transient(err) { // if it is refused, the dry run reports a conflict
			return fmt.Errorf("listing autoscalers: %w", err)
		}
		for _, scaler := range scalers {
			wrap(scaler).SetGroupVersionKind(api.Autoscalers.WithKind("HorizontalPodAutoscaler"))
			// One with this release's annotation is on its way out, or KEDA has made it for one that is.
			if !u.owns(scaler) {
				mark(nodeOf(scaler))
			}
		}
	}
	return nil
}

func ownsReplicas(set managed.Set) bool { return nested.Value(set, "f:spec", "f:replicas") != nil }

// handsOverReplicas reports whether the apply drops a count that it owns, which would then fall to 1.
func (u *upgrade) handsOverReplicas(o *object) bool {
	return o.scaled && ownsReplicas(u.ourFields(o.live))
}

// handOverReplicas gives the count a second manager, so that it outlives the apply that drops it.
func (u *upgrade) handOverReplicas(ctx context.Context, o *object) error {
	if !u.handsOverReplicas(o) {
		return nil
	}
	count := view(o.live, managed.Set{"f:spec": managed.Set{"f:replicas": managed.Set{}}})
	count = with(count, nested.Value(o.live, "metadata", "uid"), "metadata", "uid")
	// A conflict says that the count has changed, and so has another manager by now.
	if _, _, err := u.session.Apply(ctx, o.at, count, metav1.ApplyOptions{FieldManager: scaleManager}); err != nil && len(conflictsIn(err)) == 0 {
		return fmt.Errorf("leaving the replicas of %s to its autoscaler: %w", o.Ref, err)
	}
	return nil
}
