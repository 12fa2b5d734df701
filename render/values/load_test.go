package values_test

import (
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"

	"github.com/nameplate/nameplate/render/values"
)

// What well-formed layers mean is tested through their output, in package render.
func TestMalformedLayers(t *testing.T) {
	file := func(text string) values.Source { return values.Source{Name: "v.yaml", Data: []byte(text)} }
	bomb := "x-0: &a0 [x, x, x, x, x, x, x, x, x]\n"
	for i := '1'; i <= '9'; i++ {
		bomb += strings.NewReplacer("N", string(i), "P", string(i-1)).Replace("x-N: &aN [*aP, *aP, *aP, *aP, *aP, *aP, *aP, *aP, *aP]\n")
	}
	tests := []struct {
		source values.Source
		says   string
	}{
		{file("app:\n\tname: a"), "v.yaml:2:1: "},
		{file("- a"), "v.yaml:1:1: the values are not a map"},
		{file(bomb), "aliases"},
		{file("extra: " + strings.Repeat("[", 1000)), "nesting"},
		{values.Set("a"), "--set:1:2: a key has no value"},
		{values.Set("a..b=1"), "--set:1:3: a key is empty"},
		{values.Set("a[x]=1"), "--set:1:3: an index is not a number"},
		{values.Set("a[-1]=1"), "an index is not a number"},
		{values.Set("a={x"), "a list is not closed"},
		{values.Set("a={x}y"), "text follows the end of a list"},
		{values.Set("a=\xff"), "not UTF-8"},
		{values.Set(strings.Repeat("a.", 1000) + "a=1"), "deeper than"},
	}
	for _, tt := range tests {
		t.Run(tt.says, func(t *testing.T) {
			v, err := values.Load(tt.source)
			assert.Nil(t, v)
			var errs values.Errors
			require.ErrorAs(t, err, &errs)
			assert.ErrorContains(t, err, tt.says)
		})
	}
}

func TestAnIndexLeavesNoGap(t *testing.T) {
	for assignments, says := range map[string]string{
		"defaults.args[2000000000]=a":           "--set:1:15: defaults.args: has an index far past its last item; number the items from 0",
		"defaults.args[2]=a,defaults.args[0]=b": "--set:1:15: defaults.args[1]: is skipped by the index of a later item; set it too, or lower that index",
	} {
		_, err := values.Load(values.Set(assignments))
		assert.EqualError(t, err, says)
	}
}

func TestSmallLayersCannotTakeMuchMemory(t *testing.T) {
	_, err := values.Load(values.Source{Data: []byte("defaults: {pod: {initContainers: [" + strings.Repeat("{},", 100_000) + "]}}")})
	assert.EqualError(t, err, "1:34: defaults.pod.initContainers: brings the values to more than 24 MiB in memory; split the release")
}

func TestFaultsAreBounded(t *testing.T) {
	_, err := values.Load(values.Source{Data: []byte("defaults: {args: [" + strings.Repeat("[],", 5000) + "]}")})
	var errs values.Errors
	require.ErrorAs(t, err, &errs)
	require.Len(t, errs, 1001)
	assert.EqualError(t, errs[1000], "there are more faults; mend these first")
}

func TestNewerFieldOfAnUnnamedDefault(t *testing.T) {
	v, err := values.Load(values.Source{Data: []byte("defaults: {volumes: [{emptyDir: {mode: 1}}]}\nparts: {web: {}}")})
	require.ErrorContains(t, err, "defaults.volumes[0]: has no name")
	assert.Contains(t, v.MergedParts(), "web")
}

func TestExplainANegativeIndex(t *testing.T) {
	v, err := values.Load(values.Source{Data: []byte("app: {name: a}\ndefaults: {args: [a]}")})
	require.NoError(t, err)
	assert.EqualError(t, v.Explain([]values.Error{{Path: "defaults.args[-1]", Problem: "is wrong"}}), "2:12: defaults.args[-1]: is wrong")
}
