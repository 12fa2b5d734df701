package deploy

import (
	"context"
	"slices"

	"github.com/nameplate/nameplate/internal/kube"
	"github.com/nameplate/nameplate/internal/kube/graph"
	"github.com/nameplate/nameplate/internal/kube/nested"
	"github.com/nameplate/nameplate/render/manifest"
	"github.com/nameplate/nameplate/triggers/rollout"
)

// letGo decides which of the objects that the new set lacks stay in the cluster.
func (u *upgrade) letGo(context.Context) error {
	u.objects = slices.DeleteFunc(u.objects, func(o *object) bool {
		if o.manifest != nil || o.blockers != nil || u.manages(o.live) && (!terminating(o.live) || o.is("Job")) {
			return false
		}
		if o.live != nil && !terminating(o.live) {
			u.warn(o.Ref, LeftInPlace, "it now belongs to %s", ownerOf(o.live))
		}
		delete(u.byRef, o.Ref)
		return true
	})
	for _, o := range u.objects {
		if o.manifest == nil && o.live != nil {
			o.left = o.reasonToStay()
		}
	}
	u.leaveWhatIsNeeded()
	return nil
}

func (o *object) reasonToStay() string {
	if mark := nodeOf(o.live).Kept(); mark != "" {
		return "it is marked " + mark
	}
	if o.stray {
		return "it has this release's annotation, but no record lists it; delete it if it is not needed"
	}
	return ""
}

// leaveData lets go of the claims and the like that an uninstall may not delete, and reports whether there are any.
func (u *upgrade) leaveData() (found bool) {
	for _, o := range u.objects {
		if o.doomed() && o.change.Action == rollout.Blocked && o.is(graph.Claim, "PersistentVolume", "Namespace", "CustomResourceDefinition") {
			o.left, found = "deleting it would lose data, which takes --allow-data-loss", true
		}
	}
	u.leaveWhatIsNeeded()
	return found
}

// leaveWhatIsNeeded lets go of each object to delete that the new set needs, or one that is let go.
func (u *upgrade) leaveWhatIsNeeded() {
	providers := u.providers()
	if len(providers) == 0 {
		return
	}
	users := where(u.objects, func(o *object) bool { return o.manifest != nil || o.left != "" })
	leave := func(o *object, why string) {
		if o.left == "" {
			o.left, users = why, append(users, o)
		}
	}
	for _, o := range where(u.objects, func(o *object) bool { return o.is("PersistentVolume") && o.doomed() }) {
		bound := nested.Map(o.live, "spec", "claimRef") // its claim may be a StatefulSet's, in no record
		ref := manifest.Ref{Kind: graph.Claim, Namespace: nested.String(bound, "namespace"), Name: nested.String(bound, "name")}
		if claim := u.byRef[ref]; nested.String(o.live, "status", "phase") == "Bound" && (claim == nil || !claim.doomed()) {
			leave(o, ref.String()+" is bound to it")
		}
	}
	for i := 0; i < len(users); i++ { // it grows
		for _, ref := range users[i].needs() {
			for _, o := range providers[ref.To] {
				leave(o, users[i].String()+" still refers to it")
			}
		}
	}
}

// providers gives the objects to delete, by their own identity and by that of what would go with them.
func (u *upgrade) providers() map[manifest.Ref][]*object {
	providers := map[manifest.Ref][]*object{}
	for _, o := range where(u.objects, func(o *object) bool { return o.doomed() && o.live != nil }) {
		providers[o.Ref] = append(providers[o.Ref], o)
		if o.is("StatefulSet", "Ingress") { // their claims and certificates outlive them
			continue
		}
		for _, made := range nodeOf(o.live).Makes() {
			if u.next.Get(made) == nil && u.next.Makers(made) == nil {
				providers[made] = append(providers[made], o)
			}
		}
	}
	return providers
}

// needs gives the references that an object has after the upgrade.
func (o *object) needs() []graph.Reference {
	if o.manifest == nil {
		return nodeOf(o.live).References()
	}
	refs, pod := o.node.References(), nested.Map(o.node.Template, "spec")
	if o.live != nil && pod != nil && kube.KeepsAccount(pod) {
		refs = append(refs, where(nodeOf(o.live).References(), func(ref graph.Reference) bool { return ref.Use == graph.Account })...)
	}
	return refs
}
