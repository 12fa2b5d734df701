package main

import (
	"cmp"
	"errors"
	"fmt"

	"github.com/spf13/cobra"

	"github.com/nameplate/nameplate/render/diag"
	"github.com/nameplate/nameplate/render/manifest"
	"github.com/nameplate/nameplate/triggers/rollout"
)

func newPlanCommand() *cobra.Command {
	var flags *planFlags
	var cluster *kubeFlags
	var namespace, stages string
	cmd := &cobra.Command{
		Use:   "plan OLD NEW",
		Short: "Say which pods an upgrade replaces, and what the API server will refuse",
		Long: `Plan compares the manifests that were applied last with those about to be, whoever rendered them.
It predicts server-side apply and needs no cluster. OLD and NEW are each a YAML or JSON file, a folder
of them, or - for standard input. An empty OLD is a first install; an empty NEW is bad input.

Each object gets one action:
  unchanged  the same, once the server's defaults and spellings are allowed for
  create     only in NEW
  delete     only in OLD
  keep       only in OLD, and marked to stay in the cluster
  update     changed in place; no pod is replaced
  roll       its pods are replaced
  deferred   its pod template changes, but no pod is replaced now
  blocked    the server will refuse it, it belongs to another release, it loses data, or pods need what it removes

The exit status is 0 with no change, 1 with changes, 2 for bad input and 3 if anything is blocked.`,
		Example: `  nameplate plan applied.yaml next.yaml
  nameplate render shop -f values.yaml | nameplate plan applied.yaml - -o markdown
  nameplate plan <(helm get manifest shop) <(helm template shop ./chart --no-hooks)
  nameplate plan applied.yaml next.yaml --stages stages/`,
		Args: func(_ *cobra.Command, paths []string) error {
			if len(paths) > 2 && flags.dataLoss.all {
				return errors.New("plan needs two inputs, OLD and NEW; to name an object, write --allow-data-loss=KIND/NAME, with the equals sign")
			}
			if len(paths) != 2 {
				return fmt.Errorf("plan needs two inputs, OLD and NEW, and got %d; for a first install give an empty file as OLD", len(paths))
			}
			return nil
		},
		RunE: func(cmd *cobra.Command, paths []string) error {
			version, crds, err := cluster.read(cmd, paths)
			if err != nil {
				return err
			}
			return runPlan(cmd, flags, paths, stages, append(flags.options(), rollout.InNamespace(namespace), rollout.KubeVersion(version), rollout.CRDs(crds...)))
		},
	}
	flags, cluster = addPlanFlags(cmd), addKubeFlags(cmd)
	cmd.Flags().StringVarP(&namespace, "namespace", "n", "", "namespace of the objects that name none")
	cmd.Flags().StringVar(&stages, "stages", "", "write the stages of the upgrade to `DIR`: 1-stop.yaml, 2-migrate.yaml, 3-start.yaml")
	cobra.CheckErr(cmd.MarkFlagDirname("stages"))
	return cmd
}

func runPlan(cmd *cobra.Command, flags *planFlags, paths []string, stagesDir string, opts []rollout.Option) error {
	old, oldErr := readInput(cmd.InOrStdin(), paths[0])
	next, newErr := readInput(cmd.InOrStdin(), paths[1])
	if err := errors.Join(oldErr, newErr); err != nil {
		return err
	}
	if len(next.Objects) == 0 {
		return fmt.Errorf("%s: NEW has no objects, which is what a renderer that failed leaves; check the command that wrote it", inputName(paths[1]))
	}
	result, err := rollout.Plan(old.Objects, next.Objects, opts...)
	if err != nil {
		return placeErrors(err, old, next)
	}
	if stagesDir != "" {
		stages, err := rollout.Stages(old.Objects, next.Objects, opts...)
		if errors.Is(err, rollout.ErrBlocked) {
			cmd.PrintErrln("wrote no stages, because the plan is blocked")
		} else if err != nil {
			return placeErrors(err, old, next)
		} else if err := writeStages(stagesDir, stages, cmd.ErrOrStderr()); err != nil {
			return err
		}
	}
	return cmp.Or(flags.print(cmd, result), planStatus(result))
}

// placeErrors gives the faults of objects at their file, line and column, and one that many objects have once.
func placeErrors(err error, old, next *manifest.Input) error {
	faults, ok := errors.AsType[rollout.InputErrors](err)
	if !ok {
		return err
	}
	var errs diag.Errors
	first, more := map[diag.Error]*diag.Error{}, map[*diag.Error]int{}
	for _, f := range faults {
		in, placed := next, &diag.Error{Path: f.Path, Problem: f.Problem, Fix: f.Fix}
		if f.Side == rollout.Old {
			in = old
		}
		same := diag.Error{File: string(f.Side), Path: f.Path, Problem: f.Problem}
		if first[same] != nil {
			more[first[same]]++
			continue
		}
		placed.File, placed.Line, placed.Column = in.Position(in.Objects[f.Index], f.Path)
		first[same], errs = placed, append(errs, placed)
	}
	for placed, count := range more {
		placed.Problem += fmt.Sprintf(" (and so in %d more of the objects)", count)
	}
	return errs
}
