package validate

import (
	"fmt"
	"slices"
	"strings"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/kube"
	"github.com/nameplate/nameplate/internal/syntax"
)

// Name checks a name for an object of a kind that values make or refer to.
func (r Rules) Name(kind, name string) fault.List {
	known := kube.KindOf("", kind)
	if i := slices.IndexFunc(kinds(), func(k kindRules) bool { return k.kind.Kind == kind }); i >= 0 {
		known = kinds()[i].kind
	}
	return r.judge(func(c checker) fault.List { return c.name(known, name) }).Faults()
}

func (c checker) name(kind kube.Kind, name string) (f fault.List) {
	switch {
	case kind.NameFormat == kube.ServiceName:
		f = c.serviceName(name)
	case kind.NameFormat == kube.DNSLabel:
		f = dnsLabel(name)
	case kind.NameFormat == kube.Subdomain && !strings.HasSuffix(kind.Group, ".openshift.io"): // whose own server has other rules
		f = subdomain(name)
	default:
		f = segment(name)
	}
	const cut = 242 // of a Deployment's name, in those of its ReplicaSets
	switch {
	case f != nil:
		return f
	case kind.MaxName != 0 && kind.Is("Job", "CronJob"):
		return noLongerThan(kind.MaxName, name, "the name is too long for its kind")
	case kind.MaxName != 0:
		return c.neverWorks(noLongerThan(kind.MaxName, name, "no pod is made, since the name is too long once a revision's hash is added"))
	case kind.Kind == "Deployment" && len(name) > cut && name[cut-1] == '.':
		return c.neverWorks(noLongerThan(cut-1, name, "no pod is made, since the names of its ReplicaSets are cut just after a dot"))
	}
	return nil
}

func (c checker) serviceName(name string) fault.List {
	return first(dnsLabel(name), c.in(kube.Before(36), format(syntax.ServiceName(name), name, "a valid Service name", "start it with a letter")))
}

func noLongerThan(limit int, name, problem string) fault.List {
	if len(name) <= limit {
		return nil
	}
	return fault.Here(problem, fmt.Sprintf("shorten it from %d characters to %d", len(name), limit))
}
