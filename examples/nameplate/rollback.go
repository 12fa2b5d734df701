package main

import (
	"context"
	"fmt"
	"strconv"

	"github.com/spf13/cobra"

	"github.com/nameplate/nameplate/triggers/rollout/deploy"
)

func newRollbackCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "rollback RELEASE [REVISION]",
		Short: "Return a release to an earlier revision",
		Long: `Rollback applies the objects of an earlier revision as a new one. Without REVISION that is the last deployed
one if a later one has failed, and otherwise the one that was deployed before. It runs no migration, does not
undo what one has done to the data, and keeps newer claims.

` + clusterExitHelp,
		Example: "  nameplate rollback shop -n prod\n  nameplate rollback shop 3 -n prod",
		Args:    releaseArg(1),
	}
	flags := addApplyFlags(cmd)
	for _, name := range [...]string{"create-namespace", "rerun-migrations", "rollback-on-failure"} { // so that one list of flags serves both
		cobra.CheckErr(cmd.Flags().MarkHidden(name))
	}
	var revision int
	cmd.PreRunE = func(_ *cobra.Command, args []string) (err error) {
		if len(args) > 1 {
			if revision, err = strconv.Atoi(args[1]); err != nil || revision < 1 {
				return fmt.Errorf("REVISION is a number from 1 up; see `nameplate history %s`", args[0])
			}
		}
		return nil
	}
	return runOnCluster(cmd, func(client *deploy.Client, release deploy.Release) error {
		return flags.run(cmd, release, func(ctx context.Context, opts deploy.Options) (deploy.Result, error) {
			return client.Rollback(ctx, release, revision, opts)
		})
	})
}
