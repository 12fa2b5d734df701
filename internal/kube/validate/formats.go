package validate

import (
	"net/netip"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/apimachinery/pkg/util/intstr"
	netutils "k8s.io/utils/net"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/kube"
	"github.com/nameplate/nameplate/internal/syntax"
)

// format refuses text that is not what it must be.
func format(valid bool, text, what, fix string) fault.List {
	switch {
	case valid:
		return nil
	case text == "":
		return required(text)
	}
	return fault.Here(quote(text)+" is not "+what, fix)
}

// only reports whether text has nothing but ASCII letters, digits and the extra characters.
func only(text, extra string) bool {
	for i := range len(text) {
		if !syntax.Alphanumeric(rune(text[i])) && strings.IndexByte(extra, text[i]) < 0 {
			return false
		}
	}
	return true
}

// dnsLabel checks the name of a container, a volume, a namespace or the port of a Service.
func dnsLabel(text string) fault.List {
	return format(syntax.DNSLabel(text), text, "a valid name", "use at most 63 lower-case letters, digits and inner hyphens")
}

func subdomain(text string) fault.List {
	return format(syntax.DNSSubdomain(text), text, "a valid name", "use at most 253 lower-case letters, digits, and inner hyphens and dots")
}

// segment is a name that only has to fit in a URL path, such as a Role's.
func segment(text string) fault.List {
	valid := text != "" && text != "." && text != ".." && !strings.ContainsAny(text, "/%")
	return format(valid, text, "a valid name", "use a name with no / or %, other than . and ..")
}

const qualifiedNameFix = "use at most 63 letters, digits, and inner - _ and ., after an optional prefix such as example.com/"

func qualifiedName[T ~string](text T) fault.List {
	return format(syntax.LabelKey(string(text)), string(text), "a valid key", qualifiedNameFix)
}

func labelValue(text string) fault.List {
	return format(syntax.LabelValue(text), text, "a valid label value", "use at most 63 letters, digits, and inner - _ and .")
}

// dataKey does not show the key: a line of an env file typed in its place holds the value too.
func dataKey(key string) fault.List {
	valid := key != "" && len(key) <= syntax.MaxSubdomain && only(key, "-_.") && key != "." && !strings.HasPrefix(key, "..")
	return refuse(!valid, "this is not a valid key of a ConfigMap or Secret", "use 1 to 253 letters, digits, - _ and ., not starting with ..")
}

func portNumber[T integer](number T) fault.List { return between(number, 1, 65535) }

// portName checks the name of a container's port.
func portName(name string) fault.List {
	valid := len(name) <= 15 && syntax.Word(name) && !strings.Contains(name, "--") &&
		strings.ContainsFunc(name, func(r rune) bool { return r >= 'a' })
	return format(valid, name, "a valid port name", "use at most 15 lower-case letters, digits and single inner hyphens, with a letter among them; a number takes no quotes")
}

func port(value intstr.IntOrString) fault.List {
	if value.Type == intstr.String {
		return portName(value.StrVal)
	}
	return portNumber(value.IntVal)
}

func protocol(value corev1.Protocol) fault.List {
	return optionalEnum(value, corev1.ProtocolTCP, corev1.ProtocolUDP, corev1.ProtocolSCTP)
}

func (c checker) ipAddress(text string) fault.List {
	address, err := netip.ParseAddr(text)
	if err == nil && address.Zone() == "" && !address.Is4In6() {
		return nil
	}
	return first(format(netutils.ParseIPSloppy(text) != nil, text, "an IP address", "write it like 10.0.0.1 or 2001:db8::1"),
		c.in(kube.Since(36), format(false, text, "in the standard form", "write IPv4 with no leading zeros and no ::ffff:")))
}

func (c checker) cidr(text string) fault.List {
	prefix, err := netip.ParsePrefix(text)
	if err == nil && prefix == prefix.Masked() && !prefix.Addr().Is4In6() {
		return nil
	}
	_, network, err := netutils.ParseCIDRSloppy(text)
	if err != nil {
		return format(false, text, "an address range", "write it like 10.0.0.0/8, or 10.0.0.1/32 for one address")
	}
	return c.in(kube.Since(36), format(false, text, "in the standard form", "write "+network.String()+", or /32 or /128 for one address"))
}

func noBacksteps(path string) fault.List {
	for element := range strings.SplitSeq(path, "/") {
		if element == ".." {
			return fault.Here(quote(path)+" has a .. element", "write the path without it")
		}
	}
	return nil
}

func relativePath(path string) fault.List {
	if strings.HasPrefix(path, "/") {
		return fault.Here(quote(path)+" is not a relative path", "remove the leading /")
	}
	return noBacksteps(path)
}

func absolutePath(path string) fault.List {
	return format(strings.HasPrefix(path, "/"), path, "an absolute path", "start it with /")
}

// filePath is the path of a file that the kubelet writes into a volume. It keeps names that start with .. for itself.
func filePath(path string) fault.List {
	if path == "" || strings.HasPrefix(path, "..") {
		return format(false, path, "a path inside the volume", "do not start it with ..")
	}
	return relativePath(path)
}

func fileMode(mode int32) fault.List {
	return refuse(mode < 0 || mode > 0o777, "the file mode is out of range", "use 0 to 0777, and write octal with a leading 0, as in 0644")
}
