package validate

import (
	corev1 "k8s.io/api/core/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nameplate/nameplate/internal/fault"
)

const (
	requiredTerms  = "requiredDuringSchedulingIgnoredDuringExecution"
	preferredTerms = "preferredDuringSchedulingIgnoredDuringExecution"
)

func (c checker) podScheduling(spec *corev1.PodSpec) (f fault.List) {
	f.Under(Labels(spec.NodeSelector), "nodeSelector")
	f.Under(optional(spec.NodeName, subdomain), "nodeName")
	f.Under(optional(spec.PriorityClassName, subdomain), "priorityClassName")
	f.Under(enumIfSet(spec.PreemptionPolicy, corev1.PreemptLowerPriority, corev1.PreemptNever), "preemptionPolicy")
	f.Under(optional(spec.Affinity, affinity), "affinity")
	f.Under(each(spec.Tolerations, c.toleration), "tolerations")
	f.Under(each(spec.TopologySpreadConstraints, spreadConstraint), "topologySpreadConstraints")
	f.Under(unique(spec.TopologySpreadConstraints, "topologyKey", "pair of topologyKey and whenUnsatisfiable", func(c *corev1.TopologySpreadConstraint) [2]string {
		return [2]string{c.TopologyKey, string(c.WhenUnsatisfiable)}
	}), "topologySpreadConstraints")
	f.Under(each(spec.SchedulingGates, func(gate *corev1.PodSchedulingGate) fault.List {
		return at(qualifiedName(gate.Name), "name")
	}), "schedulingGates")
	f.Under(unique(spec.SchedulingGates, "name", "gate", func(gate *corev1.PodSchedulingGate) string { return gate.Name }), "schedulingGates")
	return f
}

func (c checker) toleration(t *corev1.Toleration) (f fault.List) {
	exists := t.Operator == corev1.TolerationOpExists
	f.Under(optional(t.Key, qualifiedName), "key")
	f.Under(refuse(t.Key == "" && !exists, "the toleration has no key", "set one, or set operator: Exists to tolerate every taint"))
	f.Under(optionalEnum(t.Operator, corev1.TolerationOpEqual, corev1.TolerationOpExists, "Lt", "Gt"), "operator")
	f.Under(c.gatedOff(t.Operator == "Lt" || t.Operator == "Gt"), "operator")
	f.Under(notWith(t.Value != "", exists, "operator: Exists"), "value")
	if t.Operator == "" || t.Operator == corev1.TolerationOpEqual {
		f.Under(labelValue(t.Value), "value")
	}
	f.Under(optionalEnum(t.Effect, corev1.TaintEffectNoSchedule, corev1.TaintEffectPreferNoSchedule, corev1.TaintEffectNoExecute), "effect")
	f.Under(onlyWith(t.TolerationSeconds != nil, t.Effect == corev1.TaintEffectNoExecute, "effect: NoExecute"), "tolerationSeconds")
	return f
}

func spreadConstraint(c *corev1.TopologySpreadConstraint) (f fault.List) {
	f.Under(positive(c.MaxSkew), "maxSkew")
	f.Under(required(c.TopologyKey), "topologyKey")
	f.Under(enum(c.WhenUnsatisfiable, corev1.DoNotSchedule, corev1.ScheduleAnyway), "whenUnsatisfiable")
	f.Under(ifSet(c.MinDomains, positive), "minDomains")
	f.Under(onlyWith(c.MinDomains != nil, c.WhenUnsatisfiable == corev1.DoNotSchedule, "whenUnsatisfiable: DoNotSchedule"), "minDomains")
	f.Under(enumIfSet(c.NodeAffinityPolicy, corev1.NodeInclusionPolicyHonor, corev1.NodeInclusionPolicyIgnore), "nodeAffinityPolicy")
	f.Under(enumIfSet(c.NodeTaintsPolicy, corev1.NodeInclusionPolicyHonor, corev1.NodeInclusionPolicyIgnore), "nodeTaintsPolicy")
	f.Under(labelSelector(c.LabelSelector), "labelSelector")
	f.Under(labelKeys(c.MatchLabelKeys, c.LabelSelector), "matchLabelKeys")
	return f
}

