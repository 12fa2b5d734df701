package kube

import (
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/nameplate/nameplate/internal/kube/nested"
)

// jobTemplate lets a Job that has not started change where its pods run and, from 1.36, their resources.
func (u *review) jobTemplate() {
	const pod = "spec.template.spec"
	changed := u.Changed.Significant().Under("spec.template")
	if len(changed) > 0 && True(u.Before, "spec", "suspend") {
		changed = changed.Outside("spec.template.metadata.labels", "spec.template.metadata.annotations",
			pod+".nodeSelector", pod+".tolerations", pod+".schedulingGates").
			Where(func(d Difference) bool {
				return !isNodeAffinity(d, pod) && (!isContainerResources(d) || !u.in(Since(36)))
			})
		if len(changed) == 0 {
			u.caveat("the server accepts this change to a suspended Job's template only if the Job has never started")
		}
	}
	u.forbid(changed, "cannot change in a Job", newJob)
}

func isContainerResources(d Difference) bool {
	return strings.Contains(d.Path, "].resources.") && (strings.Contains(d.Path, ".containers[") || strings.Contains(d.Path, ".initContainers["))
}

// isNodeAffinity reports whether a difference in the pod spec at a path touches node affinity alone.
func isNodeAffinity(d Difference, pod string) bool {
	if d.Path != pod+".affinity" {
		return d.Under(pod + ".affinity.nodeAffinity")
	}
	others := func(value any) bool {
		affinity, _ := value.(Fields)
		return affinity["podAffinity"] != nil || affinity["podAntiAffinity"] != nil
	}
	return !others(d.Old) && !others(d.New)
}

func (u *review) jobCompletions() {
	changed, spec := u.Changed.Under("spec.completions"), nested.Map(u.After, "spec")
	if spec["completionMode"] != "Indexed" {
		u.forbid(changed, "cannot change", newJob)
	} else if !Equal(spec["completions"], spec["parallelism"]) {
		u.forbid(changed, "can change only together with spec.parallelism", "give both the same value, or "+newJob)
	}
}

func (u *review) podSpec() {
	before, after := nested.Map(u.Before, "spec"), nested.Map(u.After, "spec")
	tolerated := u.Changed.Under("spec.tolerations") == nil || keepsTolerations(before, after)
	refused := u.Changed.Significant().Under("spec").Where(func(d Difference) bool {
		switch {
		case d.Field == "Container.image":
			return false
		case d.Under("spec.activeDeadlineSeconds"):
			return d.New == nil || d.Old != nil && Int(after, "activeDeadlineSeconds") > Int(before, "activeDeadlineSeconds")
		case d.Under("spec.tolerations"):
			return !tolerated
		case d.Under("spec.schedulingGates"):
			return d.New != nil
		case before["schedulingGates"] == nil:
			return true
		// Until its gates are lifted, a pod may narrow down where it runs.
		case d.Under("spec.nodeSelector"):
			return d.Old != nil
		case isNodeAffinity(d, "spec"):
			return !narrowsNodes(before, after)
		}
		return true
	})
	if refused.Under("spec.resources") != nil && before["resources"] != nil && after["resources"] != nil {
		u.caveat("the server fills in spec.resources from the containers' own; writing out what it filled in is no change")
	}
	u.forbid(refused, "cannot change in a Pod", "give the Pod a new name, delete it before the upgrade, or run it from a Deployment or a Job")
}

// keepsTolerations reports whether each toleration stays, but for its seconds.
func keepsTolerations(before, after Fields) bool {
	tolerations := func(pod Fields) sets.Set[[4]string] {
		found := sets.New[[4]string]()
		for t := range nested.Maps(pod, "tolerations") {
			found.Insert([4]string{nested.String(t, "key"), nested.String(t, "operator"), nested.String(t, "value"), nested.String(t, "effect")})
		}
		return found
	}
	return tolerations(after).IsSuperset(tolerations(before))
}

// narrowsNodes reports whether each required term of a pod's node affinity stays, with at most more conditions at its end.
func narrowsNodes(before, after Fields) bool {
	terms := func(pod Fields) []Fields {
		return slices.Collect(nested.Maps(pod, "affinity", "nodeAffinity", "requiredDuringSchedulingIgnoredDuringExecution", "nodeSelectorTerms"))
	}
	return terms(before) == nil || slices.EqualFunc(terms(before), terms(after), func(old, next Fields) bool {
		for name := range old {
			had, has := nested.List(old, name), nested.List(next, name)
			if len(has) < len(had) || !Equal(had, has[:len(had)]) {
				return false
			}
		}
		return true
	})
}
