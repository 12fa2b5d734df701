package deploy

import (
	"context"
	"slices"
	"strings"

	apierrors "k8s.io/apimachinery/pkg/api/errors"

	"github.com/nameplate/nameplate/internal/kube"
	"github.com/nameplate/nameplate/render/manifest"
	"github.com/nameplate/nameplate/triggers/rollout"
)

// judge makes the plan: rollout's verdicts on the objects' views, with what the cluster has added.
func (u *upgrade) judge(ctx context.Context) error {
	if !slices.ContainsFunc(u.objects, func(o *object) bool { return o.differs || o.manifest == nil }) {
		u.collect(nil)
		return nil
	}
	opts, err := u.planOptions(ctx)
	if err != nil {
		return err
	}
	warnings, err := u.askRollout(opts)
	if err == nil && u.action == Uninstall && u.leaveData() {
		warnings, err = u.askRollout(opts)
	}
	if err != nil {
		return err
	}
	u.collect(warnings)
	if u.result.Count(rollout.Blocked) > 0 || !slices.ContainsFunc(u.objects, (*object).migrates) {
		return nil
	}
	return u.stage(opts)
}

// askRollout gives each object its views and rollout's verdict on them.
func (u *upgrade) askRollout(opts []rollout.Option) ([]rollout.Warning, error) {
	var old, next []fields
	for _, o := range u.objects {
		if o.old, o.next = u.views(o); o.old != nil {
			old = append(old, o.old)
		}
		if o.next != nil {
			next = append(next, o.next)
		}
	}
	verdicts, err := rollout.Plan(wrapAll(old), wrapAll(next), opts...)
	for _, change := range verdicts.Changes {
		u.find(change.Ref).change = change
	}
	return verdicts.Warnings, err
}

// find gives the object that rollout means, which can only guess the scope of a custom kind.
func (u *upgrade) find(ref manifest.Ref) *object {
	if o := u.byRef[ref]; o != nil {
		return o
	}
	return u.objects[slices.IndexFunc(u.objects, func(o *object) bool { return o.Group == ref.Group && o.Kind == ref.Kind && o.Name == ref.Name })]
}

func (u *upgrade) planOptions(ctx context.Context) ([]rollout.Option, error) {
	version, err := kubeVersion(ctx, u.session)
	if err != nil {
		return nil, err
	}
	opts := append(slices.Clone(u.opts.Plan), rollout.KubeVersion(version))
	for _, o := range u.objects {
		if o.mayUnmount || u.action == Uninstall && o.leavesClaims() {
			opts = append(opts, rollout.AllowDataLossOf(o.Ref))
		}
	}
	return opts, nil
}

// leavesClaims reports whether the object is a StatefulSet whose claims outlive it.
func (o *object) leavesClaims() bool {
	return o.is("StatefulSet") && kube.HasClaims(o.live) && !kube.DeletesClaims(o.live, "whenDeleted")
}

// collect builds the result from the objects' changes.
func (u *upgrade) collect(warnings []rollout.Warning) {
	u.result = rollout.Result{Changes: make([]rollout.Change, 0, len(u.objects)), Warnings: append([]rollout.Warning{}, warnings...)}
	for _, o := range u.objects {
		if u.action == Uninstall && o.doomed() && o.leavesClaims() {
			o.change.Note = ""
			if namespace := u.byRef[manifest.Ref{Kind: "Namespace", Name: o.Namespace}]; namespace == nil || !namespace.doomed() {
				o.warn(LeftInPlace, "its claims stay, for a StatefulSet of the same name or for you to delete")
			}
		}
		if o.left != "" {
			o.warn(LeftInPlace, "%s", o.left)
		} else {
			u.amend(o)
		}
		if o.blockers != nil {
			o.change.Action, o.change.Note, o.change.Blockers = rollout.Blocked, "", slices.Concat(o.blockers, o.change.Blockers)
		}
		if o.left == "" || o.blockers != nil {
			u.result.Changes = append(u.result.Changes, o.change)
		}
		u.result.Warnings = append(u.result.Warnings, o.warnings...)
	}
	if last := u.record.Last(); u.preview && last != nil && !u.record.Settled() {
		release := manifest.Ref{Kind: "Release", Namespace: u.release.Namespace, Name: u.release.Name}
		u.warn(release, Unfinished, "revision %d is %s, so apply resumes it and waits even with no change", last.Number, last.Status)
	}
	u.judgeNamespace()
	u.result.Warnings = append(u.result.Warnings, u.warnings...)
}

// amend adds to rollout's verdict on an object what only the cluster shows.
func (u *upgrade) amend(o *object) {
	c := &o.change
	c.Ref = o.Ref
	if c.DeleteFirst != nil && o.served() && !apierrors.IsNotFound(o.refusal) {
		o.refusal, o.deferred = nil, true
	}
	if o.refusal != nil && (c.Blockers == nil || apierrors.IsForbidden(o.refusal)) { // rollout's words have the way out
		o.block("the server refuses it: "+o.refusal.Error(), wayOut(o, o.refusal))
	}
	if u.action != Apply && o.doomed() && c.Blockers != nil { // there is no new set to edit
		last := &c.Blockers[len(c.Blockers)-1]
		last.Fix += "; to leave it in place, annotate it with helm.sh/resource-policy=keep"
	}
	if o.deleteRefusal != nil {
		o.block("the server refuses to delete it: "+o.deleteRefusal.Error(), wayOut(o, o.deleteRefusal))
	}
	note := func(text string) {
		if c.Action == rollout.Unchanged {
			c.Action = rollout.Update
		}
		c.Note = strings.TrimPrefix(c.Note+"; "+text, "; ")
	}
	if o.adopted {
		note("it is taken over from " + ownerOf(o.live))
	}
	switch {
	case o.manifest == nil:
	case o.job.pending && o.job.replaced:
		note("the earlier Job of this name is deleted, and it runs again")
	case o.job.pending && o.job.state == running:
		note("this migration is running, and is awaited")
	case isStopped(o.live):
		note("it was stopped for a migration, and is started again")
	}
}

func wayOut(o *object, refusal error) string {
	switch {
	case !o.served() && o.manifest != nil:
		return "install its CustomResourceDefinition, or write it for a version that the cluster has"
	case apierrors.IsForbidden(refusal):
		return "get the right or the quota, or meet the policy that the message names"
	}
	return "change the manifest as the message says"
}

// blockPlan adds a blocker to a plan that is complete, on any object.
func (u *upgrade) blockPlan(ref manifest.Ref, problem, fix string) {
	i := slices.IndexFunc(u.result.Changes, func(c rollout.Change) bool { return c.Ref == ref })
	if i < 0 {
		i, u.result.Changes = len(u.result.Changes), append(u.result.Changes, rollout.Change{Ref: ref})
	}
	c := &u.result.Changes[i]
	c.Action, c.Note, c.Blockers = rollout.Blocked, "", append(c.Blockers, rollout.Blocker{Problem: problem, Fix: fix})
}
