package record

import (
	"bytes"
	"context"
	"fmt"
	"slices"

	corev1 "k8s.io/api/core/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"

	"github.com/nameplate/nameplate/triggers/rollout/deploy/internal/api"
)

// kept is how many revisions stay, besides the last good one.
const kept = 10

// The writes in this file are ordered so that a crash between any two leaves a record that can be read and that
// knows of every part: parts are written before the index has their revision, and deleted after it has dropped it.

// Add records a new revision, to which it gives its number and parts, and drops the oldest ones from the index.
func (r *Record) Add(ctx context.Context, revision Revision, content Content) error {
	data, err := encode(content)
	if err != nil {
		return err
	}
	parts := slices.Collect(slices.Chunk(data, partSize))
	revision.Parts, revision.SHA256 = Parts{Number: r.LastNumber() + 1, Count: len(parts)}, sum(data)
	if slices.ContainsFunc(r.Unused, func(p Parts) bool { return p.Number == revision.Number }) {
		if err := r.Sweep(ctx); err != nil {
			return err
		}
	}
	unused := r.Unused
	if !r.Exists() || len(parts) > 1 { // an index always stands for the first part of the next revision
		r.Unused = append(slices.Clip(unused), revision.Parts)
		if err := r.Save(ctx); err != nil {
			return err
		}
	}
	for i, part := range parts {
		if err := r.writePart(ctx, r.partAddress(revision.Number, i), part); err != nil {
			return fmt.Errorf("recording revision %d: %w", revision.Number, err)
		}
	}
	all := append(r.Revisions, revision) //nolint:gocritic // r.Revisions is built anew from it
	r.Revisions, r.Unused = nil, unused
	for i, old := range all {
		if i >= len(all)-kept || old.Status == Deployed {
			r.Revisions = append(r.Revisions, old)
		} else {
			r.Unused = append(r.Unused, old.Parts)
		}
	}
	return r.Save(ctx)
}

// Full reports whether the next revision comes with parts to delete.
func (r *Record) Full() bool { return len(r.Revisions) >= kept || len(r.Unused) > 0 }

func (r *Record) secret(name, kind string, content []byte) *corev1.Secret {
	return &corev1.Secret{
		ObjectMeta: metav1.ObjectMeta{Namespace: r.Namespace, Name: name, Labels: map[string]string{kindLabel: kind, releaseLabel: r.Release}},
		Type:       secretType,
		Data:       map[string][]byte{formatKey: []byte(format), contentKey: content},
	}
}

// writePart only creates, so that a late write of a process that has lost its Lease cannot replace a part.
func (r *Record) writePart(ctx context.Context, at api.Address, content []byte) error {
	secret := r.secret(at.Name, "part", content)
	_, err := api.Save(ctx, r.session, api.Secrets, secret)
	if apierrors.IsAlreadyExists(err) { // left by an attempt that did not reach the index
		if err = r.session.Delete(ctx, at, metav1.DeleteOptions{}); err == nil {
			_, err = api.Save(ctx, r.session, api.Secrets, secret)
		}
	}
	return err
}

// Save writes the index, unless someone else has since it was read.
func (r *Record) Save(ctx context.Context) error {
	if r.Revisions == nil {
		r.Revisions = []Revision{}
	}
	content, err := encode(r.Index)
	if err != nil {
		return err
	}
	secret := r.secret(Name(r.Release), "index", content)
	secret.ResourceVersion = r.version
	stored, err := api.Save(ctx, r.session, api.Secrets, secret)
	if apierrors.IsConflict(err) || apierrors.IsAlreadyExists(err) {
		// The first attempt may have arrived and its answer been lost.
		if now, _ := api.Get[*corev1.Secret](ctx, r.session, r.indexAddress()); now != nil && bytes.Equal(now.Data[contentKey], content) {
			stored, err = now, nil
		}
	}
	if err != nil {
		return fmt.Errorf("writing the release's record: %w", err)
	}
	r.version = stored.ResourceVersion
	return nil
}

// Sweep deletes the unused parts. The next Save says so in the index.
func (r *Record) Sweep(ctx context.Context) error {
	for _, parts := range r.Unused {
		for part := range parts.Count {
			if err := r.session.Delete(ctx, r.partAddress(parts.Number, part), metav1.DeleteOptions{}); err != nil {
				return fmt.Errorf("deleting the record of revision %d: %w", parts.Number, err)
			}
		}
	}
	r.Unused = nil
	return nil
}

// Delete deletes the whole record.
func (r *Record) Delete(ctx context.Context) error {
	unused := append(slices.Clip(r.Unused), Parts{Number: r.LastNumber() + 1, Count: 1})
	for _, revision := range r.Revisions {
		unused = append(unused, revision.Parts)
	}
	r.Index = Index{Unused: unused}
	if err := r.Save(ctx); err != nil {
		return err
	}
	if err := r.Sweep(ctx); err != nil {
		return err
	}
	if err := r.session.Delete(ctx, r.indexAddress(), metav1.DeleteOptions{}); err != nil {
		return fmt.Errorf("deleting the release's record: %w", err)
	}
	return nil
}
