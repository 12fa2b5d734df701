package validate_test

import (
	"archive/zip"
	"os/exec"
	"path/filepath"
	"strconv"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	appsv1 "k8s.io/api/apps/v1"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/api/resource"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/kube"
	"github.com/nameplate/nameplate/internal/kube/validate"
	"github.com/nameplate/nameplate/internal/testing/rulecases"
)

var working = validate.Rules{Mode: validate.Working}

func paths(faults fault.List) (paths []string) {
	for _, f := range faults {
		paths = append(paths, f.Path)
	}
	return paths
}

func TestCases(t *testing.T) {
	all, err := rulecases.All()
	require.NoError(t, err)
	require.NotEmpty(t, all)
	crd, err := rulecases.CRD()
	require.NoError(t, err)
	for _, c := range all {
		t.Run(c.Name, func(t *testing.T) {
			for minor := kube.Oldest; minor <= kube.Newest; minor++ {
				refused, cluster := c.RefusedBy&kube.Only(minor) != 0, kube.NewCluster(minor, crd)
				result := validate.Rules{Cluster: cluster, Mode: validate.Working}.Object(c.Object)
				assert.Equal(t, refused, result.Refused != nil, "1.%d: %v", minor, result)
				assert.Equal(t, refused || c.NeverWorks, result.Faults() != nil, "1.%d: %v", minor, result)
				assert.Equal(t, validate.Result{Refused: result.Refused}, validate.Rules{Cluster: cluster}.Object(c.Object), "1.%d, in the mode of a plan", minor)
			}
			result := validate.Rules{Cluster: kube.NewCluster(0, crd), Mode: validate.Working}.Object(c.Object)
			assert.Equal(t, c.RefusedBy == kube.AllVersions, result.Refused != nil)
			assert.Equal(t, c.RefusedBy != 0, result.Refused != nil || result.RefusedBySome != nil)
			faults := result.Faults()
			if faults == nil {
				faults = result.RefusedBySome
			}
			assert.ElementsMatch(t, c.Faults, paths(faults))
			for _, f := range faults {
				assert.NotEmpty(t, f.Problem)
				assert.NotEmpty(t, f.Fix)
				assert.NotContains(t, f.Problem+f.Fix, "hunter2", "the cases put this word where secrets go")
			}
		})
	}
}

