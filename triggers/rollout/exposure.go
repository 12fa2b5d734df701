package rollout

import (
	"slices"
	"strings"
	"sync"

	"github.com/nameplate/nameplate/internal/kube/graph"
)

// exposure says which values at a place a plan shows. Strings are hidden unless their field is known to hold
// structure, so a field that Kubernetes adds is safe.
type exposure int

const (
	never       exposure = iota // in a Secret
	freeText                    // only flags
	numbers                     // flags and numbers, where there is no schema to say what a string is
	byFieldName                 // those, and the strings of the fields that holdsStructure lists
	everything
)

// place is a field of an object, with what is needed to show the values in it.
type place struct {
	exposure   exposure
	showValues bool
	keys       []string
	written    func() keyTree // of the two manifests
}

func (v *verdict) topPlace() place {
	p := place{exposure: byFieldName, showValues: v.planner.showValues}
	switch {
	case strings.EqualFold(v.object.Kind, graph.Secret):
		p.exposure = never
	case !v.object.Builtin || v.object.UnknownFields != nil || v.old.UnknownFields != nil: // an unknown field may be any, wrongly indented
		p.exposure = numbers
	default:
		p.written = sync.OnceValue(func() keyTree { return keyTree{}.add(v.old.Written).add(v.object.Written) })
	}
	return p
}

// at is the place that the keys lead to.
func (p place) at(keys []string) place {
	for _, key := range keys {
		p = p.enter(key)
	}
	return p
}

// enter is the place under a key.
func (p place) enter(key string) place {
	const deepest = 16 // no field of a built-in kind is deeper
	if len(p.keys) < deepest {
		p.keys = append(slices.Clip(p.keys), key)
	}
	switch {
	case len(p.keys) == 2 && p.keys[0] == "metadata" && key == "labels", p.exposure == never && len(p.keys) == 1 && (key == "type" || key == "immutable"):
		p.exposure = everything
	case p.exposure <= freeText:
	case holdsFreeText(key) || p.exposure == numbers && key == "env":
		p.exposure = freeText
	case p.exposure == byFieldName && holdsOnlyStructure(key):
		p.exposure = everything
	}
	return p
}

// shows reports whether a value that is no map or list is shown here.
func (p place) shows(value any) bool {
	switch _, isText := value.(string); {
	case p.exposure == never:
		return false
	case p.showValues || p.exposure == everything || value == true || value == false:
		return true
	case isText:
		return p.exposure == byFieldName && len(p.keys) > 0 && holdsStructure(p.keys[len(p.keys)-1])
	}
	return p.exposure > freeText
}

// holdsFreeText lists the fields in which users choose the keys, or write anything. A hash of a secret gives it
// away to guesses.
func holdsFreeText(key string) bool {
	switch key {
	case "annotations", "data", "binaryData", "stringData", "command", "args", "parameters", "options", "volumeAttributes", "schema", "pin":
		return true
	}
	return containsAny(strings.ToLower(key), "password", "credential", "checksum", "hash") || strings.HasSuffix(strings.ToLower(key), "token")
}

func holdsOnlyStructure(key string) bool {
	switch key {
	case "labels", "selector", "matchLabels", "matchExpressions", "nodeSelector", "affinity", "nodeAffinity", "tolerations", "topologySpreadConstraints",
		"resources", "limits", "hard", "capacity", "overhead", "metrics", "behavior", "strategy", "updateStrategy", "securityContext",
		"ports", "paths", "ingress", "egress", "tls", "addresses", "dnsConfig", "hostAliases", "subjects", "roleRef", "names",
		"valueFrom", "envFrom", "volumeMounts", "volumeDevices", "configMap", "secret", "projected", "downwardAPI", "emptyDir", "hostPath", "nfs":
		return true
	}
	return false
}

func holdsStructure(key string) bool {
	switch key {
	case "name", "namespace", "kind", "group", "apiVersion", "type", "scope", "scopes", "key", "image", "reference", "host", "hostname", "subdomain",
		"port", "protocol", "scheme", "schedule", "timeZone", "minAvailable", "maxUnavailable", "provisioner", "driver", "controller", "handler",
		"verbs", "apiGroups", "apiVersions", "nonResourceURLs", "operations", "sideEffects", "finalizers", "whenDeleted", "whenScaled", "workingDir":
		return true
	}
	return slices.ContainsFunc([]string{"Name", "Names", "Policy", "Type", "Types", "Mode", "Modes", "Class", "Port", "IP", "IPs", "Families", "Ranges", "Affinity"},
		func(suffix string) bool { return strings.HasSuffix(key, suffix) })
}

// keyTree has the keys of manifests, with the items of a list merged.
type keyTree map[string]keyTree

func (t keyTree) add(value any) keyTree {
	switch value := value.(type) {
	case []any:
		for _, item := range value {
			t = t.add(item)
		}
	case fields:
		if t == nil {
			t = keyTree{}
		}
		for key, inner := range value {
			t[key] = t[key].add(inner)
		}
	}
	return t
}

// isWritten reports whether either manifest has the field, in any item of the lists above it.
func (p place) isWritten() bool {
	if p.written == nil || p.exposure == freeText {
		return true
	}
	tree := p.written()
	for _, key := range p.keys {
		inner, ok := tree[key]
		if tree = inner; !ok {
			return false
		}
	}
	return true
}
