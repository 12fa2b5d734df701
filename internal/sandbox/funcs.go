package sandbox

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"
	"sync"
	"text/template"

	"github.com/Masterminds/sprig/v3"

	"github.com/nameplate/nameplate/render/diag"
)

// Funcs gives the allowed functions and those in extra, for templates that run outside a Run. Each call is held to
// the limits on its own.
func Funcs(extra template.FuncMap) template.FuncMap {
	funcs := template.FuncMap{}
	for _, name := range slices.AppendSeq(keys(extra), maps.Keys(library())) {
		f, _ := lookup(name, extra)
		funcs[name] = f.guarded(nil)
	}
	return funcs
}

// library is every function that is offered beside text/template's own.
var library = sync.OnceValue(func() map[string]function {
	all, own := sprig.TxtFuncMap(), replacements()
	offered := map[string]function{}
	for _, group := range allowed() {
		for name := range strings.FieldsSeq(group.names) {
			// Where sprig has two versions, the one without "must" hides its errors.
			mustName := "must" + strings.ToUpper(name[:1]) + name[1:]
			offered[name] = function{cmp.Or(own[name], all[mustName], all[name]), group.rule}
			if all[mustName] != nil {
				offered[mustName] = offered[name]
			}
		}
	}
	return offered
})

type group struct {
	rule  rule
	names string
}

// allowed is a list because sprig's own hermetic set holds functions that use the clock or randomness. Also left
// out are those that depend on the operating system, and set and unset, which change their argument.
func allowed() []group {
	return []group{
		{rule{reach: surface}, `list tuple first last get hasKey dig default empty coalesce all any ternary required deepCopy
			kindOf kindIs typeOf typeIs typeIsLike`},
		{rule{reach: surface, check: checkDictKeys}, `dict`},
		{rule{reach: members}, `append push prepend rest initial reverse compact slice chunk concat keys values pick omit pluck`},
		{rule{reach: whole}, `trim trimPrefix trimSuffix upper lower trunc substr abbrev abbrevboth contains hasPrefix hasSuffix plural
			b64enc b64dec b32enc sha1sum sha256sum sha512sum adler32sum regexQuoteMeta base dir clean ext isAbs urlParse urlJoin
			atoi int int64 float64 add add1 sub div mod mul max min biggest maxf minf ceil floor round
			has deepEqual merge mergeOverwrite toYaml toJson toPrettyJson toRawJson fail`},
		{rule{reach: whole, prints: true}, `quote squote cat toString toStrings sortAlpha toDecimal`},
		{rule{reach: whole, prints: true, check: checkJoin}, `join`},
		{rule{reach: whole, check: stepsPerByte(0.5)}, `title untitle nospace initials swapcase snakecase camelcase kebabcase wrap fromJson`},
		{rule{reach: whole, check: stepsPerByte(20)}, `semver semverCompare`},
		{rule{reach: whole, check: checkDecimals}, `addf add1f subf mulf divf`},
		{rule{reach: whole, check: checkPairs}, `uniq without`},
		{rule{reach: whole, check: checkCutset}, `trimAll trimall`},
		{rule{reach: whole, check: checkIndent}, `indent nindent`},
		{rule{reach: whole, check: checkRepeat}, `repeat`},
		{rule{reach: whole, check: checkReplace}, `replace`},
		{rule{reach: whole, check: checkSplit}, `split splitn splitList`},
		{rule{reach: whole, check: checkCount(2)}, `until untilStep`},
		{rule{reach: whole, check: checkCount(1)}, `seq`},
		{rule{reach: whole, check: checkRegex(false)}, `regexMatch regexFind`},
		{rule{reach: whole, check: checkRegex(true)}, `regexFindAll regexSplit regexReplaceAll regexReplaceAllLiteral`},
	}
}

// guardedBuiltin gives the functions of text/template that a Run replaces.
func guardedBuiltin(name string) (function, bool) {
	printing := rule{reach: whole, prints: true}
	switch name {
	case "print":
		return function{fmt.Sprint, printing}, true
	case "println":
		return function{fmt.Sprintln, printing}, true
	case "printf":
		printing.check = checkFormat
		return function{fmt.Sprintf, printing}, true
	case "html":
		return function{template.HTMLEscaper, printing}, true
	case "js":
		return function{template.JSEscaper, printing}, true
	case "urlquery":
		return function{template.URLQueryEscaper, printing}, true
	case "index":
		return function{index, rule{reach: surface}}, true
	}
	return function{}, false
}

func isComparison(name string) bool {
	return slices.Contains([]string{"eq", "ne", "lt", "le", "gt", "ge"}, name)
}

// isPlainBuiltin finds the functions of text/template that are used as they are.
func isPlainBuiltin(name string) bool {
	return name == "and" || name == "or" || name == "not" || name == "len" || isComparison(name)
}

// lookup finds a function other than include and the plain built-in ones. The caller's come first.
func lookup(name string, extra template.FuncMap) (function, bool) {
	if impl, ok := extra[name]; ok {
		return function{impl, rule{reach: whole, check: checkIndent}}, true
	}
	if f, ok := guardedBuiltin(name); ok {
		return f, true
	}
	f, ok := library()[name]
	return f, ok
}

func unknownFunction(name string) *diag.Error {
	if name == "set" || name == "unset" {
		return problem("function %q is not offered, because data cannot be changed", "assign the result of merge or omit", name)
	}
	if _, inSprig := sprig.TxtFuncMap()[name]; inSprig {
		return problem("function %q is not offered, because equal input must give equal output", "pass its result in the values", name)
	}
	return problem("function %q is not defined", "check its spelling", name)
}
