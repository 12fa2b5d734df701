package record

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"

	corev1 "k8s.io/api/core/v1"

	"github.com/nameplate/nameplate/triggers/rollout/deploy/internal/api"
)

// ErrUnreadable is in the error for a record that is damaged, or of a newer format.
var ErrUnreadable = errors.New("the release's record cannot be read")

// Record is the record of one release, as it was last read or written.
type Record struct {
	Index
	Namespace, Release string

	session *api.Session
	version string // the resourceVersion of the index, or "" if there is none
}

// Name is that of the Secret with a release's index, and of its Lease.
func Name(release string) string { return "nameplate.release." + release }

func (r *Record) indexAddress() api.Address { return api.Secrets.At(r.Namespace, Name(r.Release)) }

func (r *Record) partAddress(revision, part int) api.Address {
	return api.Secrets.At(r.Namespace, fmt.Sprintf("nameplate.revision.%d.%d.%s", revision, part, r.Release))
}

// Load reads the index. A release that has none gets an empty record.
func Load(ctx context.Context, session *api.Session, namespace, release string) (*Record, error) {
	r := &Record{Namespace: namespace, Release: release, session: session}
	secret, err := api.Get[*corev1.Secret](ctx, session, r.indexAddress())
	if err != nil {
		return nil, fmt.Errorf("reading the release's record: %w", err)
	}
	if secret == nil {
		return r, nil
	}
	return r, r.read(secret)
}

// List reads the indexes in a namespace, or in all if it is "". Its error is that of each that it leaves out.
func List(ctx context.Context, session *api.Session, namespace string) (records []*Record, err error) {
	secrets, err := api.List[*corev1.Secret](ctx, session, api.Secrets.At(namespace, ""), kindLabel+"=index")
	if err != nil {
		return nil, fmt.Errorf("listing the records: %w", err)
	}
	for _, secret := range secrets {
		r := &Record{Namespace: secret.Namespace, Release: secret.Labels[releaseLabel], session: session}
		if readErr := r.read(secret); readErr != nil {
			err = errors.Join(err, readErr)
		} else {
			records = append(records, r)
		}
	}
	return records, err
}

func (r *Record) read(secret *corev1.Secret) error {
	r.version = secret.ResourceVersion
	if err := r.checkFormat(secret); err != nil {
		return err
	}
	if !decodes(secret.Data[contentKey], &r.Index) || r.Revisions == nil {
		return r.damaged(secret.Name, "is damaged")
	}
	return nil
}

func (r *Record) checkFormat(secret *corev1.Secret) error {
	written := string(secret.Data[formatKey])
	if number, err := strconv.ParseUint(written, 10, 16); err == nil && number > 1 {
		return fmt.Errorf("%w: Secret %s/%s has format %d, and this version reads format %s; use a newer nameplate", ErrUnreadable, r.Namespace, secret.Name, number, format)
	}
	if written != format || secret.Type != secretType {
		return r.damaged(secret.Name, "is damaged")
	}
	return nil
}

func (r *Record) damaged(secret, problem string) error {
	return fmt.Errorf("%w: Secret %s/%s %s; restore it from a backup, or delete the record with `kubectl delete secrets -n %[2]s -l %[5]s=%[6]s` "+
		"and apply again, which takes up the live objects but forgets the history and the finished migrations",
		ErrUnreadable, r.Namespace, secret, problem, releaseLabel, r.Release)
}

// Content reads what a revision covers.
func (r *Record) Content(ctx context.Context, revision *Revision) (content Content, err error) {
	var data []byte
	for part := range revision.Count {
		at := r.partAddress(revision.Number, part)
		secret, err := api.Get[*corev1.Secret](ctx, r.session, at)
		if err != nil {
			return Content{}, fmt.Errorf("reading revision %d: %w", revision.Number, err)
		}
		if secret == nil {
			return Content{}, r.damaged(at.Name, "is missing")
		}
		if err := r.checkFormat(secret); err != nil {
			return Content{}, err
		}
		data = append(data, secret.Data[contentKey]...)
	}
	if sum(data) != revision.SHA256 || !decodes(data, &content) {
		return Content{}, r.damaged(r.partAddress(revision.Number, 0).Name, "is damaged")
	}
	return content, nil
}

// Changed reports whether someone else has written the index since it was read.
func (r *Record) Changed(ctx context.Context) (bool, error) {
	now, err := Load(ctx, r.session, r.Namespace, r.Release)
	return err == nil && now.version != r.version, err
}

// Exists reports whether the index does.
func (r *Record) Exists() bool { return r.version != "" }

// Last is the newest revision, or nil.
func (x *Index) Last() *Revision { return x.Find(func(Revision) bool { return true }) }

// LastNumber is that of the newest revision, or 0.
func (x *Index) LastNumber() int {
	if last := x.Last(); last != nil {
		return last.Number
	}
	return 0
}

// Good is the revision that was last deployed, or nil.
func (x *Index) Good() *Revision {
	return x.Find(func(r Revision) bool { return r.Status == Deployed })
}

// Settled reports whether the newest revision is deployed.
func (x *Index) Settled() bool { return x.Last() != nil && x.Last() == x.Good() }

// Find gives the newest revision that passes the test, or nil.
func (x *Index) Find(test func(Revision) bool) *Revision {
	for i, revision := range slices.Backward(x.Revisions) {
		if test(revision) {
			return &x.Revisions[i]
		}
	}
	return nil
}
