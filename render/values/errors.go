package values

import (
	"cmp"
	"slices"
	"strings"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/syntax"
	"github.com/nameplate/nameplate/render/diag"
)

// Error is one fault in the values. Its File is the name of the layer that set the value.
type Error = diag.Error

// Errors is every fault that was found, in the order of the layers and their lines.
type Errors = diag.Errors

// origin is what Load remembers in order to place faults that are found later. It keeps the text and not
// the nodes, which are many times larger and are needed only when something is wrong.
type origin struct {
	sources []Source
	faults  []placed              // those that Load found
	unset   map[string][][]string // by part, the paths that the layers gave
}

// loadedFrom gives the origin of v, which is empty if a program made them.
func (v *Values) loadedFrom() *origin { return cmp.Or(v.origin, new(origin)) }

func (o *origin) layers() []layer {
	layers, _ := parseAll(o.sources)
	return layers
}

// placed is a fault and where it stands. A source of -1 means nowhere.
type placed struct {
	Error
	source int
}

// Explain returns the faults that the values were read with and those given, as an [Errors], or nil if there are
// none. A given fault needs only a Path and a Problem, and gets the file and the line that set its value. That
// lets a program report its own rules, as on extra, the way that rendering does.
func (v *Values) Explain(faults []Error) error {
	o := v.loadedFrom()
	faults = append(v.unsetFaults(), faults...)
	if len(faults) > 0 && len(o.faults) == 0 && v.App == (App{}) && len(o.sources) > 0 && len(o.layers()) == 0 {
		return Errors{{File: o.sources[0].Name, Problem: "there are no values in it", Fix: "start with app: {name: …}"}}
	}
	return o.errors(slices.Concat(o.faults, v.place(faults, unreadPaths(o.faults))))
}

// place finds where each fault stands, and drops those that only follow from what could not be read.
func (v *Values) place(faults []Error, unread unread) (all []placed) {
	if len(faults) == 0 {
		return nil
	}
	if len(faults) > fault.Most { // equal input must keep the same ones
		faults = slices.SortedStableFunc(slices.Values(faults), func(a, b Error) int { return fault.Compare(a.Path, b.Path) })
	}
	finder := v.finder()
	for _, f := range faults[:min(len(faults), fault.Most+1)] {
		path, cause := fault.Parse(f.Path), fault.Parse(f.Cause)
		inherited := v.inDefaults(path)
		if !slices.ContainsFunc([]fault.Path{path, inherited, cause, v.inDefaults(cause)}, unread.explain) {
			all = append(all, finder.place(f, inherited))
		}
	}
	return all
}

// errors sorts faults and drops repeats, such as those of one default in many parts.
func (o *origin) errors(faults []placed) error {
	if len(faults) == 0 {
		return nil
	}
	faults = slices.SortedStableFunc(slices.Values(faults), func(a, b placed) int {
		return cmp.Or(a.source-b.source, a.Line-b.Line, a.Column-b.Column, fault.Compare(a.Path, b.Path))
	})
	var errs Errors
	seen := map[Error]bool{}
	for _, f := range faults[:min(len(faults), fault.Most)] {
		e := Error{Line: f.Line, Column: f.Column, Path: withoutSecrets(fault.Parse(f.Path)).String(), Problem: f.Problem, Fix: f.Fix}
		if f.source >= 0 {
			switch source := o.sources[f.source]; {
			case source.syntax == goSyntax:
				e.Line, e.Column = 0, 0
			case source.assigns() && e.Line > 0:
				e.Line = source.number
			}
			e.File = o.sources[f.source].Name
		}
		if !seen[e] {
			seen[e] = true
			errs = append(errs, &e)
		}
	}
	if len(faults) > fault.Most {
		errs = append(errs, &Error{Problem: "there are more faults", Fix: "mend these first"})
	}
	return errs
}

// withoutSecrets cuts a path where a typo, as in {password:hunter2}, makes a key of a secret value.
func withoutSecrets(path fault.Path) fault.Path {
	for i, step := range path {
		noKey := strings.ContainsFunc(step.Key, func(r rune) bool { return !syntax.LabelCharacter(r) })
		if i == 3 && noKey && (path[0].Key == "secrets" || path[0].Key == "objects" && path[2].Key == "data") {
			return path[:i]
		}
	}
	return path
}

// unread holds the paths of values that could not be read (true), and the paths above those (false).
type unread map[string]bool

func unreadPaths(faults []placed) unread {
	paths := unread{}
	for _, f := range faults {
		path := fault.Parse(f.Path)
		for n := 3; n < len(path); n++ {
			if above := path[:n].String(); !paths[above] {
				paths[above] = false
			}
		}
		paths[f.Path] = true
	}
	return paths
}

// explain reports whether a fault at path may only follow from a value that could not be read.
func (u unread) explain(path fault.Path) bool {
	for n := range path {
		if failed, above := u[path[:n+1].String()]; failed || above && n+1 == len(path) {
			return true
		}
	}
	return false
}
