package deploy

import (
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nameplate/nameplate/render/manifest"
	"github.com/nameplate/nameplate/triggers/rollout"
	"github.com/nameplate/nameplate/triggers/rollout/deploy/internal/api"
)

func (op *operation) namespaceRef() manifest.Ref {
	return manifest.Ref{Kind: "Namespace", Name: op.release.Namespace}
}

// findNamespace finds out whether the release's namespace exists. A user who may not read it is taken to have one.
func (u *upgrade) findNamespace(ctx context.Context) error {
	if u.record.Exists() || slices.ContainsFunc(u.objects, func(o *object) bool { return o.live != nil && o.Namespace == u.release.Namespace }) {
		return nil
	}
	namespace, err := api.Get[fields](ctx, u.session, api.Namespaces.At("", u.release.Namespace))
	if err != nil && !apierrors.IsForbidden(err) {
		return fmt.Errorf("reading %s: %w", u.namespaceRef(), err)
	}
	u.missingNamespace = err == nil && namespace == nil
	return nil
}

// judgeNamespace adds to the plan a missing namespace that is no object of the release.
func (u *upgrade) judgeNamespace() {
	ref := u.namespaceRef()
	switch {
	case !u.missingNamespace || u.byRef[ref] != nil:
	case u.opts.CreateNamespace:
		u.result.Changes = append(u.result.Changes, rollout.Change{Ref: ref, Action: rollout.Create, Note: "it is no part of the release, and is never deleted"})
	case u.preview:
		u.warn(ref, MissingNamespace, "it does not exist, so apply needs --create-namespace")
	default:
		u.blockPlan(ref, "it does not exist", "create it, or pass --create-namespace")
	}
}

// createNamespace comes before the Lease and the record, which need it.
func (u *upgrade) createNamespace(ctx context.Context) (err error) {
	if !u.missingNamespace {
		return nil
	}
	if o := u.byRef[u.namespaceRef()]; o != nil {
		return u.apply(ctx, o, o.desired)
	}
	_, err = api.Save(ctx, u.session, api.Namespaces, &corev1.Namespace{ObjectMeta: metav1.ObjectMeta{Name: u.release.Namespace}})
	if err != nil && !apierrors.IsAlreadyExists(err) {
		return fmt.Errorf("creating %s: %w", u.namespaceRef(), err)
	}
	return nil
}
