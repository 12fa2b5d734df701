package main

import (
	"bytes"
	"fmt"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nameplate/nameplate/render/manifest"
	"github.com/nameplate/nameplate/triggers/rollout/deploy"
)

// What these commands do in a cluster is tested in internal/testing/cluster/deploy.
func TestClusterCommandsThatGetNoFurther(t *testing.T) {
	server := httptest.NewServer(http.HandlerFunc(func(w http.ResponseWriter, _ *http.Request) { w.WriteHeader(http.StatusUnauthorized) }))
	defer server.Close()
	kubeconfig := filepath.Join(t.TempDir(), "kubeconfig")
	require.NoError(t, os.WriteFile(kubeconfig, fmt.Appendf(nil, `
current-context: a
contexts: [{name: a, context: {cluster: a}}]
clusters: [{name: a, cluster: {server: %q}}]`, server.URL), 0o600))
	t.Setenv("KUBECONFIG", kubeconfig)

	const values, hook = "app: {name: a}\nparts: {web: {image: a:1}}", "apiVersion: v1\nkind: Pod\nmetadata:\n  name: a\n  annotations: {helm.sh/hook: test}"
	runCommands(t, "", []commandCase{
		{args: "apply", status: 2, stderr: "needs the release's name"},
		{args: "apply a", status: 2, stderr: "give either values"},
		{args: "diff a -f - --manifests x.yaml", status: 2, stderr: "give either values"},
		{args: "apply a -set=a.b=" + secretPIN, status: 2, stderr: "unknown shorthand flag"},
		{args: "apply a ---set=a.b=" + secretPIN, status: 2, stderr: "bad flag syntax: ---set;"},
		{args: "apply a --manifests -", status: 2, stderr: "no objects"},
		{args: "apply a --manifests -", stdin: hook, status: 2, stderr: "<stdin>:5:3: metadata.annotations: this is a hook"},
		{args: "apply a -f - --set parts.web.replica=2", stdin: values, status: 2, stderr: "replica"},
		{args: "apply a -f - --crds -", stdin: values, status: 2, stderr: "standard input (-) is given twice"},
		{args: "diff a --manifests - --crds -", status: 2, stderr: "standard input (-) is given twice"},
		{args: "apply a -f -", stdin: values, status: 4, stderr: "reaching the cluster"},
		{args: "diff a -f - --context none", stdin: values, status: 4, stderr: `"none"`},
		{args: "rollback a first", status: 2, stderr: "REVISION is a number"},
		{args: "uninstall A", status: 2, stderr: "not a valid release name"},
		{args: "status a", status: 4, stderr: "Unauthorized"},
		{args: "list", status: 4, stderr: "Unauthorized"},
	})
}

func TestDisplayRedrawsWithinTheScreen(t *testing.T) {
	var out bytes.Buffer
	d := &display{out: &out, size: func() (int, int) { return 24, 4 }}
	show := func(kind deploy.EventType, name string) string {
		out.Reset()
		d.show(deploy.Event{Type: kind, Ref: manifest.Ref{Kind: "Pod", Name: name}, Message: "a long message"})
		return out.String()
	}
	assert.Empty(t, show(deploy.Applied, "a"))
	assert.Equal(t, "waiting Pod a: a long m\n", show(deploy.Waiting, "a"))
	show(deploy.Waiting, "b")
	assert.Equal(t, "\r\x1b[2A\x1b[Jwaiting Pod a: a long m\nwaiting Pod b: a long m\nand 1 more\n", show(deploy.Waiting, "c"))
	assert.Equal(t, "\r\x1b[3A\x1b[Jready Pod a: a long message\nwaiting Pod b: a long m\nwaiting Pod c: a long m\n", show(deploy.Ready, "a"))
}
