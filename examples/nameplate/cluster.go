package main

import (
	"errors"
	"fmt"

	"github.com/spf13/cobra"
	"k8s.io/client-go/tools/clientcmd"

	"github.com/nameplate/nameplate/render/diag"
	"github.com/nameplate/nameplate/triggers/rollout"
	"github.com/nameplate/nameplate/triggers/rollout/deploy"
)

const clusterExitHelp = `The exit status is 0 when done, 2 for bad input, 3 if the plan is blocked and nothing was written, and 4 if
the cluster could not be reached or the work failed.`

// clusterFlags find the cluster and the namespace as kubectl does.
type clusterFlags struct {
	kubeconfig string
	overrides  clientcmd.ConfigOverrides
}

func addClusterFlags(cmd *cobra.Command) *clusterFlags {
	f, flags := &clusterFlags{}, cmd.Flags()
	flags.StringVar(&f.kubeconfig, "kubeconfig", "", "kubeconfig `file` (default: $KUBECONFIG, then ~/.kube/config)")
	flags.StringVar(&f.overrides.CurrentContext, "context", "", "`name` of the kubeconfig's context to use")
	flags.StringVarP(&f.overrides.Context.Namespace, "namespace", "n", "", "the release's `namespace` (default: the context's)")
	flags.StringVar(&f.overrides.AuthInfo.Impersonate, "as", "", "`user` to impersonate")
	flags.StringArrayVar(&f.overrides.AuthInfo.ImpersonateGroups, "as-group", nil, "`group` to impersonate; can be repeated")
	cmd.ValidArgsFunction = cobra.NoFileCompletions
	return f
}

// connect reads the kubeconfig. It does not contact the cluster.
func (f *clusterFlags) connect(name string) (client *deploy.Client, release deploy.Release, err error) {
	rules := clientcmd.NewDefaultClientConfigLoadingRules()
	rules.ExplicitPath, release.Name = f.kubeconfig, name
	kubeconfig := clientcmd.NewNonInteractiveDeferredLoadingClientConfig(rules, &f.overrides)
	config, err := kubeconfig.ClientConfig()
	if clientcmd.IsEmptyConfig(err) {
		err = errors.New("no kubeconfig names a cluster; set KUBECONFIG, or give --kubeconfig or --context")
	}
	if err == nil {
		release.Namespace, _, err = kubeconfig.Namespace()
	}
	if err == nil {
		config.UserAgent = "nameplate/" + version()
		client, err = deploy.New(config)
	}
	return client, release, clusterError(err)
}

// runOnCluster gives a command the flags that find the cluster, and a body that gets a client and the release that
// the first argument names.
func runOnCluster(cmd *cobra.Command, body func(*deploy.Client, deploy.Release) error) *cobra.Command {
	cluster := addClusterFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, _ []string) error {
		client, release, err := cluster.connect(cmd.Flags().Arg(0))
		if err != nil {
			return err
		}
		return body(client, release)
	}
	return cmd
}

// clusterError gives an error of package deploy its exit status.
func clusterError(err error) error {
	_, badInput := errors.AsType[*diag.Error](err)
	switch {
	case err == nil, badInput, errors.Is(err, deploy.ErrNotFound):
		return err
	case errors.Is(err, rollout.ErrBlocked):
		return exitError{exitBlocked, err.Error()}
	}
	return exitError{exitFailed, err.Error()}
}

// releaseArg takes the release's name, and up to that many arguments after it.
func releaseArg(optional int) cobra.PositionalArgs {
	return func(cmd *cobra.Command, args []string) error {
		if len(args) == 0 || len(args) > 1+optional {
			return fmt.Errorf("%s needs the release's name, and got %d arguments; write nameplate %s", cmd.Name(), len(args), cmd.Use)
		}
		return nil
	}
}
