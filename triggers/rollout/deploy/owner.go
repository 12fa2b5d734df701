package deploy

import (
	"cmp"
	"context"
	"fmt"
	"slices"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/nameplate/nameplate/internal/kube/graph"
	"github.com/nameplate/nameplate/internal/kube/nested"
	"github.com/nameplate/nameplate/labels"
	"github.com/nameplate/nameplate/render/manifest"
	"github.com/nameplate/nameplate/triggers/rollout/deploy/internal/api"
	"github.com/nameplate/nameplate/triggers/rollout/deploy/internal/managed"
	"github.com/nameplate/nameplate/triggers/rollout/deploy/internal/record"
)

// ownerNamespaceAnnotation holds the release's namespace on its objects outside it. Releases in two namespaces
// can have one name.
const ownerNamespaceAnnotation = "nameplate/owner-namespace"

// owns reports whether a live object is this release's.
func (op *operation) owns(live fields) bool {
	owner := annotation(live, labels.OwnerAnnotation)
	if owner == "" && nodeOf(live).Regenerates() { // a take-over could not mark it
		return managed.Entries(live, isOurs) != nil
	}
	return owner == op.release.Name && cmp.Or(annotation(live, ownerNamespaceAnnotation), op.release.Namespace) == op.release.Namespace
}

// manages reports whether the release owns a live object, and not only because a controller has copied the
// annotation to it.
func (op *operation) manages(live fields) bool {
	return live != nil && op.owns(live) && (managed.Entries(live, isOurs) != nil || nested.Value(live, "metadata", "ownerReferences") == nil)
}

func nodeOf(object fields) *graph.Object {
	return graph.New(wrapAll([]fields{object}), "", nil).Objects[0]
}

// ownerOf describes whose a live object is.
func ownerOf(live fields) string {
	switch owner, namespace := annotation(live, labels.OwnerAnnotation), annotation(live, ownerNamespaceAnnotation); {
	case owner != "" && namespace != "":
		return fmt.Sprintf("release %q in namespace %q", owner, namespace)
	case owner != "":
		return fmt.Sprintf("release %q", owner)
	case annotation(live, graph.HelmRelease) != "":
		return fmt.Sprintf("Helm's release %q", annotation(live, graph.HelmRelease))
	}
	return "no release"
}

// checkOwners blocks or adopts the objects of the new set that exist and are not this release's.
func (u *upgrade) checkOwners(context.Context) error {
	for _, o := range u.wanted() {
		switch {
		case o.live == nil:
		case terminating(o.live) && !o.is("Job"):
			o.block("it is being deleted", "wait until it is gone; if that takes long, look at its finalizers")
		case u.owns(o.live):
		case u.opts.TakeOver:
			o.adopted = true
		default:
			o.block("it exists and belongs to "+ownerOf(o.live),
				"give it another name (in nameplate values: fullnameOverride, or the entry's name), or adopt it with --take-over")
		}
	}
	return nil
}

// findStrays looks for what a release that was applied without a record has besides the new set. Those objects
// are named, and stopped for a migration, but never deleted: only a record says what may be.
func (u *upgrade) findStrays(ctx context.Context) error {
	if u.record.Good() != nil || !slices.ContainsFunc(u.objects, func(o *object) bool { return u.manages(o.live) }) {
		return nil
	}
	kinds := []schema.GroupVersionKind{
		{Group: "apps", Version: "v1", Kind: "Deployment"}, {Group: "apps", Version: "v1", Kind: "StatefulSet"}, {Group: "batch", Version: "v1", Kind: "CronJob"},
		{Group: "batch", Version: "v1", Kind: "Job"}, {Version: "v1", Kind: graph.Claim},
	}
	for _, o := range u.wanted() {
		if kind := kindOf(o.manifest); o.at.Namespaced && !slices.Contains(kinds, kind) {
			kinds = append(kinds, kind)
		}
	}
	resources, err := u.discover(ctx, kinds)
	if err != nil {
		return err
	}
	for _, kind := range kinds {
		resource := resources[kind]
		items, err := api.List[fields](ctx, u.session, resource.At(u.release.Namespace, ""), "")
		if err != nil && !apierrors.IsForbidden(err) {
			return fmt.Errorf("listing %s: %w", resource.Plural, err)
		}
		for _, live := range items {
			wrap(live).SetGroupVersionKind(resource.WithKind(kind.Kind))
			if ref := manifest.RefOf(wrap(live)); u.byRef[ref] == nil && annotation(live, labels.OwnerAnnotation) != "" && u.manages(live) {
				o := u.add(record.Object{Ref: ref, Version: resource.Version}, resource)
				o.live, o.stray = live, true
			}
		}
	}
	return nil
}
