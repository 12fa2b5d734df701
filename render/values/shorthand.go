package values

import (
	"cmp"
	"reflect"
	"strconv"
	"strings"

	"github.com/nameplate/nameplate/internal/syntax/image"
	"github.com/nameplate/nameplate/internal/yaml"
)

// A shorthand is a type that a file can spell otherwise than as a map of its fields.
type shorthand interface {
	// expand reads n and reports true, or reports false to have it read as a map of fields.
	expand(d *decoder, n *yaml.Node) bool
}

// scalarTo reads a scalar into the field that it stands for.
func (d *decoder) scalarTo(field any, n *yaml.Node) bool {
	if n.Kind == yaml.ScalarNode {
		d.read(reflect.ValueOf(field).Elem(), n)
	}
	return n.Kind == yaml.ScalarNode
}

func (t *Text) expand(d *decoder, n *yaml.Node) bool          { return d.scalarTo(&t.Value, n) }
func (e *EnvVar) expand(d *decoder, n *yaml.Node) bool        { return d.scalarTo(&e.Value, n) }
func (s *SecretName) expand(d *decoder, n *yaml.Node) bool    { return d.scalarTo(&s.Secret, n) }
func (m *MiddlewareRef) expand(d *decoder, n *yaml.Node) bool { return d.scalarTo(&m.Middleware, n) }

// In other tools 80:8080 and 53/UDP are ports; spellingHint says what to write for those.
func (p *Port) expand(d *decoder, n *yaml.Node) bool {
	return !strings.ContainsAny(n.Value, ":/") && d.scalarTo(&p.ContainerPort, n)
}

func (p *ServicePort) expand(d *decoder, n *yaml.Node) bool {
	return !strings.ContainsAny(n.Value, ":/") && d.scalarTo(&p.Port, n)
}

func (r *Ref[T]) expand(d *decoder, n *yaml.Node) bool {
	if !d.scalarTo(&r.Key, n) {
		d.read(reflect.ValueOf(&r.Native).Elem(), n)
	}
	return true
}

func (i *Image) expand(d *decoder, n *yaml.Node) bool {
	if n.Kind != yaml.ScalarNode {
		for key, value := range pairs(n) {
			if key.Value == "tag" {
				i.BlankTag = value.Value == ""
				i.Whole = isNull(value) && !i.BlankTag
			}
		}
		return false
	}
	own := image.Split(n.Value)
	if own.String() != n.Value || own.Repository == "" {
		d.fault(n, "is not a whole image reference", "write repository:tag, or {tag: …} to change only the tag")
	}
	i.Repository, i.Whole = own.Repository, true
	i.Tag, i.Digest = cmp.Or(own.Tag, i.Tag), cmp.Or(own.Digest, i.Digest)
	return true
}

func (f *Follows) expand(d *decoder, n *yaml.Node) bool {
	switch {
	case n.Kind != yaml.ScalarNode:
		d.read(reflect.ValueOf(&f.Keys).Elem(), n)
	case n.Tag == "!!bool":
		d.fault(n, "must say what to follow", "write auto, a key or a list of keys; null follows nothing")
	case n.Value == "auto":
		f.Auto = true
	case n.Value != "":
		f.Keys = []string{n.Value}
	default:
		*f = Follows{}
	}
	return true
}

// An open type takes the keys that are none of its fields.
type open interface{ rest() *Data }

func (o *Object) rest() *Data     { return &o.Fields }
func (m *Middleware) rest() *Data { return &m.Spec }

// A listable type is an entry of a map that a file can also give as a list of items with names.
type listable interface {
	listed() *Listed
	// impliedKey is the key of an item with no name, or "" if it needs a name.
	impliedKey() string
}

func (l *Listed) listed() *Listed { return l }

func (*Volume) impliedKey() string        { return "" }
func (*EnvVar) impliedKey() string        { return "" }
func (p *Port) impliedKey() string        { return portKey(string(p.Protocol), p.ContainerPort) }
func (p *ServicePort) impliedKey() string { return portKey(string(p.Protocol), p.Port) }

func portKey(protocol string, number int32) string {
	return strings.ToLower(cmp.Or(protocol, "tcp")) + "-" + strconv.Itoa(int(number))
}
