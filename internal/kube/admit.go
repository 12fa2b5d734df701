package kube

import (
	"maps"
	"slices"
	"strings"

	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"

	"github.com/nameplate/nameplate/internal/kube/nested"
)

// admit does what the server does to an object between decoding and validating it. On create, before is nil.
func admit(kind string, before, object Fields) {
	switch kind {
	case "CustomResourceDefinition":
		admitDefinition(object)
	case "DaemonSet":
		Set(object, nil, "metadata", "annotations", appsv1.DeprecatedTemplateGeneration) // the server's own counter
	case "EndpointSlice":
		editItems(object, func(endpoint Fields) { delete(endpoint, "deprecatedTopology") }, "endpoints") // v1 ignores writes to it
	case "Job":
		admitJob(before, object)
	case "Namespace":
		Set(object, nested.Value(object, "metadata", "name"), "metadata", "labels", corev1.LabelMetadataName)
		delete(object, "spec") // its one field changes only through a subresource
	case "PersistentVolumeClaim":
		admitClaim(before, object)
	case "Pod":
		admitPod(object)
	case "ReplicationController":
		labels := nested.Value(object, "spec", "template", "metadata", "labels")
		setDefault(object, labels, "spec", "selector")
		setDefault(object, labels, "metadata", "labels")
	case "Service":
		admitService(before, object)
	case "ServiceAccount":
		editItems(object, func(secret Fields) {
			maps.DeleteFunc(secret, func(field string, _ any) bool { return field != "name" })
		}, "secrets")
	}
}

// Allocated stands for a value that the server picks, such as a uid, a cluster IP or a node port.
const Allocated = "allocated"

func admitClaim(before, claim Fields) {
	// The older of the two source fields takes only claims and snapshots, and drops anything else.
	source := nested.String(claim, "spec", "dataSource", "kind") + "." + nested.String(claim, "spec", "dataSource", "apiGroup")
	if source != "PersistentVolumeClaim." && source != "VolumeSnapshot.snapshot.storage.k8s.io" &&
		nested.Value(claim, "spec", "dataSourceRef") == nil && nested.Value(before, "spec", "dataSourceRef") == nil {
		Set(claim, nil, "spec", "dataSource")
	}
	setDefault(claim, nested.Value(claim, "spec", "dataSource"), "spec", "dataSourceRef")
	if nested.Value(claim, "spec", "dataSourceRef", "namespace") == nil {
		setDefault(claim, nested.Value(claim, "spec", "dataSourceRef"), "spec", "dataSource")
	}
}

// admitPod has the defaults that a pod gets and a pod template does not.
func admitPod(pod Fields) {
	setDefault(pod, true, "spec", "enableServiceLinks")
	setDefault(pod, "default", "spec", "serviceAccountName")
	setDefault(pod, "default", "spec", "serviceAccount")
	if nested.Value(pod, "spec", "priorityClassName") == nil {
		setDefault(pod, int64(0), "spec", "priority")
		setDefault(pod, "PreemptLowerPriority", "spec", "preemptionPolicy")
	}
	for _, taint := range [...]string{corev1.TaintNodeNotReady, corev1.TaintNodeUnreachable} {
		addDefaultToleration(pod, taint)
	}
	for _, list := range [...]string{"containers", "initContainers"} {
		editItems(pod, func(container Fields) {
			if resources := maps.Clone(nested.Map(container, "resources")); resources != nil {
				copyMissing(resources, "requests", "limits")
				container["resources"] = resources
			}
			if True(pod, "spec", "hostNetwork") {
				editItems(container, func(port Fields) { setDefault(port, port["containerPort"], "hostPort") }, "ports")
			}
		}, "spec", list)
	}
}

// addDefaultToleration is the admission plugin DefaultTolerationSeconds.
func addDefaultToleration(pod Fields, taint string) {
	for toleration := range nested.Maps(pod, "spec", "tolerations") {
		if (toleration["key"] == nil || toleration["key"] == taint) && (toleration["effect"] == nil || toleration["effect"] == "NoExecute") {
			return
		}
	}
	toleration := Fields{"key": taint, "operator": "Exists", "effect": "NoExecute", "tolerationSeconds": int64(300)}
	Set(pod, append(slices.Clip(nested.List(pod, "spec", "tolerations")), toleration), "spec", "tolerations")
}

func admitJob(before, job Fields) {
	if before == nil && !True(job, "spec", "manualSelector") {
		name := nested.Value(job, "metadata", "name")
		for key, value := range (Fields{"job-name": name, batchv1.JobNameLabel: name, "controller-uid": Allocated, batchv1.ControllerUidLabel: Allocated}) {
			setDefault(job, value, "spec", "template", "metadata", "labels", key)
		}
		setDefault(job, Allocated, "spec", "selector", "matchLabels", batchv1.ControllerUidLabel)
	}
	setDefault(job, nested.Value(job, "spec", "template", "metadata", "labels"), "metadata", "labels")
}

func admitDefinition(definition Fields) {
	kind := nested.String(definition, "spec", "names", "kind")
	setDefault(definition, strings.ToLower(kind), "spec", "names", "singular")
	setDefault(definition, kind+"List", "spec", "names", "listKind")
}

// convertAutoscaler rewrites a manifest of autoscaling/v1 as the v2 that it stands for.
func convertAutoscaler(autoscaler Fields) {
	if utilization := nested.Value(autoscaler, "spec", "targetCPUUtilizationPercentage"); utilization != nil {
		target := Fields{"type": "Utilization", "averageUtilization": utilization}
		Set(autoscaler, []any{Fields{"type": "Resource", "resource": Fields{"name": "cpu", "target": target}}}, "spec", "metrics")
	}
	if nested.Map(autoscaler, "spec") != nil {
		Set(autoscaler, nil, "spec", "targetCPUUtilizationPercentage")
	}
}
