package deploy

import (
	"encoding/base64"
	"fmt"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/rest"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/kube"
	"github.com/nameplate/nameplate/internal/kube/graph"
	"github.com/nameplate/nameplate/internal/kube/nested"
	"github.com/nameplate/nameplate/internal/syntax"
	"github.com/nameplate/nameplate/labels"
	"github.com/nameplate/nameplate/triggers/rollout"
)

// goal is what an operation is asked to bring about.
type goal struct {
	action    Operation
	input     []*unstructured.Unstructured // of an Apply, as the caller gave it
	manifests []fields                     // the new set: copies of the input, or the objects of a revision
	revision  int                          // of a Rollback; 0 until the record has said which is meant
	preview   bool                         // whether it is only for Diff
}

// manifestsOf checks the caller's objects, and copies them.
func manifestsOf(release Release, objects []*unstructured.Unstructured) ([]fields, error) {
	if len(objects) == 0 {
		return nil, fault.Here("there are no objects to apply", "if the renderer failed, mend that; to remove the release, uninstall it").In("")
	}
	set := graph.New(objects, release.Namespace, nil)
	var errs rollout.InputErrors
	for _, o := range set.Objects {
		for _, f := range unsupported(o, release) {
			e := rollout.InputError{Side: rollout.New, Index: o.Index, Ref: o.Ref}
			e.Path, e.Problem, e.Fix = f.Path, f.Problem, f.Fix
			errs = append(errs, e)
		}
	}
	if errs != nil {
		return nil, errs
	}
	if slices.ContainsFunc(set.Objects, func(o *graph.Object) bool { return set.Get(o.Ref) != o || !wellFormed(o) }) {
		if _, err := rollout.Plan(nil, objects, rollout.InNamespace(release.Namespace)); err != nil {
			return nil, err
		}
	}
	manifests := make([]fields, len(objects))
	for i, o := range set.Objects {
		manifests[i] = normalize(o, release)
	}
	return manifests, nil
}

// wellFormed reports whether an object has a sound identity and metadata. If not, rollout says what is wrong.
// To ask rollout each time would validate every object, which an apply with no change need not.
func wellFormed(o *graph.Object) bool {
	metadata := nested.Map(o.Content, "metadata")
	_, namespaceIsText := metadata["namespace"].(string)
	return o.Kind != "" && kindOf(o.Content).Version != "" && metadata["uid"] == nil && metadata["managedFields"] == nil &&
		(namespaceIsText || metadata["namespace"] == nil) && (metadata["annotations"] == nil || nested.Map(metadata, "annotations") != nil)
}

// unsupported finds what can be planned but not applied.
func unsupported(o *graph.Object, release Release) (faults fault.List) {
	switch owner := o.Annotation(labels.OwnerAnnotation); {
	case o.Hook != "":
		faults.Add(fault.At("metadata", "annotations"), "this is a hook, and nameplate runs none",
			"leave hooks out (`helm template --no-hooks`), or drop the hook annotation; a Job that must run first takes "+labels.MigrationAnnotation+`: "true"`)
	case o.Encrypted():
		faults.Add(fault.At("sops"), "the object is encrypted, and its ciphertext would be applied as data", "decrypt it first, as with `sops --decrypt FILE`")
	case o.Name == "" && nested.Value(o.Content, "metadata", "generateName") != nil:
		faults.Add(fault.At("metadata", "generateName"), "an object with a generated name cannot be applied again or recorded", "give it a name")
	case !addressable(o.Name) || !addressable(o.Namespace):
		faults.Add(fault.At("metadata"), "no name or namespace may be . or .., or contain /, % or a control character", "change it")
	case owner != "" && owner != release.Name:
		faults.Add(fault.At("metadata", "annotations", labels.OwnerAnnotation), fmt.Sprintf("the object was rendered for release %q, not %q", owner, release.Name),
			"apply it under that name, or render it again")
	}
	return faults
}

// addressable reports whether a name can stand in a URL's path without leading elsewhere, and in a message.
func addressable(name string) bool {
	return len(rest.IsValidPathSegmentName(name)) == 0 && syntax.Printable(name) == name
}

// normalize gives the manifest as it is recorded and applied, but for its namespace.
func normalize(o *graph.Object, release Release) fields {
	manifest := kube.Copy(o.Content)
	delete(manifest, "status")
	kube.DropServerMetadata(nested.Map(manifest, "metadata"))
	kube.Set(manifest, release.Name, "metadata", "annotations", labels.OwnerAnnotation)
	if o.Is("ClusterRole") && manifest["aggregationRule"] != nil && len(nested.List(manifest, "rules")) == 0 {
		delete(manifest, "rules") // a controller fills them in, and `rules: []` would conflict with it
	}
	// The server never removes a key that came from stringData, and does not show it there.
	if o.Is(graph.Secret) && (manifest["data"] == nil || nested.Map(manifest, "data") != nil) {
		for key, value := range nested.Map(o.Content, "stringData") {
			if text, ok := value.(string); ok {
				kube.Set(manifest, base64.StdEncoding.EncodeToString([]byte(text)), "data", key)
				kube.Set(manifest, nil, "stringData", key)
			}
		}
	}
	return manifest
}
