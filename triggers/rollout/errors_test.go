package rollout_test

import (
	"errors"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/nameplate/nameplate/render/diag"
	"github.com/nameplate/nameplate/render/manifest"
	"github.com/nameplate/nameplate/triggers/rollout"
)

func TestBadInput(t *testing.T) {
	built := func(key string, value any) objects {
		object := map[string]any{"apiVersion": "example.com/v1", "kind": "Widget", "metadata": map[string]any{"name": "a"}}
		object[key] = value
		return objects{{Object: object}}
	}
	cycle := map[string]any{}
	cycle["a"], cycle["b"] = cycle, cycle
	secret := func(rest string) objects { return read(t, doc("v1 Secret", "a", rest)) }
	container := func(fields string) objects { return read(t, workload("Deployment", "a", "", "", fields)) }
	tests := []struct {
		next objects
		want string
	}{
		{objects{nil}, "new[0]: the object is nil"},
		{objects{&unstructured.Unstructured{}}, "new[0]: apiVersion: this is not an API version"},
		{built("kind", ""), "kind: the object has no kind"},
		{built("metadata", map[string]any{"generateName": "a-"}), "metadata: the object has no name"},
		{built("metadata", map[string]any{"name": "a", "namespace": 1}), "metadata.namespace: the namespace is not a string"},
		{built("spec", []string{"a"}), "new[0] (Widget a): spec: is a Go []string"},
		{built("spec", cycle), "spec: nests more than 1000 levels deep"},
		{read(t, doc("v1 Secret", "a, uid: u", "")), "this is a live object"},
		{read(t, doc("v1 Secret", "a, managedFields: [{manager: helm}]", "")), "`helm get manifest`"},
		{append(secret(""), secret("")...), "new[1] (Secret a): metadata.name: an earlier object of the set has the same kind"},
		{secret("stringData: {pin: 271828}"), "stringData.pin: is a number, but must be a string; put it in quotes"},
		{secret("stringData: {pin: [hunter2]}"), "stringData.pin: is a list"},
		{secret("stringData: hunter2"), "stringData: is a string, but must be a map"},
		{secret("data: {pin: hunter2!}"), "data.pin: is not base64 text"},
		{container("env: [{name: A, value: 271828}]"), "spec.template.spec.containers[0].env[0].value: is a number"},
		{container("env: {A: hunter2}"), "env: is a map, but must be a list"},
		{container("env: [null]"), "env[0]: is empty, but must be a map"},
		{container("tty: 'true'"), "tty: is a string, but must be a boolean"},
		{container("ports: [{containerPort: 4294967296}]"), "must be a 32-bit integer"},
		{container("resources: {limits: {memory: 1GB}}"), "limits.memory: is not a quantity"},
		{container("resources: {limits: {memory: '1e999999999'}}"), "limits.memory: is not a quantity"},
	}
	for _, test := range tests {
		t.Run(test.want, func(t *testing.T) {
			_, err := rollout.Plan(nil, test.next)
			require.ErrorContains(t, err, test.want)
			assert.NotRegexp(t, "hunter2|271828", err.Error())

			_, err = rollout.Stages(test.next, nil)
			var faults rollout.InputErrors
			require.ErrorAs(t, err, &faults)
			one, _ := errors.AsType[rollout.InputError](err)
			assert.Equal(t, rollout.Old, one.Side)
			inner, _ := errors.AsType[*diag.Error](err)
			assert.Equal(t, faults[0].Problem, inner.Problem)
		})
	}
}

// The server has no schema for such a version, so its values may have any type.
func TestWrongTypesInAVersionThatIsNotServed(t *testing.T) {
	tests := []struct{ name, mistyped, valid string }{
		{"spec", doc("apps/v9 Deployment", "a", "spec: 1"), workload("Deployment", "a", "", "", "")},
		{"verbs", doc("rbac.authorization.k8s.io/v9 Role", "a", "rules: [{verbs: [get, [], []]}]"), doc("rbac.authorization.k8s.io/v1 Role", "a", "")},
	}
	for _, test := range tests {
		t.Run(test.name, func(t *testing.T) {
			_, err := rollout.Plan(read(t, test.mistyped), read(t, test.valid))
			require.NoError(t, err)
			result, err := rollout.Plan(read(t, test.valid), read(t, test.mistyped))
			require.NoError(t, err)
			assert.Equal(t, 1, result.Count(rollout.Blocked))
		})
	}
}

func TestErrorsAreLimited(t *testing.T) {
	_, err := rollout.Plan(make(objects, 500), nil)
	var faults rollout.InputErrors
	require.ErrorAs(t, err, &faults)
	assert.Len(t, faults, 100)
}

// FuzzPlan holds for any two inputs that Plan neither panics nor edits them, and gives each object one change.
func FuzzPlan(f *testing.F) {
	applied, err := os.ReadFile("testdata/applied.yaml")
	require.NoError(f, err)
	f.Add(string(applied), strings.ReplaceAll(string(applied), "1.4.2", "1.5.0"))
	f.Add(doc("v1 Service", "a", "spec: {type: LoadBalancer, ports: [{port: 80}]}"), doc("v1 Service", "a", "spec: {clusterIP: None, ipFamilies: [IPv6]}"))
	f.Add(doc("v1beta1 Service", "a", "spec: {clusterIP: [], type: {}, ipFamilies: [[]]}"), doc("v1beta1 Service", "a", "spec: {clusterIP: [], type: {}}"))
	f.Add(doc("v1 Pod", "a", "spec: {containers: [{name: a}], tolerations: [{}]}"), doc("v1 Pod", "a", "spec: {hostNetwork: true}"))
	f.Add(workload("StatefulSet", "a, "+stops, claimTemplates, "", ""), workload("Job", "m, "+migration, "", "", ""))
	f.Add(doc("apiextensions.k8s.io/v1 CustomResourceDefinition", "a", "spec: []"), doc("apiextensions.k8s.io/v1 CustomResourceDefinition", "a", "spec: {names: 1}"))
	f.Fuzz(func(t *testing.T, oldText, newText string) {
		old, oldErr := manifest.Read("old", []byte(oldText))
		next, newErr := manifest.Read("new", []byte(newText))
		if oldErr != nil || newErr != nil {
			return
		}
		if result, err := rollout.Plan(old, next, rollout.ShowValues()); err == nil {
			require.GreaterOrEqual(t, len(result.Changes), max(len(old), len(next)))
			require.LessOrEqual(t, len(result.Changes), len(old)+len(next))
			require.NotEmpty(t, result.Text()+result.Markdown())
			_, _ = rollout.Stages(old, next) // it may refuse, but not panic
		}
		require.Equal(t, read(t, oldText), old)
		require.Equal(t, read(t, newText), next)
	})
}
