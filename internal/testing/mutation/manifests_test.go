package mutation_test

import (
	"os"
	"path/filepath"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/nameplate/nameplate/internal/testing/rulecases"
	"github.com/nameplate/nameplate/internal/testing/upgradecases"
	"github.com/nameplate/nameplate/labels"
	"github.com/nameplate/nameplate/naming"
	"github.com/nameplate/nameplate/render"
	"github.com/nameplate/nameplate/render/check"
	"github.com/nameplate/nameplate/render/importer"
	"github.com/nameplate/nameplate/render/manifest"
	"github.com/nameplate/nameplate/render/stamp"
	"github.com/nameplate/nameplate/triggers/rollout"
)

type objects = []*unstructured.Unstructured

// readFiles gives the text of the files that match the patterns, which start at the top of the module.
func readFiles(t *testing.T, patterns ...string) (texts [][]byte) {
	for _, pattern := range patterns {
		names, err := filepath.Glob(filepath.Join("../../..", pattern))
		require.NoError(t, err)
		require.NotEmpty(t, names, pattern)
		for _, name := range names {
			text, err := os.ReadFile(name)
			require.NoError(t, err)
			texts = append(texts, text)
		}
	}
	return texts
}

// manifestSets gives whole releases, and sets of one object with a CRD.
func manifestSets(t *testing.T) (releases, singles []objects) {
	for _, text := range readFiles(t, "examples/*/golden/*.yaml", "render/importer/testdata/chart.yaml", "triggers/rollout/testdata/applied.yaml") {
		set, err := manifest.Read("", text)
		require.NoError(t, err)
		releases = append(releases, set)
	}
	crd, err := rulecases.CRD()
	require.NoError(t, err)
	cases, err := rulecases.All()
	require.NoError(t, err)
	for _, c := range cases {
		if singles = append(singles, objects{c.Object}); c.Object.GroupVersionKind().Group == crd.Object["spec"].(map[string]any)["group"] {
			singles = append(singles, objects{c.Object, crd})
		}
	}
	for _, c := range upgradecases.All(t) {
		singles = append(singles, objects{c.New})
	}
	return releases, singles
}

func TestManifestsCauseNoPanic(t *testing.T) {
	releases, singles := manifestSets(t)
	var corpus []map[string]any
	for _, u := range slices.Concat(slices.Concat(releases, singles)...) {
		corpus = append(corpus, u.Object)
	}
	m := newMutator(corpus)
	mutateOne := func(set objects) objects {
		set, i := slices.Clone(set), m.IntN(len(set))
		if set[i] = (&unstructured.Unstructured{Object: m.mutate(set[i].Object)}); m.IntN(4) == 0 { // a version with no schema
			set[i].SetAPIVersion(set[i].GetAPIVersion() + "beta9")
		}
		return set
	}
	for round := range *rounds {
		old := pick(m, singles)
		if round%20 == 0 {
			old = pick(m, releases)
		}
		if m.IntN(2) == 0 {
			old = mutateOne(old)
		}
		next := mutateOne(old)
		version, _, _ := manifest.ParseKubeVersion(pick(m, []string{"", "1.33", "1.37"}))
		survives(t, map[string]any{"old": old, "new": next, "version": version.String()}, func() {
			check.Objects(next, check.KubeVersion(version))
			for _, pair := range [][2]objects{{old, next}, {next, old}, {next, next}, {next, nil}, {nil, next}} {
				result, _ := rollout.Plan(pair[0], pair[1], rollout.KubeVersion(version), rollout.ShowValues())
				_ = result.Text() + result.Markdown()
			}
			_, _ = rollout.Stages(old, next)
			_, _ = importer.Import(render.Release{Name: "a"}, next)
			stampCopies(next)
		})
	}
}

func stampCopies(set objects) {
	var copies objects
	for _, u := range set {
		copies = append(copies, u.DeepCopy())
	}
	_ = stamp.RemoveVersions(copies)
	_ = stamp.Triggers(copies, "key")
	for _, u := range copies {
		_ = stamp.Object(u, labels.Spec{Release: naming.Release{App: "shop", Name: "a"}, Component: "web"})
	}
}
