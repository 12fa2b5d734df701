package deploy

import (
	"context"
	"maps"
	"slices"

	"github.com/nameplate/nameplate/internal/kube/nested"
	"github.com/nameplate/nameplate/triggers/rollout/deploy/internal/managed"
)

// scaleManager owns what no manifest says: a stop for a migration, and a replica count that waits for its autoscaler.
const scaleManager = "nameplate-scale"

func isOurs(e managed.Entry) bool { return e.Manager() == FieldManager && e.Subresource() == "" }

func isOurApply(e managed.Entry) bool { return isOurs(e) && e.Applied() }

// inherits says whose fields in a live object become those of our apply, so that it can change and remove them:
// those of a client-side apply under our name, and in a take-over Helm's.
func (u *upgrade) inherits(live fields) func(managed.Entry) bool {
	helm := u.helmManagers(live)
	return func(e managed.Entry) bool {
		return e.Subresource() == "" && !isOurApply(e) && (isOurs(e) || slices.Contains(helm, e.Manager()))
	}
}

// inherited gives those entries.
func (u *upgrade) inherited(live fields) []managed.Entry {
	return managed.Entries(live, u.inherits(live))
}

// ourFields gives the fields of a live object that our apply has or inherits.
func (u *upgrade) ourFields(live fields) managed.Set {
	return managed.Union(append(managed.Entries(live, isOurApply), u.inherited(live)...)...)
}

// inherit merges the inherited entries of an object into ours.
func (u *upgrade) inherit(ctx context.Context, o *object) error {
	return u.patch(ctx, o, FieldManager, func(live fields) fields {
		inherits := u.inherits(live)
		if managed.Entries(live, inherits) == nil {
			return nil
		}
		entries := managed.Entries(live, func(e managed.Entry) bool { return !isOurApply(e) && !inherits(e) })
		entries = append(entries, managed.Entry{
			"manager": FieldManager, "operation": "Apply", "apiVersion": live["apiVersion"], "fieldsType": "FieldsV1", "fieldsV1": u.ourFields(live),
		})
		return fields{"metadata": fields{"managedFields": entries}}
	})
}

// findDifferences works out what to apply for each object, and whether the live object has that already.
func (u *upgrade) findDifferences(ctx context.Context) error {
	if err := u.findAutoscalers(ctx); err != nil {
		return err
	}
	for _, o := range u.wanted() {
		if o.scaled {
			o.desired = with(o.desired, nil, replicasPath...)
		}
		if o.live != nil && o.node.Regenerates() {
			u.keepMetadata(o)
		}
		o.differs = !o.job.skipped && (o.job.pending || !u.isUpToDate(o))
	}
	return nil
}

// isUpToDate reports, without asking the server, whether applying an object would change nothing.
func (u *upgrade) isUpToDate(o *object) bool {
	if o.live == nil || !o.served() || u.inherited(o.live) != nil {
		return false
	}
	// managedFields leave out what identifies an object.
	content, metadata := maps.Clone(o.desired), maps.Clone(nested.Map(o.desired, "metadata"))
	delete(content, "apiVersion")
	delete(content, "kind")
	delete(metadata, "name")
	delete(metadata, "namespace")
	content["metadata"] = metadata
	return managed.Holds(content, o.live, u.ourFields(o.live))
}

// keepMetadata leaves the labels and annotations of an ExternalSecret as they are, where a change to any would
// make it generate a new secret.
func (u *upgrade) keepMetadata(o *object) {
	var ours fields
	if set := u.ourFields(o.live); set != nil {
		ours = view(o.live, set)
	}
	for _, name := range [...]string{"labels", "annotations"} {
		o.desired = with(o.desired, nested.Value(ours, "metadata", name), "metadata", name)
	}
}
