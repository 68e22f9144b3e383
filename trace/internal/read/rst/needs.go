package rst

import (
	"fmt"
	"path"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/record"
)

var (
	brokenDirective = lazy.Regexp(`^\.\. *\pL[\pL\pN_ -]*:`)
	// linkEntry runs to the next separator that is outside brackets.
	linkEntry   = lazy.Regexp(`(?:\[[^\[\]]*\]|[^;|,])+`)
	linkAddress = lazy.Regexp(`^([^.\[\]<{]+)(?:\.[^\[\]<{]*)?(?:\[.*\])?$`)
)

// readNeed makes an item of a directive if it is a need, and reports whether it is.
// Files with the extension ownFormat are read anyway, and convert gives the Markdown of the content.
func (p *parser) readNeed(d directive, ownFormat string, convert func([]line) string) bool {
	if p.isFragment || p.reportUnread(d, ownFormat) {
		return false
	}
	p.reportStrayOption(d, d.content)
	id, hasID := d.option("id")
	if !hasID {
		p.withoutID = append(p.withoutID, d)
		return false
	}
	p.needKinds[d.name] = true
	if id.Value == "" || strings.Contains(id.Value, "{{") || strings.Contains(id.Value, "[[") {
		p.Fault(id.Line, fmt.Sprintf("the ID of this %s is empty or computed", d.name), "write the ID out")
		return false
	}
	if p.condition != 0 {
		p.Fault(id.Line, fmt.Sprintf("%s depends on the condition at line %d", id.Value, p.condition),
			"move the need out of the condition")
	}
	p.reportBrokenOptions(d)
	item := &record.Item{ID: id.Value, Line: id.Line, Kind: d.name, Title: d.argument}
	for _, option := range d.options {
		if option != id {
			p.setOption(item, option)
		}
	}
	p.Open(item, d.line, d.lastLine)
	p.Add(convert(d.content), d.line, d.lastLine)
	p.Close()
	return true
}

func (p *parser) setOption(item *record.Item, option record.Field) {
	item.Fields = append(item.Fields, option)
	switch option.Name {
	case "id":
		p.Fault(option.Line, item.ID+" has a second ID", "give each need a directive of its own")
	case "delete":
		item.Withdrawn = slices.Contains([]string{"", "true", "yes"}, strings.ToLower(option.Value))
	case "links":
		links, faults := Links(option)
		item.Links = append(item.Links, links...)
		for _, fault := range faults {
			p.Fault(fault.Line, fault.Cause, fault.Fix)
		}
	}
}

// Links reads an option of a need as a list of links. Parse does so for "links"; only the project knows the others.
// A link to a part of a need, as in ID.part, or with a condition, as in ID[version==1], leads to that need.
func Links(option record.Field) (links []record.Link, faults []record.Fault) {
	for _, entry := range linkEntry().FindAllString(option.Value, -1) {
		if entry = strings.TrimSpace(entry); entry == "" {
			continue
		}
		match := linkAddress().FindStringSubmatch(entry)
		if match == nil {
			cause := fmt.Sprintf("%q in :%s: is computed, or is no ID", entry, option.Name)
			faults = append(faults, record.Fault{Line: option.Line, Cause: cause, Fix: "write the IDs out"})
			continue
		}
		links = append(links, record.Link{Name: option.Name, Target: strings.TrimSpace(match[1]), Line: option.Line})
	}
	return links, faults
}

// within converts the content of a directive that is no need, and which may be a condition.
func (p *parser) within(d directive, convert func([]line) string) string {
	outer := p.condition
	if d.name == "if" || d.name == "when" || d.name == "otherwise" {
		p.condition = d.line
	}
	markdown := convert(d.content)
	p.condition = outer
	return markdown
}

// reportUnread reports whether a directive is one that makes or changes needs elsewhere, with a fault if any is lost.
func (p *parser) reportUnread(d directive, ownFormat string) bool {
	switch d.name {
	case "needimport", "list2need", "needservice":
		p.Fault(d.line, "the needs that "+d.name+" makes are not read", "write each as a directive with an :id:")
	case "needextend":
		at := slices.IndexFunc(d.options, mayBeLinkOrStatus)
		if at >= 0 {
			p.Fault(d.options[at].Line, fmt.Sprintf("needextend changes :%s: of %s, which is not applied",
				strings.TrimLeft(d.options[at].Name, "+-"), d.argument), "write the option in the need itself")
		}
	case "include":
		// A name in angle brackets is one of docutils' own lists of characters.
		isHarmless := d.has("literal") || d.has("code") || strings.HasPrefix(d.argument, "<")
		if !isHarmless && !strings.EqualFold(path.Ext(d.argument), ownFormat) {
			p.Fault(d.line, fmt.Sprintf("the included file %s is not read", d.argument),
				"give it the extension "+ownFormat+", or write its text here")
		}
	default:
		return false
	}
	return true
}

// mayBeLinkOrStatus holds for every option but the built-in ones that are neither, since a project names its links.
func mayBeLinkOrStatus(option record.Field) bool {
	harmless := []string{"tags", "style", "layout", "collapse", "hide", "strict", "title", "constraints"}
	return !slices.Contains(harmless, strings.TrimLeft(option.Name, "+-"))
}

// reportMissingIDs finds the needs for which sphinx-needs would make up an ID.
func (p *parser) reportMissingIDs() {
	builtIn := []string{"req", "spec", "impl", "test", "need"}
	for _, d := range p.withoutID {
		// The directives that show needs, such as needreport, may have an option of that name too.
		hasLinks := d.has("links") && !strings.HasPrefix(d.name, "need")
		if slices.Contains(builtIn, d.name) || p.needKinds[d.name] || hasLinks {
			p.Fault(d.line, fmt.Sprintf("this %s has no ID", d.name), "give it an :id: option")
		}
	}
}

// reportStrayOption finds an option that a blank line or a lack of indentation has cut off from its directive.
func (p *parser) reportStrayOption(d directive, below []line) {
	options, _ := cutOptions(skipBlank(below))
	for _, option := range options {
		isLost := option.Name == "id" || (d.has("id") && (option.Name == "links" || option.Name == "status"))
		if isLost && !d.has(option.Name) {
			p.reportBrokenOption(d, option.Name, option.Line)
		}
	}
}

// reportBrokenNeed finds a need that a slip has made into a comment or a line of a paragraph.
func (p *parser) reportBrokenNeed(lines []line) {
	if !brokenDirective().MatchString(lines[0].text) {
		return
	}
	block, _ := cutHanging(lines)
	if d := readDirective("", withFirst(block, "")); d.has("id") {
		p.Fault(d.line, d.value("id")+" is not in a directive, so it is no need",
			`write ".. name:: title", with a blank line above it`)
	}
}
