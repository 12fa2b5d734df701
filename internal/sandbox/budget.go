// Package sandbox runs users' templates and tpl values within limits.
//
// A template gets the deterministic part of sprig, and cannot change its data. Its work is counted in steps and
// bytes, never by a clock, so one input always passes or always fails.
package sandbox

import (
	"reflect"
	"strings"
)

// Limits on the source of templates.
const (
	MaxSource    = 2 << 20 // bytes in one file or tpl value
	MaxActions   = 20_000  // {{ }} in one file or tpl value
	MaxVariables = 1_000   // declarations in one file or tpl value
	MaxNesting   = 200     // levels of blocks and parentheses, and of the data given to a function
)

// Limits on one Run. Those on steps and bytes grow with each file that is executed, by what an ordinary one needs,
// so that only MaxOutput bounds the size of a release.
const (
	MaxSteps        = 2_000_000 // about one for each word of a template that is executed, or item that is visited
	MaxBytes        = 48 << 20  // of text given to functions and returned by them
	MaxText         = 8 << 20   // bytes in the arguments or the result of one call, and in the output of one template
	MaxOutput       = 32 << 20  // bytes of output in all
	MaxIncludeDepth = 100       // levels of include and template
)

const (
	stepsPerFile       = 10_000
	bytesPerFile       = 64 << 10
	bytesPerOutputByte = 8
	stepsPerCall       = 6
	stepsPerItem       = 3
	bytesPerItem       = 32
)

var (
	errSteps   = problem("templates take more than %d steps", "look for a loop or a count that is too large", MaxSteps)
	errBytes   = problem("templates handle more than %d MiB of text", "look for a loop over a long text", MaxBytes>>20)
	errText    = problem("a text is larger than %d MiB", "look for a loop or a count that is too large", MaxText>>20)
	errOutput  = problem("templates write more than %d MiB in all", "split the release", MaxOutput>>20)
	errInclude = problem("templates include each other more than %d deep", "look for one that includes itself", MaxIncludeDepth)
	errNesting = problem("nesting is more than %d deep", "flatten it", MaxNesting)
)

// budget is what has been spent. The first limit that is passed stays in err.
type budget struct {
	steps, bytes, output int
	err                  error
}

func (b *budget) exceed(err error) error {
	if b.err == nil {
		b.err = err
	}
	return b.err
}

// spend takes floats so that callers can multiply any counts without overflow.
func (b *budget) spend(steps, bytes float64) error {
	switch {
	case bytes > MaxText:
		return b.exceed(errText)
	case float64(b.steps)+steps > MaxSteps:
		return b.exceed(errSteps)
	case float64(b.bytes)+bytes > MaxBytes:
		return b.exceed(errBytes)
	}
	b.steps += int(steps)
	b.bytes += int(bytes)
	return b.err
}

// expect refuses a result of that size before it is made. It is paid for once it exists.
func (b *budget) expect(bytes float64) error {
	if bytes > MaxText {
		return b.exceed(errText)
	}
	return nil
}

// refund takes the allowance for one file, with that many bytes of output, off what has been spent.
func (b *budget) refund(output int) {
	b.steps = max(0, b.steps-stepsPerFile-output)
	b.bytes = max(0, b.bytes-bytesPerFile-output*bytesPerOutputByte)
}

// reach is how far into its arguments a function looks.
type reach int

const (
	surface reach = 0 // it passes collections on
	members reach = 1 // it copies or sorts their members
	whole   reach = MaxNesting + 1
)

// weight is the size of some values as a function sees them. One that is shared counts each time it is met, so a
// list that doubles by holding itself twice is as heavy as it is to print.
type weight struct {
	items, lines, bytes int
	hasPointer          bool // below the top, where fmt prints it as an address
	tooDeep             bool
}

func (w *weight) isOver() bool {
	return w.tooDeep || w.items*stepsPerItem > MaxSteps || w.bytes > MaxText
}

func (w *weight) add(v reflect.Value, depth int, r reach) {
	if v.Kind() == reflect.Interface {
		v = v.Elem()
	}
	w.items++
	w.bytes += 2 * depth // indentation
	switch {
	case depth > MaxNesting:
		w.tooDeep = true
	case v.Kind() == reflect.String && (depth == 0 || r == whole):
		lines := strings.Count(v.String(), "\n")
		w.lines += lines
		w.bytes += v.Len() + 2*depth*lines
	case depth < int(r):
		w.addMembers(v, depth+1, r)
	}
}

func (w *weight) addMembers(v reflect.Value, depth int, r reach) {
	switch v.Kind() {
	case reflect.Pointer:
		if !v.IsNil() {
			w.hasPointer = true
			w.add(v.Elem(), depth, r)
		}
	case reflect.Slice, reflect.Array:
		switch {
		case r == members:
			w.bytes += v.Len() * bytesPerItem
		case v.Type().Elem().Kind() == reflect.Uint8:
			w.bytes += v.Len()
		default:
			for i := 0; i < v.Len() && !w.isOver(); i++ {
				w.add(v.Index(i), depth, r)
			}
		}
	case reflect.Map:
		for entry := v.MapRange(); entry.Next() && !w.isOver(); {
			w.add(entry.Key(), 0, surface)
			w.add(entry.Value(), depth, r)
		}
	case reflect.Struct:
		for i := 0; i < v.NumField() && !w.isOver(); i++ {
			if field := v.Field(i); !field.IsZero() {
				w.add(field, depth, r)
			}
		}
	}
}

func (b *budget) pay(w weight) error {
	if w.tooDeep {
		return b.exceed(errNesting)
	}
	return b.spend(float64(w.items*stepsPerItem), float64(w.bytes))
}
