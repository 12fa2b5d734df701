package main

import (
	"cmp"
	"errors"
	"slices"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/nameplate/nameplate/render"
	"github.com/nameplate/nameplate/render/manifest"
	"github.com/nameplate/nameplate/triggers/rollout"
	"github.com/nameplate/nameplate/triggers/rollout/deploy"
)

// sourceFlags say where diff and apply get their objects: from values, or from manifests.
type sourceFlags struct {
	cluster   *clusterFlags
	values    *renderFlags
	kube      *kubeFlags
	manifests []string
}

func addSourceFlags(cmd *cobra.Command) *sourceFlags {
	f := &sourceFlags{cluster: addClusterFlags(cmd), values: addRenderFlags(cmd), kube: addKubeFlags(cmd)}
	cmd.Flags().Lookup("kube-version").Usage = "version of Kubernetes to render for (default: the server's)"
	cmd.Flags().StringArrayVar(&f.manifests, "manifests", nil, "`path` of a file or folder of manifests, or - for standard input, in place of values; can be repeated")
	return f
}

// source is a release's objects, and the client to deploy them with.
type source struct {
	client  *deploy.Client
	release deploy.Release
	objects []*unstructured.Unstructured
	crds    rollout.Option
	input   *manifest.Input // nil for values
}

// open gives the faults of the input before a failure to reach the cluster.
func (f *sourceFlags) open(cmd *cobra.Command, name string) (s source, err error) {
	if f.values.given() == (f.manifests != nil) || f.manifests != nil && cmd.Flags().Changed("templates") {
		return s, errors.New("give either values, with -f values.yaml, or --manifests PATH")
	}
	version, crds, err := f.kube.read(cmd, slices.Concat(f.values.files, f.manifests))
	if err != nil {
		return s, err
	}
	var unreachable error
	s.crds = rollout.CRDs(crds...)
	s.client, s.release, unreachable = f.cluster.connect(name)
	if f.manifests != nil {
		s.input, err = readInput(cmd.InOrStdin(), f.manifests...)
		s.objects = s.input.Objects
		return s, cmp.Or(err, unreachable)
	}
	if unreachable == nil && version == (manifest.KubeVersion{}) {
		version, err = s.client.KubeVersion(cmd.Context())
		unreachable = clusterError(err)
	}
	rendered, err := f.values.render(render.Release{Name: name, Namespace: cmp.Or(s.release.Namespace, "default")}, cmd.InOrStdin(),
		render.WithKubeVersion(version), render.WithCRDs(crds))
	if err != nil {
		return s, err
	}
	s.objects = rendered.Objects()
	return s, unreachable
}

// place gives the faults of manifests their place in the files.
func (s source) place(err error) error {
	faults, _ := errors.AsType[rollout.InputErrors](err)
	ofLiveObject := func(f rollout.InputError) bool { return f.Side != rollout.New || f.Index >= len(s.objects) }
	if s.input == nil || slices.ContainsFunc(faults, ofLiveObject) {
		return err
	}
	return placeErrors(err, nil, s.input)
}
