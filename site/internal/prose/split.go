package prose

import (
	"regexp"
	"strings"
)

// Part is a run of a document's lines that can be set by itself.
type Part struct {
	Source string
	// FirstLine is the first line of the document that is in the part.
	FirstLine int
	// Shift is what to add to a line of the document to get its line in Source.
	Shift int
}

var (
	fenceLine = regexp.MustCompile("^ {0,3}(`{3,}|~{3,})")
	tableRule = regexp.MustCompile(`^[ |:-]*\|[ |:-]*\n$`)
)

// Split cuts a document into parts whose lines weigh at most limit, before a heading
// where it can. A table or a code block that is cut is opened again in the next part.
// Front matter becomes a code block, where Markdown would take it for a heading.
func Split(document string, limit int, weigh func(number int, line string) int) []Part {
	lines := strings.SplitAfter(document, "\n")
	fenceFrontMatter(lines)
	var parts []Part
	var open, openAtStart reopener
	start, weight, lastHeading, sinceHeading := 0, 0, 0, 0
	cut := func(end int) {
		shift := strings.Count(openAtStart.lines, "\n") - start
		source := openAtStart.lines + strings.Join(lines[start:end], "")
		if source == document {
			source = document // That lets go of the copy.
		}
		parts = append(parts, Part{source, start + 1, shift})
		start = end
	}
	for i, line := range lines {
		if open.fence == "" && strings.HasPrefix(line, "#") {
			lastHeading, sinceHeading = i, 0
		}
		own := weigh(i+1, line)
		switch {
		case weight+own <= limit || i == start:
		case open.lines == htmlTable && !strings.Contains(line, "<tr") && weight < limit+limit/8: // A row stays whole.
		case lastHeading > start && sinceHeading < limit/2:
			cut(lastHeading)
			weight, openAtStart = sinceHeading, reopener{}
		default:
			cut(i)
			weight, openAtStart = 0, open
		}
		weight, sinceHeading = weight+own, sinceHeading+own
		open.follow(lines[max(i-1, 0)], line)
	}
	cut(len(lines))
	return parts
}

const htmlTable = "<table>\n"

// reopener holds the lines that opened the table or the code block that is being read.
type reopener struct{ lines, fence string }

func (o *reopener) follow(previous, line string) {
	trimmed := strings.TrimSpace(line)
	switch {
	case o.fence != "":
		if strings.HasPrefix(trimmed, o.fence) && strings.Trim(trimmed, o.fence[:1]) == "" {
			*o = reopener{}
		}
	case o.lines == htmlTable:
		if strings.Contains(trimmed, "</table>") {
			*o = reopener{}
		}
	case strings.HasPrefix(line, "<table") && !strings.Contains(line, "</table>"):
		o.lines = htmlTable
	case trimmed == "":
		*o = reopener{}
	case strings.ContainsAny(trimmed[:1], "`~") && fenceLine.MatchString(line):
		*o = reopener{line, fenceLine.FindStringSubmatch(line)[1]}
	case o.lines == "" && strings.ContainsAny(trimmed[:1], "|:-") && tableRule.MatchString(line):
		o.lines = previous + line
	}
}

func fenceFrontMatter(lines []string) {
	if strings.TrimSpace(lines[0]) != "---" {
		return
	}
	for i := 1; i < len(lines); i++ {
		switch line := strings.TrimSpace(lines[i]); {
		case i == 1 && !strings.Contains(line, ":"):
			return
		case line == "---" || line == "...":
			lines[0], lines[i] = "~~~~~~\n", "~~~~~~\n"
			return
		}
	}
}
