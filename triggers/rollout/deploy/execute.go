package deploy

import (
	"context"
	"errors"
	"fmt"
	"strings"
	"time"

	"github.com/nameplate/nameplate/triggers/rollout"
	"github.com/nameplate/nameplate/triggers/rollout/deploy/internal/record"
)

// maxRecordedError keeps the record's index small.
const maxRecordedError = 1000

// execute reports the plan and, if it is to proceed, carries it out. The Lease must then be held.
func (u *upgrade) execute(ctx context.Context) (result Result, err error) {
	result.Plan = u.result
	u.report(Event{Type: Planned, Plan: &result.Plan})
	if !u.proceeds() {
		if u.record.Settled() {
			result.Revision = u.record.Last().Number
		}
		return result, u.result.Err()
	}
	if err := u.recordRevision(ctx); err != nil {
		return result, fmt.Errorf("%w\nNo object was changed", err)
	}
	result.Revision, result.Written = u.record.Last().Number, true
	if err = u.runStages(ctx); err == nil {
		return result, u.finish(ctx)
	}
	if ctx.Err() != nil {
		err = context.Cause(ctx)
	}
	if !errors.Is(err, ErrLeaseLost) {
		u.recordFailure(ctx, err)
	}
	return result, err
}

// recordRevision records the revision, before any write that it describes.
func (u *upgrade) recordRevision(ctx context.Context) error {
	var content record.Content
	for _, o := range u.objects {
		if o.manifest != nil {
			content.Objects = append(content.Objects, o.manifest)
		} else if !o.stray {
			content.Earlier = append(content.Earlier, o.Object)
		}
	}
	stage := rollout.Start
	if u.stop != nil {
		stage = rollout.Stop
	} else if u.migrate != nil {
		stage = rollout.Migrate
	}
	if last := u.record.Last(); last != nil && last.Status == record.Pending {
		last.Status, last.Error = record.Failed, "it was cut short"
	}
	u.record.Migrations = u.finished
	return u.record.Add(ctx, record.Revision{
		Operation: string(u.action), RollbackTo: u.revision, Status: record.Pending, Stage: string(stage),
		Time: time.Now().UTC().Truncate(time.Second), Summary: u.result.Summary(),
	}, content)
}

func (u *upgrade) runStages(ctx context.Context) error {
	if err := u.retireHelm(ctx); err != nil {
		return err
	}
	// A migration whose pods cannot start could do so yet, beside another or the restarted workloads.
	if err := u.clear(ctx, where(u.objects, func(o *object) bool { return o.job.replaced && !o.job.pending })); err != nil {
		return err
	}
	if u.stop != nil {
		if err := u.runStop(ctx); err != nil {
			return err
		}
	}
	if u.migrate != nil {
		if err := u.runMigrate(ctx); err != nil {
			return err
		}
		u.step("starting the new version")
	}
	staying := where(u.objects, func(o *object) bool { return !o.doomed() })
	if err := u.write(ctx, staying, func(o *object) fields { return o.desired }, u.resume); err != nil {
		return err
	}
	if !u.opts.NoWait {
		if err := u.await(ctx, where(u.wanted(), u.awaits), u.timeout(), u.ready); err != nil {
			return err
		}
	}
	return u.prune(ctx)
}

// awaits reports whether the upgrade waits for an object: one that it or an unfinished revision has changed.
func (u *upgrade) awaits(o *object) bool {
	revisions := u.record.Revisions
	resumes := len(revisions) > 1 && revisions[len(revisions)-2].Status != record.Deployed
	if o.job.ran || !resumes && !o.restarted && o.change.Action == rollout.Unchanged {
		return false
	}
	return o.kind.PodTemplate != nil && !o.is("CronJob") || !o.kind.Builtin || !readiness(o).done
}

// enter records that the revision has reached a stage.
func (u *upgrade) enter(ctx context.Context, stage rollout.StageName) error {
	u.record.Last().Stage = string(stage)
	return u.record.Save(ctx)
}

func (u *upgrade) finish(ctx context.Context) error {
	if u.action == Uninstall {
		return u.record.Delete(ctx)
	}
	if err := u.record.Sweep(ctx); err != nil {
		return err
	}
	if good := u.record.Good(); good != nil {
		good.Status = record.Superseded
	}
	u.record.Last().Status = record.Deployed
	return u.record.Save(ctx)
}

// recordFailure marks the revision as failed. If it cannot, the revision stays pending, which is resumed alike.
func (u *upgrade) recordFailure(ctx context.Context, cause error) {
	ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cleanupTimeout)
	defer cancel()
	text := cause.Error()
	last := u.record.Last()
	last.Status, last.Error = record.Failed, strings.ToValidUTF8(text[:min(len(text), maxRecordedError)], "")
	_ = u.record.Save(ctx)
}

// state says where a failure has left the release, and the ways from there.
func (u *upgrade) state() string {
	if u.action == Uninstall {
		return "The release is uninstalled in part. Run the same command to go on"
	}
	last := u.record.Last()
	text := fmt.Sprintf("Revision %d is applied in whole or in part, and not recorded as deployed.", last.Number)
	switch rollout.StageName(last.Stage) {
	case rollout.Stop:
		text = fmt.Sprintf("Revision %d has started no migration.", last.Number)
	case rollout.Migrate:
		text = fmt.Sprintf("The migration of revision %d is not known to be complete, and may have made some of its changes. The new version has not started.", last.Number)
	}
	if stopped := where(u.objects, func(o *object) bool { return isStopped(o.live) && !o.doomed() }); stopped != nil {
		text += " Stopped: " + names(stopped) + "."
	}
	text += "\nRun the same command to go on"
	if good := u.record.Good(); good != nil && good != last && u.action == Apply {
		text += fmt.Sprintf(", or `nameplate rollback %s %d -n %s` to go back", u.release.Name, good.Number, u.release.Namespace)
	}
	return text
}
