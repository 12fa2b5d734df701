package main

import (
	"fmt"
	"io"
	"os"
	"slices"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/term"

	"github.com/nameplate/nameplate/triggers/rollout/deploy"
)

// display shows the progress of an operation: in a pipe a line for each event, and on a terminal a line for each
// awaited object that is redrawn in place. It ignores errors of output, which must not stop an upgrade.
type display struct {
	cmd     *cobra.Command
	plan    *planFlags
	out     io.Writer
	size    func() (columns, rows int) // nil if out is no terminal
	waiting []deploy.Event
	drawn   int // how many lines of those are on the screen
	planned bool
}

func newDisplay(cmd *cobra.Command, plan *planFlags) *display {
	d := &display{cmd: cmd, plan: plan, out: cmd.OutOrStdout()}
	if plan.output.name != "text" { // standard output holds the plan alone
		d.out = cmd.ErrOrStderr()
	}
	if file, ok := d.out.(*os.File); ok && isTerminal(file) {
		d.size = func() (int, int) {
			if columns, rows, _ := term.GetSize(int(file.Fd())); columns > 0 && rows > 0 {
				return columns, rows
			}
			return 80, 24
		}
	}
	return d
}

func (d *display) show(event deploy.Event) {
	var text strings.Builder
	if d.drawn > 0 {
		fmt.Fprintf(&text, "\r\x1b[%dA\x1b[J", d.drawn)
	}
	i := slices.IndexFunc(d.waiting, func(e deploy.Event) bool { return e.Ref == event.Ref })
	switch {
	case event.Type == deploy.Planned && (!d.planned || d.plan.output.name == "text"):
		d.planned, d.waiting, d.drawn = true, nil, 0
		_ = d.plan.print(d.cmd, *event.Plan)
		return
	case d.size == nil:
		text.WriteString(event.String() + "\n")
	case event.Type == deploy.Applied: // the plan has said so
		return
	case event.Type == deploy.Waiting && i >= 0:
		d.waiting[i] = event
	case event.Type == deploy.Waiting:
		d.waiting = append(d.waiting, event)
	default:
		d.waiting = slices.DeleteFunc(d.waiting, func(e deploy.Event) bool { return e.Ref == event.Ref || event.Type == deploy.Step })
		text.WriteString(event.String() + "\n")
	}
	d.drawn = d.draw(&text)
	_, _ = io.WriteString(d.out, text.String())
}

// draw writes the awaited objects within the screen, as a line that wraps or scrolls out could not be erased.
func (d *display) draw(text *strings.Builder) (lines int) {
	if len(d.waiting) == 0 {
		return 0
	}
	columns, rows := d.size()
	for i, event := range d.waiting {
		if i >= rows-2 {
			fmt.Fprintf(text, "and %d more\n", len(d.waiting)-i)
			return i + 1
		}
		fmt.Fprintf(text, "%.*s\n", columns-1, event.String())
	}
	return len(d.waiting)
}
