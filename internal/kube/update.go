package kube

import (
	"fmt"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/nameplate/nameplate/internal/kube/nested"
)

// The ways out that several rules share.
const (
	recreate     = "change it back, give the object a new name, or delete the object before the upgrade"
	keepSelector = "keep the old selector (in nameplate values, pin it with the part's selector key), give the workload a new name, or delete it before the upgrade"
	orphan       = "change it back, or run `kubectl delete statefulset --cascade=orphan` on it before the upgrade, which keeps its pods and claims; claims that exist never follow their template"
	newJob       = "give the Job a new name, or delete it before the upgrade; either way it runs again"
	newClaim     = "change it back, or add a claim with a new name and copy the data into it"
)

// review collects in an Update what the server refuses in it.
type review struct {
	*Update
	*asVersion
	old, next *Manifest
	// alone is what creating next stores.
	alone Fields
}

// checkUpdate follows the Validate…Update functions in pkg/apis/*/validation of Kubernetes.
func (u *review) checkUpdate(kind string) {
	switch kind {
	case "Deployment":
		u.immutable(keepSelector, "spec.selector")
		u.leftoverStrategy("strategy", "Recreate", "rollingUpdate: {maxSurge: 25%, maxUnavailable: 25%}")
	case "DaemonSet", "ReplicaSet":
		u.immutable(keepSelector, "spec.selector")
	case "StatefulSet":
		u.immutable(keepSelector, "spec.selector")
		u.immutable(orphan, "spec.serviceName", "spec.podManagementPolicy", "spec.volumeClaimTemplates")
		u.leftoverStrategy("updateStrategy", "OnDelete", "rollingUpdate: {partition: 0}")
	case "Job":
		u.immutable(newJob, "spec.selector", "spec.completionMode", "spec.podFailurePolicy", "spec.backoffLimitPerIndex", "spec.successPolicy", "spec.managedBy")
		u.jobTemplate()
		u.jobCompletions()
	case "Pod":
		u.podSpec()
	case "Service":
		u.serviceAddress()
		u.serviceFamilies()
		u.loadBalancer()
	case "PersistentVolumeClaim":
		u.immutable(newClaim, "spec.accessModes", "spec.volumeMode", "spec.selector", "spec.dataSource", "spec.dataSourceRef", "spec.resources.limits")
		u.claimBinding()
		u.claimSize()
	case "PersistentVolume":
		u.volumeSource()
	case "ConfigMap":
		u.immutableData("binaryData")
	case "Secret":
		u.immutable(recreate, "type")
		u.immutableData("data")
	case "ServiceAccount":
		u.namelessSecret()
	case "RoleBinding", "ClusterRoleBinding":
		u.immutable(recreate, "roleRef")
	case "ResourceQuota":
		u.quotaScopes()
	case "CustomResourceDefinition":
		u.immutable("change it back; deleting the definition would delete every object of its kind", "spec.group", "spec.scope", "spec.names.kind", "spec.names.plural")
		u.storedVersions()
	case "CSIDriver":
		u.immutable(recreate, "spec.attachRequired", "spec.volumeLifecycleModes")
	case "EndpointSlice":
		u.immutable(recreate, "addressType")
	case "IngressClass":
		u.immutable(recreate, "spec.controller")
	case "PriorityClass":
		u.immutable(recreate, "value", "preemptionPolicy")
	case "RuntimeClass":
		u.immutable(recreate, "handler")
	case "StorageClass":
		u.immutable(recreate, "provisioner", "parameters", "reclaimPolicy", "volumeBindingMode")
		if !u.in(Since(36)) {
			u.forbidEmpty("parameters")
		}
	case "VolumeAttributesClass":
		u.immutable(recreate, "driverName", "parameters")
	}
}

func (u *review) refuse(paths []string, problem, fix string) {
	u.Refusals.Add(nil, problem, fix)
	u.Refused = append(u.Refused, paths...)
}

// forbid refuses the differences, if there are any. The problem follows their paths.
func (u *review) forbid(found Differences, problem, fix string) {
	if len(found) > 0 {
		u.refuse(found.Paths(), List(found.Paths())+" "+problem, fix)
	}
}

