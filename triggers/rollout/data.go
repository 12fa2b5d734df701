package rollout

import (
	"cmp"
	"fmt"
	"slices"
	"strings"

	"github.com/nameplate/nameplate/internal/kube"
	"github.com/nameplate/nameplate/internal/kube/graph"
	"github.com/nameplate/nameplate/internal/kube/nested"
)

// The rules in this file block an upgrade that makes a controller delete stored data. Those in mounts.go block
// one that leaves it behind.

func (p *planner) checkData() {
	storage := p.storageOfNew()
	for _, o := range p.old.objects {
		v := o.verdict
		loss := lostWith(o)
		switch {
		case v.action == Keep:
			continue
		case loss != "" && v.action == Delete:
			v.loseData(nil, loss, "keep it in the new set under its old name")
			continue
		case loss != "" && v.recreated:
			mark, _ := o.twin.Recreated()
			v.loseData(nil, "it is deleted and created anew, because of "+mark+", and "+loss, "change it back, or remove that mark")
		case o.twin != nil && o.Is("StatefulSet"):
			v.checkOrdinals()
			v.adviseOnSelector()
		case o.twin != nil && o.Is(externalSecret):
			v.checkGenerator()
		case o.twin != nil && loss != "" && !o.Builtin && !holdsStorage(o.twin):
			v.loseData(nil, "it no longer asks for storage, so it leaves its data behind", "change it back")
		}
		if loss != "" && !o.Builtin && !p.mayLose(v.ref) {
			v.replaceWaysOut("change it back, or add one with a new name beside it and move the data; deleting or renaming this one loses its data")
		}
		storage.follow(o)
	}
}

// loseData blocks the object, unless the loss is allowed for it or for one of the others.
func (v *verdict) loseData(paths []string, problem, fix string, others ...Ref) {
	if v.planner.mayLose(v.ref) || slices.ContainsFunc(others, v.planner.mayLose) {
		v.note("%s", problem)
		return
	}
	fix += ", or allow the loss with " + waiver(v.ref)
	v.replaceWaysOut(fix)
	v.block(paths, problem, fix)
}

func waiver(ref Ref) string { return fmt.Sprintf("--allow-data-loss=%.63s/%.253s", ref.Kind, ref.Name) }

// replaceWaysOut is for an object whose usual ways round the server's refusals would lose its data.
func (v *verdict) replaceWaysOut(fix string) {
	for i := v.byServer[0]; i < v.byServer[1]; i++ {
		v.blockers[i].Fix = fix
	}
}

// orphanAndStop keeps the claims of a StatefulSet whatever its retention policy, which scaling it to 0 does not.
const orphanAndStop = "run `kubectl delete statefulset --cascade=orphan` on it and delete its pods"

func (v *verdict) adviseOnSelector() {
	if kube.HasClaims(v.Before) && v.Changed.Under("spec.selector") != nil {
		v.replaceWaysOut("keep the old selector (in nameplate values, pin it with the part's selector key), or, before the upgrade, " +
			orphanAndStop + "; keep its name, by which it finds its claims")
	}
}

// lostWith says what data goes when the object is deleted, if any does.
func lostWith(o *object) string {
	switch {
	case o.Is(graph.Claim):
		return "deleting a claim gives up its volume and the data on it"
	case o.Is("PersistentVolume") && nested.String(o.Stored, "spec", "persistentVolumeReclaimPolicy") == "Delete":
		return "deleting a volume whose reclaim policy is Delete deletes the data on it"
	case o.Is("Namespace"):
		return "deleting a namespace deletes everything in it"
	case o.Is("CustomResourceDefinition"):
		return "deleting a definition deletes every object of its kind, in every namespace"
	case o.Is("StatefulSet") && kube.DeletesClaims(o.Stored, "whenDeleted"):
		return "deleting this StatefulSet deletes its claims and the data on them"
	case o.Is(externalSecret) && keepsGenerated(o) && ownsSecret(o):
		return "deleting it deletes its Secret, and a generated value cannot be made again"
	case !o.Builtin && holdsStorage(o):
		return "it holds storage, which its operator deletes or abandons with it"
	}
	return ""
}

