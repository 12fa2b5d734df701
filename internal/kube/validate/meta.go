package validate

import (
	"fmt"
	"slices"
	"strings"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/kube"
	"github.com/nameplate/nameplate/internal/syntax"
)

const maxAnnotationBytes = 256 << 10

// objectMeta checks the metadata of an object of a kind. Paths start with metadata.
func (c checker) objectMeta(kind kube.Kind, meta *metav1.ObjectMeta) (f fault.List) {
	if meta.Name != "" || meta.GenerateName == "" {
		f.Under(c.name(kind, meta.Name), "metadata", "name")
	}
	if prefix := meta.GenerateName; prefix != "" {
		f.Under(c.name(kube.Kind{NameFormat: kind.NameFormat}, strings.TrimSuffix(prefix, "-")), "metadata", "generateName")
	}
	if !kind.Builtin || slices.Contains([]string{"policy", "apiextensions.k8s.io", "apiregistration.k8s.io", "admissionregistration.k8s.io"}, kind.Group) {
		f.Under(eachValue(meta.Finalizers, qualifiedName), "metadata", "finalizers")
	} else {
		f.Under(eachValue(meta.Finalizers, finalizer), "metadata", "finalizers")
	}
	f.Under(optional(meta.Namespace, dnsLabel), "metadata", "namespace")
	f.Under(metadata(meta), "metadata")
	return f
}

func finalizer(name string) fault.List {
	valid := strings.Contains(name, "/") || name == "kubernetes" || name == metav1.FinalizerOrphanDependents || name == metav1.FinalizerDeleteDependents
	return first(qualifiedName(name), format(valid, name, "the name of a finalizer", "give it a prefix, as in example.org/cleanup"))
}

// Labels checks the keys and values of labels, or of a selector that is a plain map.
func Labels(labels map[string]string) fault.List {
	return eachEntry(labels, func(key, value string) fault.List {
		return append(qualifiedName(key), labelValue(value)...)
	})
}

// Annotations checks the keys of an object's annotations, and their size together.
func Annotations(annotations map[string]string) fault.List {
	size := 0
	f := eachEntry(annotations, func(key, value string) fault.List {
		size += len(key) + len(value)
		return annotationKey(key)
	})
	f.Under(sizeWithin(size, maxAnnotationBytes, "move the large values to a ConfigMap"))
	return f
}

// annotationKey differs from a label's key in that its prefix may have capitals.
func annotationKey(key string) fault.List {
	return format(syntax.LabelKey(key) || syntax.LabelKey(strings.ToLower(key)), key, "a valid key", qualifiedNameFix)
}

func sizeWithin(size, limit int, fix string) fault.List {
	if size <= limit {
		return nil
	}
	return fault.Here(fmt.Sprintf("this holds %d bytes, and the API server takes at most %d", size, limit), fix)
}

// metadata checks the labels and annotations of an object or a template.
func metadata(meta *metav1.ObjectMeta) (f fault.List) {
	f.Under(Labels(meta.Labels), "labels")
	f.Under(Annotations(meta.Annotations), "annotations")
	return f
}

// labelSelector checks a selector, which may be nil.
func labelSelector(selector *metav1.LabelSelector) (f fault.List) {
	if selector == nil {
		return nil
	}
	f.Under(Labels(selector.MatchLabels), "matchLabels")
	f.Under(each(selector.MatchExpressions, func(r *metav1.LabelSelectorRequirement) fault.List {
		f := requirement(r.Key, string(r.Operator), r.Values, "In", "NotIn", "Exists", "DoesNotExist")
		f.Under(eachValue(r.Values, labelValue), "values")
		return f
	}), "matchExpressions")
	return f
}

// requirement checks one expression of a label selector or a node selector, but for the form of its values.
func requirement(key, operator string, values []string, operators ...string) (f fault.List) {
	f.Under(qualifiedName(key), "key")
	f.Under(enum(operator, operators...), "operator")
	switch operator {
	case "In", "NotIn":
		f.Under(nonEmpty(values), "values")
	case "Exists", "DoesNotExist":
		f.Under(notWith(len(values) > 0, true, "the operators Exists and DoesNotExist"), "values")
	case "Gt", "Lt":
		f.Under(oneTo(1, values), "values")
	}
	return f
}

// selects reports whether a valid selector matches the labels.
func selects(selector *metav1.LabelSelector, labels map[string]string) bool {
	for key, want := range selector.MatchLabels {
		if value, has := labels[key]; !has || value != want {
			return false
		}
	}
	return !slices.ContainsFunc(selector.MatchExpressions, func(r metav1.LabelSelectorRequirement) bool {
		value, has := labels[r.Key]
		has = has && (len(r.Values) == 0 || slices.Contains(r.Values, value))
		return has != (r.Operator == metav1.LabelSelectorOpIn || r.Operator == metav1.LabelSelectorOpExists)
	})
}
