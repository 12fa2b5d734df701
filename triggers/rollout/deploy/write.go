package deploy

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"slices"
	"time"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nameplate/nameplate/internal/kube/nested"
	"github.com/nameplate/nameplate/triggers/rollout/deploy/internal/api"
)

const (
	// settleTime is how long the server may take to act on a new CRD or role.
	settleTime = 5 * time.Second
	maxPatches = 10
)

// waves groups objects by the order of their kinds. Those of one wave do not need each other.
func waves(objects []*object) (groups [][]*object) {
	byRank := map[int][]*object{}
	for _, o := range objects {
		byRank[o.kind.Rank] = append(byRank[o.kind.Rank], o)
	}
	for _, rank := range slices.Sorted(maps.Keys(byRank)) {
		groups = append(groups, byRank[rank])
	}
	return groups
}

// write applies the body of each object that differs, wave by wave. If then is set, it follows for every object.
func (u *upgrade) write(ctx context.Context, objects []*object, body func(*object) fields, then func(context.Context, *object) error) error {
	for _, wave := range waves(objects) {
		changed := where(wave, func(o *object) bool { return o.differs })
		if err := u.clear(ctx, u.inTheWayOf(changed)); err != nil {
			return err
		}
		if err := each(changed, func(o *object) error { return u.prepare(ctx, o) }); err != nil {
			return err
		}
		err := each(wave, func(o *object) (err error) {
			if o.differs {
				err = u.apply(ctx, o, body(o))
			}
			if err == nil && then != nil {
				err = then(ctx, o)
			}
			return err
		})
		if err == nil && wave[0].is("CustomResourceDefinition") {
			err = u.await(ctx, changed, u.timeout(), u.ready)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// inTheWayOf gives what must be gone before the objects are written, and forgets it.
func (u *upgrade) inTheWayOf(objects []*object) (old []*object) {
	for _, o := range objects {
		if o.job.replaced {
			old, o.job.replaced = append(old, o), false
		}
		for _, ref := range o.change.DeleteFirst {
			if other := u.find(ref); other.doomed() && !slices.Contains(old, other) {
				old = append(old, other)
			}
		}
	}
	return old
}

// prepare settles who manages an object's fields, and makes the dry run that the plan had to put off.
func (u *upgrade) prepare(ctx context.Context, o *object) error {
	if err := u.inherit(ctx, o); err != nil {
		return err
	}
	if err := u.handOverReplicas(ctx, o); err != nil || !o.deferred {
		return err
	}
	for start := time.Now(); ; {
		if !o.served() {
			resource, err := u.session.Resource(ctx, kindOf(o.manifest))
			if err != nil {
				return err
			}
			o.at = resource.At(o.Namespace, o.Name)
		}
		switch err := u.dryRun(ctx, o); {
		case err != nil:
			return err
		case o.blockers != nil:
			return fmt.Errorf("%s: %s; %s", o.Ref, o.blockers[0].Problem, o.blockers[0].Fix)
		case o.refusal == nil:
			o.deferred = false
			return nil
		case time.Since(start) > settleTime:
			return fmt.Errorf("%s: the server refuses it: %w", o.Ref, o.refusal)
		}
		if err := api.Sleep(ctx, 4*minInterval); err != nil {
			return err
		}
	}
}

// apply writes an object only if it is still the one that was planned, or still absent.
func (u *upgrade) apply(ctx context.Context, o *object, body fields) error {
	for retried := false; ; retried = true {
		// The server ignores a resourceVersion when it creates, and no object that exists has this one.
		guarded := with(body, "1", "metadata", "resourceVersion")
		if o.live != nil {
			guarded = with(body, nested.Value(o.live, "metadata", "uid"), "metadata", "uid")
		}
		stored, _, err := u.session.Apply(ctx, o.at, guarded, metav1.ApplyOptions{FieldManager: FieldManager, Force: o.force})
		if err == nil {
			o.live = stored
			u.report(Event{Type: Applied, Ref: o.Ref})
			return nil
		}
		if apierrors.IsConflict(err) && len(conflictsIn(err)) == 0 && !retried {
			existed := o.live != nil
			switch err = u.read(ctx, o); {
			case err != nil:
			case o.live == nil && existed && o.job.ran: // its TTL is over
				return nil
			case o.live == nil || u.owns(o.live) || o.adopted:
				continue
			default:
				err = errors.New("it has been created since the plan, and belongs to " + ownerOf(o.live))
			}
		}
		return fmt.Errorf("applying %s: %w", o.Ref, err)
	}
}

// patch sends the merge patch that build makes of the live object, unless that is nil. If the object has changed
// since it was read, it reads it and builds again.
func (u *upgrade) patch(ctx context.Context, o *object, manager string, build func(live fields) fields) error {
	for attempt := 1; o.live != nil; attempt++ {
		patch := build(o.live)
		if patch == nil {
			break
		}
		stored, err := u.session.Merge(ctx, o.at, manager, with(patch, nested.Value(o.live, "metadata", "resourceVersion"), "metadata", "resourceVersion"))
		if err == nil {
			o.live = stored
			break
		}
		if !apierrors.IsConflict(err) && !apierrors.IsNotFound(err) || attempt == maxPatches {
			return fmt.Errorf("updating %s: %w", o.Ref, err)
		}
		if err := u.read(ctx, o); err != nil {
			return err
		}
	}
	return nil
}