// checkOrdinals finds a StatefulSet that loses pods for good, and their claims with them.
func (v *verdict) checkOrdinals() {
	oldStart, start := kube.Int(v.Before, "spec", "ordinals", "start"), kube.Int(v.After, "spec", "ordinals", "start")
	oldCount, count := kube.Int(v.Before, "spec", "replicas"), kube.Int(v.After, "spec", "replicas")
	oldLeast, oldMost := replicaRange(v.old, oldCount)
	least, most := replicaRange(v.object, count)
	const deletes, retain = "whenScaled: Delete deletes their claims and the data on them", "set whenScaled to Retain"
	paths := v.Changed.Under("spec.replicas", "spec.ordinals").Paths()
	switch {
	case start > oldStart || start < oldStart && start+most < oldStart+oldMost:
		if kube.HasClaims(v.Before) {
			v.loseData(paths, "with another ordinals.start, pods of other names replace some of its pods, and do not get their claims", "change it back")
		} else {
			v.note("with another ordinals.start, pods of other names replace some of its pods")
		}
	case !kube.HasClaims(v.Before) || !kube.DeletesClaims(v.After, "whenScaled"):
	case start+count < oldStart+oldCount || v.object.scaler == nil && start+count < oldStart+oldMost:
		v.loseData(paths, "it loses pods, and "+deletes, "keep its replicas, "+retain)
	case v.object.scaler != nil && (least < oldLeast || most < oldMost):
		v.object.scaler.verdict.loseData(nil, "it can now take more pods from "+v.object.String()+", where "+deletes, "keep its limits, "+retain, v.ref)
	}
}

// replicaRange gives the fewest and the most pods that a workload can have.
func replicaRange(workload *object, replicas int64) (least, most int64) {
	switch scaler := workload.scaler; {
	case scaler == nil:
		return replicas, replicas
	case !scaler.Is(scaledObject):
		return kube.Int(scaler.Stored, "spec", "minReplicas"), kube.Int(scaler.Stored, "spec", "maxReplicas")
	case scaler.Spec()["idleReplicaCount"] == nil:
		least = kube.Int(scaler.Stored, "spec", "minReplicaCount")
	}
	return least, cmp.Or(kube.Int(workload.scaler.Stored, "spec", "maxReplicaCount"), graph.KEDAMaxReplicas)
}

const externalSecret = "ExternalSecret.external-secrets.io"

// checkGenerator finds a change that has a generator run again. The operator tells a change by the object's
// generation and a hash of its labels and annotations, so any counts.
func (v *verdict) checkGenerator() {
	if v.action != Unchanged && keepsGenerated(v.old) && refreshPolicy(v.object) != "CreatedOnce" {
		v.loseData(nil, "any change to it, even of a label, replaces the generated value in its Secret",
			"change it back, or set refreshPolicy: CreatedOnce, with which the Secret stays as it is")
	}
}

// keepsGenerated reports whether an ExternalSecret has a generator that does not run on a timer.
func keepsGenerated(o *object) bool {
	return graph.HasGenerator(o.Spec()) && refreshPolicy(o) != "Periodic"
}

func refreshPolicy(o *object) string {
	policy, interval := cmp.Or(nested.String(o.Spec(), "refreshPolicy"), "Periodic"), nested.String(o.Spec(), "refreshInterval")
	if policy == "Periodic" && interval != "" && strings.Trim(interval, "0hms") == "" {
		return "CreatedOnce"
	}
	return policy
}

// ownsSecret reports whether the Secret that an object makes is deleted with it.
func ownsSecret(o *object) bool {
	return o.Is("SealedSecret.bitnami.com") || o.Is(externalSecret) && cmp.Or(nested.String(o.Spec(), "target", "creationPolicy"), "Owner") == "Owner"
}
