package validate

import (
	_ "crypto/sha256" // a digest is valid only if its algorithm is linked
	_ "crypto/sha512"
	"strings"

	"github.com/distribution/reference"

	"github.com/nameplate/nameplate/internal/fault"
	"github.com/nameplate/nameplate/internal/syntax/image"
)

func (c checker) image(text string) fault.List {
	if text == "" {
		return fault.Here("an image is required", "set one, such as ghcr.io/acme/shop:1.4.2")
	}
	if c.mode == Server { // which takes any text, and the pod then waits for ever with InvalidImageName
		return nil
	}
	return imageReference(text)
}

// imageReference parses a reference as the kubelet does. It is not shown, since a URL may hold a password.
func imageReference(text string) fault.List {
	parses := func(text string) bool {
		_, err := reference.ParseNormalizedNamed(text)
		return err == nil
	}
	// The parser allocates, and adds to its pattern only rules about digests and long names.
	if len(text) < 64 && !strings.Contains(text, "@") && reference.ReferenceRegexp.MatchString(text) || parses(text) {
		return nil
	}
	switch ref := image.Split(text); {
	case strings.Contains(text, "://"):
		return fault.Here("an image reference is not a URL", "remove the scheme, such as https://")
	case ref.String() != text:
		return fault.Here("the image's tag or digest is empty", "add it, or remove the : or @")
	case !parses(ref.Repository):
		return fault.Here("the image's repository is not valid", "use lower-case letters and digits, joined by . _ - and /, after an optional registry host")
	case ref.Tag != "" && !parses(ref.Repository+":"+ref.Tag):
		return fault.Here("the image's tag is not valid", "use at most 128 letters, digits, _ . and -, not starting with . or -")
	}
	return fault.Here("the image's digest is not valid", "write it as sha256: and 64 lower-case hex digits")
}
