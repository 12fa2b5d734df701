// Package plan compares the predictions of package rollout with what a real control plane does.
package plan

import (
	"os"
	"testing"

	"github.com/nameplate/nameplate/internal/testing/cluster/controlplane"
)

type fields = map[string]any

func TestMain(m *testing.M) {
	// It would bind the volume of one case to the claim of another, which then looks like a change by the apply.
	_ = os.Setenv("CONTROLLER_OFF", "persistentvolume-binder-controller") // the name is valid
	controlplane.Main(m)
}
