// Command nameplate renders a release from values files, checks manifests, plans upgrades and deploys them.
package main

import (
	"errors"
	"fmt"
	"io"
	"os"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
)

// The exit statuses.
const (
	exitFindings = 1 // a plan has changes, or check found an error
	exitBadInput = 2
	exitBlocked  = 3
	exitFailed   = 4 // the cluster could not be reached, or the work failed
)

// exitError ends the command with another status than that of bad input. An empty message is not printed.
type exitError struct {
	status  int
	message string
}

func (e exitError) Error() string { return e.message }

func main() {
	delayCollection()
	os.Exit(run(os.Args[1:], os.Stdin, os.Stdout, os.Stderr))
}

// run is the whole program, and returns its exit status.
func run(args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := newRootCommand()
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)

	err := root.Execute()
	if err == nil {
		return 0
	}
	if err.Error() != "" {
		root.PrintErrln(err)
	}
	if exit, ok := errors.AsType[exitError](err); ok {
		return exit.status
	}
	return exitBadInput
}

func newRootCommand() *cobra.Command {
	root := &cobra.Command{
		Use:           "nameplate",
		Short:         "Name, label and render the Kubernetes objects of a release, and plan and deploy its upgrades",
		SilenceErrors: true,
		SilenceUsage:  true,
		Version:       version(),
		Example: `  nameplate render team-a -n prod -f values.yaml > new.yaml
  nameplate check new.yaml
  nameplate plan old.yaml new.yaml
  nameplate apply team-a -n prod -f values.yaml`,
	}
	root.SetFlagErrorFunc(func(cmd *cobra.Command, err error) error {
		return fmt.Errorf("%s; see %s --help", withoutValue(err), cmd.CommandPath())
	})
	root.AddCommand(newRenderCommand(), newPlanCommand(), newCheckCommand(), newImportCommand(), newSchemaCommand(),
		newDiffCommand(), newApplyCommand(), newRollbackCommand(), newUninstallCommand(), newHistoryCommand(), newStatusCommand(), newListCommand())
	return root
}

// withoutValue cuts the message about an unknown flag, which quotes the whole argument, before a value that may be secret.
func withoutValue(err error) string {
	message := err.Error()
	_, unknown := errors.AsType[*pflag.NotExistError](err)
	_, malformed := errors.AsType[*pflag.InvalidSyntaxError](err)
	if unknown || malformed {
		message, _, _ = strings.Cut(message, "=")
	}
	return message
}

// version is that of the module, as the go command stamped it.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
