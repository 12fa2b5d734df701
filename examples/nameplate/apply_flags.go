package main

import (
	"context"
	"errors"
	"fmt"
	"os"
	"os/signal"
	"syscall"
	"time"

	"github.com/spf13/cobra"

	"github.com/nameplate/nameplate/triggers/rollout"
	"github.com/nameplate/nameplate/triggers/rollout/deploy"
)

// deployFlags are the flags of the commands that plan against a cluster.
type deployFlags struct {
	plan *planFlags
	opts deploy.Options
	wait bool
}

// addUpgradeFlags adds those that change the plan of an upgrade.
func (f *deployFlags) addUpgradeFlags(cmd *cobra.Command) {
	flags := cmd.Flags()
	flags.BoolVar(&f.opts.CreateNamespace, "create-namespace", false, "create the release's namespace if it does not exist")
	flags.BoolVar(&f.opts.ForceConflicts, "force-conflicts", false, "change fields that another manager owns")
	flags.BoolVar(&f.opts.TakeOver, "take-over", false, "adopt objects that exist; of a Helm release of this name, also take its fields and retire its record")
	flags.BoolVar(&f.opts.RerunMigrations, "rerun-migrations", false, "run migrations even if they have finished before")
}

func (f *deployFlags) addWaitFlags(cmd *cobra.Command) {
	cmd.Flags().BoolVar(&f.wait, "wait", true, "wait until the objects are ready; a migration is always awaited")
	cmd.Flags().DurationVar(&f.opts.Timeout, "timeout", 0, "limit of each wait (default 5m, and 30m for a migration)")
}

func addApplyFlags(cmd *cobra.Command) *deployFlags {
	f := &deployFlags{plan: addPlanFlags(cmd)}
	f.addUpgradeFlags(cmd)
	f.addWaitFlags(cmd)
	cmd.Flags().BoolVar(&f.opts.RollbackOnFailure, "rollback-on-failure", false, "return to the last deployed revision on a failure, unless a migration has completed or runs")
	return f
}

func (f *deployFlags) options() deploy.Options {
	opts := f.opts
	opts.Plan, opts.NoWait = f.plan.options(), !f.wait
	return opts
}

// run shows the progress and the end of an operation. The first Ctrl-C ends its context, and a second the process.
func (f *deployFlags) run(cmd *cobra.Command, release deploy.Release, operation func(context.Context, deploy.Options) (deploy.Result, error)) error {
	signal.Ignore(syscall.SIGPIPE) // a reader that has seen enough must not cut an upgrade short
	ctx, stop := signal.NotifyContext(cmd.Context(), os.Interrupt, syscall.SIGTERM, syscall.SIGHUP)
	defer stop()
	context.AfterFunc(ctx, func() { time.AfterFunc(time.Second, stop) }) // timeout(1) sends two signals at once

	display, opts := newDisplay(cmd, f.plan), f.options()
	opts.Progress = display.show
	result, err := operation(ctx, opts)
	state := fmt.Sprintf("deployed as revision %d", result.Revision)
	switch {
	case errors.Is(err, rollout.ErrBlocked) && result.Plan.Count(rollout.Blocked) > 0:
		return exitError{exitBlocked, "the plan is blocked, so nothing was written"}
	case err != nil:
		return clusterError(err)
	case cmd.Name() == "uninstall":
		state = "uninstalled"
	case !result.Written:
		state = fmt.Sprintf("unchanged, at revision %d", result.Revision)
	}
	_, _ = fmt.Fprintf(display.out, "Release %s is %s.\n", release, state)
	return nil
}
