package deploy

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"sync"
	"time"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/syntax"
	"github.com/nameplate/nameplate/triggers/rollout/deploy/internal/api"
	"github.com/nameplate/nameplate/triggers/rollout/deploy/internal/lease"
	"github.com/nameplate/nameplate/triggers/rollout/deploy/internal/record"
)

const (
	defaultTimeout          = 5 * time.Minute
	defaultMigrationTimeout = 30 * time.Minute
	// cleanupTimeout limits each write that follows a failure or an interruption.
	cleanupTimeout = 5 * time.Second
	// parallelism is how many requests one operation has under way.
	parallelism = 16
)

// operation is one call of a Client's method.
type operation struct {
	release Release
	opts    Options
	session *api.Session
	lock    *lease.Lock // nil until it is held

	reporting sync.Mutex
}

// begin checks the caller's arguments, and gives an Apply its manifests. It makes no request.
func (c *Client) begin(release Release, opts Options, g *goal) (*operation, error) {
	faults := append(checkName("release name", release.Name), checkName("namespace", release.Namespace)...)
	if opts.Timeout < 0 {
		faults.Add(nil, "the timeout is negative", "give one such as 5m")
	}
	err := faults.In("")
	if err == nil && g.action == Apply {
		g.manifests, err = manifestsOf(release, g.input)
	}
	return &operation{release: release, opts: opts, session: c.session()}, err
}

func checkName(what, name string) fault.List {
	if syntax.DNSLabel(name) {
		return nil
	}
	return fault.Here(fmt.Sprintf("%q is not a valid %s", name, what), "use lower-case letters, digits and inner hyphens, at most 63 of them")
}

func (c *Client) session() *api.Session {
	return &api.Session{Server: c.server, Secrets: new(api.Mask)}
}

func (op *operation) report(event Event) {
	if op.opts.Progress != nil {
		op.reporting.Lock()
		defer op.reporting.Unlock()
		op.opts.Progress(event)
	}
}

func (op *operation) step(format string, args ...any) {
	op.report(Event{Type: Step, Message: fmt.Sprintf(format, args...)})
}

func (op *operation) timeout() time.Duration { return cmp.Or(op.opts.Timeout, defaultTimeout) }

func (op *operation) leaseAddress() api.Address {
	return api.Leases.At(op.release.Namespace, record.Name(op.release.Name))
}

// run plans, and only if there is something to do takes the Lease and does it.
func (c *Client) run(ctx context.Context, release Release, opts Options, g *goal) (Result, error) {
	op, err := c.begin(release, opts, g)
	if err != nil {
		return Result{}, err
	}
	u, err := op.planToWrite(ctx, g)
	if err != nil {
		return Result{}, err
	}
	if !u.proceeds() {
		return u.execute(ctx)
	}
	if err := u.createNamespace(ctx); err != nil {
		return Result{Plan: u.result}, err
	}
	lock, held, err := lease.Acquire(ctx, *op.session, op.leaseAddress(), op.timeout(), func(holder string) {
		op.step("waiting for the release's Lease, which %q holds", holder)
	})
	if err != nil {
		return Result{Plan: u.result}, fmt.Errorf("taking the Lease: %w\nNothing was changed", err)
	}
	defer func() {
		ctx, cancel := context.WithTimeout(context.WithoutCancel(ctx), cleanupTimeout)
		defer cancel()
		lock.Release(ctx)
	}()
	op.lock, op.session.Guard = lock, lock.Check

	stale, err := u.stale(held)
	if stale {
		u, err = op.planToWrite(held, g)
	}
	if err != nil {
		return Result{}, err
	}
	result, err := u.execute(held)
	if err != nil && result.Written {
		err = fmt.Errorf("%w\n%s", err, op.afterFailure(held, u, err))
	}
	return result, err
}

// planToWrite is plan, with a check of the rights that the dry run does not show.
func (op *operation) planToWrite(ctx context.Context, g *goal) (*upgrade, error) {
	u, err := op.plan(ctx, g)
	if err == nil && u.proceeds() {
		err = u.checkRights(ctx)
	}
	if err != nil && ctx.Err() != nil && op.lock == nil {
		err = fmt.Errorf("%w\nNothing was changed", context.Cause(ctx))
	}
	return u, err
}

// afterFailure rolls back if that is asked for and safe, and says what state the release is in.
func (op *operation) afterFailure(ctx context.Context, failed *upgrade, cause error) string {
	if errors.Is(cause, ErrLeaseLost) {
		return "This process has stopped writing; the release is in the other's hands"
	}
	// If only the last write to the record has failed, the release is ready.
	if !op.opts.RollbackOnFailure || failed.action != Apply || ctx.Err() != nil || failed.record.Settled() {
		return failed.state()
	}
	notRolledBack := func(why any) string { return fmt.Sprintf("Not rolled back: %v.\n%s", why, failed.state()) }
	good := failed.record.Good()
	if good == nil {
		return notRolledBack("no revision has been deployed")
	}
	u, err := op.planToWrite(ctx, &goal{action: Rollback, revision: good.Number})
	if err != nil {
		return notRolledBack(err)
	}
	if why := u.migratedSince(good.Number); why != "" {
		return notRolledBack(why)
	}
	op.step("rolling back to revision %d", good.Number)
	switch result, err := u.execute(ctx); {
	case err == nil:
		return fmt.Sprintf("Rolled back to revision %d, as revision %d", good.Number, result.Revision)
	case result.Written:
		return fmt.Sprintf("The rollback failed too: %v\n%s", err, u.state())
	default:
		return notRolledBack(err)
	}
}
