package render

import (
	"text/template"

	"github.com/nameplate/nameplate/internal/yaml/emit"
	"github.com/nameplate/nameplate/labels"
	"github.com/nameplate/nameplate/naming"
	"github.com/nameplate/nameplate/triggers"
)

// builtinFuncs are ownFuncs with the signatures that text/template calls fastest. Reflection allocates for a struct
// that is passed by value, for variadic arguments and for each result.
func builtinFuncs() template.FuncMap {
	funcs := ownFuncs()
	funcs["fullname"] = byPointer(naming.Fullname)
	funcs["labels"] = byPointer(labels.Labels)
	funcs["podTemplateLabels"] = byPointer(labels.PodTemplateLabels)
	funcs["selectorLabels"] = byPointer(labels.SelectorLabels)
	funcs["name"] = func(kind naming.Kind, prefix, suffix string) string { return must(naming.Name(kind, prefix, suffix)) }
	funcs["triggerHash"] = func(sources triggers.Sources, part string, follows []string) string {
		return must(triggers.TriggerHash(sources, part, follows...))
	}
	yaml, fields := block(emit.AppendValue), block(emit.AppendFields)
	funcs["yaml"] = func(indent int, value any) string { return must(yaml(indent, value)) }
	funcs["fields"] = func(indent int, value any) string { return must(fields(indent, value)) }
	return funcs
}

func byPointer[In, Out any](rule func(In) (Out, error)) func(*In) Out {
	return func(in *In) Out { return must(rule(*in)) }
}

// must fails the call of a template function: text/template returns a panic in one as its error.
func must[T any](v T, err error) T {
	if err != nil {
		panic(err)
	}
	return v
}
