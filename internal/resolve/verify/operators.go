package verify

import (
	"cmp"
	"net/netip"
	"regexp/syntax"
	"slices"
	"strings"
	"time"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/kube/graph"
	"github.com/nameplate/nameplate/internal/kube/nested"
	"github.com/nameplate/nameplate/internal/kube/validate"
	"github.com/nameplate/nameplate/render/values"
)

// This file has what operators refuse in their admission webhooks or controllers, beyond the schemas of their CRDs.

func (f *list) scaledObject(v *values.ScaledObject) {
	least, most := *cmp.Or(v.MinReplicaCount, new(int32(0))), *cmp.Or(v.MaxReplicaCount, new(int32(graph.KEDAMaxReplicas)))
	f.addIf(least > most, "is more than maxReplicaCount, which is 100 unless set", "lower it", "minReplicaCount")
	if v.MinReplicaCount != nil {
		least = max(least, 1)
	}
	f.addIf(v.IdleReplicaCount != nil && *v.IdleReplicaCount >= least, "is not below minReplicaCount", "raise that, or remove this", "idleReplicaCount")

	onlyResources, names := len(v.Triggers) > 0, map[string]bool{}
	for i, t := range v.Triggers {
		isResource := t.Type == "cpu" || t.Type == "memory"
		onlyResources = onlyResources && isResource
		var item list
		item.addIf(t.Name != "" && names[t.Name], "is the name of another trigger", "change one of the two", "name")
		item.addIf((isResource || t.Type == "cron") && t.UseCachedMetrics != nil && *t.UseCachedMetrics, "is not for a cpu, memory or cron trigger", "remove it", "useCachedMetrics")
		item.Under(refKind(t.AuthenticationRef, "TriggerAuthentication,ClusterTriggerAuthentication"), "authenticationRef", "kind")
		f.UnderItem(item.List, i, "triggers")
		names[t.Name] = true
	}
	f.addIf(onlyResources && (v.MinReplicaCount == nil || *v.MinReplicaCount == 0),
		"is 0 unless set, and cpu and memory triggers cannot scale up from no pods", "set it to 1 or more", "minReplicaCount")
	f.addIf(onlyResources && v.Fallback != nil && v.Advanced["scalingModifiers"] == nil, "is not for cpu and memory triggers", "remove it", "fallback")
}

func (f *list) relabeling(v *values.Relabeling) {
	_, err := syntax.Parse(v.Regex, syntax.Perl)
	f.addIf(err != nil, "is not a regular expression in RE2's syntax", "correct it; RE2 has no lookahead", "regex")
	switch action := strings.ToLower(v.Action); action {
	case "", "replace", "hashmod", "lowercase", "uppercase", "keepequal", "dropequal":
		f.addIf(v.TargetLabel == "", "is missing, so the operator would drop the monitor", "set it, or choose another action", "targetLabel")
		f.addIf(action == "hashmod" && (v.Modulus == nil || *v.Modulus == 0), "is missing", "set it to 1 or more", "modulus")
	case "labeldrop", "labelkeep":
		f.addIf(len(v.SourceLabels) > 0 || v.TargetLabel != "", "takes only a regex, which is matched against the labels' names", "remove sourceLabels and targetLabel", "action")
	}
}

func (f *list) externalSecret(v *values.ExternalSecret) {
	f.addIf(len(v.Data)+len(v.DataFrom) == 0, "copies nothing", "set data or dataFrom")
	f.Under(refKind(v.SecretStoreRef, "SecretStore,ClusterSecretStore"), "secretStoreRef", "kind")
	creation, deletion := v.Target.CreationPolicy, v.Target.DeletionPolicy
	f.addIf(deletion == "Delete" && !slices.Contains([]string{"", "Owner", "Orphan"}, creation) || deletion == "Merge" && creation == "None",
		"does not go with this creationPolicy", "use Retain, or creationPolicy: Owner", "target", "deletionPolicy")

	keys := map[string]bool{}
	for i, value := range v.Data {
		if keys[value.SecretKey] && (deletion == "" || deletion == "Retain") {
			f.Add(fault.At("data").Index(i).Key("secretKey"), "is the key of another value", "change one of the two")
		}
		keys[value.SecretKey] = true
	}
	for i, from := range v.DataFrom {
		generator := nested.Value(from, "sourceRef", "generatorRef") != nil
		if count(from["extract"] != nil, from["find"] != nil, generator) != 1 {
			f.Add(fault.At("dataFrom").Index(i), "needs exactly one source", "give one of extract, find and sourceRef.generatorRef")
		}
	}
}

