package graph

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nameplate/nameplate/internal/kube/nested"
	"github.com/nameplate/nameplate/render/manifest"
)

// claimsOfPods is the kind that stands for the claims "<name>-<ordinal>" of a StatefulSet.
const claimsOfPods = "claims"

// Makes lists what a controller makes of the object. A CRD makes its kind, which has no name.
func (o *Object) Makes() (made []manifest.Ref) {
	add := func(kind, name string) {
		if name != "" {
			made = append(made, manifest.Ref{Kind: kind, Namespace: o.Namespace, Name: name})
		}
	}
	switch spec := o.Spec(); o.kind {
	case "CustomResourceDefinition":
		return []manifest.Ref{{Group: nested.String(spec, "group"), Kind: nested.String(spec, "names", "kind")}}
	case "ExternalSecret." + externalSecrets:
		if nested.String(spec, "target", "creationPolicy") != "None" {
			add(Secret, cmp.Or(nested.String(spec, "target", "name"), o.Name))
		}
	case "Certificate." + certManager:
		add(Secret, nested.String(spec, "secretName"))
	case "SealedSecret.bitnami.com":
		add(Secret, o.Name)
	case "Cluster.postgresql.cnpg.io":
		for _, suffix := range [...]string{"-app", "-superuser", "-ca", "-server", "-replication"} {
			add(Secret, o.Name+suffix)
		}
		for _, suffix := range [...]string{"-rw", "-ro", "-r"} {
			add("Service", o.Name+suffix)
		}
	case "Prometheus." + monitoring, "Alertmanager." + monitoring:
		add("Service", strings.ToLower(o.Kind)+"-operated")
	case "StatefulSet":
		for _, claim := range o.ClaimTemplates() {
			add(claimsOfPods, nested.String(claim, "metadata", "name")+"-"+o.Name)
		}
	case "Ingress", "Gateway." + gateway:
		for _, l := range links(o.kind) {
			if l.use == TLS && o.asksCertManager() {
				for _, tls := range Walk(o.Content, nil, l.at) {
					add(Secret, nested.String(tls, l.name))
				}
			}
		}
	}
	return made
}

func (o *Object) asksCertManager() bool {
	return o.Annotation(certManager+"/issuer") != "" || o.Annotation(certManager+"/cluster-issuer") != "" || o.Annotation("kubernetes.io/tls-acme") == "true"
}

// Regenerates reports whether any change to the object, even of a label, gives its Secret new data: it is an
// ExternalSecret with a generator and refreshPolicy OnChange.
func (o *Object) Regenerates() bool {
	return o.Is("ExternalSecret."+externalSecrets) && o.Spec()["refreshPolicy"] == "OnChange" && HasGenerator(o.Spec())
}

// HasGenerator reports whether the spec of an ExternalSecret takes data from a generator.
func HasGenerator(spec map[string]any) bool {
	for range Walk(spec, nil, "dataFrom[].sourceRef.generatorRef", "data[].sourceRef.generatorRef") {
		return true
	}
	return false
}

// Makers gives the objects of which a controller makes or fills the target, in order. The caller must not edit the list.
func (s *Set) Makers(target manifest.Ref) []*Object {
	if target.Kind == Claim {
		target.Kind, target.Name = claimsOfPods, withoutOrdinal(target.Name)
	}
	keys := lookupKeys(target)
	if makers := s.makers[keys[0]]; makers != nil {
		return makers
	}
	return s.makers[keys[1]]
}

// merges reports whether the object only adds keys to a Secret that must exist.
func (o *Object) merges() bool {
	return nested.String(o.Spec(), "target", "creationPolicy") == "Merge"
}

// mayWrite reports whether the ConfigMap or Secret that the object is or makes can have a key.
func (o *Object) mayWrite(key string) bool {
	if o.keys == nil {
		o.keys = o.writtenKeys()
	}
	return o.keys[key] || o.keys[anyKey]
}

// anyKey stands for keys that only a cluster knows. It is no valid key.
const anyKey = "*"

func (o *Object) writtenKeys() map[string]bool {
	keys := map[string]bool{}
	addAll := func(patterns ...string) {
		for _, data := range Walk(o.Content, nil, patterns...) {
			for key := range data {
				keys[key] = true
			}
		}
	}
	switch spec := o.Spec(); o.kind {
	case ConfigMap, Secret:
		addAll("data", "binaryData", "stringData")
		keys[anyKey] = o.isFilledIn()
	case "SealedSecret.bitnami.com":
		addAll("spec.encryptedData", "spec.template.data")
	case "ExternalSecret." + externalSecrets:
		addAll("spec.target.template.data")
		template := nested.Map(spec, "target", "template")
		keys[anyKey] = template["templateFrom"] != nil
		if len(nested.Map(template, "data")) == 0 || template["mergePolicy"] == "Merge" {
			for data := range nested.Maps(spec, "data") {
				keys[nested.String(data, "secretKey")] = true
			}
			keys[anyKey] = keys[anyKey] || spec["dataFrom"] != nil
		}
	default:
		keys[anyKey] = true
	}
	return keys
}

// isFilledIn reports whether a ConfigMap or Secret asks a well-known controller for its data.
func (o *Object) isFilledIn() bool {
	return o.Content["type"] == "kubernetes.io/service-account-token" || slices.ContainsFunc([]string{
		"replicator.v1.mittwald.de/replicate-from", "secret-generator.v1.mittwald.de/autogenerate", "secret-generator.v1.mittwald.de/type",
		"reflector.v1.k8s.emberstack.com/reflects", "service.beta.openshift.io/inject-cabundle", "config.openshift.io/inject-trusted-cabundle",
	}, func(key string) bool { return o.mark(key) != "" })
}
