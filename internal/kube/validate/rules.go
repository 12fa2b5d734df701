package validate

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
	"k8s.io/apimachinery/pkg/util/intstr"
	"k8s.io/utils/ptr"

	"github.com/nameplate/nameplate/internal/fault"
)

// refuse is one fault if bad, else none.
func refuse(bad bool, problem, fix string) fault.List {
	if bad {
		return fault.Here(problem, fix)
	}
	return nil
}

func required(text string) fault.List {
	return refuse(text == "", "a value is required", "set it")
}

func nonEmpty[T any](items []T) fault.List {
	return refuse(len(items) == 0, "at least one entry is required", "add one")
}

func atMost[T any](items []T, limit int) fault.List {
	if len(items) <= limit {
		return nil
	}
	return fault.Here(fmt.Sprintf("there are %d entries", len(items)), fmt.Sprintf("keep at most %d", limit))
}

// oneTo requires a list of one to limit entries.
func oneTo[T any](limit int, items []T) fault.List {
	return append(nonEmpty(items), atMost(items, limit)...)
}

// onlyWith refuses a field that is set while the condition on which it depends is not met.
func onlyWith(isSet, met bool, condition string) fault.List {
	if !isSet || met {
		return nil
	}
	return fault.Here("this is allowed only with "+condition, "remove it, or set "+condition)
}

// notWith refuses a field that is set together with something that excludes it.
func notWith(isSet, excluded bool, other string) fault.List {
	if !isSet || !excluded {
		return nil
	}
	return fault.Here("this is not allowed with "+other, "remove one of the two")
}

// quote shows a user's text on one line, with no control character and at a readable length.
func quote[T ~string](text T) string {
	const limit = 80
	if len(text) > limit {
		return strconv.Quote(string(text[:limit])) + "..."
	}
	return strconv.Quote(string(text))
}

// alternatives joins words as "a, b or c".
func alternatives[T ~string](words []T) string {
	var b strings.Builder
	for i, word := range words {
		if i > 0 && i == len(words)-1 {
			b.WriteString(" or ")
		} else if i > 0 {
			b.WriteString(", ")
		}
		b.WriteString(string(word))
	}
	return b.String()
}

// enum requires one of the allowed words.
func enum[T ~string](value T, allowed ...T) fault.List {
	switch {
	case slices.Contains(allowed, value):
		return nil
	case value == "":
		return fault.Here("a value is required", "use "+alternatives(allowed))
	}
	return fault.Here(quote(value)+" is not supported", "use "+alternatives(allowed))
}

// optionalEnum is enum for a field that the server defaults when it is empty.
func optionalEnum[T ~string](value T, allowed ...T) fault.List {
	if value == "" {
		return nil
	}
	return enum(value, allowed...)
}

// enumIfSet is enum for a field that may be nil.
func enumIfSet[T ~string](value *T, allowed ...T) fault.List {
	if value == nil {
		return nil
	}
	return enum(*value, allowed...)
}

type integer interface{ ~int32 | ~int64 }

func between[T integer](value T, low, high int64) fault.List {
	switch n := int64(value); {
	case low <= n && n <= high:
		return nil
	case high == math.MaxInt64:
		return fault.Here(fmt.Sprintf("%d is too small", n), fmt.Sprintf("use %d or more", low))
	default:
		return fault.Here(fmt.Sprintf("%d is out of range", n), fmt.Sprintf("use %d to %d", low, high))
	}
}

func betweenIfSet[T integer](value *T, low, high int64) fault.List {
	return between(ptr.Deref(value, T(low)), low, high)
}

func nonNegative[T integer](value T) fault.List { return between(value, 0, math.MaxInt64) }
func positive[T integer](value T) fault.List    { return between(value, 1, math.MaxInt64) }

// Quantities are passed by value, since their methods write to the receiver.

// nonNegativeQuantity also refuses exponents so large that comparing the quantity would take minutes.
func nonNegativeQuantity(q resource.Quantity) fault.List {
	if size := q.AsApproximateFloat64(); math.IsInf(size, 0) || math.IsNaN(size) {
		return fault.Here("the quantity is too large", "use a smaller exponent")
	}
	return refuse(q.Sign() < 0, "the quantity is negative", "use 0 or more")
}

func positiveQuantity(q resource.Quantity) fault.List {
	if q.Sign() <= 0 {
		return fault.Here("the quantity is not positive", "use more than 0")
	}
	return nonNegativeQuantity(q)
}

// amount reads a count or a percentage. It is -1 for anything else.
func amount(value intstr.IntOrString) int {
	if value.Type == intstr.Int {
		return max(int(value.IntVal), -1)
	}
	digits, isPercent := strings.CutSuffix(value.StrVal, "%")
	n, err := strconv.ParseUint(digits, 10, 31)
	if !isPercent || err != nil {
		return -1
	}
	return int(n)
}

func countOrPercent(value intstr.IntOrString) fault.List {
	return refuse(amount(value) < 0, "this is neither a count nor a percentage", "use a whole number such as 1, without quotes, or a percentage such as 25%")
}

// share is a count, or a percentage of a whole.
func share(value intstr.IntOrString) fault.List {
	if value.Type == intstr.String && amount(value) > 100 {
		return fault.Here("the percentage is over 100%", "use at most 100%")
	}
	return countOrPercent(value)
}

// member is one field of a union, and whether it is set.
type member struct {
	field string
	isSet bool
}

func memberNames(members []member, setOnly bool) (names []string) {
	for _, m := range members {
		if m.isSet || !setOnly {
			names = append(names, m.field)
		}
	}
	return names
}

func countSet(members []member) (n int) {
	for _, m := range members {
		if m.isSet {
			n++
		}
	}
	return n
}

func atMostOne(members ...member) fault.List {
	if countSet(members) <= 1 {
		return nil
	}
	return fault.Here(strings.Join(memberNames(members, true), " and ")+" are set together", "keep one, and remove the other or set it to null")
}

func atLeastOne(members ...member) fault.List {
	if countSet(members) > 0 {
		return nil
	}
	return fault.Here("a required field is missing", "set "+alternatives(memberNames(members, false)))
}

func exactlyOne(members ...member) fault.List {
	return append(atLeastOne(members...), atMostOne(members...)...)
}

// forbid refuses each member that is set.
func forbid(problem, fix string, members ...member) (f fault.List) {
	for _, m := range members {
		f.Under(refuse(m.isSet, problem, fix), m.field)
	}
	return f
}
