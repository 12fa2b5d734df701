package values

import (
	"bytes"
	"reflect"
	"slices"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/yaml"
)

// Load merges layers in order, as Helm does: maps by key, lists replace, and null deletes. Top-level keys
// that start with "x-" are ignored, to hold anchors. The files that a layer names are read here, and not again.
//
// The error is an [Errors]. If every layer is well-formed YAML and within the limits, Load returns it together with what it could
// read. Rendering those values always fails, with the same faults and all that only rendering finds, so that a
// user sees every fault at once.
func Load(sources ...Source) (*Values, error) {
	v, wellFormed := load(sources)
	err := v.origin.errors(v.origin.faults)
	if !wellFormed {
		return nil, err
	}
	return v, err
}

func load(sources []Source) (v *Values, wellFormed bool) {
	o := &origin{sources: slices.Clone(sources)}
	var counts [setEnvSyntax + 1]int
	for i := range o.sources {
		s := &o.sources[i]
		counts[s.syntax]++
		s.Data, s.number = bytes.Clone(s.Data), counts[s.syntax]
		if s.FS != nil {
			s.folder, s.FS = &folder{fsys: s.FS, dir: s.Dir}, nil
			defer func() { s.folder.fsys = nil }()
		}
	}
	v = &Values{origin: o}
	layers, malformed := parseAll(o.sources)
	faults, complete := o.read(v, layers)
	o.faults = slices.Concat(malformed, faults)
	for key, part := range v.Parts {
		if part != nil && len(part.Unset) > 0 {
			put(&o.unset, key, slices.Clone(part.Unset))
		}
	}
	return v, len(malformed) == 0 && complete
}

// read merges the layers over v, and reports whether there was room for all.
func (o *origin) read(v *Values, layers []layer) (faults []placed, complete bool) {
	d := decoder{path: make(fault.Path, 0, 16), sources: o.sources, values: v}
	size := 0
	for _, source := range o.sources {
		size += len(source.Data)
	}
	d.room = roomPerMiB / 1024 * max(size>>10, 1024)
	all := layers
	for len(layers) > 0 {
		first, count := layers[0], 1
		d.layer, d.inSet = first.source, o.sources[first.source].assigns()
		if d.inSet {
			for count < len(layers) && o.sources[layers[count].source].assigns() {
				count++
			}
			first.root, d.added = joinAssignments(layers[:count]), nil
		}
		d.read(reflect.ValueOf(v).Elem(), first.root)
		layers = layers[count:]
	}
	d.reportBlanks(v)
	d.reportAmbiguous(all)
	return d.finish(), d.used <= d.room
}

// A layer is one tree of nodes. A file gives at most one, and --set one for each assignment.
type layer struct {
	source int // its index among the sources
	root   *yaml.Node
}

func parseAll(sources []Source) (layers []layer, faults []placed) {
	for i, source := range sources {
		var roots []*yaml.Node
		var errs fault.List
		switch {
		case source.faults != nil:
			errs = source.faults
		case source.assigns():
			roots, errs = parseSet(source, i)
		default:
			roots, errs = parseFile(source.Data)
		}
		for _, e := range errs {
			faults = append(faults, placed{e, i})
		}
		for _, root := range roots {
			layers = append(layers, layer{i, root})
		}
	}
	return layers, faults
}

const (
	sopsCiphertext = "ENC[AES256_GCM,data:"
	decryptFirst   = "decrypt it first, as in -f <(sops -d FILE)"
)

func parseFile(data []byte) ([]*yaml.Node, fault.List) {
	roots, err := yaml.Parse(data)
	switch {
	case err != nil || len(roots) == 0:
		return nil, err
	case len(roots) > 1:
		return roots[:1], malformed(roots[1], "a second document starts here, and a values file has one", "remove the line --- before it, or give it as a file of its own")
	case roots[0].Kind != yaml.MappingNode:
		return nil, malformed(roots[0], "the values are not a map", "start with keys such as app: and parts:, each with a colon")
	case yaml.Child(roots[0], "sops") != nil:
		return nil, malformed(yaml.Child(roots[0], "sops"), "the file is encrypted with sops", decryptFirst)
	}
	return roots, nil
}

func malformed(at *yaml.Node, problem, fix string) fault.List {
	return fault.List{{Line: at.Line, Column: at.Column, Problem: problem, Fix: fix}}
}
