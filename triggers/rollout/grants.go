package rollout

import (
	"encoding/json"
	"maps"
	"slices"

	"github.com/nameplate/nameplate/internal/kube/nested"
)

// grants has the verbs that a role allows, as bits, by scope and then by resource or URL.
type grants map[string]*scope

// scope is a rule less its verbs and its list of resources or URLs.
type scope struct {
	rule  fields
	list  string // "resources" or "nonResourceURLs"
	verbs map[string]uint64
}

// changedGrants gives, as rules, what only the old role grants and what only the new one does. It reports
// false if they grant the same, or have more verbs than any real role.
func changedGrants(before, after fields) (lost, gained []any, ok bool) {
	var verbs []string
	read := func(role fields) grants {
		g := grants{}
		for rule := range nested.Maps(role, "rules") {
			var bits uint64
			for _, item := range nested.List(rule, "verbs") {
				verb, _ := item.(string)
				if !slices.Contains(verbs, verb) && len(verbs) <= 64 {
					verbs = append(verbs, verb)
				}
				bits |= 1 << max(0, slices.Index(verbs, verb))
			}
			for _, part := range byGroup(rule) {
				g.add(part, "resources", bits)
			}
			g.add(rule, "nonResourceURLs", bits)
		}
		return g
	}
	old, next := read(before), read(after)
	lost, gained = old.beyond(next, verbs), next.beyond(old, verbs)
	return lost, gained, len(verbs) <= 64 && len(lost)+len(gained) > 0
}

// byGroup gives a rule for each API group of a rule, unless it has so many that this would multiply the work.
func byGroup(rule fields) (rules []fields) {
	groups := nested.List(rule, "apiGroups")
	if len(groups) > 4 {
		return []fields{rule}
	}
	for i := range groups {
		rules = append(rules, maps.Clone(rule))
		rules[i]["apiGroups"] = groups[i : i+1]
	}
	return rules
}

func (g grants) add(rule fields, list string, verbs uint64) {
	rest := maps.Clone(rule)
	delete(rest, "verbs")
	delete(rest, list)
	data, _ := json.Marshal(rest) // it holds only lists of strings
	key := string(data) + list
	if g[key] == nil {
		g[key] = &scope{rule: rest, list: list, verbs: map[string]uint64{}}
	}
	s := g[key]
	for _, resource := range nested.List(rule, list) {
		name, _ := resource.(string)
		s.verbs[name] |= verbs
	}
}

// beyond gives rules for what g grants and other does not. Those with a wildcard come first.
func (g grants) beyond(other grants, verbs []string) []any {
	var wildcards, others []any
	for _, key := range slices.Sorted(maps.Keys(g)) {
		s, had := g[key], other[key]
		resources := map[uint64][]any{}
		for _, resource := range slices.Sorted(maps.Keys(s.verbs)) {
			bits := s.verbs[resource]
			if had != nil {
				bits &^= had.verbs[resource]
			}
			resources[bits] = append(resources[bits], resource)
		}
		delete(resources, 0)
		for _, bits := range slices.Sorted(maps.Keys(resources)) {
			rule := maps.Clone(s.rule)
			var granted []any
			for i, verb := range verbs {
				if bits&(1<<i) != 0 {
					granted = append(granted, verb)
				}
			}
			rule["verbs"], rule[s.list] = granted, resources[bits]
			if slices.Contains(granted, "*") || slices.Contains(resources[bits], "*") {
				wildcards = append(wildcards, rule)
			} else {
				others = append(others, rule)
			}
		}
	}
	return append(wildcards, others...)
}
