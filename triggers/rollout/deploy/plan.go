package deploy

import (
	"bytes"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"sync/atomic"

	"github.com/nameplate/nameplate/internal/kube/graph"
	"github.com/nameplate/nameplate/internal/kube/nested"
	"github.com/nameplate/nameplate/render/manifest"
	"github.com/nameplate/nameplate/triggers/rollout"
	"github.com/nameplate/nameplate/triggers/rollout/deploy/internal/api"
	"github.com/nameplate/nameplate/triggers/rollout/deploy/internal/record"
)

// upgrade is a plan with all that it takes to carry it out. An install, a rollback and an uninstall are upgrades too.
type upgrade struct {
	*operation
	*goal

	record  *record.Record
	last    record.Content // of the last revision
	objects []*object      // the new set in its order, and then what it lacks
	byRef   map[manifest.Ref]*object
	next    *graph.Set

	missingNamespace bool
	helmRecord       []string           // the names of Helm's Secrets, to retire
	finished         []record.Migration // the record's, and those that are found complete
	warnings         []rollout.Warning  // about objects that are not among objects
	result           rollout.Result
	stop, migrate    []*object // what those stages write; nil without a migration
}

// plan reads the cluster, and decides what to do. It writes nothing.
func (op *operation) plan(ctx context.Context, g *goal) (u *upgrade, err error) {
	if u, err = op.newUpgrade(ctx, g); err != nil {
		return nil, err
	}
	if g.action != Apply && !u.record.Exists() {
		return nil, op.noRelease()
	}
	for _, step := range []func(context.Context) error{
		u.loadRollback, u.gather, u.findNamespace, u.findStrays, u.findHelmRelease, u.keepClaims, u.checkOwners, u.letGo, u.assessJobs,
		u.findDifferences, u.dryRunAll, u.judge,
	} {
		if err := step(ctx); err != nil {
			return nil, err
		}
	}
	return u, nil
}

// newUpgrade reads the record's index and its last revision.
func (op *operation) newUpgrade(ctx context.Context, g *goal) (u *upgrade, err error) {
	u = &upgrade{operation: op, goal: g, byRef: map[manifest.Ref]*object{}}
	for {
		if u.record, err = record.Load(ctx, op.session, op.release.Namespace, op.release.Name); err != nil || u.record.Last() == nil {
			return u, err
		}
		if u.last, err = u.record.Content(ctx, u.record.Last()); !errors.Is(err, ErrUnreadable) {
			return u, err
		}
		if changed, _ := u.record.Changed(ctx); !changed { // else an uninstall has come between the two reads
			return u, err
		}
	}
}

// deployedObjects gives the manifests of the last revision that was deployed, if any was.
func (u *upgrade) deployedObjects(ctx context.Context) (_ map[manifest.Ref]fields, err error) {
	var content record.Content
	if u.record.Settled() {
		content = u.last
	} else if good := u.record.Good(); good != nil {
		content, err = u.record.Content(ctx, good)
	}
	objects := make(map[manifest.Ref]fields, len(content.Objects))
	for _, m := range content.Objects {
		objects[manifest.RefOf(wrap(m))] = m
	}
	return objects, err
}

// warn adds to the plan a warning about what is not among its objects.
func (u *upgrade) warn(ref manifest.Ref, code rollout.Code, format string, args ...any) {
	u.warnings = append(u.warnings, rollout.Warning{Ref: ref, Code: code, Message: fmt.Sprintf(format, args...)})
}

// wanted gives the objects of the new set.
func (u *upgrade) wanted() []*object {
	return where(u.objects, func(o *object) bool { return o.manifest != nil })
}

// proceeds reports whether there is something to do, and nothing in its way.
func (u *upgrade) proceeds() bool {
	if u.result.Count(rollout.Blocked) > 0 {
		return false
	}
	return u.action == Uninstall || !u.record.Settled() || u.result.HasChanges() || u.helmRecord != nil ||
		len(u.wanted()) != len(u.last.Objects) ||
		slices.ContainsFunc(u.objects, func(o *object) bool { return !sameJSON(o.manifest, o.recorded) })
}

// sameJSON compares a manifest with its recorded form. Unlike kube.Equal, it takes any Go type for what JSON makes of
// it, such as a []string for a list.
func sameJSON(a, b fields) bool {
	if reflect.DeepEqual(a, b) {
		return true
	}
	first, err := json.Marshal(a)
	second, _ := json.Marshal(b) // it was read from the record
	return err == nil && bytes.Equal(first, second)
}

// stale reports whether the record, or an object that the plan writes, has changed since the plan was made. It
// leaves out those to create, whose writes fail if they exist.
func (u *upgrade) stale(ctx context.Context) (bool, error) {
	var stale atomic.Bool
	touched := where(u.objects, func(o *object) bool { return o.live != nil && (o.differs || o.doomed() || u.migrate != nil) })
	err := each(append(touched, nil), func(o *object) (err error) { // nil stands for the record
		var changed bool
		if o == nil {
			changed, err = u.record.Changed(ctx)
		} else {
			var now fields
			now, err = api.Get[fields](ctx, u.session, o.at)
			changed = !sameContent(now, o.live) || o.is("Job") && stateOf(now) != stateOf(o.live)
		}
		stale.CompareAndSwap(false, changed)
		return err
	})
	return err == nil && stale.Load(), err
}

// sameContent compares two readings of an object, apart from what controllers report in it.
func sameContent(a, b fields) bool {
	if a == nil || nested.Value(a, "metadata", "uid") != nested.Value(b, "metadata", "uid") || terminating(a) != terminating(b) {
		return false
	}
	return nested.Value(a, "metadata", "resourceVersion") == nested.Value(b, "metadata", "resourceVersion") ||
		reflect.DeepEqual(writtenView(a), writtenView(b)) && nested.Value(a, replicasPath...) == nested.Value(b, replicasPath...)
}
