package kube

import (
	"encoding/base64"
	"maps"
	"math"

	rbacv1 "k8s.io/api/rbac/v1"

	"github.com/nameplate/nameplate/internal/kube/nested"
	"github.com/nameplate/nameplate/internal/syntax/image"
)

// deriveFunc fills in the defaults of a struct that depend on its other fields. It edits with Set.
type deriveFunc func(*decoder, Fields)

// deriveFuncs follows the SetDefaults functions in pkg/apis/*/v1/defaults.go of Kubernetes, for the
// defaults that schema.txt cannot hold because they are not the same everywhere.
func deriveFuncs() map[string]deriveFunc {
	return map[string]deriveFunc{
		"apps.v1.DaemonSetUpdateStrategy":                rollingParameters(int64(0), int64(1)),
		"apps.v1.DeploymentStrategy":                     rollingParameters("25%", "25%"),
		statefulSetStrategyType:                          statefulSetStrategy,
		"autoscaling.v2.HorizontalPodAutoscalerBehavior": scalingRules,
		"batch.v1.Job":                                   jobDefaults, // not JobSpec: these defaults do not apply to the template in a CronJob
		"core.v1.Container":                              pullPolicy("image", "imagePullPolicy"),
		"core.v1.EphemeralContainer":                     pullPolicy("image", "imagePullPolicy"),
		"core.v1.ImageVolumeSource":                      pullPolicy("reference", "pullPolicy"),
		"core.v1.LimitRangeItem":                         containerLimits,
		"core.v1.PersistentVolume":                       volumeDefaults,
		"core.v1.PersistentVolumeClaim":                  claimDefaults,
		"core.v1.PodSpec":                                podSpecDefaults,
		"core.v1.Secret":                                 foldStringData,
		"core.v1.ServicePort":                            targetPort,
		"core.v1.ServiceSpec":                            serviceDefaults,
		"core.v1.Volume":                                 emptyDirIfNoSource,
		"networking.v1.NetworkPolicySpec":                policyTypes,
		"rbac.v1.Subject":                                subjectGroup,
		"resource.v1.DeviceSubRequest":                   deviceCount,
		"resource.v1.ExactDeviceRequest":                 deviceCount,
	}
}

func pullPolicy(imageField, policyField string) deriveFunc {
	return func(_ *decoder, fields Fields) {
		switch reference := nested.String(fields, imageField); {
		case fields[policyField] != nil:
		case reference == "":
			fields[policyField] = "IfNotPresent"
		default:
			fields[policyField] = image.Split(reference).DefaultPullPolicy()
		}
	}
}

func podSpecDefaults(d *decoder, pod Fields) {
	// The deprecated alias is kept equal to the field. No manifest owns the alias, which is why removing
	// serviceAccountName brings the old name back.
	setDefault(pod, pod["serviceAccount"], "serviceAccountName")
	Set(pod, pod["serviceAccountName"], "serviceAccount")
	d.dropRestartPolicies(pod)
	d.dropImageVolumes(pod)
}

func volumeDefaults(_ *decoder, volume Fields) {
	setDefault(volume, "Retain", "spec", "persistentVolumeReclaimPolicy")
	setDefault(volume, "Filesystem", "spec", "volumeMode")
}

func deviceCount(_ *decoder, request Fields) {
	if request["allocationMode"] == "ExactCount" {
		setDefault(request, int64(1), "count")
	}
}

func emptyDirIfNoSource(_ *decoder, volume Fields) {
	for name := range volume {
		if name != "name" {
			return
		}
	}
	volume["emptyDir"] = Fields{}
}

func rollingParameters(maxSurge, maxUnavailable any) deriveFunc {
	return func(_ *decoder, strategy Fields) {
		if nested.String(strategy, "type") == "RollingUpdate" {
			setDefault(strategy, maxSurge, "rollingUpdate", "maxSurge")
			setDefault(strategy, maxUnavailable, "rollingUpdate", "maxUnavailable")
		} else if strategy["rollingUpdate"] != nil { // the server's internal type cannot leave them out
			setDefault(strategy, int64(0), "rollingUpdate", "maxSurge")
			setDefault(strategy, int64(0), "rollingUpdate", "maxUnavailable")
		}
	}
}

