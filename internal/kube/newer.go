package kube

import (
	"reflect"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/yaml/fields"
)

// apiTypesOf has, for the types of package values, the types of the API whose fields they take.
var apiTypesOf = map[string][]string{
	"Part":         {"core.v1.Container"},
	"Sidecar":      {"core.v1.Container"},
	"Volume":       {"core.v1.Volume", "core.v1.VolumeMount", "core.v1.ConfigMapVolumeSource"},
	"Mount":        {"core.v1.VolumeMount"},
	"Projected":    {"core.v1.ProjectedVolumeSource"},
	"Projection":   {"core.v1.VolumeProjection"},
	"Service":      {"core.v1.ServiceSpec"},
	"HPA":          {"autoscaling.v2.HorizontalPodAutoscalerSpec"},
	"PDB":          {"policy.v1.PodDisruptionBudgetSpec"},
	"WorkloadSpec": {"apps.v1.DeploymentSpec", "apps.v1.StatefulSetSpec", "apps.v1.DaemonSetSpec", "batch.v1.JobSpec", "batch.v1.CronJobSpec"},
}

// NewerFields gives the fields that only some versions have, and that a struct of the linked API or of package
// values lacks.
func NewerFields(goType reflect.Type) map[string]Field {
	var types []*Type
	if !fields.IsValuesType(goType) {
		types = append(types, TypeOf(goType))
	} else {
		for _, name := range apiTypesOf[goType.Name()] {
			types = append(types, builtins().named(name))
		}
	}
	newer := map[string]Field{}
	for _, t := range types {
		if t == nil {
			continue
		}
		for name, f := range t.Fields {
			if f.Has != AllVersions && fields.Of(goType).ByName[name] == nil {
				newer[name] = f
			}
		}
	}
	return newer
}

// SurelyKept reports whether all these versions keep every field that is set in a value of the linked types. It spares
// most values the conversion that [Type.Check] needs.
func (t *Type) SurelyKept(v reflect.Value, in Versions) bool {
	switch v = reflect.Indirect(v); {
	case v.Kind() == reflect.Slice && t.Form == ListForm:
		for i := range v.Len() {
			if !t.Item.SurelyKept(v.Index(i), in) {
				return false
			}
		}
	case v.Kind() == reflect.Struct && t.Form == StructForm:
		for _, linked := range fields.Of(v.Type()).Fields {
			if value := v.FieldByIndex(linked.Index); !value.IsZero() {
				if f := t.Fields[linked.Name]; f.Keeps&in != in || f.droppedIn != nil || !f.Type.SurelyKept(value, in) {
					return false
				}
			}
		}
	}
	return true
}

// An Addition is a newer field of an object, with its value. No template can write it, as the linked types lack it.
type Addition struct {
	// Path leads to it from the top of the object. The step to an item of a list also has as its Key the first of
	// the [ItemKeys] that the item has.
	Path  fault.Path
	Value any
}

// ItemKeys are the fields that tell the items of a list apart, the surest first.
var ItemKeys = [...]string{"mountPath", "name"}
