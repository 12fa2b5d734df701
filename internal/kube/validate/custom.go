package validate

import (
	"encoding/base64"
	"fmt"
	"maps"
	"math"
	"net/netip"
	"reflect"
	"regexp"
	"slices"
	"strings"
	"sync"
	"time"
	"unicode/utf8"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	k8sschema "k8s.io/apimachinery/pkg/runtime/schema"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/kube"
	"github.com/nameplate/nameplate/internal/kube/nested"
)

// schemaWalk holds a custom resource to the structural schema of its CRD, but for the CEL rules. No fault shows
// a value, since any may be a secret. The server's own validator would link protobuf and gnostic.
type schemaWalk struct {
	checker
	// credit keeps the work linear in the object, whatever the schema. What it does not cover is left to the server.
	credit int
}

// creditPerValue is many times what the largest common CRDs spend.
const creditPerValue = 400

// custom checks a custom resource. Its schema is nil if the CRD is not known.
func (c checker) custom(schema kube.Fields, gvk k8sschema.GroupVersionKind, stored kube.Fields) fault.List {
	f := c.neverWorks(customTemplate(nested.Map(stored, "spec")))
	if schema == nil {
		return f
	}
	schema = maps.Clone(schema) // a status is written apart from the rest
	schema["required"] = slices.DeleteFunc(slices.Clone(nested.List(schema, "required")), func(name any) bool { return name == "status" })
	object := kube.Fields{"apiVersion": gvk.GroupVersion().String(), "kind": gvk.Kind}
	maps.Copy(object, stored)
	w := schemaWalk{c, creditPerValue * (25 + size(object))}
	return append(w.value(schema, object), f...)
}

// customTemplate checks the labels and annotations that a custom workload, such as Argo's Rollout, gives its pods.
func customTemplate(spec kube.Fields) fault.List {
	if !kube.IsCustomWorkload(spec) {
		return nil
	}
	meta := nested.Map(spec, "template", "metadata")
	return at(metadata(&metav1.ObjectMeta{Labels: nested.Texts(meta["labels"]), Annotations: nested.Texts(meta["annotations"])}), "spec", "template", "metadata")
}

func size(value any) int {
	n := 1
	switch value := value.(type) {
	case string:
		n += len(value) / 64
	case []any:
		for _, item := range value {
			n += size(item)
		}
	case kube.Fields:
		for _, item := range value {
			n += size(item)
		}
	}
	return n
}

func (w *schemaWalk) spend(n int) bool {
	w.credit -= n
	return w.credit >= 0
}

func (w *schemaWalk) value(schema kube.Fields, value any) (f fault.List) {
	allowed := nested.List(schema, "enum")
	if schema == nil || value == nil && schema["nullable"] == true || !w.spend(1+len(allowed)) {
		return nil
	}
	if f := hasType(schema, value); f != nil {
		return f
	}
	if allowed != nil && !slices.ContainsFunc(allowed, func(a any) bool { return reflect.DeepEqual(a, value) }) {
		return fault.Here("this is not one of the allowed values", "use "+listValues(allowed))
	}
	switch value := value.(type) {
	case kube.Fields:
		f = w.object(schema, value)
	case []any:
		f = counted(schema, "Items", len(value), "entries")
		f.Under(eachValue(value, func(item any) fault.List { return w.value(nested.Map(schema, "items"), item) }))
	case string:
		f = append(counted(schema, "Length", utf8.RuneCountInString(value), "characters"), w.text(schema, value)...)
	default:
		if n, ok := number(value); ok {
			f = w.number(schema, n)
		}
	}
	return first(f, w.combined(schema, value))
}

func listValues(values []any) string {
	words := make([]string, min(len(values), 20))
	for i := range words {
		words[i] = strings.Trim(quote(fmt.Sprint(values[i])), `"`)
	}
	return alternatives(words)
}

func hasType(schema kube.Fields, value any) fault.List {
	n, isNumber := number(value)
	_, isText := value.(string)
	_, isBool := value.(bool)
	_, isList := value.([]any)
	_, isMap := value.(kube.Fields)
	isInteger := isNumber && n == math.Trunc(n)
	if value == nil && schema["type"] != nil {
		return fault.Here("server-side apply takes no null here", "give a value, or leave the field out")
	}
	switch nested.String(schema, "type") {
	case "string":
		return refuse(!isText, "this must be a string", "write text, in quotes if it looks like a number or a boolean")
	case "integer":
		return refuse(!isInteger, "this must be an integer", "write a whole number, without quotes")
	case "number":
		return refuse(!isNumber, "this must be a number", "write it without quotes")
	case "boolean":
		return refuse(!isBool, "this must be a boolean", "write true or false, without quotes")
	case "array":
		return refuse(!isList, "this must be a list", `start each item with "- "`)
	case "object":
		return refuse(!isMap, "this must be a map", "write its fields as key: value, and check the indentation")
	}
	return refuse(schema["x-kubernetes-int-or-string"] == true && !isInteger && !isText, "this must be an integer or a string", "write a whole number, or text in quotes")
}

