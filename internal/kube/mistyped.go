package kube

import "fmt"

// mistyped reports a value of the wrong type, without showing it: it may be a secret.
func (d *decoder) mistyped(t *Type, value any) any {
	if d.lenient || t.custom {
		d.opaque(value)
		return value
	}
	want, fix := forms[t.Form].want, forms[t.Form].fix
	problem := "is " + describe(value) + ", but must be " + want
	switch value.(type) {
	case string:
		if t.Form == BytesForm || t.Form == QuantityForm {
			problem = "is not " + want
		}
	case Fields, []any:
		if path := d.trail.String(); path == "spec.selector.matchLabels" && t.Form == StringForm {
			fix = "this selector is a plain map of labels, so move them out of matchLabels"
		} else if t.Form < StructForm {
			fix = "write a single value, and check the indentation"
		}
	}
	d.report(&d.faults, problem, fix)
	return value
}

func describe(value any) string {
	switch value.(type) {
	case nil:
		return "empty"
	case string:
		return "a string"
	case bool:
		return "a boolean"
	case int64, float64, int, int32:
		return "a number"
	case Fields:
		return "a map"
	case []any:
		return "a list"
	}
	return fmt.Sprintf("a Go %T", value)
}
