package graph

import (
	"iter"
	"slices"
	"sort"

	"k8s.io/apimachinery/pkg/labels"

	"github.com/nameplate/nameplate/internal/kube"
	"github.com/nameplate/nameplate/internal/kube/nested"
	"github.com/nameplate/nameplate/render/manifest"
)

// Class is what a selector chooses among. Classes can be joined with |.
type Class uint8

// The classes. The pods of Helm tests are in none.
const (
	Workloads Class = 1 << iota // the objects whose pods keep running, by their pods' labels
	Jobs                        // the objects whose pods run to an end, by their pods' labels
	Services                    // by their own labels

	Pods = Workloads | Jobs
)

// posting is the objects of a class and a namespace: those with a label, or all of them if it has no key.
type posting struct {
	class                 Class
	namespace, key, value string
}

// indexLabels gives the objects under each posting, in the order of the set, and records their labels.
func (s *Set) indexLabels() map[posting][]*Object {
	postings := map[posting][]*Object{}
	for _, o := range s.Objects {
		class := Workloads
		switch {
		case o.Is("Service"):
			class, o.labels = Services, nested.Texts(nested.Value(o.Content, "metadata", "labels"))
		case o.Template == nil || o.IsTest() || s.hasOwningWorkload(o):
			continue
		case o.IsJob():
			class = Jobs
			fallthrough
		default:
			o.labels = o.PodLabels()
		}
		put := func(p posting) { postings[p] = append(postings[p], o) }
		for _, namespace := range [...]string{o.Namespace, AnyNamespace} {
			put(posting{class: class, namespace: namespace})
			for key, value := range o.labels {
				put(posting{class, namespace, key, value})
			}
		}
	}
	return postings
}

// hasOwningWorkload reports whether a workload of the set made the object, as in the output of `kubectl get all`.
func (s *Set) hasOwningWorkload(o *Object) bool {
	for ref := range nested.Maps(o.Content, "metadata", "ownerReferences") {
		owner := s.Find(manifest.Ref{Group: kube.Group(nested.String(ref, "apiVersion")), Kind: nested.String(ref, "kind"), Namespace: o.Namespace, Name: nested.String(ref, "name")})
		if owner != nil && owner.Template != nil {
			return true
		}
	}
	return false
}

// Select yields the objects of the classes that the selector matches in the namespaces, which [Near] usually
// gives. A nil selector matches none. It tries only the objects that meet the rarest requirement.
func (s *Set) Select(classes Class, selector labels.Selector, namespaces ...string) iter.Seq[*Object] {
	return func(yield func(*Object) bool) {
		if selector == nil || len(s.Objects) == 0 {
			return
		}
		requirements := forTemplates(selector)
		for class := Workloads; class <= Services; class <<= 1 {
			if classes&class == 0 {
				continue
			}
			for _, namespace := range namespaces {
				for _, list := range s.candidates(class, namespace, requirements) {
					for _, o := range list {
						if meets(o.labels, requirements) && !yield(o) {
							return
						}
					}
				}
			}
		}
	}
}

// meets is Selector.Matches without the cost of building a selector for each search.
func meets(set labels.Set, requirements labels.Requirements) bool {
	for i := range requirements {
		if !requirements[i].Matches(set) {
			return false
		}
	}
	return true
}

// candidates gives lists that hold every match, from the requirement that the fewest objects meet.
func (s *Set) candidates(class Class, namespace string, requirements labels.Requirements) [][]*Object {
	best := [][]*Object{s.posted(posting{class: class, namespace: namespace})}
	fewest := len(best[0])
	for _, r := range requirements {
		if fewest == 0 || !RequiresValue(r) {
			continue
		}
		var lists [][]*Object
		count := 0
		for _, value := range slices.Compact(slices.Sorted(slices.Values(r.ValuesUnsorted()))) {
			list := s.posted(posting{class, namespace, r.Key(), value})
			lists, count = append(lists, list), count+len(list)
		}
		if count < fewest {
			best, fewest = lists, count
		}
	}
	return best
}

// posted gives those of the set's objects that are under a posting.
func (s *Set) posted(p posting) []*Object {
	list := s.postings()[p]
	before := func(index int) int { return sort.Search(len(list), func(i int) bool { return list[i].Index >= index }) }
	return list[before(s.Objects[0].Index):before(s.Objects[0].Index+len(s.Objects))]
}

// First gives the first object that a search yields, or nil.
func First(objects iter.Seq[*Object]) *Object {
	for o := range objects {
		return o
	}
	return nil
}
