package verify

import (
	"fmt"
	"maps"
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/fault/suggest"
	"github.com/nameplate/nameplate/render/diag"
	"github.com/nameplate/nameplate/render/values"
)

func container(c *values.Container) fault.List {
	var f list
	f.addIf(c.Image.Repository == "", "has no repository", "set image, as in ghcr.io/acme/shop:1.4.2", "image")
	if c.Image.Repository != "" && c.Image.Tag == "" && c.Image.Digest == "" {
		f.addIf(c.Image.BlankTag, "is empty, so the image would be the latest", "write the tag; app.version does not stand in for it", "image", "tag")
		f.addIf(c.Image.LostTag && !c.Image.BlankTag, "is new, so the tag or digest of the old one is lost and the image would be the latest",
			"give the tag with it, or write tag: null for none", "image", "repository")
	}
	for key, v := range c.Env {
		f.addIf(count(v.Value != "", v.Tpl != "", v.Secret != "", v.ConfigMap != "", v.ValueFrom != nil) > 1,
			"has more than one source", "keep one of value, tpl, secret, configMap and valueFrom", "env", key)
		f.addIf(v.Secret == "" && v.ConfigMap == "" && (v.Key != "" || v.Optional != nil), "has a key or optional, and nothing to read", "add secret or configMap", "env", key)
	}
	for i, from := range c.EnvFrom {
		var item list
		item.addIf(count(from.ConfigMap != "", from.Secret != "", from.ConfigMapRef != nil, from.SecretRef != nil) != 1,
			"needs exactly one source", "give one of configMap, secret, configMapRef and secretRef")
		item.addIf(from.ConfigMap == "" && from.Secret == "" && from.Optional != nil, "is for configMap and secret", "move it into the native reference", "optional")
		f.UnderItem(item.List, i, "envFrom")
	}
	return f.List
}

// portNames refuses a probe or a hook that names a port which its container does not have. The server takes it, but
// it never passes.
func portNames(name string, c *values.Container, ports func() fault.Path) (f fault.List) {
	eachHandler(c.LivenessProbe, c.ReadinessProbe, c.StartupProbe, c.Lifecycle, func(h handler) {
		if _, found := c.Ports[h.port]; h.port != "" && !found {
			fix := "add it to its ports, or set " + h.field + ": null on it"
			if len(c.Ports) > 0 {
				fix = suggest.Fix(h.port, slices.Collect(maps.Keys(c.Ports)))
			}
			f = append(f, diag.Error{Path: fault.At(h.keys("port")...).String(), Problem: fmt.Sprintf("the container %q has no port %q", name, h.port), Fix: fix, Cause: ports().String()})
		}
	})
	return f
}

// A handler is the HTTP request or the TCP connection of a probe or a hook.
type handler struct {
	field, hook, action string // as in lifecycle.preStop.httpGet; a probe has no hook
	host, port          string // the port is empty if it is a number
}

// keys leads from the container to a field of the handler.
func (h handler) keys(field string) []string {
	return slices.DeleteFunc([]string{h.field, h.hook, h.action, field}, func(key string) bool { return key == "" })
}

func eachHandler(liveness, readiness, startup *corev1.Probe, hooks *corev1.Lifecycle, visit func(handler)) {
	actions := func(field, hook string, http *corev1.HTTPGetAction, tcp *corev1.TCPSocketAction) {
		if http != nil {
			visit(handler{field, hook, "httpGet", http.Host, http.Port.StrVal})
		}
		if tcp != nil {
			visit(handler{field, hook, "tcpSocket", tcp.Host, tcp.Port.StrVal})
		}
	}
	for i, probe := range [...]*corev1.Probe{liveness, readiness, startup} {
		if probe != nil {
			actions([...]string{"livenessProbe", "readinessProbe", "startupProbe"}[i], "", probe.HTTPGet, probe.TCPSocket)
		}
	}
	if hooks != nil && hooks.PostStart != nil {
		actions("lifecycle", "postStart", hooks.PostStart.HTTPGet, hooks.PostStart.TCPSocket)
	}
	if hooks != nil && hooks.PreStop != nil {
		actions("lifecycle", "preStop", hooks.PreStop.HTTPGet, hooks.PreStop.TCPSocket)
	}
}
