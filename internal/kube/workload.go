package kube

import "github.com/nameplate/nameplate/internal/kube/nested"

// IsCustomWorkload reports whether a custom resource's spec has a selector and a pod template, as Argo's Rollout does.
func IsCustomWorkload(spec Fields) bool {
	return spec["selector"] != nil && nested.Value(spec, "template", "spec", "containers") != nil
}

// KeepsAccount reports whether a pod's spec names no service account. An update with it keeps the old account.
func KeepsAccount(pod Fields) bool {
	return pod["serviceAccountName"] == nil && pod["serviceAccount"] == nil
}

// HasClaims reports whether a StatefulSet makes claims for its pods.
func HasClaims(statefulSet Fields) bool {
	return nested.Value(statefulSet, "spec", "volumeClaimTemplates") != nil
}

// DeletesClaims reports whether a StatefulSet deletes its claims at an event, "whenDeleted" or "whenScaled".
func DeletesClaims(statefulSet Fields, when string) bool {
	return HasClaims(statefulSet) && nested.String(statefulSet, "spec", "persistentVolumeClaimRetentionPolicy", when) == "Delete"
}
