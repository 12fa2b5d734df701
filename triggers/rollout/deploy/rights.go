package deploy

import (
	"context"
	"fmt"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/nameplate/nameplate/internal/kube/graph"
	"github.com/nameplate/nameplate/render/manifest"
	"github.com/nameplate/nameplate/triggers/rollout/deploy/internal/api"
	"github.com/nameplate/nameplate/triggers/rollout/deploy/internal/record"
)

const askForRight = "ask for that right"

type right struct {
	verb string
	at   api.Address
}

// checkRights blocks the plan for each right that it lacks, of those that no dry run has tried.
func (u *upgrade) checkRights(ctx context.Context) error {
	var rights []right
	neededBy := map[right]manifest.Ref{}
	need := func(ref manifest.Ref, at api.Address, verbs ...string) {
		for _, verb := range verbs {
			if _, known := neededBy[right{verb, at}]; !known {
				rights, neededBy[right{verb, at}] = append(rights, right{verb, at}), ref
			}
		}
	}
	namespace, name := u.release.Namespace, record.Name(u.release.Name)
	lease, index := manifest.Ref{Group: api.Leases.Group, Kind: "Lease", Namespace: namespace, Name: name}, manifest.Ref{Kind: graph.Secret, Namespace: namespace, Name: name}
	secrets := api.Secrets.At(namespace, "")
	need(lease, api.Leases.At(namespace, ""), "create")
	need(lease, u.leaseAddress(), "update")
	need(index, secrets, "create")
	need(index, api.Secrets.At(namespace, name), "update")
	if u.record.Full() || u.action == Uninstall {
		need(index, secrets, "delete")
	}
	if u.helmRecord != nil {
		need(index, secrets, "patch")
	}
	if u.missingNamespace {
		need(u.namespaceRef(), api.Namespaces.At("", ""), "create")
	}
	for _, o := range u.objects {
		if at := u.addressToBe(o); o.deferred && o.live == nil {
			at.Name = "" // one question for all of a kind
			need(o.Ref, at, "create", "patch", "get")
		} else if o.deferred || o.stopped != nil || isStopped(o.live) {
			need(o.Ref, at, "patch")
		}
	}
	for _, o := range u.stop {
		if between, ok := intermediateOwners(o); ok {
			need(o.Ref, between.At(o.Namespace, ""), "list")
		}
		need(o.Ref, api.Pods.At(o.Namespace, ""), "list")
	}

	var lacking sync.Map
	err := each(rights, func(r right) error {
		allowed, err := u.session.Allowed(ctx, r.verb, r.at)
		if err != nil {
			return fmt.Errorf("checking your rights: %w", err)
		}
		if !allowed {
			lacking.Store(r, true)
		}
		return nil
	})
	for _, r := range rights {
		if _, lacks := lacking.Load(r); lacks {
			u.blockPlan(neededBy[r], fmt.Sprintf("you may not %s %s", r.verb, schema.GroupResource{Group: r.at.Group, Resource: r.at.Plural}), askForRight)
		}
	}
	return err
}

// addressToBe is the object's address, also if its kind comes with a CRD that is not applied yet.
func (u *upgrade) addressToBe(o *object) api.Address {
	if o.at.Plural != "" {
		return o.at
	}
	resource := api.Resource{GroupVersion: schema.GroupVersion{Group: o.Group}, Plural: u.next.Cluster.Kind(o.Group, o.Kind).Resource, Namespaced: true}
	return resource.At(o.Namespace, o.Name)
}
