package validate

import (
	"net/netip"

	networkingv1 "k8s.io/api/networking/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	netutils "k8s.io/utils/net"

	"github.com/nameplate/nameplate/internal/fault"
)

func (c checker) networkPolicySpec(spec *networkingv1.NetworkPolicySpec) (f fault.List) {
	f.Under(labelSelector(&spec.PodSelector), "podSelector")
	f.Under(atMost(spec.PolicyTypes, 2), "policyTypes")
	f.Under(eachValue(spec.PolicyTypes, func(t networkingv1.PolicyType) fault.List { return enum(t, "Ingress", "Egress") }), "policyTypes")
	f.Under(each(spec.Ingress, func(rule *networkingv1.NetworkPolicyIngressRule) fault.List {
		return c.trafficRule(rule.Ports, "from", rule.From)
	}), "ingress")
	f.Under(each(spec.Egress, func(rule *networkingv1.NetworkPolicyEgressRule) fault.List {
		return c.trafficRule(rule.Ports, "to", rule.To)
	}), "egress")
	return f
}

func (c checker) trafficRule(ports []networkingv1.NetworkPolicyPort, peersField string, peers []networkingv1.NetworkPolicyPeer) (f fault.List) {
	f.Under(each(ports, policyPort), "ports")
	f.Under(each(peers, c.peer), peersField)
	return f
}

func policyPort(p *networkingv1.NetworkPolicyPort) (f fault.List) {
	f.Under(enumIfSet(p.Protocol, "TCP", "UDP", "SCTP"), "protocol")
	f.Under(ifSet(p.Port, port), "port")
	numbered := p.Port != nil && p.Port.Type == intstr.Int
	f.Under(onlyWith(p.EndPort != nil, numbered, "a number for port"), "endPort")
	if numbered && f == nil {
		f.Under(betweenIfSet(p.EndPort, int64(p.Port.IntVal), 65535), "endPort")
	}
	return f
}

func (c checker) peer(p *networkingv1.NetworkPolicyPeer) fault.List {
	f := atLeastOne(member{"podSelector", p.PodSelector != nil}, member{"namespaceSelector", p.NamespaceSelector != nil}, member{"ipBlock", p.IPBlock != nil})
	f.Under(labelSelector(p.PodSelector), "podSelector")
	f.Under(labelSelector(p.NamespaceSelector), "namespaceSelector")
	f.Under(refuse(p.IPBlock != nil && (p.PodSelector != nil || p.NamespaceSelector != nil), "an ipBlock cannot share a peer with a selector", "make it a peer of its own"), "ipBlock")
	f.Under(optional(p.IPBlock, c.ipBlock), "ipBlock")
	return f
}

func (c checker) ipBlock(block *networkingv1.IPBlock) (f fault.List) {
	f.Under(c.cidr(block.CIDR), "cidr")
	whole, _ := sloppyPrefix(block.CIDR)
	f.Under(eachValue(block.Except, func(text string) fault.List {
		part, err := sloppyPrefix(text)
		if err != nil || !whole.IsValid() {
			return c.cidr(text)
		}
		return first(format(whole.Contains(part.Addr()) && part.Bits() > whole.Bits(), text, "a smaller range inside cidr", "narrow it, or remove it"), c.cidr(text))
	}), "except")
	return f
}

// sloppyPrefix reads an address range as the servers before 1.36 do, which take leading zeros.
func sloppyPrefix(text string) (netip.Prefix, error) {
	if prefix, err := netip.ParsePrefix(text); err == nil {
		return prefix, nil
	}
	_, network, err := netutils.ParseCIDRSloppy(text)
	if err != nil {
		return netip.Prefix{}, err
	}
	return netip.ParsePrefix(network.String())
}
