package rollout

import (
	"fmt"

	"github.com/nameplate/nameplate/internal/kube/graph"
)

// checkReferences finds the references that resolved in the old set and do not in the new one.
func (p *planner) checkReferences() {
	type loss struct {
		target  *object
		problem string
	}
	var losses []loss
	needers := map[loss][]*object{}
	for _, o := range p.next.objects {
		if o.IsTest() {
			continue
		}
		var replaced map[string]bool
		for _, ref := range o.references() {
			problem, before := p.breaks(ref)
			switch {
			case problem == "":
			case before.Dangles():
				if replaced == nil {
					replaced = p.replacedReferences(o)
				}
				if replaced[ref.Path.String()] && p.next.Expects(o.Object, ref) {
					o.verdict.warn(BrokenReference, "%s: %s; correct it, or make sure that the cluster has it", ref.Path, problem)
				}
			case o.cannotRunWithout(ref) && isDeleted(ref, p.old.of(before.Target)):
				l := loss{p.old.of(before.Target), problem}
				if needers[l] == nil {
					losses = append(losses, l)
				}
				if list := needers[l]; list == nil || list[len(list)-1] != o {
					needers[l] = append(list, o)
				}
			default:
				o.verdict.warn(BrokenReference, "%s: %s; change both ends together", ref.Path, problem)
			}
		}
		p.warnOldPods(o)
	}
	for _, l := range losses {
		fix := "keep that until nothing refers to it, or change what refers to it too"
		if l.target.twin == nil {
			fix += "; to leave it in the cluster, first apply it with your tool's mark to keep it, such as the annotation helm.sh/resource-policy: keep"
		}
		l.target.verdict.block(nil, fmt.Sprintf("after the upgrade %s, and that is needed by %s", l.problem, names(needers[l])), fix)
	}
}

// breaks says what a reference lacks after the upgrade, if anything, and where it led before.
func (p *planner) breaks(ref graph.Reference) (problem string, before graph.Resolution) {
	if ref.Use == graph.SubPath {
		ref.Use = graph.Volume // the pod would start, with an empty folder in place of its file
	}
	now := p.next.Resolve(ref)
	if ref.Optional || !now.Dangles() || now.Lack == graph.NoMatch && ref.Port != "" { // the selector's own reference says so
		return "", before
	}
	before = p.old.Resolve(ref)
	if old := p.old.of(before.Target); !before.Dangles() && (old == nil || old.verdict.action == Keep || ref.To.Kind == graph.Claim && lostWith(old) == "") {
		return "", before // it stays in the cluster, as do the claims of most StatefulSets
	}
	return now.Problem, before
}

// replacedReferences has the paths at which the object's twin had a reference that resolved, and that it has dropped.
func (p *planner) replacedReferences(o *object) map[string]bool {
	paths, stays := map[string]bool{}, map[string]bool{}
	if o.twin == nil {
		return paths
	}
	identity := func(ref graph.Reference) string { return fmt.Sprint(ref.Use, ref.Target(), ref.Keys, ref.Port) }
	for _, ref := range o.references() {
		stays[identity(ref)] = true
	}
	for _, ref := range o.twin.references() {
		if stays[identity(ref)] {
			continue
		}
		if before := p.old.Resolve(ref); before.Target != nil && !before.Dangles() {
			paths[ref.Path.String()] = true
		}
	}
	return paths
}

// cannotRunWithout reports whether the object cannot exist, or its next pod cannot start, without the target.
func (o *object) cannotRunWithout(ref graph.Reference) bool {
	switch {
	case ref.Use == graph.Setting && (ref.To.Kind == "Namespace" || ref.To.Name == ""):
		return true
	case o.Template == nil || ref.Use == graph.PullSecret, o.Is("Job") && o.twin != nil && o.Hook == "" && !o.verdict.recreated:
		return false
	}
	return ref.Use != graph.Setting || ref.To.Kind == "PriorityClass" || ref.To.Kind == "RuntimeClass"
}

// isDeleted reports whether the target of a reference goes with the old object that is it or makes it. Helm leaves
// a hook in place, and so do most controllers what they made.
func isDeleted(ref graph.Reference, old *object) bool {
	return old.Hook == "" && (old.Kind == ref.To.Kind || ref.To.Name == "" || ownsSecret(old))
}

// warnOldPods finds what is taken from pods that stay on the old template, and that they need to start again.
func (p *planner) warnOldPods(o *object) {
	if !o.hasRunningPods() || o.verdict.action != Deferred && (o.verdict.action != Roll || partitionOf(o.verdict.After) == 0) {
		return
	}
	for _, ref := range o.twin.references() {
		if problem, before := p.breaks(ref); problem != "" && !before.Dangles() && o.cannotRunWithout(ref) {
			o.verdict.warn(BrokenReference, "its pods that stay on the old template cannot start again, as %s; keep that until they are replaced", problem)
		}
	}
}
