package markdown

import (
	"strconv"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/config"
	"github.com/tracemark/tracemark/trace/internal/ident"
	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/extract"
)

var (
	// Kiro writes the heading in the language of the prompt.
	kiroHeading = lazy.Regexp(`(?i)^(?:requirement|requisito|requerimiento|exigence|anforderung|` +
		`требование|要件|需求|요구사항)\s*(\d+(?:\.\d+)*)`)
	listNumber = lazy.Regexp(`^[\s>]*(\d+)[.)]`)
	fullNumber = lazy.Regexp(`^(\d+(?:\.\d+)*)\.(\d+)\.?:?\s+`)
	// brokenHeading matches, without spaces, a heading whose number is lost or mistyped, or whose word is split.
	brokenHeading = lazy.Regexp(`(?i)^requirement(\d|[^s]?($|:))`)
	// brokenCriterion matches a criterion in EARS whose number makes no entry of the list.
	brokenCriterion = lazy.Regexp(`^(\w{0,3} ?[.)] ?|\d+ )(WHEN|IF|WHILE|WHERE|THE) .*SHALL`)
)

// criteria follows the numbering under one requirement.
type criteria struct {
	last, group int
	// from is the line of the "Acceptance Criteria" label; numbered lists before it are prose.
	from int
}

// kiroItem reads "### Requirement 2" and its numbered criteria, which become 2.1, 2.2 and so on.
func (d *document) kiroItem(i int, open []*section) *section {
	if d.kiro == nil {
		return nil
	}
	l := &d.lines[i]
	if l.kind == headingLine {
		return d.kiroRequirement(i)
	}
	for _, s := range open {
		if s.criteria != nil && l.kind == textLine && l.Number > s.criteria.from {
			return d.kiroCriterion(i, s)
		}
	}
	return nil
}

func (d *document) kiroRequirement(i int) *section {
	l := &d.lines[i]
	text := ident.SkipSigns(l.Text)
	match := kiroHeading().FindStringSubmatch(text)
	if match == nil {
		if brokenHeading().MatchString(strings.ReplaceAll(text, " ", "")) {
			d.noteNearID("Requirement", l.Number)
		}
		return nil
	}
	id, rest := match[1], text[len(match[0]):]
	if suffix := len(rest) - len(strings.TrimLeft(rest, "abcdefghABCDEFGH")); suffix == 1 {
		id += rest[:1]
		rest = rest[1:]
	}
	s := d.headedSection(id, l)
	d.setType(s, d.kiro.Name)
	s.Item.Title = titleAfter(rest)
	s.criteria = &criteria{}
	for j := i + 1; j < len(d.lines) && !s.ends(&d.lines[j]); j++ {
		if label := strings.ToLower(d.lines[j].Text); len(label) < 40 && strings.Contains(label, "criteria") {
			s.criteria.from = d.lines[j].Number
			break
		}
	}
	return s
}

func (d *document) kiroCriterion(i int, requirement *section) *section {
	l := &d.lines[i]
	count := requirement.criteria
	idOf := func(number int) string { return requirement.Item.ID + "." + strconv.Itoa(number) }
	statement, text := l.Text, l.raw
	full := fullNumber().FindStringSubmatch(l.Text)
	inList := listNumber().FindStringSubmatch(d.rawLine(l.Number))
	var number int
	switch {
	case full != nil && full[1] == requirement.Item.ID:
		number, _ = strconv.Atoi(full[2])
		statement, text = l.Text[len(full[0]):], l.raw[len(fullNumber().FindString(l.raw)):]
	case l.Numbered && l.Indent == 1 && inList != nil:
		number, _ = strconv.Atoi(inList[1])
		if l.group == count.group {
			// Markdown numbers "1. 1. 1." for its reader.
			number = max(number, count.last+1)
		} else if number <= count.last {
			d.noteUnreadID(idOf(count.last+1), l.Number)
			return nil
		}
	default:
		if brokenCriterion().MatchString(l.Text) {
			d.noteUnreadID(idOf(count.last+1), l.Number)
		}
		return nil
	}
	count.last, count.group = number, l.group

	s := d.newSection(idOf(number), extract.Statement, l)
	d.setType(s, d.kiro.Name)
	s.firstLine = &text
	s.titleFrom(d.paragraphFrom(i, statement))
	d.setStatementEnd(s, l, false)
	s.Group = 0
	s.linkTo(requirement.Item.ID, config.LinkPartOf)
	return s
}

// completeKiroTitle titles a requirement by its user story when its heading has only a number.
func completeKiroTitle(s *section) {
	if story, found := Field(s.Item.Fields, "User Story"); found && s.criteria != nil && s.Item.Title == "" {
		s.titleFrom(story.Value)
	}
}
