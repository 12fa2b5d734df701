package sandbox

import (
	"errors"
	"fmt"
	"reflect"
	"text/template"

	"github.com/nameplate/nameplate/render/diag"
)

// textName is the File in the errors of Run.Text.
const textName = "tpl"

// Run executes the templates of one render under one budget. It is for one goroutine.
type Run struct {
	budget budget
	extra  template.FuncMap
	funcs  template.FuncMap // those that have been needed, bound to the budget
	sets   map[*Set]*template.Template
	texts  map[string]*Set

	current *template.Template // where include looks
	depth   int
}

// NewRun starts a render in which templates can also call the functions in extra.
func NewRun(extra template.FuncMap) *Run {
	r := &Run{extra: extra, sets: map[*Set]*template.Template{}, texts: map[string]*Set{}}
	r.funcs = template.FuncMap{stepFunc: r.step, printFunc: r.printable, rangeFunc: r.rangeable, compareFunc: r.comparable, includeFunc: r.include}
	return r
}

// Exhausted says whether a limit has been passed. Every later execution would fail for the same reason.
func (r *Run) Exhausted() bool { return r.budget.err != nil }

// Execute appends the output of the named template to dst. On an error, dst keeps its length.
func (r *Run) Execute(dst []byte, set *Set, name string, data any) ([]byte, *diag.Error) {
	out, err := r.start(dst, set, name, data)
	if err == nil {
		r.budget.refund(len(out) - len(dst))
	}
	return out, err
}

// Text evaluates a tpl value.
func (r *Run) Text(text string, data any) (string, *diag.Error) {
	set, ok := r.texts[text]
	if !ok {
		var err *diag.Error
		if set, err = Parse([]File{{Name: textName, Text: text}}, r.extra); err != nil {
			return "", err
		}
		if len(r.texts) == keptTexts {
			clear(r.texts)
			clear(r.sets)
		}
		r.texts[text] = set
	}
	out, err := r.start(nil, set, textName, data)
	return string(out), err
}

// keptTexts bounds the parsed values that a Run keeps for the next part that inherits them.
const keptTexts = 64

func (r *Run) start(dst []byte, set *Set, name string, data any) ([]byte, *diag.Error) {
	outer := r.current // an extra function may start another execution
	r.current = r.bind(set)
	out, bad := r.execute(dst, name, data)
	r.current = outer
	if bad != nil {
		return dst, bad
	}
	if r.budget.output += len(out) - len(dst); r.budget.output > MaxOutput {
		r.budget.err = errOutput
		return dst, &diag.Error{File: name, Problem: errOutput.Problem, Fix: errOutput.Fix}
	}
	return out, nil
}

// bind gives the templates of the set with this Run's functions, and only those that they call.
func (r *Run) bind(set *Set) *template.Template {
	if bound, ok := r.sets[set]; ok {
		return bound
	}
	funcs := make(template.FuncMap, len(set.funcs))
	for name := range set.funcs {
		if r.funcs[name] == nil {
			f, _ := lookup(name, r.extra) // Parse has found it
			r.funcs[name] = f.guarded(&r.budget)
		}
		funcs[name] = r.funcs[name]
	}
	bound := template.New("").Option("missingkey=error").Funcs(funcs)
	for name, tree := range set.trees {
		template.Must(bound.AddParseTree(name, tree)) // text/template's never fails
	}
	r.sets[set] = bound
	return bound
}

func (r *Run) execute(dst []byte, name string, data any) ([]byte, *diag.Error) {
	t := r.current.Lookup(name)
	if t == nil {
		return nil, problem("there is no template %q", "define it, or check its spelling", name)
	}
	w := output{text: dst, limit: len(dst) + MaxText, budget: &r.budget}
	err := t.Execute(&w, data)
	if err == nil {
		return w.text, nil
	}
	inner, ok := errors.AsType[*diag.Error](err)
	if ok && inner.File != "" {
		return nil, inner // the innermost template is the one to mend
	}
	bad := located(t.ParseName, err.Error())
	if ok {
		bad.Problem, bad.Fix = inner.Problem, inner.Fix
	}
	return nil, bad
}

func (r *Run) include(name string, data any) (string, error) {
	if err := r.budget.spend(2*stepsPerCall, float64(len(name))); err != nil {
		return "", err
	}
	if r.depth == MaxIncludeDepth {
		return "", r.budget.exceed(errInclude)
	}
	r.depth++
	defer func() { r.depth-- }()
	text, bad := r.execute(nil, name, data)
	if bad != nil {
		return "", bad
	}
	return string(text), nil
}

func (r *Run) step(cost int) (string, error) {
	return "", r.budget.spend(float64(cost), 0)
}

func (r *Run) weigh(v reflect.Value, far reach) (weight, error) {
	var w weight
	w.add(v, 0, far)
	return w, r.budget.pay(w)
}

func (r *Run) printable(v reflect.Value) (reflect.Value, error) {
	target := v
	for target.Kind() == reflect.Interface || target.Kind() == reflect.Pointer {
		target = target.Elem()
	}
	if !target.IsValid() {
		return v, problem("there is no value to print", "test for it with if or with, or give a default")
	}
	if isScalar(target) {
		return v, nil // paid for when it is written
	}
	w, err := r.weigh(target, whole)
	if err == nil && w.hasPointer && !v.Type().Implements(reflect.TypeFor[fmt.Stringer]()) {
		err = errAddress
	}
	return v, err
}

// rangeable pays for sorting a map, which a loop that breaks at once has also done.
func (r *Run) rangeable(v reflect.Value) (reflect.Value, error) {
	if v.Kind() != reflect.Map {
		return v, nil
	}
	w, err := r.weigh(v, members)
	if err == nil {
		err = r.budget.pay(w)
	}
	return v, err
}

// comparable pays for the whole operand, because the error for one that cannot be compared prints it.
func (r *Run) comparable(v reflect.Value) (reflect.Value, error) {
	_, err := r.weigh(v, whole)
	return v, err
}

// output collects the text of one execution.
type output struct {
	text   []byte
	limit  int
	budget *budget
}

func (o *output) Write(p []byte) (int, error) {
	if len(o.text)+len(p) > o.limit {
		return 0, o.budget.exceed(errText)
	}
	if err := o.budget.spend(0, float64(len(p))); err != nil {
		return 0, err
	}
	o.text = append(o.text, p...)
	return len(p), nil
}