// These inputs do not fit the table, or would stall or crash a server.
func TestLimits(t *testing.T) {
	x := func(n int) string { return strings.Repeat("x", n) }
	named := func(n int) metav1.ObjectMeta { return metav1.ObjectMeta{Name: x(n)} }
	pod := func(c corev1.Container) *corev1.Pod {
		c.Name, c.Image = "c", "x"
		return &corev1.Pod{ObjectMeta: named(1), Spec: corev1.PodSpec{Containers: []corev1.Container{c}}}
	}
	var env []corev1.EnvVar
	for i := range 100_000 {
		env = append(env, corev1.EnvVar{Name: strconv.Itoa(i)})
	}
	d := usualDeployment(t)
	stateful := appsv1.StatefulSetSpec{Selector: d.Spec.Selector, Template: d.Spec.Template}
	daemon := appsv1.DaemonSetSpec{Selector: d.Spec.Selector, Template: d.Spec.Template}
	job := jobSpec(t)
	indexed := jobSpec(t)
	indexed.CompletionMode, indexed.Completions = new(batchv1.IndexedCompletion), new(int32(11))
	cron := func(n int, schedule string, job batchv1.JobSpec) *batchv1.CronJob {
		return &batchv1.CronJob{ObjectMeta: named(n), Spec: batchv1.CronJobSpec{Schedule: schedule, JobTemplate: batchv1.JobTemplateSpec{Spec: job}}}
	}
	annotated := func(n int) *corev1.ConfigMap {
		return &corev1.ConfigMap{ObjectMeta: metav1.ObjectMeta{Name: "a", Annotations: map[string]string{"a": x(n)}}}
	}
	huge := corev1.ResourceRequirements{
		Requests: corev1.ResourceList{"cpu": resource.MustParse("1")},
		Limits:   corev1.ResourceList{"cpu": resource.MustParse("1e1000000000"), "hugepages-1e-1000000000": resource.MustParse("1")},
	}
	const name, limits = "metadata.name", "spec.containers[0].resources.limits."
	tests := []struct {
		name                string
		object              runtime.Object
		refused, neverWorks []string
	}{
		{"longest StatefulSet", &appsv1.StatefulSet{ObjectMeta: named(52), Spec: stateful}, nil, nil},
		{"StatefulSet with no pods", &appsv1.StatefulSet{ObjectMeta: named(53), Spec: stateful}, nil, []string{name}},
		{"StatefulSet", &appsv1.StatefulSet{ObjectMeta: named(64), Spec: stateful}, []string{name}, nil},
		{"DaemonSet with no pods", &appsv1.DaemonSet{ObjectMeta: named(243), Spec: daemon}, nil, []string{name}},
		{"longest Deployment", &appsv1.Deployment{ObjectMeta: named(253), Spec: d.Spec}, nil, nil},
		{"Deployment cut at a dot", &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Name: x(241) + ".b"}, Spec: d.Spec}, nil, []string{name}},
		{"Job", &batchv1.Job{ObjectMeta: named(64), Spec: job}, []string{name}, nil},
		{"longest indexed Job", &batchv1.Job{ObjectMeta: named(60), Spec: indexed}, nil, nil},
		{"indexed Job", &batchv1.Job{ObjectMeta: named(61), Spec: indexed}, []string{name}, nil},
		{"CronJob", cron(53, "@daily", job), []string{name}, nil},
		{"longest indexed CronJob", cron(51, "@daily", indexed), nil, nil},
		{"indexed CronJob", cron(52, "@daily", indexed), nil, []string{name}},
		{"zone with no schedule", cron(1, "TZ=UTC", job), []string{"spec.schedule"}, nil},
		{"largest annotations", annotated(262143), nil, nil},
		{"annotations", annotated(262144), []string{"metadata.annotations"}, nil},
		{"largest ConfigMap", &corev1.ConfigMap{ObjectMeta: named(1), Data: map[string]string{"a": x(1 << 20)}}, nil, nil},
		{"ConfigMap", &corev1.ConfigMap{ObjectMeta: named(1), Data: map[string]string{"a": x(1 << 20)}, BinaryData: map[string][]byte{"b": {0}}}, []string{""}, nil},
		{"Secret", &corev1.Secret{ObjectMeta: named(1), Data: map[string][]byte{"a": []byte(x(1<<20 + 1))}}, []string{"data"}, nil},
		{"repeat in a long list", pod(corev1.Container{Env: append(env, env[500])}), []string{"spec.containers[0].env[100000].name"}, nil},
		{"file of no volume", pod(corev1.Container{Env: []corev1.EnvVar{{Name: "A", ValueFrom: &corev1.EnvVarSource{FileKeyRef: &corev1.FileKeySelector{VolumeName: "v", Path: "a", Key: "A"}}}}}),
			[]string{"spec.containers[0].env[0].valueFrom.fileKeyRef.volumeName"}, nil},
		{"huge exponents", pod(corev1.Container{Resources: huge}), []string{limits + "cpu", limits + "hugepages-1e-1000000000"}, nil},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			result := working.Object(tt.object)
			assert.Equal(t, tt.refused, paths(result.Refused))
			assert.Equal(t, tt.neverWorks, paths(result.NeverWorks))
			assert.Equal(t, validate.Result{Refused: result.Refused}, validate.Rules{}.Object(tt.object))
		})
	}
}

func TestAFaultOfSomeVersionsSaysWhich(t *testing.T) {
	service := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Name: "3scale"}, Spec: corev1.ServiceSpec{ClusterIP: "None"}}
	assert.Equal(t, validate.Result{RefusedBySome: fault.List{{
		Path: "metadata.name", Problem: `"3scale" is not a valid Service name, in Kubernetes 1.33 to 1.35`, Fix: "start it with a letter",
	}}}, working.Object(service))
}

func TestTheFixForAMappedRangeIsInTheStandardForm(t *testing.T) {
	service := &corev1.Service{ObjectMeta: metav1.ObjectMeta{Name: "a"}, Spec: corev1.ServiceSpec{
		Type: corev1.ServiceTypeLoadBalancer, Ports: []corev1.ServicePort{{Port: 80}}, LoadBalancerSourceRanges: []string{"::ffff:10.0.0.0/104"},
	}}
	faults := working.Object(service).RefusedBySome
	require.Len(t, faults, 1)
	assert.Contains(t, faults[0].Fix, "write 10.0.0.0/8,")
}

func TestAGatedValueIsRefusedOnlyForAKnownVersion(t *testing.T) {
	d := usualDeployment(t)
	d.Spec.Template.Spec.Tolerations = []corev1.Toleration{{Key: "a", Operator: "Gt", Value: "1"}}
	assert.Empty(t, working.Object(d).Faults())
	assert.Len(t, working.Object(d).RefusedBySome, 1)
	assert.Len(t, validate.Rules{Cluster: kube.NewCluster(kube.Newest)}.Object(d).Refused, 1)
}