func (w *schemaWalk) object(schema, object kube.Fields) fault.List {
	f := counted(schema, "Properties", len(object), "entries")
	needed := nested.List(schema, "required")
	if schema["x-kubernetes-embedded-resource"] == true {
		needed = append(slices.Clip(needed), "apiVersion", "kind")
	}
	for _, name := range needed {
		name, _ := name.(string)
		if _, has := object[name]; w.spend(1) && !has && len(f) < fault.Most {
			f.Under(required(""), name)
		}
	}
	// In the order of the keys, so that it is always the same part that a lack of credit leaves out.
	for _, key := range slices.Sorted(maps.Keys(object)) {
		inner := nested.Map(schema, "properties", key)
		if inner == nil {
			inner = nested.Map(schema, "additionalProperties")
		}
		if w.spend(1) && len(f) < fault.Most {
			f.Under(w.value(inner, object[key]), key)
		}
	}
	return f
}

// counted checks a size against the keywords "min" and "max" with that ending.
func counted(schema kube.Fields, ending string, n int, unit string) fault.List {
	if least, ok := number(schema["min"+ending]); ok && float64(n) < least {
		return fault.Here(fmt.Sprintf("there are %d %s", n, unit), fmt.Sprintf("give at least %.0f", least))
	}
	if most, ok := number(schema["max"+ending]); ok && float64(n) > most {
		return fault.Here(fmt.Sprintf("there are %d %s", n, unit), fmt.Sprintf("keep at most %.0f", most))
	}
	return nil
}

func number(value any) (float64, bool) {
	v := reflect.ValueOf(value)
	if v.CanInt() {
		return float64(v.Int()), true
	}
	n, ok := value.(float64)
	return n, ok
}

func (w *schemaWalk) number(schema kube.Fields, n float64) fault.List {
	if least, ok := number(schema["minimum"]); ok && (n < least || n == least && schema["exclusiveMinimum"] == true) {
		return fault.Here("the number is too small", fmt.Sprint("the CRD's lower bound is ", schema["minimum"]))
	}
	if most, ok := number(schema["maximum"]); ok && (n > most || n == most && schema["exclusiveMaximum"] == true) {
		return fault.Here("the number is too large", fmt.Sprint("the CRD's upper bound is ", schema["maximum"]))
	}
	if step, ok := schema["multipleOf"].(int64); ok && step > 0 && math.Mod(n, float64(step)) != 0 {
		return fault.Here("the number is not allowed", fmt.Sprint("use a multiple of ", step))
	}
	return w.in(kube.Since(36), refuse(schema["format"] == "int32" && (n < math.MinInt32 || n > math.MaxInt32), "the number does not fit in 32 bits", "use a smaller one"))
}

// patterns has the compiled patterns of the schemas, by their text. One that does not compile is nil.
var patterns sync.Map

func (w *schemaWalk) text(schema kube.Fields, text string) fault.List {
	if pattern := nested.String(schema, "pattern"); pattern != "" && w.spend(len(pattern)*len(text)/256) {
		compiled, known := patterns.Load(pattern)
		if !known {
			compiled, _ = regexp.Compile(pattern)
			patterns.Store(pattern, compiled)
		}
		if r := compiled.(*regexp.Regexp); r != nil && !r.MatchString(text) {
			return fault.Here("the text does not have the form that the CRD asks for", "make it match "+quote(pattern))
		}
	}
	if name := nested.String(schema, "format"); !hasFormat(name, text) {
		return fault.Here("the text does not have the form that the CRD asks for", "write it in the format "+name)
	}
	return nil
}

// hasFormat knows the formats that common CRDs use. Any other passes.
func hasFormat(name, text string) bool {
	var err error
	switch name {
	case "byte":
		_, err = base64.StdEncoding.DecodeString(text)
	case "date-time":
		_, err = time.Parse(time.RFC3339, strings.ToUpper(text))
	case "cidr":
		_, err = netip.ParsePrefix(text)
	case "ipv4", "ipv6":
		address, err := netip.ParseAddr(text)
		return err == nil && address.Is6() == (name == "ipv6")
	}
	return err == nil
}

// combined checks allOf, anyOf, oneOf and not.
func (w *schemaWalk) combined(schema kube.Fields, value any) (f fault.List) {
	met := func(keyword string) (n int) {
		for inner := range nested.Maps(schema, keyword) {
			if w.value(inner, value) == nil {
				n++
			}
		}
		return n
	}
	for inner := range nested.Maps(schema, "allOf") {
		f = append(f, w.value(inner, value)...)
	}
	not := nested.Map(schema, "not")
	bad := schema["anyOf"] != nil && met("anyOf") == 0 || schema["oneOf"] != nil && met("oneOf") != 1 || not != nil && w.value(not, value) == nil
	return first(f, refuse(bad && w.credit >= 0, "this is not one of the forms that the CRD allows", "see its schema for the fields and values that go together"))
}
