package rollout

import (
	"fmt"
	"strings"

	"github.com/nameplate/nameplate/internal/kube/graph"
	"github.com/nameplate/nameplate/internal/syntax"
)

// maxMarkdown leaves room under the 65,536 characters that GitHub takes in a comment.
const maxMarkdown = 60_000

// Markdown gives the plan for a pull request. It fits a GitHub comment, and nothing from a manifest
// becomes markup or a mention. It leaves out the hash in the name of a Job or of generated config, against which
// a reader could test guesses at a secret.
func (r Result) Markdown() string {
	o, hide := r.outline(), r.hashHider()
	var out strings.Builder
	// list writes as many items as fit.
	list := func(count int, item func(i int) string) {
		for i := range count {
			text := hide(item(i))
			if out.Len()+len(text) > maxMarkdown {
				fmt.Fprintf(&out, "- and %d more, which the text and JSON formats list\n", count-i)
				return
			}
			out.WriteString(text)
		}
	}
	fmt.Fprintf(&out, "### Plan: %s\n", r.Summary())
	if o.entries != nil {
		out.WriteByte('\n')
	}
	list(len(o.entries), func(i int) string { return markdownEntry(o.entries[i]) })
	if o.labels != nil {
		out.WriteString("\nLabels across the release:\n\n")
		list(len(o.labels), func(i int) string { return "- " + markdownField(o.labels[i]) + "\n" })
	}
	if o.labelsOnly != nil {
		fmt.Fprintf(&out, "\n<details><summary>%s, labels only</summary>\n\n", countOf(len(o.labelsOnly), "object"))
		list(len(o.labelsOnly), func(i int) string { return "- " + markdownCode(o.labelsOnly[i].String()) + "\n" })
		out.WriteString("\n</details>\n")
	}
	return out.String()
}

// hashHider gives a function that takes out of any text the hashes that end the names of Jobs, ConfigMaps and
// Secrets: nameplate's 8 hex digits, and kustomize's 10 characters.
func (r Result) hashHider() func(string) string {
	var pairs []string
	for _, change := range r.Changes {
		hash := change.Name[strings.LastIndexByte(change.Name, '-')+1:]
		if change.Kind == "Job" && len(hash) == 8 && strings.Trim(hash, "0123456789abcdef") == "" ||
			(change.Kind == graph.ConfigMap || change.Kind == graph.Secret) && len(hash) == 10 && strings.Trim(hash, "2456789bcdfghkmt") == "" {
			pairs = append(pairs, hash, "HASH")
		}
	}
	return strings.NewReplacer(pairs...).Replace
}

func markdownEntry(e entry) string {
	const mostRefs = 50
	var refs []string
	for _, ref := range e.refs[:min(len(e.refs), mostRefs)] {
		refs = append(refs, markdownCode(ref.String()))
	}
	var b strings.Builder
	fmt.Fprintf(&b, "- **%s** %s", e.heading, strings.Join(refs, ", "))
	if len(e.refs) > mostRefs {
		fmt.Fprintf(&b, " and %d more", len(e.refs)-mostRefs)
	}
	b.WriteByte('\n')
	for _, text := range e.prose {
		fmt.Fprintf(&b, "  - %s\n", markdownProse(text))
	}
	for _, field := range e.fields {
		fmt.Fprintf(&b, "  - %s\n", markdownField(field))
	}
	if e.unlisted > 0 {
		fmt.Fprintf(&b, "  - and %s\n", countOf(e.unlisted, "more field"))
	}
	return b.String()
}

func markdownField(field Field) string {
	if strings.ContainsFunc(field.Summary, func(r rune) bool { return !syntax.Alphanumeric(r) && r != ' ' }) {
		field.Summary = markdownCode(field.Summary)
	}
	return strings.TrimSuffix(markdownCode(field.Path)+": "+field.Summary, ": ")
}

// markdownCode gives any text as code, in which nothing is markup, a link or a mention.
func markdownCode(text string) string {
	text = syntax.Printable(text)
	if !strings.ContainsAny(text, "`<|") {
		return "`" + text + "`"
	}
	var b strings.Builder
	for _, r := range text {
		if syntax.Alphanumeric(r) || r == ' ' {
			b.WriteRune(r)
		} else {
			fmt.Fprintf(&b, "&#%d;", r)
		}
	}
	return "<code>" + b.String() + "</code>"
}

// markdownProse gives a message, which may quote the user. Its `commands` stay code, and any word that
// is more than letters and digits becomes code.
func markdownProse(text string) string {
	pieces := []string{text}
	if strings.Count(text, "`")%2 == 0 && !strings.Contains(text, "``") {
		pieces = strings.Split(text, "`")
	}
	for i, piece := range pieces {
		if i%2 == 1 {
			pieces[i] = markdownCode(piece)
			continue
		}
		words := strings.Split(piece, " ")
		for j, word := range words {
			bare := strings.TrimRight(word, ",;:.")
			if strings.ContainsFunc(bare, func(r rune) bool { return !syntax.Alphanumeric(r) && !strings.ContainsRune("-'()", r) }) {
				words[j] = markdownCode(bare) + word[len(bare):]
			}
		}
		pieces[i] = strings.Join(words, " ")
	}
	// Two code spans that touch would read as one longer fence, and end the code.
	return strings.ReplaceAll(strings.Join(pieces, ""), "``", "` `")
}
