package main

import (
	"cmp"
	"context"

	"github.com/spf13/cobra"

	"github.com/nameplate/nameplate/triggers/rollout/deploy"
)

func newDiffCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "diff RELEASE (-f VALUES | --manifests PATH)",
		Short: "Say what apply would do to a cluster",
		Long: `Diff plans an upgrade against the live objects and the server's dry run, so it sees drift, admission and the
rules of CRDs. It writes nothing. The actions are those of plan.

The exit status is 0 with no change, 1 with changes, 2 for bad input, 3 if anything is blocked, and 4 if the
cluster could not be reached.`,
		Example: `  nameplate diff shop -n prod -f values.yaml
  helm template shop ./chart --no-hooks | nameplate diff shop --manifests - -o markdown`,
		Args: releaseArg(0),
	}
	from, flags := addSourceFlags(cmd), &deployFlags{plan: addPlanFlags(cmd)}
	flags.addUpgradeFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s, err := from.open(cmd, args[0])
		if err != nil {
			return err
		}
		opts := flags.options()
		opts.Plan = append(opts.Plan, s.crds)
		plan, err := s.client.Diff(cmd.Context(), s.release, s.objects, opts)
		if err != nil {
			return clusterError(s.place(err))
		}
		return cmp.Or(flags.plan.print(cmd, plan), planStatus(plan))
	}
	return cmd
}

func newApplyCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "apply RELEASE (-f VALUES | --manifests PATH)",
		Short: "Install or upgrade a release",
		Long: `Apply prints the plan and, if nothing is blocked, records a revision in the cluster, runs any migration, applies
the objects, waits for them, and deletes those that the release no longer has. With no change it writes
nothing. After a failure or an interruption, the same command goes on.

` + clusterExitHelp,
		Example: `  nameplate apply shop -n prod -f values.yaml --create-namespace
  nameplate apply shop -n prod -f values.yaml --set defaults.image.tag=1.5.0 --rollback-on-failure
  kustomize build overlays/prod | nameplate apply shop -n prod --manifests -`,
		Args: releaseArg(0),
	}
	from, flags := addSourceFlags(cmd), addApplyFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		s, err := from.open(cmd, args[0])
		if err != nil {
			return err
		}
		return flags.run(cmd, s.release, func(ctx context.Context, opts deploy.Options) (deploy.Result, error) {
			opts.Plan = append(opts.Plan, s.crds)
			result, err := s.client.Apply(ctx, s.release, s.objects, opts)
			return result, s.place(err)
		})
	}
	return cmd
}
