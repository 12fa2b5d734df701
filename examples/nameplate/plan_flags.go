package main

import (
	"errors"
	"io"
	"slices"
	"strconv"
	"strings"

	"github.com/spf13/cobra"

	"github.com/nameplate/nameplate/triggers/rollout"
)

// planFlags are the flags of every command that makes and prints a plan.
type planFlags struct {
	output     *format
	dataLoss   *dataLossFlag
	showValues bool
}

func addPlanFlags(cmd *cobra.Command) *planFlags {
	flags := &planFlags{output: addFormatFlag(cmd, "text", "json", "markdown"), dataLoss: addDataLossFlag(cmd)}
	cmd.Flags().BoolVar(&flags.showValues, "show-values", false, "also show env values, commands, config data, annotations and the strings of custom resources; never Secret data")
	return flags
}

func (f *planFlags) options() []rollout.Option {
	if f.showValues {
		return append(f.dataLoss.options(), rollout.ShowValues())
	}
	return f.dataLoss.options()
}

// dataLossFlag is --allow-data-loss, which alone allows any loss and with a value that of one object.
type dataLossFlag struct {
	all  bool
	refs []rollout.Ref
}

func addDataLossFlag(cmd *cobra.Command) *dataLossFlag {
	f := &dataLossFlag{}
	cmd.Flags().VarPF(f, "allow-data-loss", "", "let through the loss of one object's data, or with no value any; can be repeated").NoOptDefVal = "true"
	return f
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

func (f *dataLossFlag) options() []rollout.Option {
	if f.all {
		return []rollout.Option{rollout.AllowDataLoss()}
	}
	return []rollout.Option{rollout.AllowDataLossOf(f.refs...)}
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
	case wantsColor(cmd.OutOrStdout()):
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