func (u *review) immutable(fix string, paths ...string) {
	u.forbid(u.Changed.Under(paths...).Significant(), "cannot change", fix)
}

func (u *review) caveat(format string, args ...any) {
	u.Caveats = append(u.Caveats, fmt.Sprintf(format, args...))
}

// List joins the first few items for a message.
func List(items []string) string {
	const most = 3
	switch n := len(items); {
	case n > most+1:
		return strings.Join(items[:most], ", ") + " and " + strconv.Itoa(n-most) + " more"
	case n > 1:
		return strings.Join(items[:n-1], ", ") + " and " + items[n-1]
	}
	return strings.Join(items, "")
}

// checkUnowned is for an old manifest with nothing but a name. The server records no manager for that, and at the
// next apply gives the object's defaults to one named before-first-apply.
func (u *review) checkUnowned(merged Fields) {
	if len(u.old.Written) == 1 && len(nested.Map(u.old.Written, "metadata")) == 1 && u.Refusals == nil {
		conflicts := diff(u.next.root, u.Before, merged).Where(func(d Difference) bool { return d.Old != nil })
		u.forbid(conflicts, "would conflict with the server's default, as the old manifest sets no field", "first apply the old manifest with a label, or force conflicts")
	}
}

// leftoverStrategy finds rolling parameters that the server defaulted, and that no apply can remove.
func (u *review) leftoverStrategy(field, strategyType, defaults string) {
	strategy := nested.Map(u.After, "spec", field)
	if strategy["type"] == strategyType && strategy["rollingUpdate"] != nil && nested.Value(u.alone, "spec", field, "rollingUpdate") == nil {
		path := "spec." + field + ".rollingUpdate"
		u.refuse([]string{path}, "the server filled in "+path+", keeps it, and refuses it beside type "+strategyType,
			"first apply the old manifest with `"+defaults+"` written out in spec."+field+", so that this upgrade removes it")
	}
}

// immutableData is for a ConfigMap or a Secret, whose base64 values are in bytesField.
func (u *review) immutableData(bytesField string) {
	if True(u.Before, "immutable") {
		u.forbid(u.Changed.Under("data", "binaryData", "immutable"), "cannot change, because the object is immutable", recreate)
		u.forbidEmpty(bytesField)
	}
}

// forbidEmpty is for the few immutable maps that the server compares so strictly that {} differs from the
// nothing that it stores for it.
func (u *review) forbidEmpty(field string) {
	if written, ok := u.next.Written[field].(Fields); ok && len(written) == 0 && u.Before[field] == nil {
		u.refuse([]string{field}, "the server takes "+field+": {} for a change, which it refuses", "leave the field out")
	}
}

// namelessSecret finds the one list item that the server stores and then cannot merge into.
func (u *review) namelessSecret() {
	for secret := range nested.Maps(u.Before, "secrets") {
		if secret["name"] == nil {
			u.refuse([]string{"secrets"}, "the stored object has an item with no name in secrets, so every server-side apply to it fails", "remove that item with `kubectl edit`, and from both manifests")
			return
		}
	}
}

func (u *review) quotaScopes() {
	scopes := func(quota Fields) sets.Set[any] {
		found := sets.New[any]()
		for _, scope := range nested.List(quota, "spec", "scopes") {
			found.Insert(hashable(scope)) // it may be of any type if the API version is not served
		}
		return found
	}
	if !scopes(u.Before).Equal(scopes(u.After)) {
		u.immutable(recreate, "spec.scopes")
	}
}

// storedVersions finds versions of a definition that go away. The server insists on each in which it ever stored objects.
func (u *review) storedVersions() {
	kept := map[string]bool{}
	for version := range nested.Maps(u.After, "spec", "versions") {
		kept[nested.String(version, "name")] = true
	}
	for version := range nested.Maps(u.Before, "spec", "versions") {
		switch name := nested.String(version, "name"); {
		case kept[name]:
		case True(version, "storage"):
			u.refuse([]string{"spec.versions"}, "version "+strconv.Quote(name)+" is removed while objects are stored in it",
				"keep it with storage: false, rewrite the objects, take it out of status.storedVersions, and remove it in a later upgrade")
		default:
			u.caveat("version %q is removed; the server refuses that if it is still in status.storedVersions", name)
		}
	}
}
