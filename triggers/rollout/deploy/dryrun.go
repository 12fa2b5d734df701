package deploy

import (
	"context"
	"errors"
	"fmt"
	"maps"
	"reflect"
	"slices"
	"strconv"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nameplate/nameplate/internal/kube/graph"
	"github.com/nameplate/nameplate/internal/kube/nested"
	"github.com/nameplate/nameplate/triggers/rollout/deploy/internal/api"
	"github.com/nameplate/nameplate/triggers/rollout/deploy/internal/managed"
)

// dryRunAll asks the server about each write of the plan.
func (u *upgrade) dryRunAll(ctx context.Context) error {
	asked := where(u.objects, func(o *object) bool { return o.blockers == nil && (o.differs || o.doomed() || o.job.replaced) })
	err := each(asked, func(o *object) error {
		if o.doomed() || o.job.replaced {
			if err := u.dryRunDeletion(ctx, o); err != nil {
				return err
			}
		}
		if !o.differs || u.missingNamespace && o.Namespace == u.release.Namespace && o.served() {
			o.deferred = o.differs
			return nil
		}
		return u.dryRun(ctx, o)
	})
	for _, o := range asked {
		if o.refusal != nil && u.dependsOnWrite(o) {
			o.refusal, o.deferred = nil, true
		}
	}
	return err
}

// isRefusal tells the server's verdict on a request from a failure to get one.
func isRefusal(err error) bool {
	return err != nil && !api.Transient(err) && !apierrors.IsUnauthorized(err) && !apierrors.IsConflict(err)
}

func (u *upgrade) dryRunDeletion(ctx context.Context, o *object) error {
	err := u.session.Delete(ctx, o.at, metav1.DeleteOptions{DryRun: []string{metav1.DryRunAll}})
	switch {
	case isRefusal(err):
		o.deleteRefusal = err
	case err != nil:
		return fmt.Errorf("dry run of deleting %s: %w", o.Ref, err)
	}
	return nil
}

// dryRun sets the object's dryRun or its refusal, and blocks it for each manager that it conflicts with.
func (u *upgrade) dryRun(ctx context.Context, o *object) error {
	if !o.served() {
		o.refusal = fmt.Errorf("it does not serve %s in %s", o.Kind, o.manifest["apiVersion"])
		return nil
	}
	body, opts := o.desired, metav1.ApplyOptions{FieldManager: u.dryRunManager(o), DryRun: []string{metav1.DryRunAll}, Force: u.opts.ForceConflicts}
	if u.handsOverReplicas(o) {
		body = with(body, nested.Value(o.live, replicasPath...), replicasPath...)
	}
	result, warnings, err := u.session.Apply(ctx, o.at, body, opts)
	if conflicts := conflictsIn(err); len(conflicts) > 0 {
		u.checkConflicts(o, conflicts)
		opts.Force = true // to see the rest of the verdict
		result, warnings, err = u.session.Apply(ctx, o.at, body, opts)
	}
	if err != nil && !isRefusal(err) {
		return fmt.Errorf("dry run of %s: %w", o.Ref, err)
	}
	o.dryRun, o.refusal, o.force = result, err, opts.Force
	for _, warning := range warnings {
		o.warn(ServerWarning, "%s", warning)
	}
	return nil
}

// dryRunManager is Helm if that has applied all the fields to inherit. The dry run then removes those that the
// manifest lacks, as the apply will.
func (u *upgrade) dryRunManager(o *object) string {
	if entries := u.inherited(o.live); len(entries) == 1 && entries[0].Applied() && managed.Entries(o.live, isOurApply) == nil {
		return entries[0].Manager()
	}
	return FieldManager
}

// conflictsIn gives the fields of an apply's conflicts, by the server's words for their manager.
func conflictsIn(err error) map[string][]string {
	status, ok := errors.AsType[*apierrors.StatusError](err)
	if !ok || status.ErrStatus.Details == nil {
		return nil
	}
	conflicts := map[string][]string{}
	for _, cause := range status.ErrStatus.Details.Causes {
		if cause.Type == metav1.CauseTypeFieldManagerConflict {
			manager, _, _ := strings.Cut(strings.TrimPrefix(cause.Message, "conflict with "), " using ")
			conflicts[manager] = append(conflicts[manager], strings.TrimPrefix(cause.Field, "."))
		}
	}
	return conflicts
}

func (u *upgrade) checkConflicts(o *object, conflicts map[string][]string) {
	delete(conflicts, strconv.Quote(scaleManager))
	for _, entry := range u.inherited(o.live) {
		delete(conflicts, strconv.Quote(entry.Manager()))
	}
	for _, manager := range slices.Sorted(maps.Keys(conflicts)) {
		fix := "write the value that the cluster has, leave the field out, or take it with --force-conflicts"
		if manager == strconv.Quote(helmManager) && !u.opts.TakeOver {
			fix = "take the release from Helm with --take-over"
		}
		o.block(u.session.Secrets.Hide("the manager "+manager+" owns "+strings.Join(conflicts[manager], ", ")), fix)
	}
}

// dependsOnWrite reports whether the server may take a refused object once the upgrade has written another.
func (u *upgrade) dependsOnWrite(o *object) bool {
	// The old Job or the inherited fields are still there. Whether it is valid without them, rollout knows.
	byValidation := apierrors.IsInvalid(o.refusal) && o.kind.Builtin && !strings.Contains(o.refusal.Error(), " denied ")
	if byValidation && (o.job.replaced || u.inherited(o.live) != nil && u.dryRunManager(o) == FieldManager) {
		return true
	}
	for _, ref := range o.node.References() {
		targets := u.next.Makers(ref.To)
		if target := u.next.Get(ref.To); target != nil {
			targets = []*graph.Object{target}
		}
		for _, target := range targets {
			if needed := u.objects[target.Index]; needed.differs && waitsFor(o, needed) {
				return true
			}
		}
	}
	return false
}

// waitsFor reports whether a refusal is of the kind that comes from an object not being written yet.
func waitsFor(o, needed *object) bool {
	switch {
	case needed.is("Namespace"):
		return needed.live == nil && apierrors.IsNotFound(o.refusal)
	case needed.is("CustomResourceDefinition"):
		return needed.dryRun == nil || !reflect.DeepEqual(needed.live["spec"], needed.dryRun["spec"])
	case needed.is("Role", "ClusterRole"):
		return apierrors.IsNotFound(o.refusal) || apierrors.IsForbidden(o.refusal)
	case needed.is("StorageClass"):
		return o.is(graph.Claim) && o.live != nil && apierrors.IsForbidden(o.refusal)
	}
	return o.is("Pod") && needed.live == nil && needed.is(graph.ServiceAccount, "PriorityClass", "RuntimeClass") && apierrors.IsForbidden(o.refusal)
}
