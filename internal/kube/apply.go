// Package kube is a model of the API server. It works out, offline, what the server stores for a manifest
// that is applied server-side, first on its own and then over an earlier one.
//
// It takes the server's own steps. Decoding drops zero values and gated fields, respells quantities and
// fills in defaults (decode.go). An apply merges the new manifest into the stored object and removes what
// only the old manifest wrote, so a default, which no manifest owns, stays behind (merge.go). The result is
// decoded again, compared with what was stored (diff.go), and held to the rules for updates (update.go).
//
// Types come from data that real servers gave (schema.go) or from a CRD (crd.go). What data cannot hold is
// in code: derive.go, admit.go and update.go. For a cluster of unknown version, the steps are taken once
// for each group of versions that treat the manifest differently, which for most manifests is once.
package kube

import (
	"cmp"
	"maps"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/render/diag"
)

// Manifest is a manifest whose fields have the right types.
type Manifest struct {
	GVK     schema.GroupVersionKind
	Written Fields
	// reading is that of the newest version among those with the fewest unknown and dropped fields.
	reading
	// Caveats says where the outcome of creating the object depends on the version or on a feature gate.
	Caveats []string

	cluster    *Cluster
	apiVersion string // the version that Written has been converted to
	root       *Type
	builtin    string    // the kind, if it is Kubernetes' own
	readings   []reading // one for each group of versions that treat the manifest alike, newest first
}

// reading is the result of decoding a manifest in a group of versions. Its paths give list items by index.
type reading struct {
	// Stored is what the server holds after creating the object. It shares parts with the manifest.
	Stored Fields
	// UnknownFields are those that the kind does not have.
	UnknownFields fault.List
	// DroppedFields are those that the server takes and does not store, as their feature gate is off.
	DroppedFields fault.List
	// Repeated has the paths of the list items that have the key of an earlier item.
	Repeated []string

	versions Versions
	gated    []gatedValue
	nulls    []string
}

// Read checks the types in a manifest and works out what creating it stores.
func (c *Cluster) Read(gvk schema.GroupVersionKind, manifest Fields) (*Manifest, fault.List) {
	m := &Manifest{GVK: gvk, cluster: c, Written: withoutServerFields(manifest, c.storesStatus(gvk))}
	if builtinGroup(gvk.Group) {
		m.builtin = gvk.Kind
	}
	versions := c.Served(gvk)
	lenient := versions == 0
	if lenient {
		versions = c.Versions()
	}
	if m.builtin == "HorizontalPodAutoscaler" && gvk.Version == "v1" {
		convertAutoscaler(m.Written)
		gvk.Version = "v2"
	}
	m.apiVersion, m.root = gvk.Version, c.typeOf(gvk)
	for as := range versions.distinct {
		d := decoder{asVersion: as, kind: m.builtin, lenient: lenient}
		stored, _ := d.root(m.root, m.Written).(Fields)
		if len(d.faults) > 0 {
			return nil, d.faults
		}
		admit(m.builtin, nil, stored)
		r := reading{Stored: stored, UnknownFields: d.unknown, DroppedFields: d.dropped, Repeated: d.repeated, versions: as.alike, gated: d.gated, nulls: d.nulls}
		m.readings = append(m.readings, r)
	}
	m.reading = slices.MinFunc(m.readings, func(a, b reading) int {
		return cmp.Or(len(a.UnknownFields)-len(b.UnknownFields), len(a.DroppedFields)-len(b.DroppedFields))
	})
	m.Caveats = gateCaveats(m.gated, versions)
	return m, nil
}

// DroppedIn gives the versions in which a fault at a path may not arise: those that drop the field there, one
// around it, or one directly in it that Stored has, such as one of two fields that exclude each other.
func (m *Manifest) DroppedIn(path string) (versions Versions) {
	related := func(dropped diag.Error) bool {
		name, isInside := strings.CutPrefix(dropped.Path, path+".")
		if isInside && !strings.ContainsAny(name, ".[") {
			return !slices.ContainsFunc(m.DroppedFields, func(f diag.Error) bool { return f.Path == dropped.Path })
		}
		return fault.Within(path, dropped.Path)
	}
	for _, r := range m.readings {
		if slices.ContainsFunc(r.DroppedFields, related) {
			versions |= r.versions
		}
	}
	return versions
}

