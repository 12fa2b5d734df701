package importer

import (
	"maps"
	"reflect"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/nameplate/nameplate/internal/kube"
	"github.com/nameplate/nameplate/internal/kube/nested"
)

// workPerObject bounds the fields that are read to prune one object. A very large one keeps some defaults.
const workPerObject = 200_000

// prune removes nulls, and each field without which the server would store the same object. It asks the model of
// the server, and so knows no default itself.
func prune(cluster *kube.Cluster, object *unstructured.Unstructured) {
	delete(object.Object, "status")
	size := dropNulls(object.Object)
	gvk := object.GroupVersionKind()
	if !cluster.Kind(gvk.Group, gvk.Kind).Builtin || gvk.Kind == "CustomResourceDefinition" {
		return
	}
	stored := func(object *unstructured.Unstructured) kube.Fields {
		if m, faults := cluster.Read(object.GroupVersionKind(), object.Object); len(faults) == 0 {
			return m.Stored
		}
		return nil
	}
	want, tries := stored(object.DeepCopy()), workPerObject/size
	pruneAll([]fields{object.Object}, func() bool {
		tries--
		return tries >= 0 && reflect.DeepEqual(stored(object), want)
	})
}

// dropNulls removes the null fields under a value, and counts the values that are left.
func dropNulls(value any) (size int) {
	switch v := value.(type) {
	case fields:
		maps.DeleteFunc(v, func(_ string, inner any) bool { return inner == nil })
		for _, inner := range v {
			size += dropNulls(inner)
		}
	case []any:
		for _, item := range v {
			size += dropNulls(item)
		}
	}
	return size + 1
}

// isUsersMap reports whether a field is a map whose keys are the user's, so that none of them has a default.
func isUsersMap(key string) bool {
	return slices.Contains([]string{"labels", "annotations", "matchLabels", "selector", "nodeSelector", "data", "stringData", "binaryData"}, key)
}

// isKept reports whether a field stays although it may repeat a default: people expect to see it, or values would
// fill in something else.
func isKept(holder fields, key string) bool {
	switch key {
	case "apiVersion":
		return holder["fieldPath"] == nil
	case "emptyDir":
		return true
	case "kind", "name", "namespace", "image", "value", "replicas", "minReplicas", "targetPort", "serviceAccountName", "partition":
		return holder[key] != ""
	}
	return false
}

// pruneAll prunes the maps that stand at one place of the schema, such as all the containers. It tries the fields of
// one name and value together, so the number of tries does not grow with the length of a list.
func pruneAll(all []fields, same func() bool) {
	union := fields{}
	for _, m := range all {
		maps.Copy(union, m)
	}
	for _, key := range sortedKeys(union) {
		var inner []fields
		for _, m := range all {
			if child := nested.Map(m, key); child != nil {
				inner = append(inner, child)
			}
			inner = slices.AppendSeq(inner, nested.Maps(m, key))
		}
		if !isUsersMap(key) {
			pruneAll(inner, same)
		}
		for _, holders := range byValue(all, key) {
			value := holders[0][key]
			if isKept(holders[0], key) {
				continue
			}
			for _, m := range holders {
				delete(m, key)
			}
			if !same() {
				for _, m := range holders {
					m[key] = value
				}
			}
		}
	}
}

// byValue groups the maps whose field is a scalar or empty by its value. A field with many values has no default.
func byValue(all []fields, key string) (groups [][]fields) {
	const mostValues = 6
	for _, m := range all {
		if value := m[key]; value == nil || isCollection(value) && !isEmpty(value) {
			continue
		}
		if i := slices.IndexFunc(groups, func(group []fields) bool { return reflect.DeepEqual(group[0][key], m[key]) }); i >= 0 {
			groups[i] = append(groups[i], m)
		} else if len(groups) < mostValues {
			groups = append(groups, []fields{m})
		}
	}
	return groups
}

func isCollection(value any) bool {
	switch value.(type) {
	case fields, []any:
		return true
	}
	return false
}
