package resolve

import (
	"slices"

	corev1 "k8s.io/api/core/v1"

	"github.com/nameplate/nameplate/internal/yaml/emit"
	"github.com/nameplate/nameplate/triggers"
)

// Container is a container in the pieces that a template writes, in their order.
type Container struct {
	Name, Image string // as YAML scalars
	Process     *Process
	Env         []corev1.EnvVar // up to the trigger, if there is one
	Trigger     *Trigger        // of the main container, if its part follows config
	Settings    *Settings
}

// Process is the fields of a container between its image and its env.
type Process struct {
	Command    []string               `json:"command,omitempty"`
	Args       []string               `json:"args,omitempty"`
	WorkingDir string                 `json:"workingDir,omitempty"`
	Ports      []corev1.ContainerPort `json:"ports,omitempty"`
	EnvFrom    []corev1.EnvFromSource `json:"envFrom,omitempty"`
}

// hidden takes the place of an embedded field of the same JSON name, and is never written.
type hidden *struct{}

// Settings is the fields of a container after its env.
type Settings struct {
	*corev1.Container
	Name       hidden `json:"name,omitempty"`
	Image      hidden `json:"image,omitempty"`
	Command    hidden `json:"command,omitempty"`
	Args       hidden `json:"args,omitempty"`
	WorkingDir hidden `json:"workingDir,omitempty"`
	Ports      hidden `json:"ports,omitempty"`
	EnvFrom    hidden `json:"envFrom,omitempty"`
	Env        hidden `json:"env,omitempty"`
}

// PodSettings is the fields of a pod after its containers.
type PodSettings struct {
	*corev1.PodSpec
	Volumes        hidden `json:"volumes,omitempty"`
	InitContainers hidden `json:"initContainers,omitempty"`
	Containers     hidden `json:"containers,omitempty"`
}

// Trigger is the variable that rolls a part, and what triggerHash takes to give its value.
type Trigger struct {
	EnvName  string // as a YAML scalar
	Sources  triggers.Sources
	Part     string
	Follows  []string
	LaterEnv []corev1.EnvVar // the variables after it
}

// newWorkload takes a finished pod apart.
func newWorkload(pod *corev1.PodSpec, trigger *Trigger) *Workload {
	w := &Workload{Pod: pod, Volumes: pod.Volumes, InitContainers: pod.InitContainers, PodSettings: &PodSettings{PodSpec: pod}}
	for i := range pod.Containers {
		c := &pod.Containers[i]
		w.Containers = append(w.Containers, Container{
			Name: emit.Scalar(c.Name), Image: emit.Scalar(c.Image), Process: &Process{c.Command, c.Args, c.WorkingDir, c.Ports, c.EnvFrom},
			Env: c.Env, Settings: &Settings{Container: c},
		})
	}
	if trigger != nil {
		main := &w.Containers[0]
		at := slices.IndexFunc(main.Env, func(v corev1.EnvVar) bool { return v.Name == trigger.EnvName })
		main.Env, main.Trigger, trigger.LaterEnv = main.Env[:at], trigger, main.Env[at+1:]
		trigger.EnvName = emit.Scalar(trigger.EnvName)
	}
	return w
}
