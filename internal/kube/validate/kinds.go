package validate

import (
	"reflect"
	"strings"
	"sync"

	appsv1 "k8s.io/api/apps/v1"
	autoscalingv2 "k8s.io/api/autoscaling/v2"
	batchv1 "k8s.io/api/batch/v1"
	corev1 "k8s.io/api/core/v1"
	networkingv1 "k8s.io/api/networking/v1"
	policyv1 "k8s.io/api/policy/v1"
	rbacv1 "k8s.io/api/rbac/v1"
	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/kube"
)

// kindRules has the rules of one kind, beyond those for metadata.
type kindRules struct {
	kind  kube.Kind
	of    reflect.Type
	check func(checker, runtime.Object) fault.List
}

// row gives the rules of a kind that is written as Job.batch.
func row[T any](groupKind string, check func(checker, *T) fault.List) kindRules {
	kind, group, _ := strings.Cut(groupKind, ".")
	return kindRules{kube.KindOf(group, kind), reflect.TypeFor[T](), func(c checker, o runtime.Object) fault.List { return check(c, any(o).(*T)) }}
}

// spec is row for a kind whose rules are all about its field Spec.
func spec[T, Spec any](groupKind string, check func(checker, *Spec) fault.List) kindRules {
	field, _ := reflect.TypeFor[T]().FieldByName("Spec")
	return row(groupKind, func(c checker, o *T) fault.List {
		return at(check(c, reflect.ValueOf(o).Elem().Field(field.Index[0]).Addr().Interface().(*Spec)), "spec")
	})
}

var kinds = sync.OnceValue(func() []kindRules {
	const rbac, admission = ".rbac.authorization.k8s.io", ".admissionregistration.k8s.io"
	return []kindRules{
		spec[appsv1.Deployment]("Deployment.apps", checker.deploymentSpec),
		spec[appsv1.DaemonSet]("DaemonSet.apps", checker.daemonSetSpec),
		spec[appsv1.StatefulSet]("StatefulSet.apps", checker.statefulSetSpec),
		spec[appsv1.ReplicaSet]("ReplicaSet.apps", checker.replicaSetSpec),
		spec[corev1.ReplicationController]("ReplicationController", checker.replicationControllerSpec),
		row("Job.batch", checker.job),
		row("CronJob.batch", checker.cronJob),
		row("Pod", checker.barePod),
		row("PodTemplate", checker.bareTemplate),
		spec[autoscalingv2.HorizontalPodAutoscaler]("HorizontalPodAutoscaler.autoscaling", checker.hpaSpec),
		spec[policyv1.PodDisruptionBudget]("PodDisruptionBudget.policy", checker.pdbSpec),
		spec[corev1.Service]("Service", checker.serviceSpec),
		row("Endpoints", checker.endpoints),
		spec[networkingv1.Ingress]("Ingress.networking.k8s.io", checker.ingressSpec),
		spec[networkingv1.IngressClass]("IngressClass.networking.k8s.io", checker.ingressClassSpec),
		spec[networkingv1.NetworkPolicy]("NetworkPolicy.networking.k8s.io", checker.networkPolicySpec),
		row("ConfigMap", checker.configMap),
		row("Secret", checker.secret),
		spec[corev1.PersistentVolumeClaim]("PersistentVolumeClaim", checker.claimSpec),
		spec[corev1.PersistentVolume]("PersistentVolume", checker.persistentVolumeSpec),
		row("StorageClass.storage.k8s.io", checker.storageClass),
		spec[corev1.ResourceQuota]("ResourceQuota", checker.quotaSpec),
		spec[corev1.LimitRange]("LimitRange", checker.limitRangeSpec),
		row("PriorityClass.scheduling.k8s.io", checker.priorityClass),
		row("Role"+rbac, func(_ checker, o *rbacv1.Role) fault.List { return role(o.Rules, nil, true) }),
		row("ClusterRole"+rbac, func(_ checker, o *rbacv1.ClusterRole) fault.List { return role(o.Rules, o.AggregationRule, false) }),
		row("RoleBinding"+rbac, func(_ checker, o *rbacv1.RoleBinding) fault.List { return binding(&o.RoleRef, o.Subjects, true) }),
		row("ClusterRoleBinding"+rbac, func(_ checker, o *rbacv1.ClusterRoleBinding) fault.List {
			return binding(&o.RoleRef, o.Subjects, false)
		}),
		row("MutatingWebhookConfiguration"+admission, checker.webhooks),
		row("ValidatingWebhookConfiguration"+admission, checker.webhooks),
	}
})

// object puts a typed object through the rules of its kind. A kind with no row has only those for metadata.
func (c checker) object(object runtime.Object) fault.List {
	if job, ok := object.(*batchv1.Job); ok { // whose metadata depends on its spec
		return c.job(job)
	}
	meta, t := object.(metav1.ObjectMetaAccessor).GetObjectMeta().(*metav1.ObjectMeta), reflect.TypeOf(object).Elem()
	all := kinds()
	for i := range all {
		if all[i].of == t {
			return append(c.objectMeta(all[i].kind, meta), all[i].check(c, object)...)
		}
	}
	gvk := object.GetObjectKind().GroupVersionKind()
	return c.objectMeta(kube.KindOf(gvk.Group, gvk.Kind), meta)
}
