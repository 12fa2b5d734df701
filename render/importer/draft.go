package importer

import (
	"cmp"
	"strconv"
	"strings"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/kube"
	"github.com/nameplate/nameplate/internal/kube/graph"
	"github.com/nameplate/nameplate/internal/kube/nested"
	"github.com/nameplate/nameplate/labels"
	"github.com/nameplate/nameplate/render/manifest"
)

// draft is one way to write the input as values.
type draft struct {
	*input
	forms map[*graph.Object]form
	level level // of the entry that is being written

	values, secrets fields
	parts           map[*graph.Object]*part
	twins           map[[2]string]*part        // by the name and component labels that only its workload has
	places          map[*graph.Object][]string // the keys that lead to each object's entry
	owners          map[string]*graph.Object   // the reverse, by path
	taken           map[[2]string]int          // how often a key has been asked for in a section
}

func newDraft(in *input, forms map[*graph.Object]form) *draft {
	d := &draft{
		input: in, forms: forms, values: fields{}, secrets: fields{}, parts: map[*graph.Object]*part{}, twins: map[[2]string]*part{},
		places: map[*graph.Object][]string{}, owners: map[string]*graph.Object{}, taken: map[[2]string]int{},
	}
	in.write(d.values)

	// Every key is chosen before any entry is written, since entries refer to each other.
	for _, o := range in.set.Objects {
		if d.sectionOf(o) == "parts" {
			d.addPart(o)
		}
	}
	for _, o := range in.set.Objects {
		if d.places[o] == nil && !d.attach(o) {
			d.addEntry(o, d.sectionOf(o), "")
		}
	}
	for _, o := range in.set.Objects {
		d.writeEntry(o)
	}
	return d
}

// fitsSection reports whether the values have a place for the object other than objects, if its kind has one.
func (d *draft) fitsSection(o *graph.Object) bool {
	metadata := nested.Map(o.Content, "metadata")
	for key := range metadata {
		if key != "name" && key != "namespace" && key != "labels" && key != "annotations" {
			return false
		}
	}
	return d.forms[o].level < asManifest && d.isLocal(o)
}

func (d *draft) sectionOf(o *graph.Object) string {
	switch {
	case !d.fitsSection(o):
	case o.Is("Deployment", "StatefulSet", "DaemonSet", "Job", "CronJob") && o.TemplatePath != nil: // there is none in a wrong API group
		return "parts"
	case o.Is(graph.Claim):
		return "claims"
	case o.Is("Ingress"):
		return "ingresses"
	case o.Is("NetworkPolicy"):
		return "networkPolicies"
	case o.Is(graph.ConfigMap, graph.Secret, graph.ServiceAccount, "Role", "RoleBinding", "ClusterRole", "ClusterRoleBinding"):
		return strings.ToLower(o.Kind[:1]) + o.Kind[1:] + "s"
	}
	return "objects"
}

// addEntry gives an object a key in a section, and an entry that has its name.
func (d *draft) addEntry(o *graph.Object, section, preferred string) (key string) {
	suffix, givesName := d.suffixOf(o)
	key = word(cmp.Or(preferred, suffix, d.spec.Release.App))
	space := section
	if section == "secrets" { // a trigger follows either by its key alone
		space = "configMaps"
	}
	if d.taken[[2]string{space, key}] > 0 || section == "objects" && (suffix == "" || o.Builtin) {
		key = word(strings.TrimPrefix(suffix+"-"+o.Kind, "-"))
	}
	for base := key; d.taken[[2]string{space, key}] > 0; {
		d.taken[[2]string{space, base}]++
		key = base + "-" + strconv.Itoa(d.taken[[2]string{space, base}])
	}
	d.taken[[2]string{space, key}]++

	entry := d.place(o, section, key)
	if !givesName {
		entry["name"] = o.Name
	} else if suffix != key {
		entry["suffix"] = suffix
	}
	return key
}

// place makes the entry of an object at the keys.
func (d *draft) place(o *graph.Object, keys ...string) fields {
	entry := fields{}
	setAt(d.values, entry, keys...)
	d.places[o], d.owners[fault.At(keys...).String()] = keys, o
	return entry
}

func (d *draft) entry(o *graph.Object) fields { return nested.Map(d.values, d.places[o]...) }

// keyOf gives the key by which entries refer to an object of the release, or "" if it is not in its kind's section.
func (d *draft) keyOf(group, kind, name string) string {
	ref := manifest.Ref{Group: group, Kind: kind, Name: name}
	if !kube.KindOf(group, kind).ClusterScoped {
		ref.Namespace = d.release.Namespace
	}
	if place := d.places[d.set.Get(ref)]; len(place) == 2 && place[0] != "objects" && d.level == byKey {
		return place[1]
	}
	return ""
}

// twinOf gives the part whose workload has the object's name and component labels, unless those are the release's.
func (d *draft) twinOf(o *graph.Object) *part {
	id := identityLabels(o)
	if id[1] == "" && (id[0] == "" || id[0] == d.spec.Release.App) {
		return nil
	}
	if p := d.twins[id]; p != nil && (id[1] == "" || id[1] == p.key) {
		return p
	}
	return nil
}

func identityLabels(o *graph.Object) [2]string {
	return [2]string{labelOf(o, labels.NameKey), labelOf(o, labels.ComponentKey)}
}
