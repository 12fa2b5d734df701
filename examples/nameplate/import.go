package main

import (
	"errors"
	"fmt"
	"io"
	"os"

	"github.com/spf13/cobra"

	"github.com/nameplate/nameplate/render"
	"github.com/nameplate/nameplate/render/importer"
)

func newImportCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "import RELEASE PATH",
		Short: "Print values that render the same objects as a set of manifests",
		Long: `Import turns the manifests of a release into values with which nothing is created, deleted or restarted.
PATH is a YAML or JSON file, a folder of them, or - for standard input.

It renders its result and plans that against the input. Whatever changes besides the standard labels,
or is left out, is reported on standard error. The data of Secrets goes only to the file of --secrets.`,
		Example: `  helm get manifest shop -n prod | nameplate import shop - -n prod --secrets secrets.yaml > values.yaml
  nameplate apply shop -n prod -f values.yaml -f secrets.yaml --take-over`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 2 {
				return errors.New("import takes the release's name and its manifests; write nameplate import RELEASE PATH")
			}
			return nil
		},
	}
	namespace := cmd.Flags().StringP("namespace", "n", "", "the release's `namespace`; without it, the one that the objects name")
	secrets := cmd.Flags().String("secrets", "", "a new `file` for the Secrets, as a second layer; without it they are existing")
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		in, err := readInput(cmd.InOrStdin(), args[1])
		if err != nil {
			return err
		}
		result, err := importer.Import(render.Release{Name: args[0], Namespace: *namespace}, in.Objects)
		if err != nil {
			return placeErrors(err, in, in)
		}
		if *secrets != "" {
			if err := writePrivate(*secrets, result.Secrets); err != nil {
				return err
			}
		}
		for _, note := range result.Notes {
			cmd.PrintErrln(note)
		}
		if *secrets == "" {
			for _, ref := range result.SecretRefs {
				cmd.PrintErrf("%s: left out, and must exist; give --secrets FILE to keep it in the release\n", ref)
			}
		}
		_, err = io.WriteString(cmd.OutOrStdout(), result.Values)
		return err
	}
	return cmd
}

// writePrivate makes a file that only its owner can read. One that exists may be readable by others, or be the
// only copy of other secrets.
func writePrivate(path, text string) error {
	file, err := os.OpenFile(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if err != nil {
		return fmt.Errorf("%s: %w; give --secrets the path of a new file", path, errors.Unwrap(err))
	}
	_, err = file.WriteString(text)
	return errors.Join(err, file.Close())
}
