package rollout

import (
	"cmp"
	"fmt"
	"path"
	"strconv"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/nameplate/nameplate/internal/kube"
	"github.com/nameplate/nameplate/internal/kube/graph"
	"github.com/nameplate/nameplate/internal/kube/nested"
	"github.com/nameplate/nameplate/internal/syntax/image"
)

// mount is where a container sees a claim.
type mount struct {
	container, claim, subPath, path string
}

// container is one of a workload, with the claims that it mounts.
type container struct {
	name, repository string
	isMain           bool     // the first that is no init container
	runsOnce         bool     // an init container that is no sidecar
	mounts, writes   []mount  // writes are the mounts that are not read-only
	volumes          []string // the paths of its claims and emptyDirs
}

// containersOf follows each claim of a workload to its containers.
func containersOf(o *object) (all []container) {
	volumes, claims := map[string]fields{}, map[string]string{} // by the name of the volume
	for volume := range nested.Maps(o.Template, "spec", "volumes") {
		name := nested.String(volume, "name")
		volumes[name], claims[name] = volume, nested.String(volume, "persistentVolumeClaim", "claimName")
	}
	for _, template := range o.ClaimTemplates() {
		claims[nested.String(template, "metadata", "name")] = claimOfPods(o, template)
	}
	for at, spec := range o.Containers() {
		c := container{name: nested.String(spec, "name"), repository: path.Base(image.Split(nested.String(spec, "image")).Repository)}
		c.isMain = at[len(at)-2].Key == "containers" && at[len(at)-1].Index == 0
		c.runsOnce = at[len(at)-2].Key == "initContainers" && spec["restartPolicy"] != "Always"
		for _, use := range graph.Walk(spec, nil, "volumeMounts[]", "volumeDevices[]") {
			text := func(key, other string) string {
				return path.Clean(cmp.Or(nested.String(use, key), nested.String(use, other)))
			}
			name := nested.String(use, "name")
			m := mount{c.name, claims[name], text("subPath", "subPathExpr"), text("mountPath", "devicePath")}
			if m.claim != "" || volumes[name]["emptyDir"] != nil {
				c.volumes = append(c.volumes, m.path)
			}
			if m.claim == "" {
				continue
			}
			if c.mounts = append(c.mounts, m); use["readOnly"] != true && !kube.True(volumes[name], "persistentVolumeClaim", "readOnly") {
				c.writes = append(c.writes, m)
			}
		}
		all = append(all, c)
	}
	return all
}

// claimOfPods names the claims that a StatefulSet makes of a template. That of a single pod has its real name,
// by which any workload can mount it.
func claimOfPods(o *object, template fields) string {
	before := o
	if o.side == New && o.twin != nil {
		before = o.twin
	}
	ordinal := "N"
	if _, most := replicaRange(before, kube.Int(before.Stored, "spec", "replicas")); most <= 1 {
		ordinal = strconv.FormatInt(kube.Int(before.Stored, "spec", "ordinals", "start"), 10)
	}
	return fmt.Sprintf("%.253s-%.253s-%s", nested.String(template, "metadata", "name"), o.Name, ordinal)
}

// storage is what the workloads of the new set mount.
type storage struct {
	*planner
	users   map[claimUser]bool
	created map[string]bool // the repositories of the images that new workloads run
	places  map[string]bool // the names of new workloads, and the paths of their volumes
}

// claimUser is a claim, and an image that mounts it or "" for any.
type claimUser struct{ namespace, claim, repository string }

func (p *planner) storageOfNew() *storage {
	s := &storage{planner: p, users: map[claimUser]bool{}, created: map[string]bool{}, places: map[string]bool{}}
	for _, o := range p.next.objects {
		if !o.keepsData() {
			continue
		}
		for _, template := range o.ClaimTemplates() {
			s.users[claimUser{o.verdict.ref.Namespace, claimOfPods(o, template), ""}] = true
		}
		for _, c := range containersOf(o) {
			s.created[c.repository] = s.created[c.repository] || o.twin == nil && !c.runsOnce
			if o.twin == nil {
				for _, place := range append(c.volumes, o.Name) {
					s.places[place] = true
				}
			}
			for _, m := range c.mounts {
				s.users[claimUser{o.verdict.ref.Namespace, m.claim, ""}] = true
				s.users[claimUser{o.verdict.ref.Namespace, m.claim, c.repository}] = true
			}
		}
	}
	return s
}

// keepsData reports whether the object's pods can come back for what they wrote.
func (o *object) keepsData() bool { return o.Template != nil && !o.Is("Job") && o.Hook == "" }

func (s *storage) isUsed(v *verdict, claim, repository string) bool {
	return s.users[claimUser{v.ref.Namespace, claim, repository}] || s.users[claimUser{"", claim, repository}]
}

