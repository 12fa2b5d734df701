package main

import (
	"errors"
	"io"
	"os"

	"github.com/spf13/cobra"
	"k8s.io/apimachinery/pkg/apis/meta/v1/unstructured"

	"github.com/nameplate/nameplate/render"
	"github.com/nameplate/nameplate/render/values"
)

// renderFlags are the flags that say what to render, for each command that renders.
type renderFlags struct {
	files     []string
	sets      []values.Source // in the order of the command line
	templates string
}

func addRenderFlags(cmd *cobra.Command) *renderFlags {
	f, flags := new(renderFlags), cmd.Flags()
	flags.StringArrayVarP(&f.files, "values", "f", nil, "a YAML or JSON `file` of values, or - for standard input")
	assign := func(name, usage string, source func(string) values.Source) {
		flags.Func(name, usage, func(text string) error {
			f.sets = append(f.sets, source(text))
			return nil
		})
	}
	assign("set", "`path=value`, in Helm's syntax; the value keeps its text", values.Set)
	assign("set-string", "`path=value`, where null, true and numbers are text too", values.SetString)
	assign("set-literal", "`path=value`, where commas, braces and backslashes are text too", values.SetLiteral)
	assign("set-file", "`path=file`; the value is the file's exact content", func(text string) values.Source { return values.SetFile(text, typedPaths{}) })
	assign("set-env", "`path=VARIABLE`; the value is that of the environment variable", func(text string) values.Source { return values.SetEnv(text, os.LookupEnv) })
	flags.StringVar(&f.templates, "templates", "", "a `folder` of templates that add to or replace the built-in ones")
	cobra.CheckErr(errors.Join(cmd.MarkFlagFilename("values", "yaml", "yml", "json"), cmd.MarkFlagDirname("templates")))
	return f
}

// given reports whether any values are.
func (f *renderFlags) given() bool { return len(f.files)+len(f.sets) > 0 }

func newRenderCommand() *cobra.Command {
	cmd := &cobra.Command{
		Use:   "render RELEASE -f VALUES [-f MORE] [--set PATH=VALUE]",
		Short: "Print the manifests of a release",
		Long: "Render prints the manifests of a release, in apply order. Files are merged in the order given, and\n" +
			"the --set flags over them. If anything is wrong it prints every fault and no manifest.",
		Example: `  nameplate render team-a -n prod -f values.yaml -f prod.yaml
  nameplate render team-a -f values.yaml -f <(sops -d secrets.yaml) --set-env triggers.key=TRIGGER_KEY
  nameplate render team-a -f values.yaml --set defaults.image.tag=1.10 | kubectl apply --server-side -f -`,
		Args: func(_ *cobra.Command, args []string) error {
			if len(args) != 1 {
				return errors.New("render takes one argument, the release's name; write nameplate render RELEASE -f values.yaml")
			}
			return nil
		},
		ValidArgsFunction: cobra.NoFileCompletions,
	}
	flags, output := addRenderFlags(cmd), addFormatFlag(cmd, "yaml", "json")
	namespace := cmd.Flags().StringP("namespace", "n", "", "the release's `namespace`; without it the objects have none")
	cluster := addKubeFlags(cmd)
	cmd.RunE = func(cmd *cobra.Command, args []string) error {
		version, crds, err := cluster.read(cmd, flags.files)
		if err != nil {
			return err
		}
		result, err := flags.render(render.Release{Name: args[0], Namespace: *namespace}, cmd.InOrStdin(), render.WithKubeVersion(version), render.WithCRDs(crds))
		if err != nil {
			return err
		}
		if output.name == "json" {
			return writeList(cmd.OutOrStdout(), result.Objects())
		}
		_, err = cmd.OutOrStdout().Write(result.YAML())
		return err
	}
	return cmd
}

func (f *renderFlags) render(release render.Release, stdin io.Reader, options ...render.Option) (*render.Result, error) {
	sources, err := f.sources(stdin)
	if err != nil {
		return nil, err
	}
	v, err := values.Load(sources...)
	if v == nil { // else Render reports Load's faults together with its own
		return nil, err
	}
	if f.templates != "" {
		templates, err := templatesOf(f.templates)
		if err != nil {
			return nil, err
		}
		options = append(options, render.WithTemplates(templates))
	}
	renderer, err := render.New(options...)
	if err != nil {
		return nil, err
	}
	return renderer.Render(release, v)
}

func (f *renderFlags) sources(stdin io.Reader) ([]values.Source, error) {
	if !f.given() {
		return nil, errors.New("there are no values; give a file with -f values.yaml")
	}
	var sources []values.Source
	var errs []error
	for _, path := range f.files {
		data, err := readFile(path, stdin)
		fsys, dir, dirErr := filesOf(path)
		sources, errs = append(sources, values.Source{Name: inputName(path), Data: data, FS: fsys, Dir: dir}), append(errs, err, dirErr)
	}
	fsys, dir, err := filesOf(stdinPath)
	for _, source := range f.sets {
		source.FS, source.Dir = fsys, dir
		sources = append(sources, source)
	}
	return sources, errors.Join(append(errs, err)...)
}

func writeList(w io.Writer, objects []*unstructured.Unstructured) error {
	items := make([]map[string]any, len(objects))
	for i, u := range objects {
		items[i] = u.Object
	}
	return writeJSON(w, struct {
		APIVersion string           `json:"apiVersion"`
		Kind       string           `json:"kind"`
		Items      []map[string]any `json:"items"`
	}{"v1", "List", items})
}
