package stamp

import (
	"maps"
	"slices"
	"strings"

	"github.com/nameplate/nameplate/internal/kube/graph"
	"github.com/nameplate/nameplate/internal/kube/nested"
	"github.com/nameplate/nameplate/labels"
)

// RemoveVersions takes a chart's version and appVersion off the labels and annotations of each pod template, so that
// a new version alone replaces no pod. A label stays if a selector in the set that can match the pods uses it, or
// if the pod's spec reads it. Jobs, Pods and custom kinds are left as they are.
func RemoveVersions[T Resource](objects []T) error {
	set, err := index(objects...)
	if err != nil {
		return err
	}
	selectors := map[string][]map[string]any{}
	for _, o := range set.Objects {
		if o.Kind == "ServiceMonitor" { // it selects Services, which keep their labels
			continue
		}
		// Any field named like a selector counts, to cover affinities, policies and custom resources.
		eachMap("", o.Content, func(field string, selector map[string]any) {
			if field == "selector" || strings.HasSuffix(field, "Selector") {
				addSelector(selector, selectors)
			}
		})
	}
	var e edits
	for _, w := range set.Objects {
		if !rolls(w) || !w.Builtin {
			continue
		}
		matches := func(required map[string]any) bool {
			return hasAll(nested.Map(w.Template, "metadata", "labels"), required)
		}
		for _, field := range []string{"labels", "annotations"} {
			e.removeFromPods(objects[w.Index], w, field, func(key, value string) bool {
				return (key == labels.VersionKey || graph.IsChartVersion(key, value)) &&
					(field != "labels" || !slices.ContainsFunc(selectors[key], matches)) &&
					!reads(w.Template["spec"], key, "metadata."+field+"['"+key+"']")
			})
		}
	}
	return e.apply()
}

// removeFromPods drops some of the labels or annotations of a pod template.
func (e *edits) removeFromPods(object Resource, w *graph.Object, field string, drop func(key, value string) bool) {
	before := nested.Map(w.Template, "metadata", field)
	after := maps.Clone(before)
	maps.DeleteFunc(after, func(key string, _ any) bool { return drop(key, nested.String(before, key)) })
	if len(after) < len(before) {
		e.set(object, w.TemplatePath.Key("metadata", field), after)
	}
}

// eachMap visits each map in the value of a field, with the name of the field that holds it. An item of a list has none.
func eachMap(field string, value any, visit func(field string, entries map[string]any)) {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			eachMap("", item, visit)
		}
	case map[string]any:
		visit(field, value)
		for name, inner := range value {
			eachMap(name, inner, visit)
		}
	}
}

// addSelector records the labels that a selector requires, under every key that it mentions.
func addSelector(selector map[string]any, found map[string][]map[string]any) {
	required := selector // a plain map, as a Service has
	_, hasLabels := selector["matchLabels"]
	if _, hasExpressions := selector["matchExpressions"]; hasLabels || hasExpressions {
		required = nested.Map(selector, "matchLabels")
	}
	for key := range required {
		found[key] = append(found[key], required)
	}
	for expression := range nested.Maps(selector, "matchExpressions") {
		key := nested.String(expression, "key")
		found[key] = append(found[key], required)
	}
}

func hasAll(set, required map[string]any) bool {
	for key := range required {
		if nested.String(set, key) != nested.String(required, key) {
			return false
		}
	}
	return true
}

// reads reports whether a pod spec uses a label of its own, in matchLabelKeys or by the downward API.
func reads(spec any, key, fieldPath string) (found bool) {
	eachMap("spec", spec, func(_ string, entries map[string]any) {
		found = found || entries["fieldPath"] == fieldPath ||
			slices.Contains(nested.List(entries, "matchLabelKeys"), any(key)) ||
			slices.Contains(nested.List(entries, "mismatchLabelKeys"), any(key))
	})
	return found
}