// follow checks that a workload of the old set, or what replaces it, still sees the data that it wrote.
func (s *storage) follow(o *object) {
	v := o.verdict
	if !o.keepsData() || o.twin != nil && v.Changed.Under("spec") == nil || s.abandonsTemplates(o) {
		return
	}
	old, next := containersOf(o), []container(nil)
	if o.twin != nil {
		next = containersOf(o.twin)
	}
	successors, seen := successorsOf(old, next), indexMounts(next)
	for _, c := range old {
		successor, stays := successors[c.name]
		v.warnCovered(c, successor)
		for _, m := range c.writes {
			switch {
			case o.twin == nil && s.created[c.repository] && !c.runsOnce && !s.isUsed(v, m.claim, c.repository):
				s.leaveBehind(v, m, "the new workload that runs its image does not mount it")
			case o.twin == nil && (s.places[o.Name] || s.places[m.path]) && !s.isUsed(v, m.claim, ""):
				s.leaveBehind(v, m, "the new workload that has its name or that path does not mount it")
			case o.twin == nil:
			case stays && !c.runsOnce:
				m.container = successor.name
				s.compare(v, m, seen)
			case !s.isUsed(v, m.claim, ""):
				s.leaveBehind(v, m, "nothing mounts it any more")
			}
		}
	}
}

func (s *storage) abandonsTemplates(o *object) (found bool) {
	for _, template := range o.ClaimTemplates() {
		switch claim := claimOfPods(o, template); {
		case s.isUsed(o.verdict, claim, ""):
			continue
		case o.twin == nil:
			o.verdict.loseData(nil, "deleting this StatefulSet abandons the data on its claims, which only a StatefulSet of the same name picks up", "keep it in the new set under its old name")
		default:
			o.verdict.loseData(nil, fmt.Sprintf("its claim template %.63q is gone, so its pods start without the data on %s", nested.String(template, "metadata", "name"), claim),
				"keep the template's name; to rename it, "+orphanAndStop+", create a claim TEMPLATE-STATEFULSET-ORDINAL for each pod and copy its data in, all before the upgrade")
		}
		found = true
	}
	return found
}

// successorsOf gives each old container as the new workload has it: under its own name, or as an added container
// that has its image or its place as the main one.
func successorsOf(old, next []container) map[string]container {
	successors, wasThere := map[string]container{}, map[string]bool{}
	for _, c := range old {
		wasThere[c.name] = true
	}
	added, addedMain := map[string]container{}, container{}
	for _, c := range next {
		if wasThere[c.name] {
			successors[c.name] = c
		} else if !c.runsOnce {
			if added[c.repository] = c; c.isMain {
				addedMain = c
			}
		}
	}
	for _, c := range old {
		switch {
		case successors[c.name].name != "":
		case added[c.repository].name != "":
			successors[c.name] = added[c.repository]
		case c.isMain && addedMain.isMain:
			successors[c.name] = addedMain
		}
	}
	return successors
}

// indexMounts has each mount under itself, and under itself with no subPath and with no path.
func indexMounts(containers []container) map[mount]mount {
	index := map[mount]mount{}
	for _, c := range containers {
		for _, m := range c.mounts {
			index[m], index[mount{m.container, m.claim, "", m.path}], index[mount{m.container, m.claim, m.subPath, ""}] = m, m, m
		}
	}
	return index
}

// warnCovered finds a new volume inside the folder of a claim, which hides the files that are there.
func (v *verdict) warnCovered(old, next container) {
	if old.writes == nil {
		return
	}
	claims, wasThere := map[string]string{}, sets.New(old.volumes...)
	for _, m := range old.writes {
		claims[m.path] = m.claim
	}
	for _, folder := range next.volumes {
		for parent := path.Dir(folder); len(parent) > 1 && len(folder) < 4096 && !wasThere.Has(folder); parent = path.Dir(parent) {
			if claims[parent] != "" {
				v.warn(StorageMoved, "container %.63q gets a volume at %.200s, which hides what claim %.253s has there; move those files first, if it has any", next.name, folder, claims[parent])
			}
		}
	}
}

// compare finds what has become of one mount of a container that stays.
func (s *storage) compare(v *verdict, m mount, seen map[mount]mount) {
	if seen[m] == m {
		return
	}
	samePath, isThere := seen[mount{m.container, m.claim, "", m.path}]
	sameData, isElsewhere := seen[mount{m.container, m.claim, m.subPath, ""}]
	whole, isWhole := seen[mount{m.container, m.claim, ".", ""}]
	switch {
	case isThere:
		v.warn(StorageMoved, "container %.63q sees other data at %.200s: subPath %.200q of claim %.253s in place of %.200q; change it back, or move the files before the new pods start",
			m.container, m.path, samePath.subPath, m.claim, m.subPath)
	case isWhole && !isElsewhere:
		sameData.path = path.Join(whole.path, m.subPath)
		fallthrough
	case isElsewhere:
		if sameData.path != m.path {
			v.warn(StorageMoved, "container %.63q sees the data of claim %.253s at %.200s in place of %.200s; make sure that it looks there", m.container, m.claim, sameData.path, m.path)
		}
	default:
		s.leaveBehind(v, m, "would no longer see that data")
	}
}

func (s *storage) leaveBehind(v *verdict, m mount, what string) {
	claim := Ref{Kind: graph.Claim, Namespace: v.ref.Namespace, Name: m.claim}
	if o := s.old.find(claim); o != nil && o.verdict.action == Delete {
		return // the claim's own verdict says so
	}
	v.loseData(nil, fmt.Sprintf("container %.63q writes to claim %.253s at %.200s, and %s", m.container, m.claim, m.path, what),
		"mount the claim as before; to move the data, mount it beside the new volume until it is copied", claim)
}
