package main

import (
	"context"

	"github.com/spf13/cobra"

	"github.com/nameplate/nameplate/triggers/rollout/deploy"
)

func newUninstallCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "uninstall RELEASE",
		Short: "Delete the objects and the record of a release",
		Long: `Uninstall deletes the objects that the release's record lists and that are still its own. It leaves claims,
namespaces and CRDs unless --allow-data-loss is given, and always what is marked to keep.

` + clusterExitHelp,
		Example: "  nameplate uninstall shop -n prod",
		Args:    releaseArg(0),
	}
	flags := &deployFlags{plan: addPlanFlags(cmd)}
	flags.addWaitFlags(cmd)
	cmd.Flags().Lookup("wait").Usage = "wait until claims and custom resources are gone"
	cmd.Flags().Lookup("timeout").Usage = "limit of each wait (default 5m)"
	return runOnCluster(cmd, func(client *deploy.Client, release deploy.Release) error {
		return flags.run(cmd, release, func(ctx context.Context, opts deploy.Options) (deploy.Result, error) {
			return client.Uninstall(ctx, release, opts)
		})
	})
}
