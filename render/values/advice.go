package values

import (
	"maps"
	"reflect"
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"

	"github.com/nameplate/nameplate/internal/fault/suggest"
	"github.com/nameplate/nameplate/internal/kube"
	"github.com/nameplate/nameplate/internal/yaml"
	"github.com/nameplate/nameplate/internal/yaml/fields"
)

// unknownKey reports a key that the struct v does not have.
func (d *decoder) unknownKey(v reflect.Value, key, value *yaml.Node) {
	likely, fix := d.advise(v, key.Value)
	if d.mayBeValue(v.Type(), key, value) && likely == "" {
		d.pop()
		if isStray(key, value) || len(d.path) == 0 {
			fix = `remove it; if it is part of a value, quote the value, or in --set write \, for a comma`
		}
		d.fault(key, "has a key that is not known", fix)
		d.enter(key)
		return
	}
	d.fault(key, "is not a known key", fix)
	// Reading it as the likely key spares the user faults that only follow from this one.
	if f := fields.Of(v.Type()).ByName[likely]; f != nil && !d.foreign && !isNull(value) && fieldOf(v, f).IsZero() {
		d.quietly(fieldOf(v, f), value)
	}
}

// mayBeValue reports whether a key that the struct does not have could be a piece of a secret value, of which a
// comma or a brace has made a key.
func (d *decoder) mayBeValue(holder reflect.Type, key, value *yaml.Node) bool {
	inSecret := len(d.path) > 1 && (d.path[0].Key == "secrets" || d.path[0].Key == "triggers")
	afterComma := d.inSet && len(d.path) == 1 && key.Column > 1
	return afterComma || isStray(key, value) || (inSecret || takesText(holder)) && elsewhere(holder.Name(), key.Value) == ""
}

// advise says what to do about a key that the struct v does not have, and returns the key that was likely meant.
func (d *decoder) advise(v reflect.Value, key string) (likely, fix string) {
	holder, names := v.Type().Name(), fields.Of(v.Type()).Names()
	names = slices.AppendSeq(names, maps.Keys(kube.NewerFields(v.Type())))
	if holder == "ConfigMap" || holder == "Secret" {
		names = append(names, "files")
	}
	likely = suggest.Closest(key, names)
	if d.foreign && !fields.IsValuesType(v.Type()) {
		return likely, suggest.Fix(key, names)
	}
	switch fix = elsewhere(holder, key); {
	case fix != "":
		return "", fix
	case holder == "Text" && d.inSet:
		return "", `write \. for a dot in a key`
	case holder == "Text" && d.path[len(d.path)-2].Key == "matchLabels":
		return "", "write the labels directly under selector"
	case holder == "Text":
		return "", "quote the value or start it with | if it is text, or write {tpl: …} for a template"
	case likely == "" && holder == "ConfigMap":
		return "", "move it under data"
	case likely == "" && holder == "Labels":
		return "", "write labels of your own under commonLabels"
	case likely == "" && len(names) > 12:
		return "", "remove it, or find the key in the output of nameplate schema"
	}
	return likely, suggest.Fix(key, names)
}

// spellingHint says how to write a struct that n spells in a way that other tools know.
func spellingHint(target any, n *yaml.Node) string {
	if n.Kind == yaml.MappingNode && n.Tag != indexTag {
		return ""
	}
	switch target.(type) {
	case *Text, *EnvVar:
		return `put it in quotes if it is text, or in --set write \{ for a brace`
	case *Port, *ServicePort:
		return "write a number, or a map such as {containerPort: 53, port: 53, protocol: UDP}"
	case *Part, *Service, *HPA, *PDB, *Sidecar, *Volume:
		if n.Tag == "!!bool" {
			return "write {enabled: " + strings.ToLower(n.Value) + "}"
		}
	}
	return ""
}

// misplaced has the way out for the keys of each type that belong in another place, or that charts commonly have
// under another name.
var misplaced = map[string]string{
	"Part.replicaCount":             "write replicas",
	"Part.podSecurityContext":       "write pod.securityContext",
	"Part.containerSecurityContext": "write securityContext",
	"Part.autoscaling":              "write hpa",
	"Part.podDisruptionBudget":      "write pdb",
	"Part.extraEnv":                 "write env",
	"Part.extraEnvVars":             "write env",
	"Part.persistence":              "write volumes",
	"Part.extraVolumes":             "write volumes",
	"Part.extraContainers":          "write sidecars",
	"Part.ingress":                  "write it under ingresses, at the top level, with backend: {part: KEY}",
	"Part.containers":               "write the main container's fields in the part itself, and other containers under sidecars",
	"WorkloadSpec.selector":         "the selector is computed; to keep one that already runs, set the part's selector",
	"WorkloadSpec.template":         "set the part's own container fields, and its pod, podLabels and podAnnotations",
	"WorkloadSpec.replicas":         "set the part's replicas",
	"WorkloadSpec.manualSelector":   "remove it: the server makes the selector of a Job",
	"ConfigMap.file":                "write files: [PATH], or {file: PATH} as the value of a key of data",
	"Text.file":                     "only the data of a ConfigMap or Secret takes a file; use --set-file here",
	"EnvVar.file":                   "put the file in a ConfigMap or Secret and name its key here, or use --set-file",
	"Claim.size":                    "write resources: {requests: {storage: …}}",
	"Claim.storageClass":            "write storageClassName",
	"Role.namespace":                "write an object of another namespace under objects, with metadata.namespace",
	"RoleBinding.namespace":         "write an object of another namespace under objects, with metadata.namespace",
	"Sidecar.name":                  "remove it: the key is the container's name",
	"Image.pullPolicy":              "write imagePullPolicy beside image",
	"Image.registry":                "make it the start of repository",
	"Service.port":                  "write ports: {NAME: {port: …}}",
	"Service.targetPort":            "write ports: {NAME: {targetPort: …}}",
	"Service.nodePort":              "write ports: {NAME: {nodePort: …}}",
}

// elsewhere says where a key belongs that the named type does not have, if that is known.
func elsewhere(holder, key string) string {
	switch fix := misplaced[holder+"."+key]; {
	case fix != "":
		return fix
	case holder == "Values" && key != "part" && (has[Part](key) || misplaced["Part."+key] != "" && key != "ingress"):
		return "set it in a part, or under defaults for all parts"
	case holder == "Part" && has[corev1.PodSpec](key):
		return "move it under pod"
	case holder == "Part" && has[WorkloadSpec](key):
		return "move it under spec"
	case holder == "EnvVar" && has[corev1.EnvVarSource](key):
		return "move it under valueFrom"
	case holder == "SecurityContext" && has[corev1.PodSecurityContext](key):
		return "move it under pod.securityContext"
	}
	return ""
}

func has[T any](key string) bool {
	return fields.Of(reflect.TypeFor[T]()).ByName[key] != nil || kube.NewerFields(reflect.TypeFor[T]())[key].Type != nil
}
