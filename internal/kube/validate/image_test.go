package validate_test

import (
	"testing"

	"github.com/distribution/reference"
	"github.com/stretchr/testify/require"
	"pgregory.net/rapid"
)

func TestImagesAreJudgedAsTheKubeletParsesThem(t *testing.T) {
	d := usualDeployment(t)
	rapid.Check(t, func(t *rapid.T) {
		image := rapid.StringMatching(`[a0][a0A._/-]{0,6}(:[a0A._/:-]{0,4})?`).Draw(t, "image")
		d.Spec.Template.Spec.Containers[0].Image = image
		_, err := reference.ParseNormalizedNamed(image)
		require.Equal(t, err == nil, working.Object(d).Faults() == nil)
	})
}
