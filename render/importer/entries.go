package importer

import (
	"encoding/base64"
	"maps"
	"strconv"
	"unicode/utf8"

	"github.com/nameplate/nameplate/internal/kube"
	"github.com/nameplate/nameplate/internal/kube/graph"
	"github.com/nameplate/nameplate/internal/kube/nested"
)

// writeEntry fills in the entry of an object.
func (d *draft) writeEntry(o *graph.Object) {
	section, entry, content := d.places[o][0], d.entry(o), body(o)
	d.level = d.forms[o].level
	if section == "parts" {
		if p := d.parts[o]; p != nil {
			d.writePart(p)
		}
		return // attach has written what belongs to a part
	}
	owner := d.twinOf(o)
	switch section {
	case "claims":
		content = nested.Map(content, "spec")
	case "serviceAccounts":
		put(content, "imagePullSecrets", d.pullSecrets(take[[]any](content, "imagePullSecrets")))
	case "roleBindings", "clusterRoleBindings":
		d.binding(content)
	case "ingresses":
		content = d.ingress(nested.Map(content, "spec"))
	case "networkPolicies":
		spec := fields{} // a policy with none denies all ingress
		maps.Copy(spec, nested.Map(content, "spec"))
		content, owner = spec, d.networkPolicy(spec)
	case "objects":
		d.manifest(o, content)
	}
	maps.Copy(entry, content)
	spec, implied := d.spec, fields(nil)
	if o.Is("Service") { // monitors choose Services by their labels
		entry["verbatim"], owner = true, nil
		spec.Singleton, spec.Omit.Name, spec.Omit.Instance = true, true, true
	} else if owner != nil {
		spec, implied = owner.spec, owner.labels
	}
	d.writeMetadata(entry, o, spec, implied)
	if owner != nil && (section != "networkPolicies" || owner.key != d.places[o][1]) {
		entry["part"] = owner.key
	}
	if o.Is(graph.Secret) {
		d.moveToSecrets(o)
	}
}

// moveToSecrets leaves only a reference in the values. Without the second layer the Secret is then no part of the
// release, where an entry with no data would empty it.
func (d *draft) moveToSecrets(o *graph.Object) {
	section, key, entry := d.places[o][0], d.places[o][1], d.entry(o)
	setAt(d.secrets, entry, section, key)
	if section == "objects" {
		delete(nested.Map(d.values, section), key)
		return
	}
	setAt(d.values, fields{"existing": o.Name}, section, key)
	entry["existing"] = nil
	text, binary := fields{}, fields{}
	for name, value := range take[fields](entry, "data") {
		encoded, _ := value.(string)
		if data, err := base64.StdEncoding.DecodeString(encoded); err == nil && utf8.Valid(data) {
			text[name] = string(data)
		} else {
			binary[name] = value
		}
	}
	maps.Copy(text, take[fields](entry, "stringData"))
	put(entry, "stringData", text)
	put(entry, "data", binary)
}

func (d *draft) pullSecrets(native []any) []any {
	for i, item := range native {
		secret, _ := item.(fields)
		if key := d.keyOf("", graph.Secret, nested.String(secret, "name")); key != "" {
			native[i] = key
		}
	}
	return native
}

func (d *draft) binding(content fields) {
	role := nested.Map(content, "roleRef")
	delete(role, "apiGroup")
	kind := nested.String(role, "kind")
	if key := d.keyOf("rbac.authorization.k8s.io", kind, nested.String(role, "name")); key != "" {
		delete(content, "roleRef")
		content[map[string]string{"Role": "role", "ClusterRole": "clusterRole"}[kind]] = key
	}
	for subject := range nested.Maps(content, "subjects") {
		key := d.keyOf("", nested.String(subject, "kind"), nested.String(subject, "name"))
		if key != "" && subject["namespace"] == d.release.Namespace {
			clear(subject)
			subject["serviceAccount"] = key
		}
	}
}

// manifest makes content the body of an entry of objects.
func (d *draft) manifest(o *graph.Object, content fields) {
	content["apiVersion"], content["kind"] = o.Content["apiVersion"], o.Kind
	metadata := maps.Clone(nested.Map(o.Content, "metadata"))
	maps.DeleteFunc(metadata, func(key string, _ any) bool {
		return key == "name" || key == "labels" || key == "annotations" || key == "namespace" && d.isLocal(o)
	})
	put(content, "metadata", metadata)
	if d.isClusterScoped(o) && !kube.KindOf(o.Group, o.Kind).ClusterScoped {
		content["clusterScoped"] = true
	}
	escapeTemplates(content)
	if o.Is(serviceMonitor) { // the Services lose these labels
		maps.DeleteFunc(nested.Map(content, "spec", "selector", "matchLabels"), isHelms)
	}
}

// escapeTemplates keeps each map whose only key is tpl from being read as a template.
func escapeTemplates(value any) {
	switch v := value.(type) {
	case fields:
		if text, isText := v["tpl"].(string); isText && len(v) == 1 {
			v["tpl"] = fields{"tpl": "{{ " + strconv.Quote(text) + " }}"}
			return
		}
		for _, inner := range v {
			escapeTemplates(inner)
		}
	case []any:
		for _, item := range v {
			escapeTemplates(item)
		}
	}
}
