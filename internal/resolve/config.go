package resolve

import (
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/nameplate/nameplate/naming"
	"github.com/nameplate/nameplate/render/values"
	"github.com/nameplate/nameplate/triggers"
)

// config is what is known of a ConfigMap or a Secret that parts can read.
type config struct {
	kind      naming.Kind
	data      map[string]string // decoded; nil unless the release makes the object with all its keys
	binary    map[string][]byte // the keys of a Secret that the values give as bytes
	published string            // the digest of an object made elsewhere
	digest    string            // of data, once a part follows it

	// An ExternalSecret or a Certificate may give its Secret a name other than its own.
	name   values.Text
	secret *entry
}

// configMapFields is a ConfigMap without its metadata, which is large.
type configMapFields struct {
	Immutable  *bool             `json:"immutable"`
	Data       map[string]string `json:"data,omitempty"`
	BinaryData map[string][]byte `json:"binaryData,omitempty"`
}

func (r *resolver) configMap(e *entry, v *values.ConfigMap) {
	body := &configMapFields{Immutable: v.Immutable, Data: r.configTexts(v.Data, v.Documents, "data"), BinaryData: v.BinaryData}
	r.add(e, body)
	e.config.data = triggers.Data(body.Data, body.BinaryData)
}

// secret always writes data: the server keeps a key that is dropped from stringData.
func (r *resolver) secret(e *entry, v *values.Secret) {
	body := &corev1.Secret{Immutable: v.Immutable, Type: v.Type, Data: make(map[string][]byte, len(v.Data)+len(v.StringData))}
	maps.Copy(body.Data, v.Data)
	for key, text := range r.configTexts(v.StringData, v.Documents, "stringData") {
		body.Data[key] = []byte(text)
	}
	r.add(e, body)
	e.config.binary = v.Data
	if v.Type != corev1.SecretTypeServiceAccountToken { // whose data a controller writes
		e.config.data = triggers.Data(nil, body.Data)
	}
}

func (r *resolver) claim(e *entry, v *values.Claim) {
	r.add(e, &v.PersistentVolumeClaimSpec)
}

// A configRef is a ConfigMap or Secret that a container reads.
type configRef struct {
	ref   corev1.LocalObjectReference
	entry *entry // nil if it is none of this release's
}

// read resolves a container's reference, which stands at the keys.
func (r *resolver) read(kind naming.Kind, key string, keys ...string) configRef {
	name, err := r.nameFor(kind, key)
	from := configRef{ref: corev1.LocalObjectReference{Name: name}}
	if !r.failed(err, keys...) && !r.served(key, kind) {
		from.entry, _ = r.find(key, kind)
	}
	return from
}

// expectKey refuses to read a key that the release's own config does not have: the pod would never start.
func (r *resolver) expectKey(from configRef, key string, optional *bool, keys ...string) {
	if from.entry == nil || from.entry.config == nil || optional != nil && *optional {
		return
	}
	if data := from.entry.config.data; data != nil && !hasKey(data, key) {
		all := func() []string { return sortedKeys(data) }
		field := "data"
		if from.entry.kind == naming.Secret { // a slip can make a key of a secret value
			all, field = func() []string { return nil }, "stringData"
		}
		fix := r.instead(key, all, "add it there, or name a key that it has")
		r.failed(unplaced(fmt.Sprintf("%s has no key %q", from.entry, key), fix, append(slices.Clip(from.entry.path), field)...), keys...)
	}
}
