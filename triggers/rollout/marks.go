package rollout

import (
	"encoding/base64"
	"maps"
	"slices"
	"strings"

	"github.com/nameplate/nameplate/internal/kube"
	"github.com/nameplate/nameplate/internal/kube/nested"
)

// The rules in this file are for objects that Helm, Argo CD, Flux or sops do not simply apply and prune.

// judgeRemoval decides what becomes of an object that only the old set has.
func (v *verdict) judgeRemoval() {
	if mark := v.object.Kept(); mark != "" {
		v.action = Keep
		v.note("it leaves the release and stays in the cluster, because of %s", mark)
	} else if v.object.Hook != "" {
		v.note("it is a hook that no longer runs")
	} else if v.object.deletesWhatItApplied() {
		v.note("its controller deletes all that it applied, claims too, which this plan does not see")
	}
}

func (o *object) deletesWhatItApplied() bool {
	return o.Is("HelmRelease.helm.toolkit.fluxcd.io") || o.Is("Kustomization.kustomize.toolkit.fluxcd.io") && o.Spec()["prune"] == true ||
		o.Is("Application.argoproj.io") && slices.Contains(nested.List(o.Content, "metadata", "finalizers"), "resources-finalizer.argocd.argoproj.io")
}

// obeyMarks corrects the verdict on an object that its tool does not update in place.
func (v *verdict) obeyMarks() {
	o := v.object
	switch mark, always := o.Recreated(); {
	case v.action == Unchanged && v.Refusals == nil:
	case o.NeverUpdated() != "":
		v.action, v.notes, v.Update = Unchanged, nil, kube.Update{Before: v.Before, After: v.Before}
		v.warn(IgnoredRemoval, "its manifest changes, but the cluster keeps it as it is, because of %s", o.NeverUpdated())
	case always || mark != "" && v.Refusals != nil:
		refused := v.Refusals != nil
		v.recreated, v.notes, v.Update = true, nil, kube.Update{Before: v.Before, After: o.Stored, Changed: v.Changed}
		switch {
		case o.Template == nil:
			if v.action = Update; refused || o.Hook == "" { // for a hook it is routine
				v.note("it is deleted and created anew, because of %s", mark)
			}
		case o.Hook != "" && !o.runsAtUpgrade():
			v.action = Deferred
			v.note("it is a hook for %.63s, which an upgrade does not run", o.Hook)
		case o.Is("Job", "Pod"):
			v.action = Roll
			v.note(runsAgain, mark)
		default:
			v.action = Roll
			v.note("it is deleted and created anew, and all its pods with it, because of %s", mark)
		}
	case o.Encrypted() || v.old.Encrypted():
		v.Refusals, v.Refused = nil, nil
		v.note("it is encrypted, so a value that differs may only have been encrypted again")
	}
}

const runsAgain = "it is created anew and runs again, because of %s"

// rerunHooks says which hooks the upgrade runs although they do not change. With no change there is no upgrade.
func (p *planner) rerunHooks() {
	if !slices.ContainsFunc(p.verdicts, func(v *verdict) bool { return v.action != Unchanged }) {
		return
	}
	for _, v := range p.verdicts {
		if o := v.object; v.action == Unchanged && o.Is("Job", "Pod") && o.runsAtUpgrade() {
			mark, _ := o.Recreated()
			v.action, v.recreated = Roll, true
			v.note(runsAgain, mark)
		}
	}
}

// runsAtUpgrade reports whether the object is a hook for an upgrade of Helm or a sync of Argo CD.
func (o *object) runsAtUpgrade() bool {
	return containsAny(strings.ReplaceAll(o.Hook, "SyncFail", ""), "-upgrade", "Sync")
}

// readable gives the manifest as the server could take it: the ciphertext of sops stands in for the data.
func (o *object) readable() fields {
	if !o.Encrypted() {
		return o.Content
	}
	content := maps.Clone(o.Content)
	delete(content, "sops")
	field := "binaryData"
	if o.Is("Secret") {
		field = "data"
	}
	encoded := fields{}
	for key, text := range nested.Texts(content[field]) {
		encoded[key], content[field] = base64.StdEncoding.EncodeToString([]byte(text)), encoded
	}
	return content
}
