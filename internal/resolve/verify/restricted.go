package verify

import (
	"slices"
	"strings"

	corev1 "k8s.io/api/core/v1"
	"k8s.io/utils/ptr"

	"github.com/nameplate/nameplate/internal/fault"
)

// Restricted returns what goes against the restricted Pod Security Standard in a pod that has the fields which
// that standard requires.
func Restricted(pod *corev1.PodSpec) (f fault.List) {
	context := pod.SecurityContext
	f.Under(forbidden(pod.HostNetwork), "hostNetwork")
	f.Under(forbidden(pod.HostPID), "hostPID")
	f.Under(forbidden(pod.HostIPC), "hostIPC")
	f.Under(restrictedContext(&corev1.SecurityContext{
		RunAsNonRoot: context.RunAsNonRoot, RunAsUser: context.RunAsUser, SeccompProfile: context.SeccompProfile,
		AppArmorProfile: context.AppArmorProfile, SELinuxOptions: context.SELinuxOptions, WindowsOptions: context.WindowsOptions,
	}), "securityContext")
	for i, sysctl := range context.Sysctls {
		f.UnderItem(forbidden(!safeSysctl(sysctl.Name)), i, "securityContext", "sysctls")
	}
	for i, v := range pod.Volumes {
		v.ConfigMap, v.CSI, v.DownwardAPI, v.EmptyDir, v.Ephemeral, v.Image = nil, nil, nil, nil, nil, nil
		v.PersistentVolumeClaim, v.Projected, v.Secret = nil, nil, nil
		f.UnderItem(forbidden(v.VolumeSource != corev1.VolumeSource{}), i, "volumes")
	}
	for i := range pod.Containers {
		f.UnderItem(restrictedContainer(&pod.Containers[i]), i, "containers")
	}
	for i := range pod.InitContainers {
		f.UnderItem(restrictedContainer(&pod.InitContainers[i]), i, "initContainers")
	}
	return f
}

func forbidden(found bool) fault.List {
	if !found {
		return nil
	}
	return fault.Here("goes against the restricted Pod Security Standard", "remove it, or set restricted: false on the part")
}

func restrictedContainer(c *corev1.Container) (f fault.List) {
	f.Under(restrictedContext(c.SecurityContext), "securityContext")
	for i, port := range c.Ports {
		if port.HostPort != 0 {
			f.UnderPath(forbidden(true), fault.At("ports").Index(i).Key("hostPort"))
		}
	}
	eachHandler(c.LivenessProbe, c.ReadinessProbe, c.StartupProbe, c.Lifecycle, func(h handler) {
		f.Under(forbidden(h.host != ""), h.keys("host")...)
	})
	return f
}

// restrictedContext checks the security context of a container, or the same fields of a pod's.
func restrictedContext(c *corev1.SecurityContext) (f fault.List) {
	f.Under(forbidden(isOff(c.RunAsNonRoot)), "runAsNonRoot")
	f.Under(forbidden(c.RunAsUser != nil && *c.RunAsUser == 0), "runAsUser")
	f.Under(forbidden(c.SeccompProfile != nil && c.SeccompProfile.Type == corev1.SeccompProfileTypeUnconfined), "seccompProfile")
	f.Under(forbidden(c.AppArmorProfile != nil && c.AppArmorProfile.Type == corev1.AppArmorProfileTypeUnconfined), "appArmorProfile")
	f.Under(forbidden(c.WindowsOptions != nil && ptr.Deref(c.WindowsOptions.HostProcess, false)), "windowsOptions", "hostProcess")
	if o := c.SELinuxOptions; o != nil {
		allowed := []string{"", "container_t", "container_init_t", "container_kvm_t", "container_engine_t"}
		f.Under(forbidden(o.User != "" || o.Role != "" || !slices.Contains(allowed, o.Type)), "seLinuxOptions")
	}
	f.Under(forbidden(ptr.Deref(c.AllowPrivilegeEscalation, false)), "allowPrivilegeEscalation")
	f.Under(forbidden(ptr.Deref(c.Privileged, false)), "privileged")
	f.Under(forbidden(c.ProcMount != nil && *c.ProcMount != corev1.DefaultProcMount), "procMount")
	for i, capability := range ptr.Deref(c.Capabilities, corev1.Capabilities{}).Add {
		f.UnderItem(forbidden(capability != "NET_BIND_SERVICE"), i, "capabilities", "add")
	}
	return f
}

func safeSysctl(name string) bool {
	switch strings.TrimPrefix(name, "net.ipv4.") {
	case "ip_local_port_range", "ip_unprivileged_port_start", "ip_local_reserved_ports", "ping_group_range", "tcp_syncookies",
		"tcp_keepalive_time", "tcp_keepalive_intvl", "tcp_keepalive_probes", "tcp_fin_timeout", "tcp_rmem", "tcp_wmem":
		return strings.HasPrefix(name, "net.ipv4.")
	}
	return name == "kernel.shm_rmid_forced"
}
