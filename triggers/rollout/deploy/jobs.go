package deploy

import (
	"context"
	"fmt"
	"slices"

	"github.com/nameplate/nameplate/internal/kube/nested"
	"github.com/nameplate/nameplate/labels"
	"github.com/nameplate/nameplate/render/manifest"
	"github.com/nameplate/nameplate/triggers/rollout/deploy/internal/record"
)

type jobState string

const (
	absent   jobState = "absent"
	running  jobState = "running"
	stuck    jobState = "stuck"    // it is being deleted, or none of its pods can start
	complete jobState = "Complete" // these two are named after their conditions
	failed   jobState = "Failed"
)

// job is what the plan decides about a Job.
type job struct {
	state     jobState
	migration bool
	ran       bool // it has run before, and is neither run nor awaited again
	skipped   bool // it is not written at all
	pending   bool // it is to be run, or to be awaited if it runs
	replaced  bool // the live one is deleted first
}

func isMigration(job fields) bool { return annotation(job, labels.MigrationAnnotation) == "true" }

func stateOf(live fields) jobState {
	switch {
	case live == nil:
		return absent
	case condition(live, string(complete)) != nil:
		return complete
	case condition(live, string(failed)) != nil:
		return failed
	case terminating(live):
		return stuck
	}
	return running
}

// condition gives the object's condition of that type, if it holds.
func condition(live fields, name string) fields {
	for c := range nested.Maps(live, "status", "conditions") {
		if c["type"] == name && c["status"] == "True" {
			return c
		}
	}
	return nil
}

func templateSum(job fields) string {
	if job == nil {
		return ""
	}
	return record.TemplateSum(nested.Map(job, "spec", "template"))
}

// remembered gives a test for the record's entry of a migration.
func remembered(ref manifest.Ref, job fields) func(record.Migration) bool {
	sum := templateSum(job)
	return func(m record.Migration) bool {
		return m.Namespace == ref.Namespace && m.Name == ref.Name && (m.Template == "" || sum == "" || m.Template == sum)
	}
}

// remember notes that a migration has finished, in the newest revision. Its manifest is nil if that is not known.
func (u *upgrade) remember(o *object, manifest fields) {
	if !slices.ContainsFunc(u.finished, remembered(o.Ref, manifest)) {
		u.finished = append(u.finished, record.Migration{Namespace: o.Namespace, Name: o.Name, Template: templateSum(manifest), Revision: u.record.LastNumber()})
	}
}

// assessJobs decides which Jobs run.
func (u *upgrade) assessJobs(ctx context.Context) error {
	u.finished = slices.Clone(u.record.Migrations)
	jobs := where(u.objects, func(o *object) bool { return o.is("Job") && o.blockers == nil })
	for _, o := range jobs {
		state := stateOf(o.live)
		o.job = job{state: state, migration: isMigration(o.manifest) || isMigration(o.live) && (o.manifest == nil || state == running)}
		if !o.job.migration {
			continue
		}
		if o.job.state == running {
			cannot, err := u.cannotStart(ctx, o)
			if err != nil {
				return err
			}
			if cannot {
				o.job.state = stuck
			}
		}
		u.assessMigration(o)
	}
	return u.assessPlainJobs(ctx, where(jobs, func(o *object) bool { return !o.job.migration && o.manifest != nil }))
}

func (u *upgrade) assessMigration(o *object) {
	j := &o.job
	if j.state == complete { // its end may not be recorded, after a crash
		u.remember(o, o.recorded)
	}
	known := slices.IndexFunc(u.finished, remembered(o.Ref, o.manifest))
	switch runs := isMigration(o.manifest) && u.action == Apply; {
	case !runs && j.state == running:
		o.block("this migration is still running", "wait until it has ended, or delete the Job if it is safe to cut it short")
	case !runs:
		j.ran, j.skipped, j.replaced = true, j.state != complete || terminating(o.live), j.state == stuck && !o.stray
		if o.manifest != nil && j.state == absent && known < 0 {
			o.warn(MigrationSkipped, "a rollback runs no migration")
		}
	case u.opts.RerunMigrations || j.state != complete && (j.state != absent || known < 0):
		j.pending, j.replaced = true, j.state != absent && j.state != running
		u.finished = slices.DeleteFunc(u.finished, remembered(o.Ref, o.manifest))
	case j.state == absent || terminating(o.live):
		j.ran, j.skipped = true, true
		o.warn(MigrationSkipped, "it has finished before; --rerun-migrations runs it again")
	default:
		j.ran = true
	}
}

// assessPlainJobs leaves alone the Jobs that the last good revision had, even if the cluster has removed them
// since. It runs again one that has failed in an unfinished revision.
func (u *upgrade) assessPlainJobs(ctx context.Context, jobs []*object) error {
	if jobs == nil {
		return nil
	}
	deployed, err := u.deployedObjects(ctx)
	if err != nil {
		return err
	}
	for _, o := range jobs {
		j := &o.job
		j.ran = templateSum(deployed[o.Ref]) == templateSum(o.manifest)
		j.skipped = j.ran && (j.state == absent || terminating(o.live))
		j.replaced = !j.ran && o.live != nil && (terminating(o.live) || j.state == failed && o.recorded != nil && !u.record.Settled())
		j.pending = j.replaced
	}
	return nil
}

// migratedSince says why a rollback to a revision is not safe without a person's word, or is "".
func (u *upgrade) migratedSince(revision int) string {
	for _, o := range u.objects {
		if o.job.migration && o.job.state == running {
			return fmt.Sprintf("the migration %s is still running", o.Ref)
		}
	}
	for _, m := range u.finished {
		if m.Revision > revision {
			return fmt.Sprintf("the migration Job %s/%s has completed, and the old version may not work with the data as it is now", m.Namespace, m.Name)
		}
	}
	return ""
}
