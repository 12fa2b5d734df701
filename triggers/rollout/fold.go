package rollout

import (
	"slices"
	"strings"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/kube/graph"
)

// This file shortens what is routine, for the text and Markdown formats.

// routineLabels gives the changes of labels that hold a version, or that many objects share, up to maxFieldsShown.
func routineLabels(changes []Change) (routine []Field) {
	const many = 3
	counts := map[Field]int{}
	for _, change := range changes {
		for _, f := range change.Fields {
			key, isLabel := strings.CutPrefix(f.Path, "metadata.labels")
			if !isLabel || len(routine) == maxFieldsShown || slices.Contains(routine, f) {
				continue
			}
			if counts[f]++; counts[f] == many || graph.IsVersion(strings.Trim(key, `.["]`), f.Summary) {
				routine = append(routine, f)
			}
		}
	}
	return routine
}

// foldFields gives the fields of a change that a reviewer needs, with the object's own metadata last.
func foldFields(change Change, routine []Field) (folded []Field) {
	var podLabels, metadata []Field
	for _, f := range change.Fields {
		_, key, inTemplate := strings.Cut(f.Path, ".metadata.labels")
		if list := strings.TrimRight(f.Path, "0123456789]"); f.Summary == "" && strings.HasSuffix(list, "[") {
			f.Path = strings.TrimSuffix(list, "[") // one line for a command's hidden arguments
		}
		switch {
		case f.Derived || slices.Contains(routine, f):
		case inTemplate && slices.Contains(routine, Field{Path: "metadata.labels" + key, Summary: f.Summary}):
			podLabels = append(podLabels, f)
		case fault.Within(f.Path, "metadata"):
			metadata = append(metadata, f)
		default:
			folded = append(folded, f)
		}
	}
	// A routine label matters where it may be all that replaces the pods.
	if change.Action == Blocked || !slices.ContainsFunc(folded, func(f Field) bool { return strings.Contains(f.Path, ".template.") }) {
		folded = append(folded, podLabels...)
	}
	if change.Kind == "CustomResourceDefinition" && folded != nil {
		folded = foldSchemas(folded)
		metadata = slices.DeleteFunc(metadata, func(f Field) bool { return strings.HasSuffix(f.Path, `/version"]`) }) // of its generator
	}
	return slices.Compact(append(folded, metadata...))
}

// interest ranks the fields of an object that has too many to show.
func interest(f Field) int {
	switch {
	case strings.HasSuffix(f.Path, ".image") || containsAny(f.Path, "securityContext", "hostPath", "hostNetwork", "hostPID"):
		return 3
	case fault.Within(f.Path, "metadata"):
		return 0
	case strings.Contains(f.Summary, " "): // it has a value
		return 2
	}
	return 1
}

// foldSchemas gives one line for each schema of a CRD, and one for each property that it loses: the server then
// drops that from the objects of the kind.
func foldSchemas(all []Field) (folded []Field) {
	lines, counts := map[string]int{}, map[string]int{}
	for _, f := range all {
		version, inner, inSchema := strings.Cut(f.Path, ".schema.openAPIV3Schema")
		parent := inner[:max(0, strings.LastIndexByte(inner, '.'))]
		switch {
		case !inSchema:
			folded = append(folded, f)
		case strings.HasSuffix(parent, ".properties") && strings.HasPrefix(f.Summary, "removed"):
			folded = append(folded, Field{Path: version + ".schema" + strings.ReplaceAll(inner, ".properties.", "."), Summary: "removed"})
		default:
			if counts[version]++; counts[version] == 1 {
				lines[version], folded = len(folded), append(folded, Field{Path: version + ".schema"})
			}
			folded[lines[version]].Summary = countOf(counts[version], "change")
		}
	}
	return folded
}