// labelKeys checks keys whose values the server takes from the pod and adds to a selector.
func labelKeys(keys []string, selector *metav1.LabelSelector) fault.List {
	return append(onlyWith(len(keys) > 0, selector != nil, "labelSelector"), eachValue(keys, qualifiedName)...)
}

func affinity(a *corev1.Affinity) (f fault.List) {
	f.Under(optional(a.NodeAffinity, nodeAffinity), "nodeAffinity")
	if p := a.PodAffinity; p != nil {
		f.Under(podAffinity(p.RequiredDuringSchedulingIgnoredDuringExecution, p.PreferredDuringSchedulingIgnoredDuringExecution), "podAffinity")
	}
	if p := a.PodAntiAffinity; p != nil {
		f.Under(podAffinity(p.RequiredDuringSchedulingIgnoredDuringExecution, p.PreferredDuringSchedulingIgnoredDuringExecution), "podAntiAffinity")
	}
	return f
}

func nodeAffinity(a *corev1.NodeAffinity) (f fault.List) {
	f.Under(optional(a.RequiredDuringSchedulingIgnoredDuringExecution, nodeSelector), requiredTerms)
	f.Under(each(a.PreferredDuringSchedulingIgnoredDuringExecution, func(term *corev1.PreferredSchedulingTerm) (f fault.List) {
		f.Under(between(term.Weight, 1, 100), "weight")
		f.Under(nodeTerm(&term.Preference, false), "preference")
		return f
	}), preferredTerms)
	return f
}

func nodeSelector(selector *corev1.NodeSelector) fault.List {
	terms := selector.NodeSelectorTerms
	return at(append(nonEmpty(terms), each(terms, func(term *corev1.NodeSelectorTerm) fault.List { return nodeTerm(term, true) })...), "nodeSelectorTerms")
}

// nodeTerm checks a node selector term. The server looks at the form of label values only in a required one.
func nodeTerm(term *corev1.NodeSelectorTerm, isRequired bool) (f fault.List) {
	f.Under(each(term.MatchExpressions, func(r *corev1.NodeSelectorRequirement) fault.List {
		f := requirement(r.Key, string(r.Operator), r.Values, "In", "NotIn", "Exists", "DoesNotExist", "Gt", "Lt")
		if isRequired {
			f.Under(eachValue(r.Values, labelValue), "values")
		}
		return f
	}), "matchExpressions")
	f.Under(each(term.MatchFields, func(r *corev1.NodeSelectorRequirement) (f fault.List) {
		f.Under(enum(r.Key, metav1.ObjectNameField), "key")
		f.Under(enum(r.Operator, "In", "NotIn"), "operator")
		f.Under(append(oneTo(1, r.Values), eachValue(r.Values, subdomain)...), "values")
		return f
	}), "matchFields")
	return f
}

func podAffinity(hard []corev1.PodAffinityTerm, soft []corev1.WeightedPodAffinityTerm) (f fault.List) {
	f.Under(each(hard, podTerm), requiredTerms)
	f.Under(each(soft, func(term *corev1.WeightedPodAffinityTerm) (f fault.List) {
		f.Under(between(term.Weight, 1, 100), "weight")
		f.Under(podTerm(&term.PodAffinityTerm), "podAffinityTerm")
		return f
	}), preferredTerms)
	return f
}

func podTerm(term *corev1.PodAffinityTerm) (f fault.List) {
	f.Under(qualifiedName(term.TopologyKey), "topologyKey")
	f.Under(labelSelector(term.LabelSelector), "labelSelector")
	f.Under(labelSelector(term.NamespaceSelector), "namespaceSelector")
	f.Under(eachValue(term.Namespaces, dnsLabel), "namespaces")
	f.Under(labelKeys(term.MatchLabelKeys, term.LabelSelector), "matchLabelKeys")
	f.Under(labelKeys(term.MismatchLabelKeys, term.LabelSelector), "mismatchLabelKeys")
	var matched set[string]
	for _, key := range term.MatchLabelKeys {
		matched.add(key)
	}
	f.Under(eachValue(term.MismatchLabelKeys, func(key string) fault.List {
		return notWith(true, matched.has(key), "the same key in matchLabelKeys")
	}), "mismatchLabelKeys")
	return f
}
