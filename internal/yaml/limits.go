package yaml

import (
	"bytes"
	"fmt"
	"reflect"

	"go.yaml.in/yaml/v4"

	"github.com/nameplate/nameplate/render/diag"
)

// Input past one of these limits is refused.
const (
	// MaxBytes is the size of one input.
	MaxBytes = 64 << 20
	// MaxDepth is how deep mappings and sequences nest, through aliases too.
	MaxDepth = 200
	// MaxErrors is how many faults of one input are collected before reading stops.
	MaxErrors = 100

	// What an input holds, with its aliases written out, may grow with its size. Real files have 50,000 to
	// 150,000 nodes in a MiB.
	nodesPerMiB, maxNodes = 250_000, 3_000_000
	bytesPerMiB, maxText  = 8 << 20, 96 << 20
	// maxQueued is the tokens of a collection in brackets that could be a key, all of which the parser holds.
	maxQueued = 200_000
)

// An amount is what a node or an input stands for.
type amount struct {
	nodes int
	bytes int // of the text and the indentation, in block style
}

// limitFor gives the most that an input of this length may stand for.
func limitFor(length int) amount {
	kib := max(length>>10, 1024)
	return amount{min(nodesPerMiB*kib/1024, maxNodes), min(bytesPerMiB/1024*kib, maxText)}
}

// TooLarge is the fault of an input of more than MaxBytes.
func TooLarge() diag.Error {
	return diag.Error{Problem: fmt.Sprintf("the input is larger than %d MiB", MaxBytes>>20), Fix: "split it"}
}

func tooDeep(line, column int) diag.Error {
	return diag.Error{Line: line, Column: column, Problem: fmt.Sprintf("the nesting is deeper than %d levels", MaxDepth), Fix: "flatten it"}
}

func (limit amount) tooMuch(line, column int) diag.Error {
	return diag.Error{
		Line: line, Column: column, Fix: "split it, or use fewer aliases",
		Problem: fmt.Sprintf("with its aliases written out, the input has more than %d keys and values or %d MiB", limit.nodes, limit.bytes>>20),
	}
}

// A meter feeds the parser, and stops it before a document that is past the limits fills the memory. The library
// has no such limit and no hook for one, so the meter reads its counts of tokens.
type meter struct {
	*bytes.Reader
	text          []byte
	limit         amount
	parsed, queue reflect.Value
	fault         *diag.Error // the limit at which it stopped
}

func (m *meter) watch(loader *yaml.Loader) {
	parser := field(field(field(reflect.ValueOf(loader), "loader"), "composer"), "Parser")
	m.parsed, m.queue = field(parser, "tokens_parsed"), field(parser, "tokens")
}

// field is invalid if another version of the library lacks it. The limits then hold once a document is parsed.
func field(v reflect.Value, name string) reflect.Value {
	if v = reflect.Indirect(v); v.Kind() != reflect.Struct {
		return reflect.Value{}
	}
	return v.FieldByName(name)
}

func (m *meter) Read(p []byte) (int, error) {
	switch {
	case m.queue.Kind() == reflect.Slice && m.queue.Len() > maxQueued:
		m.fault = &diag.Error{Problem: fmt.Sprintf("a list or map in brackets has more than %d tokens", maxQueued), Fix: "write it in block style, or the whole file as JSON"}
	case m.parsed.CanInt() && int(m.parsed.Int())/3 > m.limit.nodes: // a node has at most three tokens
		m.fault = new(m.limit.tooMuch(0, 0))
	default:
		return m.Reader.Read(p)
	}
	m.fault.Line = 1 + bytes.Count(m.text[:len(m.text)-m.Len()], []byte("\n"))
	return 0, m.fault
}
