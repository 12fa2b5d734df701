package rollout

import (
	"fmt"

	"github.com/nameplate/nameplate/internal/kube/graph"
	"github.com/nameplate/nameplate/labels"
)

// checkOwner finds an object that one release would take from another, as happens when their names meet.
func (v *verdict) checkOwner() {
	ownerKey := func(o *object) string {
		if o.Annotation(labels.OwnerAnnotation) == "" {
			return graph.HelmRelease
		}
		return labels.OwnerAnnotation
	}
	const otherRelease = "it belongs to release %.63q, not to %.63q"
	for _, mark := range [...]struct{ oldKey, newKey, problem string }{
		{ownerKey(v.old), ownerKey(v.object), otherRelease},
		{graph.HelmRelease, graph.HelmRelease, otherRelease},
		{graph.HelmNamespace, graph.HelmNamespace, "it belongs to the release in namespace %.63q, not to the one in %.63q"},
	} {
		if old, next := v.old.Annotation(mark.oldKey), v.object.Annotation(mark.newKey); old != "" && next != "" && old != next {
			v.block([]string{`metadata.annotations["` + mark.oldKey + `"]`}, fmt.Sprintf(mark.problem, old, next),
				"give it another name (in nameplate values: fullnameOverride, or the entry's name), or, to hand it over, change that annotation in the cluster and in the old set first")
			return
		}
	}
}
