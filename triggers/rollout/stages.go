package rollout

import (
	"cmp"
	"fmt"
	"maps"
	"slices"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/kube"
	"github.com/nameplate/nameplate/internal/kube/graph"
	"github.com/nameplate/nameplate/internal/kube/nested"
	"github.com/nameplate/nameplate/internal/syntax"
	"github.com/nameplate/nameplate/labels"
	"github.com/nameplate/nameplate/render/manifest"
)

// StageName says what a stage is for.
type StageName string

// The stages, in their order.
const (
	// Stop is the old set, with the workloads that must not run during a migration at 0 replicas or suspended.
	Stop StageName = "stop"
	// Migrate is that, with the migration Jobs and what they need from the new set.
	Migrate StageName = "migrate"
	// Start is the new set. Only this stage leaves out objects of the old one.
	Start StageName = "start"
)

// HalfwayAnnotation is "true" on the workloads and autoscalers that Stop and Migrate have stopped and on the
// Jobs that Migrate adds, so that a saved stage can be told from a version to return to. Start takes it off.
const HalfwayAnnotation = "nameplate/no-rollback"

// Stage is one step of an upgrade.
type Stage struct {
	Name StageName `json:"name"`
	// Objects is a complete set, so a caller that prunes loses nothing. Apply them in this order, and
	// force conflicts: an autoscaler may own the replica count. They are copies.
	Objects []*unstructured.Unstructured `json:"objects"`
	// Await is what to wait for before the next stage: after Stop, workloads whose pods must be gone;
	// after Migrate, Jobs that must be complete.
	Await []Ref `json:"await,omitempty"`
	// RollbackTarget is false for Stop and Migrate, in which the application is down. Do not record
	// those as a version to return to.
	RollbackTarget bool `json:"rollbackTarget"`
}

// YAML gives the stage as a file to apply, with comments that say how, and what to wait for.
func (s Stage) YAML() (text []byte, err error) {
	text = fmt.Appendf(text, "# Stage %s. Apply it server-side, with --force-conflicts.\n", s.Name)
	if !s.RollbackTarget {
		text = append(text, "# This is no rollback target: the upgrade is half done.\n"...)
	}
	until := "has no pods"
	if s.Name == Migrate {
		until = "is complete"
	}
	for _, ref := range s.Await {
		text = fmt.Appendf(text, "# Then wait until %s %s.\n", syntax.Printable(ref.String()), until)
	}
	objects, err := manifest.YAML(s.Objects)
	return append(text, objects...), err
}

// Stages splits an upgrade into sets to apply in turn, so that no stopped workload runs while the
// schema changes. It reads the annotations labels.MigrationAnnotation and labels.StopAnnotation.
//
// Without a migration Job that old lacks, the one stage is Start. With nothing to stop, there is no Stop.
// The error is InputErrors, or has ErrBlocked if Plan blocks any change: an upgrade that cannot finish
// must not stop the application.
func Stages(old, next []*unstructured.Unstructured, opts ...Option) ([]Stage, error) {
	p, err := newPlanner(old, next, opts)
	if err != nil {
		return nil, err
	}
	if err := p.plan().Err(); err != nil {
		return nil, err
	}
	start := Stage{Name: Start, Objects: draftOf(p.next).objects(), RollbackTarget: true}
	jobs := slices.DeleteFunc(slices.Clone(p.next.objects), func(o *object) bool { return !o.isPendingMigration() })
	if len(jobs) == 0 {
		return []Stage{start}, nil
	}
	current, stopped, errs := p.stopDraft()
	if errs != nil {
		return nil, errs
	}
	var stages []Stage
	if stopped != nil {
		stages = append(stages, Stage{Name: Stop, Objects: current.objects(), Await: stopped})
	}
	for _, o := range p.neededByMigration() {
		i := len(current)
		if o.twin != nil {
			i = o.twin.Index
			current[i] = o.Content
		} else {
			current = append(current, o.Content)
		}
		if o.isPendingMigration() {
			current.markHalfway(i)
		}
	}
	migrate := Stage{Name: Migrate, Objects: current.objects()}
	for _, job := range jobs {
		migrate.Await = append(migrate.Await, job.Ref)
	}
	return append(stages, migrate, start), nil
}

