package importer_test

import (
	"flag"
	"fmt"
	"os"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"pgregory.net/rapid"

	"github.com/nameplate/nameplate/internal/testing/property"
	"github.com/nameplate/nameplate/render"
	"github.com/nameplate/nameplate/render/importer"
	"github.com/nameplate/nameplate/render/manifest"
	"github.com/nameplate/nameplate/render/values"
	"github.com/nameplate/nameplate/triggers/rollout"
)

var (
	update  = flag.Bool("update", false, "rewrite the values in testdata")
	release = render.Release{Name: "team", Namespace: "prod"}
)

func read(t require.TestingT, text string) []*unstructured.Unstructured {
	objects, err := manifest.Read("in.yaml", []byte(text))
	require.NoError(t, err)
	return objects
}

func renderLayers(t require.TestingT, layers ...string) []*unstructured.Unstructured {
	var sources []values.Source
	for _, layer := range layers {
		sources = append(sources, values.Source{Data: []byte(layer)})
	}
	v, err := values.Load(sources...)
	require.NoError(t, err)
	renderer, err := render.New()
	require.NoError(t, err)
	result, err := renderer.Render(release, v)
	require.NoError(t, err)
	return result.Objects()
}

func TestChart(t *testing.T) {
	text, err := os.ReadFile("testdata/chart.yaml")
	require.NoError(t, err)
	objects := read(t, string(text))
	result, err := importer.Import(release, objects)
	require.NoError(t, err)
	assert.Equal(t, read(t, string(text)), objects, "the input is not edited")

	for file, got := range map[string]string{"testdata/values.yaml": result.Values, "testdata/secrets.yaml": result.Secrets} {
		if *update {
			require.NoError(t, os.WriteFile(file, []byte(got), 0o600))
		}
		want, err := os.ReadFile(file)
		require.NoError(t, err)
		assert.Equal(t, string(want), got)
	}
	require.Len(t, result.Notes, 1)
	assert.Contains(t, result.Notes[0].String(), "Job prod/team-shop-migrate: left out")

	running := objects[:len(objects)-1]
	plan, err := rollout.Plan(running, renderLayers(t, result.Values, result.Secrets), rollout.InNamespace("prod"))
	require.NoError(t, err)
	assert.Equal(t, len(running), plan.Count(rollout.Update), plan.Text())
	assert.Len(t, renderLayers(t, result.Values), len(running)-1, "without its layer a Secret is not rendered, and so not emptied")
}

func deployment(meta, pod string) string {
	return `---
{apiVersion: apps/v1, kind: Deployment, metadata: {name: web}, spec: {selector: {matchLabels: {app: web}},
 template: {metadata: {labels: {app: web}, ` + meta + `}, spec: {containers: [{name: web, image: "x:1", ` + pod + `}]}}}}
`
}

func TestWhatValuesCannotSayIsKept(t *testing.T) {
	const config = "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: config}}\n"
	tests := []struct{ name, input, inValues, note string }{
		{"a finalizer on pods", deployment("finalizers: [x.io/y]", ""), "objects:", "is under objects, since as a part: podMetadata"},
		{"a key that is written later", deployment("", "env: [{name: A, valueFrom: {configMapKeyRef: {name: config, key: a}}}]") + config, "configMapKeyRef", ""},
		{"a Service of several workloads", deployment("", "") + "---\n{apiVersion: v1, kind: Service, metadata: {name: all}, spec: {selector: {tier: x}, ports: [{port: 80}]}}", "kind: Service", ""},
		{"a policy with no spec", "{apiVersion: networking.k8s.io/v1, kind: NetworkPolicy, metadata: {name: deny}, spec: {}}", "podSelector: {}", ""},
		{"another instance", strings.Replace(config, "config}", "config, labels: {app.kubernetes.io/instance: old}}", 1), "configMaps:", `instance label "old"`},
		{"an encrypted Secret", config + "---\n{apiVersion: v1, kind: Secret, metadata: {name: s}, data: {a: 'ENC[x]'}, sops: {mac: x}}", "configMaps:", "it is encrypted"},
		{"a Secret elsewhere", config + "---\n{apiVersion: v1, kind: Secret, metadata: {name: s, namespace: other}, stringData: {a: s3cret}}", "configMaps:", ""},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			result, err := importer.Import(release, read(t, tt.input))
			require.NoError(t, err)
			assert.Equal(t, len(result.Plan.Changes), result.Plan.Count(rollout.Update), result.Plan.Text())
			assert.Contains(t, result.Values, tt.inValues)
			assert.NotContains(t, result.Values, "s3cret")
			assert.Contains(t, fmt.Sprint(result.Notes), tt.note)
			assert.Equal(t, tt.note == "", len(result.Notes) == 0)
		})
	}
}

func TestBadInput(t *testing.T) {
	tests := []struct{ name, input, want string }{
		{"nothing", "", "no objects to import"},
		{"too many", strings.Repeat("---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}\n", 2501), "more than 2500 objects"},
		{"a live object", "{apiVersion: v1, kind: ConfigMap, metadata: {name: a, uid: x}}", "this is a live object"},
		{"another release", "{apiVersion: v1, kind: ConfigMap, metadata: {name: a, annotations: {nameplate/owner: b}}}", `belongs to the release "b"`},
		{"what the server refuses", deployment("", "ports: [{containerPort: 70000}]"), "Deployment web: spec.template.spec.containers[0].ports[0].containerPort"},
		{"a workload in the wrong group", strings.Replace(deployment("", ""), "apps/v1", "v1", 1), "Deployment web: apiVersion"},
		{"a Job in the wrong group", "{apiVersion: v1, kind: Job, metadata: {name: j}, spec: {template: {}}}", "Job j: apiVersion"},
		{"an unknown namespace", deployment("", "") + "---\n{apiVersion: v1, kind: ConfigMap, metadata: {name: a, namespace: b}}", "give the release's namespace"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			result, err := importer.Import(render.Release{Name: "team"}, read(t, tt.input))
			require.ErrorContains(t, err, tt.want)
			assert.NotContains(t, err.Error(), "too long")
			assert.Nil(t, result)
		})
	}
}

func TestTextStaysText(t *testing.T) {
	pieces := []string{"{{ x }}", "no", "1.10", "0123", "~", ": ", " #", ",", "]", "'", `"`, "\n", " ", "\t", "//", "/*", "é", "\u0085", "-", "?", "tpl", "<<", "\\"}
	text := rapid.Custom(func(t *rapid.T) string {
		return strings.Join(rapid.SliceOfN(rapid.SampledFrom(pieces), 0, 3).Draw(t, "pieces"), "")
	})
	property.Check(t, func(t *rapid.T) {
		config := &corev1.ConfigMap{Data: map[string]string{"a": text.Draw(t, "data")}}
		config.Name = "config"
		spec := map[string]any{text.Draw(t, "key"): text.Draw(t, "value"), "list": []any{text.Draw(t, "item"), map[string]any{"tpl": text.Draw(t, "tpl")}}}
		objects, err := manifest.From(config, &unstructured.Unstructured{Object: map[string]any{
			"apiVersion": "x.io/v1", "kind": "X", "metadata": map[string]any{"name": "x"}, "spec": spec,
		}})
		require.NoError(t, err)
		result, err := importer.Import(release, objects)
		require.NoError(t, err)
		got := renderLayers(t, result.Values)
		require.Equal(t, objects[0].Object["data"], got[0].Object["data"])
		require.Equal(t, spec, got[1].Object["spec"])
	})
}
