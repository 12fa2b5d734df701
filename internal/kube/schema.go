package kube

import (
	_ "embed" // for the schema
	"path"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"sync"

	"k8s.io/apimachinery/pkg/runtime/schema"
	"k8s.io/apimachinery/pkg/util/json"
)

// schemaText is what real servers said and did; docs/versions.md says how to make it. It has headings,
// each followed by indented lines. A line that ends in "@34 35" holds only in those versions.
//
//	kinds
//		APIVERSION KIND TYPE RESOURCE SCOPE
//	core.v1.PodSpec
//		. atomic              an apply replaces the struct whole
//		FIELD TYPE FLAG...    the flags are keys=a,b, set, atomic, milli, pointer and always; see Type
//		FIELD default JSON
//		FIELD dropped [KIND]  its feature gate is off
//
//go:embed schema.txt
var schemaText string

// builtins reads the headings of schemaText, and each type only when it is first needed.
var builtins = sync.OnceValue(func() *builtinSchema {
	s := &builtinSchema{sections: map[string]string{}, types: map[string]*Type{}, kinds: map[schema.GroupKind][]builtinKind{}, derive: deriveFuncs()}
	heading, start, end := "", 0, 0
	for line := range strings.Lines(schemaText) {
		if line[0] != '\t' {
			s.sections[heading] = schemaText[start:end]
			heading, start = strings.TrimSpace(line), end+len(line)
		}
		end += len(line)
	}
	s.sections[heading] = schemaText[start:]
	for line := range strings.Lines(s.sections["kinds"]) {
		line, versions := cutVersions(line)
		words := strings.Fields(line)
		gvk := schema.FromAPIVersionAndKind(words[0], words[1])
		s.kinds[gvk.GroupKind()] = append(s.kinds[gvk.GroupKind()], builtinKind{gvk.Version, versions, sync.OnceValue(func() *Type { return s.named(words[2]) })})
	}
	return s
})

type builtinSchema struct {
	sections map[string]string
	kinds    map[schema.GroupKind][]builtinKind // sorted by API version
	derive   map[string]deriveFunc              // by type name

	mutex sync.Mutex
	types map[string]*Type
}

// builtinKind is a kind in one API version.
type builtinKind struct {
	apiVersion string
	servedBy   Versions
	root       func() *Type // nil for a kind that cannot be applied
}

// TypeOf describes a struct of k8s.io/api as the supported versions have it, which may be with more
// fields. It is nil for a struct that is only ever embedded, such as VolumeSource: ask for Volume.
func TypeOf(goType reflect.Type) *Type {
	group, version := path.Split(goType.PkgPath())
	return builtins().named(path.Base(group) + "." + version + "." + goType.Name())
}

func (s *builtinSchema) named(name string) *Type {
	if s.sections[name] == "" {
		return nil
	}
	s.mutex.Lock()
	defer s.mutex.Unlock()
	return s.structType(name)
}

func cutVersions(line string) (string, Versions) {
	line, minors, tagged := strings.Cut(strings.TrimSpace(line), " @")
	if !tagged {
		return line, AllVersions
	}
	var versions Versions
	for word := range strings.FieldsSeq(minors) {
		minor, _ := strconv.Atoi(word)
		versions |= Only(minor)
	}
	return line, versions
}

func (s *builtinSchema) structType(name string) *Type {
	if t := s.types[name]; t != nil {
		return t
	}
	t := &Type{Name: path.Ext(name)[1:], Form: StructForm, Fields: map[string]Field{}, derive: s.derive[name]}
	s.types[name] = t
	dropped, always := map[string]Versions{}, map[string]bool{}
	for line := range strings.Lines(s.sections[name]) {
		line, versions := cutVersions(line)
		fieldName, rest, _ := strings.Cut(line, " ")
		word, rest, _ := strings.Cut(rest, " ")
		f := t.Fields[fieldName]
		switch {
		case fieldName == ".":
			t.atomic = true
			continue
		case word == "default" && name == statefulSetStrategyType:
		case word == "default":
			d := fieldDefault{name: fieldName, versions: versions}
			_ = json.Unmarshal([]byte(rest), &d.value) // a test reads each of them
			t.defaults = append(t.defaults, d)
		case word == "dropped" && rest == "":
			dropped[fieldName] = versions
		case word == "dropped":
			if f.droppedIn == nil {
				f.droppedIn = map[string]Versions{}
			}
			f.droppedIn[rest] = versions
		case versions > f.Has: // where versions describe a field differently, the newest counts
			flags := strings.Fields(rest)
			f.Type, f.id, f.pointer = s.parseType(word, flags), t.Name+"."+fieldName, slices.Contains(flags, "pointer")
			always[fieldName] = slices.Contains(flags, "always")
			fallthrough
		default:
			f.Has |= versions
		}
		t.Fields[fieldName] = f
	}
	for fieldName, f := range t.Fields {
		f.Keeps = f.Has &^ dropped[fieldName]
		t.Fields[fieldName] = f
		if always[fieldName] {
			t.always = append(t.always, fieldName)
			if f.Type.defaults != nil || f.Type.derive != nil || f.Type.embedded != nil {
				t.embedded = append(t.embedded, fieldName)
			}
		}
	}
	return t
}

var scalarForms = [...]string{AnyForm: "any", StringForm: "string", BoolForm: "bool", Int32Form: "int32", Int64Form: "int64",
	IntOrStringForm: "intOrString", BytesForm: "bytes", QuantityForm: "quantity"}

func (s *builtinSchema) parseType(word string, flags []string) *Type {
	if item, isMap := strings.CutPrefix(word, "map[]"); isMap {
		return &Type{Form: MapForm, Item: s.parseType(item, flags), atomic: slices.Contains(flags, "atomic")}
	}
	if item, isList := strings.CutPrefix(word, "[]"); isList {
		t := &Type{Form: ListForm, Item: s.parseType(item, nil), set: slices.Contains(flags, "set")}
		if len(flags) > 0 && strings.HasPrefix(flags[0], "keys=") {
			t.keyBy(strings.Split(flags[0][len("keys="):], ","))
		}
		return t
	}
	if form := slices.Index(scalarForms[:], word); form >= 0 {
		return &Type{Form: Form(form), milli: slices.Contains(flags, "milli")}
	}
	return s.structType(word)
}

// schemaless has the one thing that every kind has.
var schemaless = sync.OnceValue(func() *Type {
	return &Type{Form: StructForm, open: true, Fields: map[string]Field{"metadata": metadataField()}}
})

func metadataField() Field {
	return Field{Type: builtins().named("meta.v1.ObjectMeta"), Has: AllVersions, Keeps: AllVersions}
}

// builtinType gives the type of a built-in kind, and the versions that serve it in that API version. If
// none does, the type is that of the kind's latest API version.
func builtinType(gvk schema.GroupVersionKind) (root func() *Type, servedBy Versions) {
	kind := GroupKind(gvk)
	root = func() *Type { return nil }
	for _, k := range builtins().kinds[kind] {
		if root = k.root; k.apiVersion == gvk.Version && kind.Group == gvk.Group {
			return root, k.servedBy
		}
	}
	return root, 0
}
