package importer

import (
	"maps"
	"slices"

	"github.com/nameplate/nameplate/internal/kube"
)

// shareDefaults moves what every part has alike into the defaults, and reports whether there was any.
func (d *draft) shareDefaults() bool {
	var parts []fields
	for _, p := range d.parts {
		parts = append(parts, p.entry)
	}
	if len(parts) < 2 {
		return false
	}
	// Pins stay in their parts, so that a new part inherits none and each can be dropped alone.
	defaults := share(parts, "image", "imagePullPolicy", "env", "envFrom", "resources", "securityContext", "serviceAccount", "imagePullSecrets")
	for _, key := range []string{"labels", "annotations", "podLabels", "podAnnotations", "pod", "spec"} {
		inner := make([]fields, len(parts))
		for i, entry := range parts {
			inner[i] = maps.Clone(take[fields](entry, key))
		}
		put(defaults, key, share(inner, sortedKeys(inner[0])...))
		for i, entry := range parts {
			put(entry, key, inner[i])
		}
	}
	put(d.values, "defaults", defaults)
	return len(defaults) > 0
}

// share takes out of the maps those of the keys that have one value in all.
func share(all []fields, keys ...string) fields {
	shared := fields{}
	for _, key := range keys {
		value := all[0][key]
		if value != nil && !slices.ContainsFunc(all, func(m fields) bool { return !kube.Equal(m[key], value) }) {
			shared[key] = value
			for _, m := range all {
				delete(m, key)
			}
		}
	}
	return shared
}
