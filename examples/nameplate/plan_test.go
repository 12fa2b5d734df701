package main

import (
	"bytes"
	"encoding/json"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nameplate/nameplate/render/manifest"
	"github.com/nameplate/nameplate/triggers/rollout"
)

const (
	planApplied, planNext = "../../triggers/rollout/testdata/applied.yaml", "../../triggers/rollout/testdata/next.yaml"

	planConfig = "{apiVersion: v1, kind: ConfigMap, metadata: {name: a}, data: {a: b}}\n"
	planClaim  = "{apiVersion: v1, kind: PersistentVolumeClaim, metadata: {name: data}}\n"
)

func planCommand(stdin string, args ...string) (status int, stdout, stderr string) {
	var out, errs bytes.Buffer
	status = run(append([]string{"plan"}, args...), strings.NewReader(stdin), &out, &errs)
	return status, out.String(), errs.String()
}

func TestPlanCommand(t *testing.T) {
	t.Chdir(t.TempDir())
	require.NoError(t, os.Mkdir("folder", 0o700))
	const mistyped = "apiVersion: v1\nkind: Secret\nmetadata: {name: s}\nstringData:\n  pin: " + secretPIN + "\n"
	for name, content := range map[string]string{
		"empty.yaml": "", "a.yaml": planConfig, "claim.yaml": planClaim,
		"list.json":     `{"apiVersion": "v1", "kind": "List", "items": [{"apiVersion": "v1", "kind": "ConfigMap", "metadata": {"name": "a"}, "data": {"a": "b"}}]}`,
		"folder/a.yaml": planConfig, "folder/b.yaml": planClaim + "---\n" + mistyped,
	} {
		require.NoError(t, os.WriteFile(name, []byte(content), 0o600))
	}
	runCommands(t, "plan", []commandCase{
		{"a.yaml list.json", "", 0, "Plan: no changes, 1 unchanged\n", ""},
		{"a.yaml a.yaml -o json", "", 0, "\"warnings\": []", ""},
		{"empty.yaml - -n prod", planConfig, 1, "create    ConfigMap prod/a\n", ""},
		{"claim.yaml a.yaml", "", 3, "way out: keep it in the new set", ""},
		{"claim.yaml a.yaml --allow-data-loss", "", 1, "delete    PersistentVolumeClaim data\n", ""},
		{"claim.yaml a.yaml --stages out", "", 3, "blocked", "wrote no stages"},
		{"claim.yaml a.yaml --allow-data-loss=false", "", 3, "--allow-data-loss=PersistentVolumeClaim/data", ""},
		{"claim.yaml a.yaml --allow-data-loss=Namespace/data", "", 3, "blocked", ""},
		{"claim.yaml a.yaml --allow-data-loss=persistentvolumeclaim/data --allow-data-loss=Namespace/a", "", 1, "delete", ""},
		{"claim.yaml a.yaml -n a --allow-data-loss=PersistentVolumeClaim/b/data", "", 3, "blocked", ""},
		{"claim.yaml a.yaml --allow-data-loss=data", "", 2, "", "give KIND/NAME"},
		{"claim.yaml a.yaml --allow-data-loss Namespace/a", "", 2, "", "with the equals sign"},
		{"a.yaml - --show-values", strings.Replace(planConfig, "a: b", "a: c", 1), 1, `data.a: "b" -> "c"`, ""},
		{"a.yaml a.yaml --kube-version 1.2", "", 2, "", "--kube-version: "},
		{"empty.yaml - --kube-version 1.34", "{apiVersion: v1, kind: Service, metadata: {name: 3d}, spec: {ports: [{port: 80}]}}", 3, "metadata.name", ""},
		{"a.yaml -", strings.Repeat("---\n"+strings.Replace(planConfig, "name: a", "name: a, uid: u", 1), 3), 2, "", "(and so in 2 more of the objects)"},
		{"a.yaml -", "", 2, "", "<stdin>: NEW has no objects"},
		{"a.yaml", "", 2, "", "plan needs two inputs"},
		{"- -", "", 2, "", "standard input (-) is given twice"},
		{"a.yaml a.yaml -o yaml", "", 2, "", "text, json, markdown"},
		{"absent.yaml a.yaml", "", 2, "", "absent.yaml: no such file"},
		{"a.yaml a.yaml --stages a.yaml", "", 2, "", "--stages: "},
		{"a.yaml -", planConfig + "---\nwords\n", 2, "", "<stdin>:3:1: this is not a Kubernetes object"},
		{"a.yaml -", mistyped, 2, "", "<stdin>:5:8: stringData.pin: is a number, but must be a string; put it in quotes\n"},
		{"folder a.yaml", "", 2, "", filepath.Join("folder", "b.yaml") + ":7:8: stringData.pin: is a number"},
		{"a.yaml -", "apiVersion: v1\nkind: List\nitems:\n- " + planConfig + "- " + planConfig, 2, "", "<stdin>:5:54: metadata.name: an earlier object"},
		{"- a.yaml", strings.Replace(planConfig, "name: a", "name: a, uid: u", 1), 2, "", "<stdin>:1:35: metadata: this is a live object"},
	})
}

