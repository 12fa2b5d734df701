package graph

import (
	"cmp"
	"strings"

	"github.com/nameplate/nameplate/internal/kube/nested"
)

// This file reads the marks by which Helm, Argo CD, Flux and sops treat an object specially. A method that
// returns text gives the mark as it is written, for a message, or "" if there is none.

// The annotations by which Helm names an object's release, and that which holds a KEDA ScaledObject at a count.
const (
	HelmRelease    = "meta.helm.sh/release-name"
	HelmNamespace  = "meta.helm.sh/release-namespace"
	PausedReplicas = "autoscaling.keda.sh/paused-replicas"
)

const (
	argoHook    = "argocd.argoproj.io/hook"
	argoOptions = "argocd.argoproj.io/sync-options"
	flux        = "kustomize.toolkit.fluxcd.io/"
)

func (o *Object) hook() string {
	if o.Annotation(argoHook) == "Skip" {
		return ""
	}
	return cmp.Or(o.Annotation(argoHook), o.Annotation("helm.sh/hook"))
}

// Kept gives the mark by which the object stays in the cluster once it has left the manifests.
func (o *Object) Kept() string {
	if o.Annotation("helm.sh/resource-policy") == "keep" { // an uninstall also takes "Keep", but an upgrade does not
		return "helm.sh/resource-policy: keep"
	}
	return cmp.Or(o.argoOption("Prune=false"), o.fluxMark("prune", "disabled"), o.fluxMark("ssa", "Ignore"), o.fluxMark("reconcile", "disabled"))
}

// Recreated gives the mark by which a tool deletes the object and creates it anew, and reports whether the tool does so
// at every change. Flux does only where the server refuses the update.
func (o *Object) Recreated() (mark string, always bool) {
	switch {
	case o.Hook != "" && o.Annotation(argoHook) != "":
		return argoHook, true
	case o.Hook != "":
		return "helm.sh/hook", true
	case o.argoOption("Force=true") != "" && o.argoOption("Replace=true") != "":
		return argoOptions + ": Force=true,Replace=true", true
	}
	return o.fluxMark("force", "enabled"), false
}

// NeverUpdated gives the mark by which a tool leaves the object as it is in the cluster.
func (o *Object) NeverUpdated() string {
	if o.Annotation(argoHook) == "Skip" {
		return argoHook + ": Skip"
	}
	return cmp.Or(o.fluxMark("ssa", "IfNotPresent"), o.fluxMark("ssa", "Ignore"), o.fluxMark("reconcile", "disabled"))
}

// NeverUpdatedKeys are the labels and annotations that NeverUpdated reads.
func NeverUpdatedKeys() []string { return []string{argoHook, flux + "ssa", flux + "reconcile"} }

// Encrypted reports whether sops has encrypted values of the object. Its keys can still be read.
func (o *Object) Encrypted() bool {
	return nested.Value(o.Content, "sops", "mac") != nil
}

func (o *Object) argoOption(option string) string {
	for given := range strings.SplitSeq(o.Annotation(argoOptions), ",") {
		if strings.TrimSpace(given) == option {
			return argoOptions + ": " + option
		}
	}
	return ""
}

func (o *Object) fluxMark(name, value string) string {
	if strings.EqualFold(o.mark(flux+name), value) {
		return flux + name + ": " + value
	}
	return ""
}

// mark is the value of an annotation, or else of the label with that key.
func (o *Object) mark(key string) string {
	return cmp.Or(o.Annotation(key), nested.String(o.Content, "metadata", "labels", key))
}
