package kube

import (
	"reflect"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/yaml"

	"github.com/nameplate/nameplate/internal/fault"
)

func parse(t *testing.T, text string) *unstructured.Unstructured {
	var object Fields
	require.NoError(t, yaml.Unmarshal([]byte("# not JSON\n"+text), &object))
	return &unstructured.Unstructured{Object: object}
}

func read(t *testing.T, c *Cluster, text string) *Manifest {
	object := parse(t, text)
	m, faults := c.Read(object.GroupVersionKind(), object.Object)
	require.Empty(t, faults)
	return m
}

func faultPaths(faults fault.List) (paths []string) {
	for _, f := range faults {
		paths = append(paths, f.Path)
	}
	return paths
}

func TestVersionsString(t *testing.T) {
	for want, versions := range map[string]Versions{
		"1.34": Only(34), "1.33 and 1.34": Before(35), "1.35 to 1.37": Since(35), "1.33 and 1.35 and 1.36": Only(33) | Only(35) | Only(36), "": Since(38) | Only(20),
	} {
		assert.Equal(t, want, versions.String())
	}
}

func TestSchemaIsWhole(t *testing.T) {
	_, versions := cutVersions(strings.Split(schemaText, "\n")[1])
	assert.Equal(t, AllVersions, versions, "run the generator for each version")
	for name := range builtins().sections {
		if !strings.Contains(name, ".v") {
			continue
		}
		typ := builtins().named(name)
		for fieldName, f := range typ.Fields {
			assert.NotNil(t, f.Type, "%s.%s", name, fieldName)
		}
		for _, d := range typ.defaults {
			assert.NotNil(t, d.value, "%s.%s", name, d.name)
		}
	}
}

func TestServed(t *testing.T) {
	for name, want := range map[string]Versions{
		"apps/v1 Deployment":                              AllVersions,
		"autoscaling/v1 HorizontalPodAutoscaler":          AllVersions,
		"flowcontrol.apiserver.k8s.io/v1 FlowSchema":      AllVersions,
		"example.com/v9 Unknown":                          AllVersions,
		"snapshot.storage.k8s.io/v1 VolumeSnapshot":       AllVersions,
		"resource.k8s.io/v1 ResourceClaim":                Since(34),
		"flowcontrol.apiserver.k8s.io/v1beta3 FlowSchema": 0,
		"coordination.k8s.io/v1beta1 Lease":               0,
		"extensions/v1 Ingress":                           0,
		"policy/v1beta1 PodSecurityPolicy":                0,
		"apps/v1 Service":                                 0,
	} {
		apiVersion, kind, _ := strings.Cut(name, " ")
		gvk := schema.FromAPIVersionAndKind(apiVersion, kind)
		assert.Equal(t, want, NewCluster(0).Served(gvk), name)
		assert.Equal(t, want&Only(33), NewCluster(33).Served(gvk), name)
	}
}

func TestTypeOf(t *testing.T) {
	pod := TypeOf(reflect.TypeFor[corev1.PodSpec]())
	group := pod.Fields["schedulingGroup"]
	assert.Equal(t, [2]Versions{Since(36), 0}, [2]Versions{group.Has, group.Keeps})
	assert.Nil(t, TypeOf(reflect.TypeFor[corev1.VolumeSource]()))

	tests := []struct {
		value string
		in    Versions
		want  []string
	}{
		{"{schedulingGroup: {podGroupName: a}}", AllVersions, nil},
		{"{workloadRef: {name: a}}", AllVersions, nil}, // 1.35 alone has it
		{"{schedulingGroup: {podGroupName: 1, b: c}}", AllVersions, []string{"schedulingGroup.podGroupName", "schedulingGroup.b"}},
		{"{schedulingGroup: {podGroupName: a}}", Only(33), []string{"schedulingGroup"}},
		{"{hostnameOverride: a}", Only(33), []string{"hostnameOverride"}},
		{"{hostnameOverride: a}", Only(34), []string{"hostnameOverride"}},
		{"{hostnameOverride: a}", Only(35), nil},
	}
	for _, tt := range tests {
		assert.Equal(t, tt.want, faultPaths(pod.Check(parse(t, tt.value).Object, tt.in)), "%s in %s", tt.value, tt.in)
	}
}

func deployment(pod string) string {
	return "{apiVersion: apps/v1, kind: Deployment, metadata: {name: a}, spec: {template: {spec: {" + pod + "}}}}"
}

