package deploy

import (
	"context"
	"fmt"
	"maps"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/nameplate/nameplate/internal/kube"
	"github.com/nameplate/nameplate/internal/kube/graph"
	"github.com/nameplate/nameplate/internal/kube/nested"
	"github.com/nameplate/nameplate/triggers/rollout"
	"github.com/nameplate/nameplate/triggers/rollout/deploy/internal/api"
	"github.com/nameplate/nameplate/triggers/rollout/deploy/internal/record"
)

type fields = map[string]any

// object is one object of the new set, or one that the release had before.
type object struct {
	record.Object // its identity, and the version of its manifest
	kind          kube.Kind
	at            api.Address // in another version if that one is not served; with no Plural if none is

	manifest fields        // as it is to be recorded; nil if the new set lacks it
	node     *graph.Object // the same, in the new set
	recorded fields        // its manifest in the last revision, if any
	live     fields        // as it was last seen; nil if it does not exist

	// Whose it is.
	adopted    bool   // it is taken over
	stray      bool   // it was found by its annotation, in no record
	mayUnmount bool   // it is a newer claim that a rollback keeps, and unmounts without --allow-data-loss
	left       string // why it stays although the new set lacks it

	// How it is written.
	desired fields // what is applied: the manifest, less what others are to manage
	differs bool   // applying that may change something
	force   bool
	scaled  bool   // an autoscaler sets its replicas
	job     job    // of a Job
	stopped fields // its view in the Stop stage, if that writes it

	// What the server says.
	dryRun                 fields // its answer, if it was asked and agreed
	deferred               bool   // the dry run must wait for another write
	refusal, deleteRefusal error

	// The verdict.
	old, next fields // its views
	blockers  []rollout.Blocker
	warnings  []rollout.Warning
	change    rollout.Change

	restarted bool // it was stopped, and this upgrade has started it
	watch     watch
}

func (o *object) is(builtins ...string) bool { return o.kind.Is(builtins...) }

// served reports whether the cluster serves the object's kind in the manifest's version.
func (o *object) served() bool { return o.at.Version == o.Version }

// doomed reports whether the object is to be deleted.
func (o *object) doomed() bool { return o.manifest == nil && o.left == "" }

func (o *object) block(problem, fix string) {
	o.blockers = append(o.blockers, rollout.Blocker{Problem: problem, Fix: fix})
}

func (o *object) warn(code rollout.Code, format string, args ...any) {
	o.warnings = append(o.warnings, rollout.Warning{Ref: o.Ref, Code: code, Message: fmt.Sprintf(format, args...)})
}

// read fetches the live object.
func (op *operation) read(ctx context.Context, o *object) error {
	if o.at.Plural == "" {
		return nil
	}
	live, err := api.Get[fields](ctx, op.session, o.at)
	if err != nil {
		return fmt.Errorf("reading %s: %w", o.Ref, err)
	}
	if o.live = live; o.is(graph.Secret) {
		op.session.Secrets.Add(live)
	}
	return nil
}

func wrap(object fields) *unstructured.Unstructured {
	return &unstructured.Unstructured{Object: object}
}

func wrapAll(objects []fields) []*unstructured.Unstructured {
	wrapped := make([]*unstructured.Unstructured, len(objects))
	for i, object := range objects {
		wrapped[i] = wrap(object)
	}
	return wrapped
}

func kindOf(object fields) schema.GroupVersionKind { return wrap(object).GroupVersionKind() }

func annotation(object fields, key string) string {
	return nested.String(object, "metadata", "annotations", key)
}

func terminating(object fields) bool {
	return nested.Value(object, "metadata", "deletionTimestamp") != nil
}

// with gives the object with a value set, or removed if it is nil. The two share all else.
func with(object fields, value any, keys ...string) fields {
	if value == nil && nested.Value(object, keys...) == nil {
		return object
	}
	object = maps.Clone(object)
	kube.Set(object, value, keys...)
	return object
}
