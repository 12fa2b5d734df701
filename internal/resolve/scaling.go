package resolve

import (
	"cmp"
	"slices"

	autoscalingv2 "k8s.io/api/autoscaling/v2"
	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"

	"github.com/nameplate/nameplate/internal/kube/graph"
	"github.com/nameplate/nameplate/internal/syntax"
	"github.com/nameplate/nameplate/naming"
	"github.com/nameplate/nameplate/render/values"
)

// child returns an entry that is named after a part, and stands in it at the keys.
func (r *resolver) child(p *part, kind naming.Kind, meta *values.Meta, suffix string, keys ...string) *entry {
	r.spend(objectSize + mapSize) // with its selector or its target
	return &entry{section: partSections()[kind], key: suffix, path: slices.Concat(p.path, keys), meta: meta, part: p, parent: p.entry}
}

func (r *resolver) target(p *part) *Target {
	return &Target{APIVersion: p.group + "/v1", Kind: p.Kind, Name: r.nameOf(p.entry)}
}

// scale hands a part's replica count to the current entry.
func (r *resolver) scale(p *part, by *entry, most int32) {
	if p.scaledBy != nil {
		r.fault("would fight over the replica count with "+p.scaledBy.String(), "keep one of them")
	}
	p.scaledBy, p.mostReplicas = by, most
}

func (r *resolver) buildHPA(p *part) {
	if p.HPA == nil || isOff(p.HPA.Enabled) {
		return
	}
	defer r.leave(r.enter("hpa"))
	spec := p.HPA.HorizontalPodAutoscalerSpec
	use := func(resource corev1.ResourceName, percent *int32) {
		if percent == nil {
			return
		}
		spec.Metrics = append(slices.Clip(spec.Metrics), autoscalingv2.MetricSpec{
			Type: autoscalingv2.ResourceMetricSourceType,
			Resource: &autoscalingv2.ResourceMetricSource{
				Name: resource, Target: autoscalingv2.MetricTarget{Type: autoscalingv2.UtilizationMetricType, AverageUtilization: percent},
			},
		})
	}
	use(corev1.ResourceCPU, p.HPA.CPU)
	use(corev1.ResourceMemory, p.HPA.Memory)
	e := r.child(p, naming.HorizontalPodAutoscaler, &p.HPA.Meta, "", "hpa")
	r.scale(p, e, spec.MaxReplicas)
	r.add(e, &spec).Target = r.target(p)
}

func (r *resolver) buildPDB(p *part) {
	if p.PDB == nil || isOff(p.PDB.Enabled) {
		return
	}
	defer r.leave(r.enter("pdb"))
	spec := p.PDB.PodDisruptionBudgetSpec
	if spec.MinAvailable == nil && spec.MaxUnavailable == nil {
		spec.MaxUnavailable = new(intstr.FromInt32(1))
	}
	r.add(r.child(p, naming.PodDisruptionBudget, &p.PDB.Meta, "", "pdb"), &spec)
}

func (r *resolver) verticalAutoscaler(e *entry, v *values.VerticalPodAutoscaler) {
	o := r.add(e, r.fields(v))
	switch {
	case e.part == nil: // reported
	case e.part.hashed():
		r.fault("cannot point at a Job whose name changes with its content", "give the Job a name, or remove this")
	default:
		o.Target = r.target(e.part)
	}
}

func (r *resolver) scaledObject(e *entry, v *values.ScaledObject) {
	spec := r.fields(v)
	o := r.add(e, spec)
	// KEDA puts its own name and that of its HPA in labels.
	if len(o.Name) > syntax.MaxLabel {
		r.fault("is longer than KEDA takes", "use at most 63 characters", "name")
	} else if len("keda-hpa-"+o.Name) > syntax.MaxLabel {
		if hpa := childMap(childMap(spec, "advanced"), "horizontalPodAutoscalerConfig"); !hasKey(hpa, "name") {
			hpa["name"] = o.Name
		}
	}
	if p := e.part; p != nil {
		if p.Kind != naming.Deployment && p.Kind != naming.StatefulSet {
			r.fault("cannot scale a "+string(p.Kind), "point it at a Deployment or a StatefulSet")
		}
		r.scale(p, e, *cmp.Or(v.MaxReplicaCount, new(int32(graph.KEDAMaxReplicas))))
		o.Target = r.target(p)
	}
}
