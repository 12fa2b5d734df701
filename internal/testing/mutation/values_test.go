package mutation_test

import (
	"encoding/json"
	"testing"

	"github.com/stretchr/testify/require"
	"sigs.k8s.io/yaml"

	"github.com/nameplate/nameplate/render"
	"github.com/nameplate/nameplate/render/check"
	"github.com/nameplate/nameplate/render/manifest"
	"github.com/nameplate/nameplate/render/values"
)

func TestValuesCauseNoPanic(t *testing.T) {
	var corpus []map[string]any
	for _, text := range readFiles(t, "examples/*/values.yaml", "internal/testing/released/testdata/*.yaml", "render/importer/testdata/values.yaml") {
		var document map[string]any
		require.NoError(t, yaml.Unmarshal(text, &document))
		corpus = append(corpus, document)
	}
	oldest, _, err := manifest.ParseKubeVersion("1.33")
	require.NoError(t, err)
	anyVersion, err := render.New()
	require.NoError(t, err)
	oneVersion, err := render.New(render.WithKubeVersion(oldest))
	require.NoError(t, err)

	m, rendered := newMutator(corpus), 0
	for range *rounds {
		document := pick(m, corpus)
		layers := []map[string]any{document, m.mutate(document)}[m.IntN(2):]
		renderer := pick(m, []*render.Renderer{anyVersion, oneVersion})
		var sources []values.Source
		for _, layer := range layers {
			text, err := json.Marshal(layer)
			require.NoError(t, err)
			sources = append(sources, values.Source{Data: text})
		}
		survives(t, layers, func() {
			v, err := values.Load(sources...)
			if err != nil {
				return
			}
			_, _ = json.Marshal(v.DeepCopy())
			if result, err := renderer.Render(render.Release{Name: "a", Namespace: "prod"}, v); err == nil {
				check.Objects(result.Objects())
				rendered++
			}
		})
	}
	require.Greater(t, rendered, *rounds/10, "too few mutations reach the end of a render")
}
