package kube

import (
	"encoding/base64"
	"encoding/json"
	"math"
	"strings"

	"k8s.io/apimachinery/pkg/api/resource"
)

// scalar gives a value in the one spelling that the server stores, and reports whether it fits the form.
func scalar(t *Type, value any) (any, bool) {
	text, isText := value.(string)
	switch t.Form {
	case StringForm:
		return value, isText
	case BoolForm:
		_, ok := value.(bool)
		return value, ok
	case BytesForm:
		data, err := base64.StdEncoding.DecodeString(text)
		return base64.StdEncoding.EncodeToString(data), isText && err == nil
	case QuantityForm:
		amount, ok := Quantity(value)
		if t.milli {
			amount.RoundUp(resource.Milli)
		}
		return amount.String(), ok
	case Int32Form, Int64Form, IntOrStringForm:
		if isText {
			return value, t.Form == IntOrStringForm
		}
		number, ok := integer(value)
		return number, ok && (t.Form == Int64Form || number >= math.MinInt32 && number <= math.MaxInt32)
	}
	return nil, false
}

// Quantity reads a quantity that is written as a string or as a number.
func Quantity(value any) (resource.Quantity, bool) {
	var text string
	switch value := value.(type) {
	case string:
		text = strings.TrimSpace(value)
	case int64, float64, int, int32:
		number, _ := json.Marshal(value) // as a client sends it; NaN gives no text, which is refused below
		text = string(number)
	}
	// The library's arithmetic is exact, and would take minutes over 1e999999999.
	const longest, longestExponent = 64, len("e-999")
	if i := strings.IndexAny(text, "eE"); len(text) > longest || i >= 0 && len(text)-i > longestExponent {
		return resource.Quantity{}, false
	}
	amount, err := resource.ParseQuantity(text)
	return amount, err == nil
}