// statefulSetStrategyType gets no default from schema.txt, since its rule must see whether the type is written.
const statefulSetStrategyType = "apps.v1.StatefulSetUpdateStrategy"

func statefulSetStrategy(d *decoder, strategy Fields) {
	if strategy["type"] == nil {
		strategy["type"] = "RollingUpdate"
		setDefault(strategy, int64(0), "rollingUpdate", "partition")
	}
	if strategy["type"] == "RollingUpdate" && strategy["rollingUpdate"] != nil && d.in(Since(37)) {
		setDefault(strategy, int64(1), "rollingUpdate", "maxUnavailable")
	}
}

func claimDefaults(d *decoder, claim Fields) {
	d.dropForeignSource(claim)
	// The server writes these into every claim template of a StatefulSet.
	delete(claim, "apiVersion")
	delete(claim, "kind")
	if nested.String(claim, "status", "phase") == "Pending" {
		Set(claim, nil, "status", "phase")
	}
}

func jobDefaults(_ *decoder, job Fields) {
	spec := Fields{"parallelism": int64(1), "backoffLimit": int64(6), "completionMode": "NonIndexed",
		"suspend": false, "manualSelector": false, "podReplacementPolicy": "TerminatingOrFailed"}
	written := nested.Map(job, "spec")
	if written["parallelism"] == nil {
		spec["completions"] = int64(1)
	}
	if written["backoffLimitPerIndex"] != nil {
		spec["backoffLimit"] = int64(math.MaxInt32)
	}
	if written["podFailurePolicy"] != nil {
		spec["podReplacementPolicy"] = "Failed"
	}
	maps.Copy(spec, written)
	job["spec"] = spec
	editItems(spec, func(rule Fields) {
		editItems(rule, func(pattern Fields) { setDefault(pattern, "True", "status") }, "onPodConditions")
	}, "podFailurePolicy", "rules")
}

func scalingRules(_ *decoder, behavior Fields) {
	policy := func(unit string, value int64) Fields {
		return Fields{"type": unit, "value": value, "periodSeconds": int64(15)}
	}
	setDefault(behavior, int64(0), "scaleUp", "stabilizationWindowSeconds")
	setDefault(behavior, "Max", "scaleUp", "selectPolicy")
	setDefault(behavior, []any{policy("Pods", 4), policy("Percent", 100)}, "scaleUp", "policies")
	setDefault(behavior, "Max", "scaleDown", "selectPolicy")
	setDefault(behavior, []any{policy("Percent", 100)}, "scaleDown", "policies")
}

// copyMissing gives the map under one key each entry of the map under another that it lacks.
func copyMissing(fields Fields, to, from string) {
	if source := nested.Map(fields, from); len(source) > 0 {
		filled := maps.Clone(source)
		maps.Copy(filled, nested.Map(fields, to))
		fields[to] = filled
	}
}

func containerLimits(_ *decoder, item Fields) {
	if nested.String(item, "type") == "Container" {
		copyMissing(item, "default", "max")
		copyMissing(item, "defaultRequest", "default")
		copyMissing(item, "defaultRequest", "min")
	}
}

// foldStringData moves stringData into data. No manifest owns the keys there, which is why removing one
// from stringData removes nothing.
func foldStringData(_ *decoder, secret Fields) {
	if plain := nested.Map(secret, "stringData"); plain != nil {
		data := Fields{}
		maps.Copy(data, nested.Map(secret, "data"))
		for key := range plain {
			data[key] = base64.StdEncoding.EncodeToString([]byte(nested.String(plain, key)))
		}
		secret["data"] = data
		delete(secret, "stringData")
	}
}

func policyTypes(_ *decoder, policy Fields) {
	types := []any{"Ingress"}
	if policy["egress"] != nil {
		types = append(types, "Egress")
	}
	setDefault(policy, types, "policyTypes")
}

func subjectGroup(_ *decoder, subject Fields) {
	if kind := nested.String(subject, "kind"); kind == rbacv1.UserKind || kind == rbacv1.GroupKind {
		setDefault(subject, rbacv1.GroupName, "apiGroup")
	}
}
