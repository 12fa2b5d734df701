package kube

import (
	"maps"
	"strings"

	"k8s.io/apimachinery/pkg/util/sets"

	"github.com/nameplate/nameplate/internal/kube/nested"
)

func targetPort(_ *decoder, port Fields) {
	if target := port["targetPort"]; target == nil || target == "" || target == int64(0) {
		Set(port, port["port"], "targetPort")
	}
}

// service is the spec of a Service. Its type decides which fields it has.
type service Fields

func (s service) is(serviceType string) bool { return s["type"] == serviceType }
func (s service) hasClusterIP() bool         { return s != nil && !s.is("ExternalName") }
func (s service) hasNodePorts() bool         { return s.is("NodePort") || s.is("LoadBalancer") }
func (s service) isExternal() bool {
	return s.hasNodePorts() || s.is("ClusterIP") && s["externalIPs"] != nil
}

func (s service) hasHealthCheck() bool {
	return s.is("LoadBalancer") && s["externalTrafficPolicy"] == "Local"
}

func serviceDefaults(_ *decoder, spec Fields) {
	s := service(spec)
	if s["sessionAffinity"] == "ClientIP" {
		setDefault(s, int64(10800), "sessionAffinityConfig", "clientIP", "timeoutSeconds")
	} else {
		delete(s, "sessionAffinityConfig")
	}
	if s.isExternal() {
		setDefault(s, "Cluster", "externalTrafficPolicy")
	}
	if s.hasClusterIP() {
		setDefault(s, "Cluster", "internalTrafficPolicy")
	} else {
		delete(s, "internalTrafficPolicy")
	}
	if s.is("LoadBalancer") {
		setDefault(s, true, "allocateLoadBalancerNodePorts")
	}
}

// admitService follows pkg/registry/core/service of Kubernetes, for a cluster whose one IP family is IPv4.
func admitService(before, object Fields) {
	old, next := service(nested.Map(before, "spec")), service(maps.Clone(nested.Map(object, "spec")))
	if next == nil {
		return
	}
	object["spec"] = Fields(next)
	next.dropTypeDependentFields(old)
	if next.hasClusterIP() {
		next.allocateAddress(old)
	}
	if next.hasNodePorts() {
		next.allocateNodePorts(old)
	}
	if next.hasHealthCheck() {
		setDefault(next, old["healthCheckNodePort"], "healthCheckNodePort")
		setDefault(next, Allocated, "healthCheckNodePort")
	}
}

// dropTypeDependentFields clears the fields that only the old type had, unless the manifest changes them.
func (s service) dropTypeDependentFields(old service) {
	drop := func(lost bool, names ...string) {
		for _, name := range names {
			if lost && Equal(s[name], old[name]) {
				delete(s, name)
			}
		}
	}
	drop(!s.hasClusterIP(), "clusterIP", "clusterIPs", "ipFamilies", "ipFamilyPolicy")
	drop(!s.hasHealthCheck(), "healthCheckNodePort")
	drop(!s.is("LoadBalancer"), "allocateLoadBalancerNodePorts", "loadBalancerClass")
	drop(!s.isExternal(), "externalTrafficPolicy")
	if old.hasNodePorts() && !s.hasNodePorts() && old.nodePorts().IsSuperset(s.nodePorts()) {
		editItems(s, func(port Fields) { delete(port, "nodePort") }, "ports")
	}
}

func (s service) nodePorts() sets.Set[int64] {
	ports := sets.New[int64]()
	for port := range nested.Maps(s, "ports") {
		if number := Int(port, "nodePort"); number != 0 {
			ports.Insert(number)
		}
	}
	return ports
}

func (s service) allocateAddress(old service) {
	if !old.hasClusterIP() {
		old = nil
	}
	setDefault(s, old["clusterIP"], "clusterIP")
	setDefault(s, Allocated, "clusterIP")
	setDefault(s, old["clusterIPs"], "clusterIPs")
	if s["clusterIPs"] == nil || !Equal(s["clusterIP"], old["clusterIP"]) && Equal(s["clusterIPs"], old["clusterIPs"]) {
		s["clusterIPs"] = []any{s["clusterIP"]}
	}

	everyFamily := s["clusterIP"] == "None" && s["selector"] == nil
	setDefault(s, old["ipFamilyPolicy"], "ipFamilyPolicy")
	if everyFamily {
		setDefault(s, "RequireDualStack", "ipFamilyPolicy")
	}
	setDefault(s, "SingleStack", "ipFamilyPolicy")

	if strings.Contains(nested.String(s, "clusterIP"), ":") {
		setDefault(s, []any{"IPv6"}, "ipFamilies")
	}
	setDefault(s, []any{"IPv4"}, "ipFamilies")
	families := nested.List(s, "ipFamilies")
	switch single := s["ipFamilyPolicy"] == "SingleStack"; {
	case single && len(families) > 1 && Equal(families, old["ipFamilies"]):
		s["ipFamilies"] = families[:1]
	case !single && everyFamily && len(families) == 1 && families[0] == "IPv6":
		s["ipFamilies"] = []any{"IPv6", "IPv4"}
	case !single && everyFamily && len(families) == 1:
		s["ipFamilies"] = []any{"IPv4", "IPv6"}
	}
}

// allocateNodePorts gives a port without a node port the one that the port of its name had, if that is free.
func (s service) allocateNodePorts(old service) {
	allocates := func(s service) bool { return s["allocateLoadBalancerNodePorts"] != false }
	had := map[string]any{}
	taken := s.nodePorts()
	for port := range nested.Maps(old, "ports") {
		if !taken.Has(Int(port, "nodePort")) && allocates(old) && allocates(s) {
			had[nested.String(port, "name")] = port["nodePort"]
		}
	}
	editItems(s, func(port Fields) {
		setDefault(port, had[nested.String(port, "name")], "nodePort")
		if allocates(s) {
			setDefault(port, Allocated, "nodePort")
		}
	}, "ports")
}
