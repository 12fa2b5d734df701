package deploy

import (
	"context"
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/nameplate/nameplate/internal/kube"
	"github.com/nameplate/nameplate/internal/kube/graph"
	"github.com/nameplate/nameplate/internal/kube/nested"
	"github.com/nameplate/nameplate/triggers/rollout"
	"github.com/nameplate/nameplate/triggers/rollout/deploy/internal/record"
)

var claimSizePath = []string{"spec", "resources", "requests", "storage"}

// loadRollback makes the manifests of the revision to return to the new set.
func (u *upgrade) loadRollback(ctx context.Context) error {
	if u.action != Rollback {
		return nil
	}
	target, err := rollbackTarget(&u.record.Index, u.revision)
	if err != nil {
		return fmt.Errorf("%w; see `nameplate history %s`", err, u.release.Name)
	}
	content, err := u.record.Content(ctx, target)
	u.revision, u.manifests = target.Number, content.Objects
	return err
}

func rollbackTarget(index *record.Index, number int) (*record.Revision, error) {
	if last := index.Last(); number == 0 && last != nil && !index.Settled() {
		number = last.RollbackTo // the same command resumes
	}
	if number == 0 {
		status := record.Deployed
		if index.Settled() {
			status = record.Superseded
		}
		if target := index.Find(func(r record.Revision) bool { return r.Status == status }); target != nil {
			return target, nil
		}
		return nil, fmt.Errorf("an earlier revision that was deployed: %w", ErrNotFound)
	}
	switch target := index.Find(func(r record.Revision) bool { return r.Number == number }); {
	case target == nil:
		return nil, fmt.Errorf("revision %d: %w", number, ErrNotFound)
	case target.Operation == string(Uninstall):
		return nil, fmt.Errorf("%w: revision %d is an uninstall, with no objects to return to", rollout.ErrBlocked, number)
	case target.Stage != string(rollout.Start):
		return nil, fmt.Errorf("%w: revision %d ended halfway, in stage %s, and its migration had not completed", rollout.ErrBlocked, number, target.Stage)
	default:
		return target, nil
	}
}

// keepClaims adds to a rollback the claims that came later, and keeps each claim at the size that it has.
func (u *upgrade) keepClaims(ctx context.Context) error {
	if u.action != Rollback {
		return nil
	}
	deployed, err := u.deployedObjects(ctx)
	if err != nil {
		return err
	}
	for _, o := range where(u.objects, func(o *object) bool { return o.is(graph.Claim) && u.manages(o.live) && !terminating(o.live) }) {
		if o.manifest == nil {
			o.manifest = view(o.live, u.ourFields(o.live))
			o.node, o.mayUnmount = nodeOf(o.manifest), deployed[o.Ref] == nil || !u.mountsOtherVolume(o)
		}
		wanted, _ := kube.Quantity(nested.Value(o.manifest, claimSizePath...))
		if size, _ := kube.Quantity(nested.Value(o.live, claimSizePath...)); size.Cmp(wanted) > 0 {
			o.manifest = with(o.manifest, nested.Value(o.live, claimSizePath...), claimSizePath...)
		}
		o.desired = o.manifest
	}
	return nil
}

// mountsOtherVolume reports whether the rollback mounts another volume where a workload has the claim now, so that
// the workload would take other data for its own.
func (u *upgrade) mountsOtherVolume(claim *object) bool {
	workloads := where(u.objects, func(o *object) bool { return o.kind.PodTemplate != nil && o.Namespace == claim.Namespace })
	for _, user := range where(workloads, func(o *object) bool { return o.live != nil }) {
		for _, at := range mountPaths(nodeOf(user.live), claim.Name) {
			for _, next := range workloads {
				succeeds := next == user || user.manifest == nil && next.live == nil // it may have had another name
				covers := func(other string) bool { return strings.HasPrefix(at+"/", other+"/") }
				if succeeds && next.manifest != nil && slices.ContainsFunc(mountPaths(next.node, ""), covers) {
					return true
				}
			}
		}
	}
	return false
}

// mountPaths gives where the containers of a workload mount a claim, or any volume if that is "".
func mountPaths(workload *graph.Object, claim string) (paths []string) {
	volumes := map[string]bool{}
	for volume := range nested.Maps(workload.Template, "spec", "volumes") {
		volumes[nested.String(volume, "name")] = nested.String(volume, "persistentVolumeClaim", "claimName") == claim
	}
	for _, container := range workload.Containers() {
		for _, mount := range graph.Walk(container, nil, "volumeMounts[]", "volumeDevices[]") {
			if claim == "" || volumes[nested.String(mount, "name")] {
				paths = append(paths, path.Clean(nested.String(mount, "mountPath")+nested.String(mount, "devicePath")))
			}
		}
	}
	return paths
}
