package render

import (
	"bytes"
	"fmt"
	"maps"
	"slices"
	"sync"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/kube"
	"github.com/nameplate/nameplate/internal/resolve"
	"github.com/nameplate/nameplate/render/diag"
	"github.com/nameplate/nameplate/render/manifest"
)

// A run is the state of one call of Render.
type run struct {
	*Renderer
	release   Release
	out       *bytes.Buffer
	documents map[int][]document // those in out, by their rank in the apply order
	labelled  []labelled
	faults    fault.List                   // in the values
	errs      diag.Errors                  // in the caller's templates
	crds      []*unstructured.Unstructured // that the release makes
	waiting   []func(*kube.Cluster)        // the checks of its custom resources
	customRun
}

// buffers are reused for the output of a render, which is copied into apply order at its end.
var buffers = sync.Pool{New: func() any { return new(bytes.Buffer) }}

// usualPartSize is the text of a part's objects. Making room for it spares a large render from doubling its buffer.
const usualPartSize = 4 << 10

// A document is the text of one object.
type document struct{ start, end int }

// object renders one object of the values.
func (r *run) object(o *resolve.Object) {
	start := r.out.Len()
	if o.Hashed {
		// The name is no part of what is hashed, so a first rendering under the bare name gives the hash.
		if !r.execute(o) || !r.hashName(o, r.out.Bytes()[start:]) {
			return
		}
		r.out.Truncate(start)
	}
	if !r.execute(o) {
		return
	}
	if len(o.Labels.Common)+len(o.Labels.Own)+len(o.Labels.Pod) > 0 {
		r.labelled = append(r.labelled, labelled{string(o.Kind), o.Name, o.Labels})
	}
	switch {
	case r.custom.replaces(o.Template):
		r.write(o.Template, r.adopt(o.Template, start))
	case o.Path != nil:
		r.verifyEntry(o, r.out.Bytes()[start:])
		fallthrough
	default:
		r.record(manifest.Ref{Group: o.Group, Kind: string(o.Kind), Namespace: o.Namespace, Name: o.Name}, "the values", start)
	}
}

// execute appends the output of an object's template.
func (r *run) execute(o *resolve.Object) bool {
	defer r.addNewer(o, r.out.Len())
	if r.custom.replaces(o.Template) {
		return r.executeCustom(o.Template, o)
	}
	r.out.WriteString("---\n")
	err := r.builtin.ExecuteTemplate(r.out, o.Template, o)
	if err != nil { // only values that a program built can hold what YAML cannot
		r.faults.Add(o.Path, fmt.Sprintf("%s %s cannot be written: %v", o.Kind, o.Name, err), "use only valid UTF-8 text, numbers, booleans, lists and maps")
	}
	return err == nil
}

// record notes the object that was written from start on.
func (r *run) record(ref manifest.Ref, maker string, start int) {
	rank := kube.KindOf(ref.Group, ref.Kind).Rank
	r.documents[rank] = append(r.documents[rank], document{start, r.out.Len()})
	if r.makers == nil {
		return // the objects of the values are distinct
	}
	if other, taken := r.makers[ref]; taken {
		r.fail(&diag.Error{Problem: fmt.Sprintf("%s %q is made by %s and by %s", ref.Kind, ref.Name, other, maker), Fix: "give one of them another name"})
	}
	r.makers[ref] = maker
}

// inApplyOrder returns the documents so that what an object needs comes before it, and otherwise as they were written.
func (r *run) inApplyOrder() []byte {
	text := make([]byte, 0, r.out.Len())
	for _, rank := range slices.Sorted(maps.Keys(r.documents)) {
		for _, d := range r.documents[rank] {
			text = append(text, r.out.Bytes()[d.start:d.end]...)
		}
	}
	return text
}
