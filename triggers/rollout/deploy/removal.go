package deploy

import (
	"context"
	"fmt"
	"slices"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nameplate/nameplate/internal/kube/graph"
)

// delete deletes an object unless it has changed hands, or been marked to keep, since the plan.
func (u *upgrade) delete(ctx context.Context, o *object, policy metav1.DeletionPropagation) error {
	if err := u.read(ctx, o); err != nil || o.live == nil {
		return err
	}
	if o.manifest == nil && (!u.manages(o.live) || o.reasonToStay() != "") {
		u.step("%s stays: it has been changed since the plan", o.Ref)
		o.live = nil
		return nil
	}
	// The uid names the very object that was read. A Job would leave its pods behind without a policy.
	opts := metav1.DeleteOptions{PropagationPolicy: &policy, Preconditions: &metav1.Preconditions{UID: new(wrap(o.live).GetUID())}}
	if err := u.session.Delete(ctx, o.at, opts); err != nil {
		return fmt.Errorf("deleting %s: %w", o.Ref, err)
	}
	u.report(Event{Type: Deleted, Ref: o.Ref})
	return nil
}

// clear deletes objects that are in the way of others, and waits until they and what they own are gone.
func (u *upgrade) clear(ctx context.Context, objects []*object) error {
	objects = where(objects, func(o *object) bool { return o.live != nil })
	if err := each(objects, func(o *object) error { return u.delete(ctx, o, metav1.DeletePropagationForeground) }); err != nil {
		return err
	}
	return u.await(ctx, objects, u.timeout(), u.gone)
}

// prune deletes what the new set lacks, in the reverse of the order of an apply. An uninstall waits for claims
// and custom resources to go, as they have finalizers, and an operator must outlive those that it removes.
func (u *upgrade) prune(ctx context.Context) error {
	doomed := where(u.objects, func(o *object) bool { return o.doomed() && o.live != nil })
	for _, wave := range slices.Backward(waves(doomed)) {
		if err := u.lock.Renew(ctx); err != nil {
			return err
		}
		if err := each(wave, func(o *object) error { return u.delete(ctx, o, metav1.DeletePropagationBackground) }); err != nil {
			return err
		}
		if u.action == Uninstall && !u.opts.NoWait && (!wave[0].kind.Builtin || wave[0].is(graph.Claim)) {
			if err := u.await(ctx, wave, u.timeout(), u.gone); err != nil {
				return err
			}
		}
	}
	return nil
}

func (u *upgrade) gone(ctx context.Context, o *object) (progress, error) {
	if o.live != nil {
		if err := u.read(ctx, o); err != nil {
			return progress{}, err
		}
	}
	if o.live == nil {
		return progress{done: true, message: "gone"}, nil
	}
	return progress{message: fmt.Sprintf("being deleted, with the finalizers %q", wrap(o.live).GetFinalizers())}, nil
}
