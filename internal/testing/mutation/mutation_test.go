// Package mutation_test gives every entry point valid input with a few values of the wrong shape, which fuzzing
// the bytes seldom makes.
package mutation_test

import (
	"flag"
	"maps"
	"math"
	"math/rand/v2"
	"slices"
	"testing"

	"github.com/stretchr/testify/require"
	"k8s.io/apimachinery/pkg/runtime"
	"sigs.k8s.io/yaml"
)

var (
	rounds = flag.Int("rounds", 1000, "how many mutations each test tries")
	seed   = flag.Uint64("seed", 1, "the seed of the mutations")
)

// A field is a key of a map in the corpus, with its value.
type field struct {
	key   string
	value any
}

// A mutator changes documents at random.
type mutator struct {
	*rand.Rand
	fields []field
	byKey  map[string][]any
}

func newMutator(corpus []map[string]any) *mutator {
	m := &mutator{Rand: rand.New(rand.NewPCG(*seed, 0)), byKey: map[string][]any{}}
	for _, document := range corpus {
		for _, holder := range mapsIn(document) {
			for _, key := range slices.Sorted(maps.Keys(holder)) {
				m.fields, m.byKey[key] = append(m.fields, field{key, holder[key]}), append(m.byKey[key], holder[key])
			}
		}
	}
	return m
}

func pick[T any](m *mutator, all []T) T { return all[m.IntN(len(all))] }

// mapsIn lists the maps in a value, in a fixed order.
func mapsIn(value any) (all []map[string]any) {
	switch value := value.(type) {
	case map[string]any:
		all = append(all, value)
		for _, key := range slices.Sorted(maps.Keys(value)) {
			all = append(all, mapsIn(value[key])...)
		}
	case []any:
		for _, item := range value {
			all = append(all, mapsIn(item)...)
		}
	}
	return all
}

var oddValues = []any{
	nil, "", "x", "0", "v1beta1", "a/b/c", true, false, int64(0), int64(-1), int64(math.MaxInt64), 1.5,
	[]any{}, []any{nil}, []any{"x"}, []any{[]any{}}, []any{map[string]any{}}, []any{map[string]any{}, map[string]any{}},
	map[string]any{}, map[string]any{"": nil}, map[string]any{"x": map[string]any{}},
}

// mutate gives a copy of a document with up to three changes.
func (m *mutator) mutate(document map[string]any) map[string]any {
	document = runtime.DeepCopyJSON(document)
	for range 1 + m.IntN(3) {
		holder, other := pick(m, mapsIn(document)), pick(m, m.fields)
		key := pick(m, append(slices.Sorted(maps.Keys(holder)), other.key))
		items, _ := holder[key].([]any)
		switch way := m.IntN(6); {
		case way == 0:
			delete(holder, key)
		case way == 1 && len(items) > 0:
			holder[key] = append(items, runtime.DeepCopyJSONValue(pick(m, []any{items[0], pick(m, oddValues)})))
		case way <= 3 && len(m.byKey[key]) > 0:
			holder[key] = runtime.DeepCopyJSONValue(pick(m, m.byKey[key]))
		default:
			holder[key] = runtime.DeepCopyJSONValue(pick(m, oddValues))
		}
	}
	return document
}

// survives fails the test, and shows the input, if a call panics.
func survives(t *testing.T, input any, call func()) {
	t.Helper()
	require.NotPanics(t, call, "on the input\n%s", asYAML{input})
}

// asYAML is marshalled only if it is printed.
type asYAML struct{ value any }

func (y asYAML) String() string {
	text, _ := yaml.Marshal(y.value) // it holds JSON data alone
	return string(text)
}
