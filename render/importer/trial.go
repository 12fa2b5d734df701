package importer

import (
	"cmp"
	"errors"
	"slices"
	"strings"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/kube"
	"github.com/nameplate/nameplate/internal/kube/graph"
	"github.com/nameplate/nameplate/labels"
	"github.com/nameplate/nameplate/render"
	"github.com/nameplate/nameplate/render/diag"
	"github.com/nameplate/nameplate/render/values"
	"github.com/nameplate/nameplate/triggers/rollout"
)

const serviceMonitor = "ServiceMonitor.monitoring.coreos.com"

// trial is a draft, printed, rendered and compared with the input.
type trial struct {
	*Result
	draft   *draft
	wrong   map[*graph.Object]string // the objects that are refused or come out changed, and how
	err     error
	refused bool // err has faults of objects in their plainest form
}

func (d *draft) try() *trial {
	t := &trial{Result: &Result{Notes: slices.Clone(d.notes)}, draft: d, wrong: map[*graph.Object]string{}}
	rendered, err := t.render()
	if err != nil {
		t.err = t.blame(err)
		return t
	}
	objects := rendered.Objects()
	if t.Plan, t.err = rollout.Plan(d.given, objects, rollout.InNamespace(d.release.Namespace)); t.err == nil {
		after := graph.New(objects, d.release.Namespace, nil)
		t.compareFields()
		t.compareServiceLabels(after)
		t.compareMonitors(after)
		t.writeNotes()
	}
	return t
}

func (t *trial) render() (_ *render.Result, err error) {
	if t.Values, err = printValues(t.draft.comment(), t.draft.values); err != nil {
		return nil, err
	}
	sources := []values.Source{{Data: []byte(t.Values)}}
	if len(t.draft.secrets) > 0 {
		if t.Secrets, err = printValues("# The Secrets of "+t.draft.release.Name+", as a second layer. Keep this file out of version control.", t.draft.secrets); err != nil {
			return nil, err
		}
		sources = append(sources, values.Source{Data: []byte(t.Secrets)})
	}
	v, err := values.Load(sources...)
	if err != nil {
		return nil, err
	}
	renderer, err := render.New()
	if err != nil {
		return nil, err
	}
	return renderer.Render(t.draft.release, v)
}

func (d *draft) comment() string {
	text := "# Imported for the release " + d.release.Name
	if d.release.Namespace != "" {
		text += " in the namespace " + d.release.Namespace
	}
	if text += "."; len(d.parts) > 0 {
		text += `
# verbatim keeps a part's pods as they run. At its next rollout, drop it with the podLabels that name Helm or a
# version, and replace checksum annotations by envChangeTrigger: auto. Until then, new config replaces no pod.
# Keep each name, suffix and selector, which cannot change in place.`
	}
	return text
}

// blame marks the objects in whose entries the faults are, and gives the faults that no other form can mend, if any.
func (t *trial) blame(err error) error {
	faults, ok := errors.AsType[diag.Errors](err)
	if !ok {
		return err
	}
	var final diag.Errors
	for _, f := range faults {
		path, owner := fault.Parse(f.Path), (*graph.Object)(nil)
		var inner fault.Path
		for n := min(len(path), 4); n > 0 && owner == nil; n-- {
			owner, inner = t.draft.owners[path[:n].String()], path[n:]
		}
		if owner == nil {
			continue
		}
		problem := diag.Error{Path: inner.String(), Problem: f.Problem}
		t.wrong[owner] = cmp.Or(t.wrong[owner], problem.Error())
		if t.draft.places[owner][0] == "objects" {
			final = append(final, &diag.Error{File: owner.String(), Path: inner.String(), Problem: f.Problem, Fix: f.Fix})
		}
	}
	if t.refused = len(final) > 0; t.refused {
		return final
	}
	return err
}

// compareFields marks the objects of which more changes than their own labels and annotations.
func (t *trial) compareFields() {
	for _, change := range t.Plan.Changes {
		var paths []string
		for _, field := range change.Fields {
			if !strings.HasPrefix(field.Path, "metadata.labels") && !strings.HasPrefix(field.Path, "metadata.annotations") {
				paths = append(paths, field.Path)
			}
		}
		o := t.draft.set.Find(change.Ref)
		switch {
		case o == nil:
			t.Notes = append(t.Notes, Note{change.Ref, "the values add this object"})
		case len(paths) > 0:
			t.wrong[o] = "the values change " + kube.List(paths)
		case change.Action != rollout.Unchanged && change.Action != rollout.Update:
			t.wrong[o] = "the plan is " + change.String()
		}
	}
}

// compareServiceLabels marks the Services that lose a label by which a monitor elsewhere may choose them.
func (t *trial) compareServiceLabels(after *graph.Set) {
	for _, o := range t.draft.set.Objects {
		for _, key := range []string{labels.NameKey, labels.InstanceKey, labels.ComponentKey} {
			if next := after.Find(o.Ref); o.Is("Service") && next != nil && labelOf(o, key) != "" && labelOf(o, key) != labelOf(next, key) {
				t.wrong[o] = "the values change its label " + key
			}
		}
	}
}

// compareMonitors marks the Services whose new labels change which monitors scrape them.
func (t *trial) compareMonitors(after *graph.Set) {
	scraped := func(set *graph.Set, monitor *graph.Object) map[*graph.Object]bool {
		services := map[*graph.Object]bool{}
		for service := range set.Select(graph.Services, graph.LabelSelector(monitor.Spec()["selector"]), graph.AnyNamespace) {
			services[t.draft.set.Find(service.Ref)] = true
		}
		return services
	}
	for _, monitor := range t.draft.set.Objects {
		if !monitor.Is(serviceMonitor) || after.Find(monitor.Ref) == nil {
			continue
		}
		old, next := scraped(t.draft.set, monitor), scraped(after, after.Find(monitor.Ref))
		for service := range old {
			if !next[service] {
				t.wrong[service] = "its new labels no longer match " + monitor.String()
			}
		}
		for service := range next {
			if !old[service] && service != nil {
				t.wrong[service] = "its new labels match " + monitor.String()
			}
		}
	}
}

// stepDown gives each wrong object a plainer form, and reports whether any had one.
func (t *trial) stepDown(forms map[*graph.Object]form) (changed bool) {
	for o, reason := range t.wrong {
		if t.draft.places[o][0] != "objects" {
			forms[o] = form{forms[o].level + 1, reason}
			changed = true
		}
	}
	return changed
}

func (t *trial) writeNotes() {
	for _, o := range t.draft.set.Objects {
		if o.Is(graph.Secret) {
			t.SecretRefs = append(t.SecretRefs, o.Ref)
		}
		if reason := t.draft.forms[o].reason; o.Template != nil && t.draft.parts[o] == nil && reason != "" {
			t.Notes = append(t.Notes, Note{o.Ref, "is under objects, since as a part: " + reason})
		}
		if t.wrong[o] != "" {
			t.Notes = append(t.Notes, Note{o.Ref, t.wrong[o]})
		}
	}
}
