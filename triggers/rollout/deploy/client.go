package deploy

import (
	"context"
	"errors"
	"fmt"
	"time"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"
	"k8s.io/client-go/rest"

	"github.com/nameplate/nameplate/render/manifest"
	"github.com/nameplate/nameplate/triggers/rollout"
	"github.com/nameplate/nameplate/triggers/rollout/deploy/internal/api"
	"github.com/nameplate/nameplate/triggers/rollout/deploy/internal/lease"
	"github.com/nameplate/nameplate/triggers/rollout/deploy/internal/record"
)

// FieldManager is the manager under which objects are applied.
const FieldManager = "nameplate"

// Errors to test for with errors.Is. A blocked plan gives [rollout.ErrBlocked], and faulty objects give
// [rollout.InputErrors].
var (
	// ErrNotFound says that there is no such release, or no such revision to roll back to.
	ErrNotFound = errors.New("not found")
	// ErrUnreadable says that the release's record is damaged, or of a newer format. Nothing was written.
	ErrUnreadable = record.ErrUnreadable
	// ErrLeaseLost says that another process took over the release, and this one stopped writing.
	ErrLeaseLost = lease.ErrLost
)

// Client deploys to one cluster. It is safe for concurrent use, and one serves any number of releases.
type Client struct {
	server *api.Server
}

// New does not contact the cluster. The client has at most 32 requests under way, and no rate limit unless the
// config sets one.
func New(config *rest.Config) (*Client, error) {
	if config == nil {
		return nil, errors.New("deploy.New needs a config")
	}
	server, err := api.New(config)
	if err != nil {
		return nil, err
	}
	return &Client{server}, nil
}

// KubeVersion asks for the server's version, to render for. It is the zero value for one that is too old to be known.
func (c *Client) KubeVersion(ctx context.Context) (manifest.KubeVersion, error) {
	return kubeVersion(ctx, c.session())
}

func kubeVersion(ctx context.Context, session *api.Session) (manifest.KubeVersion, error) {
	text, err := session.Version(ctx)
	if err != nil {
		return manifest.KubeVersion{}, fmt.Errorf("reaching the cluster: %w", err)
	}
	version, _, _ := manifest.ParseKubeVersion(text)
	return version, nil
}

// Release names a release. Its record is in the namespace, as are the objects that name none.
type Release struct {
	Name      string `json:"name"`
	Namespace string `json:"namespace"`
}

// String gives the release as "prod/shop".
func (r Release) String() string { return r.Namespace + "/" + r.Name }

// Options change what an operation does. The zero value is the safe default.
type Options struct {
	// Plan is passed to rollout, as [rollout.AllowDataLoss] would be. The version of Kubernetes is the server's.
	Plan []rollout.Option
	// NoWait ends an operation without waiting for its objects to be ready. A migration is awaited all the same.
	NoWait bool
	// Timeout limits each wait. Zero means 30 minutes for a migration, and 5 minutes for any other.
	Timeout time.Duration
	// CreateNamespace creates the release's namespace if it does not exist.
	CreateNamespace bool
	// ForceConflicts changes fields that another manager owns, which blocks the plan otherwise.
	ForceConflicts bool
	// TakeOver adopts existing objects that are not this release's, which block the plan otherwise. For a Helm
	// release of the same name, it also takes Helm's fields and retires Helm's record.
	TakeOver bool
	// RollbackOnFailure returns to the last deployed revision if an Apply fails, unless a migration has completed
	// since or still runs. The error is returned either way.
	RollbackOnFailure bool
	// RerunMigrations runs the migrations of the new set even if they have finished before.
	RerunMigrations bool
	// Progress, if set, is called for each event, one at a time. The work waits for it.
	Progress func(Event)
}

// Result is what an operation did, as far as it came.
type Result struct {
	Plan rollout.Result `json:"plan"`
	// Revision is the one that was recorded or, if nothing had to change, the one that is deployed.
	Revision int `json:"revision"`
	// Written is false if the release was left as it was.
	Written bool `json:"written"`
}

// Diff says what Apply would do, and writes nothing. As with [rollout.Plan], a blocked change is no error.
func (c *Client) Diff(ctx context.Context, release Release, objects []*unstructured.Unstructured, opts Options) (rollout.Result, error) {
	g := &goal{action: Apply, input: objects, preview: true}
	op, err := c.begin(release, opts, g)
	if err != nil {
		return rollout.Result{}, err
	}
	u, err := op.plan(ctx, g)
	if err != nil {
		return rollout.Result{}, err
	}
	return u.result, nil
}

// Apply installs or upgrades a release, and deletes the objects that it no longer has. It adds the owner
// annotation to copies of the objects.
//
// If it fails or ctx ends, it records that, releases the Lease, and says in its error what state the release is in.
func (c *Client) Apply(ctx context.Context, release Release, objects []*unstructured.Unstructured, opts Options) (Result, error) {
	return c.run(ctx, release, opts, &goal{action: Apply, input: objects})
}

// Rollback applies the objects of an earlier revision as a new one. It runs no migration, and keeps newer claims.
// Revision 0 means the last deployed one if a later one has failed, and otherwise the one that was deployed before.
func (c *Client) Rollback(ctx context.Context, release Release, revision int, opts Options) (Result, error) {
	return c.run(ctx, release, opts, &goal{action: Rollback, revision: revision})
}

// Uninstall deletes the objects and the record of a release. It leaves claims, volumes, namespaces and CRDs,
// with a warning in the plan for each, unless opts.Plan allows their loss.
func (c *Client) Uninstall(ctx context.Context, release Release, opts Options) (Result, error) {
	return c.run(ctx, release, opts, &goal{action: Uninstall})
}
