package rollout

import (
	"cmp"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// maxFieldsShown keeps one large object from burying the rest. JSON has every field.
const maxFieldsShown = 20

// entry is what the text and Markdown formats say once, of one or more objects.
type entry struct {
	heading  Action // or warningHeading
	refs     []Ref
	prose    []string
	fields   []Field
	unlisted int // how many more fields there are
}

const warningHeading Action = "warning"

// headings are in the order of how much attention they need.
func headings() []Action {
	return []Action{Blocked, warningHeading, Delete, Keep, Roll, Deferred, Create, Update}
}

// outline is a plan as people read it.
type outline struct {
	entries []entry
	// labels are the routine changes of objects' own labels, and labelsOnly the objects that have no other.
	labels     []Field
	labelsOnly []Ref
}

// outline puts what needs attention first, says a repeated problem once, and sets routine labels apart.
func (r Result) outline() outline {
	o := outline{labels: routineLabels(r.Changes)}
	byText := map[string]int{}
	// addProblem joins the entries that say the same. Their fields stay only if those are the same too.
	addProblem := func(e entry) {
		text := strings.ReplaceAll(strings.Join(e.prose, "\x00"), waiver(e.refs[0]), waiver(Ref{Kind: "KIND", Name: "NAME"}))
		i, repeated := byText[text]
		if !repeated {
			byText[text], o.entries = len(o.entries), append(o.entries, e)
			return
		}
		first := &o.entries[i]
		first.refs, first.prose = append(first.refs, e.refs...), strings.Split(text, "\x00")
		if !slices.Equal(first.fields, e.fields) {
			first.fields, first.unlisted = nil, 0
		}
	}
	for _, warning := range r.Warnings {
		addProblem(entry{heading: warningHeading, refs: []Ref{warning.Ref}, prose: []string{string(warning.Code) + ": " + warning.Message}})
	}
	for _, change := range r.Changes {
		if change.Action == Unchanged {
			continue
		}
		switch e := entryOf(change, o.labels); {
		case change.Action == Blocked:
			addProblem(e)
		case change.LabelsOnly() && e.prose == nil && e.fields == nil:
			o.labelsOnly = append(o.labelsOnly, change.Ref)
		default:
			o.entries = append(o.entries, e)
		}
	}
	order := headings()
	slices.SortStableFunc(o.entries, func(a, b entry) int { return slices.Index(order, a.heading) - slices.Index(order, b.heading) })
	return o
}

func entryOf(change Change, routine []Field) entry {
	e := entry{heading: change.Action, refs: []Ref{change.Ref}}
	if change.Note != "" {
		e.prose = append(e.prose, change.Note)
	}
	for i, blocker := range change.Blockers {
		e.prose = append(e.prose, "why: "+blocker.Problem)
		if i+1 == len(change.Blockers) || change.Blockers[i+1].Fix != blocker.Fix {
			e.prose = append(e.prose, "way out: "+blocker.Fix)
		}
	}
	e.fields = foldFields(change, routine)
	if e.unlisted = max(0, len(e.fields)-maxFieldsShown); e.unlisted > 0 {
		slices.SortStableFunc(e.fields, func(a, b Field) int { return interest(b) - interest(a) })
		e.fields = slices.Clone(e.fields[:maxFieldsShown])
	}
	return e
}

// Summary is the plan in one line, such as "1 roll, 2 update, 5 unchanged; 1 warning".
func (r Result) Summary() string {
	var counts []string
	for _, action := range headings() {
		if n := r.Count(action); n > 0 {
			counts = append(counts, fmt.Sprintf("%d %s", n, action))
		}
	}
	summary := fmt.Sprintf("%s, %d unchanged", cmp.Or(strings.Join(counts, ", "), "no changes"), r.Count(Unchanged))
	if len(r.Warnings) > 0 {
		summary += "; " + countOf(len(r.Warnings), "warning")
	}
	return summary
}

func countOf(n int, noun string) string {
	if n != 1 {
		noun += "s"
	}
	return strconv.Itoa(n) + " " + noun
}
