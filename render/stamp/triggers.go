package stamp

import (
	"errors"
	"fmt"
	"maps"
	"slices"
	"strings"

	"github.com/nameplate/nameplate/internal/kube/graph"
	"github.com/nameplate/nameplate/internal/kube/nested"
	"github.com/nameplate/nameplate/render/manifest"
	"github.com/nameplate/nameplate/triggers"
)

// Trigger makes a workload's pods be replaced when the data of these ConfigMaps and Secrets changes. It sets the
// variable triggers.DefaultEnvName of the first container, or with no config removes it. The key is that of
// [SecretDigest], and only a Secret needs it.
func Trigger(workload Resource, key string, config ...Resource) error {
	set, err := index(append([]Resource{workload}, config...)...)
	if err != nil {
		return err
	}
	t := triggerer{key: key, digests: map[*graph.Object]string{}}
	if err := t.follow(workload, set.Objects[0], set.Objects[1:]); err != nil {
		return err
	}
	return t.apply()
}

// Follow says what the workloads of one name follow.
type Follow struct {
	Workload string
	// Config has entries such as "ConfigMap/settings" and "Secret/session". With none, it is all the config in the
	// set that the workload's containers and volumes read.
	Config []string
}

// Triggers is [Trigger] for the chosen workloads of a set, or with no follows for each that reads config of the set.
// It also removes their checksum/* annotations, which mostly hash a whole manifest, version label included. Jobs and
// Pods, which never roll, are left as they are.
func Triggers[T Resource](objects []T, key string, follows ...Follow) error {
	set, err := index(objects...)
	if err != nil {
		return err
	}
	chosen, errs := choose(set, follows)
	t := triggerer{key: key, digests: map[*graph.Object]string{}}
	for _, w := range set.Objects {
		names, isChosen := chosen[w.Name]
		if !rolls(w) || !isChosen && len(follows) > 0 {
			continue
		}
		config, err := findConfig(set, w, names)
		if err == nil && len(config) > 0 {
			err = t.follow(objects[w.Index], w, config)
			t.removeFromPods(objects[w.Index], w, "annotations", func(key, _ string) bool { return strings.HasPrefix(key, "checksum/") })
		} else if err == nil && isChosen {
			err = fmt.Errorf("%s reads no ConfigMap or Secret among the objects; say what it follows, as in ConfigMap/NAME", w.Ref)
		}
		errs = append(errs, err)
	}
	if err := errors.Join(errs...); err != nil {
		return err
	}
	return t.apply()
}

// rolls reports whether the object is a workload whose pod template can be edited in place.
func rolls(o *graph.Object) bool {
	return o.Template != nil && !o.Is("Job", "Pod")
}

// choose gives the config of each follow by its workload's name.
func choose(set *graph.Set, follows []Follow) (chosen map[string][]string, errs []error) {
	workloads := map[string]bool{}
	for _, o := range set.Objects {
		if rolls(o) {
			workloads[o.Name] = true
		}
	}
	chosen = make(map[string][]string, len(follows))
	for _, f := range follows {
		if _, twice := chosen[f.Workload]; twice {
			errs = append(errs, fmt.Errorf("%q is given twice; list all that it follows at once", f.Workload))
		} else if !workloads[f.Workload] {
			errs = append(errs, fmt.Errorf("there is no workload %q; use one of %q", f.Workload, slices.Sorted(maps.Keys(workloads))))
		}
		chosen[f.Workload] = f.Config
	}
	return chosen, errs
}

// findConfig gives the named config of a workload's namespace, or with no names all in the set that it reads.
func findConfig(set *graph.Set, w *graph.Object, names []string) (config []*graph.Object, err error) {
	for _, name := range names {
		kind, short, _ := strings.Cut(name, "/")
		found := set.Find(manifest.Ref{Kind: kind, Namespace: w.Namespace, Name: short})
		if found == nil {
			return nil, fmt.Errorf("there is no %q in the namespace of %s; use one of %q", name, w.Ref, configNames(set))
		}
		config = append(config, found)
	}
	if len(names) > 0 {
		return config, nil
	}
	for _, ref := range w.References() {
		if found := set.Find(ref.To); found != nil && isConfig(found) && ref.Use != graph.PullSecret && ref.Use != graph.Driver {
			config = append(config, found)
		}
	}
	return config, nil
}

func isConfig(o *graph.Object) bool { return o.Is(graph.ConfigMap, graph.Secret) }

// sourceName is what a config is called in a trigger's hash, and so a frozen format.
func sourceName(config *graph.Object) string { return config.Kind + "/" + config.Name }

func configNames(set *graph.Set) (names []string) {
	for _, o := range set.Objects {
		if isConfig(o) {
			names = append(names, sourceName(o))
		}
	}
	slices.Sort(names)
	return slices.Compact(names)
}

// triggerer collects the edits that set triggers, and hashes each config once.
type triggerer struct {
	edits
	key     string
	digests map[*graph.Object]string
}

func (t *triggerer) follow(object Resource, w *graph.Object, config []*graph.Object) error {
	hash, err := t.hash(w, config)
	if err != nil {
		return err
	}
	for path, container := range graph.Walk(w.Template, w.TemplatePath, "spec.containers[]") {
		before := nested.List(container, "env")
		env := slices.DeleteFunc(slices.Clone(before), func(item any) bool {
			variable, _ := item.(map[string]any)
			return variable["name"] == triggers.DefaultEnvName
		})
		if hash != "" {
			env = append(env, map[string]any{"name": triggers.DefaultEnvName, "value": hash})
		}
		if len(env)+len(before) > 0 {
			t.set(object, path.Key("env"), env)
		}
		return nil
	}
	return fmt.Errorf("%s has no container to hold a trigger; give a workload with its containers", w.Ref)
}

func (t *triggerer) hash(w *graph.Object, config []*graph.Object) (string, error) {
	sources := make(triggers.Sources, len(config))
	for _, c := range config {
		if t.digests[c] == "" {
			sum, err := digest(c, t.key)
			if err != nil {
				return "", fmt.Errorf("%s cannot follow %s: %w", w.Ref, c.Ref, err)
			}
			t.digests[c] = sum
		}
		if other := sources[sourceName(c)]; other != "" && other != t.digests[c] {
			return "", fmt.Errorf("%s follows two of %q; give each config a name of its own", w.Ref, sourceName(c))
		}
		sources[sourceName(c)] = t.digests[c]
	}
	return triggers.TriggerHash(sources, w.Name, slices.Collect(maps.Keys(sources))...)
}
