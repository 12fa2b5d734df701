// Package importer turns the manifests of a release, whoever rendered them, into values that render the same objects.
//
// Workloads become parts, references become keys, and fields that only repeat a default go. What the values' own
// sections cannot say exactly stands under objects as it was. Each result is rendered and planned against the input
// before it is returned.
package importer

import (
	"fmt"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/kube/graph"
	"github.com/nameplate/nameplate/render"
	"github.com/nameplate/nameplate/render/manifest"
	"github.com/nameplate/nameplate/triggers/rollout"
)

// Result is an imported release.
type Result struct {
	// Values is a values file. It holds the data of no Secret, and refers to each as existing.
	Values string `json:"values"`
	// Secrets is a second layer that makes the Secrets part of the release, data included. It is empty if there are none.
	Secrets string `json:"-"`
	// SecretRefs are the Secrets of that layer.
	SecretRefs []manifest.Ref `json:"secretRefs,omitempty"`
	// Plan goes from the input, less what was left out, to what both layers render.
	Plan rollout.Result `json:"plan"`
	// Notes say what was left out, what changes besides the standard labels, and which workloads are not parts.
	Notes []Note `json:"notes,omitempty"`
}

// Note is something about an object that the owner of the values should know.
type Note struct {
	manifest.Ref
	Message string `json:"message"`
}

// String gives the note as "Job prod/migrate: message".
func (n Note) String() string { return n.Ref.String() + ": " + n.Message }

// Import gives values for the objects. If the release has no namespace, it is the one that the objects name.
//
// Hooks and encrypted Secrets are left out, with a note. Input that cannot be planned, such as live objects, gives
// rollout.InputErrors, whose indexes are those of objects.
func Import(release render.Release, objects []*unstructured.Unstructured) (*Result, error) {
	if len(objects) > maxObjects {
		return nil, fault.Here(fmt.Sprintf("there are more than %d objects", maxObjects), "import one release at a time").In("")
	}
	in, err := readInput(release, objects)
	if err != nil {
		return nil, err
	}
	// Each round writes the objects that came out wrong in a plainer form, so there are few rounds.
	forms, share := map[*graph.Object]form{}, true
	for {
		d := newDraft(in, forms)
		shared := share && d.shareDefaults()
		switch trial := d.try(); {
		case trial.refused:
			return nil, trial.err
		case trial.stepDown(forms):
		case trial.err != nil && shared: // a fault in the defaults names no object
			share = false
		case trial.err != nil:
			return nil, trial.err
		default:
			return trial.Result, nil
		}
	}
}

// maxObjects bounds the work of rendering and planning the result, several times over. A large chart has 200.
const maxObjects = 2500

// form is how an object is written in the values.
type form struct {
	level  level
	reason string // why it is not the first level
}

type level int

const (
	byKey      level = iota // in its own section, with references by key
	byName                  // the same with real names, which are not checked or rewritten
	asManifest              // under objects
)