func (f *list) certificate(v *values.Certificate, expanded map[string]any) {
	commonName := nested.String(expanded, "commonName")
	f.addIf(len(commonName) > 64, "is longer than 64 bytes", "shorten it, or leave it out and use dnsNames", "commonName")
	f.addIf(v.LiteralSubject != "" && (commonName != "" || len(v.Subject) > 0), "is set beside commonName or subject", "keep one of them", "literalSubject")
	if ref := v.IssuerRef; ref != nil && (ref.Group == "" || ref.Group == "cert-manager.io") {
		f.addIf(ref.Kind != "" && ref.Kind != "Issuer" && ref.Kind != "ClusterIssuer", "is no issuer of cert-manager's", "use Issuer or ClusterIssuer, or set the group", "issuerRef", "kind")
	}
	for i, text := range v.IPAddresses {
		if _, err := netip.ParseAddr(text); err != nil {
			f.Add(fault.At("ipAddresses").Index(i), "is not an IP address", "write it like 10.0.0.1")
		}
	}
	f.addIf(v.RevisionHistoryLimit != nil && *v.RevisionHistoryLimit < 1, "is too small", "use 1 or more", "revisionHistoryLimit")
	f.Under(validate.Labels(nested.Texts(nested.Value(expanded, "secretTemplate", "labels"))), "secretTemplate", "labels")
	for key := range v.SecretTemplate.Annotations {
		f.addIf(strings.HasPrefix(key, "cert-manager.io/") && key != "cert-manager.io/allow-direct-injection", "is cert-manager's own", "remove it", "secretTemplate", "annotations", key)
	}
	f.certificateTimes(v)
	f.certificateKey(v)
}

func (f *list) certificateTimes(v *values.Certificate) {
	duration, err := time.ParseDuration(cmp.Or(v.Duration, "2160h"))
	if err != nil {
		return // the rule "duration" reports it
	}
	f.addIf(duration < time.Hour, "is under an hour", "use 1h or more", "duration")
	if before, err := time.ParseDuration(v.RenewBefore); err == nil {
		f.addIf(before < 5*time.Minute || before >= duration, "is under 5m, or not under the duration, which is 2160h unless set", "choose a time between them", "renewBefore")
	}
	if percent := v.RenewBeforePercentage; percent != nil {
		f.addIf(v.RenewBefore != "", "is set beside renewBefore", "keep one of them", "renewBeforePercentage")
		f.addIf(*percent < 1 || *percent > 99, "is out of range", "use 1 to 99", "renewBeforePercentage")
	}
}

func (f *list) certificateKey(v *values.Certificate) {
	algorithm := cmp.Or(nested.String(v.PrivateKey, "algorithm"), "RSA")
	if size, _ := v.PrivateKey["size"].(int64); size > 0 {
		f.addIf(algorithm == "RSA" && (size < 2048 || size > 8192), "is no size of an RSA key", "use 2048 to 8192, or set another algorithm", "privateKey", "size")
		f.addIf(algorithm == "ECDSA" && size != 256 && size != 384 && size != 521, "is no size of an ECDSA key", "use 256, 384 or 521", "privateKey", "size")
	}
	f.addIf(v.SignatureAlgorithm != "" && !strings.Contains(v.SignatureAlgorithm, algorithm), "is not for the key's algorithm, which is RSA unless set", "set privateKey.algorithm to match", "signatureAlgorithm")
}
