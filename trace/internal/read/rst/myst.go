package rst

import (
	"errors"
	"slices"
	"strings"

	"gopkg.in/yaml.v3"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/limit"
	"github.com/tracemark/tracemark/trace/internal/read/compose"
	"github.com/tracemark/tracemark/trace/internal/read/record"
)

var (
	listMarkers = lazy.Regexp(`^(?:(?:[-*+]|\d{1,9}[.)]) +)+`)
	fenceStart  = lazy.Regexp("^(`{3,}|~{3,}|:{3,}) *(?:\\{(\\pL[\\pL\\pN_.:+-]*)\\})?(.*)$")
	quotedID    = lazy.Regexp(`^>[> ]*:id: `)
)

// codeIndent is how much indentation makes a block of code in Markdown.
const codeIndent = 4

// MyST returns the needs of a Markdown file. Their text is the Markdown that the author wrote.
// A part that is no need holds the files that the block which ends at its line displays.
func MyST(text string) ([]record.Part, []record.Fault) {
	if !hasDirectiveFence(text) {
		return nil, nil
	}
	document, err := parseMyST(text)
	var past *limit.Error
	if errors.As(err, &past) {
		return nil, []record.Fault{{Line: max(past.Line, 1), Cause: past.Cause, Fix: past.Remedy}}
	}
	return document.Parts, document.Faults
}

func parseMyST(text string) (*record.Document, error) {
	if err := compose.CheckSize(text); err != nil {
		return nil, err
	}
	p := newParser(nil)
	p.markdown(splitLines(text, markdownTab))
	p.reportMissingIDs()
	return p.Document()
}

func hasDirectiveFence(text string) bool {
	for {
		before, after, found := strings.Cut(text, "{")
		if !found {
			return false
		}
		before = strings.TrimRight(before, " \t")
		if strings.HasSuffix(before, "```") || strings.HasSuffix(before, ":::") || strings.HasSuffix(before, "~~~") {
			return true
		}
		text = after
	}
}

// markdown returns lines of Markdown, less the needs among them.
func (p *parser) markdown(lines []line) string {
	if lines = skipBlank(lines); len(lines) == 0 {
		return ""
	}
	defer p.Leave()
	if !p.Enter(lines[0].number) {
		return ""
	}
	var kept []string
	margin := marginOf(lines)
	// listMargin is where the text of the last list entry starts.
	listMargin := margin
	for len(lines) > 0 {
		first := lines[0]
		markers := listMarkers().FindString(first.text)
		if markers != "" || (first.text != "" && first.indent < listMargin) {
			listMargin = first.indent + len(markers)
		}
		shown, count := first.from(margin), 1
		if first.indent < listMargin+codeIndent {
			shown, count = p.markdownBlock(lines, markers, margin)
		}
		if shown != "" || (len(kept) > 0 && kept[len(kept)-1] != "") {
			kept = append(kept, shown)
		}
		lines = lines[count:]
	}
	return strings.Trim(strings.Join(kept, "\n"), "\n")
}

// markdownBlock converts a fence, a comment or one line, and counts the lines that it took.
func (p *parser) markdownBlock(lines []line, markers string, margin int) (markdown string, count int) {
	first := lines[0]
	text := first.text[len(markers):]
	match := fenceStart().FindStringSubmatch(text)
	switch {
	case strings.HasPrefix(text, "<!--"):
		end := slices.IndexFunc(lines, func(l line) bool { return strings.Contains(l.text, "-->") })
		if end < 0 {
			p.Fault(first.number, "this comment is never closed", `end it with "-->"`)
			end = len(lines) - 1
		}
		return verbatim(lines[:end+1]), end + 1
	case quotedID().MatchString(text):
		p.Fault(first.number, "a need in a block quote is not read", "move it out of the quote")
	case match != nil && (match[2] != "" || text[0] != '`' || !strings.Contains(match[3], "`")):
		p.fences++
		markdown, count = p.fence(lines, match, first.indent+len(markers))
		p.fences--
		if p.fences == 0 {
			p.addLooseFiles(first.indent+len(markers), lastNumber(lines[:count]))
		}
		return compose.Entry(strings.Repeat(" ", first.indent-margin)+markers, markdown), count
	}
	return first.from(margin), 1
}

