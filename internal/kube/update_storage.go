package kube

import (
	corev1 "k8s.io/api/core/v1"

	"github.com/nameplate/nameplate/internal/kube/nested"
)

// claimBinding covers the fields of a claim that can be set once, and that the cluster may have set.
func (u *review) claimBinding() {
	for _, d := range u.Changed.Under("spec.storageClassName", "spec.volumeName") {
		if d.Old != nil {
			u.forbid(Differences{d}, "cannot change once it is set", newClaim)
		} else {
			u.caveat("%s is now set; the server refuses that if the cluster has already given the claim another", d.Path)
		}
	}
	if u.Changed.Under("spec.volumeAttributesClassName") != nil {
		u.caveat("spec.volumeAttributesClassName changes only in a bound claim, and cannot be removed once it has taken effect")
	}
	// The annotation that came before storageClassName may go only by moving there.
	old := annotatedClass(u.Before)
	next := annotatedClass(u.alone)
	if old != next && (next != "" || nested.Value(u.Before, "spec", "storageClassName") != nil || nested.String(u.After, "spec", "storageClassName") != old) {
		u.forbid(u.Changed.Under(`metadata.annotations["`+corev1.BetaStorageClassAnnotation+`"]`), "cannot change", newClaim)
	}
}

func annotatedClass(claim Fields) string {
	return nested.String(claim, "metadata", "annotations", corev1.BetaStorageClassAnnotation)
}

func (u *review) claimSize() {
	const size = "spec.resources.requests.storage"
	u.forbid(u.Changed.Significant().Under("spec.resources.requests").Outside(size), "cannot change", newClaim)
	changed := u.Changed.Significant().Under(size)
	if changed == nil {
		return
	}
	old, _ := Quantity(changed[0].Old)
	next, _ := Quantity(changed[0].New)
	name := nested.String(u.After, "spec", "storageClassName")
	class := u.next.cluster.orAny().storageClasses[name]
	switch {
	case next.Cmp(old) < 0:
		u.forbid(changed, "cannot shrink", newClaim)
	case nested.Value(u.After, "spec", "storageClassName") == "" && annotatedClass(u.alone) == "":
		u.forbid(changed, "cannot grow, because the claim has no storage class", newClaim)
	case class != nil && !True(class, "allowVolumeExpansion"):
		u.forbid(changed, "cannot grow, because StorageClass "+name+" does not allow it", "set allowVolumeExpansion in the class if its driver can grow volumes, or "+newClaim)
	default:
		u.caveat("the claim grows; the server refuses that unless it is bound and its storage class has allowVolumeExpansion")
	}
}

func (u *review) volumeSource() {
	refused := u.Changed.Significant().Under("spec").
		Outside("spec.capacity", "spec.accessModes", "spec.claimRef", "spec.persistentVolumeReclaimPolicy", "spec.storageClassName", "spec.mountOptions").
		Where(func(d Difference) bool {
			switch d.Path {
			case "spec.nodeAffinity", "spec.csi.controllerExpandSecretRef":
				return d.Old != nil
			case "spec.volumeAttributesClassName":
				return d.New == nil
			}
			return true
		})
	u.forbid(refused, "cannot change", "change it back, or add a volume and a claim with new names and copy the data")
}
