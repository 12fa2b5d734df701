package rollout

import (
	"fmt"

	"github.com/nameplate/nameplate/internal/kube"
	"github.com/nameplate/nameplate/internal/kube/nested"
)

// decideAction says what a change that the server accepts does to the object's pods.
func (v *verdict) decideAction() {
	changed := v.Changed.Significant()
	v.action = Unchanged
	if len(changed) > 0 {
		v.action = Update
	}
	if v.object.Template == nil || !v.object.Builtin {
		return
	}
	template := v.object.TemplatePath.String()
	var note string
	switch kind := v.object.Kind; {
	case kind == "Pod":
		if changed.Where(func(d kube.Difference) bool { return d.Field == "Container.image" }) != nil {
			note = "the containers with a new image restart inside the same pod"
		}
	case changed.Under(template) != nil:
		v.action, note = v.newTemplate()
	case v.Changed.Under(template) == nil:
	// These two controllers hash the template's text, in which 1Gi and 1073741824 differ.
	case kind == "StatefulSet":
		v.action, note = v.newTemplate()
	case kind == "DaemonSet":
		v.action, note = Update, "a quantity in another format makes a new revision, which the running pods already match"
	}
	if note != "" {
		v.note("%s", note)
	}
}

// newTemplate is the action for a changed pod template, with a note on it.
func (v *verdict) newTemplate() (Action, string) {
	spec := nested.Map(v.After, "spec")
	switch {
	case v.object.Is("CronJob"):
		return Deferred, "the next Job gets the new template"
	case v.object.Is("Job") && kube.True(spec, "suspend"):
		return Deferred, "it is suspended; its pods get the new template when it starts"
	case v.object.Is("Job"):
		return Update, "it starts with the new template"
	case v.object.Is("ReplicaSet", "ReplicationController"):
		return Deferred, "only pods that it creates from now on get the new template"
	case kube.True(spec, "paused"):
		return Deferred, "it is paused; its pods are replaced when it is resumed"
	case updatesOnDelete(v.After):
		return Deferred, "its strategy is OnDelete; each pod gets the new template when it is deleted"
	case spec["replicas"] == int64(0):
		return Deferred, "it has 0 replicas; its pods get the new template when it is scaled up"
	}
	partition, pods := partitionOf(v.After), kube.Int(spec, "replicas")
	if before := kube.Int(v.Before, "spec", "replicas"); before > 0 {
		pods = min(pods, before) // the rest are new, not replaced
	}
	switch {
	case partition == 0:
		return Roll, ""
	case v.object.scaler != nil && nested.Value(v.object.Content, "spec", "replicas") == nil:
		v.warn(ClusterDependent, "its partition is %d and an autoscaler sets its replicas; pods are replaced only if it has more than %[1]d", partition)
	case partition >= pods:
		return Deferred, fmt.Sprintf("its partition of %d holds back every pod", partition)
	}
	return Roll, fmt.Sprintf("its partition holds back the first %d of its pods", partition)
}

func updatesOnDelete(workload fields) bool {
	return nested.String(workload, "spec", "updateStrategy", "type") == "OnDelete"
}

func partitionOf(statefulSet fields) int64 {
	return kube.Int(statefulSet, "spec", "updateStrategy", "rollingUpdate", "partition")
}

// warnHeldBack finds a workload whose pods may be behind its template, and that now lets them catch up.
func (v *verdict) warnHeldBack() {
	var cause string
	switch {
	case v.action == Roll || !v.object.Is("Deployment", "StatefulSet", "DaemonSet") || updatesOnDelete(v.After):
		return
	case kube.True(v.Before, "spec", "paused") && !kube.True(v.After, "spec", "paused"):
		cause = "it is resumed"
	case updatesOnDelete(v.Before):
		cause = "its strategy is no longer OnDelete"
	case partitionOf(v.After) < partitionOf(v.Before):
		cause = "its partition is lowered"
	default:
		return
	}
	v.warn(ClusterDependent, "%s, so any pod that an earlier change of the template left behind is replaced now", cause)
}
