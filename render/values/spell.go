package values

import (
	"reflect"
	"slices"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/kube/nested"
	"github.com/nameplate/nameplate/internal/syntax/image"
)

// scalarOrMap gives the scalar that stands for a map with no key but this one, or else the map.
func scalarOrMap(key string, written map[string]any) any {
	if len(written) == 1 && written[key] != nil {
		return written[key]
	}
	return written
}

func (*Port) spell(_ *encoder, written map[string]any) any {
	return scalarOrMap("containerPort", written)
}

func (*EnvVar) spell(_ *encoder, written map[string]any) any {
	if len(written) == 0 {
		return ""
	}
	return scalarOrMap("value", written)
}

func (t *Text) spell(e *encoder, written map[string]any) any {
	if t.Tpl == "" {
		return e.text(t.Value)
	}
	if t.Value != "" {
		e.fault("has both a value and a tpl", "keep one")
	}
	return written
}

func (r *Ref[T]) spell(e *encoder, _ map[string]any) any {
	if r.Native == nil {
		return e.text(r.Key)
	}
	if r.Key != "" {
		e.fault("has both a key and a native source", "keep one")
	}
	return e.value(reflect.ValueOf(r.Native))
}

func (f *Follows) spell(e *encoder, _ map[string]any) any {
	if !f.Auto {
		return e.value(reflect.ValueOf(f.Keys))
	}
	if len(f.Keys) > 0 {
		e.fault("has both auto and keys", "keep one")
	}
	return "auto"
}

func (i *Image) spell(_ *encoder, written map[string]any) any {
	whole := image.Reference{Repository: i.Repository, Tag: i.Tag, Digest: i.Digest}
	switch {
	case i.BlankTag && i.Tag == "" || i.LostTag && i.Tag == "" && i.Digest == "":
		written["tag"] = ""
	case i.Repository != "" && (i.Whole || i.Tag != "" || i.Digest != "") && image.Split(whole.String()) == whole:
		return whole.String()
	}
	return written
}

func (c *ConfigMap) spell(e *encoder, written map[string]any) any {
	return e.withDocuments(written, "data", c.Documents)
}

func (s *Secret) spell(e *encoder, written map[string]any) any {
	return e.withDocuments(written, "stringData", s.Documents)
}

func (e *encoder) withDocuments(written map[string]any, field string, documents map[string]Document) any {
	data, _ := written[field].(map[string]any)
	for key, document := range documents {
		form := "yaml"
		if document.JSON {
			form = "json"
		}
		if data[key] != nil {
			e.faults.Add(e.path.Key(field, key), "is both text and a document", "keep one")
		}
		outer := e.path
		e.path = outer.Key(field, key, form)
		put(&data, key, any(map[string]any{form: e.schemaless(reflect.ValueOf(document.Content))}))
		e.path, written[field] = outer, data
	}
	return written
}

// spell writes each path of Unset as the null, 0 or false that Load makes it of. A path that has a value of the
// part's own, or no map above it, goes under the key unset.
func (p *Part) spell(e *encoder, written map[string]any) any {
	p.spellNewer(e, written)
	var rest [][]string
	for _, path := range p.Unset {
		if len(path) == 0 {
			continue
		}
		parent, last := nested.Map(written, path[:len(path)-1]...), path[len(path)-1]
		zero, known := valueAt(reflect.ValueOf(new(Part)), fault.At(path...))
		var cancel any
		if known == len(path) && (zero.Kind() == reflect.Bool || zero.Kind() == reflect.Int32) {
			cancel = zero.Interface()
		}
		own, has := parent[last]
		list, isList := own.([]any)
		switch {
		case has && (own == cancel || isList && len(list) == 0):
		case !has && parent != nil && known == len(path):
			parent[last] = cancel
		default:
			rest = append(rest, path)
		}
	}
	if rest != nil {
		slices.SortFunc(rest, slices.Compare)
		written["unset"] = slices.CompactFunc(rest, slices.Equal)
	}
	return written
}
