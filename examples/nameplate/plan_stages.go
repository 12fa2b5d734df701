package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/nameplate/nameplate/triggers/rollout"
)

// writeStages writes a file for each stage, and removes that of any stage which this upgrade lacks: left
// by an earlier one, it would stop the application or bring back an old version.
func writeStages(dir string, stages []rollout.Stage, notes io.Writer) error {
	texts := map[rollout.StageName][]byte{}
	for _, stage := range stages {
		var err error
		if texts[stage.Name], err = stage.YAML(); err != nil {
			return err
		}
	}
	err := os.MkdirAll(dir, 0o700)
	for i, name := range []rollout.StageName{rollout.Stop, rollout.Migrate, rollout.Start} {
		path := filepath.Join(dir, fmt.Sprintf("%d-%s.yaml", i+1, name))
		if err == nil {
			err = os.Remove(path) // also so that the new file has the mode below
		}
		if errors.Is(err, fs.ErrNotExist) {
			err = nil
		}
		if err == nil && texts[name] != nil {
			if err = os.WriteFile(path, texts[name], 0o600); err == nil { // it holds the release's Secrets
				_, _ = fmt.Fprintln(notes, "wrote", path)
			}
		}
	}
	if err != nil {
		return fmt.Errorf("--stages: %w; give a folder that you can write to", err)
	}
	return nil
}
