package verify

import (
	"reflect"
	"slices"
	"strings"

	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/fault/suggest"
	"github.com/nameplate/nameplate/internal/kube/validate"
	"github.com/nameplate/nameplate/render/values"
)

// Tags holds the expanded value of a field to its enum and rule tags. Those of a list are for its items. A map's
// enum is for its keys, and its rule for its values.
func Tags(enum, rule string, value any) (f fault.List) {
	if enum == "" && rule == "" {
		return nil
	}
	switch v := value.(type) {
	case []any:
		for i, item := range v {
			f.UnderItem(Tags(enum, rule, item), i)
		}
	case map[string]any:
		for key, entry := range v {
			f.Under(append(Tags(enum, "", key), Tags("", rule, entry)...), key)
		}
	default:
		scalar := reflect.ValueOf(v)
		if scalar.CanInt() {
			return validate.Number(rule, scalar.Int())
		}
		if enum == "" {
			return validate.Text(rule, scalar.String())
		}
		if words := strings.Split(enum, ","); !slices.Contains(words, scalar.String()) {
			return fault.Here("is not one of the allowed values", suggest.Fix(scalar.String(), words))
		}
	}
	return f
}

// Fields has the rules that span several fields of a struct of package values. Expanded has its fields with their
// templates run.
func Fields(value any, expanded map[string]any) fault.List {
	var f list
	switch v := value.(type) {
	case *values.ServiceAccount:
		seen := map[string]bool{"": true}
		for i, secret := range v.Secrets {
			if seen[secret.Name] {
				f.Add(fault.At("secrets").Index(i).Key("name"), "is missing or used twice", "name each Secret once")
			}
			seen[secret.Name] = true
		}
	case *values.RoleBinding:
		f.addIf(count(v.Role != "", v.ClusterRole != "", v.RoleRef != nil) != 1, "needs exactly one role", "give one of role, clusterRole and roleRef")
	case *values.Ingress:
		for i, rule := range v.Rules {
			if rule.HTTP == nil && rule.Backend == nil && v.DefaultBackend == nil {
				f.Add(fault.At("rules").Index(i), "routes nowhere", "set backend or http, or the Ingress's defaultBackend")
			}
		}
	case *values.BackendRef:
		named := v.Part == "" && v.Via == ""
		f.addIf(named && v.Port.Type == intstr.String, "must be a number for a backend that is no part", "write the number", "port")
		f.addIf(named && isZero(&v.Port) && (v.Kind == "" || v.Kind == "Service"), "is missing", "give the number of the Service's port", "port")
	case *values.PathMatch:
		if v.Value != "" && v.Type != "RegularExpression" {
			f.Under(validate.Text("path", v.Value), "value")
		}
	case *values.MethodMatch:
		f.addIf(v.Service == "" && v.Method == "", "matches nothing", "set service, method or both")
		if v.Type != "RegularExpression" {
			f.Under(validate.Text("grpcService", v.Service), "service")
			f.Under(validate.Text("grpcMethod", v.Method), "method")
		}
	case *values.RouteRule: // a TLSRoute's; the other routes' rules may redirect instead
		f.addIf(len(v.BackendRefs) == 0, "is missing", "add a backend, such as {part: web}", "backendRefs")
	case *values.ExternalSecret:
		f.externalSecret(v)
	case *values.Certificate:
		f.certificate(v, expanded)
	case *values.ScaledObject:
		f.scaledObject(v)
	case *values.Endpoint:
		interval, valid := validate.IntervalSeconds(v.Interval)
		timeout, _ := validate.IntervalSeconds(v.ScrapeTimeout)
		f.addIf(v.Interval != "" && valid && timeout > interval, "is longer than the interval, so the operator would drop the monitor", "lower it", "scrapeTimeout")
	case *values.Relabeling:
		f.relabeling(v)
	case *values.Middleware:
		f.addIf(len(v.Spec) != 1, "must do exactly one thing", "give it one key such as headers or stripPrefix, and make another middleware for each more")
	case *values.ApplicationRef:
		f.addIf(len(v.Images) == 0 && (v.UseAnnotations == nil || !*v.UseAnnotations), "updates no image", "set images, or useAnnotations: true")
	case *values.Object:
		f.addIf(v.APIVersion == "", "is missing", "set it as in any manifest", "apiVersion")
		f.addIf(v.Kind == "", "is missing", "set it as in any manifest", "kind")
		f.addIf(strings.Count(v.APIVersion, "/") > 1, "has more than one slash", "write group/version, as in apps/v1", "apiVersion")
	}
	return f.List
}

// refKind checks the kind that a reference names, if any, against a list as in an enum tag.
func refKind(ref *values.NamedRef, kinds string) fault.List {
	if ref == nil || ref.Kind == "" {
		return nil
	}
	return Tags(kinds, "", ref.Kind)
}