func (o *object) isMigration() bool {
	return o.Is("Job") && o.Annotation(labels.MigrationAnnotation) == "true"
}

// isPendingMigration is true again when the old set is a Migrate stage, whose Job may have failed.
func (o *object) isPendingMigration() bool {
	return o.isMigration() && (o.twin == nil || o.twin.Annotation(HalfwayAnnotation) == "true")
}

// mustStop reports whether a workload must not run during a migration.
func (o *object) mustStop() bool { return o.Annotation(labels.StopAnnotation) == "true" }

// stopDraft gives the old set with its flagged workloads stopped, and those workloads.
func (p *planner) stopDraft() (d draft, stopped []Ref, errs InputErrors) {
	d = draftOf(p.old)
	for _, o := range p.old.objects {
		flagged := cmp.Or(o.twin, o) // the new annotations count, as the old set may come from a tool that wrote none
		switch {
		case o.Is("Job") && o.twin == nil && nested.Value(o.Stored, "spec", "ttlSecondsAfterFinished") != nil && !flagged.mustStop():
			// The cluster may have removed it, and then applying it would run an old migration again.
			d.set(o.Index, true, "spec", "suspend")
			continue
		case !flagged.mustStop():
			continue
		case o.Is("CronJob", "Job"):
			d.set(o.Index, true, "spec", "suspend")
		case kube.DeletesClaims(o.Stored, "whenScaled"):
			errs = append(errs, flagged.cannotStop("stopping it would delete its claims, because of whenScaled: Delete", "first upgrade it to whenScaled: Retain, or remove the annotation")...)
		case o.Is("Deployment", "StatefulSet", "ReplicaSet", "ReplicationController"):
			d.set(o.Index, int64(0), "spec", "replicas")
		default:
			errs = append(errs, flagged.cannotStop("a "+o.Kind+" cannot be stopped", "remove the annotation")...)
		}
		d.pause(o.scaler)
		d.markHalfway(o.Index)
		stopped = append(stopped, o.Ref)
	}
	return d, stopped, errs
}

func (o *object) cannotStop(problem, fix string) InputErrors {
	return o.errors(fault.List{{Path: fault.At("metadata", "annotations", labels.StopAnnotation).String(), Problem: problem, Fix: fix}})
}

// draft is the manifests of a stage, which share data with the caller's. It starts in the order of a set.
type draft []fields

func draftOf(s *set) draft {
	d := make(draft, len(s.objects))
	for i, o := range s.objects {
		d[i] = o.Content
	}
	return d
}

func (d draft) set(i int, value any, keys ...string) {
	d[i] = maps.Clone(d[i])
	kube.Set(d[i], value, keys...)
}

// pause keeps an autoscaler, if there is one, from starting its workload. An HPA leaves a workload at 0 alone
// unless it took it there itself, which needs minReplicas: 0.
func (d draft) pause(scaler *object) {
	switch {
	case scaler == nil:
		return
	case scaler.Is(scaledObject):
		d.set(scaler.Index, "0", "metadata", "annotations", graph.PausedReplicas)
	case kube.Int(scaler.Stored, "spec", "minReplicas") == 0 && scaler.GVK.Version == "v2":
		d.set(scaler.Index, "Disabled", "spec", "behavior", "scaleUp", "selectPolicy")
	default:
		return
	}
	d.markHalfway(scaler.Index)
}

func (d draft) markHalfway(i int) { d.set(i, "true", "metadata", "annotations", HalfwayAnnotation) }

// objects gives copies, in the order in which to apply them.
func (d draft) objects() []*unstructured.Unstructured {
	objects := make([]*unstructured.Unstructured, len(d))
	for i, content := range d {
		objects[i] = &unstructured.Unstructured{Object: kube.Copy(content)}
	}
	rank := func(o *unstructured.Unstructured) int { return kube.KindOf(manifest.RefOf(o).Group, o.GetKind()).Rank }
	slices.SortStableFunc(objects, func(a, b *unstructured.Unstructured) int { return rank(a) - rank(b) })
	return objects
}
