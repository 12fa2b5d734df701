package values

import (
	"cmp"
	"reflect"
	"strings"

	"github.com/nameplate/nameplate/internal/yaml/fields"
	"github.com/nameplate/nameplate/naming"
)

// MergedParts returns each part merged over the defaults, with its kind filled in. The parts are new, but share
// their maps, lists and pointers with v.
func (v *Values) MergedParts() map[string]*Part {
	merged := make(map[string]*Part, len(v.Parts))
	defaults, hasDefaults := map[naming.Kind]*Part{}, !reflect.ValueOf(&v.Defaults).Elem().IsZero()
	for key, own := range v.Parts {
		if own == nil {
			continue
		}
		part := *own
		merged[key] = &part
		if !v.inherits(own) {
			part.Kind = cmp.Or(own.Kind, naming.Deployment)
			continue
		}
		var unset unset
		for _, path := range own.Unset {
			unset = unset.with(path)
		}
		if _, cancelled := unset["kind"]; !cancelled {
			part.Kind = cmp.Or(own.Kind, v.Defaults.Kind)
		}
		part.Kind = cmp.Or(part.Kind, naming.Deployment)
		if defaults[part.Kind] == nil {
			defaults[part.Kind] = v.Defaults.defaultsFor(part.Kind)
		}
		if part.Kind == naming.Job && (own.Migration || v.Defaults.Migration) {
			unset = unset.with([]string{"envChangeTrigger"})
		}
		if hasDefaults {
			inheritValue(reflect.ValueOf(&part).Elem(), reflect.ValueOf(defaults[part.Kind]).Elem(), unset)
			part.Newer = inheritNewer(own, defaults[part.Kind], unset)
		}
	}
	return merged
}

func (v *Values) inherits(p *Part) bool {
	return p != nil && *cmp.Or(p.Inherit, v.Defaults.Inherit, new(true))
}

// defaultsFor returns the defaults p, less what the kind has no use for and what no part inherits.
func (p *Part) defaultsFor(kind naming.Kind) *Part {
	skipped, batch := unset{"kind": nil, "selector": nil}, kind == naming.Job || kind == naming.CronJob
	skip := func(when bool, paths ...string) {
		for i := 0; when && i < len(paths); i++ {
			skipped.with(strings.Split(paths[i], "."))
		}
	}
	// A server's probes would kill a job that serves nothing, and its Services would have nothing behind them.
	skip(batch, "livenessProbe", "readinessProbe", "startupProbe", "service", "services")
	skip(kind == naming.DaemonSet, "pdb") // most budgets need a replica count
	skip(kind == naming.Job || kind == naming.DaemonSet, "stopBeforeUpgrade")
	skip(p.Pod != nil && batch == (p.Pod.RestartPolicy == "Always"), "pod.restartPolicy")
	skip(!batch, "pod.activeDeadlineSeconds")
	for _, f := range fields.Foreign(p, string(kind)) {
		skip(true, f.Path)
	}
	for key, volume := range p.Volumes {
		if volume != nil && volume.ClaimTemplate != nil && kind != naming.StatefulSet {
			skipped.with([]string{"volumes", key})
		}
	}
	var usable Part
	inheritValue(reflect.ValueOf(&usable).Elem(), reflect.ValueOf(p).Elem(), skipped)
	usable.Unset, usable.Newer = nil, inheritNewer(new(Part), p, skipped)
	return &usable
}

// inheritValue fills own in from base. Own is a copy that may be set, but what it points to is the caller's, so
// maps and pointers are copied before they are filled in.
func inheritValue(own, base reflect.Value, u unset) {
	switch {
	case base.IsZero():
	case len(u) == 0 && own.IsZero():
		own.Set(base)
	case own.Kind() == reflect.Pointer && own.Type().Elem().Kind() == reflect.Struct:
		target := reflect.New(own.Type().Elem())
		if !own.IsNil() {
			target.Elem().Set(own.Elem())
		}
		own.Set(target)
		inheritValue(target.Elem(), base.Elem(), u)
	case own.Kind() == reflect.Struct && !fields.Of(own.Type()).Opaque:
		inheritStruct(own, base, u)
	case own.Kind() == reflect.Map:
		inheritMap(own, base, u)
	}
}

func inheritStruct(own, base reflect.Value, u unset) {
	if y, ok := own.Addr().Interface().(yielder); ok && !own.IsZero() {
		base = copyOf(base)
		base.Addr().Interface().(yielder).yieldTo(y)
	}
	for i := range own.NumField() {
		if base.Field(i).IsZero() {
			continue
		}
		below, inherits := u, true
		if len(u) > 0 {
			if name := fields.Name(own.Type().Field(i)); name != "" && name != "-" {
				below, inherits = u.at(name)
			}
		}
		if inherits {
			inheritValue(own.Field(i), base.Field(i), below)
		}
	}
}

func inheritMap(own, base reflect.Value, u unset) {
	merged := reflect.MakeMapWithSize(own.Type(), own.Len()+base.Len())
	for key, entry := range own.Seq2() {
		merged.SetMapIndex(key, entry)
	}
	ownList := isListable(own.Type().Elem()) && len(listedKeys(own)) > 0
	for key, inherited := range base.Seq2() {
		below, inherits := u.at(key.String())
		entry := own.MapIndex(key)
		switch {
		case !inherits || ownList && position(inherited) > 0: // a list replaces a list
			continue
		case !entry.IsValid():
			entry = reflect.Zero(inherited.Type())
		case entry.IsZero(): // being there, it is a value: "", or a nil that cancels
			continue
		}
		entry = copyOf(entry)
		inheritValue(entry, inherited, below)
		merged.SetMapIndex(key, entry)
	}
	own.Set(merged)
}

func copyOf(v reflect.Value) reflect.Value {
	c := reflect.New(v.Type()).Elem()
	c.Set(v)
	return c
}
