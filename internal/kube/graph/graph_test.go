package graph_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nameplate/nameplate/internal/kube/graph"
	"github.com/nameplate/nameplate/render/manifest"
)

// The tests of render/check cover each kind of reference.

func index(t *testing.T, documents ...string) *graph.Set {
	t.Helper()
	objects, err := manifest.Read("", []byte("---\n"+strings.Join(documents, "\n---\n")))
	require.NoError(t, err)
	return graph.New(objects, "", nil)
}

func secret(meta string) string {
	return "{apiVersion: v1, kind: Secret, metadata: {name: a, " + meta + "}}"
}

func TestMarks(t *testing.T) {
	const argo, flux = "argocd.argoproj.io/", "kustomize.toolkit.fluxcd.io/"
	type marks struct{ kept, recreated, neverUpdated bool }
	for meta, want := range map[string]marks{
		"annotations: {helm.sh/resource-policy: keep}":                         {kept: true},
		"annotations: {helm.sh/resource-policy: Keep}":                         {},
		"labels: {helm.sh/resource-policy: keep}":                              {},
		"annotations: {helm.sh/hook: pre-upgrade}":                             {recreated: true},
		"annotations: {" + argo + "sync-options: 'Delete=false, Prune=false'}": {kept: true},
		"annotations: {" + argo + "sync-options: Delete=false}":                {},
		"annotations: {" + argo + "sync-options: Replace=true}":                {},
		"annotations: {" + argo + "sync-options: 'Replace=true,Force=true'}":   {recreated: true},
		"annotations: {" + argo + "hook: PreSync}":                             {recreated: true},
		"annotations: {" + argo + "hook: Skip}":                                {neverUpdated: true},
		"labels: {" + flux + "prune: Disabled}":                                {kept: true},
		"annotations: {" + flux + "reconcile: disabled}":                       {kept: true, neverUpdated: true},
		"annotations: {" + flux + "ssa: Ignore}":                               {kept: true, neverUpdated: true},
		"annotations: {" + flux + "ssa: IfNotPresent}":                         {neverUpdated: true},
		"annotations: {" + flux + "force: enabled}":                            {recreated: true},
	} {
		o := index(t, secret(meta)).Objects[0]
		recreated, _ := o.Recreated()
		assert.Equal(t, want, marks{o.Kept() != "", recreated != "", o.NeverUpdated() != ""}, meta)
	}
}

func TestRegenerates(t *testing.T) {
	const generator = "dataFrom: [{sourceRef: {generatorRef: {kind: Password, name: a}}}]"
	for spec, want := range map[string]bool{"refreshPolicy: OnChange, " + generator: true, generator: false, "refreshPolicy: OnChange, dataFrom: [{extract: {}}]": false} {
		o := index(t, "{apiVersion: external-secrets.io/v1, kind: ExternalSecret, metadata: {name: a}, spec: {"+spec+"}}").Objects[0]
		assert.Equal(t, want, o.Regenerates(), spec)
	}
}

func TestCertManagerMakesTLSSecrets(t *testing.T) {
	for _, object := range []string{
		"apiVersion: networking.k8s.io/v1, kind: Ingress, spec: {ingressClassName: c, tls: [{secretName: s}]}",
		"apiVersion: gateway.networking.k8s.io/v1, kind: Gateway, spec: {gatewayClassName: c, listeners: [{tls: {certificateRefs: [{name: s}]}}]}",
	} {
		s := index(t, "{metadata: {name: a, annotations: {cert-manager.io/issuer: i}}, "+object+"}", "{metadata: {name: b}, "+object+"}")
		assert.Equal(t, []manifest.Ref{{Kind: graph.Secret, Name: "s"}}, s.Objects[0].Makes(), object)
		assert.Empty(t, s.Objects[1].Makes(), object)
	}
}

func TestFind(t *testing.T) {
	const hook = "annotations: {helm.sh/hook: pre-install}"
	tests := []struct {
		name, first, second, namespace string
		want                           int
	}{
		{"its own namespace", "", "namespace: prod", "prod", 1},
		{"one that names none", "namespace: test", "", "prod", 1},
		{"from an unknown namespace", "namespace: test", "", "", 1},
		{"not the hook", hook, "", "", 1},
		{"not the hook that names the namespace", "namespace: prod, " + hook, "", "prod", 1},
		{"the hook if there is no other", hook, "namespace: test", "prod", 0},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			s := index(t, secret(tt.first), secret(tt.second))
			assert.Same(t, s.Objects[tt.want], s.Find(manifest.Ref{Kind: graph.Secret, Namespace: tt.namespace, Name: "a"}))
		})
	}
}

func TestResolveInAnotherSet(t *testing.T) {
	const service = "{apiVersion: v1, kind: Service, metadata: {name: a}, spec: {selector: {app: a}, ports: [{targetPort: http}]}}"
	pod := func(app, spec string) *graph.Set {
		return index(t, "{apiVersion: v1, kind: Pod, metadata: {name: a, labels: {app: "+app+"}}, spec: {"+spec+"}}")
	}
	port := index(t, service).Objects[0].References()[1]
	assert.Equal(t, "spec.ports[0].targetPort", port.Path.String())
	assert.False(t, pod("a", "containers: [{ports: [{name: http}]}]").Resolve(port).Dangles())
	assert.False(t, pod("a", "initContainers: [{restartPolicy: Always, ports: [{name: http}]}]").Resolve(port).Dangles())
	assert.Equal(t, graph.NoPort, pod("a", "initContainers: [{ports: [{name: http}]}]").Resolve(port).Lack)
	assert.Equal(t, graph.NoMatch, pod("b", "containers: [{ports: [{name: http}]}]").Resolve(port).Lack)
}
