package validate

import (
	"math"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/kube"
)

// pod is a PodSpec with the names that its containers may refer to.
type pod struct {
	*corev1.PodSpec
	checker
	volumes set[string]
	claims  set[string] // of resources
}

func (c checker) barePod(o *corev1.Pod) fault.List {
	f := append(at(podAnnotations(o.Annotations, &o.Spec), "metadata", "annotations"), at(c.podSpec(&o.Spec, nil), "spec")...)
	f.Under(c.in(kube.Before(37), each(o.Spec.Volumes, func(v *corev1.Volume) fault.List {
		return at(refuse(v.Image != nil && v.Image.Reference == "", "an image is required", "set one"), "image", "reference")
	})), "spec", "volumes")
	return f
}

func (c checker) bareTemplate(o *corev1.PodTemplate) fault.List {
	return podTemplate(&o.Template, c.podSpec(&o.Template.Spec, nil))
}

// podTemplate checks a workload's template, whose spec has the given faults. Paths start with template.
func podTemplate(template *corev1.PodTemplateSpec, spec fault.List) (f fault.List) {
	f.Under(metadata(&template.ObjectMeta), "template", "metadata")
	f.Under(podAnnotations(template.Annotations, &template.Spec), "template", "metadata", "annotations")
	f.Under(spec, "template", "spec")
	return f
}

// podSpec checks a pod, whose containers may also mount a StatefulSet's claim templates.
func (c checker) podSpec(spec *corev1.PodSpec, claims []corev1.PersistentVolumeClaim) (f fault.List) {
	p := pod{PodSpec: spec, checker: c}
	var replaced set[string] // a claim template takes the place of a volume of its name
	for i := range claims {
		replaced.add(claims[i].Name)
		p.volumes.add(claims[i].Name)
	}
	f.Under(each(spec.Volumes, func(v *corev1.Volume) fault.List {
		if replaced.has(v.Name) {
			return nil
		}
		return append(c.volume(v), p.volumes.claim(v.Name, "volume name", "name")...)
	}), "volumes")
	f.Under(each(spec.ResourceClaims, func(claim *corev1.PodResourceClaim) fault.List {
		return append(podResourceClaim(claim), p.claims.claim(claim.Name, "claim name", "name")...)
	}), "resourceClaims")
	f.Under(p.containers())
	f.Under(podSettings(spec))
	f.Under(c.podSecurity(spec))
	f.Under(c.podNetwork(spec))
	f.Under(c.podScheduling(spec))
	f.Under(c.podResources(spec))
	return f
}

func (p *pod) containers() (f fault.List) {
	var names set[string]
	var hostPorts set[hostPort]
	f.Under(nonEmpty(p.Containers), "containers")
	f.Under(each(p.Containers, func(c *corev1.Container) fault.List {
		return slices.Concat(names.claim(c.Name, "container name", "name"), p.container(c, &hostPorts), p.probesAndHooks(c),
			at(p.newIn(34, c.RestartPolicy != nil), "restartPolicy"))
	}), "containers")
	f.Under(each(p.InitContainers, func(c *corev1.Container) fault.List {
		return append(names.claim(c.Name, "container name", "name"), p.initContainer(c)...)
	}), "initContainers")
	f.Under(refuse(len(p.EphemeralContainers) > 0, "a pod template cannot have ephemeral containers", "use sidecars, or kubectl debug"), "ephemeralContainers")
	return f
}

func podSettings(spec *corev1.PodSpec) (f fault.List) {
	f.Under(optionalEnum(spec.RestartPolicy, corev1.RestartPolicyAlways, corev1.RestartPolicyOnFailure, corev1.RestartPolicyNever), "restartPolicy")
	f.Under(betweenIfSet(spec.ActiveDeadlineSeconds, 1, math.MaxInt32), "activeDeadlineSeconds")
	f.Under(optional(spec.ServiceAccountName, subdomain), "serviceAccountName")
	if spec.ServiceAccountName == "" {
		f.Under(optional(spec.DeprecatedServiceAccount, subdomain), "serviceAccount")
	}
	f.Under(ifSet(spec.RuntimeClassName, subdomain), "runtimeClassName")
	f.Under(unique(spec.ImagePullSecrets, "name", "Secret", func(r *corev1.LocalObjectReference) [2]string { return [2]string{"secret", r.Name} }), "imagePullSecrets")
	f.Under(each(spec.ReadinessGates, func(gate *corev1.PodReadinessGate) fault.List {
		return at(qualifiedName(gate.ConditionType), "conditionType")
	}), "readinessGates")
	return f
}

func podResourceClaim(claim *corev1.PodResourceClaim) fault.List {
	f := exactlyOne(member{"resourceClaimName", claim.ResourceClaimName != nil}, member{"resourceClaimTemplateName", claim.ResourceClaimTemplateName != nil})
	f.Under(dnsLabel(claim.Name), "name")
	f.Under(ifSet(claim.ResourceClaimName, subdomain), "resourceClaimName")
	f.Under(ifSet(claim.ResourceClaimTemplateName, subdomain), "resourceClaimTemplateName")
	return f
}

// hasContainer reports whether a pod has a container or an init container of that name.
func hasContainer(spec *corev1.PodSpec, name string) bool {
	named := func(c corev1.Container) bool { return c.Name == name }
	return slices.ContainsFunc(spec.Containers, named) || slices.ContainsFunc(spec.InitContainers, named)
}

// missing refuses a reference to something that the pod does not have.
func missing(found bool, what, name string) fault.List {
	if found {
		return nil
	}
	return fault.Here("the pod has no "+what+" "+quote(name), "add it, or correct the name")
}
