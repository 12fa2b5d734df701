package rollout

import (
	"strconv"
	"strings"

	"github.com/nameplate/nameplate/internal/syntax"
)

// Text gives the plan for a terminal or a log: blocked changes first, then warnings, then the rest.
func (r Result) Text() string { return r.text(nil) }

// ColorText is [Result.Text] with each action in an ANSI color.
func (r Result) ColorText() string {
	return r.text(map[Action]string{Blocked: "1;31", warningHeading: "1;33", Delete: "31", Keep: "33", Roll: "35", Deferred: "36", Create: "32", Update: "34"})
}

func (r Result) text(colors map[Action]string) string {
	var out strings.Builder
	line := func(heading Action, text string) {
		padding := strings.Repeat(" ", max(1, len("deferred  ")-len(heading)))
		if color := colors[heading]; color != "" {
			heading = Action("\x1b["+color+"m") + heading + "\x1b[0m"
		}
		out.WriteString(string(heading) + padding + syntax.Printable(text) + "\n")
	}
	details := func(e entry) {
		for _, text := range e.prose {
			line("", "  "+text)
		}
		for _, field := range e.fields {
			line("", strings.TrimSuffix("  "+field.Path+": "+field.Summary, ": "))
		}
		if e.unlisted > 0 {
			line("", "  and "+countOf(e.unlisted, "more field"))
		}
	}
	o := r.outline()
	for _, e := range o.entries {
		for _, ref := range e.refs {
			line(e.heading, ref.String())
		}
		if len(e.refs) > 1 {
			line("", "  each of these "+strconv.Itoa(len(e.refs))+":")
		}
		details(e)
	}
	if o.labels != nil {
		line("labels", "across the release")
		details(entry{fields: o.labels})
	}
	if o.labelsOnly != nil {
		line(Update, countOf(len(o.labelsOnly), "object")+", labels only")
	}
	if out.Len() > 0 {
		out.WriteByte('\n')
	}
	return out.String() + "Plan: " + r.Summary() + "\n"
}
