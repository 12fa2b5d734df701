package kube

import (
	"fmt"
	"strconv"
	"strings"

	"github.com/nameplate/nameplate/internal/fault"
)

// trail is the way down to the value in hand. It is spelt out only when there is something to report.
type trail []step

type step struct {
	fault.Step
	list *Type // with item, for an item of a keyed list
	item any
}

func (t *trail) pushKey(key string) { *t = append(*t, step{Step: fault.Step{Key: key}}) }

func (t *trail) pushItem(list *Type, i int, item any) {
	*t = append(*t, step{Step: fault.Step{Index: i, IsIndex: true}, list: list, item: item})
}

func (t *trail) pop() { *t = (*t)[:len(*t)-1] }

// positions gives the trail with list items by index, which is how a place in a file is found.
func (t trail) positions() fault.Path {
	path := make(fault.Path, len(t))
	for i, s := range t {
		path[i] = s.Step
	}
	return path
}

// keys gives the trail without its list items.
func (t trail) keys() []string {
	keys := make([]string, 0, len(t))
	for _, s := range t {
		if !s.IsIndex {
			keys = append(keys, s.Key)
		}
	}
	return keys
}

// String gives the trail with the items of keyed lists by key: containers[name=web].args[0].
func (t trail) String() string {
	var b strings.Builder
	for i, s := range t {
		if s.list == nil || s.list.keys == nil {
			text := fault.Path{s.Step}.String()
			if i > 0 && text[0] != '[' {
				b.WriteByte('.')
			}
			b.WriteString(text)
			continue
		}
		separator := "["
		for _, k := range s.list.keys {
			b.WriteString(separator + k.name + "=" + keyText(k.of(s.item)))
			separator = ","
		}
		b.WriteByte(']')
	}
	return b.String()
}

func keyText(value any) string {
	const longest = 300 // each difference below the item repeats its key
	text, ok := value.(string)
	if !ok && value != nil {
		return fmt.Sprint(value)
	}
	if len(text) > longest {
		text = text[:longest] + "..."
	}
	switch {
	case value == nil:
		return "null"
	case text == "" || strings.ContainsFunc(text, func(r rune) bool { return r <= ' ' || r > '~' || strings.ContainsRune(`[],="`, r) }):
		return strconv.Quote(text)
	}
	return text
}