func TestMessagesShowTextSafely(t *testing.T) {
	faults := working.Name("Secret", "\x1b[2J\n"+strings.Repeat("x", 500))
	require.Len(t, faults, 1)
	assert.Equal(t, `"\x1b[2J\n`+strings.Repeat("x", 75)+`"... is not a valid name`, faults[0].Problem)
}

func TestKnowsEveryTimeZoneThatGoDoes(t *testing.T) {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	require.NoError(t, err)
	zones, err := zip.OpenReader(filepath.Join(strings.TrimSpace(string(root)), "lib", "time", "zoneinfo.zip"))
	require.NoError(t, err)
	t.Cleanup(func() { assert.NoError(t, zones.Close()) })
	job := &batchv1.CronJob{ObjectMeta: metav1.ObjectMeta{Name: "a"}, Spec: batchv1.CronJobSpec{Schedule: "@daily", JobTemplate: batchv1.JobTemplateSpec{Spec: jobSpec(t)}}}
	for _, zone := range zones.File {
		job.Spec.TimeZone = &zone.Name
		assert.Empty(t, working.Object(job).Faults(), "run go generate")
	}
}

func jobSpec(t testing.TB) batchv1.JobSpec {
	template := usualDeployment(t).Spec.Template
	template.Spec.RestartPolicy = corev1.RestartPolicyNever
	return batchv1.JobSpec{Template: template}
}

func usualDeployment(t testing.TB) *appsv1.Deployment {
	var spec corev1.PodSpec
	require.NoError(t, yaml.UnmarshalStrict([]byte(`
serviceAccountName: shop
nodeSelector: {pool: web}
tolerations: [{key: pool, value: web, effect: NoSchedule}]
securityContext: {runAsNonRoot: true, seccompProfile: {type: RuntimeDefault}}
volumes: [{name: conf, configMap: {name: settings}}, {name: tmp, emptyDir: {}}]
containers:
- name: web
  image: ghcr.io/acme/shop:1.4.2
  ports: [{name: http, containerPort: 8080}, {name: metrics, containerPort: 9090}]
  env:
  - {name: LOG_LEVEL, value: info}
  - {name: TOKEN, valueFrom: {secretKeyRef: {name: session, key: KEY}}}
  - {name: POD, valueFrom: {fieldRef: {fieldPath: metadata.name}}}
  envFrom: [{configMapRef: {name: settings}}]
  resources: {requests: {cpu: 100m, memory: 128Mi}, limits: {memory: 1Gi}}
  readinessProbe: {httpGet: {path: /healthz, port: http}}
  securityContext: {allowPrivilegeEscalation: false, capabilities: {drop: [ALL]}}
  volumeMounts: [{name: conf, mountPath: /etc/shop}, {name: tmp, mountPath: /tmp}]
`), &spec))
	labels := map[string]string{"app.kubernetes.io/name": "shop", "app.kubernetes.io/instance": "team-a"}
	return &appsv1.Deployment{ObjectMeta: metav1.ObjectMeta{Name: "web", Namespace: "prod", Labels: labels}, Spec: appsv1.DeploymentSpec{
		Selector: &metav1.LabelSelector{MatchLabels: labels},
		Template: corev1.PodTemplateSpec{ObjectMeta: metav1.ObjectMeta{Labels: labels}, Spec: spec},
	}}
}

func TestValidTypedObjectAllocatesNothing(t *testing.T) {
	d := usualDeployment(t)
	require.Zero(t, working.Object(d))
	// The pattern of an image takes its state from a pool, which the race detector empties at random.
	assert.Zero(t, testing.AllocsPerRun(1000, func() { working.Object(d) }))
}

func BenchmarkDeployment(b *testing.B) {
	d := usualDeployment(b)
	b.ReportAllocs()
	for b.Loop() {
		working.Object(d)
	}
}

func TestAnImageVolumeNeedsAReferenceInAPodBeforeItDoesInATemplate(t *testing.T) {
	d := usualDeployment(t)
	d.Spec.Template.Spec.Volumes[1].VolumeSource = corev1.VolumeSource{Image: &corev1.ImageVolumeSource{}}
	pod := &corev1.Pod{ObjectMeta: d.ObjectMeta, Spec: d.Spec.Template.Spec}
	for minor, inTemplate := range map[int]int{35: 0, 36: 0, 37: 1} {
		rules := validate.Rules{Cluster: kube.NewCluster(minor)}
		assert.Len(t, rules.Object(d).Refused, inTemplate, minor)
		assert.Len(t, rules.Object(pod).Refused, 1, minor)
	}
	assert.Len(t, working.Object(d).NeverWorks, 1)
}
