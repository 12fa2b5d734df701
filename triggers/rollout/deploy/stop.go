package deploy

import (
	"context"
	"encoding/json"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	kjson "k8s.io/apimachinery/pkg/util/json"

	"github.com/nameplate/nameplate/internal/kube"
	"github.com/nameplate/nameplate/internal/kube/graph"
	"github.com/nameplate/nameplate/internal/kube/nested"
	"github.com/nameplate/nameplate/triggers/rollout"
	"github.com/nameplate/nameplate/triggers/rollout/deploy/internal/api"
)

// stoppedFromAnnotation holds, as JSON, what the field that stops an object was before. It is written together
// with that field, so no crash can lose it.
const stoppedFromAnnotation = "nameplate/stopped-from"

// stopField is the one field that rollout.Stop changes in an object of a kind.
func stopField(o *object) []string {
	switch {
	case o.is("CronJob", "Job"):
		return []string{"spec", "suspend"}
	case o.is("HorizontalPodAutoscaler"):
		return []string{"spec", "behavior", "scaleUp", "selectPolicy"}
	case o.Kind == "ScaledObject":
		return []string{"metadata", "annotations", graph.PausedReplicas}
	}
	return replicasPath
}

func isStopped(live fields) bool { return annotation(live, stoppedFromAnnotation) != "" }

// pause writes the field that stops an object, and its marks.
func (u *upgrade) pause(ctx context.Context, o *object) error {
	path := stopField(o)
	err := u.patch(ctx, o, scaleManager, func(live fields) fields {
		marks := fields{rollout.HalfwayAnnotation: "true"}
		if !isStopped(live) {
			before, _ := json.Marshal(nested.Value(live, path...)) // it was decoded from JSON
			marks[stoppedFromAnnotation] = string(before)
		}
		return with(fields{"metadata": fields{"annotations": marks}}, nested.Value(o.stopped, path...), path...)
	})
	if err != nil {
		return err
	}
	if nested.Value(o.desired, path...) != nil && !o.job.skipped { // the apply takes the field back
		o.differs, o.force = true, true
	}
	u.report(Event{Type: Stopped, Ref: o.Ref})
	return nil
}

// resume takes the marks off a stopped object, and gives the field its earlier value unless the manifest has one.
func (u *upgrade) resume(ctx context.Context, o *object) error {
	path := stopField(o)
	o.restarted = o.restarted || isStopped(o.live)
	return u.patch(ctx, o, scaleManager, func(live fields) fields {
		if !isStopped(live) {
			return nil
		}
		patch := fields{"metadata": fields{"annotations": fields{rollout.HalfwayAnnotation: nil, stoppedFromAnnotation: nil}}}
		if nested.Value(o.desired, path...) == nil {
			var before any
			_ = kjson.Unmarshal([]byte(annotation(live, stoppedFromAnnotation)), &before) // if it was edited, null gives the default
			_ = unstructured.SetNestedField(patch, before, path...)                       // the patch has only maps on that path
		}
		return patch
	})
}

// podsEnded waits for a stopped workload to have no pod that may still run. Its status is not enough, as that
// does not count a pod that is shutting down.
func (u *upgrade) podsEnded(ctx context.Context, o *object) (progress, error) {
	if err := u.read(ctx, o); err != nil || o.live == nil {
		return progress{done: true, message: "gone"}, err
	}
	if o.Group != "batch" && (!observed(o.live) || kube.Int(o.live, "status", "replicas") > 0) {
		return progress{message: "its pods are ending"}, nil
	}
	owners := []fields{o.live}
	if between, ok := intermediateOwners(o); ok {
		var err error
		if owners, err = u.ownedBy(ctx, o, between, owners); err != nil {
			return progress{}, err
		}
		if o.is("CronJob") && slices.ContainsFunc(owners, func(job fields) bool { return stateOf(job) == running }) {
			return progress{message: "one of its Jobs is still running"}, nil
		}
	}
	pods, err := u.ownedBy(ctx, o, api.Pods, owners)
	if i := slices.IndexFunc(pods, mayRun); i >= 0 {
		return progress{message: "pod " + wrap(pods[i]).GetName() + " is ending"}, err
	}
	return progress{done: true, message: "its pods have ended"}, err
}
