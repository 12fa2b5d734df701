package deploy

import (
	"context"
	"slices"
	"strings"
	"time"

	"github.com/nameplate/nameplate/triggers/rollout"
	"github.com/nameplate/nameplate/triggers/rollout/deploy/internal/record"
)

// Operation is what made a revision.
type Operation string

// The operations.
const (
	Apply     Operation = "apply"
	Rollback  Operation = "rollback"
	Uninstall Operation = "uninstall"
)

// RevisionStatus is how a revision has ended.
type RevisionStatus string

// The statuses.
const (
	Pending    RevisionStatus = record.Pending    // it is under way, or its process was killed
	Deployed   RevisionStatus = record.Deployed   // it is the last one that succeeded
	Superseded RevisionStatus = record.Superseded // it succeeded, and so did a later one
	Failed     RevisionStatus = record.Failed
)

// Revision is one entry of a release's history.
type Revision struct {
	Revision int            `json:"revision"`
	Status   RevisionStatus `json:"status"`
	// Stage is the one that it reached. One that ended in rollout.Stop or rollout.Migrate is never rolled back to.
	Stage      rollout.StageName `json:"stage"`
	Operation  Operation         `json:"operation"`
	RollbackTo int               `json:"rollbackTo,omitempty"`
	Time       time.Time         `json:"time"`    // at which it began
	Summary    string            `json:"summary"` // of its plan
	Error      string            `json:"error,omitempty"`
}

func revisionOf(r record.Revision) Revision {
	return Revision{
		Revision: r.Number, Status: RevisionStatus(r.Status), Stage: rollout.StageName(r.Stage), Operation: Operation(r.Operation),
		RollbackTo: r.RollbackTo, Time: r.Time, Summary: r.Summary, Error: r.Error,
	}
}

// open reads the record of a release that must exist.
func (c *Client) open(ctx context.Context, release Release) (*upgrade, error) {
	none := &goal{}
	op, err := c.begin(release, Options{}, none)
	if err != nil {
		return nil, err
	}
	u, err := op.newUpgrade(ctx, none)
	if err == nil && u.record.Last() == nil {
		err = op.noRelease()
	}
	return u, err
}

// History gives the last 10 revisions and the last deployed one, oldest first.
func (c *Client) History(ctx context.Context, release Release) (revisions []Revision, err error) {
	u, err := c.open(ctx, release)
	if err != nil {
		return nil, err
	}
	for _, r := range u.record.Revisions {
		revisions = append(revisions, revisionOf(r))
	}
	return revisions, nil
}

// Summary is a release with its newest revision.
type Summary struct {
	Release
	Revision
}

// List gives the releases in a namespace, or in all if it is "". If a record cannot be read, it gives the others
// with the error.
func (c *Client) List(ctx context.Context, namespace string) ([]Summary, error) {
	if faults := checkName("namespace", namespace); namespace != "" && faults != nil {
		return nil, faults.In("")
	}
	records, err := record.List(ctx, c.session(), namespace)
	releases := []Summary{}
	for _, r := range records {
		if last := r.Last(); last != nil {
			releases = append(releases, Summary{Release{r.Release, r.Namespace}, revisionOf(*last)})
		}
	}
	slices.SortFunc(releases, func(a, b Summary) int { return strings.Compare(a.String(), b.String()) })
	return releases, err
}
