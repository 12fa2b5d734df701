package deploy

import (
	"cmp"
	"context"
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/nameplate/nameplate/internal/kube"
	"github.com/nameplate/nameplate/render/manifest"
	"github.com/nameplate/nameplate/triggers/rollout"
)

// migrates reports whether the object is a migration that this upgrade runs or awaits.
func (o *object) migrates() bool { return o.job.migration && o.job.pending }

// stage asks rollout.Stages what to stop, and what the migrations need.
func (u *upgrade) stage(opts []rollout.Option) error {
	var old, next []fields
	before := map[*object]fields{}
	for _, o := range u.objects {
		if o.next != nil {
			next = append(next, o.next)
		}
		if o.old != nil && !o.migrates() {
			before[o] = with(o.old, nil, "metadata", "annotations", rollout.HalfwayAnnotation)
			old = append(old, before[o])
		}
	}
	stages, err := rollout.Stages(wrapAll(old), wrapAll(next), opts...)
	if err != nil {
		return err
	}
	// Each stage is a whole set. What it writes is how that differs from the one before.
	for _, stage := range stages[:len(stages)-1] {
		for _, m := range stage.Objects {
			o := u.find(manifest.RefOf(m))
			switch {
			case reflect.DeepEqual(before[o], m.Object):
			case stage.Name == rollout.Migrate:
				u.migrate = append(u.migrate, o)
			case o.live != nil && annotation(m.Object, rollout.HalfwayAnnotation) != "":
				u.stop, o.stopped = append(u.stop, o), m.Object
			}
			before[o] = m.Object
		}
	}
	// If the Jobs run, either an earlier attempt has stopped the workloads, or it is too late to.
	if !slices.ContainsFunc(u.objects, func(o *object) bool { return o.migrates() && o.job.state != running }) {
		u.stop = nil
	}
	u.noteMigrations()
	return nil
}

func (u *upgrade) noteMigrations() {
	note := "a migration, which runs before the new version starts"
	if u.stop != nil {
		note += "; stopped meanwhile: " + names(u.stop)
	}
	for i, change := range u.result.Changes {
		if o := u.byRef[change.Ref]; o != nil && o.migrates() && o.job.state != running {
			u.result.Changes[i].Note = strings.TrimSuffix(note+"; "+change.Note, "; ")
		}
	}
}

// names lists the first few objects for a message.
func names(objects []*object) string {
	list := make([]string, len(objects))
	for i, o := range objects {
		list[i] = o.Kind + " " + o.Name
	}
	return kube.List(list)
}

// runStop stops the old version: autoscalers first, so that none starts a workload again.
func (u *upgrade) runStop(ctx context.Context) error {
	u.step("stopping the old version for a migration")
	for _, wave := range slices.Backward(waves(u.stop)) {
		if err := each(wave, func(o *object) error { return u.pause(ctx, o) }); err != nil {
			return err
		}
	}
	workloads := where(u.stop, func(o *object) bool { return o.kind.PodTemplate != nil })
	if err := u.await(ctx, workloads, u.timeout(), u.podsEnded); err != nil {
		return err
	}
	return u.enter(ctx, rollout.Migrate)
}

// runMigrate runs the migrations, and records their end.
func (u *upgrade) runMigrate(ctx context.Context) error {
	u.step("running the migration")
	err := u.write(ctx, u.migrate, func(o *object) fields {
		if !o.migrates() {
			return o.desired
		}
		// Its TTL comes with the next stage, so that the cluster cannot remove it before its end is recorded.
		return with(with(o.desired, nil, "spec", "ttlSecondsAfterFinished"), "true", "metadata", "annotations", rollout.HalfwayAnnotation)
	}, nil)
	if err != nil {
		return err
	}
	for _, o := range u.migrate {
		o.differs = o.migrates()
	}
	jobs := where(u.objects, (*object).migrates)
	err = u.await(ctx, jobs, cmp.Or(u.opts.Timeout, defaultMigrationTimeout), u.jobEnded)
	for _, o := range jobs {
		if o.job.ran = stateOf(o.live) == complete; o.job.ran {
			u.remember(o, o.manifest)
		}
	}
	if u.record.Migrations = u.finished; err != nil {
		return err
	}
	return u.enter(ctx, rollout.Start)
}

func (u *upgrade) jobEnded(ctx context.Context, o *object) (progress, error) {
	if err := u.read(ctx, o); err != nil {
		return progress{}, err
	}
	logs := fmt.Sprintf("see `kubectl logs -n %s job/%s`", o.Namespace, o.Name)
	switch stateOf(o.live) {
	case complete:
		return progress{done: true, message: "complete"}, nil
	case failed:
		return progress{failed: true, message: fmt.Sprintf("the migration failed: %v; %s", condition(o.live, string(failed))["message"], logs)}, nil
	case absent, stuck:
		return progress{failed: true, message: "the migration was deleted before it ended"}, nil
	}
	return u.withPods(ctx, o, progress{message: "the migration is running"}), nil
}
