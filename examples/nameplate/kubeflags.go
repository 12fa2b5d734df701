package main

import (
	"fmt"
	"slices"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/nameplate/nameplate/render/manifest"
)

// kubeFlags say what cluster the manifests are for.
type kubeFlags struct {
	version string
	crds    []string
}

func addKubeFlags(cmd *cobra.Command) *kubeFlags {
	f := &kubeFlags{}
	cmd.Flags().StringVar(&f.version, "kube-version", "", "version of Kubernetes, such as 1.34 (default: any that is supported)")
	cmd.Flags().StringArrayVar(&f.crds, "crds", nil, "file or folder with the cluster's CustomResourceDefinitions; can be repeated")
	return f
}

// read gives the version and the CRDs. A note on the version goes to standard error. It is given the paths of the
// command's other inputs, since only one of them all can be standard input.
func (f *kubeFlags) read(cmd *cobra.Command, inputs []string) (version manifest.KubeVersion, crds []*unstructured.Unstructured, err error) {
	if err := stdinOnce(slices.Concat(inputs, f.crds)); err != nil {
		return version, nil, err
	}
	version, note, err := manifest.ParseKubeVersion(f.version)
	if err != nil {
		return version, nil, fmt.Errorf("--kube-version: %w", err)
	}
	if note != "" {
		cmd.PrintErrln("note:", note)
	}
	for _, path := range f.crds {
		in, err := readInput(cmd.InOrStdin(), path)
		if err != nil {
			return version, nil, err
		}
		if !slices.ContainsFunc(in.Objects, func(o *unstructured.Unstructured) bool { return o.GetKind() == "CustomResourceDefinition" }) {
			return version, nil, fmt.Errorf("--crds: %s has no CustomResourceDefinition; give the output of `kubectl get crds -o yaml`, or the files that install them", inputName(path))
		}
		crds = append(crds, in.Objects...)
	}
	return version, crds, nil
}
