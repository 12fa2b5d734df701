package main

import (
	"errors"
	"io"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nameplate/nameplate/triggers/rollout"
)

// planFlags are the flags of every command that makes and prints a plan.
type planFlags struct {
	output     *format
	dataLoss   dataLossFlag
	showValues bool
}

func addPlanFlags(cmd *cobra.Command) *planFlags {
	flags := &planFlags{output: addFormatFlag(cmd, "text", "json", "markdown")}
	cmd.Flags().VarPF(&flags.dataLoss, "allow-data-loss", "", "let through the loss of one object's data, or with no value any; can be repeated").NoOptDefVal = "true"
	cmd.Flags().BoolVar(&flags.showValues, "show-values", false, "also show env values, commands, config data, annotations and the strings of custom resources; never Secret data")
	return flags
}

func (f *planFlags) options() []rollout.Option {
	opts := []rollout.Option{rollout.AllowDataLossOf(f.dataLoss.refs...)}
	if f.dataLoss.all {
		opts = append(opts, rollout.AllowDataLoss())
	}
	if f.showValues {
		opts = append(opts, rollout.ShowValues())
	}
	return opts
}

// dataLossFlag is --allow-data-loss, which alone allows any loss and with a value that of one object.
type dataLossFlag struct {
	all  bool
	refs []rollout.Ref
}

func (*dataLossFlag) String() string { return "" }
func (*dataLossFlag) Type() string   { return "KIND/NAME" }

func (f *dataLossFlag) Set(text string) (err error) {
	switch parts := strings.Split(text, "/"); {
	case slices.Contains(parts, "") || len(parts) > 3:
		err = strconv.ErrSyntax
	case len(parts) == 1:
		f.all, err = strconv.ParseBool(text)
	case len(parts) == 2:
		f.refs = append(f.refs, rollout.Ref{Kind: parts[0], Name: parts[1]})
	default:
		f.refs = append(f.refs, rollout.Ref{Kind: parts[0], Namespace: parts[1], Name: parts[2]})
	}
	if err != nil {
		return errors.New("give KIND/NAME or KIND/NAMESPACE/NAME, such as PersistentVolumeClaim/uploads")
	}
	return nil
}

// print writes the plan to standard output. With JSON, blocked changes also go to standard error, for the log.
func (f *planFlags) print(cmd *cobra.Command, result rollout.Result) error {
	text := result.Text
	switch {
	case f.output.name == "json":
		for _, change := range result.Changes {
			if change.Action == rollout.Blocked {
				cmd.PrintErrln(change)
			}
		}
		return writeJSON(cmd.OutOrStdout(), result)
	case f.output.name == "markdown":
		text = result.Markdown
	case isTerminal(cmd.OutOrStdout()) && os.Getenv("NO_COLOR") == "":
		text = result.ColorText
	}
	_, err := io.WriteString(cmd.OutOrStdout(), text())
	return err
}

// planStatus is the exit status for a plan, or nil if it has no changes.
func planStatus(result rollout.Result) error {
	switch {
	case result.Count(rollout.Blocked) > 0:
		return exitError{status: exitBlocked}
	case result.HasChanges():
		return exitError{status: exitFindings}
	}
	return nil
}
