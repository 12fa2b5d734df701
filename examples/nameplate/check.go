package main

import (
	"errors"
	"fmt"
	"io"

	"github.com/spf13/cobra"

	"github.com/nameplate/nameplate/render/check"
	"github.com/nameplate/nameplate/render/manifest"
)

type checkFlags struct {
	namespace, prefix string
	ignore            []string
	failOn            format
	output            *format
	kube              *kubeFlags
}

func newCheckCommand() *cobra.Command {
	flags := checkFlags{failOn: format{name: "error", choices: []string{"error", "warning"}}}
	cmd := &cobra.Command{
		Use:   "check FILE...",
		Short: "Find invalid values, wrong selectors and missing references in any manifests",
		Long: `Check reads manifests, whoever rendered them, and needs no cluster. Each FILE is one release:
a YAML or JSON file, a folder of them, or - for standard input. Several releases are also checked
against each other. Files that are pieces of one release, as dir/*.yaml gives them, count as one.

The exit status is 0 with no findings or only warnings, 1 with an error, and 2 for bad input.`,
		Example: `  helm template shop ./chart | nameplate check -
  nameplate check team-a.yaml team-b.yaml -o json
  nameplate check manifests --fail-on warning --ignore moving-tag:Job/smoke -o sarif`,
		Args: func(_ *cobra.Command, paths []string) error {
			if len(paths) == 0 {
				return errors.New("check needs manifests; give a file, a folder, or - for standard input")
			}
			return nil
		},
		RunE: flags.run,
	}
	flags.output, flags.kube = addFormatFlag(cmd, "text", "json", "sarif"), addKubeFlags(cmd)
	cmd.Flags().StringVarP(&flags.namespace, "namespace", "n", "", "namespace of the objects that name none")
	cmd.Flags().StringVar(&flags.prefix, "name-prefix", "", "require that every object's name starts with this")
	cmd.Flags().StringSliceVar(&flags.ignore, "ignore", nil, "leave out the findings with this `CODE[:KIND/NAME]`; can be repeated")
	cmd.Flags().Var(&flags.failOn, "fail-on", "the least `severity` that counts as an error: error or warning")
	return cmd
}

func (f *checkFlags) run(cmd *cobra.Command, paths []string) error {
	opts, err := f.options(cmd, paths)
	if err != nil {
		return err
	}
	releases, inputs, err := readReleases(paths, cmd.InOrStdin())
	if err != nil {
		return err
	}
	findings := check.Releases(check.JoinFiles(releases), append(opts, check.Positions(inputs...))...)
	switch out := cmd.OutOrStdout(); f.output.name {
	case "json":
		err = writeJSON(out, map[string]check.Findings{"findings": append(check.Findings{}, findings...)})
	case "sarif":
		_, err = out.Write(findings.SARIF())
	default:
		objects := 0
		for _, release := range releases {
			objects += len(release.Objects)
		}
		_, err = io.WriteString(out, findings.Text(objects))
	}
	if err == nil && len(findings.Errors()) > 0 {
		return exitError{status: exitFindings}
	}
	return err
}

func (f *checkFlags) options(cmd *cobra.Command, paths []string) ([]check.Option, error) {
	version, crds, err := f.kube.read(cmd, paths)
	opts := []check.Option{
		check.Namespace(f.namespace), check.NamePrefix(f.prefix), check.KubeVersion(version), check.CRDs(crds...),
		check.FailOn(check.Severity(f.failOn.name)),
	}
	for _, text := range f.ignore {
		waiver, err := check.ParseWaiver(text)
		if err != nil {
			return nil, fmt.Errorf("--ignore: %w", err)
		}
		opts = append(opts, check.Ignore(waiver))
	}
	return opts, err
}

// readReleases refuses an input with no objects, which is what a renderer that failed leaves in a pipe.
func readReleases(paths []string, stdin io.Reader) (releases []check.Release, inputs []*manifest.Input, err error) {
	errs := make([]error, len(paths))
	for i, path := range paths {
		in, err := readInput(stdin, path)
		if errs[i] = err; err == nil && len(in.Objects) == 0 {
			errs[i] = fmt.Errorf("%s: there are no objects to check; give rendered manifests", inputName(path))
		}
		releases, inputs = append(releases, check.Release{Name: inputName(path), Objects: in.Objects}), append(inputs, in)
	}
	return releases, inputs, errors.Join(errs...)
}
