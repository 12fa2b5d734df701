// Package render turns values into the manifests of a release.
//
// A [Renderer] resolves and checks the values, then runs one text/template for each object. The templates get
// names and labels from packages naming and labels, and [FuncMap] gives other tools' templates the same
// functions. Equal input gives equal bytes.
package render

import (
	"bytes"
	"errors"
	"fmt"
	"io/fs"
	"text/template"

	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/nameplate/nameplate/internal/kube"
	"github.com/nameplate/nameplate/internal/resolve"
	"github.com/nameplate/nameplate/render/manifest"
	"github.com/nameplate/nameplate/render/values"
	"github.com/nameplate/nameplate/templates"
)

// Release says under which name, and where, values are installed.
type Release struct {
	Name string
	// Namespace is written on every object that has one. If it is empty the objects have none, and values
	// that need it, such as a cluster role's, are an error.
	Namespace string
}

// Renderer renders releases. It does not change after [New], and is safe for concurrent use.
type Renderer struct {
	builtin *template.Template
	cluster *kube.Cluster
	custom  *customTemplates // nil if the caller gave none
}

// Option configures a [Renderer].
type Option func(*options)

type options struct {
	templates []fs.FS
	version   manifest.KubeVersion
	crds      []*unstructured.Unstructured
}

// WithTemplates adds the files of fsys that end in .yaml, .yml or .tpl. One with the name of a built-in template
// replaces it, one whose name starts with an underscore only defines partials, and any other is run once for each
// release. Their output is parsed and checked. Where several options have a file of one name, the last wins.
func WithTemplates(fsys fs.FS) Option {
	return func(o *options) { o.templates = append(o.templates, fsys) }
}

// WithKubeVersion renders for one version of Kubernetes: what that would refuse, or drop in silence, is an error.
// Without it, only what every supported version refuses is one.
func WithKubeVersion(version manifest.KubeVersion) Option {
	return func(o *options) { o.version = version }
}

// WithCRDs gives the CustomResourceDefinitions of the cluster, by which the entries of objects and the output of
// the caller's templates get their scope and are checked. Objects of other kinds are passed over.
func WithCRDs(crds []*unstructured.Unstructured) Option {
	return func(o *options) { o.crds = append(o.crds, crds...) }
}

// New parses the templates. A fault in the caller's is a [values.Errors] that names the template and the line.
func New(opts ...Option) (*Renderer, error) {
	var o options
	for _, opt := range opts {
		if opt != nil {
			opt(&o)
		}
	}
	builtin, err := template.New("").Option("missingkey=error").Funcs(builtinFuncs()).ParseFS(templates.FS, "*")
	if err != nil {
		return nil, fmt.Errorf("parsing the built-in templates: %w", err)
	}
	r := &Renderer{builtin: builtin, cluster: kube.NewCluster(o.version.Minor(), o.crds...)}
	if len(o.templates) > 0 {
		if r.custom, err = parseCustom(o.templates); err != nil {
			return nil, err
		}
	}
	return r, nil
}

// Render returns the objects of a release, or no object and every fault, as a [values.Errors]. It does not
// change v, which may be rendered by many goroutines at once.
func (r *Renderer) Render(release Release, v *values.Values) (*Result, error) {
	if r.builtin == nil {
		return nil, errors.New("this Renderer has no templates; get one from render.New")
	}
	if v == nil {
		v = &values.Values{}
	}
	out := buffers.Get().(*bytes.Buffer)
	defer buffers.Put(out)
	out.Reset()
	out.Grow(usualPartSize * min(len(v.Parts), 4096))
	run := &run{Renderer: r, release: release, out: out, documents: map[int][]document{}}
	input := resolve.Input{Release: resolve.Release(release), Values: v, Cluster: r.cluster, Added: run.additions}
	if err := v.Explain(input.Resolve(run.object)); err != nil {
		return nil, err
	}
	for _, added := range run.added {
		run.write(added.template, added.objects)
	}
	run.verifyCustomResources()
	errs, _ := errors.AsType[values.Errors](v.Explain(run.faults))
	if errs = append(errs, run.errs...); len(errs) > 0 {
		return nil, errs
	}
	return &Result{yaml: run.inApplyOrder(), labelled: run.labelled}, nil
}
