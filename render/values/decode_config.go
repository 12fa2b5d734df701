package values

import (
	"fmt"
	"path"
	"reflect"
	"slices"
	"strconv"
	"strings"
	"unicode/utf8"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/yaml"
	"github.com/nameplate/nameplate/internal/yaml/fields"
)

// A store is the data of a ConfigMap or Secret. A key is in one of its three maps.
type store struct {
	texts     *map[string]Text
	bytes     *map[string][]byte
	documents *map[string]Document
}

type config interface{ store() store }

func (c *ConfigMap) store() store { return store{&c.Data, &c.BinaryData, &c.Documents} }
func (s *Secret) store() store    { return store{&s.StringData, &s.Data, &s.Documents} }

func (s store) remove(key string) {
	delete(*s.texts, key)
	delete(*s.bytes, key)
	delete(*s.documents, key)
}

// configState is what the decoder remembers of config from one layer to the next.
type configState struct {
	// givenBy has the keys that are files or documents, which need not be in the map of the field that gave
	// them, each with that field.
	givenBy                    map[store]map[string]string
	files, patterns, fileBytes int // counted against the limits
	pastLimit                  bool
}

func isDataField(key string) bool { return key == "data" || key == "binaryData" || key == "stringData" }

// readConfig reads the data of the ConfigMap or Secret v, and returns the rest of its mapping. Whatever their
// order, a null comes first, and a key that is written out beats one that files gives.
func (d *decoder) readConfig(v reflect.Value, s store, n *yaml.Node) *yaml.Node {
	rest := yaml.Node{Kind: yaml.MappingNode}
	byName := fields.Of(v.Type()).ByName
	for pass := range 3 {
		for key, value := range pairs(n) {
			d.enter(key)
			f := byName[key.Value]
			switch isData := f != nil && isDataField(key.Value); {
			case pass == 0 && isData && isNull(value):
				d.clearData(s, fieldOf(v, f), key.Value, value)
			case pass == 1 && key.Value == "files":
				d.readFiles(s, value)
			case pass == 2 && isData && !isNull(value):
				d.readData(s, fieldOf(v, f), key.Value, value)
			case pass == 2 && !isData && key.Value != "files":
				rest.Content = append(rest.Content, key, value)
			}
			d.pop()
		}
	}
	return &rest
}

// forget removes the files and documents that a field gave, and reports whether there were any.
func (d *decoder) forget(s store, field string) (some bool) {
	for key, by := range d.givenBy[s] {
		if by == field {
			s.remove(key)
			delete(d.givenBy[s], key)
			some = true
		}
	}
	return some
}

func (d *decoder) give(s store, key, field string) {
	given := d.givenBy[s]
	put(&given, key, field)
	put(&d.givenBy, s, given)
	s.remove(key)
}

func (d *decoder) clearData(s store, data reflect.Value, field string, n *yaml.Node) {
	deletes := d.forget(s, field)
	for _, key := range data.MapKeys() {
		if d.givenBy[s][key.String()] == "" {
			data.SetMapIndex(key, reflect.Value{})
			deletes = true
		}
	}
	d.null(n, data.Type(), deletes, false)
}

func (d *decoder) readData(s store, data reflect.Value, field string, n *yaml.Node) {
	if !d.isMap(n) {
		return
	}
	for key, value := range pairs(n) {
		d.enter(key)
		switch form := formOf(value); {
		case value.Tag == fileTag:
			d.putFile(s, key.Value, field, value.Value)
		case form == "file":
			d.enter(value.Content[0])
			d.putFile(s, key.Value, field, d.namedFile(value.Content[1]))
			d.pop()
		case form != "":
			document := (*s.documents)[key.Value]
			d.enter(value.Content[0])
			d.readDocument(&document, value.Content[1])
			d.pop()
			document.JSON = form == "json"
			d.give(s, key.Value, field)
			put(s.documents, key.Value, document)
		case d.givenBy[s][key.Value] == "":
			d.readEntry(data, key, value)
		default:
			s.remove(key.Value)
			delete(d.givenBy[s], key.Value)
			if isNull(value) {
				d.null(value, data.Type().Elem(), true, true)
			} else {
				d.readEntry(data, key, value)
			}
		}
		d.pop()
	}
}

// formOf gives the only key of a mapping if that is file, yaml or json.
func formOf(n *yaml.Node) string {
	if n.Kind == yaml.MappingNode && len(n.Content) == 2 && slices.Contains([]string{"file", "yaml", "json"}, n.Content[0].Value) {
		return n.Content[0].Value
	}
	return ""
}