// readBy gives the reading of one version.
func (m *Manifest) readBy(as *asVersion) reading {
	for _, r := range m.readings {
		if as.in(r.versions) {
			return r
		}
	}
	return m.reading
}

// takenBy narrows versions to those in which the manifest has the fewest unknown fields, unless that leaves none.
func (m *Manifest) takenBy(versions Versions) Versions {
	var taking Versions
	for _, r := range m.readings {
		if len(r.UnknownFields) == len(m.UnknownFields) {
			taking |= r.versions
		}
	}
	if versions&taking == 0 {
		return versions
	}
	return versions & taking
}

// withoutServerFields leaves out what identifies the object and what an apply cannot set.
func withoutServerFields(manifest Fields, keepStatus bool) Fields {
	written := maps.Clone(manifest)
	delete(written, "apiVersion")
	delete(written, "kind")
	if !keepStatus {
		delete(written, "status")
	}
	if metadata, ok := written["metadata"].(Fields); ok {
		metadata = maps.Clone(metadata)
		delete(metadata, "namespace")
		DropServerMetadata(metadata)
		written["metadata"] = metadata
	}
	return written
}

// DropServerMetadata deletes the metadata that an exported manifest has and only the server sets.
func DropServerMetadata(metadata Fields) {
	for _, name := range [...]string{"creationTimestamp", "generation", "resourceVersion", "selfLink"} {
		delete(metadata, name)
	}
}

// Update is what applying one manifest over another comes to.
type Update struct {
	Before, After Fields
	// Changed is how After differs from Before.
	Changed Differences
	// Kept is how After differs from what the new manifest would create: what it inherits from Before.
	Kept Differences
	// Repeated has the paths of the list items that After has twice.
	Repeated []string
	// Refusals says why the server refuses the update, and Refused has the paths of the fields behind that.
	Refusals fault.List
	Refused  []string
	// Caveats says where the outcome rests on what the manifests do not show, such as the version.
	Caveats []string

	versions Versions // those in which this is the outcome
}

// Over applies m over an earlier manifest of the same object. Where versions differ, the outcome is that
// of the newest one that accepts the update, and its caveats tell of the others.
func (m *Manifest) Over(old *Manifest) Update {
	possible := old.takenBy(m.cluster.Versions()) // the old manifest was applied
	var outcomes []Update
	for as := range m.takenBy(possible).distinct {
		outcomes = append(outcomes, m.overIn(as, old))
	}
	u := outcomes[max(0, slices.IndexFunc(outcomes, func(u Update) bool { return u.Refusals == nil }))]
	gates := gateCaveats(changedValues(old.gated, m.gated), possible)
	u.Caveats = slices.Concat(u.Caveats, gates, outcomeCaveats(u, outcomes, gates != nil))
	return u
}

// overIn is Over in one version.
func (m *Manifest) overIn(as *asVersion, old *Manifest) Update {
	before, alone := old.readBy(as).Stored, m.readBy(as).Stored
	d := decoder{asVersion: as, kind: m.builtin, lenient: old.root != m.root || m.cluster.Served(m.GVK) == 0}
	if m.root.custom && old.root != m.root && old.apiVersion == m.apiVersion { // a new CRD's defaults apply to stored objects too
		before = d.structure(m.root, before)
	}
	merged, _ := merge(m.root, before, old.Written, m.Written).(Fields)
	after, _ := d.root(m.root, merged).(Fields)
	admit(m.builtin, before, after)

	u := Update{Before: before, After: after, Changed: diff(m.root, before, after), Kept: diff(m.root, alone, after), Repeated: d.repeated}
	if m.apiVersion != old.apiVersion { // how one version converts to the other is not known here
		u.Changed = append(Differences{{Path: "apiVersion", Keys: []string{"apiVersion"}}}, u.Changed...)
	}
	r := review{Update: &u, asVersion: as, old: old, next: m, alone: alone}
	r.checkUpdate(m.builtin)
	r.checkUnowned(merged)
	r.checkEmptied(d.nulls)
	if len(u.Changed) > 0 {
		r.checkTransitions(m.root, nil, before, after)
	}
	u.versions = as.alike
	return u
}
