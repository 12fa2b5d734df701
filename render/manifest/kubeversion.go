package manifest

import (
	"fmt"
	"regexp"
	"strconv"

	"github.com/nameplate/nameplate/internal/kube"
)

// KubeVersion is a supported version of Kubernetes. The zero value stands for any of them: only what all
// of them refuse is then refused.
type KubeVersion struct{ minor int }

// ParseKubeVersion reads a version such as 1.34, or a server's own, such as v1.34.3-eks-4096722. Empty
// text gives the zero value. A version newer than all that are supported is taken as the newest, with a
// note to show to the user.
func ParseKubeVersion(text string) (version KubeVersion, note string, err error) {
	if text == "" {
		return KubeVersion{}, "", nil
	}
	if match := regexp.MustCompile(`^v?1\.(\d{2,3})(\.\d+)?([-+].*)?$`).FindStringSubmatch(text); match != nil {
		version.minor, _ = strconv.Atoi(match[1]) // two or three digits
	}
	switch {
	case version.minor < kube.Oldest:
		known := ""
		for minor := kube.Oldest; minor < kube.Newest; minor++ {
			known += kube.Only(minor).String() + ", "
		}
		return KubeVersion{}, "", fmt.Errorf("%q is not a supported Kubernetes version; use one of %s%s", text, known, kube.Only(kube.Newest))
	case version.minor > kube.Newest:
		note = fmt.Sprintf("Kubernetes 1.%d is newer than this build of nameplate knows, so it is taken as %s", version.minor, kube.Only(kube.Newest))
		version.minor = kube.Newest
	}
	return version, note, nil
}

// Minor is 34 for Kubernetes 1.34, and 0 for the zero value.
func (v KubeVersion) Minor() int { return v.minor }

// String gives the version as "1.34". The zero value is "".
func (v KubeVersion) String() string { return kube.Only(v.minor).String() }
