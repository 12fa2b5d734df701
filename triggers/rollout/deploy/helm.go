package deploy

import (
	"bytes"
	"compress/gzip"
	"context"
	"encoding/base64"
	"encoding/json"
	"fmt"
	"io"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/nameplate/nameplate/internal/kube/graph"
	"github.com/nameplate/nameplate/internal/kube/nested"
	"github.com/nameplate/nameplate/render/manifest"
	"github.com/nameplate/nameplate/triggers/rollout/deploy/internal/api"
	"github.com/nameplate/nameplate/triggers/rollout/deploy/internal/managed"
)

const (
	helmManager = "helm"
	// retiredOwner replaces "helm" in the label by which Helm finds its record.
	retiredOwner = "helm-retired"
	// maxHelmRelease bounds what a Secret of Helm's can expand to.
	maxHelmRelease = 256 << 20
)

// helmManagers gives the names under which the Helm release that is taken over has written an object. A program
// that links Helm, such as Flux, writes under its own.
func (op *operation) helmManagers(live fields) []string {
	name := annotation(live, graph.HelmRelease)
	if !op.opts.TakeOver || name != "" && (name != op.release.Name || annotation(live, graph.HelmNamespace) != op.release.Namespace) {
		return nil
	}
	names := []string{helmManager}
	for _, e := range managed.Entries(live, isWritten) {
		if nested.Value(managed.Union(e), "f:metadata", "f:annotations", "f:"+graph.HelmRelease) != nil {
			names = append(names, e.Manager())
		}
	}
	return names
}

// findHelmRelease finds the record of the Helm release that is taken over, and names the objects in it that the
// new set lacks.
func (u *upgrade) findHelmRelease(ctx context.Context) error {
	if !u.opts.TakeOver || u.missingNamespace {
		return nil
	}
	secrets, err := api.List[*corev1.Secret](ctx, u.session, api.Secrets.At(u.release.Namespace, ""), "owner=helm,name="+u.release.Name)
	if err != nil {
		return fmt.Errorf("looking for Helm's record: %w", err)
	}
	revision := func(s *corev1.Secret) int {
		number, _ := strconv.Atoi(s.Labels["version"]) // one without sorts first
		return number
	}
	slices.SortFunc(secrets, func(a, b *corev1.Secret) int { return revision(a) - revision(b) })
	named := map[manifest.Ref]bool{}
	for _, secret := range secrets {
		u.helmRecord = append(u.helmRecord, secret.Name)
		if secret.Labels["status"] == "superseded" {
			continue
		}
		objects, ok := helmObjects(secret, u.release.Namespace)
		if !ok {
			u.warn(manifest.Ref{Kind: graph.Secret, Namespace: secret.Namespace, Name: secret.Name}, LeftInPlace, "this record of Helm's cannot be read, so the objects that are left behind are not named")
		}
		for _, o := range objects {
			everywhere := manifest.Ref{Group: o.Group, Kind: o.Kind, Name: o.Name} // the scope of a custom kind is a guess
			if u.byRef[o.Ref] == nil && u.byRef[everywhere] == nil && !named[o.Ref] {
				named[o.Ref] = true
				u.warn(o.Ref, LeftInPlace, "Helm's release has it and the new set does not; from now on it belongs to no release")
			}
		}
	}
	return nil
}

// helmObjects reads the manifests in one revision of Helm's, which is JSON, gzipped, in base64.
func helmObjects(secret *corev1.Secret, namespace string) ([]*graph.Object, bool) {
	reader, err := gzip.NewReader(base64.NewDecoder(base64.StdEncoding, bytes.NewReader(secret.Data["release"])))
	var release struct{ Manifest string }
	if err != nil || json.NewDecoder(io.LimitReader(reader, maxHelmRelease)).Decode(&release) != nil {
		return nil, false
	}
	objects, err := manifest.Read(secret.Name, []byte(release.Manifest))
	return graph.New(objects, namespace, nil).Objects, err == nil
}

// retireHelm hides Helm's record from Helm, so that `helm uninstall` finds nothing to delete. The Secrets stay,
// since they may hold the only copy of the release's values. The newest goes last, so that Helm never takes an
// earlier one for the present.
func (u *upgrade) retireHelm(ctx context.Context) error {
	for _, name := range u.helmRecord {
		patch := fields{"metadata": fields{"labels": fields{"owner": retiredOwner}}}
		if _, err := u.session.Merge(ctx, api.Secrets.At(u.release.Namespace, name), FieldManager, patch); err != nil {
			return fmt.Errorf("retiring Helm's record %s: %w", name, err)
		}
	}
	if u.helmRecord != nil {
		u.step("retired Helm's record: its Secrets now have the label owner=%s", retiredOwner)
	}
	return nil
}