func TestReadByVersion(t *testing.T) {
	const path = "spec.template.spec.hostnameOverride"
	tests := []struct {
		minor            int
		unknown, dropped []string
		caveats          []string
	}{
		{33, []string{path}, nil, nil},
		{34, nil, []string{path}, []string{path + ": dropped by Kubernetes 1.34 unless a feature gate is on"}},
		{35, nil, nil, nil},
		{0, nil, nil, []string{path + ": refused by Kubernetes 1.33, and dropped by Kubernetes 1.34 unless a feature gate is on"}},
	}
	for _, tt := range tests {
		m := read(t, NewCluster(tt.minor), deployment("hostnameOverride: a"))
		assert.Equal(t, tt.unknown, faultPaths(m.UnknownFields), tt.minor)
		assert.Equal(t, tt.dropped, faultPaths(m.DroppedFields), tt.minor)
		assert.Equal(t, tt.caveats, m.Caveats, tt.minor)
		assert.Equal(t, Only(34)&m.cluster.Versions(), m.DroppedIn(path), tt.minor)
		assert.Equal(t, tt.minor == 0, m.DroppedIn("spec.template.spec") == Only(34), tt.minor)
		assert.Zero(t, m.DroppedIn("spec.template"), tt.minor)
	}
	assert.Len(t, read(t, nil, deployment("containers: [{name: a}]")).readings, 1, "most manifests are read once")
}

func TestOverByVersion(t *testing.T) {
	job := func(cpu string) string {
		return "{apiVersion: batch/v1, kind: Job, metadata: {name: a}, spec: {suspend: true, template: {spec: {containers: [{name: a, resources: {limits: {cpu: " + cpu + "}}}]}}}}"
	}
	policy := func(rest string) string {
		return "{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: a}" + rest + "}"
	}
	statefulSet := func(rolling string) string {
		return "{apiVersion: apps/v1, kind: StatefulSet, metadata: {name: a}, spec: {updateStrategy: {rollingUpdate: {partition: 0" + rolling + "}}}}"
	}
	tests := []struct {
		name, old, next  string
		minor            int
		changes, refused bool
		caveat           string
	}{
		{"a dropped field", deployment(""), deployment("hostnameOverride: a"), 34, false, false, "dropped by Kubernetes 1.34"},
		{"a stored field", deployment(""), deployment("hostnameOverride: a"), 35, true, false, ""},
		{"a field that some store", deployment(""), deployment("hostnameOverride: a"), 0, true, false, "refused by Kubernetes 1.33, and dropped"},
		{"one that stays", deployment("hostnameOverride: a"), deployment("hostnameOverride: a"), 0, false, false, ""},
		{"one that goes", deployment("hostnameOverride: a"), deployment(""), 0, true, false, "hostnameOverride: dropped by Kubernetes 1.34"},
		{"a gated value", deployment("containers: [{name: a}]"), deployment("containers: [{name: a, restartPolicy: Never}]"), 34, false, false, "[name=a].restartPolicy: dropped"},
		{"a struct with only a dropped field", deployment("containers: [{name: a}]"), deployment("containers: [{name: a, lifecycle: {stopSignal: SIGINT}}]"), 34, false, false, "stopSignal: dropped"},
		{"a sidecar", deployment("initContainers: [{name: a}]"), deployment("initContainers: [{name: a, restartPolicy: Always}]"), 34, true, false, ""},
		{"after a bare name", policy(""), policy(", spec: {policyTypes: [Egress]}"), 0, true, true, ""},
		{"after an empty spec", policy(", spec: {}"), policy(", spec: {policyTypes: [Egress]}"), 0, true, false, ""},
		{"an old rule", job("1"), job("2"), 35, true, true, ""},
		{"a new rule", job("1"), job("2"), 36, true, false, "suspended Job"},
		{"either rule", job("1"), job("2"), 0, true, false, "on Kubernetes 1.33 to 1.35 this is refused"},
		{"a new default", statefulSet(""), statefulSet(", maxUnavailable: 1"), 37, false, false, ""},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			c := NewCluster(tt.minor)
			u := read(t, c, tt.next).Over(read(t, c, tt.old))
			assert.Equal(t, tt.changes, u.Changed != nil, u.Changed)
			assert.Equal(t, tt.refused, u.Refusals != nil, u.Refusals)
			assert.Equal(t, tt.caveat == "", len(u.Caveats) == 0, u.Caveats)
			assert.Contains(t, strings.Join(u.Caveats, "\n"), tt.caveat)
		})
	}
}

func TestMistypedScopeInUnservedVersion(t *testing.T) {
	old := read(t, nil, "{apiVersion: v2, kind: ResourceQuota, metadata: {name: a}, spec: {scopes: [{a: b}]}}")
	next := read(t, nil, "{apiVersion: v1, kind: ResourceQuota, metadata: {name: a}, spec: {scopes: [BestEffort]}}")
	assert.Equal(t, []string{"spec.scopes[0]"}, next.Over(old).Refused)
}

func TestDiffBoundsItsPaths(t *testing.T) {
	object := func(value string) string {
		return "{apiVersion: a.io/v1, kind: A, metadata: {name: a}, other: " + value + ", spec: {" + strings.Repeat("k", 300) + ": [" + strings.Repeat(value+",", 5000) + "]}}"
	}
	assert.Equal(t, []string{"other", "spec"}, read(t, nil, object("1")).Over(read(t, nil, object("2"))).Changed.Paths())
}
