package kube

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strings"
	"sync"

	"github.com/nameplate/nameplate/internal/kube/nested"
)

// checkEmptied finds a custom resource's maps and lists that the merge made null, as it does with those that lose
// their last entry.
func (u *review) checkEmptied(nulls []string) {
	emptied := slices.DeleteFunc(nulls, func(path string) bool {
		_, written := slices.BinarySearch(u.next.nulls, path)
		return written
	})
	if len(emptied) > 0 {
		u.refuse(emptied, "server-side apply leaves null in "+List(emptied)+" when it removes the last entry, and the server refuses that",
			"leave the empty field out; if it must be there, leave it out for one upgrade first")
	}
}

// transition is a rule in x-kubernetes-validations that compares a value with the one before it.
type transition struct {
	rule      string
	immutable bool     // it is self == oldSelf, the one rule that is evaluated here
	optional  bool     // it also runs where there was no value before
	reads     []string // the only fields of the value that it reads, or nil if it may read any
}

var selfPattern = sync.OnceValue(func() *regexp.Regexp { return regexp.MustCompile(`\b(?:self|oldSelf)\b(?:\.\??(\w+))?`) })

func transitionsOf(s Fields, t *Type) (found []transition) {
	for validation := range nested.Maps(s, "x-kubernetes-validations") {
		rule := strings.Join(strings.Fields(nested.String(validation, "rule")), " ")
		if !strings.Contains(rule, "oldSelf") {
			continue
		}
		r := transition{rule: rule, optional: True(validation, "optionalOldSelf")}
		bare := strings.Trim(strings.ReplaceAll(rule, " ", ""), "()")
		r.immutable = !r.optional && (bare == "self==oldSelf" || bare == "oldSelf==self")
		for _, match := range selfPattern().FindAllStringSubmatch(rule, -1) {
			if t.Fields[match[1]].Type == nil {
				r.reads = nil
				break
			}
			r.reads = append(r.reads, match[1])
		}
		found = append(found, r)
	}
	return found
}

// checkTransitions applies a CRD's transition rules to a value and to those in it. As on the server, a rule
// needs a value on both sides, and list items are paired only by key.
func (u *review) checkTransitions(t *Type, at trail, before, after any) {
	if !t.hasTransitions || after == nil || u.hasEnoughReports() {
		return
	}
	if t.transitions != nil {
		u.checkOwnTransitions(t, at, before, after)
	}
	old, _ := before.(Fields)
	switch after := after.(type) {
	case Fields:
		for _, name := range slices.Sorted(maps.Keys(after)) {
			at.pushKey(name)
			u.checkTransitions(t.child(name), at, old[name], after[name])
			at.pop()
		}
	case []any:
		if t.keys == nil {
			return
		}
		oldItems, _ := before.([]any)
		index := t.index(oldItems)
		for i, item := range after {
			var oldItem any
			if j, ok := index[t.keyOf(item)]; ok {
				oldItem = oldItems[j]
			}
			at.pushItem(t, i, item)
			u.checkTransitions(t.Item, at, oldItem, item)
			at.pop()
		}
	}
}

func (u *review) checkOwnTransitions(t *Type, at trail, before, after any) {
	d := differ{trail: slices.Clip(at)}
	d.value(Field{Type: t, pointer: true}, before, after)
	changed := d.sorted()
	old, _ := before.(Fields)
	next, _ := after.(Fields)
	changedFields := map[string]bool{}
	for name := range t.Fields {
		changedFields[name] = changed != nil && !Equal(old[name], next[name])
	}
	for _, r := range t.transitions {
		switch {
		case changed == nil || before == nil && !r.optional || u.hasEnoughReports():
		case r.immutable: // CEL compares sets and keyed lists in any order
			u.forbid(changed.Where(func(d Difference) bool { return !d.Reordered }), "cannot change, by a rule of its CustomResourceDefinition", recreate)
		case r.reads == nil || slices.ContainsFunc(r.reads, func(name string) bool { return changedFields[name] }):
			u.caveat("the server takes this change of %s only if it passes a rule of the CustomResourceDefinition: %.200s", cmp.Or(at.String(), "the object"), r.rule)
		}
	}
}

func (u *review) hasEnoughReports() bool { return len(u.Refusals)+len(u.Caveats) >= 100 }
