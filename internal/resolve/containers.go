package resolve

import (
	"cmp"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/nameplate/nameplate/internal/syntax/image"
	"github.com/nameplate/nameplate/render/values"
)

// A container is one of a part's.
type container struct {
	*values.Container
	name     string
	image    string
	list     string // "sidecars" or "initContainers"; empty for the main one
	order    int
	portKeys []string
	native   bool // a sidecar that is written as an init container that keeps running
}

func (c *container) isInit() bool { return c.list == "initContainers" || c.native }

// serves reports whether the container runs as long as the pod does.
func (c *container) serves() bool {
	return c.list != "initContainers" || restarts(c.Container)
}

// keys lead from the part to the container.
func (c *container) keys() []string {
	if c.list == "" {
		return nil
	}
	return []string{c.list, c.name}
}

// isNative reports whether a sidecar of a Job or CronJob never exits, so that as a plain container it would keep the
// Job from ending: it restarts, or comes from defaults that are for servers too.
func (r *resolver) isNative(p *part, key string) bool {
	if !isBatch(p.Kind) || p.Verbatim {
		return false
	}
	defaults := &r.values.Defaults
	return restarts(&p.Sidecars[key].Container) || defaults.Sidecars[key] != nil && !isBatch(defaults.Kind) && !isOff(p.Inherit)
}

func restarts(c *values.Container) bool {
	return c.RestartPolicy != nil && *c.RestartPolicy == corev1.ContainerRestartPolicyAlways
}

func (r *resolver) listContainers(p *part, mainName string) {
	add := func(c *values.Container, name, list string, order int) {
		p.containers = append(p.containers, container{
			Container: c, name: name, list: list, order: order, native: list == "sidecars" && r.isNative(p, name),
			image:    image.Reference{Repository: c.Image.Repository, Tag: c.Image.Tag, Digest: c.Image.Digest}.String(),
			portKeys: listOrder(c.Ports, func(port values.Port) int { return port.Position }),
		})
	}
	addAll := func(all map[string]*values.Sidecar, list string) {
		if !r.spend(len(all)*containerSize, list) {
			return
		}
		for _, key := range sortedKeys(all) {
			if c := all[key]; c != nil && !isOff(c.Enabled) {
				add(&c.Container, key, list, c.Order)
			}
		}
	}
	add(&p.Container, mainName, "", 0)
	addAll(p.Sidecars, "sidecars")
	addAll(p.InitContainers, "initContainers")
	slices.SortStableFunc(p.containers[1:], func(a, b container) int {
		switch {
		case a.isInit() == b.isInit():
			return cmp.Compare(a.order, b.order)
		case a.isInit():
			return 1
		}
		return -1
	})
}

// listOrder returns the keys of a map that a file may have given as a list: the others sorted, then the list's.
func listOrder[V any](m map[string]V, position func(V) int) []string {
	keys := sortedKeys(m)
	slices.SortStableFunc(keys, func(a, b string) int { return position(m[a]) - position(m[b]) })
	return keys
}

// containerAt counts through a pod's containers and then its init containers, as a part lists them.
func containerAt(pod *corev1.PodSpec, i int) *corev1.Container {
	if i < len(pod.Containers) {
		return &pod.Containers[i]
	}
	return &pod.InitContainers[i-len(pod.Containers)]
}
