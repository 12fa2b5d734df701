package main

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"text/tabwriter"
	"time"

	"github.com/spf13/cobra"

	"github.com/nameplate/nameplate/triggers/rollout"
	"github.com/nameplate/nameplate/triggers/rollout/deploy"
)

func newHistoryCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "history RELEASE", Short: "List the revisions of a release, oldest first", Args: releaseArg(0)}
	output := addFormatFlag(cmd, "text", "json")
	return runOnCluster(cmd, func(client *deploy.Client, release deploy.Release) error {
		revisions, err := client.History(cmd.Context(), release)
		if err != nil {
			return clusterError(err)
		}
		rows := []string{revisionHeader}
		for _, revision := range revisions {
			rows = append(rows, revisionRow(revision))
		}
		return writeJSONOrTable(cmd.OutOrStdout(), output, map[string][]deploy.Revision{"revisions": revisions}, rows)
	})
}

func newListCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "list", Short: "List the releases in a namespace", Args: cobra.NoArgs}
	output := addFormatFlag(cmd, "text", "json")
	everywhere := cmd.Flags().BoolP("all-namespaces", "A", false, "list the releases in all namespaces")
	return runOnCluster(cmd, func(client *deploy.Client, release deploy.Release) error {
		if *everywhere {
			release.Namespace = ""
		}
		releases, unread := client.List(cmd.Context(), release.Namespace)
		if unread != nil && !errors.Is(unread, deploy.ErrUnreadable) {
			return clusterError(unread)
		}
		rows := []string{"NAMESPACE\tNAME\t" + revisionHeader}
		for _, r := range releases {
			rows = append(rows, r.Namespace+"\t"+r.Name+"\t"+revisionRow(r.Revision))
		}
		err := writeJSONOrTable(cmd.OutOrStdout(), output, map[string][]deploy.Summary{"releases": releases}, rows)
		return errors.Join(err, clusterError(unread))
	})
}

func newStatusCommand() *cobra.Command {
	cmd := &cobra.Command{Use: "status RELEASE", Short: "Show the newest revision of a release, and whether its objects are ready", Args: releaseArg(0)}
	output := addFormatFlag(cmd, "text", "json")
	return runOnCluster(cmd, func(client *deploy.Client, release deploy.Release) error {
		status, err := client.Status(cmd.Context(), release)
		if err != nil {
			return clusterError(err)
		}
		rows := []string{fmt.Sprintf("Release %s, revision %d: %s", release, status.Revision.Revision, statusText(status.Revision))}
		if status.Error != "" {
			rows = append(rows, status.Error)
		}
		if status.LockedBy != "" {
			rows = append(rows, "Its Lease is held by "+status.LockedBy)
		}
		rows = append(rows, "", "OBJECT\tREADY\tSTATE")
		for _, o := range status.Objects {
			rows = append(rows, fmt.Sprintf("%s\t%t\t%s", o.Ref, o.Ready, o.Message))
		}
		return writeJSONOrTable(cmd.OutOrStdout(), output, status, rows)
	})
}

const revisionHeader = "REVISION\tSTATUS\tTIME\tDESCRIPTION"

func revisionRow(r deploy.Revision) string {
	what, detail := string(r.Operation), r.Summary
	if r.RollbackTo != 0 {
		what += fmt.Sprintf(" to %d", r.RollbackTo)
	}
	if r.Error != "" {
		detail = strings.Join(strings.Fields(r.Error), " ")
	}
	return fmt.Sprintf("%d\t%s\t%s\t%s: %.120s", r.Revision, statusText(r), r.Time.Format(time.RFC3339), what, detail)
}

func statusText(r deploy.Revision) string {
	if r.Stage != rollout.Start {
		return fmt.Sprintf("%s in stage %s", r.Status, r.Stage)
	}
	return string(r.Status)
}

// writeJSONOrTable writes value as JSON if the format asks for that, and else aligns rows whose cells are parted by tabs.
func writeJSONOrTable(w io.Writer, output *format, value any, rows []string) error {
	if output.name == "json" {
		return writeJSON(w, value)
	}
	table := tabwriter.NewWriter(w, 0, 0, 2, ' ', 0)
	_, err := io.WriteString(table, strings.Join(rows, "\n")+"\n")
	return errors.Join(err, table.Flush())
}