// fence converts a fence. Its start holds the signs, any directive's name, and the rest of the line.
func (p *parser) fence(lines []line, start []string, indent int) (markdown string, count int) {
	signs, name, argument := start[1], strings.ToLower(start[2]), compose.Squeeze(start[3])
	end := 1 + slices.IndexFunc(lines[1:], func(l line) bool {
		return l.indent < indent+codeIndent && strings.HasPrefix(l.text, signs) && strings.Trim(l.text, signs[:1]) == ""
	})
	count = end + 1
	isOpen := end == 0
	if isOpen {
		end, count = len(lines), len(lines)
	}
	content := lines[1:end]
	d := directive{name: name, argument: argument, line: lines[0].number, lastLine: lastNumber(lines[:count])}
	if name == "" || name == "eval-rst" {
		d.content = content
	} else {
		d.options, d.content = p.cutMySTOptions(content)
	}
	if isOpen && (p.Item() != nil || d.has("id")) {
		p.Fault(d.line, "this fence is not closed where it should be",
			"close it, and give a fence more signs than those within it")
	}
	switch {
	case name == "eval-rst":
		return p.blocks(content), count
	case name == "" && signs[0] == ':':
		return p.markdown(content), count
	case name == "":
		p.reportSwallowedNeed(content, signs)
		return compose.Fence(argument, verbatim(content)), count
	case d.isLiteral():
		p.reportSwallowedNeed(content, signs)
		return compose.Join(p.literal(d), p.keep(p.files(d))), count
	case p.readNeed(d, ".md", p.markdown):
		p.reportCutOptions(d, lines[count:])
		return "", count
	case name == "image" || name == "figure":
		return compose.Join(p.keep(image(d.value("alt"), argument).Markdown), p.markdown(d.content)), count
	}
	return compose.Join(p.heading(d), p.within(d, p.markdown), p.keep(p.files(d))), count
}

// reportSwallowedNeed finds a need in code that was left open. An example would stand in a longer fence than its own.
func (p *parser) reportSwallowedNeed(code []line, signs string) {
	for i := 1; i < len(code); i++ {
		start := fenceStart().FindStringSubmatch(code[i-1].text)
		if start == nil || start[2] == "" || !strings.HasPrefix(start[1], signs) {
			continue
		}
		if code[i].text == "---" || field().MatchString(code[i].text) {
			p.Fault(code[i-1].number, "this directive is in a block of code whose fence is no longer than its own",
				"close the block above it, or give that a longer fence")
		}
	}
}

func (p *parser) cutMySTOptions(content []line) (options []record.Field, rest []line) {
	isDashes := func(l line) bool { return strings.HasPrefix(l.text, "---") }
	if len(content) == 0 || !isDashes(content[0]) {
		options, rest = cutOptions(content)
		for i, option := range options {
			options[i].Value = unquote(option.Value)
		}
		return options, rest
	}
	end := 1 + slices.IndexFunc(content[1:], isDashes)
	if end == 0 {
		return p.yamlOptions(content[1:], content[0].number), nil
	}
	return p.yamlOptions(content[1:end], content[0].number), content[end+1:]
}

// unquote takes off the quotes of a value, or the sign with which YAML starts one of several lines.
func unquote(value string) string {
	for _, quote := range []string{`"`, "'"} {
		if strings.Count(value, quote) == 2 && strings.HasPrefix(value, quote) && strings.HasSuffix(value, quote) {
			return value[1 : len(value)-1]
		}
	}
	return strings.TrimPrefix(strings.TrimPrefix(value, "| "), "> ")
}

// yamlOptions reads the lines that follow the dashes at line dashes.
func (p *parser) yamlOptions(lines []line, dashes int) []record.Field {
	var document yaml.Node
	err := yaml.Unmarshal([]byte(verbatim(lines)), &document)
	if err == nil && len(document.Content) == 0 {
		return nil
	}
	if err != nil || document.Content[0].Kind != yaml.MappingNode {
		p.Fault(dashes, "these options are not valid YAML", `write each as "name: value", with the value in quotes`)
		return nil
	}
	var options []record.Field
	for pair := range slices.Chunk(document.Content[0].Content, 2) {
		name, number := strings.ToLower(pair[0].Value), dashes+min(pair[0].Line, len(lines))
		nodes := pair[1:]
		if pair[1].Kind == yaml.SequenceNode {
			nodes = pair[1].Content
		}
		var values []string
		for _, node := range nodes {
			if node.Kind != yaml.ScalarNode {
				p.Fault(number, "the value of "+name+" is computed or nested", "write it out as text")
			}
			values = append(values, compose.Squeeze(node.Value))
		}
		options = append(options, record.Field{Name: name, Value: strings.Join(values, ", "), Line: number})
	}
	return options
}
