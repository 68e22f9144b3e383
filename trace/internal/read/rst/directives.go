package rst

import (
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/compose"
	"github.com/tracemark/tracemark/trace/internal/read/record"
)

var (
	directiveStart = lazy.Regexp(`^\.\. +([\pL\pN][\pL\pN_.:+-]*?) ?::(?: +|$)`)
	footnoteStart  = lazy.Regexp(`^\.\. +(\[[^\]\s]+\])(?: +|$)`)
)

// directive is written ".. name:: argument", or as a fence in MyST.
type directive struct {
	name, argument string
	options        []record.Field
	content        []line
	line, lastLine int
}

func (d directive) option(name string) (record.Field, bool) {
	at := slices.IndexFunc(d.options, func(option record.Field) bool { return option.Name == name })
	if at < 0 {
		return record.Field{}, false
	}
	return d.options[at], true
}

func (d directive) value(name string) string {
	option, _ := d.option(name)
	return option.Value
}

func (d directive) has(name string) bool {
	_, has := d.option(name)
	return has
}

// isLiteral reports whether a directive's content is code, and so declares nothing.
func (d directive) isLiteral() bool {
	switch d.name {
	case "code-block", "code", "sourcecode", "code-cell", "parsed-literal", "raw", "doctest", "testcode", "testoutput":
		return true
	case "math", "uml", "plantuml", "mermaid", "graphviz", "digraph", "graph", "needuml", "needarch", "toctree":
		// A project may give these names to kinds of need.
		return !d.has("id")
	}
	return false
}

func isExplicit(text string) bool { return text == ".." || strings.HasPrefix(text, ".. ") }

// explicit reads a block that starts with two dots: a directive, a footnote, a definition or a comment.
func (p *parser) explicit(lines []line) (markdown string, rest []line) {
	first := lines[0]
	if first.text == ".." && len(lines) > 1 && lines[1].text == "" {
		return "", lines[1:]
	}
	block, rest := cutHanging(lines)
	if match := directiveStart().FindStringSubmatch(first.text); match != nil {
		body := withFirst(block, first.text[len(match[0]):])
		d := readDirective(match[1], body)
		if len(d.content) == 0 {
			p.reportStrayOption(d, rest)
		}
		p.reportCutOptions(d, rest)
		return compose.Join(p.directive(d, body), p.keep(p.files(d))), rest
	}
	if match := footnoteStart().FindStringSubmatch(first.text); match != nil {
		return labelled(record.Escape(match[1]), p.blocks(withFirst(block, first.text[len(match[0]):]))), rest
	}
	p.reportBrokenNeed(block)
	comment := verbatim(block)[len(".."):]
	p.oft.obeySwitch(comment)
	return p.Unseen(comment), rest
}

// readDirective parts what follows a directive's name.
func readDirective(name string, body []line) directive {
	d := directive{name: strings.ToLower(name), line: body[0].number, lastLine: lastNumber(body)}
	end := 0
	for ; end < len(body); end++ {
		text := body[end].text
		if (text == "" && end > 0) || isExplicit(text) || field().MatchString(text) {
			break
		}
	}
	d.argument = compose.Squeeze(verbatim(body[:end]))
	d.options, d.content = cutOptions(body[end:])
	return d
}

// cutOptions cuts off lines of the form ":name: value", with the lines on which a value goes on.
func cutOptions(lines []line) (options []record.Field, rest []line) {
	for len(lines) > 0 {
		match := field().FindStringSubmatch(lines[0].text)
		if match == nil {
			break
		}
		end := 1
		for end < len(lines) && lines[end].text != "" && !field().MatchString(lines[end].text) &&
			(lines[end].indent > lines[0].indent || strings.HasSuffix(lines[end-1].text, ",")) {
			end++
		}
		value := compose.Squeeze(verbatim(withFirst(lines[:end], lines[0].text[len(match[0]):])))
		options = append(options, record.Field{Name: strings.ToLower(match[1]), Value: value, Line: lines[0].number})
		lines = lines[end:]
	}
	return options, lines
}

// directive converts a directive, whose body is all that follows its name.
func (p *parser) directive(d directive, body []line) string {
	if d.isLiteral() {
		return p.literal(d)
	}
	if p.readNeed(d, ".rst", p.blocks) {
		return ""
	}
	switch d.name {
	case "note", "warning", "attention", "caution", "danger", "error", "hint", "important", "tip", "seealso", "todo":
		// These take no argument: their text starts after the name.
		return compose.Quote(compose.Join(d.label(), p.blocks(body)))
	case "image", "figure":
		shown := p.keep(image(d.value("alt"), d.argument).Markdown)
		return compose.Join(shown, p.unseenOptions(d), p.blocks(d.content))
	case "list-table":
		return compose.Join(p.caption(d), p.listTable(d))
	case "csv-table":
		return compose.Join(p.caption(d), p.csvTable(d))
	case "table", "rubric", "admonition", "topic", "sidebar":
		return compose.Join(p.caption(d), p.blocks(d.content))
	}
	return compose.Join(p.heading(d), p.within(d, p.blocks))
}

func (p *parser) literal(d directive) string {
	language := d.argument
	if language == "" && !strings.Contains(d.name, "code") {
		language = d.name
	}
	if d.name == "math" || strings.Contains(language, " ") {
		return compose.Join(p.heading(d), compose.Fence("", verbatim(d.content)))
	}
	code := compose.Fence(language, verbatim(d.content))
	if code == "" {
		return p.heading(d)
	}
	return compose.Join(compose.Strong(d.value("caption")), p.unseenOptions(d), code)
}

func (d directive) label() string {
	name := []rune(d.name)
	return compose.Strong(strings.ToUpper(string(name[:1])) + string(name[1:]))
}

// heading shows the name and argument of a directive that has no form of its own in Markdown.
func (p *parser) heading(d directive) string {
	return compose.Join(strings.TrimSpace(d.label()+" "+p.inline(d.argument, d.line).Markdown), p.unseenOptions(d))
}

func (p *parser) caption(d directive) string {
	return compose.Join(compose.Strong(p.inline(d.argument, d.line).Plain), p.unseenOptions(d))
}

func (p *parser) unseenOptions(d directive) string {
	var written []string
	for _, option := range d.options {
		written = append(written, ":"+option.Name+": "+option.Value)
	}
	slices.Sort(written)
	return p.Unseen(strings.Join(written, " "))
}
