package detect

import (
	"cmp"
	"fmt"
	"strconv"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/report"
)

// yaml writes the plan by hand, because an encoder would lose the comments and the short form.
func (p *plan) yaml(rules []report.ProposedRule) string {
	var text strings.Builder
	line := func(format string, args ...any) { fmt.Fprintf(&text, format+"\n", args...) }
	line(`# Inferred by "tracemark init". Read it, and change what does not fit.`)
	line("version: 1")
	if len(p.excludes) > 0 {
		line("\nexclude:")
	}
	for _, e := range p.excludes {
		line("  - %s # %s", strconv.Quote(e.glob), e.reason)
	}

	line("\n# Document items. A heading such as \"## ID — Title\", a bold ID or a table row declares one.")
	line("types:")
	for _, t := range p.types {
		t.write(line)
	}

	line("\ncode:")
	line("  components: %s", quotedList(p.components))
	line("  tests: %s", quotedList(p.tests))
	if len(p.levels) > 0 {
		line("  levels:")
	}
	for _, l := range p.levels {
		line("    %s: [%q]", l.name, l.glob)
	}
	if p.linkMentions {
		line("  link_mentions: true # most comments here cite an ID without a keyword")
	}
	p.writeFolders(line)

	if len(p.links) > 0 {
		line("\n# A link is written at its downstream end, as \"Name: ID\" in a field or a comment.")
		line("links:")
	}
	for _, l := range p.links {
		if l.doubt != "" {
			line("  # %s", l.doubt)
		}
		line("  %s: {%s}", scalar(l.name), l.settings())
	}
	p.writeRules(line, rules)
	p.writeControl(line)
	return text.String()
}

type lineWriter func(format string, args ...any)

func (t *itemType) write(line lineWriter) {
	line("  %s:", scalar(t.name))
	if t.label != "" {
		line("    label: %s", scalar(t.label))
	}
	if t.pattern == "" {
		line("    style: %s", t.style)
	} else {
		line("    id: '%s'", t.pattern)
	}
	if len(t.files) > 0 {
		line("    files: %s", quotedList(t.files))
	}
	if t.scoped && t.pattern != "" {
		line("    scope: folder # the numbers start again in each folder")
	}
}

func (p *plan) writeFolders(line lineWriter) {
	for _, t := range p.types {
		if t.scoped {
			line("\n# Say which folder's IDs some code means, or a citation that several could answer stays ambiguous.")
			line("# folders:\n#   %s: [\"src/feature/**\"]", scalar(t.firstFolder()))
			return
		}
	}
}

func (l *link) settings() string {
	settings := fmt.Sprintf("from: %s, to: %s", plainList(l.from), plainList(l.to))
	if l.assumption {
		settings += ", assumption: true"
	}
	if len(l.spellings) > 0 {
		settings += ", spellings: " + quotedList(l.spellings)
	}
	if len(l.upstream) > 0 {
		settings += ", upstream: " + quotedList(l.upstream)
	}
	return settings
}

// writeRules leaves the rules in comments: whether a gap is to fail the gate is for the user to say.
func (p *plan) writeRules(line lineWriter, rules []report.ProposedRule) {
	if len(p.links)+len(rules) == 0 {
		return
	}
	line("\n# Coverage to ask for. Gaps fail \"tracemark check --strict\".\n# rules:")
	for _, rule := range rules {
		line("#   - %s # met by %d of %d", rule.YAML, rule.Met, rule.Items)
	}
	if len(rules) == 0 {
		line("#   - {name: tested, type: %s, needs: Verifies}", scalar(p.types[0].name))
	}
}

func (p *plan) writeControl(line lineWriter) {
	line("\n# A tag that matches freezes these types. They also make up the Impacts line.")
	off := "# "
	if p.withBaseline {
		off = ""
	}
	line("%sbaselines:\n%s  release: {tags: \"baseline-*\", covers: %s}", off, off, plainList(p.typeNames()))
	if p.requestFolder != "" {
		off = ""
	}
	line("\n%schange_requests:\n%s  dir: %s", off, off, scalar(cmp.Or(p.requestFolder, "change-requests")))
}

var (
	plainScalar = lazy.Regexp(`^\pL[\pL\d /_-]*$`)
	yamlKeyword = lazy.Regexp(`(?i)^(null|true|false)$`)
)

func scalar(text string) string {
	if plainScalar().MatchString(text) && !yamlKeyword().MatchString(text) {
		return text
	}
	return strconv.Quote(text)
}

func plainList(values []string) string { return list(values, scalar) }

func quotedList(values []string) string { return list(values, strconv.Quote) }

func list(values []string, write func(string) string) string {
	written := make([]string, len(values))
	for i, value := range values {
		written[i] = write(value)
	}
	return "[" + strings.Join(written, ", ") + "]"
}
