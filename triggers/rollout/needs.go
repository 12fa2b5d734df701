package rollout

import (
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/labels"

	"github.com/nameplate/nameplate/internal/kube/graph"
	"github.com/nameplate/nameplate/internal/kube/nested"
)

// neededByMigration gives the objects of the new set that go in the migrate stage, in the set's order: the Jobs,
// the new workloads that are not stopped, such as a bundled database, and all that those need to run.
func (p *planner) neededByMigration() []*object {
	var starting, running []*unstructured.Unstructured
	var queue []*object
	bindings := map[string][]*object{} // by the name of each account that they give a role
	for _, o := range p.next.objects {
		keepsRunning := o.Is("Deployment", "StatefulSet", "DaemonSet") && !o.mustStop()
		if keepsRunning {
			running = append(running, o.source)
		}
		if keepsRunning && o.twin == nil || o.isPendingMigration() {
			starting, queue = append(starting, o.source), append(queue, o)
		}
		for _, ref := range o.references() {
			if ref.Use == graph.Subject {
				bindings[ref.To.Name] = append(bindings[ref.To.Name], o)
			}
		}
	}
	startingPods, runningPods := graph.New(starting, "", nil), graph.New(running, "", nil)
	for _, o := range p.next.objects {
		if connects(o, startingPods, runningPods) {
			queue = append(queue, o)
		}
	}
	needed, followed := map[*object]bool{}, map[Ref]bool{}
	for ; len(queue) > 0; queue = queue[1:] {
		o := queue[0]
		if o == nil || needed[o] {
			continue
		}
		needed[o] = true
		for _, ref := range o.references() {
			if ref.Use == graph.Subject || ref.Use == graph.Backend || followed[ref.To] {
				continue
			}
			followed[ref.To], queue = true, append(queue, p.next.find(ref.To))
			if ref.Use == graph.Account {
				queue = append(queue, bindings[ref.To.Name]...)
			}
			for _, maker := range p.next.Makers(ref.To) {
				if maker.Template == nil { // a StatefulSet that made a claim may have to stay stopped
					queue = append(queue, p.next.of(maker))
				}
			}
		}
	}
	return slices.DeleteFunc(slices.Clone(p.next.objects), func(o *object) bool { return !needed[o] })
}

// connects reports whether an object lets the starting pods reach others or be reached.
func connects(o *object, starting, running *graph.Set) bool {
	selects := func(selector labels.Selector, pods *graph.Set) bool {
		return graph.First(pods.Select(graph.Pods, selector, graph.AnyNamespace)) != nil
	}
	switch {
	case o.Is("Service"): // with no selector it stands for something outside, such as a managed database
		return o.Selector() == nil || selects(o.Selector(), starting) || o.twin == nil && selects(o.Selector(), running)
	case o.Is("NetworkPolicy"):
		for _, peer := range graph.Walk(o.Content, nil, "spec.ingress[].from[]") {
			if selects(graph.LabelSelector(nested.Value(peer, "podSelector")), starting) {
				return true
			}
		}
		return selects(o.Selector(), starting)
	}
	return o.Is("Endpoints", "EndpointSlice")
}
