package strictdoc

import (
	"fmt"
	"slices"
	"strings"

	"github.com/tracemark/tracemark/trace/internal/lazy"
	"github.com/tracemark/tracemark/trace/internal/read/record"
)

var (
	tagLine   = lazy.Regexp(`^\[\[?(/?[A-Z][A-Z0-9_]*)\]\]?$`)
	fieldLine = lazy.Regexp(`^(-\s*)?([A-Za-z_][\w-]*)\s*:\s*(.*)$`)
)

// node is a tag and the lines below it. A closing tag is a node too, whose tag starts with a slash.
type node struct {
	tag            string
	line, lastLine int
	fields         fields
	// relations holds the fields of each relation, of which the first is its TYPE.
	relations []fields
	// group is the last line that opened a list, such as RELATIONS or OPTIONS, while that list lasts.
	group string
}

type field struct {
	group, name, value string
	line               int
	isMultiline        bool
}

type fields []field

// get returns the first field of a name that is in no group, or else an empty one.
func (all fields) get(name string) field { return all.getIn("", name) }

func (all fields) getIn(group, name string) field {
	for _, f := range all {
		if f.group == group && f.name == name {
			return f
		}
	}
	return field{}
}

// isHeader reports whether the node describes the document, and so holds no item or link.
func (n *node) isHeader() bool {
	return slices.Contains([]string{"DOCUMENT", "FRAGMENT", "GRAMMAR", "BIBLIOGRAPHY"}, n.tag)
}

// splitter cuts a file into nodes.
type splitter struct {
	lines []string
	// number is that of the line last read.
	number int
	nodes  []*node
	// open is the node that takes the next field, or nil.
	open   *node
	faults []record.Fault
	// lastStray is the last line that was not understood.
	lastStray int
}

func split(text string) ([]*node, []record.Fault, error) {
	s := &splitter{lines: strings.Split(text, "\n"), lastStray: -1}
	for i, line := range s.lines {
		s.lines[i] = strings.TrimRight(line, " \t")
	}
	for s.number < len(s.lines) {
		s.number++
		if err := s.readLine(s.lines[s.number-1]); err != nil {
			return nil, nil, err
		}
	}
	return s.nodes, s.faults, nil
}

func (s *splitter) readLine(line string) error {
	text := strings.TrimSpace(line)
	tag := tagLine().FindStringSubmatch(text)
	switch {
	case text == "":
		if s.open != nil && s.open.isHeader() {
			s.open = nil
		}
	case tag != nil:
		return s.readTag(tag[1])
	case len(s.nodes) == 0:
		return fmt.Errorf("line %d is not the start of a StrictDoc document; begin the file with [DOCUMENT]", s.number)
	case s.open == nil || text[0] == '[':
		s.open = nil
		s.addStray()
	case s.open.isHeader():
		s.readSetting(text)
	default:
		return s.readField(text, text != line)
	}
	return nil
}

func (s *splitter) readTag(tag string) error {
	n := &node{tag: tag, line: s.number, lastLine: s.number}
	s.nodes = append(s.nodes, n)
	s.open = nil
	if tag == "FREETEXT" {
		text, err := s.readBlock("[/FREETEXT]")
		n.fields = fields{{name: "STATEMENT", value: text, line: n.line, isMultiline: true}}
		n.lastLine = s.number
		return err
	}
	if tag[0] != '/' {
		s.open = n
	}
	return nil
}

func (s *splitter) readSetting(text string) {
	n := s.open
	n.lastLine = s.number
	switch match := fieldLine().FindStringSubmatch(text); {
	case match == nil:
	case match[3] == "" && slices.Contains([]string{"OPTIONS", "METADATA", "VIEWS"}, match[2]):
		n.group = match[2]
	default:
		n.fields = append(n.fields, field{group: n.group, name: match[2], value: match[3], line: s.number})
	}
}

func (s *splitter) readField(text string, isIndented bool) (err error) {
	match := fieldLine().FindStringSubmatch(text)
	if match == nil {
		s.addStray()
		return nil
	}
	n, hasDash := s.open, match[1] != ""
	f := field{name: match[2], value: match[3], line: s.number}
	// Older files have their relations first, and more fields after them.
	isOfRelation := n.group == "RELATIONS" || isIndented || f.name == "VALUE" || f.name == "ROLE"
	switch {
	case f.value == ">>>":
		f.isMultiline = true
		f.value, err = s.readBlock("<<<")
		n.add(f)
	case f.name == "RELATIONS" || f.name == "REFS":
		n.group = f.name
		if f.value != "" {
			s.addStray()
		}
	case hasDash && f.name == "TYPE":
		n.relations = append(n.relations, fields{f})
	case hasDash:
		s.addStray()
	case isOfRelation && len(n.relations) > 0 && isRelationField(f.name):
		last := &n.relations[len(n.relations)-1]
		*last = append(*last, f)
	case n.group == "RELATIONS" && isRelationField(f.name):
		s.addStray()
	default:
		n.add(f)
	}
	n.lastLine = s.number
	return err
}

func (n *node) add(f field) {
	n.fields = append(n.fields, f)
	n.group = ""
}

func isRelationField(name string) bool {
	names := []string{
		"TYPE", "VALUE", "ROLE", "FORMAT", "PATH", "ELEMENT", "ID", "LINE_RANGE", "FUNCTION", "CLASS", "HASH",
	}
	return slices.Contains(names, name)
}

// readBlock reads on to a closing line. One that is indented is text, such as an example of StrictDoc.
func (s *splitter) readBlock(closing string) (string, error) {
	opened := s.number
	length := slices.Index(s.lines[opened:], closing)
	if length < 0 {
		return "", fmt.Errorf("the text that opens at line %d has no end; add %s at the start of a line",
			opened, closing)
	}
	block := s.lines[opened : opened+length]
	s.number += length + 1
	if slices.ContainsFunc(block, opensBlock) {
		s.faults = append(s.faults, record.Fault{
			Line:  opened,
			Cause: "this text runs on into another, and takes in all that is between them",
			Fix:   "end it with " + closing + " at the start of a line",
		})
	}
	return strings.Trim(strings.Join(block, "\n"), "\n"), nil
}

func opensBlock(line string) bool {
	return line == "[FREETEXT]" || (strings.HasSuffix(line, ": >>>") && fieldLine().MatchString(line))
}

// addStray gives one fault for a run of lines that are not understood.
func (s *splitter) addStray() {
	if s.lastStray != s.number-1 {
		s.faults = append(s.faults, record.Fault{
			Line:  s.number,
			Cause: "this line is not a tag, a field of a node or a relation",
			Fix:   "write it as [TAG], NAME: value or - TYPE: Parent, or put it between >>> and <<<",
		})
	}
	s.lastStray = s.number
}
