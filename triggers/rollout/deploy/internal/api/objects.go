package api

import (
	"context"
	"path"
	"strings"

	authorizationv1 "k8s.io/api/authorization/v1"
	apierrors "k8s.io/apimachinery/pkg/api/errors"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/types"
)

// Fields is an object as JSON decodes it.
type Fields = map[string]any

// Resource is a kind as the server serves it.
type Resource struct {
	schema.GroupVersion
	Plural     string
	Namespaced bool
}

// The resources that every supported server has.
var (
	Namespaces  = Resource{schema.GroupVersion{Version: "v1"}, "namespaces", false}
	Secrets     = Resource{schema.GroupVersion{Version: "v1"}, "secrets", true}
	Pods        = Resource{schema.GroupVersion{Version: "v1"}, "pods", true}
	ReplicaSets = Resource{schema.GroupVersion{Group: "apps", Version: "v1"}, "replicasets", true}
	Jobs        = Resource{schema.GroupVersion{Group: "batch", Version: "v1"}, "jobs", true}
	Autoscalers = Resource{schema.GroupVersion{Group: "autoscaling", Version: "v2"}, "horizontalpodautoscalers", true}
	Leases      = Resource{schema.GroupVersion{Group: "coordination.k8s.io", Version: "v1"}, "leases", true}
)

// Address is where an object is. Without a name it is a collection, and without a namespace that of all namespaces.
type Address struct {
	Resource
	Namespace, Name string
}

// At gives the address of an object of the resource.
func (r Resource) At(namespace, name string) Address {
	if !r.Namespaced {
		namespace = ""
	}
	return Address{r, namespace, name}
}

func root(gv schema.GroupVersion) string {
	if gv.Group == "" {
		return path.Join("/api", gv.Version)
	}
	return path.Join("/apis", gv.Group, gv.Version)
}

func (a Address) request(verb string, body any, query map[string]string) request {
	at := root(a.GroupVersion)
	if a.Namespace != "" {
		at = path.Join(at, "namespaces", a.Namespace)
	}
	return request{verb: verb, path: path.Join(at, a.Plural, a.Name), query: query, contentType: "application/json", body: body, secret: a.Resource == Secrets}
}

// Get gives nil for an object that does not exist.
func Get[T any](ctx context.Context, s *Session, at Address) (object T, err error) {
	if _, err = s.do(ctx, at.request("GET", nil, nil), &object); apierrors.IsNotFound(err) {
		err = nil
	}
	return object, err
}

// List gives the objects of a collection that match a label selector. They have no kind and no apiVersion.
func List[T any](ctx context.Context, s *Session, at Address, selector string) ([]T, error) {
	var list struct {
		Items []T `json:"items"`
	}
	_, err := s.do(ctx, at.request("GET", nil, map[string]string{"labelSelector": selector}), &list)
	return list.Items, err
}

// Save creates an object that has no resourceVersion, and replaces one that has. It gives the stored object.
func Save[T metav1.Object](ctx context.Context, s *Session, resource Resource, object T) (stored T, err error) {
	verb, name := "POST", ""
	if object.GetResourceVersion() != "" {
		verb, name = "PUT", object.GetName()
	}
	_, err = s.do(ctx, resource.At(object.GetNamespace(), name).request(verb, object, nil), &stored)
	return stored, err
}

// Apply applies a manifest server-side, and gives the result and the server's warnings.
func (s *Session) Apply(ctx context.Context, at Address, manifest Fields, opts metav1.ApplyOptions) (stored Fields, warnings []string, err error) {
	r := at.request("PATCH", manifest, map[string]string{
		"fieldManager": opts.FieldManager, "fieldValidation": metav1.FieldValidationStrict, "dryRun": strings.Join(opts.DryRun, ""),
	})
	if opts.Force {
		r.query["force"] = "true"
	}
	r.contentType = string(types.ApplyYAMLPatchType)
	warnings, err = s.do(ctx, r, &stored)
	return stored, warnings, err
}

// Merge sends a JSON merge patch, and gives the result.
func (s *Session) Merge(ctx context.Context, at Address, manager string, patch Fields) (stored Fields, err error) {
	r := at.request("PATCH", patch, map[string]string{"fieldManager": manager})
	r.contentType = string(types.MergePatchType)
	_, err = s.do(ctx, r, &stored)
	return stored, err
}

// Delete deletes an object, if it exists.
func (s *Session) Delete(ctx context.Context, at Address, opts metav1.DeleteOptions) error {
	opts.Kind, opts.APIVersion = "DeleteOptions", "v1"
	_, err := s.do(ctx, at.request("DELETE", opts, map[string]string{"dryRun": strings.Join(opts.DryRun, "")}), nil)
	if apierrors.IsNotFound(err) {
		return nil
	}
	return err
}

// Allowed asks whether the caller has the right to use a verb at an address.
func (s *Session) Allowed(ctx context.Context, verb string, at Address) (bool, error) {
	var review authorizationv1.SelfSubjectAccessReview
	review.Spec.ResourceAttributes = &authorizationv1.ResourceAttributes{Verb: verb, Group: at.Group, Resource: at.Plural, Namespace: at.Namespace, Name: at.Name}
	reviews := Resource{GroupVersion: authorizationv1.SchemeGroupVersion, Plural: "selfsubjectaccessreviews"}
	_, err := s.do(ctx, reviews.At("", "").request("POST", review, nil), &review)
	return review.Status.Allowed, err
}