// readFiles reads a list of patterns. Like any list it replaces an earlier one.
func (d *decoder) readFiles(s store, n *yaml.Node) {
	deletes := d.forget(s, "files")
	switch {
	case isNull(n):
		d.null(n, reflect.TypeFor[[]string](), deletes, false)
		return
	case n.Kind != yaml.SequenceNode:
		d.fault(n, "must be a whole list of paths", "write [conf/*.conf], or in --set {conf/*.conf}")
		return
	}
	paths := map[string]string{} // by key
	for i, item := range n.Content {
		d.pushIndex(i)
		for _, name := range d.glob(item) {
			key := path.Base(name)
			if other, taken := paths[key]; taken && other != name {
				d.fault(item, "gives a second file with the name "+strconv.Quote(key), "give one of them a key of its own, with {file: …}")
			}
			paths[key] = name
			d.putFile(s, key, "files", d.file(item, name, strconv.Quote(key)+": "))
		}
		d.pop()
	}
}

// folderFor gives the folder in which to look up the path n, or nil if it is not to be looked up.
func (d *decoder) folderFor(n *yaml.Node) *folder {
	if !d.isScalar(n, "a path") || d.muted > 0 || d.pastLimit || len(d.faults) > maxPatterns {
		return nil
	}
	if d.sources == nil || d.sources[d.sourceOf(n)].folder == nil {
		d.fault(n, "names a file, and this layer has no folder to read it from", "give the content itself")
		return nil
	}
	return d.sources[d.sourceOf(n)].folder
}

func (d *decoder) namedFile(n *yaml.Node) string {
	folder := d.folderFor(n)
	if folder == nil {
		return ""
	}
	name, faults := locate(folder.dir, n.Value)
	if d.failed(n, faults) {
		return ""
	}
	return d.file(n, name, "")
}

func (d *decoder) glob(n *yaml.Node) []string {
	folder := d.folderFor(n)
	if folder == nil {
		return nil
	}
	if strings.ContainsAny(n.Value, wildcards) {
		d.patterns++
	}
	names, faults := folder.glob(n.Value)
	if d.failed(n, faults) {
		return nil
	}
	return names
}

// file gives the content of a file that n names. The prefix says which, if n could name several.
func (d *decoder) file(n *yaml.Node, name, prefix string) string {
	if d.pastLimit {
		return ""
	}
	read := d.sources[d.sourceOf(n)].folder.read(name)
	for _, f := range read.faults {
		d.fault(n, prefix+f.Problem, f.Fix)
	}
	if d.path[0].Key == "secrets" && strings.Contains(read.text, sopsCiphertext) {
		d.fault(n, prefix+"the file is encrypted with sops", "decrypt it first, as in --set-file PATH=<(sops -d FILE)")
	}
	if d.files, d.fileBytes = d.files+1, d.fileBytes+len(read.text); d.files > maxFiles || d.patterns > maxPatterns || d.fileBytes > maxFilesBytes {
		d.pastLimit = true
		d.fault(n, fmt.Sprintf("brings the files to more than %d MiB, %d files or %d patterns", maxFilesBytes>>20, maxFiles, maxPatterns), "split the release")
	}
	return read.text
}

// putFile keeps a file's bytes exactly: as text if they are text, unless the field is for bytes.
func (d *decoder) putFile(s store, key, field, text string) {
	d.give(s, key, field)
	if utf8.ValidString(text) && !strings.Contains(text, "\x00") && field != "binaryData" {
		put(s.texts, key, Text{Value: text})
	} else {
		put(s.bytes, key, []byte(text))
	}
}

func (d *decoder) failed(n *yaml.Node, faults fault.List) bool {
	for _, f := range faults {
		d.fault(n, f.Problem, f.Fix)
	}
	return len(faults) > 0
}

func (d *decoder) readDocument(document *Document, n *yaml.Node) {
	switch {
	case n.Kind == yaml.ScalarNode && d.inSet:
		d.fault(n, "must be a map or a list", `write \. for a dot in a key, as in app\.yaml`)
	case n.Kind == yaml.ScalarNode || isOnly(n, "tpl"):
		d.fault(n, "must be a map or a list", "write text or a template directly under the key")
	default:
		d.inDocument = true
		document.Content = d.schemaless(document.Content, n)
		d.inDocument = false
	}
}

// documentScalar gives a scalar of a document: as a Go value if that is written back as it was typed.
func documentScalar(n *yaml.Node) (any, fault.List) {
	value, faults := yaml.Scalar(n)
	spelling := fmt.Sprint(value)
	if number, ok := value.(float64); ok {
		spelling = strconv.FormatFloat(number, 'f', -1, 64)
	}
	if _, text := value.(string); n.Style == 0 && (n.Tag == "!!timestamp" || !text && spelling != n.Value) {
		return Unquoted(n.Value), faults
	}
	return value, faults
}