func TestPlanJSON(t *testing.T) {
	status, stdout, stderr := planCommand("", planApplied, planNext, "-o", "json", "-n", "prod")
	assert.Equal(t, 3, status)
	assert.Contains(t, stderr, "blocked PersistentVolumeClaim prod/shop-uploads: spec.resources.requests.storage cannot shrink; change it back")
	type object struct {
		Kind, Namespace, Name, Action, Code string
		Fields                              []string
	}
	var plan struct{ Changes, Warnings []object }
	require.NoError(t, json.Unmarshal([]byte(stdout), &plan))
	const web, version = "spec.template.spec.containers[name=web]", `metadata.labels["app.kubernetes.io/version"]`
	assert.Equal(t, []object{
		{"ConfigMap", "prod", "shop-settings", "update", "", []string{"data.MODE", version}},
		{"Service", "prod", "shop-web", "update", "", []string{version}},
		{"Deployment", "prod", "shop-web", "roll", "", []string{"spec.replicas", web + ".env[name=TOKEN].value", web + ".image"}},
		{"Deployment", "prod", "shop-worker", "unchanged", "", []string{}},
		{"PersistentVolumeClaim", "prod", "shop-uploads", "blocked", "", []string{"spec.resources.requests.storage"}},
	}, plan.Changes)
	assert.Equal(t, []object{{Kind: "Deployment", Namespace: "prod", Name: "shop-worker", Code: "stale-config"}}, plan.Warnings)
	assert.Contains(t, stdout, `"summary": "2 -> 3"`)
}

func TestPlanLeadsWithWhatNeedsAttention(t *testing.T) {
	for format, order := range map[string]string{
		"text":     `^blocked .*way out.*\nwarning .*\nroll .*\nupdate .*\nupdate    1 object, labels only\n\nPlan: 1 blocked, 1 roll, 2 update, 1 unchanged; 1 warning\n$`,
		"markdown": `^### Plan: 1 blocked.*\*\*blocked\*\*.*way out.*\*\*warning\*\*.*\*\*roll\*\*.*\*\*update\*\*.*<details>.*Service shop-web.*</details>\n$`,
	} {
		_, stdout, _ := planCommand("", planApplied, planNext, "-o", format)
		assert.Regexp(t, "(?s)"+order, stdout)
		assert.NotRegexp(t, "\x1b|-token", stdout, "neither colour in a pipe nor an env value")
	}
}

func TestPlanKeepsUsersTextAsText(t *testing.T) {
	const name = `"a\e[2J\nb` + "`" + `<img src=x>|@all"`
	manifests := "{apiVersion: example.com/v1, kind: Widget, metadata: {name: " + name + "}}"
	_, stdout, _ := planCommand(manifests, os.DevNull, "-")
	assert.Contains(t, stdout, `Widget a\x1b[2J\nb`)

	_, stdout, _ = planCommand(manifests, os.DevNull, "-", "-o", "markdown")
	assert.Contains(t, stdout, "<code>Widget a&#92;x1b&#91;2J&#92;nb&#96;&#60;img src&#61;x&#62;&#124;&#64;all</code>\n")
}

func TestPlanWritesStages(t *testing.T) {
	const old, next = "../../triggers/rollout/testdata/migration-old.yaml", "../../triggers/rollout/testdata/migration-new.yaml"
	dir := filepath.Join(t.TempDir(), "stages")
	status, _, _ := planCommand("", old, next, "--stages", dir)
	require.Equal(t, 1, status)

	oldInput, err := readInput(nil, old)
	require.NoError(t, err)
	newInput, err := readInput(nil, next)
	require.NoError(t, err)
	stages, err := rollout.Stages(oldInput.Objects, newInput.Objects)
	require.NoError(t, err)
	for i, name := range []string{"1-stop.yaml", "2-migrate.yaml", "3-start.yaml"} {
		text, err := os.ReadFile(filepath.Join(dir, name))
		require.NoError(t, err)
		objects, err := manifest.Read(name, text)
		require.NoError(t, err)
		assert.Equal(t, stages[i].Objects, objects)
		assert.Equal(t, i < 2, bytes.Contains(text, []byte("no rollback target")))
		info, err := os.Stat(filepath.Join(dir, name))
		require.NoError(t, err)
		assert.Equal(t, os.FileMode(0o600), info.Mode())
	}

	status, _, _ = planCommand("", next, next, "--stages", dir)
	require.Equal(t, 0, status)
	left, err := filepath.Glob(filepath.Join(dir, "*"))
	require.NoError(t, err)
	assert.Equal(t, []string{filepath.Join(dir, "3-start.yaml")}, left, "the stages of the last upgrade must go")
}

func TestPlanReportsNoStageThatItCouldNotWrite(t *testing.T) {
	if os.Geteuid() <= 0 {
		t.Skip("a folder's mode does not stop this user")
	}
	dir := filepath.Join(t.TempDir(), "stages")
	require.NoError(t, os.Mkdir(dir, 0o500))
	status, _, stderr := planCommand("{apiVersion: v1, kind: ConfigMap, metadata: {name: a}}", os.DevNull, "-", "--stages", dir)
	assert.Equal(t, 2, status)
	assert.Contains(t, stderr, "give a folder that you can write to")
	assert.NotContains(t, stderr, "wrote")
}
