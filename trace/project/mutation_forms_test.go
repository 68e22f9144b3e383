package project_test

import (
	"regexp"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/lang"
)

// This file holds the damages that are no slips of the hand: text in another form, and text that says something else.

// leftByGit puts an unfinished merge into a file, or a pointer in its place.
func (p *place) leftByGit() []mutant {
	pointer := "version https://git-lfs.github.com/spec/v1\noid sha256:" + strings.Repeat("0", 64) + "\nsize 9\n"
	// Among the code, only source is expected to hold its own text.
	if !p.isDocument() && !lang.IsSource(p.path) {
		return nil
	}
	return []mutant{
		p.edit("Merge left unfinished", len(p.text), len(p.text), "\n<<<<<<< HEAD\neins\n=======\nzwei\n>>>>>>> b\n"),
		p.edit("File left as a Git LFS pointer", 0, len(p.text), pointer),
	}
}

var (
	plainID     = regexp.MustCompile(`^[A-Z]+(-[A-Z]+)*-\d+$`)
	fieldTarget = regexp.MustCompile(`^(- )?\pL+: (\S+, )*$`)
	lineComment = regexp.MustCompile(`^\s*(#|//) $`)
)

// rewritten writes an ID, or the line that declares it, in another way.
func (p *place) rewritten() (mutants []mutant) {
	id := p.text[p.start:p.end]
	start, end := p.line()
	if !config.IsMarkdown(p.path) || !plainID.MatchString(id) {
		return nil
	}
	add := func(damage string, start, end int, forms ...string) {
		for _, form := range forms {
			mutants = append(mutants, p.edit(damage, start, end, strings.NewReplacer("$ID", id, "$id", strings.ToLower(id)).Replace(form)))
		}
	}
	if p.role == citedID {
		if fieldTarget.MatchString(p.text[start:p.start]) && !strings.HasPrefix(p.text[p.end:], " to") {
			add("Target written as a wikilink or behind a link's text", p.start, p.end,
				"[[$ID]]", "[[$ID|die Regel]]", "[règle ($ID)](a.md)", "[规则](a.md#$id-regel)")
		}
		return mutants
	}
	prefix := strings.TrimRight(id, "0123456789")
	add("Number replaced by a placeholder", p.start, p.end, prefix+"TBD", prefix+"XXX", prefix+"???")
	add("Declaration rewritten in a form that is not read", start, end,
		"!!! note \"Regel $ID\"", "> [!anforderung] Regel $ID", "{% requisito name=\"$ID\" %}", "本条编号是$ID。")
	// What follows front matter with an ID is all that item's own text.
	if strings.HasPrefix(p.text, "---") {
		return mutants
	}
	add(secondItem, len(p.text), len(p.text),
		"\n# Order history\n\n## $ID Ausfuhr\n\nKunden können Bestellungen ausführen.\n",
		"\n# Summary\n\n- **$ID**: Les clients exportent leurs achats.\n",
		"\n# 附录\n\n| ID | 说明 |\n|-|-|\n| $ID | 用户可以导出订单。 |\n")
	return mutants
}

// takenBack keeps a marker that opens a comment from claiming anything.
func (p *place) takenBack() (mutants []mutant) {
	start, end := p.line()
	if p.isDocument() || !lineComment.MatchString(p.text[start:p.start]) || p.text[p.end] != ':' {
		return nil
	}
	for _, words := range []string{"TODO ", "No longer ", "Früher einmal ", "e.g. "} {
		mutants = append(mutants, p.edit(takenBack, p.start, p.start, words))
	}
	return append(mutants, p.edit(takenBack, p.start, end, "`"+p.text[p.start:end]+"`"))
}
