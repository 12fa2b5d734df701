package validate

import (
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/syntax"
)

// Text checks a string field of a custom resource by the name of its rule. These are the forms that
// the schemas of the operators' CRDs ask for, and that stay the same from one version to the next.
func Text(rule, text string) fault.List {
	switch rule {
	case "namespace":
		return dnsLabel(text)
	case "name":
		return subdomain(text)
	case "hostname":
		return hostname(text)
	case "path": // of an HTTPRoute's match that is no regular expression
		return slices.Concat(absolutePath(text), cleanPath(text),
			format(only(text, "-/._~!$&'()*+,;=:@%"), text, "the path of a URL", "percent-encode its other characters, and leave out ? and #"))
	case "grpcService", "grpcMethod":
		return grpcName(text, rule == "grpcService")
	case "kind":
		valid := len(text) <= syntax.MaxLabel && syntax.ServiceName(strings.ToLower(text))
		return format(valid, text, "a kind", "write it like Service")
	case "alias":
		return format(only(text, "-._") && strings.IndexAny(text, "-._") != 0, text, "an alias", "use letters, digits, - . and _, starting with a letter or digit")
	case "key":
		return dataKey(text)
	case "header": // not shown, as in httpHeader
		return refuse(len(text) > 256 || !only(text, "!#$%&'*+-.^_`|~"), "this is not a valid name", "use at most 256 letters, digits and hyphens")
	case "proxy": // not shown, since a URL may hold a password
		scheme, rest, _ := strings.Cut(text, "://")
		return refuse(rest == "" || enum(scheme, "http", "https", "socks5") != nil, "this is not the URL of a proxy", "start it with http://, https:// or socks5://")
	case "duration":
		_, err := time.ParseDuration(text)
		return format(err == nil, text, "a duration", "write it like 90m or 2160h; there is no unit for days")
	case "interval":
		_, valid := IntervalSeconds(text)
		return format(valid, text, "a duration", "write it in whole units, the largest first, like 30s or 1h30m")
	case "bytes":
		number, unit := splitNumber(text)
		valid := text == "0" || number != "" && enum(unit, "B", "KB", "MB", "GB", "TB", "PB", "EB", "KiB", "MiB", "GiB", "TiB", "PiB", "EiB") == nil
		return format(valid, text, "a size", "write it like 10MB or 1GiB")
	case "quantity":
		number, _ := splitNumber(text)
		return format(number != "", text, "a quantity", "write it like 1.5 or 100Mi")
	}
	return fault.Here("there is no rule "+quote(rule)+" for text", "correct the field's tag")
}

// Number is Text for an integer field.
func Number(rule string, n int64) fault.List {
	switch rule {
	case "count":
		return nonNegative(n)
	case "positive":
		return positive(n)
	case "port":
		return portNumber(n)
	case "weight":
		return between(n, 0, 1_000_000)
	}
	return fault.Here("there is no rule "+quote(rule)+" for numbers", "correct the field's tag")
}

// grpcName checks the method of a GRPCRoute's exact match, or its service, which may have dots.
func grpcName(name string, isService bool) fault.List {
	valid := isService || !strings.Contains(name, ".")
	for word := range strings.SplitSeq(strings.TrimPrefix(name, "."), ".") {
		valid = valid && word != "" && only(word, "_") && word[0] > '9'
	}
	return format(valid || name == "", name, "a gRPC name", "write a service like shop.v1.Orders, and a method like Get")
}

func splitNumber(text string) (number, rest string) {
	rest = strings.TrimLeft(text, "0123456789.")
	return text[:len(text)-len(rest)], rest
}

// IntervalSeconds reads a duration as Prometheus writes one.
func IntervalSeconds(text string) (seconds float64, valid bool) {
	if text == "0" {
		return 0, true
	}
	const day = 24 * 60 * 60
	lengths := [...]float64{365 * day, 7 * day, day, 60 * 60, 60, 1, 0.001}
	for i, unit := range [...]string{"y", "w", "d", "h", "m", "s", "ms"} {
		rest := strings.TrimLeft(text, "0123456789")
		if after, ok := strings.CutPrefix(rest, unit); ok && rest != text && (unit != "m" || rest != "ms") {
			count, _ := strconv.ParseFloat(strings.TrimSuffix(text, rest), 64) // of digits alone
			seconds, text = seconds+count*lengths[i], after
		}
	}
	return seconds, text == ""
}
