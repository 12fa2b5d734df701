package deploy

import (
	"cmp"
	"context"
	"fmt"
	"maps"
	"slices"
	"sync"

	apierrors "k8s.io/apimachinery/pkg/api/errors"
	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/nameplate/nameplate/internal/kube"
	"github.com/nameplate/nameplate/internal/kube/graph"
	"github.com/nameplate/nameplate/render/manifest"
	"github.com/nameplate/nameplate/triggers/rollout"
	"github.com/nameplate/nameplate/triggers/rollout/deploy/internal/api"
	"github.com/nameplate/nameplate/triggers/rollout/deploy/internal/record"
)

// gather lists the objects of the new set and of the record, and reads each from the cluster. It reads them by
// name, because the cost of a list grows with the objects of other releases.
func (u *upgrade) gather(ctx context.Context) error {
	u.next = graph.New(wrapAll(u.manifests), u.release.Namespace, nil)
	earlier := u.covered()
	kinds := map[schema.GroupVersionKind]bool{}
	for _, m := range u.manifests {
		kinds[kindOf(m)] = true
	}
	for _, e := range earlier {
		kinds[e.GroupVersionKind()] = true
	}
	resources, err := u.discover(ctx, slices.Collect(maps.Keys(kinds)))
	if err != nil {
		return err
	}
	for _, node := range u.next.Objects {
		u.addWanted(node, resources[kindOf(node.Content)])
	}
	for _, e := range earlier {
		if u.byRef[e.Ref] == nil {
			u.add(e, resources[e.GroupVersionKind()])
		}
	}
	for _, m := range u.last.Objects {
		u.byRef[manifest.RefOf(wrap(m))].recorded = m
	}
	return each(u.objects, func(o *object) error {
		err := u.read(ctx, o)
		if apierrors.IsForbidden(err) {
			o.block(err.Error(), askForRight)
			return nil
		}
		return err
	})
}

func (op *operation) noRelease() error {
	return fmt.Errorf("release %s: %w; check the namespace, or see `nameplate list --all-namespaces`", op.release, ErrNotFound)
}

// covered gives every object that the release may have in the cluster.
func (u *upgrade) covered() (objects []record.Object) {
	for _, m := range u.last.Objects {
		objects = append(objects, record.Object{Ref: manifest.RefOf(wrap(m)), Version: kindOf(m).Version})
	}
	if !u.record.Settled() {
		objects = append(objects, u.last.Earlier...)
	}
	return objects
}

func (op *operation) discover(ctx context.Context, kinds []schema.GroupVersionKind) (map[schema.GroupVersionKind]api.Resource, error) {
	byVersion := map[schema.GroupVersion][]schema.GroupVersionKind{} // one request answers for all of a version
	for _, kind := range kinds {
		byVersion[kind.GroupVersion()] = append(byVersion[kind.GroupVersion()], kind)
	}
	var mu sync.Mutex
	resources := map[schema.GroupVersionKind]api.Resource{}
	return resources, each(slices.Collect(maps.Values(byVersion)), func(kinds []schema.GroupVersionKind) error {
		for _, kind := range kinds {
			resource, err := op.session.AnyVersion(ctx, kind)
			if err != nil {
				return fmt.Errorf("finding %s in %s: %w", kind.Kind, kind.GroupVersion(), err)
			}
			mu.Lock()
			resources[kind] = resource
			mu.Unlock()
		}
		return nil
	})
}

func (u *upgrade) add(id record.Object, resource api.Resource) *object {
	o := &object{Object: id, kind: kube.KindOf(id.Group, id.Kind), at: resource.At(id.Namespace, id.Name)}
	o.change = rollout.Change{Ref: o.Ref, Action: rollout.Unchanged}
	u.objects, u.byRef[o.Ref] = append(u.objects, o), o
	return o
}

// addWanted adds an object of the new set, in the scope that the server gives its kind.
func (u *upgrade) addWanted(node *graph.Object, resource api.Resource) {
	ref, m := node.Ref, node.Content
	switch {
	case resource.Namespaced:
		ref.Namespace = cmp.Or(ref.Namespace, u.release.Namespace)
	case resource.Plural != "":
		ref.Namespace = ""
	}
	if ref.Namespace == "" {
		m = with(m, nil, "metadata", "namespace")
	} else if wrap(m).GetNamespace() == "" {
		m = with(m, ref.Namespace, "metadata", "namespace")
	}
	if ref.Namespace != u.release.Namespace {
		m = with(m, u.release.Namespace, "metadata", "annotations", ownerNamespaceAnnotation)
	}
	o := u.add(record.Object{Ref: ref, Version: kindOf(m).Version}, resource)
	if o.node, o.manifest, o.desired = node, m, m; o.is(graph.Secret) {
		u.session.Secrets.Add(m)
	}
}
