package render

import (
	"io/fs"
	"regexp"
	"strings"
	"testing"
	"text/template"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nameplate/nameplate/labels"
	"github.com/nameplate/nameplate/naming"
	"github.com/nameplate/nameplate/render/values"
	"github.com/nameplate/nameplate/templates"
	"github.com/nameplate/nameplate/triggers"
)

// renderThrough renders as another tool would: with templates.FS and these functions alone.
func renderThrough(t *testing.T, funcs template.FuncMap, text string) string {
	t.Helper()
	builtin, err := template.New("").Option("missingkey=error").Funcs(funcs).ParseFS(templates.FS, "*")
	require.NoError(t, err)
	v, err := values.Load(values.Source{Data: []byte("app: {name: shop}\ndefaults: {image: 'shop:1'}\n" + text)})
	require.NoError(t, err)
	result, err := (&Renderer{builtin: builtin}).Render(Release{Name: "a-crds"}, v)
	require.NoError(t, err)
	return string(result.YAML())
}

func TestTemplatesCallTheRules(t *testing.T) {
	wrongText := func(...any) string { return "wrong" }
	wrongSet := func(...any) map[string]string { return map[string]string{"wrong": "x"} }
	wrong := template.FuncMap{
		"fullname": wrongText, "companion": wrongText, "name": wrongText, "triggerHash": wrongText,
		"labels": wrongSet, "podTemplateLabels": wrongSet, "selectorLabels": wrongSet,
	}
	const follower = "configMaps: {c: {}}\nparts: {p: {envChangeTrigger: c, "
	tests := []struct{ name, values, calls string }{
		{"Deployment", follower + "}}", "fullname name labels podTemplateLabels selectorLabels triggerHash"},
		{"StatefulSet", follower + "kind: StatefulSet}}", "fullname name labels podTemplateLabels selectorLabels triggerHash"},
		{"DaemonSet", follower + "kind: DaemonSet}}", "fullname name labels podTemplateLabels selectorLabels triggerHash"},
		{"Job", follower + "kind: Job}}", "fullname name labels podTemplateLabels triggerHash"},
		{"CronJob", follower + "kind: CronJob, spec: {schedule: '@daily'}}}", "fullname name labels podTemplateLabels triggerHash"},
		{"companion", "companion: {suffix: crds}\nconfigMaps: {c: {}}", "companion name labels"},
		{"pinned part", "parts: {p: {name: pinned, ports: {http: 80}}}", "name labels podTemplateLabels selectorLabels"},
	}
	for _, tt := range tests {
		t.Run(tt.name, func(t *testing.T) {
			right := renderThrough(t, builtinFuncs(), tt.values)
			require.Equal(t, right, renderThrough(t, FuncMap(), tt.values))
			var calls []string
			for name, function := range wrong {
				funcs := builtinFuncs()
				funcs[name] = function
				if renderThrough(t, funcs, tt.values) != right {
					calls = append(calls, name)
				}
			}
			assert.ElementsMatch(t, strings.Fields(tt.calls), calls)
		})
	}
}

// text/template cannot indent a partial, so cronjob.yaml has a copy of "pod".
func TestCronJobHasTheSamePod(t *testing.T) {
	indents := regexp.MustCompile(`(?m)^ +|(yaml|fields) \d+`)
	pod := func(file, start string) string {
		text, err := fs.ReadFile(templates.FS, file)
		require.NoError(t, err)
		_, rest, found := strings.Cut(indents.ReplaceAllString(string(text), "$1"), start)
		require.True(t, found)
		return rest
	}
	assert.Equal(t, pod("_pod.tpl", `{{- define "pod" }}`), pod("cronjob.yaml", "template:")+"{{- end }}\n")
}

func TestFuncMapTakesATemplatesOwnData(t *testing.T) {
	data := map[string]any{
		"Kind": "CronJob", "Typed": naming.Service, "Parts": []string{"web", "db"},
		"Spec": labels.Spec{Release: naming.Release{App: "shop", Name: "a"}, Own: map[string]string{"tier": "front"}},
	}
	tests := []struct{ text, want, fault string }{
		{text: `{{ name .Kind (repeat 60 "a") | len }} {{ scalar .Typed }}`, want: "52 Service"},
		{text: `{{ fullname (dict "app" "shop" "name" "a") }}`, want: "a-shop"},
		{text: `{{ digest (dict "a" "b") | trunc 8 }}`, want: triggers.Digest(map[string]string{"a": "b"})[:8]},
		{text: `{{ digest (dict "a" (b64dec "/w==")) }}`, want: triggers.Digest(map[string]string{"a": "\xff"})},
		{text: `{{ triggerHash (dict "a" "1" "b" "2") "web" (list "a") "b" }}`, want: triggers.Digest(map[string]string{"a": "1", "b": "2"})},
		{text: `{{ range .Parts }}{{ selectorLabels (dict "Release" $.Spec.Release "Component" .) | values }}{{ end }}`, want: "[web a shop][db a shop]"},
		{text: `{{ range .Parts }}{{ pick (labels (merge (dict "Component" .) $.Spec)) "tier" "app.kubernetes.io/component" | values }}{{ end }}`, want: "[web front][db front]"},
		{text: `{{ labels (dict "Componnet" "web") }}`, fault: `labels.Spec has no field "Componnet"`},
		{text: `{{ digest (dict "port" 80) }}`, fault: "toString makes text of a number"},
		{text: `{{ name nil "a" }}`, fault: "there is no value"},
	}
	for _, tt := range tests {
		t.Run(tt.text, func(t *testing.T) {
			var out strings.Builder
			err := template.Must(template.New("").Funcs(FuncMap()).Parse(tt.text)).Execute(&out, data)
			if tt.fault != "" {
				require.ErrorContains(t, err, tt.fault)
				return
			}
			require.NoError(t, err)
			assert.Equal(t, tt.want, out.String())
		})
	}
}
