package kube

import (
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"
)

// changedValues gives the gated values that are new, changed or gone.
func changedValues(old, next []gatedValue) (changed []gatedValue) {
	gone := make(map[string]gatedValue, len(old))
	for _, g := range old {
		gone[g.path] = g
	}
	for _, g := range next {
		if was, found := gone[g.path]; !found || !Equal(was.value, g.value) {
			changed = append(changed, g)
		}
		delete(gone, g.path)
	}
	return slices.AppendSeq(changed, maps.Values(gone))
}

// gateCaveats says which of the possible versions refuse or drop the values.
func gateCaveats(values []gatedValue, possible Versions) (caveats []string) {
	paths := map[string][]string{} // by what happens to them
	for _, g := range values {
		var fates []string
		if lacking := possible &^ g.has; lacking != 0 && lacking != possible {
			fates = append(fates, "refused by Kubernetes "+lacking.String())
		}
		if dropping := possible & g.has &^ g.keeps; dropping != 0 && g.value != nil {
			fates = append(fates, "dropped by Kubernetes "+dropping.String()+" unless a feature gate is on")
		}
		if fate := strings.Join(fates, ", and "); fate != "" {
			paths[fate] = append(paths[fate], g.path)
		}
	}
	for fate, paths := range paths {
		slices.Sort(paths)
		caveats = append(caveats, List(paths)+": "+fate)
	}
	slices.Sort(caveats)
	return caveats
}

// outcomeCaveats tells of the outcomes that differ from the chosen one. A difference in what changes is
// left out if it has been explained already.
func outcomeCaveats(chosen Update, outcomes []Update, explained bool) (caveats []string) {
	if len(outcomes) == 1 || chosen.Refusals != nil {
		return nil
	}
	changed := sets.New(chosen.Changed.Paths()...)
	where := map[string]Versions{}
	for _, other := range outcomes {
		if other.Refusals != nil {
			where["this is refused: "+other.Refusals[0].Problem] |= other.versions
		} else if differing := changed.SymmetricDifference(sets.New(other.Changed.Paths()...)); len(differing) > 0 && !explained {
			where["the server has other defaults, which decide whether this changes "+List(sets.List(differing))] |= other.versions
		}
	}
	for text, versions := range where {
		caveats = append(caveats, "on Kubernetes "+versions.String()+" "+text)
	}
	slices.Sort(caveats)
	return caveats
}
