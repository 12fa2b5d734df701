package values

import (
	"regexp"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/yaml"
)

// noteAmbiguous remembers a scalar of extra that does not print as it was typed, such as 15.10, 0644 or NO.
func (d *decoder) noteAmbiguous(n *yaml.Node) {
	if d.foreign || len(d.path) < 2 || d.path[0].Key != "extra" {
		return
	}
	delete(d.ambiguous, d.path.String())
	if value, _ := documentScalar(n); value == Unquoted(n.Value) && n.Tag != "!!timestamp" && !d.inSet {
		put(&d.ambiguous, d.path.String(), d.place(n, "is read as a number or a boolean, which a tpl would print in another spelling",
			"put it in quotes if it is text, or else write it plainly, as 15.1 or false"))
	}
}

// reportAmbiguous makes a fault of each of those that a tpl can reach. DecodeExtra knows the type that is meant.
func (d *decoder) reportAmbiguous(layers []layer) {
	if len(d.ambiguous) == 0 {
		return
	}
	used := map[string]bool{} // "" stands for all keys
	extraKeys := regexp.MustCompile(`\.Extra(?:\.(\w+))?`)
	var search func(n *yaml.Node)
	search = func(n *yaml.Node) {
		if tpl := yaml.Child(n, "tpl"); tpl != nil {
			for _, match := range extraKeys.FindAllStringSubmatch(tpl.Value, -1) {
				used[match[1]] = true
			}
		}
		for _, child := range n.Content {
			search(child)
		}
	}
	for _, l := range layers {
		search(l.root)
	}
	for path, f := range d.ambiguous {
		if used[""] || used[fault.Parse(path)[1].Key] {
			d.faults = append(d.faults, f)
		}
	}
}
